//! What the user can ask for at the board, and the key for each. The letters `a` to `h` are columns.

use crate::game::Square;

/// What a key or a click can ask for at the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Play(Square),
    Hint,
    Undo,
    Redo,
    Back,
    Forward,
    ToStart,
    ToEnd,
    /// Ask for the number of a move to go to.
    Jump,
    /// Show another move in place of the last.
    Variation,
    Resign,
    /// Leave a variation for the main line.
    Return,
    /// Make the board's line the main line.
    Keep,
    NewGame,
    Save,
    Options,
    MoveNow,
    Pause,
    Quit,
}

/// Each command's key and label, in the order of the bottom line.
pub(super) const COMMANDS: [(char, &str, Action); 9] = [
    ('?', "hint", Action::Hint),
    ('u', "undo", Action::Undo),
    ('r', "redo", Action::Redo),
    ('n', "new", Action::NewGame),
    ('s', "save", Action::Save),
    ('o', "options", Action::Options),
    ('m', "move now", Action::MoveNow),
    ('p', "pause", Action::Pause),
    ('q', "quit", Action::Quit),
];

/// The keys that move about in a game, in the order of the panel's last lines.
pub(super) const BROWSING: [(char, &str, Action); 9] = [
    ('<', "", Action::ToStart),
    (',', "", Action::Back),
    ('.', "", Action::Forward),
    ('>', "step", Action::ToEnd),
    ('j', "jump", Action::Jump),
    ('v', "other", Action::Variation),
    ('x', "resign", Action::Resign),
    ('l', "return", Action::Return),
    ('k', "keep", Action::Keep),
];
