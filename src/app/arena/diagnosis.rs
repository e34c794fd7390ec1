//! Why a player loses: an analysis of some of its games.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};

use super::finished::FinishedGame;
use crate::analysis::{Analysis, Mark, Review, Summary, analyze};
use crate::app::jobs::map_in_order;
use crate::app::os::{count_jobs, progress_bar};
use crate::game::Side;
use crate::player::{Player, SettingError};
use crate::record::{Place, Record};
use crate::search::Limits;
use crate::support::Cancel;

/// What a player's games show.
#[derive(Debug, Default)]
pub(crate) struct Diagnosis {
    pub(super) name: String,
    pub(super) summary: Summary,
    /// The games in which it had a choice in a small endgame, and those in which it then lost nothing.
    pub(super) endgames: u64,
    pub(super) perfect_endgames: u64,
    /// Simplest first, each for another reason.
    pub(super) mistakes: Vec<Review>,
}

impl Diagnosis {
    /// The most games that can be asked for, and so the most that a match keeps.
    pub(crate) const MOST_GAMES: u64 = 1000;
    /// Its lines are long enough to show a reason, and it proves every small endgame.
    pub(super) const LEVEL: u64 = 10;
    /// The most empty squares of a small endgame.
    pub(super) const SMALL_ENDGAME: usize = 10;
    const MISTAKES_SHOWN: usize = 3;

    /// Analyses up to `most` different `games`, in each of which the player had the side given.
    pub(super) fn of<'a>(
        name: &str,
        games: impl Iterator<Item = &'a (FinishedGame, Side)>,
        most: usize,
        jobs: Option<u64>,
        interrupted: &AtomicBool,
    ) -> Result<Self, SettingError> {
        let mut seen = HashSet::new();
        let games: Vec<_> =
            games.filter(|(game, side)| seen.insert((game.sheet.moves(), *side))).take(most).collect();
        let mut analyst = Player::new(0);
        analyst.set_level(Self::LEVEL)?;
        let analysts = (0..count_jobs(jobs, 1, analyst.hash_mb())?).map(|_| analyst.twin()).collect();
        let work = |analyst: &mut Player, (game, side): &(FinishedGame, Side)| {
            let record = record(game);
            // So that the result does not depend on how the games are shared out.
            analyst.forget();
            let analysis = analyze(analyst, record.history(), &Limits::default(), &Cancel::new());
            (record, analysis.expect("nothing cancels it"), *side)
        };
        let progress = progress_bar(games.len() as u64, "{wide_bar} {pos}/{len} games analysed");
        let mut diagnosis = Self { name: name.into(), ..Self::default() };
        let games = games.into_iter().take_while(|_| !interrupted.load(Ordering::Relaxed));
        map_in_order(games, analysts, work, |(record, analysis, side)| {
            diagnosis.add(&record, &analysis, side);
            progress.inc(1);
            Ok(())
        })?;
        progress.finish_and_clear();
        Ok(diagnosis)
    }

    fn add(&mut self, record: &Record, analysis: &Analysis, side: Side) {
        self.summary.add(&Place::named("match"), record, analysis, &[side]);
        let is_choice = |review: &&Review| review.ply >= record.given_plies() && choices(review) > 1;
        let chosen = || analysis.by(side).filter(is_choice);
        let endgame = || chosen().filter(|review| empties(review) <= Self::SMALL_ENDGAME);
        if endgame().next().is_some() {
            self.endgames += 1;
            self.perfect_endgames += u64::from(endgame().all(|review| review.loss().hundredths() == 0));
        }
        self.mistakes.extend(chosen().filter(|review| review.mark() >= Some(Mark::Mistake)).cloned());
        let cause = |review: &Review| review.reasons().first().map(|reason| reason.cause);
        self.mistakes.sort_by_cached_key(|review| {
            (cause(review).is_none(), choices(review), empties(review), Reverse(review.loss().hundredths()))
        });
        let mut causes = HashSet::new();
        self.mistakes.retain(|review| causes.len() < Self::MISTAKES_SHOWN && causes.insert(cause(review)));
    }
}

fn choices(review: &Review) -> usize {
    review.position.legal_squares().len()
}

fn empties(review: &Review) -> usize {
    review.position.empty_squares().len()
}

/// The game, with its opening marked as given.
fn record(game: &FinishedGame) -> Record {
    let mut record = Record::from(game.sheet.to_history());
    let opening = game.opening.unwrap_or(0).into();
    let placed = game.sheet.moves().iter().zip(1..).filter(|(played, _)| played.square().is_some());
    record.set_given_plies(placed.take(opening).last().map_or(0, |(_, plies)| plies));
    record
}
