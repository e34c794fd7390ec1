//! Refuses an output that is one of the command's inputs, under any name or link.

use std::path::{Path, PathBuf};

use same_file::Handle;

/// An output that would destroy an input.
#[derive(Debug, thiserror::Error)]
#[error("{output} would overwrite {input}; choose another output")]
pub(crate) struct IsInput {
    output: String,
    input: String,
}

/// The files that a command reads. Standard input is always one of them.
#[derive(Debug, Default)]
pub(crate) struct Guard {
    /// Not handles, since there may be more inputs than a process can hold open.
    inputs: Vec<PathBuf>,
}

impl Guard {
    /// Fails if standard output has been sent to one of the inputs.
    pub(crate) fn new(inputs: impl IntoIterator<Item = impl Into<PathBuf>>) -> Result<Self, IsInput> {
        let guard = Self { inputs: inputs.into_iter().map(Into::into).collect() };
        guard.compare(Handle::stdout().ok(), "standard output")?;
        Ok(guard)
    }

    pub(crate) fn check(&self, output: &Path) -> Result<(), IsInput> {
        self.compare(open(output), &output.to_string_lossy())
    }

    fn compare(&self, handle: Option<Handle>, output: &str) -> Result<(), IsInput> {
        // Writing to a terminal, a pipe or a device destroys nothing.
        if !handle.as_ref().is_some_and(|handle| handle.as_file().metadata().is_ok_and(|it| it.is_file())) {
            return Ok(());
        }
        let input = match self.inputs.iter().find(|input| open(input) == handle) {
            Some(path) => format!("the input {}", path.display()),
            None if Handle::stdin().ok() == handle => "the file on standard input".into(),
            None => return Ok(()),
        };
        Err(IsInput { output: output.into(), input })
    }
}

/// Only an ordinary file is opened, since opening a pipe would wait for a writer.
fn open(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}
