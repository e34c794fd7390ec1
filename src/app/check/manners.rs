//! Flushing, one reply to a command, and leaving at the end of input.
//!
//! Replies are counted after the engine has gone, so that no verdict rests on how long we listened.

use super::complaint::{Complaint, Stop, Topic};
use super::{Check, Tally};
use crate::app::players::engine::{Exchange, Process, gtp, native, split_word};
use crate::app::players::{Ending, Failure};
use crate::game::{Game, History, Position};
use crate::protocol::Dialect;
use crate::record::ggf;
use crate::support::{Cancel, lock};

/// Whether the line answers a command, and is not something said on the way.
pub(super) fn is_reply(dialect: Dialect, line: &str) -> bool {
    let first = split_word(line).0;
    match dialect {
        Dialect::Native => native::is_closing(line),
        Dialect::Gtp => first.starts_with(['=', '?']),
        Dialect::NBoard => first == "pong" || first.starts_with("==="),
        Dialect::Ugi => ["ugiok", "readyok", "bestmove", "response"].contains(&&*first),
    }
}

/// A short session. Each step is some commands, of which only the last has a reply.
fn script(dialect: Dialect, game: Game) -> Vec<String> {
    let start = Position::start(game);
    let text = match dialect {
        Dialect::Native => {
            let first = start.legal_moves().next().expect("the start has a move");
            format!(
                "new {game}|set seed 1|position {start}|legal|status|move {first}|no-such-command|go depth 1"
            )
        }
        Dialect::Gtp => "protocol_version|name|clear_board|no-such-command|genmove black".into(),
        Dialect::NBoard => {
            let game = ggf::write(&History::new(game).into());
            format!("nboard 2\nset depth 1\nping 1|set game {game}\nping 2|go|ping 3")
        }
        Dialect::Ugi => "ugi|isready|uginewgame\nisready|position startpos\ngo depth 1|isready".into(),
    };
    text.split('|').map(String::from).collect()
}

pub(super) fn test(check: &Check, exchange: &Exchange) -> Result<Tally, Stop> {
    let session = Session { check, exchange };
    let mut steps = script(check.dialect, check.game.unwrap_or_default());
    let mut extra = session.count_extra_replies(&steps)?;
    if extra.is_none() {
        steps = script(check.dialect, check.game.unwrap_or(Game::TicTacToe));
        extra = session.count_extra_replies(&steps)?;
    }
    if extra.is_some_and(|extra| extra > 0) {
        let culprit = (1..=steps.len()).find_map(|length| {
            matches!(session.count_extra_replies(&steps[..length]), Ok(Some(1..))).then(|| &steps[length - 1])
        });
        let command =
            culprit.and_then(|step| step.lines().last()).map_or("a command".into(), |it| format!("{it:?}"));
        return Err(too_many_replies(&command).into());
    }
    let count = steps.len() as u64;
    Ok([(Topic::Flushing, count), (Topic::Replies, count), (Topic::EndOfInput, 1)].into())
}

/// Its last reply in the exchange is one too many.
pub(super) fn too_many_replies(command: &str) -> Complaint {
    let complaint = Complaint::new(Topic::Replies, format!("it answered {command} more than once"));
    Complaint { expected: Some(String::new()), ..complaint }
}

/// Ends the engine's input, and counts the replies that still come. It also tells whether the engine left.
pub(super) fn hang_up(check: &Check, process: &mut Process) -> (usize, bool) {
    process.close_input();
    process.allow(check.tolerances.timeout(), Ending::Stall);
    let (mut replies, mut is_farewell) = (0_usize, false);
    loop {
        match process.receive() {
            // A GTP engine may take the end of input for `quit`, and answer that, as Edax does.
            Ok(line) if is_reply(check.dialect, &line) => (replies, is_farewell) = (replies + 1, line == "="),
            Ok(_) => {}
            Err(failure) => {
                return (
                    replies - usize::from(is_farewell),
                    matches!(failure, Failure::Fault(Ending::Crash, _)),
                );
            }
        }
    }
}

struct Session<'a> {
    check: &'a Check,
    exchange: &'a Exchange,
}

impl Session<'_> {
    /// Takes a fresh engine through `steps`, unless it refuses their game.
    fn count_extra_replies(&self, steps: &[String]) -> Result<Option<usize>, Stop> {
        lock(self.exchange).clear();
        let mut process = Process::start(&self.check.spec, Cancel::new(), Some(self.exchange.clone()))?;
        for step in steps {
            match self.ask(&mut process, step) {
                Ok(reply) if step.starts_with("new ") && split_word(&reply).0 == "error" => return Ok(None),
                Ok(_) => {}
                Err(Failure::Fault(Ending::Stall, _)) => return Err(self.silence(&mut process, step).into()),
                Err(failure) => return Err(failure.into()),
            }
        }
        match hang_up(self.check, &mut process) {
            (extra, true) => Ok(Some(extra)),
            (_, false) => {
                Err(Complaint::new(Topic::EndOfInput, "it runs on after its input has ended").into())
            }
        }
    }

    fn ask(&self, process: &mut Process, step: &str) -> Result<String, Failure> {
        let dialect = self.check.dialect;
        process.allow(self.check.tolerances.timeout(), Ending::Stall);
        if dialect == Dialect::Gtp {
            return gtp::ask(process, step).map(|reply| reply.unwrap_or_else(|refusal| refusal));
        }
        step.lines().for_each(|command| process.send(command));
        process.receive_until(|line| is_reply(dialect, line).then(|| line.into()))
    }

    /// A program writes out what it has held back when it exits.
    fn silence(&self, process: &mut Process, step: &str) -> Complaint {
        let (command, heard) = (step.lines().last().unwrap_or_default(), lock(self.exchange).len());
        let (late_replies, _) = hang_up(self.check, process);
        lock(self.exchange).truncate(heard);
        if late_replies > 0 {
            let text = format!("its reply to {command:?} came only once its input had ended");
            return Complaint::new(Topic::Flushing, text + "; flush the output after each line");
        }
        let rule = match self.check.dialect {
            Dialect::Gtp => "each command needs a reply that ends in an empty line",
            Dialect::Native => "each command needs a closing line",
            _ => "it needs a reply",
        };
        let waited = self.check.tolerances.timeout_ms;
        Complaint::new(
            Topic::Replies,
            format!("no reply to {command:?} in {waited} ms (--timeout); {rule}, flushed at once"),
        )
    }
}
