//! Runs the examples in the manual, and the shell client in `examples/`.
//!
//! A fenced block is run according to its language:
//!
//! - `transcript`: it is replayed.
//! - `console`: each `$ ` line goes to the shell, and must succeed and print the lines below it.
//!   `*` is any word, `...` ends a line early, and a line that is only `...` is any lines.
//! - `sh`: it must succeed, whatever it prints. Lines that run `cargo` are left out.
//!
//! The line `<!-- not run: REASON -->` above a block exempts it. A page's commands share one
//! empty folder, with `banmen` on the path and a link to `examples/`.

use std::path::Path;
use std::time::Duration;
use std::{env, fs};

use assert_cmd::Command;

use crate::scratch::{BANMEN, Scratch, repository};

/// Languages whose blocks are not commands for the engine.
const NOT_COMMANDS: [&str; 7] = ["text", "rust", "toml", "json", "html", "python", "powershell"];

struct Shell(Scratch);

impl Shell {
    fn new() -> Self {
        let folder = Scratch::new();
        std::os::unix::fs::symlink(repository("examples"), folder.path("examples")).unwrap();
        Self(folder)
    }

    /// What `script` prints on both streams. It has to succeed.
    fn run(&self, place: &str, script: &str) -> String {
        let binaries = Path::new(BANMEN).parent().unwrap();
        let output = Command::new("sh")
            .args(["-ec", &format!("exec 2>&1\n{script}")])
            .current_dir(self.0.path(""))
            .env("PATH", format!("{}:{}", binaries.display(), env::var("PATH").unwrap()))
            .env_remove("RUST_LOG")
            .timeout(Duration::from_secs(120))
            .output()
            .unwrap();
        let printed = String::from_utf8_lossy(&output.stdout).into_owned();
        assert!(output.status.success(), "{place}: `{script}` failed:\n{printed}");
        printed
    }

    fn run_console(&self, place: &str, lines: &[&str]) {
        for step in lines.chunk_by(|_, next| !next.starts_with("$ ")) {
            let command = step[0].strip_prefix("$ ").unwrap_or_else(|| panic!("{place}: no `$ ` line"));
            let printed = self.run(place, command);
            assert!(
                lines_match(&step[1..], &printed.lines().collect::<Vec<_>>()),
                "{place}: `{command}` printed:\n{printed}"
            );
        }
    }

    fn run_block(&self, place: &str, language: &str, lines: &[&str]) {
        match language {
            "console" => self.run_console(place, lines),
            "transcript" => {
                self.0.write(".example", lines.join("\n"));
                self.run(place, "banmen replay .example");
            }
            "sh" => {
                let kept: Vec<&str> =
                    lines.iter().copied().filter(|line| !line.starts_with("cargo ")).collect();
                self.run(place, &kept.join("\n"));
            }
            _ => panic!("{place}: the language {language:?} is neither run nor one of {NOT_COMMANDS:?}"),
        }
    }
}

fn lines_match(expected: &[&str], printed: &[&str]) -> bool {
    match (expected, printed) {
        (["...", later @ ..], _) => {
            (0..=printed.len()).any(|skipped| lines_match(later, &printed[skipped..]))
        }
        ([pattern, later @ ..], [line, rest @ ..]) => line_matches(pattern, line) && lines_match(later, rest),
        _ => expected.is_empty() && printed.iter().all(|line| line.is_empty()),
    }
}

fn line_matches(pattern: &str, line: &str) -> bool {
    let mut words = line.split_whitespace();
    let is_next = |expected| words.next().is_some_and(|word| expected == "*" || expected == word);
    match pattern.strip_suffix(" ...") {
        Some(start) => start.split_whitespace().all(is_next),
        None => pattern.split_whitespace().all(is_next) && words.next().is_none(),
    }
}

/// Runs a page's examples in order, and returns how many there were.
fn run_page(page: &str) -> usize {
    let text = fs::read_to_string(repository(page)).unwrap();
    let lines: Vec<&str> = text.lines().collect();
    let fences: Vec<usize> =
        (0..lines.len()).filter(|&at| lines[at].trim_start().starts_with("```")).collect();
    let (blocks, []) = fences.as_chunks() else { panic!("{page}: a block is not closed") };
    let (shell, mut count) = (Shell::new(), 0);
    for &[open, close] in blocks {
        let (indent, language) = lines[open].split_once("```").unwrap();
        let is_exempt = lines[..open]
            .iter()
            .rfind(|line| !line.is_empty())
            .is_some_and(|line| line.contains("<!-- not run: "));
        if !is_exempt && !NOT_COMMANDS.contains(&language) {
            let body: Vec<&str> =
                lines[open + 1..close].iter().map(|line| line.strip_prefix(indent).unwrap_or(line)).collect();
            shell.run_block(&format!("{page}:{}", open + 1), language, &body);
            count += 1;
        }
    }
    count
}

/// Pages whose commands all build the project, or need a terminal, Python or another system.
const WITHOUT_EXAMPLES: &[&str] = &[
    "CHANGELOG.md",
    "CONTRIBUTING.md",
    "README.ja.md",
    "docs/architecture.md",
    "docs/play.md",
    "docs/python.md",
    "docs/systems.md",
    "docs/web.md",
];

#[test]
fn every_page_is_right() {
    let pages_in = |folder: &'static str| {
        let names = fs::read_dir(repository(folder)).unwrap().map(|entry| entry.unwrap().file_name());
        names.map(move |name| format!("{folder}{}", name.display())).filter(|name| name.ends_with(".md"))
    };
    let is_built = |page: &String| cfg!(feature = "train") || page != "docs/training.md";
    let pages: Vec<String> = pages_in("").chain(pages_in("docs/")).filter(is_built).collect();
    assert!(pages.contains(&"README.md".into()) && pages.contains(&"docs/matches.md".into()));
    std::thread::scope(|scope| {
        for page in &pages {
            scope.spawn(move || {
                assert!(run_page(page) > 0 || WITHOUT_EXAMPLES.contains(&&**page), "{page} has no examples");
            });
        }
    });
}

#[test]
fn the_example_client_plays_both_games_to_the_end() {
    for game in ["othello", "tictactoe"] {
        let printed = Shell::new().run("examples", &format!("sh examples/play_game.sh {game}"));
        let last = printed.lines().last().unwrap_or_default();
        assert!(line_matches("result * * *", last), "{game} printed:\n{printed}");
    }
}

#[test]
fn wrong_output_does_not_match() {
    assert!(lines_match(&["ok *", "...", "info ..."], &["ok 1", "a", "b", "info depth 1"]));
    for printed in [&["ok"][..], &["ok 1 2"], &["ok 1", "more"], &[]] {
        assert!(!lines_match(&["ok *"], printed), "{printed:?}");
    }
}
