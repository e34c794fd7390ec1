//! One line of a move list: its moves, and the numbers, names and results that people put around them.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_until};
use nom::character::complete::{char, i32 as signed, one_of, space0, u32 as integer};
use nom::combinator::{consumed, eof, opt, peek, value};
use nom::multi::many1;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::claim::{Claim, Stated};
use super::model::{Record, Tag};
use super::plain::without_comment;
use super::problem::Fault;
use super::tokens::{self, boundary, first_word, is_separator, longest_run};
use crate::game::{Game, Move, Position, Side, Square};

/// More than any game has, so the rules will refuse a line before its end is missed.
const MAX_PLIES: usize = 256;

/// What a line says, before the rules are asked.
#[derive(Debug, Default)]
pub(super) struct Written<'a> {
    pub(super) start: Option<Result<Position, Fault>>,
    /// The number before the first move, which counts either moves or games.
    pub(super) number: Option<u32>,
    moves: Vec<(Option<Side>, Move)>,
    claim: Option<Claim>,
    name: &'a str,
    /// The word at which the line stopped making sense.
    bad_word: Option<&'a str>,
}

#[derive(Clone)]
enum Token {
    Move(Move),
    Number(u32),
    /// A number with no full stop, which may just as well be a slip.
    BareNumber(u32),
    Result(Claim),
    UsualStart,
    Nothing,
}

impl<'a> Written<'a> {
    /// Reads a folded line.
    pub(super) fn read(game: Game, line: &'a str) -> Self {
        let line = without_comment(line);
        if let Some(written) = Self::logistello(line) {
            return written;
        }
        if tokens::starts_with_cells(game, line) {
            return match tokens::position(game, line) {
                // What follows a semicolon is the scores of an OBF line.
                Ok((start, rest)) if rest.contains(':') => Self { start: Some(Ok(start)), ..Self::default() },
                Ok((start, rest)) => Self { start: Some(Ok(start)), ..Self::moves(game, rest) },
                Err(fault) => Self { start: Some(Err(fault)), ..Self::default() },
            };
        }
        let plain = Self::moves(game, line);
        if plain.moves.len() > 1 || (plain.bad_word.is_none() && !plain.moves.is_empty()) {
            return plain;
        }
        Self::labelled(game, line).unwrap_or(plain)
    }

    /// `Tiger | f5d6c3d3c4`, `Game 2: f5d6` or a row of a table.
    fn labelled(game: Game, line: &'a str) -> Option<Self> {
        const MAX_LABELS: usize = 16;
        let ends = line.match_indices(['|', ':', '=', ',', ';', '\t']).take(MAX_LABELS);
        let labels = ends.map(|(at, mark)| (&line[..at], mark, &line[at + 1..]));
        labels
            .filter(|&(label, mark, _)| {
                mark == "|" || is_figure(label) || (is_prose(label) && longest_run(label) < 2)
            })
            .find_map(|(label, _, rest)| {
                let written = Self::moves(game, rest);
                (!written.moves.is_empty()).then_some(Self { name: label, number: None, ..written })
            })
    }

    /// `+d3-c3+c4: -04 10`
    fn logistello(line: &'a str) -> Option<Self> {
        let mover = one_of("+-").map(|sign| Some(if sign == '+' { Side::X } else { Side::O }));
        let turn = (preceded(space0, mover), |input| tokens::one_move(Game::Othello, input));
        let (rest, moves) = preceded(peek(char('+')), many1(turn)).parse(line).ok()?;
        let lead = delimited((space0::<_, ()>, char(':'), space0), consumed(signed), (space0, opt(integer)));
        let (rest, lead) = opt(lead).parse(rest).ok()?;
        let claim =
            lead.map(|(text, lead)| Claim::new(Stated::Margin { lead: lead.into(), komi: 0.0 }, text));
        Some(Self { moves, claim, bad_word: (!rest.is_empty()).then(|| first_word(rest)), ..Self::default() })
    }

    fn moves(game: Game, line: &'a str) -> Self {
        let mut written = Self::default();
        let (mut rest, mut last_number, mut is_closed) = (line, None, false);
        loop {
            rest = rest.trim_start_matches(is_separator);
            let played = &line[..line.len() - rest.len()];
            let is_first = written.moves.is_empty();
            let Ok((after, token)) = token(game, rest) else { break };
            match token {
                Token::Move(_) if written.moves.len() == MAX_PLIES => break,
                Token::Move(_) if is_closed || starts_name(played, rest) => break,
                Token::Move(next) => written.moves.push((None, next)),
                Token::BareNumber(n) if !is_first && !follows(last_number, n) => break,
                Token::Number(n) | Token::BareNumber(n) => {
                    last_number = Some(n);
                    written.number = if is_first { last_number } else { written.number };
                }
                Token::Result(claim) => (written.claim, is_closed) = (Some(claim), !is_first),
                Token::UsualStart if is_first => written.start = Some(Ok(Position::start(game))),
                Token::UsualStart => break,
                Token::Nothing => {}
            }
            rest = after;
        }
        let played = &line[..line.len() - rest.len()];
        if rest.is_empty() || (!written.moves.is_empty() && is_name(played, rest)) {
            written.name = rest.trim_matches(|c| is_separator(c) || "|:=".contains(c));
        } else {
            written.bad_word = Some(first_word(rest));
        }
        written
    }

    pub(super) fn has_moves(&self) -> bool {
        !self.moves.is_empty()
    }

    pub(super) fn is_game(&self) -> bool {
        self.has_moves() || self.start.is_some()
    }

    /// The line as a game of its own.
    pub(super) fn replay(&self, game: Game) -> Result<Record, Fault> {
        let start = self.start.clone().unwrap_or(Ok(Position::start(game)))?;
        self.continue_game(Record::starting_at(start))
    }

    /// The line as more of `record`.
    pub(super) fn continue_game(&self, mut record: Record) -> Result<Record, Fault> {
        self.moves.iter().try_for_each(|&(side, next)| record.play(side, next))?;
        if let Some(word) = self.bad_word {
            return Err(record.not_a_move(word));
        }
        record.add_tag(Tag::Name, self.name);
        record.claim = self.claim.clone().or(record.claim);
        Ok(record)
    }
}

fn token(game: Game, input: &str) -> IResult<&str, Token> {
    let comment = delimited(char('{'), take_until("}"), char('}'));
    let usual_start = (tag_no_case("start"), opt(tag_no_case("pos")), boundary);
    let keyword = alt((tag_no_case("moves"), tag("*")));
    let dash = terminated(alt((tag("->"), tag("-"), tag("/"), tag("→"))), peek((space0, Square::parser)));
    alt((
        (|input| tokens::one_move(game, input)).map(Token::Move),
        terminated(Claim::parser, boundary).map(Token::Result),
        tokens::move_number.map(Token::Number),
        value(Token::UsualStart, usual_start),
        terminated(integer, boundary).map_opt(|n| (game == Game::Othello).then_some(Token::BareNumber(n))),
        value(Token::Nothing, alt((comment, terminated(keyword, boundary), dash, terminated(tag("."), eof)))),
    ))
    .parse(input)
}

/// Moves are numbered one by one, or in pairs as 1, 2, 3 or 1, 3, 5.
fn follows(last: Option<u32>, number: u32) -> bool {
    last.is_some_and(|last| matches!(number.checked_sub(last), Some(1 | 2)))
}

/// Whether `text` starts with a word of some language, and not with a slip such as `z9` or `??`.
fn is_prose(text: &str) -> bool {
    let mut letters = text.trim_start_matches(|c: char| !c.is_alphabetic() && c != '?').chars();
    let start: Vec<char> = letters.by_ref().take(3).take_while(|&c| c.is_alphabetic()).collect();
    start.len() == 3 || start.iter().any(|c| !c.is_ascii())
}

fn is_figure(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_digit() || is_separator(c) || "+-.".contains(c))
}

fn is_one_word(played: &str) -> bool {
    played.split(is_separator).filter(|word| longest_run(word) > 0).count() == 1
}

/// Whether the square that starts `rest` is the start of a name, as in `f5d6c5 C5 Variant`.
fn starts_name(played: &str, rest: &str) -> bool {
    let Some(after_square) = rest.get(2..).and_then(|after| after.strip_prefix([' ', '-'])) else {
        return false;
    };
    if !after_square.starts_with(char::is_alphabetic) || !is_prose(after_square) {
        return false;
    }
    let is_capital = rest.starts_with(char::is_uppercase);
    let has_gap = played.ends_with("  ") || played.ends_with('\t');
    let is_set_apart = has_gap || is_capital == after_square.starts_with(char::is_uppercase);
    let stands_out =
        (is_capital && !played.contains(char::is_uppercase)) || (is_set_apart && is_one_word(played));
    stands_out && longest_run(played) > 1 && tokens::one_move(Game::Othello, after_square).is_err()
}

/// Whether `rest` is a name or a figure after the moves, and not more moves behind a slip.
fn is_name(played: &str, rest: &str) -> bool {
    let is_marked = rest.starts_with(['|', ':', '=', '(']);
    let is_new_word = played.ends_with(is_separator);

    let starts_with_square = Square::parser(rest).is_ok() && is_prose(&rest[2..]);
    // Among moves with spaces between them, even one more square is more likely a move than a name.
    let squares_allowed = usize::from(is_marked || starts_with_square || is_one_word(played));
    let has_form = is_marked
        || (is_new_word && (is_prose(rest) || starts_with_square))
        || (is_new_word && is_figure(rest) && (is_one_word(played) || rest.starts_with(['+', '-'])));
    has_form && longest_run(rest) <= squares_allowed
}

/// Whether a folded line above the first game is a title, a count or a rule, and not a bad game.
pub(super) fn is_title(game: Game, line: &str) -> bool {
    /// `Openings after f5 d6` is still a title.
    const MOST_SQUARES: usize = 3;
    let written = Written::read(game, line);
    if tokens::starts_with_cells(game, line) || (written.is_game() && written.replay(game).is_ok()) {
        return false;
    }
    let has_words = line.split(is_separator).any(is_prose);
    match written.moves.len() {
        0 if has_words => longest_run(line) <= MOST_SQUARES,
        0 => !line.contains(|c: char| c.is_alphabetic() || c == '?'),
        1 => has_words && longest_run(line) <= 1,
        _ => false,
    }
}
