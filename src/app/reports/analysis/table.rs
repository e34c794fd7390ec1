//! The analysis as plain text.

use super::words::{COLUMNS, line};
use super::{Analyzed, Settings};
use crate::game::Side;

pub(super) fn game(game: &Analyzed, settings: Settings) -> String {
    let mut lines = vec![game.title(), game.origin(&game.place), game.point_of_view(settings), String::new()];
    lines.push(row(&COLUMNS.map(String::from), ""));
    for review in &game.analysis.reviews {
        let mark = review.mark().map(|mark| mark.name());
        let decisive = (game.analysis.decisive() == Some(review)).then_some("decisive");
        lines.push(row(&review.cells(), &mark.into_iter().chain(decisive).collect::<Vec<_>>().join(", ")));
        lines.extend(mark.or(decisive).map(|_| format!("{:21}better: {}", "", line(&review.line))));
    }
    lines.extend([String::new(), game.result(), game.decision()]);
    for side in [Side::X, Side::O] {
        let (name, total) = (game.side(side), game.analysis.total_loss(side));
        lines.push(format!("{name}'s total loss is {total}: {}.", game.marks(side)));
    }
    lines.join("\n") + "\n"
}

fn row([number, side, played, value, best, worth, loss, kind]: &[String; 8], remark: &str) -> String {
    let row = format!(
        "{number:>4}  {side:5}  {played:6}  {value:>6}  {best:4}  {worth:>6}  {loss:>6}  {kind:8}  {remark}"
    );
    row.trim_end().into()
}
