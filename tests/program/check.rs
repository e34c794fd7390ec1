//! `banmen check`, `replay --engine` and `solve --player`, which all drive another program.
//!
//! Bots with faults in their own rules are tested in `python/tests/test_check.py`.

use serde_json::Value;

use crate::scratch::{BANMEN, Scratch, repository};

/// The clock is not what these tests are about.
const PATIENT: &str = "--timeout 60000 --margin 60000";

fn report(scratch: &Scratch, player: &str, status: i32) -> Value {
    serde_json::from_str(&scratch.run(&format!("check '{player}' --json {PATIENT}"), status).0).unwrap()
}

/// banmen, with its replies edited by the shell's `case`.
fn edited(cases: &str) -> Scratch {
    let edit = format!("while read -r line; do case $line in {cases} *) echo \"$line\" ;; esac; done");
    Scratch::with(&[("bot.sh", &format!("'{BANMEN}' --strategy random | {edit}"))])
}

#[test]
fn banmen_passes_in_every_protocol() {
    for (protocol, games, tests) in [("native", 2, 15), ("gtp", 2, 15), ("nboard", 1, 6), ("ugi", 1, 8)] {
        let report = report(&Scratch::new(), &format!("{protocol},cmd=$BANMEN --strategy random"), 0);
        let rows = report["tests"].as_array().unwrap();
        let chooses = rows.iter().filter(|row| row["test"] == "choices").count();
        assert_eq!((chooses, rows.len()), (games, tests), "{report}");
    }
}

#[test]
fn a_failure_is_shrunk_and_its_transcript_fails_until_the_fault_is_mended() {
    let scratch = edited("'ok pass') echo ok ;;");
    let (text, _) = scratch.run(&format!("check 'native,cmd=sh bot.sh' --save bug.txt {PATIENT}"), 3);
    assert!(
        text.contains("bot.sh fails passes: it lists no move for") && text.contains("the engine"),
        "{text}"
    );
    let failure = &report(&scratch, "native,cmd=sh bot.sh", 3)["failure"];
    assert_eq!(failure["position"].as_str().unwrap().matches(['X', 'O']).count(), 2, "{failure}");
    assert!(scratch.run("replay --engine 'sh bot.sh' bug.txt", 1).0.contains("\n-< ok pass\n"));
    scratch.run("replay --engine $BANMEN bug.txt", 0);
}

#[test]
fn a_second_reply_is_found_even_if_it_is_rare() {
    for (cases, command) in [
        ("bestmove*) echo $line; echo ok ;;", "\"go depth 1\""),
        ("'ok pass') echo $line; echo ok ;;", "a command"),
    ] {
        let report = report(&edited(cases), "native,cmd=sh bot.sh", 3);
        assert_eq!(report["failure"]["text"], format!("it answered {command} more than once"), "{report}");
    }
}

#[test]
fn a_gtp_score_may_be_written_with_a_fraction() {
    report(&edited("?\\ [BW]+*) echo $line.0 ;;"), "gtp,cmd=sh bot.sh", 0);
}

#[test]
fn a_status_with_no_board_is_said_to_be_skipped() {
    let command = format!("check 'native,cmd=sh bot.sh' --game tictactoe {PATIENT}");
    let (text, _) = edited("'ok game '*) echo ok ready ;;").run(&command, 0);
    assert!(text.contains("skipped `cells`"), "{text}");
}

#[test]
fn what_cannot_be_checked_is_refused() {
    let scratch = Scratch::with(&[("bot.sh", "")]);
    scratch.refuses("check greedy", 2, "only an outside engine");
    scratch.refuses("check native,cmd=./missing", 1, "cannot start ./missing");
    scratch.refuses("check 'native,cmd=sh bot.sh' --save bot.sh", 2, "would overwrite");
    scratch.refuses("check nboard,cmd=x --game tictactoe", 2, "only othello");
}

#[test]
fn our_own_transcripts_replay_through_pipes() {
    let folder = repository("tests/transcripts");
    let files = [
        "gtp/gogui-tictactoe",
        "gtp/refusals",
        "native/tictactoe",
        "native/tree",
        "nboard/refusals",
        "ugi/tictactoe",
    ];
    for file in files.map(|name| folder.join(name).with_extension("txt")) {
        Scratch::new().run(&format!("replay --exact --engine $BANMEN '{}'", file.display()), 0);
    }
}

#[test]
fn a_replay_tells_how_another_program_departs() {
    let scratch = Scratch::with(&[
        ("lacks-data.txt", "> legal\n< warning\n< pass x\n< ok ...\n> isready\n< readyok\n"),
        ("says-more.txt", "> isready\n> isready\n< readyok\n"),
        (
            "marked.txt",
            "#! banmen-transcript 1 --strategy quadrant\n> go\n#! unrepeatable\n< bestmove f5\n> legal\n< ok f4 d6 f6\n",
        ),
    ]);
    assert!(scratch.run("replay --engine $BANMEN lacks-data.txt", 1).0.contains("-< pass x"));
    assert!(scratch.run("replay --engine $BANMEN says-more.txt", 1).0.contains("+< readyok"));
    assert!(scratch.run("replay --engine $BANMEN marked.txt", 0).1.contains("the rest is not compared"));
    scratch.write("flags.txt", "#! banmen-transcript 1 --seed 1 --game tictactoe\n> perft 1\n< ok 9\n");
    scratch.run("replay --engine '$BANMEN --seed=2' flags.txt", 0);
    scratch.run("replay --engine '$BANMEN --game othello' flags.txt", 1);
    assert!(scratch.run("replay --engine false says-more.txt", 1).0.contains("no answer: crash"));
    assert!(
        scratch.run("replay --engine 'sleep 60' --timeout 1 says-more.txt", 1).0.contains("no answer in 1 s")
    );
    scratch.refuses("replay --engine $BANMEN --update marked.txt", 2, "cannot be used with");
}

/// h8 wins by 2, and h4 loses by 2.
const PROBLEM: &str = "-OOOOO-O-XXX-OOOXOXOOOOOXXXOOXO-XXXOXOXX-XXOXXOOOXXXOOOO-XXXXOO- X";

#[test]
fn problems_are_put_to_a_player_of_any_protocol() {
    let scratch = Scratch::with(&[("one.obf", PROBLEM)]);
    for player in
        ["expert", "native,cmd=$BANMEN", "gtp,cmd=$BANMEN", "nboard,depth=9,cmd=$BANMEN", "ugi,cmd=$BANMEN"]
    {
        let answer = scratch.json(&format!("solve one.obf --fail-under 100 --player '{player}'"));
        assert_eq!(
            (&answer["move"], &answer["score"], &answer["loss"]),
            (&"h8".into(), &2.into(), &0.into()),
            "{player}"
        );
    }
}

#[test]
fn a_move_is_marked_by_the_file_or_else_by_a_proof() {
    let scratch = edited("bestmove*) echo bestmove h4 ;;");
    let without_h4 = format!("{}X{}", &PROBLEM[..31], &PROBLEM[32..]);
    scratch.write(
        "problems.obf",
        format!("{PROBLEM}\n{PROBLEM}; h8:+2\n{PROBLEM}; h8:+2; h4:-8\n{without_h4}\n"),
    );
    let command = "solve problems.obf --player 'native,cmd=sh bot.sh'";
    let (table, _) = scratch.run(command, 0);
    let losses: Vec<_> =
        table.lines().skip(1).take(4).map(|row| row.split_whitespace().nth(5).unwrap()).collect();
    assert_eq!(losses, ["4", "4", "10", "-"], "{table}");
    assert!(table.ends_with("0 of 4 best (0.0%), mean loss 6.00, 1 forfeited\n"), "{table}");
    scratch.run(&format!("{command} --fail-under 1"), 3);
}
