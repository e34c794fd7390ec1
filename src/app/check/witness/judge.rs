//! Compares what an engine says with the rules, in whatever protocol it said it.

use std::fmt::Display;

use crate::app::check::Tally;
use crate::app::check::complaint::{Complaint, Stop, Topic};
use crate::game::{Move, Ply, Position, Square};
use crate::support::text::joined;

#[derive(Default)]
pub(in crate::app::check) struct Judge {
    pub(in crate::app::check) tally: Tally,
}

impl Judge {
    pub(in crate::app::check) fn accept(&mut self, topic: Topic) -> Result<(), Stop> {
        *self.tally.entry(topic).or_default() += 1;
        Ok(())
    }

    /// `what` is said to be `said`, in any letter case.
    pub(super) fn fact(
        &mut self,
        topic: Topic,
        what: &str,
        right: impl Display,
        said: &str,
    ) -> Result<(), Stop> {
        if right.to_string().eq_ignore_ascii_case(said) {
            return self.accept(topic);
        }
        Err(Complaint::new(topic, format!("it gives {what} as {said:.80}, and that should be {right}"))
            .into())
    }

    pub(super) fn board(&mut self, position: &Position, cells: &str) -> Result<(), Stop> {
        let (right, theirs) = (position.cells(), cells.to_ascii_uppercase());
        if right == theirs || theirs.len() != right.len() || !theirs.is_ascii() {
            return self.fact(Topic::Board, "the cells", right, cells);
        }
        let squares = position.game().squares().zip(right.chars().zip(theirs.chars()));
        let wrong = squares.filter(|(_, (right, theirs))| right != theirs).map(|(square, _)| square);
        let complaint = Complaint::new(Topic::Board, format!("its board is wrong on {}", joined(wrong, " ")));
        Err(Complaint { boards: Some([right, theirs]), ..complaint }.into())
    }

    /// The order of `listed` does not matter.
    pub(super) fn legal_moves(&mut self, position: &Position, listed: &[Move]) -> Result<(), Stop> {
        let right: Vec<Move> = position.legal_moves().collect();
        let topic = match &right[..] {
            [] => Topic::Result,
            [Move::Pass] => Topic::Passes,
            _ => Topic::LegalMoves,
        };
        if listed.len() == right.len() && right.iter().all(|legal| listed.contains(legal)) {
            return self.accept(topic);
        }
        let (turn, said) =
            (position.turn(), if listed.is_empty() { "no move".into() } else { joined(listed, " ") });
        let text = match topic {
            Topic::Result => format!("it lists {said} after the end of the game"),
            Topic::Passes => format!("it lists {said} for {turn}, who must pass"),
            _ => format!("it lists {said} for {turn}, who can play {}", position.legal_squares()),
        };
        let marked = |moves: &[Move]| -> String {
            let mark = |(square, cell): (Square, char)| {
                if moves.contains(&Move::Place(square)) { '+' } else { cell }
            };
            position.game().squares().zip(position.cells().chars()).map(mark).collect()
        };
        Err(Complaint { boards: Some([marked(&right), marked(listed)]), ..Complaint::new(topic, text) }
            .into())
    }

    /// The engine has answered a legal move with this refusal, or with none.
    pub(super) fn played(&mut self, Ply { before, played }: &Ply, refusal: Option<&str>) -> Result<(), Stop> {
        let topic = if *played == Move::Pass { Topic::Passes } else { Topic::LegalMoves };
        let Some(refusal) = refusal else { return self.accept(topic) };
        let text = format!("it refuses {played}, which is legal for {}, with {refusal:.80?}", before.turn());
        Err(Complaint::new(topic, text).into())
    }

    pub(super) fn tempted(
        &mut self,
        position: &Position,
        illegal: Move,
        is_refused: bool,
    ) -> Result<(), Stop> {
        match position.play(illegal) {
            Err(cause) if !is_refused => {
                Err(Complaint::new(Topic::IllegalMoves, format!("it accepts an illegal move: {cause}"))
                    .into())
            }
            _ => self.accept(Topic::IllegalMoves),
        }
    }
}
