//! Which games a match consists of. Each follows from the match's settings and its own number alone.

use serde::{Deserialize, Serialize};

use super::openings::{OpeningSource, Openings};
use super::stats::Sprt;
use crate::app::jobs::{Shard, job_rng};
use crate::app::os::count_jobs;
use crate::app::players::{AMBIGUOUS_RELEASE, Kind, LoadedPlayer, Play, PlayerSpec, Tolerances};
use crate::game::{Game, Side};
use crate::player::SettingError;

/// A player as results and logs name it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Entrant {
    pub(super) name: String,
    pub(super) spec: String,
    /// What decides its play beyond its spec: for an `expert`, the search, the weights and the book.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) revision: Option<String>,
}

impl Entrant {
    fn list(players: &[LoadedPlayer], game: Game) -> Vec<Self> {
        let mut entrants: Vec<Self> = Vec::new();
        for player @ LoadedPlayer { spec, .. } in players {
            let wanted = spec.name();
            let mut name = wanted.clone();
            for copy in 2.. {
                if entrants.iter().all(|other| other.name != name) {
                    break;
                }
                name = format!("{wanted} ({copy})");
            }
            entrants.push(Self { name, spec: spec.to_string(), revision: player.revision(game) });
        }
        entrants
    }

    /// It is read off what a log holds, so that a match and its report agree.
    pub(super) fn play(&self) -> Play {
        let Ok(mut spec) = self.spec.parse::<PlayerSpec>() else { return Play::Unknown };
        if self.revision.as_ref().is_some_and(|revision| revision.starts_with(AMBIGUOUS_RELEASE))
            && spec.at_start().keep_level
        {
            spec.settings.retain(|given| given.setting.name != "level");
        }
        spec.play()
    }
}

/// Everything that decides the games of a match. Logs belong together when theirs are equal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Identity {
    #[serde(with = "as_text")]
    pub(super) game: Game,
    pub(super) players: Vec<Entrant>,
    pub(crate) seed: u64,
    pub(super) fixed_colors: bool,
    pub(super) openings: OpeningSource,
    #[serde(flatten)]
    pub(super) tolerances: Tolerances,
    pub(super) sprt: Option<Sprt>,
}

/// The place of one game in its match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fixture {
    /// An index into [`Identity::pairings`].
    pub(super) pairing: usize,
    /// The pairing's games on one opening share a round: two of them, or one with fixed colours.
    pub(super) round: u64,
    /// The colour of the player who was named first.
    pub(super) side_of_a: Side,
}

impl Fixture {
    /// Turns a value for A and one for B into one for `x` and one for `o`, and back.
    pub(super) fn by_side<T>(self, [a, b]: [T; 2]) -> [T; 2] {
        if self.side_of_a == Side::X { [a, b] } else { [b, a] }
    }
}

impl Identity {
    /// The most players in a round robin.
    pub(crate) const MOST_PLAYERS: usize = 64;

    pub(crate) fn new(
        game: Game,
        players: &[LoadedPlayer],
        seed: u64,
        fixed_colors: bool,
        openings: &Openings,
        tolerances: Tolerances,
        sprt: Option<Sprt>,
    ) -> Self {
        let (players, openings) = (Entrant::list(players, game), openings.source());
        Self { game, players, seed, fixed_colors, openings, tolerances, sprt }
    }

    /// Every two players, in the order in which they were named.
    pub(super) fn pairings(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let count = self.players.len();
        (0..count).flat_map(move |a| (a + 1..count).map(move |b| [a, b]))
    }

    /// The players of `x` and of `o`.
    pub(super) fn players_of(&self, fixture: Fixture) -> [usize; 2] {
        fixture.by_side(self.pairings().nth(fixture.pairing).expect("the fixture is of this match"))
    }

    pub(super) fn pairing_count(&self) -> u64 {
        (self.players.len() * (self.players.len() - 1) / 2) as u64
    }

    pub(super) fn games_per_round(&self) -> u64 {
        if self.fixed_colors { 1 } else { 2 }
    }

    /// Games are numbered from 1 and go round the pairings, so a longer match starts as a shorter one.
    pub(super) fn fixture(&self, number: u64) -> Fixture {
        let (earlier, pairing) = ((number - 1) / self.pairing_count(), (number - 1) % self.pairing_count());
        let swapped = !self.fixed_colors && earlier % 2 == 1;
        Fixture {
            pairing: pairing as usize,
            round: if self.fixed_colors { earlier } else { earlier / 2 },
            side_of_a: if swapped { Side::O } else { Side::X },
        }
    }

    /// The seeds of `x` and of `o` in a game.
    pub(super) fn seeds(&self, number: u64) -> [u64; 2] {
        let mut rng = job_rng(self.seed, number);
        [rng.next_u64(), rng.next_u64()]
    }

    /// Whether a game falls to `shard`. Whole rounds are dealt, which keeps a pair on one machine.
    pub(super) fn deals(&self, number: u64, shard: Shard) -> bool {
        shard == Shard::WHOLE || {
            let Fixture { pairing, round, .. } = self.fixture(number);
            shard.holds(round * self.pairing_count() + pairing as u64)
        }
    }

    /// How many games fall to `shard` when each pairing plays `games`.
    fn share(&self, games: u64, shard: Shard) -> u64 {
        let (length, pairings) = (self.games_per_round(), self.pairing_count());
        let whole = shard.share(games / length * pairings);
        let halves = shard.share(games.div_ceil(length) * pairings) - whole;
        whole * length + halves
    }

    /// The first setting in which two matches differ, with its value in each.
    pub(super) fn difference(&self, other: &Self) -> Option<String> {
        let [ours, theirs] = [self, other].map(|identity| serde_json::json!(identity));
        let (key, value) = ours.as_object()?.iter().find(|&(key, value)| theirs[key] != *value)?;
        Some(format!("{key} {value}, not {}", theirs[key]))
    }
}

/// A match that is ready to be played.
#[derive(Debug)]
pub(crate) struct Plan {
    pub(crate) identity: Identity,
    pub(crate) players: Vec<LoadedPlayer>,
    pub(crate) openings: Openings,
    /// The number of games in each pairing, over all shards.
    pub(crate) games: u64,
    pub(crate) shard: Shard,
}

impl Plan {
    /// The most games in one pairing. Every count and sum then fits 64 bits.
    pub(crate) const MOST_GAMES: u64 = 1_000_000_000_000;

    /// The number of games that this shard is to play.
    pub(crate) fn size(&self) -> u64 {
        self.identity.share(self.games, self.shard)
    }

    fn specs(&self) -> impl Iterator<Item = &PlayerSpec> {
        self.players.iter().map(|player| &player.spec)
    }

    /// Whether no player searches, so that a game takes microseconds.
    pub(super) fn is_instant(&self) -> bool {
        self.specs().all(PlayerSpec::is_instant)
    }

    /// The games to play at once. By default no core is shared between searches.
    pub(crate) fn jobs(&self, asked: Option<u64>) -> Result<usize, SettingError> {
        let threads = self.specs().map(PlayerSpec::threads).max().unwrap_or(1);
        let pondering = self.specs().map(PlayerSpec::pondering_threads).max().unwrap_or(0);
        let hash_mb = self.players.iter().map(|player| player.hash_mb(self.identity.game)).sum();
        let most = self.size().max(1);
        Ok(count_jobs(asked.map(|asked| asked.min(most)), threads + pondering, hash_mb)?.min(most) as usize)
    }

    /// What the user should know before waiting for the games.
    pub(super) fn warnings(&self, jobs: usize) -> impl Iterator<Item = String> {
        let is_parallel = |spec: &PlayerSpec| matches!(spec.kind, Kind::BuiltIn(_)) && spec.threads() > 1;
        let estimated = (jobs > 1 && self.specs().any(is_parallel)).then(|| {
            "with several jobs, a built-in search on several threads has only an estimated CPU time".into()
        });
        self.repetition_warning().into_iter().chain(estimated)
    }

    fn repetition_warning(&self) -> Option<String> {
        let distinct = self.identity.openings.count()?.saturating_mul(self.identity.games_per_round());
        let play = |pairing: [usize; 2]| pairing.map(|player| self.players[player].spec.play());
        let may_repeat =
            |&pairing: &[usize; 2]| self.games > distinct && !play(pairing).contains(&Play::Random);
        let pairing = self.identity.pairings().find(may_repeat)?;
        let [a, b] = pairing.map(|player| &self.identity.players[player].name);
        let premise = if play(pairing).contains(&Play::Unknown) {
            format!("if {a} and {b} are deterministic, they")
        } else {
            format!("{a} and {b} are deterministic, timing aside, so they")
        };
        let games = if distinct == 1 { "one game".into() } else { format!("the same {distinct} games") };
        // A sequential test's number of games is only a bound, which a long list seldom reaches.
        (self.identity.sprt.is_none() || distinct <= 2).then(|| {
            format!("{premise} will only repeat {games}; vary them with --openings or --random-plies")
        })
    }
}

/// Stores a value as the text that the command line takes for it.
pub(super) mod as_text {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub(crate) fn serialize<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(value)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
        deserializer: D,
    ) -> Result<T, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn identity(players: usize, fixed_colors: bool) -> Identity {
        let specs = vec![LoadedPlayer::new("random".parse().unwrap()).unwrap(); players];
        let tolerances = Tolerances { margin_ms: 1, timeout_ms: 1 };
        Identity::new(Game::Othello, &specs, 1, fixed_colors, &Openings::Start, tolerances, None)
    }

    #[test]
    fn shards_split_every_match_exactly() {
        for (players, fixed_colors) in [(2, false), (2, true), (3, false), (4, true)] {
            let identity = identity(players, fixed_colors);
            for (games, count) in [(1, 1), (1, 3), (7, 2), (9, 4), (12, 5)] {
                let shards: Vec<Shard> =
                    (1..=count).map(|index| format!("{index}/{count}").parse().unwrap()).collect();
                let numbers = 1..=games * identity.pairing_count();
                for number in numbers.clone() {
                    assert_eq!(shards.iter().filter(|&&shard| identity.deals(number, shard)).count(), 1);
                }
                for shard in shards {
                    let held = numbers.clone().filter(|&number| identity.deals(number, shard)).count();
                    assert_eq!(identity.share(games, shard), held as u64);
                }
            }
        }
    }

    #[test]
    fn namesakes_are_numbered() {
        let names: Vec<String> = identity(3, false).players.into_iter().map(|player| player.name).collect();
        assert_eq!(names, ["random", "random (2)", "random (3)"]);
    }
}
