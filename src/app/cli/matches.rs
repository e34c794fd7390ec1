//! `banmen match`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::value_parser;

use super::exit::{tell, usage};
use super::player_flags::game_parser;
use super::refereeing::{Commentary, ForfeitFlags, INTERRUPTED, watch_for_interruption};
use super::report::OutputFlags;
use crate::app::arena::{
    EarlierLog, Identity, LoadedPlayer, LogFile, MatchEvent, OpeningChoice, Openings, OpeningsError, Plan,
    PlayerSpec, Run, Scoreboard, SpecLimits, Sprt,
};
use crate::app::jobs::Shard;
use crate::app::os::{Guard, fresh_seed};
use crate::game::Game;
use crate::record::files_read_for;

const DEFAULT_GAMES: u64 = 100;
const DEFAULT_SPRT_GAMES: u64 = 1_000_000;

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
#[command(after_help = AFTER_HELP)]
pub(super) struct Flags {
    /// Two players, A and B, or more for a round robin
    #[arg(value_name = "PLAYER", required = true, num_args = 1..)]
    players: Vec<PlayerSpec>,
    /// The game to play
    #[arg(long, default_value_t, ignore_case = true, value_parser = game_parser())]
    game: Game,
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
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(SpecLimits::DEPTHS))]
    depth: Option<u64>,
    /// Positions to visit for each move
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(SpecLimits::NODES))]
    nodes: Option<u64>,
    /// Time for each move
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(SpecLimits::TIMES))]
    movetime: Option<u64>,
    /// Time on each clock for the whole game
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(SpecLimits::TIMES))]
    time: Option<u64>,
    /// Time added to the clock after each move
    #[arg(long, value_name = "MS", requires = "time", value_parser = value_parser!(u64).range(SpecLimits::INCREMENTS))]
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
    /// The match that the flags describe. What they leave open comes from the log.
    fn plan(&self, earlier: Option<&EarlierLog>) -> anyhow::Result<Plan> {
        if !(2..=Identity::MOST_PLAYERS).contains(&self.players.len()) {
            return Err(usage(format!("a match needs 2 to {} players", Identity::MOST_PLAYERS)));
        }
        let LimitFlags { depth, nodes, movetime, time, inc } = self.limits;
        let shared = SpecLimits { depth, nodes, movetime, time, inc };
        let players = self.players.iter().map(|player| player.clone().enter(self.game, shared));
        let players = players.collect::<Result<Vec<_>, _>>().map_err(usage)?;

        let SprtFlags { sprt, alpha, beta } = self.test;
        let sprt = sprt.map(|(elo0, elo1)| Sprt { elo0, elo1, alpha, beta }.check(players.len()));
        let sprt = sprt.transpose().map_err(usage)?;
        let default_games = if sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES };
        let games = self.games.or(earlier.and_then(EarlierLog::games)).unwrap_or(default_games);
        let seed = self.seed.or(earlier.and_then(EarlierLog::seed)).unwrap_or_else(fresh_seed);
        let choice = self.openings.clone().or(self.random_plies.map(|plies| OpeningChoice::Random { plies }));
        let choice =
            choice.or(earlier.is_some_and(EarlierLog::has_no_openings).then_some(OpeningChoice::Start));
        let choice = choice.unwrap_or_else(|| OpeningChoice::default_for(self.game, &players));
        // A long file could have a warning for each line.
        let mut allowed = 0..Commentary::MOST_FORFEITS;
        let mut warn =
            |problem| allowed.next().into_iter().for_each(|_| tell(format_args!("warning: {problem}")));
        let openings = Openings::new(&choice, self.game, seed, &mut warn).map_err(|cause| match cause {
            OpeningsError::TooManyPlies { .. } | OpeningsError::NoneBalanced(_) => usage(cause),
            _ => cause.into(),
        })?;
        let players = players.into_iter().map(LoadedPlayer::new).collect::<Result<Vec<_>, _>>()?;
        let tolerances = self.forfeits.tolerances();
        let identity =
            Identity::new(self.game, &players, seed, self.fixed_colors, &openings, tolerances, sprt);
        Ok(Plan { identity, players, openings, games, shard: self.shard.unwrap_or(Shard::WHOLE) })
    }
}

pub(super) fn run(flags: Flags) -> anyhow::Result<ExitCode> {
    let mut inputs: Vec<_> = flags.players.iter().flat_map(PlayerSpec::files).collect();
    if let Some(OpeningChoice::File(path)) = &flags.openings {
        inputs.extend(files_read_for(path));
    }
    if let Some(log) = &flags.log {
        Guard::new(&inputs)?.check(log)?;
    }
    let guard = Guard::new(inputs.iter().chain(&flags.log))?;
    let earlier = flags.log.as_deref().map(EarlierLog::open).transpose()?.flatten();
    let mut plan = flags.plan(earlier.as_ref())?;
    let jobs = plan.jobs(flags.jobs.map(u64::from))?;
    log::debug!("seed {}", plan.identity.seed);
    let prepare_report = || flags.output.prepare(flags.players.len(), &guard);
    prepare_report()?;
    let (log, mut scoreboard) = match earlier {
        Some(earlier) => earlier.resume(&mut plan).map(|(log, scoreboard)| (Some(log), scoreboard))?,
        None => (
            flags.log.as_deref().map(|path| LogFile::create(path, &plan)).transpose()?,
            Scoreboard::new(&plan.identity),
        ),
    };
    // A new log can be compared with the report's files only now that it exists.
    if let Err(refusal) = prepare_report() {
        log.into_iter().for_each(LogFile::remove_if_unused);
        return Err(refusal);
    }
    if scoreboard.games() > 0 {
        tell(format_args!("resuming with {} games from the log", scoreboard.games()));
    }

    let interrupted = watch_for_interruption()?;
    let commentary = Commentary::new(plan.size(), scoreboard.games());
    let observer = |event: MatchEvent| commentary.show(event);
    let played = Run { plan: &plan, jobs, log: log.as_ref(), interrupted: &interrupted, observer: &observer }
        .play(&mut scoreboard);
    commentary.finish();

    let results = scoreboard.close(plan.size());
    if let Some(log) = log.filter(|_| played.is_err()) {
        log.remove_if_unused();
    }
    // The games that were played before a failure are still worth having.
    let shown = if played.is_ok() || results.games > 0 { flags.output.show(&results) } else { Ok(()) };
    played?;
    shown?;
    if results.is_complete() {
        return Ok(ExitCode::SUCCESS);
    }
    tell(if flags.log.is_some() {
        "interrupted; the same command resumes"
    } else {
        "interrupted; use --log to be able to resume"
    });
    Ok(ExitCode::from(INTERRUPTED))
}
