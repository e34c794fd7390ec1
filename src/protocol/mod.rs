//! The line protocols. A dialect turns lines into calls on the session, and values back into lines.
//!
//! Commands run one at a time, in the order sent, on the thread that called [`Server::serve`].
//! They come from a [`Link`], whose [`Queue`] holds every rule about what interrupts a search.

mod diagram;
mod dialect;
mod engine;
mod fault;
mod gtp;
mod input;
mod link;
mod load;
mod native;
mod nboard;
#[cfg(test)]
mod properties;
mod queue;
mod setting;
mod stdio;
mod ugi;
mod words;

use std::ops::ControlFlow;

pub(crate) use dialect::Dialect;
use dialect::Speaker;
use engine::Engine;
use fault::{Code, Fault};
pub(crate) use input::Input;
pub(crate) use link::{Event, Link};
pub(crate) use queue::Queue;
pub(crate) use stdio::{Observer, Stdio};

use crate::session::Session;

const NAME: &str = env!("CARGO_PKG_NAME");
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// How an exchange starts, beyond the game and the player.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    /// The dialect, unless the first well-formed command is to pick it.
    pub(crate) dialect: Option<Dialect>,
    /// End at the first refused command.
    pub(crate) strict: bool,
    /// The user named the game, so a GUI's board size does not change it.
    pub(crate) game_is_chosen: bool,
    /// The user named the level, so a GUI's clock does not raise it.
    pub(crate) level_is_chosen: bool,
}

/// A refused command, which ends a strict exchange.
#[derive(Debug, thiserror::Error)]
#[error("input line {line}: {fault}")]
pub(crate) struct Refused {
    line: u64,
    fault: Fault,
}

/// A session that is ready to take commands.
#[derive(Debug)]
pub(crate) struct Server {
    pub(crate) session: Session,
    pub(crate) options: Options,
}

impl Server {
    /// An empty queue for the link that will feed this server.
    pub(crate) fn queue(&self) -> Queue {
        Queue::new(self.options.dialect, self.session.position().game())
    }

    /// Runs commands until `quit` or the end of input.
    pub(crate) fn serve(self, link: &mut dyn Link) -> Result<(), Refused> {
        let Self { session, options } = self;
        log::debug!("seed {}", session.player().seed());
        let mut engine = Engine::new(session, options, link);
        let mut chosen = options.dialect.map(Dialect::speaker);
        let mut undecided = native::Native;
        for line in 1.. {
            let input = engine.receive();
            if let (None, Input::Line(text)) = (&chosen, &input) {
                chosen = Dialect::picked_by(text, engine.game()).map(Dialect::speaker);
            }
            let speaker = chosen.as_deref_mut().unwrap_or(&mut undecided);
            match respond(speaker, &input, &mut engine) {
                Ok(ControlFlow::Break(())) => break,
                Ok(ControlFlow::Continue(())) => {}
                Err(fault) if options.strict => return Err(Refused { line, fault }),
                Err(fault) => log::debug!("refused: {fault}"),
            }
        }
        Ok(())
    }
}

fn respond(speaker: &mut dyn Speaker, input: &Input, engine: &mut Engine) -> Result<ControlFlow<()>, Fault> {
    let (line, result) = match input {
        Input::End => return Ok(ControlFlow::Break(())),
        Input::Line(line) if words::is_blank(line) => return Ok(ControlFlow::Continue(())),
        Input::Line(line) => (line.as_str(), speaker.obey(line, engine)),
        Input::TooLong => ("", Err(Code::TooLong.fault("a line may be at most 64 KiB"))),
    };
    result.inspect_err(|fault| speaker.refuse(line, fault, engine))
}
