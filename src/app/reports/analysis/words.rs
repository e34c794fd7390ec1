//! The sentences that the table and the page share. All of them are plain text.

use std::path::Path;

use super::{Analyzed, Effort};
use crate::analysis::review::{is_close, standing};
use crate::analysis::{Mark, Review};
use crate::app::reports::Cell;
use crate::game::{Game, Move, Outcome, Side};
use crate::record::{Place, Tag};
use crate::search::{Score, ScoreKind};

impl Analyzed {
    pub(super) fn side(&self, side: Side) -> &'static str {
        self.record.game().side_name(side)
    }

    /// `Inoue Hiroshi (Black)`, or just the side.
    pub(super) fn player(&self, side: Side) -> String {
        let colour = self.side(side);
        self.record.player(side).map_or(colour.into(), |name| format!("{name} ({colour})"))
    }

    pub(super) fn title(&self) -> String {
        format!("{} vs {}", self.player(Side::X), self.player(Side::O))
    }

    /// The event, the date, the game's `place` and its opening.
    pub(super) fn origin(&self, place: &Place) -> String {
        let place = place.to_string();
        let tags = [Tag::Name, Tag::Event, Tag::Date].into_iter().filter_map(|tag| self.record.tag(tag));
        let opening = self.record.history().opening().map(|name| format!(". Opening: {name}"));
        tags.chain([place.as_str()]).collect::<Vec<_>>().join(", ") + &opening.unwrap_or_default()
    }

    pub(super) fn result(&self) -> String {
        let end = self.record.history().position();
        let (x, o) = (end.count(Side::X), end.count(Side::O));
        let counts = match end.game() {
            Game::Othello => format!(" {}-{}", x.max(o), x.min(o)),
            Game::TicTacToe => String::new(),
        };
        match end.outcome() {
            Some(Outcome::Win(side)) => format!("{} won{counts}.", self.side(side)),
            Some(Outcome::Draw) => format!("The game was drawn{counts}."),
            None => {
                let value = self.analysis.last_value;
                format!("The game is unfinished, and stops with {} ({value}).", self.standing(value))
            }
        }
    }

    fn standing(&self, value: Score) -> String {
        match (standing(value), value.kind() == ScoreKind::Estimate) {
            (Outcome::Win(side), true) if is_close(value) => format!("{} just ahead", self.side(side)),
            (Outcome::Win(side), true) => format!("{} ahead", self.side(side)),
            (Outcome::Win(side), false) => format!("a win for {}", self.side(side)),
            (Outcome::Draw, true) => "a level game".into(),
            (Outcome::Draw, false) => "a draw".into(),
        }
    }

    pub(super) fn decision(&self) -> String {
        let Some(review @ Review { played, best, before, after, .. }) = self.analysis.decisive() else {
            return "No single move decided the game.".into();
        };
        let is_over = self.record.history().position().is_over();
        format!(
            "Move {} {}: {}'s {played} went from {} ({before}) to {} ({after}). Best was {best}{}.",
            review.number.unwrap_or_default(),
            if is_over { "decided the game" } else { "was the last to turn the game" },
            self.side(review.side()),
            self.standing(*before),
            self.standing(*after),
            if review.kind() == ScoreKind::Proof {
                ", and that is proven"
            } else {
                ", though that is not proven"
            },
        )
    }

    /// `2 inaccuracies, 1 mistake, 0 blunders`
    pub(super) fn marks(&self, side: Side) -> String {
        let counted = Mark::ALL.map(|mark| match (self.analysis.count(side, mark), mark) {
            (1, _) => format!("1 {}", mark.name()),
            (count, Mark::Inaccuracy) => format!("{count} inaccuracies"),
            (count, _) => format!("{count} {}s", mark.name()),
        });
        counted.join(", ")
    }

    /// Whether nobody chose the move, as in a match's opening.
    pub(super) fn is_given(&self, review: &Review) -> bool {
        review.ply < self.record.given_plies()
    }

    /// A move's row under [`COLUMNS`]. Cells that would only repeat the move played, or judge a given one, are empty.
    pub(super) fn cells(&self, review: &Review) -> [Cell; 8] {
        let if_chosen = |text: String| if self.is_given(review) { String::new() } else { text };
        [
            Cell::Figure(review.number.map(|number| number.to_string()).unwrap_or_default()),
            Cell::text(self.side(review.side())),
            Cell::Text(review.annotated()),
            Cell::figure(review.after),
            Cell::Text(if_chosen(review.best.to_string())),
            Cell::Figure(if review.best == review.played {
                String::new()
            } else {
                review.before.to_string()
            }),
            Cell::Figure(if_chosen(review.loss().to_string())),
            Cell::Text(if self.is_given(review) { "given".into() } else { review.kind().to_string() }),
        ]
    }

    pub(super) fn point_of_view(&self, effort: Effort) -> String {
        if self.record.game() == Game::TicTacToe {
            return "Values are for X: +1 wins, +0 draws and -1 loses.".into();
        }
        format!("Values are Black's lead in discs ({effort}).")
    }
}

impl Review {
    /// `f5??`
    pub(crate) fn annotated(&self) -> String {
        format!("{}{}", self.played, self.mark().map_or("", Mark::symbol))
    }
}

pub(super) const COLUMNS: [&str; 8] = ["Move", "Side", "Played", "Value", "Best", "Worth", "Loss", "Kind"];

/// The start of a line of play, as far as anyone would follow it.
pub(super) fn line(moves: &[Move]) -> String {
    const LONGEST: usize = 12;
    let names = moves.iter().take(LONGEST).map(Move::to_string);
    names.chain((moves.len() > LONGEST).then(|| "...".into())).collect::<Vec<_>>().join(" ")
}

/// The weightiest reasons against a move, as many as anyone would read.
pub(super) fn reasons(review: &Review) -> impl Iterator<Item = String> {
    review.reasons().into_iter().take(2).map(|reason| reason.text)
}

/// People pass pages and puzzles on, so those name a file but not the folders that it is in.
pub(super) fn shared(place: &Place) -> Place {
    let name = Path::new(&*place.source).file_name().unwrap_or_default();
    Place { source: name.to_string_lossy().into(), ..place.clone() }
}
