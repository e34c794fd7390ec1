//! The engine's view of its client: a pair of pipes, a transcript being replayed, or a caller.

use std::path::{Path, PathBuf};

use crate::player::Strategy;
use crate::support::Cancel;

/// Carries replies out, and interruptions in.
pub(crate) trait Link {
    /// Sends lines to the client at once.
    fn send(&mut self, text: &str);

    /// Starts a job that the client may interrupt, and gives the token that it must watch.
    /// The token is already cancelled if the interruption was sent ahead.
    fn begin_job(&mut self, open_ended: bool) -> Cancel;

    /// Ends the job and says whether the client interrupted it, which an open-ended job waits for.
    fn end_job(&mut self) -> bool;

    /// Where to read a file that the client names. A replay also looks beside its transcript.
    fn locate(&mut self, file: &Path) -> PathBuf {
        file.into()
    }

    /// Notes the end of a search. A replay may answer with the move to go on with in its place.
    fn settle(&mut self, strategy: Strategy, repeatable: bool) -> Option<String>;
}
