//! How the levels that make errors open: as people do, along the named openings and the book's good lines.

use crate::book::named_lines_through;
use crate::game::{Position, Symmetry};
use crate::search::score::DISC;
use crate::search::{Line, Report};
use crate::support::Rng;

/// A named opening that the book puts further behind than this is a curiosity.
const NAMED_MARGIN: i32 = 5 * DISC;
/// Off the named lines, a move must be this near the book's best.
const BOOK_MARGIN: i32 = 2 * DISC;

/// One of the `book`'s moves from `position`. The more named openings follow from it, the likelier it is,
/// since lines get names by being played.
pub(super) fn familiar_move<'a>(position: &Position, book: &'a Report, rng: &mut Rng) -> &'a Line {
    let within = |margin| {
        book.lines
            .iter()
            .filter(move |line| book.best().score.hundredths() - line.score.hundredths() <= margin)
    };
    let named = |symmetry: Symmetry| {
        let count =
            |line: &Line| named_lines_through(symmetry.board(position.after(line.first_move()).board()));
        within(NAMED_MARGIN).flat_map(|line| vec![line; count(line)]).collect::<Vec<_>>()
    };
    // Of moves that mirror each other, people play the one in the books, so the board as it is comes first.
    let choices = Symmetry::all(position.game()).into_iter().map(named).find(|lines| !lines.is_empty());
    let choices = choices.unwrap_or_else(|| within(BOOK_MARGIN).collect());
    choices[rng.below(choices.len())]
}
