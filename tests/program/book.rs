//! The book, variety and pondering as a user meets them.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use assert_cmd::assert::Assert;
use assert_cmd::cargo::cargo_bin_cmd;
use banmen::{BookSource, Cancel, Engine, Game, Limits, Move, Player, Report, Session};

fn banmen(folder: &Path, arguments: &str, input: &str) -> Assert {
    cargo_bin_cmd!("banmen")
        .current_dir(folder)
        .args(arguments.split_whitespace())
        .write_stdin(input)
        .assert()
}

fn printed(run: Assert) -> String {
    String::from_utf8([&run.get_output().stdout[..], &run.get_output().stderr].concat()).unwrap()
}

fn engine(commands: &[&str]) -> Engine {
    let mut engine = Engine::new(Session::new(Game::Othello, Player::new(1)));
    commands.iter().for_each(|command| _ = engine.respond(command));
    engine
}

#[test]
fn the_book_is_for_moves_at_level_10_or_under_a_time() {
    let uses_book = |setting, command| {
        engine(&["move f5 d6", setting]).respond(command).iter().any(|line| line.contains(" source book "))
    };
    for (setting, command) in [("", "go"), ("set level 1", "go movetime 50"), ("", "go time 500")] {
        assert!(uses_book(setting, command), "{setting}; {command}");
    }
    for command in ["go depth 3", "go nodes 99", "go infinite", "hint", "solve movetime 5"] {
        assert!(!uses_book("", command), "{command}");
    }
    assert!(!uses_book("set level 9", "go") && !uses_book("set book off", "go"));
}

#[test]
fn growth_gives_one_book_whatever_the_jobs_and_carries_on_from_a_saved_round() {
    let folder = tempfile::tempdir().unwrap();
    // 40 is the end of a round, where a killed run would have saved.
    for arguments in ["81 --jobs 1 -o a", "40 --jobs 3 -o b", "81 --jobs 2 -o b", "81 -o b"] {
        banmen(folder.path(), &format!("book grow f5d6c3d3c4f4c5b3 --depth 3 --positions {arguments}"), "")
            .success();
    }
    assert_eq!(fs::read(folder.path().join("a")).unwrap(), fs::read(folder.path().join("b")).unwrap());
    assert!(printed(banmen(folder.path(), "book info a", "")).contains("positions: 81\nusual depth: 3\n"));
}

#[test]
fn a_refused_command_leaves_every_file_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments| banmen(folder.path(), arguments, "");
    run("book grow f5d6 --depth 1 -o own").success();
    run("book export --book own --to edax -o edax").success();
    fs::write(folder.path().join("games"), "f5d6\n\nf5a1\n").unwrap();
    let contents = || ["own", "edax", "games"].map(|name| fs::read(folder.path().join(name)).unwrap());
    let before = contents();
    for (arguments, cause) in [
        ("book export --book own --to edax -o own", "would overwrite"),
        ("book export --book games --to edax -o edax", "not a book"),
        ("book grow games -o own", "a1"),
        ("book grow f5f6 -o games", "not a book"),
        ("book grow f5f6 -o edax", "Edax's book"),
        ("book grow f5f6 -o -", "standard output"),
        ("book grow --game tictactoe --positions 3 -o own", "only Othello"),
        ("book export --to banmen --level 5 -o own", "only for --to edax"),
        ("--book games", "not a book"),
    ] {
        let message = printed(run(arguments).failure());
        assert!(message.contains(cause), "{arguments}: {message}");
    }
    let message = printed(banmen(folder.path(), "--book edax", "nboard 2\nmove f5\nmove f6\nlearn\n"));
    assert!(message.contains("can learn\nlearned\n"), "{message}");
    assert_eq!(contents(), before);
}

#[test]
fn nboard_learns_a_game_into_the_users_file_even_with_a_ping_behind_it() {
    let folder = tempfile::tempdir().unwrap();
    banmen(folder.path(), "book grow f5 --depth 2 -o mine", "").success();
    let held = || printed(banmen(folder.path(), "--book mine", "move f5 f4\nbook\n"));
    assert!(!held().contains("book "));
    banmen(folder.path(), "--book mine", "nboard 2\nmove f5\nmove f4\nmove c3\nlearn\nping 1\n")
        .stdout("set myname banmen\nlearned\npong 1\n");
    assert!(held().contains("book c3 score "), "{}", held());
}

#[test]
fn engines_that_learn_into_one_file_at_once_keep_each_others_games() {
    let folder = tempfile::tempdir().unwrap();
    banmen(folder.path(), "book grow f5 --depth 6 -o mine", "").success();
    std::thread::scope(|scope| {
        for game in ["d6 c3 d3 c4 f4 f6 f3", "f6 e6 f4 g5 e7 f7 h5", "f4 e3 f6 d3 e2 f2 c2"] {
            let moves: String = game.split(' ').map(|next| format!("move {next}\n")).collect();
            let (folder, input) = (folder.path(), format!("nboard 2\nmove f5\n{moves}learn\n"));
            scope.spawn(move || banmen(folder, "--book mine", &input).stdout("set myname banmen\nlearned\n"));
        }
    });
    assert!(printed(banmen(folder.path(), "book info mine", "")).contains("positions: 23\n"));
}

#[test]
fn a_replay_learns_without_changing_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("mine");
    banmen(folder.path(), "book grow f5 --depth 2 -o mine", "").success();
    let before = fs::read(&book).unwrap();
    banmen(folder.path(), "--book mine --record game", "nboard 2\nmove f5\nmove f4\nlearn\ngo\n").success();
    assert_ne!(fs::read(&book).unwrap(), before);
    fs::write(&book, &before).unwrap();
    banmen(folder.path(), "replay game", "").success();
    assert_eq!(fs::read(&book).unwrap(), before);
}

#[test]
fn growth_keeps_the_books_depth_and_says_what_it_added() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments| printed(banmen(folder.path(), arguments, "").success());
    run("book grow f5 --depth 3 -o mine");
    assert!(run("book grow --positions 9 -o mine").contains("has 9 positions, 7 of them new\n"));
    assert!(run("book grow --positions 5 -o mine").contains("0 of them new; --positions counts"));
    assert!(run("book info mine").contains("usual depth: 3\n"));
}

#[test]
fn ugis_pondering_leaves_a_simple_strategy_its_seeded_moves() {
    let moves = |go: &str| {
        let input = format!("ugi\nposition startpos moves f5 d6\n{}", go.repeat(8));
        printed(banmen(Path::new("."), "--strategy random --seed 1", &input))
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
