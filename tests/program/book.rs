//! The book, variety and pondering as a user meets them.

use std::collections::HashSet;
use std::fs;

use banmen::{BookSource, Cancel, Engine, Game, Limits, Move, Player, Report, Session};

use crate::scratch::{Scratch, wait_until};

fn engine(commands: &[&str]) -> Engine {
    let mut engine = Engine::new(Session::new(Game::Othello, Player::new(1)));
    commands.iter().for_each(|command| _ = engine.respond(command));
    engine
}

#[test]
fn the_book_is_for_moves_from_level_3_or_under_a_time() {
    let uses_book = |setting, command| {
        engine(&["move f5 d6", setting]).respond(command).iter().any(|line| line.contains(" source book "))
    };
    for (setting, command) in [("set level 3", "go"), ("set level 1", "go movetime 50"), ("", "go time 500")]
    {
        assert!(uses_book(setting, command), "{setting}; {command}");
    }
    for command in ["go depth 3", "go nodes 99", "go infinite", "hint", "solve movetime 5"] {
        assert!(!uses_book("", command), "{command}");
    }
    assert!(!uses_book("set level 2", "go") && !uses_book("set book off", "go"));
}

#[test]
fn growth_gives_one_book_whatever_the_jobs_and_carries_on_from_a_saved_round() {
    let scratch = Scratch::new();
    // 40 is the end of a round, where a killed run would have saved.
    for arguments in ["81 --jobs 1 -o a", "40 --jobs 3 -o b", "81 --jobs 2 -o b", "81 -o b"] {
        scratch.run(&format!("book grow f5d6c3d3c4f4c5b3 --depth 3 --positions {arguments}"), 0);
    }
    assert_eq!(fs::read(scratch.path("a")).unwrap(), fs::read(scratch.path("b")).unwrap());
    assert!(scratch.run("book info a", 0).0.contains("positions: 81\nusual depth: 3\n"));
}

#[test]
fn a_refused_command_leaves_every_file_as_it_was() {
    let scratch = Scratch::new();
    scratch.run("book grow f5d6 --depth 1 -o own", 0);
    scratch.run("book export --book own --to edax -o edax", 0);
    fs::write(scratch.path("games"), "f5d6\n\nf5a1\n").unwrap();
    let contents = || ["own", "edax", "games"].map(|name| fs::read(scratch.path(name)).unwrap());
    let before = contents();
    for (arguments, status, cause) in [
        ("book export --book own --to edax -o own", 2, "would overwrite"),
        ("book export --book games --to edax -o edax", 1, "not a book"),
        ("book grow games -o own", 1, "a1"),
        ("book grow f5f6 -o games", 1, "not a book"),
        ("book grow f5f6 -o edax", 2, "Edax's book"),
        ("book grow f5 --book default -o own", 2, "did not start from --book default"),
        ("book grow f5f6 -o -", 2, "standard output"),
        ("book grow --game tictactoe --positions 3 -o own", 2, "only Othello"),
        ("book export --to banmen --level 5 -o own", 2, "only for --to edax"),
        ("--book games", 1, "not a book"),
    ] {
        scratch.refuses(arguments, status, cause);
    }
    for (book, cause) in [("edax", "Edax's book"), ("default", "--book FILE"), ("off", "--book FILE")] {
        let (out, _) = scratch.pipe(&format!("--book {book}"), "nboard 2\nmove f5\nmove f6\nlearn\n", 0);
        assert!(out.split_once("learned\nstatus Not learned: ").unwrap().1.contains(cause), "{out}");
    }
    assert_eq!(contents(), before);
}

#[test]
fn nboard_learns_a_game_into_the_users_file_even_with_a_ping_behind_it() {
    let scratch = Scratch::new();
    scratch.run("book grow f5 --depth 2 -o mine", 0);
    let held = || scratch.pipe("--book mine", "move f5 f4\nbook\n", 0).0;
    assert!(!held().contains("book "));
    assert_eq!(
        scratch.pipe("--book mine", "nboard 2\nmove f5\nmove f4\nmove c3\nlearn\nping 1\n", 0).0,
        "set myname banmen\nlearned\npong 1\n"
    );
    assert!(held().contains("book c3 score "), "{}", held());
}

#[test]
fn engines_that_learn_into_one_file_at_once_keep_each_others_games() {
    let scratch = Scratch::new();
    scratch.run("book grow f5 --depth 6 -o mine", 0);
    std::thread::scope(|scope| {
        for game in ["d6 c3 d3 c4 f4 f6 f3", "f6 e6 f4 g5 e7 f7 h5", "f4 e3 f6 d3 e2 f2 c2"] {
            let moves: String = game.split(' ').map(|next| format!("move {next}\n")).collect();
            let (scratch, input) = (&scratch, format!("nboard 2\nmove f5\n{moves}learn\n"));
            scope.spawn(move || {
                assert_eq!(scratch.pipe("--book mine", input, 0).0, "set myname banmen\nlearned\n")
            });
        }
    });
    assert!(scratch.run("book info mine", 0).0.contains("positions: 23\n"));
}

#[test]
fn a_growing_book_keeps_what_is_learned_meanwhile() {
    let scratch = Scratch::new();
    let mut growth =
        scratch.command("book grow f5 --depth 4 --positions 99999999 --jobs 1 -o mine").spawn().unwrap();
    let size = || fs::metadata(scratch.path("mine")).map_or(0, |file| file.len());
    wait_until("the book is saved", || size() > 0);
    // Black throws a corner away, so no growth comes this way.
    let moves = "f5 f6 f7 g7 h7 h8 d3 f8";
    let game: String = moves.split(' ').map(|next| format!("move {next}\n")).collect();
    scratch.pipe("--book mine", format!("nboard 2\n{game}learn\n"), 0);
    for _ in 0..2 {
        let saved = size();
        wait_until("the book is saved again", || size() != saved);
    }
    growth.kill().unwrap();
    growth.wait().unwrap();
    assert!(scratch.pipe("--book mine", format!("move {moves}\nbook\n"), 0).0.starts_with("ok\nbook "));
}

#[test]
fn no_copy_of_egaroucids_book_plays_a_move_that_a_leaf_beats() {
    let record = |moves: &str, value: i8, leaf: [u8; 3]| {
        let status = engine(&[&format!("move {moves}")]).respond("status").concat();
        let cells = status.split(' ').find(|word| word.len() == 64).unwrap();
        let discs = |mark| cells.match_indices(mark).map(|(at, _)| 1_u64 << at).sum::<u64>().to_le_bytes();
        let [mover, opponent] = if status.contains("turn x") { ['X', 'O'] } else { ['O', 'X'] }.map(discs);
        [&mover[..], &opponent, &[value.cast_unsigned(), 9, 0, 0, 0, 0], &leaf].concat()
    };
    let (level_d3, no_leaf) = ([0, 19, 9], [130, 125, 255]);
    let scratch = Scratch::new();
    for (leaf, is_played) in [(no_leaf, true), (level_d3, false)] {
        let records = [record("f5d6c3", -8, leaf), record("f5d6c3g5", 8, no_leaf)].concat();
        scratch.write("egaroucid", [&b"DICUORAGE\x03\x02\0\0\0"[..], &records].concat());
        scratch.run("book export --book egaroucid --to banmen -o banmen", 0);
        scratch.run("book export --book egaroucid --to edax -o edax", 0);
        for book in ["egaroucid", "banmen", "edax"] {
            let reply = scratch.pipe(&format!("--level 10 --book {book}"), "move f5d6c3\ngo\n", 0).0;
            assert_eq!(reply.contains("bestmove g5"), is_played, "{book}: {reply}");
        }
    }
}

#[test]
fn the_last_report_of_a_low_level_is_that_of_its_move() {
    for level in 1..=9 {
        let mut engine = engine(&["move f5 d6", &format!("set level {level}")]);
        for _ in 0..4 {
            let [.., info, closing] = &engine.respond("go")[..] else { panic!("level {level} has no info") };
            assert!(info.contains(&closing.replace("bestmove", " pv")), "{info}; {closing}");
        }
    }
}

#[test]
fn a_replay_learns_without_changing_the_file() {
    let scratch = Scratch::new();
    let book = scratch.path("mine");
    scratch.run("book grow f5 --depth 2 -o mine", 0);
    let before = fs::read(&book).unwrap();
    scratch.pipe("--book mine --record game", "nboard 2\nmove f5\nmove f4\nlearn\ngo\n", 0);
    assert_ne!(fs::read(&book).unwrap(), before);
    fs::write(&book, &before).unwrap();
    scratch.run("replay game", 0);
    assert_eq!(fs::read(&book).unwrap(), before);
}

#[test]
fn growth_keeps_the_books_depth_and_says_what_it_added() {
    let scratch = Scratch::new();
    let run = |arguments| {
        let (out, errors) = scratch.run(arguments, 0);
        out + &errors
    };
    run("book grow f5 --depth 3 -o mine");
    assert!(run("book grow --positions 9 -o mine").contains("has 9 positions, 7 of them new\n"));
    assert!(run("book grow --positions 5 -o mine").contains("0 of them new; --positions counts"));
    assert!(run("book info mine").contains("usual depth: 3\n"));
}

#[test]
fn ugis_pondering_leaves_a_simple_strategy_its_seeded_moves() {
    let moves = |go: &str| {
        let input = format!("ugi\nposition startpos moves f5 d6\n{}", go.repeat(8));
        Scratch::new().pipe("--strategy random --seed 1", input, 0).0
    };
    assert_eq!(moves("go ponder\nponderhit\n"), moves("go\n"));
}

#[test]
fn contempt_moves_a_level_book_line_towards_black_whoever_is_to_move() {
    let value = |contempt: i32, moves: &[&str]| {
        let mut engine =
            engine(&[&["nboard 2", "set depth 1", &format!("set contempt {contempt}")], moves].concat());
        let hint = engine.respond("hint 1").into_iter().find(|line| line.starts_with("book ")).unwrap();
        (hint.split(' ').nth(2).unwrap().parse::<f64>().unwrap() * 100.0).round()
    };
    assert_eq!(value(100, &[]) - value(0, &[]), 100.0);
    assert_eq!(value(-1, &["move f5"]) - value(0, &["move f5"]), 100.0);
}

/// The first 20 moves of a game against itself, and the most that either side gave away by its own scores.
fn opening(seed: u64, variety: u64, book: BookSource) -> (Vec<Move>, i32) {
    let mut session = Session::new(Game::Othello, Player::new(seed));
    session.player_mut().set_variety(variety).unwrap();
    session.player_mut().set_book(book).unwrap();
    let (mut moves, mut losses) = (Vec::new(), [0; 2]);
    while moves.len() < 20 {
        let mut reports: Vec<Report> = session.player().book_moves(session.position()).into_iter().collect();
        let limits = Limits::depth(3).keep_book();
        let played =
            session.choose(&limits, &Cancel::new(), &mut |report| reports.push(report.clone())).unwrap();
        let last = reports.last().unwrap().best();
        assert_eq!(last.first_move(), played);
        if let Some(ranked) = reports.iter().rfind(|report| report.lines.len() > 1) {
            losses[session.position().turn() as usize] +=
                ranked.best().score.hundredths() - last.score.hundredths();
        }
        session.play(&[played]).unwrap();
        moves.push(played);
    }
    (moves, losses[0].max(losses[1]))
}

#[test]
fn variety_gives_other_games_within_its_allowance_and_none_at_zero() {
    for book in [BookSource::BuiltIn, BookSource::Off] {
        let games: Vec<_> = (0..40).map(|seed| opening(seed, 2, book.clone())).collect();
        assert!(games.iter().collect::<HashSet<_>>().len() >= 30, "{book}");
        assert!((100..=200).contains(&games.iter().map(|&(_, loss)| loss).max().unwrap()), "{book}");
        assert_eq!(opening(7, 2, book.clone()), games[7]);
        assert_eq!(opening(1, 0, book.clone()), (opening(2, 0, book).0, 0));
    }
}

#[test]
fn pondering_leaves_the_next_search_less_to_do() {
    let nodes_after_expected_reply = |ponder: bool, wait: u64| {
        let mut session = Session::new(Game::Othello, Player::new(1));
        session.play(&Move::parse_list(Game::Othello, "f5d6c3d3c4f4").unwrap()).unwrap();
        session.player_mut().set_ponder(ponder);
        let search = |session: &mut Session| {
            let mut last = None;
            session
                .choose(&Limits::depth(11), &Cancel::new(), &mut |report| last = Some(report.clone()))
                .unwrap();
            last.unwrap()
        };
        let first = search(&mut session);
        session.play(&first.best().moves[..2]).unwrap();
        std::thread::sleep(std::time::Duration::from_millis(wait));
        search(&mut session).nodes
    };
    let without = nodes_after_expected_reply(false, 0);
    // A busy machine only needs a longer wait.
    assert!([100, 1000, 10_000].into_iter().any(|wait| nodes_after_expected_reply(true, wait) < without));
}
