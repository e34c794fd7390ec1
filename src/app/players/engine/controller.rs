//! What the controllers of all the protocols have in common.

use super::process::{Process, excerpt};
use crate::app::players::ending::{Ending, Failure};
use crate::app::players::spec::PlayerSpec;
use crate::app::players::timekeeper::MoveRequest;
use crate::game::Game;
use crate::search::Limits;

/// The referee's side of a protocol. Each step returns only once the engine has finished it.
pub(super) trait Controller: Send {
    /// Configures an engine that has just started.
    fn greet(&mut self, process: &mut Process, spec: &PlayerSpec, game: Game) -> Result<(), Failure>;
    /// What the engine, once greeted, will not know of these limits or will not keep to.
    fn caveat(&self, _: &Limits) -> Option<&'static str> {
        None
    }
    fn start_game(&mut self, process: &mut Process, game: Game, seed: u64) -> Result<(), Failure>;
    /// Brings the engine's position up to date. This is not on its clock.
    fn prepare(&mut self, process: &mut Process, request: &MoveRequest<'_>) -> Result<(), Failure>;
    /// Asks for a move, and returns the word in which the engine gave it.
    fn search(&mut self, process: &mut Process, request: &MoveRequest<'_>) -> Result<String, Failure>;
}

/// The first word of a line in lower case, and the rest.
pub(crate) fn split_word(line: &str) -> (String, &str) {
    let line = line.trim();
    let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (first.to_ascii_lowercase(), rest.trim_start())
}

/// The limits that the native protocol and UGI spell alike, each with a space before it.
pub(super) fn fixed_limits(limits: &Limits) -> String {
    let depth = limits.depth.map(|depth| format!(" depth {depth}"));
    let nodes = limits.nodes.map(|nodes| format!(" nodes {nodes}"));
    let move_time = limits.move_time.map(|time| format!(" movetime {}", time.as_millis()));
    [depth, nodes, move_time].into_iter().flatten().collect()
}

pub(crate) fn bad_reply(command: &str, reply: &str) -> Failure {
    Failure::Fault(Ending::BadReply, format!("answered {:?} with {:?}", excerpt(command), excerpt(reply)))
}
