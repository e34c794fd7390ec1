//! `banmen train`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use clap::value_parser;

use super::player_flags::limit_parser;
use crate::app::jobs::Shard;
use crate::app::os::{Guard, IsInput};
use crate::app::train::self_play::Style;
use crate::app::train::{calibrate, fit, self_play, tune};
use crate::player::settings::BUILT_IN;
use crate::search::Limit;
use crate::search::eval::Weights;

/// Make an Othello evaluation from self-play
///
/// A round is `play`, `fit` and `calibrate`. Run a killed `play` or `fit` again and it carries on.
#[derive(clap::Args)]
#[command(after_help = "Example:
  banmen train play --games 20000 --depth 1 --solve 10 --out 1.games
  banmen train fit 1.games --out 1.weights
  banmen train calibrate 1.games --weights 1.weights --out 1.weights")]
pub(super) struct Flags {
    #[command(subcommand)]
    step: Step,
}

#[derive(clap::Subcommand)]
enum Step {
    /// Play seeded games on all cores, and record each search's score
    Play {
        /// The evaluation that plays, or `default` for the built-in one [default: one that knows nothing]
        #[arg(long, value_name = "FILE")]
        weights: Option<PathBuf>,
        /// The number of games, over all shards
        #[arg(long, value_name = "N")]
        games: u64,
        /// The depth of each midgame search
        #[arg(long, value_name = "N", default_value_t = 4, value_parser = limit_parser::<u32>(Limit::Depth))]
        depth: u32,
        /// Solve exactly from this many empty squares
        #[arg(long, value_name = "N", default_value_t = 12, value_parser = limit_parser::<u32>(Limit::Depth))]
        solve: u32,
        /// Keep the games close: random moves leave the score near zero, and a leader makes more of them
        #[arg(long)]
        level: bool,
        /// Let one side grab discs, so that the other nearly runs out of them
        #[arg(long, conflicts_with = "level")]
        lopsided: bool,
        /// The seed of the random moves; give each round its own
        #[arg(long, value_name = "S", default_value_t = 0)]
        seed: u64,
        /// Play only the Ith of every N games
        #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE)]
        shard: Shard,
        /// The file of games to write or to carry on with
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
    /// Label games, fit the network to them and validate it on held-out ones
    ///
    /// Each epoch prints its mean error in discs, and in brackets that for 1 to 10 empty squares,
    /// 11 to 20, and so on.
    Fit {
        /// Files of games
        #[arg(required = true, value_name = "GAMES")]
        games: Vec<PathBuf>,
        /// The evaluation to start from, or `default` for the built-in one [default: a new one]
        #[arg(long, value_name = "FILE")]
        weights: Option<PathBuf>,
        /// Passes over the positions
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=1000))]
        epochs: u32,
        /// The starting step size, from 0 to 1
        #[arg(long, value_name = "X", default_value_t = 1.0, value_parser = parse_fraction)]
        rate: f32,
        /// The weight of the next position's label against a position's own score, from 0 to 1
        #[arg(long, value_name = "X", default_value_t = 0.7, value_parser = parse_fraction)]
        carry: f32,
        /// The seed of the shuffle
        #[arg(long, value_name = "S", default_value_t = 0)]
        seed: u64,
        /// The weights file to write
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
    /// Measure the margins that ProbCut needs for an evaluation
    Calibrate {
        /// A file of games to take positions from
        #[arg(value_name = "GAMES")]
        games: PathBuf,
        /// The evaluation to measure, or `default` for the built-in one
        #[arg(long, value_name = "FILE")]
        weights: PathBuf,
        /// How many positions to search
        #[arg(long, value_name = "N", default_value_t = 2000, value_parser = value_parser!(u32).range(200..))]
        positions: u32,
        /// The deepest midgame search
        #[arg(long, value_name = "N", default_value_t = 8, value_parser = value_parser!(u32).range(4..=20))]
        depth: u32,
        /// The most empty squares to solve
        #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(14..=30))]
        solve: u32,
        /// Also measure by how much searches understate a lead, so that reported scores make up for it
        #[arg(long)]
        stretch: bool,
        /// The weights file to write
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
    /// Find the search's constants for an evaluation, by games on all cores
    ///
    /// It starts from the built-in constants, and prints new values for src/search/tuning.rs.
    Tune {
        /// The evaluation to tune for, or `default` for the built-in one
        #[arg(long, value_name = "FILE", default_value = BUILT_IN)]
        weights: PathBuf,
        /// The pairs of games to play
        #[arg(long, value_name = "N", default_value_t = 4000, value_parser = value_parser!(u32).range(1..))]
        pairs: u32,
        /// The nodes for each move, on average
        #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = value_parser!(u32).range(100..))]
        nodes: u32,
        /// The seed of the openings and the trials
        #[arg(long, value_name = "S", default_value_t = 0)]
        seed: u64,
    },
}

fn parse_fraction(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|value| (0.0..=1.0).contains(value)).ok_or("use a number from 0 to 1")
}

impl Step {
    fn check_outputs(&self) -> Result<(), IsInput> {
        let is_file = |path: &&PathBuf| *path != BUILT_IN;
        match self {
            Self::Play { weights, out, .. } => Guard::new(weights.iter().filter(is_file))?.check(out),
            Self::Fit { games, weights, out, .. } => {
                let guard = Guard::new(weights.iter().filter(is_file).chain(games))?;
                guard.check(out).and_then(|()| guard.check(&fit::checkpoint_path(out)))
            }
            // Calibration keeps the whole network, so it may be written back over its weights.
            Self::Calibrate { games, weights, out, .. } => {
                Guard::new([weights].into_iter().filter(is_file))?;
                Guard::new([games])?.check(out)
            }
            Self::Tune { .. } => Ok(()),
        }
    }
}

fn load(path: &Path) -> anyhow::Result<Weights> {
    if path == BUILT_IN {
        return Ok(Weights::from_bytes(&Weights::built_in().to_bytes())?);
    }
    Weights::load(path).with_context(|| format!("cannot load weights from {}", path.display()))
}

pub(super) fn run(flags: Flags) -> anyhow::Result<ExitCode> {
    flags.step.check_outputs()?;
    match flags.step {
        Step::Play { weights, games, depth, solve, level, lopsided, seed, shard, out } => {
            let style = match (level, lopsided) {
                (true, _) => Style::Level,
                (_, true) => Style::Lopsided,
                _ => Style::Plain,
            };
            let weights = weights.as_deref().map(load).transpose()?.unwrap_or_else(Weights::zeroed);
            self_play::run(weights, self_play::Settings { seed, depth, solve, style, shard }, games, &out)?;
        }
        Step::Fit { games, weights, epochs, rate, carry, seed, out } => {
            let start = weights.as_deref().map(load).transpose()?;
            fit::run(
                &games,
                start,
                fit::Settings { seed, epochs, rate, carry },
                &out,
                |epoch, training, held_out| {
                    // Losing the reader is no reason to lose the fit.
                    let _ = writeln!(
                        io::stdout(),
                        "epoch {epoch}: training error {training}, held out {held_out}"
                    );
                },
            )?;
        }
        Step::Calibrate { games, weights, positions, depth, solve, stretch, out } => {
            let settings = calibrate::Settings { positions: positions as usize, depth, solve, stretch };
            let weights = calibrate::run(load(&weights)?, &games, settings, &out)?;
            write!(io::stdout(), "{}", calibrate::sample_of_spreads(&weights))?;
            if stretch {
                writeln!(
                    io::stdout(),
                    "a lead of 16 is reported as {:.2}",
                    f64::from(weights.stretch.apply(1600)) / 100.0
                )?;
            }
        }
        Step::Tune { weights, pairs, nodes, seed } => {
            let settings = tune::Settings { seed, pairs: pairs.into(), nodes: nodes.into() };
            for (name, _, value) in tune::run(load(&weights)?, settings).constants() {
                writeln!(io::stdout(), "{name} = {value}")?;
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}
