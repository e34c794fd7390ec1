//! What every command owes to the user's files and text: no output replaces an input, and names stay text.

use std::fs::{self, File};

use crate::scratch::Scratch;

const WEIGHTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/othello.weights");

impl Scratch {
    /// The exit status, and all that was printed. `<FILE` and `>>FILE` redirect as in a shell.
    fn redirect(&self, line: &str) -> (i32, String) {
        let mut command = self.command("");
        for word in line.split(' ') {
            match (word.strip_prefix('<'), word.strip_prefix(">>")) {
                (Some(name), _) => command.stdin(File::open(self.path(name)).unwrap()),
                (_, Some(name)) => {
                    command.stdout(File::options().append(true).open(self.path(name)).unwrap())
                }
                _ => command.arg(word),
            };
        }
        let output = command.env("RUST_LOG", "debug").env("CLICOLOR_FORCE", "1").output().unwrap();
        (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    }

    #[track_caller]
    fn completes(&self, line: &str) -> String {
        let (status, printed) = self.redirect(line);
        assert_eq!(status, 0, "{line}\n{printed}");
        printed
    }

    #[track_caller]
    fn spares(&self, line: &str, input: &str) {
        let before = fs::read(self.path(input)).ok();
        let (status, printed) = self.redirect(line);
        assert!(status == 2 && printed.contains("would overwrite"), "{line}\n{status}: {printed}");
        assert!(fs::read(self.path(input)).ok() == before, "{line} changed {input}");
    }
}

#[test]
fn no_command_writes_over_its_games_or_its_standard_input() {
    let folder =
        Scratch::with(&[("a.txt", "f5d6\n"), ("r/cpu.csv", "f5d6\n"), ("bot.py", ""), ("empty", "")]);
    fs::hard_link(folder.path("a.txt"), folder.path("hard.txt")).unwrap();
    for line in [
        "convert a.txt -o ./r/../a.txt",
        "convert a.txt -o hard.txt",
        "convert --to pgn -o a.txt <a.txt",
        "convert a.txt --to moves >>a.txt",
        "analyze - -o hard.txt <a.txt",
        "--record a.txt <a.txt",
        "--strict <a.txt >>a.txt",
        "solve a.txt >>a.txt",
        "replay a.txt >>a.txt",
        "report a.txt >>a.txt",
        "match random greedy --openings a.txt --log hard.txt",
    ] {
        folder.spares(line, "a.txt");
    }
    folder.spares("match random greedy --openings r/cpu.csv --report r", "r/cpu.csv");
    folder.spares("match random native,cmd=./bot.py --log bot.py", "bot.py");
    folder.completes("convert a.txt -o b.txt >>empty");
    folder.completes("match random greedy --games 2 --openings a.txt --log log.csv --report .");
}

#[test]
#[cfg(unix)]
fn a_symbolic_link_is_the_file_behind_it_and_a_device_is_no_file() {
    let folder = Scratch::with(&[("a.txt", "f5d6\n")]);
    std::os::unix::fs::symlink("a.txt", folder.path("link.txt")).unwrap();
    std::os::unix::fs::symlink(".", folder.path("here")).unwrap();
    folder.spares("convert a.txt -o link.txt", "a.txt");
    folder.spares("convert link.txt -o here/a.txt", "a.txt");
    folder.spares("match random greedy --log index.html --report here", "index.html");
    folder.completes("--record /dev/null </dev/null >>/dev/null");
}

#[test]
fn no_command_writes_over_its_weights() {
    let folder = Scratch::new();
    fs::create_dir(folder.path("r")).unwrap();
    fs::copy(WEIGHTS, folder.path("w")).unwrap();
    fs::hard_link(folder.path("w"), folder.path("r/players.csv")).unwrap();
    for line in [
        "analyze f5d6 --weights w -o w",
        "--weights w --record w",
        "match expert,weights=w random --report r",
    ] {
        folder.spares(line, "w");
    }
}

#[test]
fn the_names_beside_a_wthor_file_are_inputs() {
    let folder = Scratch::with(&[("base/WTHOR.JOU", "players"), ("base/wth.trn", "tournaments")]);
    let header = [20, 24, 1, 31, 1, 0, 0, 0, 0, 0, 0xcf, 0x07, 8, 0, 22, 0];
    folder.write("base/1999.wtb", [&header[..], &[0; 8], &[56], &[0; 59]].concat());
    for names in ["base/WTHOR.JOU", "base/wth.trn"] {
        folder.spares(&format!("convert base/1999.wtb --to pgn -o {names}"), names);
    }
}

#[test]
fn no_file_of_a_report_may_be_the_log() {
    for players in ["random greedy", "random greedy quadrant"] {
        let folder = Scratch::new();
        folder.completes(&format!("match {players} --games 2 --random-plies 2 --log log --report whole"));
        let names: Vec<_> =
            fs::read_dir(folder.path("whole")).unwrap().map(|entry| entry.unwrap().file_name()).collect();
        assert!(names.len() > 10, "{names:?}");
        for name in names {
            let log = format!("r/{}", name.display());
            folder.spares(&format!("match {players} --log {log} --report r"), &log);
            fs::rename(folder.path("log"), folder.path(&log)).unwrap();
            folder.spares(&format!("report {log} --report r"), &log);
            fs::rename(folder.path(&log), folder.path("log")).unwrap();
        }
    }
}

#[test]
#[cfg(feature = "train")]
fn training_takes_the_default_weights_and_keeps_its_inputs() {
    let folder = Scratch::new();
    fs::copy(WEIGHTS, folder.path("w")).unwrap();
    for weights in ["default", "w"] {
        folder.completes(&format!(
            "train play --weights {weights} --games 4 --depth 1 --solve 4 --out {weights}.games"
        ));
    }
    assert!(fs::read(folder.path("default.games")).unwrap() == fs::read(folder.path("w.games")).unwrap());
    folder.completes("train fit w.games --weights default --out fitted");
    assert!(
        folder.redirect("train calibrate w.games --weights default --out c").1.contains("play more games")
    );

    fs::copy(folder.path("w.games"), folder.path("x.checkpoint")).unwrap();
    folder.spares("train play --weights w --games 1 --out w", "w");
    folder.spares("train fit w.games --weights w --out w", "w");
    folder.spares("train fit x.checkpoint --out x", "x.checkpoint");
    folder.spares("train calibrate w.games --weights w --out w.games", "w.games");
}

#[test]
fn an_error_gives_its_cause_once() {
    let folder = Scratch::new();
    let mut lines = vec![
        "--weights none",
        "--record none/a",
        "convert none --to pgn",
        "convert f5 -o none/a.pgn",
        "analyze f5 --weights none",
        "play none",
        "solve none",
        "replay none",
        "report none",
        "match random greedy --openings none",
        "match random greedy --log none/a",
        "match random expert,weights=none",
        "match random gtp,cmd=./none",
    ];
    if cfg!(feature = "train") {
        lines.extend(["train play --weights none --games 1 --out a", "train fit none --out a"]);
    }
    for line in lines {
        let (status, printed) = folder.redirect(line);
        assert_eq!((status, printed.matches("(os error").count()), (1, 1), "{line}\n{printed}");
    }
}

/// It clears the screen in two ways, reverses what follows, and is not XML.
const HOSTILE: &str = "A\x1b[2J\u{9b}2J\u{202e}\u{ffff}Z";

#[track_caller]
fn assert_is_plain(text: &str) {
    let marks = ['\x1b', '\u{9b}', '\u{202e}', '\u{ffff}'];
    assert!(text.contains('Z') && !text.contains(marks), "{text:?}");
}

#[test]
#[cfg(unix)]
fn paths_arguments_and_contents_are_printed_as_plain_text() {
    let transcript = format!("# {HOSTILE}\n> {HOSTILE}\n< ok\n");
    let game = format!("[Black \"{HOSTILE}\"]\nf5");
    let folder = Scratch::with(&[(HOSTILE, &transcript), ("game", &game), ("commands", HOSTILE)]);
    fs::copy(WEIGHTS, folder.path(format!("{HOSTILE}.weights"))).unwrap();
    folder.write("native", format!("options\nload {HOSTILE}.pgn\n"));
    folder.write("ugi", "ugi\n");
    for line in [
        "--weights @",
        "--weights @.weights <native",
        "--weights @.weights <ugi",
        "--record @/a",
        "--level @",
        "--@",
        "<commands",
        "convert @ --to pgn",
        "convert game --to sgf",
        "analyze game --depth 1",
        "analyze game --depth 1 --json",
        "analyze game --depth 1 --html",
        "play @",
        "solve @",
        "replay @",
        "report @",
        "man --dir @/a",
        "match @ random",
        "match random greedy --log @",
        "match random greedy --report @",
    ] {
        assert_is_plain(&folder.redirect(&line.replace('@', HOSTILE)).1);
    }
}

#[test]
fn a_name_in_a_log_is_plain_text_in_every_result() {
    let folder = Scratch::new();
    folder.completes("match random,name=NAME greedy --games 2 --log log");
    folder.completes("match random greedy --games 2 --log other");
    folder.write("log", folder.read("log").replace("\"NAME\"", &serde_json::to_string(HOSTILE).unwrap()));
    assert_is_plain(&folder.completes("report log --report r"));
    assert_is_plain(&folder.redirect("report log other").1);
    for file in ["r/index.html", "r/histogram.svg", "r/players.csv"] {
        assert_is_plain(&folder.read(file));
    }
    let json = folder.completes("report log --json");
    assert_is_plain(&json);
    assert_eq!(serde_json::from_str::<serde_json::Value>(&json).unwrap()["players"][0]["name"], HOSTILE);
}

#[test]
fn an_analysis_page_names_its_file_but_not_the_folders() {
    let folder = Scratch::with(&[("private/club.txt", "f5\n")]);
    let page = folder.completes("analyze private/club.txt --depth 1 --html");
    assert!(
        page.contains("<title>Analysis of club.txt</title>") && page.contains(">club.txt: game 1"),
        "{page}"
    );
    assert!(!page.contains("private"), "{page}");
}
