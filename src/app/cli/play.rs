//! `banmen play`.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::{ValueEnum, ValueHint, value_parser};

use super::exit::{tell, usage};
use super::input::ReadingFlags;
use super::player_flags::{PlayerFlags, Playing};
use crate::app::batch::Input;
use crate::app::os::{Guard, IsInput, fresh_seed};
use crate::app::terminal::{self, Destinations, Exit, GameState, Quiz, Seat, Start, Theme};
use crate::game::Game;
use crate::player::Strategy;
use crate::player::settings::VARIETY;
use crate::record::{self, Games};
use crate::support::{Clock, Rng};

/// Nobody wants to meet the same game every time.
const USUAL_VARIETY: u64 = 2;

/// Play on a board in the terminal.
///
/// Click a square, move the cursor with the arrow keys and press Enter, or type a move such as f5
/// (0 to 8 in tic-tac-toe). The other keys are listed under the board. NO_COLOR turns colour off.
#[derive(clap::Args)]
#[command(mut_arg(VARIETY.name, |flag| flag.help(format!("{} [default: {USUAL_VARIETY}]", VARIETY.summary))))]
#[command(after_help = "\
Examples:
  banmen play --side white --level 3
  banmen play --balanced --clock 5:00
  banmen play --puzzles worst.obf
  banmen play --game tictactoe")]
// Here `--from` names the file.
#[command(mut_arg("input_format", |format| format.long("from-format")))]
pub(super) struct Flags {
    /// A game or a position to look through or go on with, or its text, such as f5d6c3
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath, group = "start")]
    from: Option<PathBuf>,
    /// Take the game with this number from FILE
    #[arg(short, long, value_name = "N", default_value_t = 1, requires = "from", value_parser = value_parser!(u32).range(1..))]
    number: u32,
    /// Start each Othello game from a random balanced opening
    #[arg(long, group = "start")]
    balanced: bool,
    /// Set each position in this file as a puzzle, and judge the answers
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, group = "start", conflicts_with_all = ["side", "clock"])]
    puzzles: Option<PathBuf>,
    /// Each side's time for the game, as MINUTES:SECONDS, with +SECONDS to gain on each move
    #[arg(long, value_name = "M:SS[+S]", value_parser = clock)]
    clock: Option<Clock>,
    #[command(flatten)]
    reading: ReadingFlags,
    /// The side that you play
    #[arg(long, default_value = "x", ignore_case = true)]
    side: Sides,
    #[command(flatten)]
    player: PlayerFlags<Playing>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Sides {
    /// Move first; `black` means the same
    #[value(alias = "black")]
    X,
    /// Move second; `white` means the same
    #[value(alias = "white")]
    O,
    /// Two people play
    Both,
    /// Watch the computer play itself
    None,
}

/// A bare number is minutes, as in `5+3`.
fn clock(text: &str) -> Result<Clock, &'static str> {
    let (main, increment) = text.split_once('+').unwrap_or((text, "0"));
    let (minutes, seconds) = main.split_once(':').unwrap_or((main, "0"));
    let [minutes, seconds, increment] =
        [minutes, seconds, increment].map(|part| part.parse::<u16>().ok().map(u64::from));
    let main =
        minutes.zip(seconds.filter(|&seconds| seconds < 60)).map(|(minutes, seconds)| 60 * minutes + seconds);
    let clock = main
        .filter(|&main| main > 0)
        .zip(increment)
        .ok_or("use a time such as 5:00, or 3:00+2 to gain two seconds a move")?;
    Ok(Clock::new(Duration::from_secs(clock.0), Duration::from_secs(clock.1)))
}

impl Flags {
    /// A game may be saved back to its own file, so that is not guarded.
    fn destinations(&self) -> Result<Destinations, IsInput> {
        let files = self.puzzles.iter().flat_map(|path| record::files_read_for(path));
        let beside = self.from.iter().flat_map(|path| record::files_read_for(path).into_iter().skip(1));
        let guard = Guard::new(files.chain(beside).chain(self.player.files().map(PathBuf::from)))?;
        Ok(Destinations { guard, hints: self.reading.hints() })
    }

    fn seats(&self, strategy: Strategy) -> [Seat; 2] {
        let computer = Seat::Computer(strategy);
        match self.side {
            _ if self.puzzles.is_some() => [Seat::Person; 2],
            Sides::X => [Seat::Person, computer],
            Sides::O => [computer, Seat::Person],
            Sides::Both => [Seat::Person; 2],
            Sides::None => [computer; 2],
        }
    }

    fn open(&self, path: &Path) -> anyhow::Result<Games<'static>> {
        match Input::all(&[path.into()], self.reading.game).remove(0) {
            Input::Standard => Err(usage("play needs standard input for the keys, so name a file")),
            input => Ok(input.open(self.reading.hints())?),
        }
    }

    fn start(&self, seed: u64) -> anyhow::Result<Start> {
        if let Some(path) = &self.from {
            let (record, warnings) = self.open(path)?.select(self.number as usize)?;
            warnings.iter().for_each(|warning| tell(format_args!("warning: {warning}")));
            Ok(Start::Loaded(record.into()))
        } else if let Some(path) = &self.puzzles {
            Ok(Start::Quiz(Quiz::read(self.open(path)?)?))
        } else if !self.balanced {
            Ok(Start::Game(self.reading.game))
        } else if self.reading.game == Game::Othello {
            Ok(Start::Balanced(Rng::new(seed)))
        } else {
            Err(usage("only Othello has balanced openings"))
        }
    }
}

pub(super) fn run(flags: Flags) -> anyhow::Result<ExitCode> {
    let mut player = flags.player.player(fresh_seed())?;
    if flags.player.get(&VARIETY).is_none() {
        player.set_variety(USUAL_VARIETY)?;
    }
    let state = GameState::new(
        flags.start(player.seed())?,
        flags.seats(player.strategy()),
        player.level(),
        flags.clock,
    );
    player.strategy().check(state.game()).map_err(usage)?;
    let destinations = flags.destinations()?;
    if !io::stdin().is_terminal()
        || !io::stdout().is_terminal()
        || env::var("TERM").is_ok_and(|term| term == "dumb")
    {
        return Err(usage(
            "play needs a terminal; to play from a script or a pipe, run `banmen` with no subcommand, \
             which speaks a line protocol (send it `help`)",
        ));
    }
    let hinter = flags.player.on_every_core(player.twin());
    let Exit { state, signal } =
        terminal::play(state, player, hinter, Theme::from_environment(), destinations)?;
    let _ = io::stdout().write_all(state.farewell()?.as_bytes());
    Ok(signal.map_or(ExitCode::SUCCESS, |number| ExitCode::from(128 + number as u8)))
}
