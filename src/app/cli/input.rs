//! Where a command's games come from: files, standard input, or text in place of a file's name.

use std::io::{self, Cursor, IsTerminal, Write};
use std::path::PathBuf;

use super::player_flags::game_parser;
use crate::game::Game;
use crate::record::{self, Games, Hints, Problem};

#[derive(Clone, clap::Args)]
pub(super) struct ReadingFlags {
    /// The game that a bare move list belongs to; the other formats name their own
    #[arg(long, default_value = "othello", ignore_case = true, value_parser = game_parser())]
    pub(super) game: Game,
    /// The column of a table that holds the moves [default: the one that the header and the rules pick]
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
}

impl ReadingFlags {
    pub(super) fn hints(&self) -> Hints {
        Hints { game: self.game, column: self.column.clone(), ..Hints::default() }
    }
}

pub(super) enum Input {
    File(PathBuf),
    Standard,
    Pasted(String),
}

impl Input {
    /// What the `arguments` name. None, or `-`, is standard input.
    pub(super) fn all(arguments: &[PathBuf], game: Game) -> Vec<Self> {
        let joined = arguments.iter().map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
        if arguments.is_empty() {
            vec![Self::Standard]
        } else if !arguments.iter().any(|path| path.exists()) && record::is_game_text(&joined, game) {
            vec![Self::Pasted(joined)]
        } else {
            arguments
                .iter()
                .map(|path| if path == "-" { Self::Standard } else { Self::File(path.clone()) })
                .collect()
        }
    }

    /// Every file that reading the `arguments` opens.
    pub(super) fn files(arguments: &[PathBuf]) -> impl Iterator<Item = PathBuf> {
        arguments.iter().filter(|&path| path != "-").flat_map(|path| record::files_read_for(path))
    }

    pub(super) fn open(self, hints: Hints) -> Result<Games<'static>, Problem> {
        match self {
            Self::File(path) => Games::open_with(&path, hints),
            Self::Pasted(text) => Games::new_with(Cursor::new(text), "command line", hints),
            Self::Standard => {
                if io::stdin().is_terminal() {
                    let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                    let _ = writeln!(io::stderr(), "Paste the games, then press {end} on an empty line.");
                }
                Games::new_with(io::stdin(), "standard input", hints)
            }
        }
    }
}
