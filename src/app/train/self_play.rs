//! Seeded games of the engine against itself. Each depends only on the settings and its number.

use std::path::Path;
use std::sync::{Arc, Mutex};

use bytemuck::Zeroable;
use rayon::prelude::*;

use super::games::{GameWriter, PackedGame, PackedPly};
use super::hunt::{Hunt, appealing_square, grabbing_square};
use super::progress_bar;
use crate::app::jobs::{Shard, job_rng};
use crate::game::{Game, Move, Position, Square};
use crate::search::eval::Weights;
use crate::search::{Budget, Goal, Request, ScoreKind, Searcher, Selectivity};
use crate::support::Rng;

/// Small enough to stay in cache, and ample for one game's shallow searches.
const TABLE_BYTES: u64 = 1 << 20;
/// The games that are played between writes, and so the most that a kill can lose.
const BATCH: u64 = 1024;
/// One searched move in this many is replaced by a random one. A search spends most of its time
/// in positions that follow a bad move, so the network has to know them.
const RANDOM_MOVE_ODDS: usize = 16;
/// In a level game, a side that leads by more than this gives the lead away one time in three.
const LEVEL_LEAD: i32 = 600;
/// The hundredths of a disc by which chance may favour one levelling move over another.
const LEVEL_BLUR: usize = 1400;

/// In a lopsided game, a hunter that is losing grabs discs again one time in this many.
const HUNTING_ODDS: usize = 2;

/// What kind of games are played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Plain,
    /// Close games: each random move is among those that leave the score near zero.
    Level,
    /// Games in which one side grabs discs, and so threatens to leave the other with none to play from.
    Lopsided,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub(crate) seed: u64,
    pub(crate) depth: u32,
    /// The empty squares from which the game is solved.
    pub(crate) solve: u32,
    pub(crate) style: Style,
    pub(crate) shard: Shard,
}

/// Brings the file at `path` up to its shard's part of `games` games.
pub(crate) fn run(weights: Weights, settings: Settings, games: u64, path: &Path) -> anyhow::Result<()> {
    let Settings { seed, depth, solve, style, shard } = settings;
    let style = match style {
        Style::Plain => "",
        Style::Level => " level",
        Style::Lopsided => " lopsided",
    };
    let description = format!(
        "seed {seed} depth {depth} solve {solve}{style} shard {shard} weights {:08x}",
        weights.origin
    );
    let mut writer = GameWriter::open(path, &description)?;
    let weights = Arc::new(weights);
    let new_searcher = |_| Mutex::new(Searcher::new(Arc::clone(&weights), TABLE_BYTES));
    let searchers: Vec<_> = (0..rayon::current_num_threads()).map(new_searcher).collect();

    let wanted = shard.share(games);
    let bar = progress_bar(wanted, "games").with_position(writer.count);
    while writer.count < wanted {
        let play_one = |index: u64| {
            let searcher = &searchers[rayon::current_thread_index().unwrap_or(0)];
            let mut rng = job_rng(seed, shard.job(index));
            let game = play(&mut searcher.lock().expect("no game panics"), settings, &mut rng);
            bar.inc(1);
            game
        };
        let batch: Vec<_> =
            (writer.count..wanted.min(writer.count + BATCH)).into_par_iter().map(play_one).collect();
        writer.append(&batch)?;
    }
    bar.finish_and_clear();
    Ok(())
}

/// How many random squares open a game: mostly few, so that games resemble real ones.
fn opening_length(rng: &mut Rng) -> usize {
    match rng.below(20) {
        0 => rng.below(6),
        1..=14 => 6 + rng.below(7),
        15..=17 => 13 + rng.below(12),
        _ => 25 + rng.below(20),
    }
}

/// A random square among those after which the network finds the game closest to level.
fn levelling_square(searcher: &mut Searcher, position: &Position, rng: &mut Rng) -> Square {
    appealing_square(searcher, position, usize::MAX, |score| -score.abs() - rng.below(LEVEL_BLUR) as i32)
}

fn play(searcher: &mut Searcher, settings: Settings, rng: &mut Rng) -> PackedGame {
    searcher.forget();
    let mut game = PackedGame::zeroed();
    let mut position = Position::start(Game::Othello);
    let hunt = (settings.style == Style::Lopsided).then(|| Hunt::closest(searcher, rng));
    let opening = hunt.as_ref().map_or_else(|| opening_length(rng), |hunt| hunt.squares.len());
    // The rest of a proven line, last move first, and the score of the next to play in it.
    let (mut proven, mut score) = (Vec::new(), 0);
    for (number, ply) in game.iter_mut().enumerate() {
        if position.must_pass() {
            (position, score) = (position.after(Move::Pass), -score);
        }
        let mut legal = position.legal_squares();
        let Some(random) = legal.nth(rng.below(legal.len())) else { break };
        let is_hunting = hunt.as_ref().is_some_and(|hunt| hunt.is_on(&position));
        let stray = |searcher: &mut Searcher, rng: &mut Rng| match settings.style {
            Style::Lopsided if is_hunting => grabbing_square(&position, rng),
            Style::Level => levelling_square(searcher, &position, rng),
            _ => random,
        };
        let square;
        if number < opening {
            square = hunt.as_ref().map_or_else(|| stray(searcher, rng), |hunt| hunt.squares[number]);
            *ply = PackedPly::new(square.index(), None, false);
        } else {
            let best = proven.pop().unwrap_or_else(|| {
                let is_small = position.empty_squares().len() as u32 <= settings.solve;
                let goal =
                    if is_small { Goal::Solve(Selectivity::EXACT) } else { Goal::Depth(settings.depth) };
                let report =
                    searcher.search(&position, &Request::best(goal), &Budget::unlimited(), &mut |_| {});
                let line = report.best();
                score = line.score.hundredths();
                if line.score.kind() == ScoreKind::Proof {
                    proven.extend(line.moves[1..].iter().rev().filter_map(|next| next.square()));
                }
                line.first_move().square().expect("the mover has a square")
            });
            // Straying just before the solve would cut the exact result off from the whole game.
            let may_stray = position.empty_squares().len() as u32 != settings.solve + 1;
            let odds = match settings.style {
                Style::Level if score > LEVEL_LEAD => 3,
                Style::Lopsided if is_hunting && score < 0 => HUNTING_ODDS,
                _ => RANDOM_MOVE_ODDS,
            };
            square = if may_stray && rng.below(odds) == 0 { stray(searcher, rng) } else { best };
            *ply = PackedPly::new(square.index(), Some(score), square == best);
            if square != best {
                proven.clear();
            }
        }
        (position, score) = (position.after(Move::Place(square)), -score);
    }
    game
}
