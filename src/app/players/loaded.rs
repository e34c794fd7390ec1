//! A player with its files read, and the revision that tells one `expert` from another.

use std::sync::{Arc, LazyLock};

use super::engine::Idle;
use super::scoresheet::Scoresheet;
use super::spec::{Kind, PlayerSpec};
use crate::game::{Game, Move, Position, Side};
use crate::player::settings::Assignment;
use crate::player::{Player, SettingError, Strategy};
use crate::protocol::Dialect;
use crate::search::Limits;
use crate::support::Cancel;

/// Two releases with different experts both wrote this, and neither kept a level under a clock.
pub(crate) const AMBIGUOUS_RELEASE: &str = "banmen 0.1.0";
const RELEASE: &str = concat!("banmen ", env!("CARGO_PKG_VERSION"));

/// The headers of the built-in files, each of which ends in the checksum of the rest.
const WEIGHTS_HEADER: [u8; 24] = *include_bytes!("../../../assets/othello.weights").first_chunk().unwrap();
const BOOK_HEADER: [u8; 20] = *include_bytes!("../../../assets/othello.book").first_chunk().unwrap();

/// What the Othello `expert` of this build plays with. A search's node count is the same on every machine.
static OTHELLO_EXPERT: LazyLock<String> = LazyLock::new(|| {
    let (start, mut player) = (Position::start(Game::Othello), Player::new(0));
    let _ = player.set_hash_mb(1);
    let probe = player.rank(&start, 1, &Limits::depth(8), &Cancel::new(), &mut |_| {});
    let nodes = probe.expect("the start has a move").nodes;
    let [weights, book] = [&WEIGHTS_HEADER[..], &BOOK_HEADER].map(crc32fast::hash);
    format!("{RELEASE}, search {nodes}, built-in weights {weights:08x}, built-in book {book:08x}")
});

/// A player that is ready for a match. Its clones share its book and weights.
#[derive(Clone, Debug)]
pub(crate) struct LoadedPlayer {
    pub(crate) spec: PlayerSpec,
    /// Each job plays a twin of it, if it is built in.
    pub(crate) original: Option<Arc<Player>>,
    /// The fingerprints of its own weights and book.
    files: String,
    pub(super) idle: Option<Arc<Idle>>,
}

impl LoadedPlayer {
    pub(crate) fn new(spec: PlayerSpec) -> Result<Self, SettingError> {
        let Kind::BuiltIn(strategy) = spec.kind else {
            return Ok(Self { spec, original: None, files: String::new(), idle: None });
        };
        let mut player = Player::new(0);
        player.set_strategy(strategy);
        spec.settings.iter().try_for_each(|given| given.apply(&mut player))?;
        let describe = |given: &Assignment| {
            Some(format!(", {} {}", given.setting, fingerprint(&std::fs::read(given.file()?).ok()?)))
        };
        let files = spec.settings.iter().filter_map(describe).collect();
        Ok(Self { spec, original: Some(Arc::new(player)), files, idle: None })
    }

    /// The same player, whose programs run on from one match to the next.
    pub(crate) fn kept_running(&self) -> Self {
        Self { idle: Some(Arc::default()), ..self.clone() }
    }

    /// What decides its play beyond its spec.
    pub(crate) fn revision(&self, game: Game) -> Option<String> {
        match (self.spec.kind, game) {
            (Kind::BuiltIn(Strategy::Expert), Game::Othello) => Some(OTHELLO_EXPERT.clone() + &self.files),
            (Kind::BuiltIn(Strategy::Expert), _) => Some(RELEASE.into()),
            // Logs without this are of an engine whose clock took the place of its level.
            (Kind::Outside(Dialect::Native), _) if self.spec.at_start().keep_level => {
                Some("keeps its level".into())
            }
            _ => None,
        }
    }

    /// Whether a log's `revision` may stand for this player, which only its games can settle.
    pub(crate) fn may_have_been(&self, revision: &str) -> bool {
        revision.strip_prefix(AMBIGUOUS_RELEASE) == Some(&self.files)
    }

    /// Whether it is sure to make all the moves of `side` that lead from `opening` to `game`.
    pub(crate) fn would_play(&self, side: Side, seed: u64, opening: &Scoresheet, game: &Scoresheet) -> bool {
        let limits = self.spec.at_start();
        let (Some(original), Some(moves)) = (&self.original, game.moves().strip_prefix(opening.moves()))
        else {
            return false;
        };
        let (mut player, mut position) = (original.twin(), *opening.position());
        player.set_seed(seed);
        let agrees = |&played: &Move| {
            let after = position.after(played);
            let before = std::mem::replace(&mut position, after);
            before.turn() != side
                || played == Move::Pass
                || player.choose(&before, &limits, &Cancel::new(), &mut |_| {}).ok() == Some(played)
        };
        !limits.is_timed() && moves.iter().all(agrees)
    }

    /// The megabytes of transposition table that each job needs for it, as far as that is known.
    pub(crate) fn hash_mb(&self, game: Game) -> u64 {
        match &self.original {
            _ if game != Game::Othello => 0,
            Some(player) if player.strategy() == Strategy::Expert => player.hash_mb(),
            _ => self.spec.setting("hash").and_then(Assignment::number).unwrap_or(0),
        }
    }
}

/// Tells files apart. It works by halves, since all files that end in their own CRC-32 share one.
fn fingerprint(file: &[u8]) -> String {
    let (front, back) = file.split_at(file.len() / 2);
    format!("{:08x}{:08x}", crc32fast::hash(front), crc32fast::hash(back))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_that_end_in_their_own_checksum_have_different_fingerprints() {
        let sealed = |body: &[u8]| [body, &crc32fast::hash(body).to_le_bytes()].concat();
        assert_ne!(fingerprint(&sealed(b"old weights")), fingerprint(&sealed(b"new weights")));
    }

    #[test]
    fn the_headers_end_in_the_checksums_of_the_built_in_files() {
        for (header, name) in [(&WEIGHTS_HEADER[..], "weights"), (&BOOK_HEADER, "book")] {
            let file =
                std::fs::read(format!("{}/assets/othello.{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
            assert!(header.ends_with(&crc32fast::hash(&file[header.len()..]).to_le_bytes()), "{name}");
        }
    }
}
