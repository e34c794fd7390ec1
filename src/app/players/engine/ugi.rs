//! A controller of the Universal Game Interface.

use super::controller::{Controller, fixed_limits, split_word};
use super::process::Process;
use crate::app::players::ending::Failure;
use crate::app::players::scoresheet::Scoresheet;
use crate::app::players::spec::PlayerSpec;
use crate::app::players::timekeeper::MoveRequest;
use crate::game::{Game, Side};

pub(super) struct Ugi;

impl Controller for Ugi {
    fn greet(&mut self, process: &mut Process, spec: &PlayerSpec, _: Game) -> Result<(), Failure> {
        ask(process, "ugi", "ugiok")?;
        spec.init.iter().for_each(|line| process.send(line));
        synchronize(process)
    }

    fn start_game(&mut self, process: &mut Process, _: Game, _: u64) -> Result<(), Failure> {
        process.send("uginewgame");
        synchronize(process)
    }

    fn prepare(&mut self, process: &mut Process, request: &MoveRequest<'_>) -> Result<(), Failure> {
        process.send(&position_command(request.sheet));
        synchronize(process)
    }

    fn search(&mut self, process: &mut Process, request: &MoveRequest<'_>) -> Result<String, Failure> {
        let clocks = request.limits.clock.map(|own| {
            let other = request.opponent_clock.unwrap_or(own);
            let clocks = if request.sheet.position().turn() == Side::X { [own, other] } else { [other, own] };
            let [p1time, p2time] = clocks.map(|clock| clock.remaining.as_millis().max(1));
            let [p1inc, p2inc] = clocks.map(|clock| clock.increment.as_millis());
            format!(" p1time {p1time} p2time {p2time} p1inc {p1inc} p2inc {p2inc}")
        });
        ask(process, &format!("go{}{}", fixed_limits(request.limits), clocks.unwrap_or_default()), "bestmove")
    }
}

pub(crate) fn position_command(sheet: &Scoresheet) -> String {
    let start = sheet.set_up().map_or("startpos".into(), |board| format!("fen {board}"));
    let moves: String = sheet.moves().iter().map(|played| format!(" {played}")).collect();
    format!("position {start}{}{moves}", if moves.is_empty() { "" } else { " moves" })
}

/// Sends a command, waits for a line that starts with `answer`, and returns the word after that.
fn ask(process: &mut Process, command: &str, answer: &str) -> Result<String, Failure> {
    process.send(command);
    process.receive_until(|line| {
        let (first, rest) = split_word(line);
        (first == answer).then(|| split_word(rest).0)
    })
}

fn synchronize(process: &mut Process) -> Result<(), Failure> {
    ask(process, "isready", "readyok").map(drop)
}
