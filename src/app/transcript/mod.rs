//! Transcripts: exchanges with the engine, written down so that they can be checked again.
//!
//! A replay runs the real dialects and the real queue in this process. That lets it know when the
//! engine has nothing more to say, and lets it put a recorded move in place of a timed search's.
//! Another program is replayed through its pipes, with neither advantage.

mod check;
mod file;
mod files;
mod listener;
mod outside;
mod pattern;
mod promise;
mod recorder;
mod replay;
mod rewrite;
mod script;

pub(crate) use check::Check;
#[cfg(fuzzing)]
pub(crate) use file::Transcript;
pub(crate) use files::Files;
pub(crate) use recorder::Recorder;
