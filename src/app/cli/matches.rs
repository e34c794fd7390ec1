//! `banmen match`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::value_parser;

use super::exit::{read_or_not, tell, usage};
use super::input::ReadingFlags;
use super::player_flags::limit_parser;
use super::refereeing::{ForfeitFlags, threshold_parser, verdict};
use super::report::OutputFlags;
use crate::app::arena::{Identity, MatchSetup, OpeningChoice, Plan, Sprt};
use crate::app::jobs::Shard;
use crate::app::os::INTERRUPTED;
use crate::app::players::{PlayerSpec, SpecLimits};
use crate::search::Limit;

const AFTER_HELP: &str = "\
Players:
  STRATEGY[,KEY=VALUE]...   random, rules, greedy, quadrant, lookahead or expert
  PROTOCOL,cmd=COMMAND[,KEY=VALUE]...   an outside engine: native, gtp, nboard or ugi
  Keys: name, level, depth, nodes, movetime, time, inc, threads, hash, lag, weights, book, variety,
        ponder, dir, init

Examples:
  banmen match quadrant random --games 100000 --fixed-colors --report study
  banmen match expert,depth=6 'gtp,cmd=gtp-rhino -l 3' --random-plies 8 --log rhino.jsonl
  banmen match expert,weights=new.bin expert --depth 4 --sprt 0,10";

/// Play strategies or outside engines against each other, and measure the difference.
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP, mut_arg("game", |game| game.help("The game to play").help_heading(None)))]
pub(super) struct Flags {
    /// Two players, A and B, or more for a round robin
    #[arg(value_name = "PLAYER", required = true, num_args = 1..)]
    players: Vec<PlayerSpec>,
    /// Games between each two players [default: 100, or at most 1000000 with --sprt]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=Plan::MOST_GAMES))]
    games: Option<u64>,
    /// The seed of every random choice [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Let the player who is named first always be x, rather than alternate
    #[arg(long)]
    fixed_colors: bool,
    /// Where games begin: `start`, `balanced`, or a file of openings, each played with both colours
    /// [default: balanced if two players may be deterministic, else start]
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().map(OpeningChoice::from))]
    openings: Option<OpeningChoice>,
    /// Start from this many random moves, each opening played with both colours
    #[arg(long, value_name = "N", conflicts_with = "openings")]
    random_plies: Option<u8>,
    /// Games to play at once [default: all cores]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Append each finished game to this file, and resume the match that it holds
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Play only part I of N, counted from 1, for `banmen report` to merge
    #[arg(long, value_name = "I/N", requires = "seed", conflicts_with = "sprt")]
    shard: Option<Shard>,
    /// Exit with status 3 if the player who is named first scores less than this
    #[arg(long, value_name = "PERCENT", value_parser = threshold_parser(100.0))]
    fail_under: Option<f64>,
    #[command(flatten, next_help_heading = "Reading a file of openings")]
    reading: ReadingFlags,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    forfeits: ForfeitFlags,
    #[command(flatten)]
    test: SprtFlags,
    #[command(flatten)]
    output: OutputFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits, for players that search and have no limit or level of their own")]
struct LimitFlags {
    /// Plies to search
    #[arg(long, value_name = "N", value_parser = limit_parser::<u64>(Limit::Depth))]
    depth: Option<u64>,
    /// Positions to visit for each move
    #[arg(long, value_name = "N", value_parser = limit_parser::<u64>(Limit::Nodes))]
    nodes: Option<u64>,
    /// Time for each move
    #[arg(long, value_name = "MS", value_parser = limit_parser::<u64>(Limit::MoveTime))]
    movetime: Option<u64>,
    /// Time on each clock for the whole game
    #[arg(long, value_name = "MS", value_parser = limit_parser::<u64>(Limit::MoveTime))]
    time: Option<u64>,
    /// Time added to the clock after each move
    #[arg(long, value_name = "MS", requires = "time", value_parser = limit_parser::<u64>(Limit::Increment))]
    inc: Option<u64>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Sequential test")]
struct SprtFlags {
    /// Stop once it is clear whether A leads by ELO0 (H0) or by ELO1 (H1)
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true, value_parser = hypotheses)]
    sprt: Option<(f64, f64)>,
    /// The chance of accepting H1 when H0 is true
    #[arg(long, value_name = "P", default_value_t = 0.05, requires = "sprt")]
    alpha: f64,
    /// The chance of accepting H0 when H1 is true
    #[arg(long, value_name = "P", default_value_t = 0.05, requires = "sprt")]
    beta: f64,
}

fn hypotheses(text: &str) -> Result<(f64, f64), &'static str> {
    let read = |(elo0, elo1): (&str, &str)| Some((elo0.trim().parse().ok()?, elo1.trim().parse().ok()?));
    text.split_once(',').and_then(read).ok_or("give two Elo leads, such as 0,10")
}

impl Flags {
    fn setup(&self) -> anyhow::Result<MatchSetup<'_>> {
        if !(2..=Identity::MOST_PLAYERS).contains(&self.players.len()) {
            return Err(usage(format!("a match needs 2 to {} players", Identity::MOST_PLAYERS)));
        }
        let LimitFlags { depth, nodes, movetime, time, inc } = self.limits;
        let shared = SpecLimits { depth, nodes, movetime, time, inc };
        let players = self.players.iter().map(|player| player.clone().enter(self.reading.game, shared));
        let players = players.collect::<Result<Vec<_>, _>>().map_err(usage)?;

        let SprtFlags { sprt, alpha, beta } = self.test;
        let sprt = sprt.map(|(elo0, elo1)| Sprt { elo0, elo1, alpha, beta }.check(players.len()));
        let openings =
            self.openings.clone().or(self.random_plies.map(|plies| OpeningChoice::Random { plies }));
        Ok(MatchSetup {
            hints: self.reading.hints(),
            players,
            games: self.games,
            seed: self.seed,
            fixed_colors: self.fixed_colors,
            openings: openings.map(|choice| choice.check(self.reading.game)).transpose().map_err(usage)?,
            tolerances: self.forfeits.tolerances(),
            sprt: sprt.transpose().map_err(usage)?,
            shard: self.shard.unwrap_or(Shard::WHOLE),
            jobs: self.jobs.map(u64::from),
            log: self.log.as_deref(),
            report: self.output.report.as_deref(),
            why: self.output.why.games(),
        })
    }
}

pub(super) fn run(flags: Flags) -> anyhow::Result<ExitCode> {
    let (results, played) = flags.setup()?.play()?;
    // The games that were played before a failure are still worth having.
    let shown = if played.is_ok() || results.games > 0 { flags.output.show(&results) } else { Ok(()) };
    played?;
    read_or_not(shown)?;
    if results.is_complete() {
        return Ok(verdict("score in percent", 100.0 * results.score_of_a(), flags.fail_under));
    }
    tell(if flags.log.is_some() {
        "interrupted; the same command resumes"
    } else {
        "interrupted; use --log to be able to resume"
    });
    Ok(ExitCode::from(INTERRUPTED))
}
