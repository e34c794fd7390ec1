//! The result that a file states, and whether the moves bear it out.

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, u8 as count};
use nom::combinator::{consumed, value};
use nom::sequence::separated_pair;
use nom::{IResult, Parser};

use super::problem::quote;
use crate::game::{Forfeit, Game, Outcome, Position, Side};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stated {
    Outcome(Outcome),
    /// Black's lead, from which the komi may have been taken.
    Margin {
        lead: f64,
        komi: f64,
    },
    /// Black's discs and White's.
    Counts(u8, u8),
    Forfeit {
        winner: Side,
        by: Forfeit,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Claim {
    stated: Stated,
    /// The file's own words.
    pub(super) text: String,
}

impl Claim {
    pub(super) fn new(stated: Stated, text: &str) -> Self {
        Self { stated, text: text.to_owned() }
    }

    /// A nom parser for `34-30`, `1-0`, `0-1` and `1/2-1/2`, with Black first.
    pub(super) fn parser(input: &str) -> IResult<&str, Self> {
        let pair = separated_pair(count, char('-'), count).map(|pair| match pair {
            (1, 0) => Stated::Outcome(Outcome::Win(Side::X)),
            (0, 1) => Stated::Outcome(Outcome::Win(Side::O)),
            (black, white) => Stated::Counts(black, white),
        });
        let draw = value(Stated::Outcome(Outcome::Draw), alt((tag("1/2-1/2"), tag("½-½"))));
        consumed(alt((draw, pair))).map(|(text, stated)| Self::new(stated, text)).parse(input)
    }

    /// The same winner, with the cause that the file gives in another place.
    pub(super) fn won_by(self, by: Forfeit) -> Self {
        let Outcome::Win(winner) = self.outcome() else { return self };
        Self { stated: Stated::Forfeit { winner, by }, ..self }
    }

    pub(super) fn outcome(&self) -> Outcome {
        let lead = match self.stated {
            Stated::Outcome(outcome) => return outcome,
            Stated::Forfeit { winner, .. } => return Outcome::Win(winner),
            Stated::Margin { lead, .. } => lead,
            Stated::Counts(black, white) => f64::from(black) - f64::from(white),
        };
        if lead == 0.0 { Outcome::Draw } else { Outcome::Win(if lead > 0.0 { Side::X } else { Side::O }) }
    }

    pub(super) fn forfeit(&self) -> Option<(Side, Forfeit)> {
        match self.stated {
            Stated::Forfeit { winner, by } => Some((winner, by)),
            _ => None,
        }
    }

    /// A warning, if the game's last position gives another result or none.
    pub(super) fn dispute(&self, end: &Position) -> Option<String> {
        let (black, white) = (end.count(Side::X), end.count(Side::O));
        let counts = if end.game() == Game::Othello { format!(" {black}-{white}") } else { String::new() };
        let replayed = match end.outcome() {
            None if self.forfeit().is_some() => return None,
            None => format!("stop before the end, at {black}-{white}"),
            Some(_) if self.fits(end) => return None,
            Some(Outcome::Draw) => format!("give a draw{counts}"),
            Some(Outcome::Win(side)) => format!("give {} the win{counts}", end.game().side_name(side)),
        };
        Some(format!("the file gives the result {}, but the moves {replayed}", quote(&self.text)))
    }

    /// Programs disagree on whether the winner gets the empty squares, so both ways fit.
    fn fits(&self, end: &Position) -> bool {
        /// GGS rounds a result with komi to two decimals.
        const ROUNDING: f64 = 0.02;
        let on_board = (end.count(Side::X) as i32, end.count(Side::O) as i32);
        let score = end.final_score(Side::X).unwrap_or_default();
        match self.stated {
            Stated::Outcome(outcome) => end.outcome() == Some(outcome),
            Stated::Forfeit { winner, .. } => end.outcome() == Some(Outcome::Win(winner)),
            Stated::Counts(black, white) => {
                [on_board, (32 + score / 2, 32 - score / 2)].contains(&(black.into(), white.into()))
            }
            Stated::Margin { lead, komi } => [on_board.0 - on_board.1, score].into_iter().any(|real| {
                [lead, lead + komi].iter().any(|stated| (stated - f64::from(real)).abs() < ROUNDING)
            }),
        }
    }
}
