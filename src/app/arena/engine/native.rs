//! A client of the native protocol. It sends whole boards, so an engine need keep no history.

use super::client::{Client, bad_reply, fixed_limits, split_word};
use super::process::Process;
use crate::app::arena::ending::Failure;
use crate::app::arena::spec::PlayerSpec;
use crate::app::arena::timekeeper::Turn;
use crate::game::Game;

pub(super) struct Native;

impl Client for Native {
    fn greet(&mut self, process: &mut Process, spec: &PlayerSpec, game: Game) -> Result<(), Failure> {
        expect(process, &format!("new {game}"), "ok")?;
        let settings = spec.settings.iter().map(|given| format!("set {} {given}", given.setting));
        settings.chain(spec.init.iter().cloned()).try_for_each(|line| expect(process, &line, "ok").map(drop))
    }

    fn start_game(&mut self, process: &mut Process, game: Game, seed: u64) -> Result<(), Failure> {
        expect(process, &format!("new {game}"), "ok")?;
        // An engine without random choices may refuse this. 53 bits survive any language's numbers.
        ask(process, &format!("set seed {}", seed >> 11)).map(drop)
    }

    fn prepare(&mut self, process: &mut Process, turn: &Turn<'_>) -> Result<(), Failure> {
        let position = turn.sheet.position();
        expect(process, &format!("position {} {}", position.cells(), position.turn()), "ok").map(drop)
    }

    fn search(&mut self, process: &mut Process, turn: &Turn<'_>) -> Result<String, Failure> {
        let clock = turn.limits.clock.map(|clock| {
            format!(" time {} inc {}", clock.remaining.as_millis().max(1), clock.increment.as_millis())
        });
        expect(process, &format!("go{}{}", fixed_limits(turn.limits), clock.unwrap_or_default()), "bestmove")
    }
}

/// Sends a command and returns its closing line.
fn ask(process: &mut Process, command: &str) -> Result<String, Failure> {
    process.send(command);
    let is_closing =
        |line: &str| ["ok", "bestmove", "readyok", "error"].contains(&split_word(line).0.as_str());
    process.receive_until(|line| is_closing(line).then(|| line.into()))
}

/// Sends a command whose closing line must start with `closing`, and returns the word after that.
fn expect(process: &mut Process, command: &str, closing: &str) -> Result<String, Failure> {
    let reply = ask(process, command)?;
    match split_word(&reply) {
        (first, rest) if first == closing => Ok(split_word(rest).0),
        _ => Err(bad_reply(command, &reply)),
    }
}
