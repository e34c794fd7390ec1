//! The list of native commands, and the text of `help`.
//!
//! Every line of help is indented, so that none starts with a word that a client looks for.

use crate::player::settings::Setting;
use std::fmt;

/// One command as `help` describes it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Topic {
    pub(super) usage: &'static str,
    summary: &'static str,
    details: &'static str,
}

const fn topic(usage: &'static str, summary: &'static str, details: &'static str) -> Topic {
    Topic { usage, summary, details }
}

const INTRODUCTION: &str = "\
To play, type `board` to see the position, `move f5` to make your move and `go` for the reply.
You are x (Black), who moves first; type `go` first to be o. With no square to play, `move pass`.
For a gentler opponent type `set level 1`, and for the other game `new tictactoe`.";

const LIMITS: &str = "\
LIMITS are any of these, and with none the level decides:
  depth N             search N plies deep (1 to 60)
  nodes N             visit about N positions
  movetime MS         think for MS milliseconds
  time MS [inc MS]    share out a clock with MS left, which gains inc a move
  infinite            think until `stop` or another command, and play nothing";

impl Topic {
    pub(super) const ALL: &'static [Self] = &[
        topic(
            "new [othello|tictactoe|balanced]",
            "start a game",
            "With no name, the game stays the same. `balanced` is Othello after eight random moves that leave it level.",
        ),
        topic("board", "draw the position", "+ marks the legal moves, and () the last move."),
        topic(
            "move M...",
            "play one move or several",
            "A move is a square such as f5, with a1 at the top left, or `pass` when no square is legal.\n\
             Tic-tac-toe also takes 0 to 8, row by row. `move f5 d6` and `move f5d6` are the same.",
        ),
        topic("go [LIMITS] [noplay]", "let the engine move", "With `noplay` it only names its move."),
        topic(
            "undo [N]",
            "take back N moves",
            "Passes do not count. `undo 2` takes back a move of each side.",
        ),
        topic("redo [N]", "play again what undo took back", "It works until another move is played."),
        topic("legal", "list the legal moves", "The list is empty once the game is over."),
        topic(
            "hint [N|all] [LIMITS]",
            "rank the best moves",
            "Scores are for the side to move: discs in Othello, and 1, 0 or -1 in tic-tac-toe.\n\
             With `only M...` at the end, it ranks just those moves.",
        ),
        topic(
            "eval",
            "give the network's value",
            "It makes no search. Tic-tac-toe has no network, and is even.",
        ),
        topic("book", "list the book's moves here", "They come best first. `set book` chooses the book."),
        topic(
            "opening",
            "name the opening",
            "It is the last named position that the game has passed through.",
        ),
        topic(
            "solve [wld] [LIMITS]",
            "prove the result of perfect play",
            "`wld` proves only a win, a draw or a loss. Early in Othello it will not finish: send `stop`.",
        ),
        topic(
            "stop",
            "end the search now",
            "It ends every search sent before it, and has no reply of its own.",
        ),
        topic("status", "give the position on one line", "It also has the result and the counts."),
        topic(
            "position start|CELLS x|o [moves M...]",
            "set up a position",
            "CELLS is the board row by row as one word of X, O and -, and x or o is the side to move.",
        ),
        topic(
            "load [game N] file PATH|text RECORD",
            "read a game and go to its end",
            "It may be in any form that `banmen convert` reads. `undo` then steps back through it.",
        ),
        topic(
            "export [FORMAT] [tree]",
            "give the game so far as text",
            "FORMAT is moves, ggf, sgf, pgn, numbers or positions. With `tree` it has the variations, comments, \
             tags, clocks and result. `load` reads it back.",
        ),
        topic(
            "tree [full]",
            "list every line of the game",
            "`full` adds the tags, positions and annotations.",
        ),
        topic(
            "try M...",
            "play moves as a variation",
            "The main line stays as it is, which `move` would change.",
        ),
        topic("goto ID", "go to a node of the tree", "`tree` gives the IDs. The start is 0."),
        topic("promote", "make this line the main line", "The old main line stays as a variation."),
        topic("prune", "delete this move and all below it", "It goes to the move before."),
        topic("comment [TEXT]", "comment on this move", "With no text, it clears the comment."),
        topic(
            "annotate KIND [VALUE]",
            "give this move a mark, a value or a time",
            "KIND VALUE is nags N,N or value DISCS or time MS or left MS, or comment and a JSON string.\n\
             With no value, it clears that kind.",
        ),
        topic(
            "forfeit x|o resignation|time",
            "end the game here with a loss",
            "The side named is the loser. `forfeit none` takes it back.",
        ),
        topic(
            "clock x|o [MS [inc MS]]",
            "record a side's starting clock",
            "It is only for `export`, and never runs.",
        ),
        topic(
            "inspect",
            "list stable discs, frontiers and regions",
            "It also gives the discs that each move flips, and a winning line of tic-tac-toe.",
        ),
        topic("games file PATH|text RECORD", "list the games of a record", "`load game N` then picks one."),
        topic(
            "upload [FILE BASE64]",
            "send a file in pieces",
            "Each piece adds to FILE, which `load` and `games` then read. Alone, it drops every upload.",
        ),
        topic(
            "tag TAG [TEXT]",
            "name a player or the event for export",
            "TAG is black, white, event, date or the like. Tags last until new, position or load.",
        ),
        topic("history", "list the moves with their positions", "The closing line has the start."),
        topic(
            "review [level N] [to ID]",
            "find the mistakes in the game",
            "It works back from the current move, or from node ID, and its values are for x.\n\
             `movetime MS` limits each search, and `time MS` the whole. After `stop`, it carries on.\n\
             With `explain`, each marked move is followed by its reasons.\n\
             `plan N` lists its next searches, so that several engines can share them.",
        ),
        topic(
            "explain M [LIMITS]",
            "say why a move is worse than the best",
            "Each reason is a fact about the line after it, beside the line after the best move.",
        ),
        topic("grade", "say which level each side played like", "It needs ten moves of a side, in Othello."),
        topic(
            "levels",
            "list the discs that each level loses",
            "They are for a game, beside tournament play.",
        ),
        topic(
            "puzzle EMPTIES [seed N]",
            "make a won endgame with a narrow path",
            "It has 6 to 20 empty squares, and every move's score. `position` sets it up.",
        ),
        topic(
            "collect [file PATH|text RECORD]",
            "add games for explore",
            "Alone, it drops every game that has been collected.",
        ),
        topic(
            "explore [FILTERS]",
            "count what the collected games played here",
            "FILTERS are since DATE, until DATE, side x|o and, last, player NAME. `games N` lists N games.",
        ),
        topic("diagram [FIRST-LAST]", "draw the game so far as SVG", "The moves in the range are numbered."),
        topic("openings", "list the named openings", "Each comes with its moves."),
        topic("bench", "time a fixed search", "The count of nodes is the same on every machine."),
        topic("set NAME VALUE", "change a setting", "`options` lists the values that each takes."),
        topic(
            "keeplevel",
            "keep a named level under a clock",
            "From now on, `go`'s time can only cut it short.",
        ),
        topic("options", "list the settings", "Each comes with its value, and its range or choices."),
        topic("perft N", "count the lines of play N plies long", "A pass is a ply."),
        topic("id", "give the name and version", "It also has the version of this protocol."),
        topic("isready", "answer readyok", "It waits its turn, except during an infinite search."),
        topic("help [COMMAND]", "explain a command", "The full reference is protocol.md."),
        topic(
            "quit",
            "leave",
            "Commands sent before it finish first. To leave at once, send `stop` before it.",
        ),
    ];

    pub(super) fn name(self) -> &'static str {
        self.usage.split_once(' ').map_or(self.usage, |(name, _)| name)
    }

    pub(super) fn named(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|topic| topic.name().eq_ignore_ascii_case(word))
    }

    /// The command that `word` looks like a mistyping of.
    pub(super) fn nearest(word: &str) -> Option<Self> {
        let names: Vec<&str> = Self::ALL.iter().map(|topic| topic.name()).collect();
        Self::named(similar::get_close_matches(word, &names, 1, 0.7).first()?)
    }

    pub(super) fn explain(self) -> String {
        let Self { usage, summary, details } = self;
        let limits = if usage.contains("LIMITS") { LIMITS } else { "" };
        let settings = Setting::ALL.iter().filter(|_| usage.contains("NAME"));
        let settings: String =
            settings.map(|setting| format!("{setting:10} {}\n", setting.summary)).collect();
        indented(&format!("{usage}: {summary}\n{details}\n{limits}{settings}"))
    }
}

impl fmt::Display for Topic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How to play a game, and a line for each command.
pub(super) fn overview() -> String {
    let width = Topic::ALL.iter().map(|topic| topic.usage.len()).max().unwrap_or_default();
    let rows: String =
        Topic::ALL.iter().map(|topic| format!("  {:width$}  {}\n", topic.usage, topic.summary)).collect();
    indented(&format!("{INTRODUCTION}\nCommands:\n{rows}{LIMITS}"))
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {line}")).collect::<Vec<_>>().join("\n")
}
