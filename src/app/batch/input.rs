//! Where a command's games come from: files, standard input, or text in place of a file's name.

use std::io::{self, Cursor, IsTerminal, Write};
use std::path::PathBuf;

use crate::game::Game;
use crate::record::{self, Games, Hints, Problem};

pub(crate) enum Input {
    File(PathBuf),
    Standard,
    Pasted(String),
}

impl Input {
    /// What the `arguments` name. None, or `-`, is standard input.
    pub(crate) fn all(arguments: &[PathBuf], game: Game) -> Vec<Self> {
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
    pub(crate) fn files(arguments: &[PathBuf]) -> impl Iterator<Item = PathBuf> {
        arguments.iter().filter(|&path| path != "-").flat_map(|path| record::files_read_for(path))
    }

    pub(crate) fn open(self, hints: Hints) -> Result<Games<'static>, Problem> {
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
