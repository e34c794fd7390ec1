//! A strategy with its settings, its random stream and its memory of earlier searches.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::book_use::{BookSource, BookUse, LearningError, Storage};
use super::error::{SearchError, SettingError};
use super::expert::Expert;
use super::level::Level;
use super::variety::Variety;
use super::{Strategy, lookahead, simple, tictactoe};
use crate::game::{Game, History, Move, Position, SquareSet};
use crate::search::eval::Weights;
use crate::search::{Budget, Goal, Lag, Limits, Progress, Report, Request, Score, Selectivity, memory};
use crate::support::{Cancel, Instant, Rng};

/// Chooses and ranks moves. Making one is cheap: tables and weights wait for the first search.
#[derive(Debug)]
pub struct Player {
    strategy: Strategy,
    pub(super) level: u8,
    seed: u64,
    pub(super) rng: Rng,
    lag: Lag,
    pub(super) expert: Expert,
    weights: Option<PathBuf>,
    pub(super) book: BookUse,
    pub(super) variety: Variety,
    pub(super) ponders: bool,
}

impl Player {
    /// The levels of `expert`, from a beginner's opponent up.
    pub const LEVELS: RangeInclusive<u64> = 1..=20;
    /// The numbers of threads that a search can use.
    pub const THREADS: RangeInclusive<u64> = 1..=256;
    /// The sizes of the transposition table, in megabytes. It must also fit in memory.
    pub const HASH_MB: RangeInclusive<u64> = 1..=1 << 20;
    /// The allowances for lag, in milliseconds.
    pub const LAG_MS: RangeInclusive<u64> = 0..=60_000;
    /// The discs that `expert` may be allowed to give away in a game.
    pub const VARIETY: RangeInclusive<u64> = 0..=64;

    /// An `expert` of level 10 on one thread, whose random choices come from `seed`.
    pub fn new(seed: u64) -> Self {
        Self {
            strategy: Strategy::default(),
            level: 10,
            seed,
            rng: Rng::new(seed),
            lag: Lag::new(Duration::from_millis(20)),
            expert: Expert::new(),
            weights: None,
            book: BookUse::default(),
            variety: Variety::default(),
            ponders: false,
        }
    }

    /// Another player with these settings, for another thread. The two share one copy of the book and
    /// of the weights, and each has its own transposition table.
    #[must_use]
    pub fn twin(&self) -> Self {
        Self {
            rng: Rng::new(self.seed),
            lag: Lag::new(self.lag.allowance),
            expert: self.expert.twin(),
            weights: self.weights.clone(),
            book: self.book.clone(),
            variety: self.variety.clone(),
            ..*self
        }
    }

    /// The strategy that [`Player::choose`] follows.
    pub fn strategy(&self) -> Strategy {
        self.strategy
    }

    /// Changes the strategy.
    pub fn set_strategy(&mut self, strategy: Strategy) {
        self.strategy = strategy;
        self.stop_pondering();
    }

    /// The level, which decides how `expert` searches when it is given no limit.
    pub fn level(&self) -> u64 {
        self.level.into()
    }

    /// Changes the level to one of [`Player::LEVELS`].
    pub fn set_level(&mut self, level: u64) -> Result<(), SettingError> {
        self.level = within("level", level, Self::LEVELS)? as u8;
        self.stop_pondering();
        Ok(())
    }

    /// The seed that the random stream last started from.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Restarts the random stream.
    pub fn set_seed(&mut self, seed: u64) {
        (self.seed, self.rng) = (seed, Rng::new(seed));
    }

    /// The random stream, so that a move which may never be played can leave it as it was.
    pub(crate) fn random_stream(&mut self) -> &mut Rng {
        &mut self.rng
    }

    /// How many threads an Othello `expert` searches with.
    pub fn threads(&self) -> u64 {
        self.expert.threads as u64
    }

    /// Changes the number of threads to one of [`Player::THREADS`].
    pub fn set_threads(&mut self, threads: u64) -> Result<(), SettingError> {
        self.expert.threads = within("threads", threads, Self::THREADS)? as usize;
        Ok(())
    }

    /// Searches with a thread for each core. The table grows to suit, unless its size has been set.
    pub fn use_every_core(&mut self) {
        self.expert.use_cores(cores());
    }

    /// The size of the transposition table in megabytes.
    pub fn hash_mb(&self) -> u64 {
        self.expert.hash_mb()
    }

    /// Changes the size of the table to one of [`Player::HASH_MB`], which empties it.
    pub fn set_hash_mb(&mut self, megabytes: u64) -> Result<(), SettingError> {
        let wanted_mb = within("hash", megabytes, Self::HASH_MB)?;
        if let Some(available_mb) = memory::available_mb().filter(|&available_mb| available_mb < wanted_mb) {
            return Err(SettingError::NotEnoughMemory { wanted_mb, available_mb });
        }
        self.expert.set_hash_mb(wanted_mb);
        Ok(())
    }

    /// The most milliseconds by which each move may be late in reaching its clock.
    pub fn lag_ms(&self) -> u64 {
        self.lag.allowance.as_millis() as u64
    }

    /// Changes the allowance for lag to one of [`Player::LAG_MS`].
    pub fn set_lag_ms(&mut self, milliseconds: u64) -> Result<(), SettingError> {
        self.lag = Lag::new(Duration::from_millis(within("lag", milliseconds, Self::LAG_MS)?));
        Ok(())
    }

    /// The file that the Othello evaluation came from, unless it is the built-in one.
    pub fn weights(&self) -> Option<&Path> {
        self.weights.as_deref()
    }

    /// Loads the Othello evaluation from a file, or goes back to the built-in one.
    pub fn set_weights(&mut self, path: Option<&Path>) -> Result<(), SettingError> {
        let load = |path: &Path| {
            Weights::load(path)
                .map_err(|cause| SettingError::Weights { path: path.into(), cause: cause.to_string() })
        };
        self.expert.set_weights(path.map(load).transpose()?);
        self.weights = path.map(PathBuf::from);
        Ok(())
    }

    /// The opening book that `expert` plays from.
    pub fn book(&self) -> &BookSource {
        self.book.source()
    }

    /// Changes the book. A file is read whole, and at once.
    pub fn set_book(&mut self, source: BookSource) -> Result<(), SettingError> {
        self.book.open(source)
    }

    /// Makes the book's level lines worth this many discs to Black.
    pub(crate) fn set_contempt(&mut self, discs: i32) {
        self.book.contempt = discs;
    }

    /// The most discs that `expert` gives away for each side in a game, in order to vary its play.
    pub fn variety(&self) -> u64 {
        self.variety.discs
    }

    /// Changes the variety to one of [`Player::VARIETY`].
    pub fn set_variety(&mut self, discs: u64) -> Result<(), SettingError> {
        self.variety.discs = within("variety", discs, Self::VARIETY)?;
        Ok(())
    }

    /// Whether `expert` thinks on, in the background, once it has chosen an Othello move.
    pub fn ponders(&self) -> bool {
        self.ponders
    }

    /// Turns pondering on or off.
    pub fn set_ponder(&mut self, is_on: bool) {
        self.ponders = is_on;
        self.stop_pondering();
    }

    /// Ends any thinking in the background, as the next search would.
    pub fn stop_pondering(&mut self) {
        self.expert.stop_pondering();
    }

    /// Forgets earlier searches, as at the start of a game. It is cheap, and keeps the random stream.
    pub fn forget(&mut self) {
        self.expert.forget();
        self.variety.forget();
    }

    /// Empties the transposition table, and leaves the game's allowance for variety as it is.
    pub(crate) fn clear_table(&mut self) {
        self.expert.forget();
    }

    /// The strategy's move, which is a pass when that is forced. Only `expert` sends progress.
    #[inline]
    pub fn choose(
        &mut self,
        position: &Position,
        limits: &Limits,
        cancel: &Cancel,
        progress: Progress<'_>,
    ) -> Result<Move, SearchError> {
        let Some(clock) = limits.clock else {
            return self.follow_strategy(position, limits, cancel, progress);
        };
        let started = Instant::now();
        self.lag.read(position, clock);
        let chosen = self.follow_strategy(position, limits, cancel, progress);
        self.lag.charge(position, clock, started.elapsed());
        chosen
    }

    #[inline]
    fn follow_strategy(
        &mut self,
        position: &Position,
        limits: &Limits,
        cancel: &Cancel,
        progress: Progress<'_>,
    ) -> Result<Move, SearchError> {
        self.strategy.check(position.game())?;
        if position.legal_squares().is_empty() {
            return position.must_pass().then_some(Move::Pass).ok_or(SearchError::GameOver);
        }
        let rng = &mut self.rng;
        Ok(Move::Place(match self.strategy {
            Strategy::Random => simple::random(position, rng),
            Strategy::Rules => simple::rules(position, rng),
            Strategy::Greedy => simple::greedy(position, rng),
            Strategy::Quadrant => simple::quadrant(position, rng),
            Strategy::Lookahead => {
                let depth = limits.depth.unwrap_or(lookahead::DEFAULT_DEPTH);
                lookahead::lookahead(position, depth, &Budget::new(limits, position, &self.lag, cancel), rng)
            }
            Strategy::Expert => return self.expert_move(position, limits, cancel, progress),
        }))
    }

    pub(super) fn goal(&self, level: Level, position: &Position, limits: &Limits) -> Goal {
        match (limits.depth, position.game()) {
            (Some(depth), _) => Goal::Depth(depth.into()),
            _ if !limits.follow_level() => Goal::Anytime,
            (None, Game::Othello) => level.goal(position.empty_squares().len() as u32),
            (None, Game::TicTacToe) => Goal::Depth(Level::tictactoe_depth(self.level).into()),
        }
    }

    /// The `expert`'s best `count` moves, each with its own score and without a low level's errors.
    /// At a forced pass the one line starts with the pass.
    pub fn rank(
        &mut self,
        position: &Position,
        count: usize,
        limits: &Limits,
        cancel: &Cancel,
        progress: Progress<'_>,
    ) -> Result<Report, SearchError> {
        self.search(position, self.ranking(position, count, limits), limits, cancel, progress)
    }

    /// Like [`Player::rank`], but chooses among `moves` alone, which must be legal.
    pub fn rank_among(
        &mut self,
        position: &Position,
        moves: &[Move],
        count: usize,
        limits: &Limits,
        cancel: &Cancel,
        progress: Progress<'_>,
    ) -> Result<Report, SearchError> {
        moves.first().ok_or(SearchError::NoMoves)?;
        moves.iter().try_for_each(|&next| position.play(next).map(drop))?;
        let among = moves.iter().filter_map(|next| next.square()).collect::<SquareSet>().0;
        self.search(
            position,
            Request { among, ..self.ranking(position, count, limits) },
            limits,
            cancel,
            progress,
        )
    }

    /// How many searches like this one [`Player::rank_each`] should be given at a time.
    pub(crate) fn batch_size(&self, position: &Position, limits: &Limits) -> usize {
        let has_own_budget = limits.is_timed() || limits.nodes.is_some();
        if has_own_budget || position.game() != Game::Othello { 1 } else { self.expert.batch_size() }
    }

    /// [`Player::rank`] for each position and count, side by side. It may give nothing if it is cancelled.
    pub(crate) fn rank_each(
        &mut self,
        queries: &[(Position, usize)],
        limits: &dyn Fn(&Position) -> Limits,
        cancel: &Cancel,
    ) -> Option<Vec<Report>> {
        if let [(position, count)] = queries {
            return Some(vec![self.rank(position, *count, &limits(position), cancel, &mut |_| {}).ok()?]);
        }
        let request = |&(position, count)| (position, self.ranking(&position, count, &limits(&position)));
        let searches = queries.iter().map(request).collect();
        self.expert.search_each(searches, &Budget::until(cancel))
    }

    fn ranking(&self, position: &Position, lines: usize, limits: &Limits) -> Request {
        let level = Level::numbered(self.level).for_hints();
        Request { lines, ..Request::best(self.goal(level, position, limits)) }
    }

    /// The moves that the book holds for `position`, best first, if it holds any.
    pub fn book_moves(&self, position: &Position) -> Option<Report> {
        self.book.moves(position)
    }

    /// Adds `game` to the book, which must be the user's own file.
    pub(crate) fn learn(&mut self, game: &History, storage: Storage) -> Result<(), LearningError> {
        self.book.learn(game, storage, |position, request| {
            self.expert.search(position, request, &Budget::unlimited(), &mut |_| {})
        })
    }

    /// The network's value for the mover, with no search. As in a search, a large lead with few discs
    /// counts only in part. Tic-tac-toe has no network, and counts as even.
    pub fn evaluate(&self, position: &Position) -> Result<Score, SearchError> {
        Ok(Score::estimate(match position.game() {
            _ if position.is_over() => return Err(SearchError::GameOver),
            Game::Othello => {
                let weights = self.expert.weights();
                weights.stretch.apply(weights.evaluate_board(position.board()))
            }
            Game::TicTacToe => 0,
        }))
    }

    /// Proves the position's value, whatever the level. If it is cut short, the score is no proof.
    pub fn solve(
        &mut self,
        position: &Position,
        limits: &Limits,
        cancel: &Cancel,
        progress: Progress<'_>,
    ) -> Result<Report, SearchError> {
        self.search(position, solving(limits), limits, cancel, progress)
    }

    /// Like [`Player::solve`], but proves only a win, a draw or a loss, and scores 1, 0 or -1.
    pub fn solve_outcome(
        &mut self,
        position: &Position,
        limits: &Limits,
        cancel: &Cancel,
        progress: Progress<'_>,
    ) -> Result<Report, SearchError> {
        self.search(position, Request { outcome_only: true, ..solving(limits) }, limits, cancel, progress)
    }

    pub(crate) fn search(
        &mut self,
        position: &Position,
        request: Request,
        limits: &Limits,
        cancel: &Cancel,
        progress: Progress<'_>,
    ) -> Result<Report, SearchError> {
        if position.is_over() {
            return Err(SearchError::GameOver);
        }
        let budget = Budget::new(limits, position, &self.lag, cancel);
        if position.game() == Game::Othello {
            return Ok(self.expert.search(position, request, &budget, progress));
        }
        let depth = if let Goal::Depth(depth) = request.goal { depth as u8 } else { u8::MAX };
        let report = tictactoe::rank(position, &request, depth, &budget);
        progress(&report);
        Ok(report)
    }
}

/// The cores that this process may use, up to the most threads that a search can.
pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| cores.get().min(*Player::THREADS.end() as usize))
}

fn solving(limits: &Limits) -> Request {
    Request::best(limits.depth.map_or(Goal::Solve(Selectivity::EXACT), |depth| Goal::Depth(depth.into())))
}

fn within(name: &'static str, value: u64, range: RangeInclusive<u64>) -> Result<u64, SettingError> {
    if range.contains(&value) { Ok(value) } else { Err(SettingError::OutOfRange { name, value, range }) }
}
