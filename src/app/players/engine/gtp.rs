//! A controller of the Go Text Protocol.
//!
//! Passes are neither sent nor asked for: every Othello engine accepts that, and some refuse them.

use std::time::Duration;

use super::controller::{Controller, bad_reply, split_word};
use super::process::Process;
use crate::app::players::ending::Failure;
use crate::app::players::spec::PlayerSpec;
use crate::app::players::timekeeper::MoveRequest;
use crate::game::{Game, History, Position, Side};
use crate::record::Format;
use crate::search::Limits;

/// The specification has whole seconds, but these engines take a fraction in `time_left`.
const READERS_OF_FRACTIONS: [&str; 2] = ["banmen", "Edax"];

#[derive(Default)]
pub(super) struct Gtp {
    name: String,
    time_settings: Option<String>,
    knows_time_left: bool,
    /// How many of the game's plies the engine has been told, or has played itself.
    plies_known: usize,
}

impl Controller for Gtp {
    fn greet(&mut self, process: &mut Process, spec: &PlayerSpec, game: Game) -> Result<(), Failure> {
        if knows(process, "set_game")? {
            let games = ask(process, "list_games")?.unwrap_or_default();
            if let Some(name) = games.lines().find(|name| names(name, game)) {
                expect(process, &format!("set_game {name}"))?;
            }
        }
        let sized = ask(process, &format!("boardsize {}", game.size()))?;
        // Some Othello engines have no other size, and so no such command.
        if let (Err(refusal), Game::TicTacToe) = (sized, game) {
            return Err(bad_reply("boardsize 3", &refusal));
        }
        let limits = spec.at_start();
        let per_move = limits.move_time.map(|time| format!("time_settings 0 {} 1", time.as_secs()));
        let per_game = limits.clock.map(|clock| format!("time_settings {} 0 0", clock.remaining.as_secs()));
        if let Some(settings) = per_move.or(per_game) {
            self.name = ask(process, "name")?.unwrap_or_default();
            self.time_settings = knows(process, "time_settings")?.then_some(settings);
            self.knows_time_left = knows(process, "time_left")?;
        }
        self.time_settings.iter().chain(&spec.init).try_for_each(|line| expect(process, line).map(drop))
    }

    fn caveat(&self, limits: &Limits) -> Option<&'static str> {
        if limits.is_timed() && self.time_settings.is_none() && !self.knows_time_left {
            Some("it has neither time_settings nor time_left, so it cannot be told its time; limit it in cmd")
        } else if limits.move_time.is_some() && self.name == "Edax" {
            Some("Edax reads a movetime over GTP as zero, and will hurry every move; give it a time")
        } else if limits.clock.is_some_and(|clock| !clock.increment.is_zero()) {
            Some("GTP has no increment, so the engine cannot count on inc in advance")
        } else {
            None
        }
    }

    fn start_game(&mut self, process: &mut Process, _: Game, _: u64) -> Result<(), Failure> {
        self.plies_known = 0;
        expect(process, "clear_board")?;
        self.time_settings.iter().try_for_each(|line| expect(process, line).map(drop))
    }

    fn prepare(&mut self, process: &mut Process, request: &MoveRequest<'_>) -> Result<(), Failure> {
        if let Some(board) = request.sheet.set_up().filter(|_| self.plies_known == 0) {
            load(process, board)?;
        }
        for (side, played) in request.sheet.turns().skip(self.plies_known) {
            if let Some(square) = played.square() {
                expect(process, &format!("play {} {square}", color(side)))?;
            }
        }
        self.plies_known = request.sheet.moves().len() + 1;
        if let Some((time, moves)) = time_left(request.limits).filter(|_| self.knows_time_left) {
            let mover = color(request.sheet.position().turn());
            let seconds = seconds(time, READERS_OF_FRACTIONS.contains(&self.name.as_str()));
            // An engine that keeps its own clock loses nothing by refusing this.
            ask(process, &format!("time_left {mover} {seconds} {moves}")).map(drop)?;
        }
        Ok(())
    }

    fn search(&mut self, process: &mut Process, request: &MoveRequest<'_>) -> Result<String, Failure> {
        let reply = expect(process, &format!("genmove {}", color(request.sheet.position().turn())))?;
        Ok(split_word(&reply).0)
    }
}

/// GTP can set up a board only from a file.
fn load(process: &mut Process, board: &Position) -> Result<(), Failure> {
    let sgf = Format::Sgf.write(&History::from_position(*board).into()).expect("a board fits in a record");
    let file = tempfile::Builder::new().suffix(".sgf").tempfile();
    let file = file.and_then(|file| std::fs::write(&file, sgf).map(|()| file));
    let file = file.map_err(|cause| Failure::Unfit(format!("cannot write a file for loadsgf: {cause}")))?;
    let refused = |_| Failure::Unfit("it refuses loadsgf, so give it moves from the usual start".into());
    ask(process, &format!("loadsgf {}", file.path().display()))?.map(drop).map_err(refused)
}

fn names(name: &str, game: Game) -> bool {
    let letters: String = name.chars().filter(char::is_ascii_alphabetic).collect();
    letters.eq_ignore_ascii_case(game.name())
        || (game == Game::Othello && letters.eq_ignore_ascii_case("reversi"))
}

pub(crate) fn color(side: Side) -> &'static str {
    match side {
        Side::X => "black",
        Side::O => "white",
    }
}

/// The mover's time, and the number of moves that it is for, with 0 for the rest of the game.
fn time_left(limits: &Limits) -> Option<(Duration, u8)> {
    limits.move_time.map(|time| (time, 1)).or(limits.clock.map(|clock| (clock.remaining, 0)))
}

/// Never zero, at which an engine stops thinking.
fn seconds(time: Duration, with_fraction: bool) -> f64 {
    let exact = time.as_millis().max(1) as f64 / 1000.0;
    if with_fraction { exact } else { exact.round().max(1.0) }
}

/// An engine that cannot say whether it has a command is taken to have it.
fn knows(process: &mut Process, command: &str) -> Result<bool, Failure> {
    Ok(!ask(process, &format!("known_command {command}"))?.is_ok_and(|known| known == "false"))
}

/// Sends a command and returns the text of its reply, or the whole reply if it is a refusal.
pub(crate) fn ask(process: &mut Process, command: &str) -> Result<Result<String, String>, Failure> {
    process.send(command);
    let mut reply = process.receive_until(|line| line.starts_with(['=', '?']).then(|| line.to_owned()))?;
    while let line = process.receive()?
        && !line.is_empty()
    {
        reply.extend(["\n", &line]);
    }
    Ok(reply.strip_prefix('=').map(|text| text.trim().to_owned()).ok_or(reply))
}

pub(crate) fn expect(process: &mut Process, command: &str) -> Result<String, Failure> {
    ask(process, command)?.map_err(|refusal| bad_reply(command, &refusal))
}
