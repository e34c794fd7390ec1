//! Turns games into labelled positions.

use std::path::PathBuf;

use super::games::{self, Step};
use crate::game::othello::Board;
use crate::search::score::DISC;

/// One game in this many is never fitted, and measures the fit instead.
const HELD_OUT_ODDS: usize = 100;
/// With fewer empty squares, a search mostly solves instead. So the fewer there are, the fewer games give a sample.
const THINNED_EMPTIES: usize = 20;

/// A position and its value for the mover in hundredths of a disc. Packed, since there are 10^8.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(2))]
pub(super) struct Sample {
    pub(super) board: Board,
    pub(super) label: i16,
}

#[derive(Default)]
pub(super) struct Samples {
    pub(super) training: Vec<Sample>,
    pub(super) held_out: Vec<Sample>,
    /// Of the games, so that a fit knows them again under any file name.
    pub(super) checksum: crc32fast::Hasher,
}

impl Samples {
    /// `carry` is the weight that a label gives the next position's label, against its own search.
    pub(super) fn load(paths: &[PathBuf], carry: f32) -> anyhow::Result<Self> {
        let mut samples = Self::default();
        for path in paths {
            let games = games::read(path)?;
            samples.checksum.update(bytemuck::cast_slice(&games));
            for (number, game) in games.iter().enumerate() {
                let set =
                    if number % HELD_OUT_ODDS == 0 { &mut samples.held_out } else { &mut samples.training };
                label(&games::replay(game), carry, (number % THINNED_EMPTIES) as u32, set);
            }
        }
        Ok(samples)
    }
}

/// Works back from the end, as TD(λ) does. What followed a random move says nothing of the
/// position before it, so there the label starts afresh from the search.
fn label(steps: &[Step], carry: f32, fewest_empties: u32, samples: &mut Vec<Sample>) {
    let mut later: Option<f32> = None;
    for step in steps.iter().rev() {
        let Some(score) = step.ply.score() else { break };
        let own = score as f32;
        let value = later.filter(|_| step.ply.is_best()).map_or(own, |later| own + carry * (later - own));
        if step.board.empty_count() >= fewest_empties {
            let label = value.round().clamp(-64.0 * DISC as f32, 64.0 * DISC as f32) as i16;
            samples.push(Sample { board: step.board, label });
        }
        later = Some(if step.follows_pass { value } else { -value });
    }
}
