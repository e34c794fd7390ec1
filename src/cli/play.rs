//! `banmen play`.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{ValueEnum, ValueHint};

use super::exit::{tell, usage};
use super::player_flags::{PlayerFlags, Playing, game_parser};
use crate::game::{Game, History};
use crate::output::{Guard, IsInput};
use crate::record::{self, Format, Games, Reading};
use crate::rng::fresh_seed;
use crate::strategy::Strategy;
use crate::terminal::{self, Exit, Seat, Sitting, Theme};

/// Play on a board in the terminal.
///
/// Click a square, move the cursor with the arrow keys and press Enter, or type a move such as f5
/// (0 to 8 in tic-tac-toe). The other keys are listed under the board. NO_COLOR turns colour off.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  banmen play --side white --level 3
  banmen play --game tictactoe")]
pub(super) struct Flags {
    /// A saved game to go on with, or its moves, such as f5d6c3
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    from: Option<PathBuf>,
    /// The game to play, unless FILE names its own
    #[arg(long, default_value = "othello", ignore_case = true, value_parser = game_parser())]
    game: Game,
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

impl Flags {
    /// A game may be saved back to its own file, but not over a file that holds other games too.
    fn guard(&self) -> Result<Guard, IsInput> {
        let has_one_game = |path: &PathBuf| {
            let readings = path.is_file().then(|| Games::open(path, self.game).ok()).flatten();
            readings.into_iter().flatten().filter(|it| !matches!(it, Reading::Warning(_))).nth(1).is_none()
        };
        let files = self.from.iter().flat_map(|path| record::files_read_for(path));
        let files = files.filter(|path| Some(path) != self.from.as_ref() || !has_one_game(path));
        Guard::new(files.chain(self.player.files().map(PathBuf::from)))
    }

    fn seats(&self, strategy: Strategy) -> [Seat; 2] {
        let computer = Seat::Computer(strategy);
        match self.side {
            Sides::X => [Seat::Person, computer],
            Sides::O => [computer, Seat::Person],
            Sides::Both => [Seat::Person; 2],
            Sides::None => [computer; 2],
        }
    }
}

fn load(from: &Path, game: Game) -> anyhow::Result<History> {
    let pasted = from.to_str().filter(|text| !from.exists() && record::is_game_text(text, game));
    let games = match pasted {
        Some(text) => Games::new(text.as_bytes(), "command line", game),
        None => Games::open(from, game),
    };
    let (record, warnings) = games?.select(1)?;
    for warning in warnings {
        tell(format_args!("warning: {warning}"));
    }
    Ok(record.into_history())
}

pub(super) fn run(flags: Flags) -> anyhow::Result<ExitCode> {
    let history =
        flags.from.as_deref().map_or(Ok(History::new(flags.game)), |from| load(from, flags.game))?;
    let player = flags.player.player(fresh_seed())?;
    player.strategy().check(history.position().game()).map_err(usage)?;
    let guard = flags.guard()?;
    if !io::stdin().is_terminal()
        || !io::stdout().is_terminal()
        || env::var("TERM").is_ok_and(|term| term == "dumb")
    {
        return Err(usage(
            "play needs a terminal; to play from a script or a pipe, run `banmen` with no subcommand, \
             which speaks a line protocol (send it `help`)",
        ));
    }
    let sitting = Sitting::new(history, flags.seats(player.strategy()), player.level());
    let Exit { sitting, signal } = terminal::play(sitting, player, Theme::from_environment(), guard)?;
    // The board is gone from the screen, so the game is left there in a form that can be pasted back.
    if sitting.history().squares_played() > 0 {
        let record = sitting.record();
        let text = Format::Moves.write(&record).or_else(|_| Format::Ggf.write(&record))?;
        let _ = write!(
            io::stdout(),
            "{text}{}",
            sitting.describe_result().map_or(String::new(), |result| result + "\n")
        );
    }
    Ok(signal.map_or(ExitCode::SUCCESS, |number| ExitCode::from(128 + number as u8)))
}
