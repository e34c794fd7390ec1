//! The search for new balanced openings, on all cores.

use crate::app::balanced::{candidates, is_balanced};
use crate::app::jobs::map_in_order;
use crate::game::History;
use crate::player::Player;
use crate::support::Rng;

/// One run of `banmen openings --count`.
pub(crate) struct OpeningSearch {
    pub(crate) count: u32,
    pub(crate) plies: u8,
    pub(crate) depth: u8,
    /// The most discs by which either side may lead.
    pub(crate) margin: u8,
    pub(crate) seed: u64,
}

impl OpeningSearch {
    /// Delivers the same openings with any number of `judges`, and returns how many there were.
    pub(crate) fn run(
        &self,
        judges: Vec<Player>,
        mut deliver: impl FnMut(History) -> anyhow::Result<()> + Send,
    ) -> anyhow::Result<u32> {
        let judge = |player: &mut Player, opening: History| {
            is_balanced(player, opening.position(), self.depth, i32::from(self.margin) * 100)
                .then_some(opening)
        };
        let mut found = 0;
        // It stops the search with `None` once there are enough.
        let take = |opening: Option<History>| -> Result<(), Option<anyhow::Error>> {
            let Some(opening) = opening else { return Ok(()) };
            deliver(opening)?;
            found += 1;
            if found < self.count { Ok(()) } else { Err(None) }
        };
        let stop = map_in_order(candidates(self.plies.into(), Rng::new(self.seed)), judges, judge, take);
        stop.err().flatten().map_or(Ok(found), Err)
    }
}
