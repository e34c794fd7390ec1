//! The loop that runs a client's commands.

use std::ops::ControlFlow;

use super::client::Client;
use super::input::Input;
use super::queue::Queue;
use crate::protocol::Engine;
use crate::protocol::fault::Fault;

/// A refused command, which ends a strict exchange.
#[derive(Debug, thiserror::Error)]
#[error("input line {line}: {fault}")]
pub(crate) struct Refused {
    line: u64,
    fault: Fault,
}

/// An engine that is ready to take commands.
#[derive(Debug)]
pub(crate) struct Server {
    pub(crate) engine: Engine,
    /// End at the first refused command.
    pub(crate) strict: bool,
}

impl Server {
    /// An empty queue for the client that will feed this server.
    pub(crate) fn queue(&self) -> Queue {
        Queue::new(self.engine.dialect(), self.engine.session().position().game())
    }

    /// Runs commands until `quit` or the end of input.
    pub(crate) fn serve(mut self, client: &mut impl Client) -> Result<(), Refused> {
        log::debug!("seed {}", self.engine.session().player().seed());
        for line in 1.. {
            let outcome = match client.receive() {
                Input::Line(text) => self.engine.execute(&text, client),
                Input::TooLong => Err(self.engine.refuse_long_line(client)),
                Input::End => break,
            };
            match outcome {
                Ok(ControlFlow::Break(())) => break,
                Ok(ControlFlow::Continue(())) => {}
                Err(fault) if self.strict => return Err(Refused { line, fault }),
                Err(fault) => log::debug!("refused: {fault}"),
            }
        }
        Ok(())
    }
}
