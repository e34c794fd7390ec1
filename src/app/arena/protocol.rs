//! The protocols of outside engines, and the games and limits that each can carry.

use crate::game::Game;
use crate::search::Limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Protocol {
    Native,
    Gtp,
    NBoard,
    Ugi,
}

impl Protocol {
    pub(super) const ALL: [Self; 4] = [Self::Native, Self::Gtp, Self::NBoard, Self::Ugi];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Native => "native",
            Self::Gtp => "gtp",
            Self::NBoard => "nboard",
            Self::Ugi => "ugi",
        }
    }

    /// Fails if the protocol cannot carry this game or these limits.
    pub(super) fn check(self, game: Game, limits: &Limits) -> Result<(), &'static str> {
        let mut times = limits.move_time.into_iter().chain(limits.clock.map(|clock| clock.remaining));
        Err(match self {
            Self::Gtp if limits.move_time.is_some() && limits.clock.is_some() => {
                "gtp takes a movetime or a time, but not both"
            }
            Self::Gtp if times.any(|time| time.subsec_nanos() != 0) => {
                "gtp counts whole seconds, so its movetime or time must be a multiple of 1000"
            }
            Self::NBoard if game != Game::Othello => "nboard plays only othello",
            Self::NBoard if limits.depth.is_none() && limits.clock.is_none() => {
                "nboard needs a depth or a time, as in nboard,depth=6,cmd=PROGRAM"
            }
            _ => return Ok(()),
        })
    }
}
