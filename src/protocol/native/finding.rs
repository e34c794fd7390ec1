//! A review's searches and their results as text, which one engine writes and another reads.

use nom::Parser;
use nom::multi::many1;
use nom::sequence::preceded;

use super::reply;
use crate::analysis::Query;
use crate::game::{Game, Move, Position};
use crate::protocol::fault::Code;
use crate::protocol::words::{
    Parsed, cells_and_turn, failure, keyword, number, one_of, required, unexpected, word,
};
use crate::search::{Line, Score, ScoreKind};
use crate::support::text::joined;

/// `CELLS x|o N`.
pub(super) fn write_query((position, count): &Query) -> String {
    format!("{} {} {count}", position.cells(), position.turn())
}

pub(super) fn query(game: Game, input: &str) -> Parsed<'_, Query> {
    let (input, position) = cells_and_turn(game, input)?;
    if position.is_over() {
        return Err(failure(Code::GameOver.fault("that position has no move to search")));
    }
    number("the count of lines", 1..=64).map(|count| (position, count)).parse(input)
}

/// `score S kind K [confidence N] pv M...` for each line.
pub(super) fn write_lines(lines: &[Line]) -> String {
    let write = |Line { score, moves }: &Line| {
        format!("{}{} pv {}", reply::value(*score), reply::confidence(*score), joined(moves, " "))
    };
    joined(lines.iter().map(write), " ")
}

/// One or more legal lines from `position`.
pub(super) fn lines(position: Position, input: &str) -> Parsed<'_, Vec<Line>> {
    let line = |input| {
        let (input, score) = preceded(keyword("score"), score).parse(input)?;
        let (input, _) = one_of("what follows a score", &["pv"])(input)?;
        moves(position, input).map(|(rest, moves)| (rest, Line { score, moves }))
    };
    one_of("the start of a line", &["score"])(input)?;
    many1(line).parse(input)
}

fn score(input: &str) -> Parsed<'_, Score> {
    let (input, discs) = number("score", -64.0..=64.0_f64)(input)?;
    let (input, _) = one_of("what follows a score", &["kind"])(input)?;
    let (input, kind) = match one_of("a kind", &["estimate", "likely", "proof"])(input)? {
        (input, "estimate") => return Ok((input, Score::estimate((discs * 100.0).round() as i32))),
        (input, "likely") => {
            let confidence =
                preceded(one_of("what follows likely", &["confidence"]), number("confidence", 0..=100));
            confidence.map(|confidence| ScoreKind::Likely { confidence }).parse(input)?
        }
        (input, _) => (input, ScoreKind::Proof),
    };
    if discs.fract() != 0.0 {
        return Err(unexpected(&discs.to_string(), "a whole number of discs"));
    }
    Ok((input, Score::whole(discs as i32, kind)))
}

/// The moves up to the next line.
fn moves(mut position: Position, mut input: &str) -> Parsed<'_, Vec<Move>> {
    let mut moves = Vec::new();
    while moves.is_empty() || word(input).is_ok() && keyword("score").parse(input).is_err() {
        let (rest, text) = required("a move")(input)?;
        let next = Move::parse(position.game(), text).map_err(|_| unexpected(text, "a move"))?;
        (position, input) = (position.play(next).map_err(failure)?, rest);
        moves.push(next);
    }
    Ok((input, moves))
}
