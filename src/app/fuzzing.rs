//! Lets the targets in `fuzz/` reach the parsers that are private to the program.

use std::path::Path;

use super::arena::merge_logs;
use super::players::PlayerSpec;
use super::transcript::Transcript;

/// Reads a transcript, and runs nothing.
pub fn transcript(bytes: &[u8]) {
    let _ = Transcript::read(bytes);
}

/// Reads a match's log, and counts its games.
pub fn match_log(path: &Path) {
    let _ = merge_logs(path, &[]);
}

/// Reads a player of a match, and starts nothing.
pub fn player(text: &str) {
    let _ = text.parse::<PlayerSpec>();
}
