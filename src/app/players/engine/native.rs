//! A controller of the native protocol. It sends whole boards, so an engine need keep no history.

use super::controller::{Controller, bad_reply, fixed_limits, split_word};
use super::process::Process;
use crate::app::players::ending::Failure;
use crate::app::players::spec::PlayerSpec;
use crate::app::players::timekeeper::MoveRequest;
use crate::game::Game;

pub(super) struct Native;

impl Controller for Native {
    fn greet(&mut self, process: &mut Process, spec: &PlayerSpec, game: Game) -> Result<(), Failure> {
        expect(process, &format!("new {game}"), "ok")?;
        let settings = spec.settings.iter().map(|given| format!("set {} {given}", given.setting));
        settings
            .chain(spec.init.iter().cloned())
            .try_for_each(|line| expect(process, &line, "ok").map(drop))?;
        // A level may also be named in `cmd` or `init`, so every timed engine is asked.
        let limits = spec.at_start();
        if limits.is_timed() && split_word(&ask(process, "keeplevel")?).0 != "ok" && limits.keep_level {
            let cause =
                "it refuses `keeplevel`, so a time would take the place of its level; give only one of them";
            return Err(Failure::Unfit(cause.into()));
        }
        Ok(())
    }

    fn start_game(&mut self, process: &mut Process, game: Game, seed: u64) -> Result<(), Failure> {
        expect(process, &format!("new {game}"), "ok")?;
        // An engine without random choices may refuse this. 53 bits survive any language's numbers.
        ask(process, &format!("set seed {}", seed >> 11)).map(drop)
    }

    fn prepare(&mut self, process: &mut Process, request: &MoveRequest<'_>) -> Result<(), Failure> {
        let position = request.sheet.position();
        expect(process, &format!("position {} {}", position.cells(), position.turn()), "ok").map(drop)
    }

    fn search(&mut self, process: &mut Process, request: &MoveRequest<'_>) -> Result<String, Failure> {
        let clock = request.limits.clock.map(|clock| {
            format!(" time {} inc {}", clock.remaining.as_millis().max(1), clock.increment.as_millis())
        });
        expect(
            process,
            &format!("go{}{}", fixed_limits(request.limits), clock.unwrap_or_default()),
            "bestmove",
        )
    }
}

pub(crate) fn is_closing(line: &str) -> bool {
    ["ok", "bestmove", "readyok", "error"].contains(&split_word(line).0.as_str())
}

/// Sends a command and returns its closing line.
pub(crate) fn ask(process: &mut Process, command: &str) -> Result<String, Failure> {
    process.send(command);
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
