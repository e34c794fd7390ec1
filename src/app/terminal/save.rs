//! The prompt for a file to save the game in.

use std::env;
use std::path::{Path, PathBuf};

use crate::app::os::Guard;
use crate::record::{Format, Record};
use crate::support::OutputFile;

#[derive(Debug)]
pub(super) struct SavePrompt {
    pub(super) name: String,
    /// The name is still the suggested one, which typing replaces.
    pub(super) is_suggestion: bool,
    /// The user has been told that the file exists.
    may_replace: bool,
}

pub(super) enum Attempt {
    Saved,
    Refused(String),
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

    /// Writes the format that the extension names, or else PGN.
    pub(super) fn save(&mut self, record: &Record, guard: &Guard) -> Attempt {
        let path = self.path();
        if self.name.trim().is_empty() {
            return Attempt::Refused("Type a name for the file.".into());
        } else if path.exists() && !path.is_file() {
            return Attempt::Refused("That is not a plain file. Choose another name.".into());
        } else if guard.check(&path).is_err() {
            return Attempt::Refused("That file is an input. Choose another name.".into());
        } else if path.exists() && !std::mem::replace(&mut self.may_replace, true) {
            return Attempt::Refused("That file exists. Press Enter again to replace it.".into());
        }
        let text =
            Format::of_path(&path).unwrap_or(Format::Pgn).write(record).map_err(|fault| fault.to_string());
        match text.and_then(|text| OutputFile::save(&path, &text).map_err(|cause| cause.to_string())) {
            Ok(()) => Attempt::Saved,
            Err(cause) => Attempt::Refused(format!("Not saved: {cause}.")),
        }
    }
}
