//! Logistello's lines, such as `+d3-c3+c4: -04 10`.

use nom::Parser;
use nom::character::complete::{char, i32 as signed, one_of, space0, u32 as integer};
use nom::combinator::{consumed, opt, peek};
use nom::multi::many1;
use nom::sequence::{delimited, preceded};

use super::claim::{Claim, Stated};
use super::model::Record;
use super::problem::Fault;
use super::tokens::{self, first_word};
use crate::game::{Game, Position, Side};

/// The game, if the line is in this form.
pub(super) fn read(line: &str) -> Option<Result<Record, Fault>> {
    let mover = one_of("+-").map(|sign| if sign == '+' { Side::X } else { Side::O });
    let turn = (preceded(space0, mover), |input| tokens::one_move(Game::Othello, input));
    let (rest, moves) = preceded(peek(char('+')), many1(turn)).parse(line).ok()?;
    let lead = delimited((space0::<_, ()>, char(':'), space0), consumed(signed), (space0, opt(integer)));
    let (rest, lead) = opt(lead).parse(rest).ok()?;

    let mut record = Record::starting_at(Position::start(Game::Othello));
    record.claim = lead.map(|(text, lead)| Claim::new(Stated::Margin { lead: lead.into(), komi: 0.0 }, text));
    let played = moves.into_iter().try_for_each(|(side, next)| record.play(Some(side), next));
    Some(
        played.and_then(
            |()| if rest.is_empty() { Ok(record) } else { Err(record.not_a_move(first_word(rest))) },
        ),
    )
}
