//! `banmen play` as a process. The keys and the drawing are tested beside their code.

use crate::scratch::Scratch;

#[test]
fn without_a_terminal_it_points_to_the_protocol() {
    Scratch::new().refuses("play", 2, "play needs a terminal; to play from a script or a pipe");
}

#[test]
fn a_bad_strategy_or_game_is_refused_before_the_board_opens() {
    let scratch = Scratch::new();
    scratch.refuses("play --game tictactoe --strategy greedy", 2, "greedy does not play tictactoe");
    scratch.refuses("play f5d6a1", 1, "move 3: a1 flips nothing");
}

/// These run in a real pseudo-terminal, made by util-linux's `script`.
#[cfg(target_os = "linux")]
mod in_a_terminal {
    use std::io::{Read, Write};
    use std::process::{Child, Command, Stdio};
    use std::sync::mpsc::{self, Receiver};
    use std::time::Duration;

    use nix::sys::signal::{Signal, kill};
    use nix::unistd::Pid;

    struct Terminal {
        script: Child,
        output: Receiver<Vec<u8>>,
        seen: Vec<u8>,
    }

    impl Terminal {
        fn open(flags: &str) -> Self {
            let commands = format!(
                r#"stty rows 24 cols 80; before=$(stty -g); sh -c 'echo "pid $$ "; exec "$BANMEN" play {flags}'
                status=$?; [ "$before" = "$(stty -g)" ] && modes=restored; echo "status $status, modes $modes, end""#
            );
            let mut script = Command::new("script")
                .args(["--quiet", "--flush", "--command", &commands, "/dev/null"])
                .envs([("BANMEN", crate::scratch::BANMEN), ("TERM", "xterm"), ("SHELL", "/bin/sh")])
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .spawn()
                .expect("these tests need `script`");
            let (mut stdout, (sender, output)) = (script.stdout.take().unwrap(), mpsc::channel());
            std::thread::spawn(move || {
                let mut buffer = [0; 4096];
                while let Ok(count @ 1..) = stdout.read(&mut buffer) {
                    let _ = sender.send(buffer[..count].to_vec());
                }
            });
            Self { script, output, seen: Vec::new() }
        }

        /// Everything printed so far, once it includes `text`.
        fn wait_for(&mut self, text: &str) -> String {
            loop {
                let seen = String::from_utf8_lossy(&self.seen).into_owned();
                if seen.contains(text) {
                    return seen;
                }
                let more = self.output.recv_timeout(Duration::from_secs(120));
                self.seen.extend(more.unwrap_or_else(|_| panic!("no {text:?} in {seen:?}")));
            }
        }

        fn types(&mut self, keys: &str) {
            self.script.stdin.as_ref().unwrap().write_all(keys.as_bytes()).unwrap();
        }

        /// Checks that the terminal was given back, and returns what was printed on it afterwards.
        fn close(&mut self, status: i32) -> String {
            let seen = self.wait_for(", end");
            let (board, after) = seen.rsplit_once("\x1b[?1049l").expect("the normal screen is back");
            assert!(
                board.contains("\x1b[?1000l") && after.contains("\x1b[?25h"),
                "the mouse or the cursor is not back"
            );
            assert!(after.contains(&format!("status {status}, modes restored")), "{after:?}");
            after.into()
        }
    }

    impl Drop for Terminal {
        fn drop(&mut self) {
            let _ = (self.script.kill(), self.script.wait());
        }
    }

    #[test]
    fn the_computer_answers_a_click_and_the_game_is_printed_on_leaving() {
        let mut terminal = Terminal::open("--game tictactoe --strategy rules b2a1c2a2");
        terminal.wait_for("quit");
        // The bottom right square, which leaves O to complete the left column.
        terminal.types("\x1b[<0;34;12M");
        terminal.wait_for("wins");
        terminal.types("q");
        assert!(terminal.close(0).contains("b2a1c2a2c3a3\r\nO wins with three in a row."));
    }

    #[test]
    fn ctrl_c_or_a_signal_during_a_search_restores_the_terminal() {
        for (signal, status) in [(None, 0), (Some(Signal::SIGTERM), 143), (Some(Signal::SIGHUP), 129)] {
            let mut terminal = Terminal::open("--side none --level 20");
            let seen = terminal.wait_for("quit");
            let pid = seen.split_once("pid ").and_then(|(_, rest)| rest.split(' ').next()?.parse().ok());
            match signal {
                Some(signal) => kill(Pid::from_raw(pid.unwrap()), signal).unwrap(),
                None => terminal.types("\x03"),
            }
            terminal.close(status);
        }
    }
}
