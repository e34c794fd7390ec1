//! The prompt for a file to save the game in, which never replaces a game with less than it had.

use std::env;
use std::path::{Path, PathBuf};

use crate::app::os::{Guard, OutputFile};
use crate::game::{NodeId, Side};
use crate::record::{Format, Games, Hints, NO_GAMES, Reading, Record};

#[derive(Debug)]
pub(super) struct SavePrompt {
    pub(super) name: String,
    /// The name is still the suggested one, which typing replaces.
    pub(super) is_suggestion: bool,
    /// The user has been told that the file exists.
    may_replace: bool,
}

/// What is needed to tell whether a file may be replaced.
#[derive(Debug, Default)]
pub(crate) struct Destinations {
    /// The files that must never be.
    pub(crate) guard: Guard,
    /// How to read a file, to see what it holds.
    pub(crate) hints: Hints,
}

impl Destinations {
    /// What the file at `path` holds that `record` in `format` would not. One with no games holds nothing.
    fn loss(&self, path: &Path, format: Format, record: &Record) -> Option<String> {
        let hints = Hints { game: record.game(), ..self.hints.clone() };
        // The hints are for the file that the game came from, which may be another.
        let readings: Vec<Reading> =
            match Games::open_with(path, hints).or_else(|_| Games::open(path, record.game())) {
                Ok(games) => games.take(2).collect(),
                Err(problem) if !path.exists() || problem.cause.starts_with(NO_GAMES) => return None,
                Err(problem) => vec![Reading::Broken(problem)],
            };
        match &readings[..] {
            [Reading::Game(_, old)] if !contains(record, old) => {
                Some("holds a game that this one lacks".into())
            }
            [Reading::Game(_, old)] => {
                format.omissions(old).first().map(|kind| format!("has {kind} that {format} cannot hold"))
            }
            [Reading::Game(..), Reading::Game(..)] => Some("holds several games".into()),
            _ => Some("has parts that were not read".into()),
        }
    }
}

/// Whether `new` has the players and tags of `old`, and its every move and annotation.
fn contains(new: &Record, old: &Record) -> bool {
    let (tree, old_tree) = (new.tree(), old.tree());
    let twin = |node| {
        let mut moves = old_tree.line(node).into_iter().filter_map(|step| old_tree.played(step));
        moves.try_fold(NodeId::ROOT, |parent, played| tree.child_by(parent, played))
    };
    let is_kept = |node| {
        let had = old_tree.annotation(node);
        twin(node).map(|twin| tree.annotation(twin)).is_some_and(|has| {
            has.comment().contains(had.comment())
                && had.nags.iter().all(|nag| has.nags.contains(nag))
                && has.properties.starts_with(&had.properties)
                && has.value.is_some() >= had.value.is_some()
                && has.time.is_some() >= had.time.is_some()
                && has.time_left.is_some() >= had.time_left.is_some()
        })
    };
    let keeps_name = |side| {
        old.player(side).is_none_or(|name| name.starts_with("banmen ") || new.player(side) == Some(name))
    };
    new.history().start() == old.history().start()
        && tree.header.covers(&old_tree.header)
        && [Side::X, Side::O].into_iter().all(keeps_name)
        && old_tree.descendants(NodeId::ROOT).all(is_kept)
}

impl SavePrompt {
    pub(super) fn new() -> Self {
        let name = (1..).map(|number| format!("game-{number}.pgn")).find(|name| !Path::new(name).exists());
        Self { name: name.unwrap_or_default(), is_suggestion: true, may_replace: false }
    }

    pub(super) fn add(&mut self, text: &str) {
        if self.is_suggestion {
            self.name.clear();
        }
        self.name.extend(text.chars().filter(|c| !c.is_control()));
        (self.is_suggestion, self.may_replace) = (false, false);
    }

    pub(super) fn erase(&mut self) {
        self.name.pop();
        (self.is_suggestion, self.may_replace) = (false, false);
    }

    fn path(&self) -> PathBuf {
        let in_home = self.name.strip_prefix("~/").and_then(|rest| Some(env::home_dir()?.join(rest)));
        in_home.unwrap_or_else(|| self.name.clone().into())
    }

    /// Writes the format that the extension names, or else PGN. Either result is for the user to read.
    pub(super) fn save(&mut self, record: &Record, destinations: &Destinations) -> Result<String, String> {
        let path = self.path();
        let format = Format::of_path(&path).unwrap_or(Format::Pgn);
        if self.name.trim().is_empty() {
            return Err("Type a name for the file.".into());
        } else if path.exists() && !path.is_file() {
            return Err("That is not a plain file. Choose another name.".into());
        } else if destinations.guard.check(&path).is_err() {
            return Err("That file is an input. Choose another name.".into());
        } else if let Some(loss) = destinations.loss(&path, format, record) {
            return Err(format!("That file {loss}. Choose another name."));
        } else if path.exists() && !std::mem::replace(&mut self.may_replace, true) {
            return Err("That file exists. Press Enter again to replace it.".into());
        }
        let text = format.write(record).map_err(|fault| format!("Not saved: {fault}."))?;
        OutputFile::save(&path, &text).map_err(|cause| format!("Not saved: {cause}."))?;
        let warning = format.warn_of(&format.omissions(record)).map(|warning| format!(", but {warning}"));
        Ok(format!("Saved as {}{}.", self.name, warning.unwrap_or_default()))
    }
}
