//! The report of `banmen explore`: what was played from a position, beside the engine's `lines` from it.

use serde_json::{Value, json};

use super::Column::{self, Left, Right};
use super::{Cell, merged, text_row};
use crate::analysis::{Explorer, Visits};
use crate::app::reports::json_discs;
use crate::game::{Move, Side, Wdl};
use crate::search::{Line, Score};

const WIDTHS: [Column; 8] = [Left(4), Right(7), Right(5), Right(7), Right(7), Right(7), Right(5), Right(6)];

fn value(lines: &[Line], played: Move) -> Option<Score> {
    lines.iter().find(|line| line.first_move() == played).map(|line| line.score)
}

pub(crate) fn json(explorer: &Explorer, lines: &[Line]) -> String {
    let counts = |Visits { games, for_x }| json!({ "games": games, "x_wins": for_x.wins, "draws": for_x.draws, "o_wins": for_x.losses });
    let moves = explorer.moves().into_iter().map(|(played, visits)| {
        let (score, kind) = value(lines, played)
            .map(|score| (json_discs(score.hundredths()), score.kind().to_string()))
            .unzip();
        merged([
            json!({ "move": played.to_string() }),
            counts(visits),
            json!({ "score": score, "kind": kind }),
        ])
    });
    let (position, best) = (explorer.position(), lines.first().map(|line| line.first_move().to_string()));
    let object = merged([
        json!({ "cells": position.cells(), "turn": position.turn().to_string() }),
        counts(explorer.total()),
        json!({ "moves": moves.collect::<Value>(), "best": best }),
    ]);
    format!("{object}\n")
}

pub(crate) fn table(explorer: &Explorer, lines: &[Line]) -> String {
    let (position, total) = (explorer.position(), explorer.total().games);
    let [x, o, mover] = [Side::X, Side::O, position.turn()].map(|side| position.game().side_name(side));
    let mut text = format!("{total} {} reached this position.", if total == 1 { "game" } else { "games" });
    let Some(best) = lines.first() else { return text + " The game is over there.\n" };
    text += &format!(" {mover} is to move, and the score and the value are {mover}'s.\n\n");
    text += &text_row(&WIDTHS, &["Move", "Games", "Share", x, "Draws", o, "Score", "Value"]);
    for (played, Visits { games, for_x }) in explorer.moves() {
        let Wdl { wins, draws, losses } = for_x;
        let [count, wins, draws, losses] = [games, wins, draws, losses].map(Cell::figure);
        let share = Cell::whole_percent(Some(games as f64 / total as f64));
        let score =
            Cell::whole_percent(if position.turn() == Side::X { for_x } else { for_x.reversed() }.score());
        let value = value(lines, played).map_or(Cell::Empty, Cell::figure);
        text += &text_row(
            &WIDTHS,
            &[Cell::text(played.to_string()), count, share, wins, draws, losses, score, value],
        );
    }
    text + &format!(
        "\nThe engine would play {}, at {} ({}).\n",
        best.first_move(),
        best.score,
        best.score.kind()
    )
}
