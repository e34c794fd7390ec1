//! GGF, the format of the GGS server and of NBoard.

use std::fmt::Write;

use super::annotation::{decimal, is_tag_name, read_time, seconds};
use super::brackets::GameText;
use super::claim::{Claim, Stated};
use super::model::{Record, Tag};
use super::problem::{Fault, quote};
use super::{board, tokens};
use crate::game::{Annotation, Defeat, Forfeit, Game, Move, NodeId, Position, Side};
use crate::support::Clock;

const TAGS: [(Tag, &str); 9] = [
    (Tag::Site, "PC"),
    (Tag::Date, "DT"),
    (Tag::Event, "EV"),
    (Tag::Round, "RO"),
    (Tag::Name, "GN"),
    (Tag::Black, "PB"),
    (Tag::White, "PW"),
    (Tag::BlackRating, "RB"),
    (Tag::WhiteRating, "RW"),
];

/// GGF has no escapes, so in a name its own marks are written as their full-width twins.
const TWINS: [(char, char); 4] = [('[', '［'), (']', '］'), ('\\', '＼'), (';', '；')];

/// An invisible character, which follows a twin that was in the name itself.
const AS_WRITTEN: char = '\u{2060}';

const UNTIMED: &str = "0";

const GIVEN: &str = "GIVEN";

/// Reads one game from `(;` to `;)`, with its clocks and the time of each move.
pub(crate) fn parse(text: &str) -> Result<Record, Fault> {
    if !text.trim_start().starts_with('(') {
        return Err(Fault::new(format_args!("{} is not GGF, which starts with \"(;\"", quote(text))));
    }
    record(&GameText::parse(text)?)
}

pub(super) fn record(source: &GameText) -> Result<Record, Fault> {
    let mut record = Record::starting_at(start(source)?);
    for property in source.properties() {
        match &*property.key {
            "B" => play(&mut record, Side::X, &property.plain())?,
            "W" => play(&mut record, Side::O, &property.plain())?,
            "GM" | "BO" | "RE" => {}
            "TI" | "TB" | "TW" if !has_more_than_a_clock(property.value) => {}
            "TY" if property.plain().parse::<u8>().is_ok() => {}
            key if property.value.is_ascii() || !is_ours(source) => add_tag(&mut record, key, property.value),
            key => add_tag(&mut record, key, &unescape(property.value)),
        }
    }
    record.note_xot(&source.get("TY").unwrap_or_default());
    for (side, key) in [(Side::X, "TB"), (Side::O, "TW")] {
        // A game with no time is untimed, and so is a side with a bare `0`. One with `0:00` has run out.
        let clock = match source.get(key) {
            Some(own) => clock(&own).filter(|_| own != UNTIMED),
            None => source.get("TI").and_then(|both| clock(&both)).filter(|&both| both != Clock::default()),
        };
        if let Some(clock) = clock {
            record.set_clock(side, clock);
        }
    }
    record.set_claim(source.get("RE").and_then(|text| claim(&text, source.number("KM").unwrap_or_default())));
    Ok(record)
}

/// A comment of the form `NAME=TEXT` holds a tag that GGF has no key for.
fn add_tag(record: &mut Record, key: &str, text: &str) {
    let commented = text.split_once('=').filter(|(name, _)| key == "CO" && is_tag_name(name));
    let (name, text) = commented.unwrap_or((key, text));
    if let Some(&(tag, _)) = TAGS.iter().find(|(_, known)| *known == name) {
        return record.add_tag(tag, text);
    }
    let tree = record.tree_mut();
    match (name, text.parse()) {
        ("CO", _) => tree.annotation_mut(tree.end()).add_comment(text),
        (GIVEN, Ok(plies)) => tree.header.given_plies = plies,
        _ if commented.is_some() => tree.header.add_other_tag(name, text),
        _ => tree.header.add_other_tag(&format!("GGF_{key}"), text),
    }
}

fn escape(name: &str) -> String {
    let escaped = |c| match TWINS.iter().find(|twins| twins.0 == c || twins.1 == c) {
        Some(&(_, twin)) => [Some(twin), (twin == c).then_some(AS_WRITTEN)],
        None => [Some(c), None],
    };
    name.chars().flat_map(escaped).flatten().collect()
}

fn unescape(value: &str) -> String {
    let (mut name, mut rest) = (String::new(), value.chars().peekable());
    while let Some(c) = rest.next() {
        let twins = TWINS.iter().find(|twins| twins.1 == c && rest.next_if_eq(&AS_WRITTEN).is_none());
        name.push(twins.map_or(c, |twins| twins.0));
    }
    name
}

/// Whether the game has the shape that [`write`] gives it. In any other, a twin is only itself.
fn is_ours(source: &GameText) -> bool {
    let has_capitals = ["B", "W"]
        .iter()
        .filter_map(|key| source.get(key))
        .any(|next| next.starts_with(|c| matches!(c, 'A'..='H')));
    source
        .get("PC")
        .and(source.get("RE"))
        .and(source.get("BO"))
        .is_some_and(|board| board.matches(' ').count() == 2)
        && !has_capitals
}

fn start(source: &GameText) -> Result<Position, Fault> {
    let name = source.get("GM").unwrap_or("othello".into());
    let game = match name.to_lowercase().as_str() {
        "othello" | "reversi" => Game::Othello,
        "tictactoe" => Game::TicTacToe,
        _ => return Err(Fault::new(format_args!("the game is {}, not Othello", quote(&name)))),
    };
    let kind = source.get("TY").unwrap_or_default();
    if kind.contains(['a', 'A']) {
        return Err(Fault::new(format_args!("type {} is anti-Othello, where fewer discs win", quote(&kind))));
    }
    let board = source.get("BO");
    let sized = board.as_deref().unwrap_or(kind.trim_start_matches(char::is_alphabetic));
    let cells = sized.trim_start_matches(|c: char| c.is_ascii_digit());
    let size = &sized[..sized.len() - cells.len()];
    if !size.is_empty() && size.parse() != Ok(game.size()) {
        return Err(Fault::new(format_args!("the board's size is {}, not {}", quote(size), game.size())));
    }
    if board.is_none() {
        return Ok(Position::start(game));
    }
    match board::read_whole(game, cells.trim_start()) {
        Ok((position, "")) => Ok(position),
        Ok((_, extra)) => Err(Fault::new(format_args!("BO: {} follows the side to move", quote(extra)))),
        Err(fault) => Err(Fault::new(format_args!("BO: {fault}"))),
    }
}

/// `f5/evaluation/seconds`, of which only the move must be there.
fn play(record: &mut Record, side: Side, text: &str) -> Result<(), Fault> {
    let mut parts = text.split('/');
    let word = parts.next().unwrap_or_default();
    let next = tokens::whole_move(record.game(), word).ok_or_else(|| record.not_a_move(word))?;
    let plies_before = record.history().plies().len();
    record.play(Some(side), next)?;
    let (evaluation, time) = (parts.next().and_then(decimal), parts.next().and_then(read_time));
    if record.history().plies().len() > plies_before && (evaluation.is_some() || time.is_some()) {
        let tree = record.tree_mut();
        let said = tree.annotation_mut(tree.end());
        (said.value, said.time) = (evaluation.map(|discs| for_side(side, discs)), time);
    }
    Ok(())
}

/// Turns a value for `side`, as GGF has it, into one for `x`, or back. Zero keeps its sign.
fn for_side(side: Side, discs: f64) -> f64 {
    if side == Side::X { discs } else { 0.0 - discs }
}

/// `main/increment/grace`, each of which may have a count of moves after a comma.
fn clock(text: &str) -> Option<Clock> {
    let mut times = text.split('/').map(|part| part.split(',').next().and_then(read_time));
    Some(Clock::new(times.next()??, times.next().flatten().unwrap_or_default()))
}

/// Whether it has a grace time or a count of moves, and so is kept as a tag too.
fn has_more_than_a_clock(text: &str) -> bool {
    let is_set = |part: &str| part.contains(|c| matches!(c, '1'..='9'));
    text.split('/').skip(2).chain(text.split(',').skip(1)).any(is_set)
}

fn claim(text: &str, komi: f64) -> Option<Claim> {
    let (lead, ending) = text.split_once(':').unwrap_or((text, ""));
    let claim = Claim::new(Stated::Margin { lead: decimal(lead)?, komi }, text);
    Some(match ending {
        "r" | "R" => claim.won_by(Forfeit::Resignation),
        "t" | "T" => claim.won_by(Forfeit::Time),
        _ => claim,
    })
}

/// The game on one line, without a newline.
pub(crate) fn write(record: &Record) -> String {
    let game = record.game();
    let mut text = format!("(;GM[{}]", if game == Game::Othello { "Othello" } else { "TicTacToe" });
    for (tag, key) in TAGS {
        let value = escape(record.tag(tag).unwrap_or_default());
        if !value.is_empty() || matches!(tag, Tag::Site | Tag::Black | Tag::White) {
            let _ = if has_own_property(tag, &value) {
                write!(text, "{key}[{value}]")
            } else {
                write!(text, "CO[{key}={value}]")
            };
        }
    }
    let tree = record.tree();
    let given = Some(tree.header.given_plies).filter(|&plies| plies > 0).map(|plies| plies.to_string());
    for (name, value) in tree.header.other_tags().chain(given.as_deref().map(|plies| (GIVEN, plies))) {
        let _ = write!(text, "CO[{name}={}]", escape(value));
    }
    let comment = tree.annotation(NodeId::ROOT).comment();
    if !comment.is_empty() {
        let name = if comment.contains('=') { "CO=" } else { "" };
        let _ = write!(text, "CO[{name}{}]", escape(comment).replace('\n', " "));
    }
    let start = record.history().start();
    let (size, cells) = (game.size(), start.cells().replace('X', "*"));
    let turn = if start.turn() == Side::X { '*' } else { 'O' };
    let _ = write!(text, "RE[{}]{}TY[{size}]BO[{size} {cells} {turn}]", result(record), clocks(record));
    for (ply, node) in record.history().plies().iter().zip(tree.line(tree.end())) {
        text.push_str(if ply.before.turn() == Side::X { "B[" } else { "W[" });
        let _ = match ply.played {
            Move::Place(square) => write!(text, "{square}"),
            Move::Pass => write!(text, "PA"),
        };
        let &Annotation { value, time, .. } = tree.annotation(node);
        let evaluation = value.map(|discs| format!("{:.2}", for_side(ply.before.turn(), discs)));
        let _ = match (evaluation, time) {
            (None, None) => write!(text, "]"),
            (Some(discs), None) => write!(text, "/{discs}]"),
            (discs, Some(time)) => write!(text, "/{}/{}]", discs.unwrap_or_default(), seconds(time)),
        };
    }
    text + ";)"
}

/// NBoard refuses a game for a key that GGF lacks, such as these three of SGF's, or for a rating
/// that is no number. Those go in a comment.
fn has_own_property(tag: Tag, value: &str) -> bool {
    match tag {
        Tag::Event | Tag::Round | Tag::Name => false,
        Tag::BlackRating | Tag::WhiteRating => value.parse().is_ok_and(f64::is_finite),
        _ => true,
    }
}

fn result(record: &Record) -> String {
    match (record.history().position().final_score(Side::X), record.tree().defeat()) {
        (Some(lead), _) => format!("{lead:+}.000"),
        (None, Some(Defeat { loser, by })) => {
            let sign = if loser == Side::O { '+' } else { '-' };
            format!("{sign}64.000:{}", if by == Forfeit::Time { 't' } else { 'r' })
        }
        (None, None) => "?".into(),
    }
}

/// NBoard and NTest read `59.5` as days and hours, so a clock is whole seconds, and at least one.
fn clocks(record: &Record) -> String {
    let minutes = |seconds: u64| format!("{}:{:02}", seconds / 60, seconds % 60);
    let [black, white] = [Side::X, Side::O].map(|side| {
        match record.clock(side).map(|clock| (clock.remaining.as_secs().max(1), clock.increment.as_secs())) {
            None => UNTIMED.into(),
            Some((main, 0)) => minutes(main),
            Some((main, increment)) => format!("{}/{}", minutes(main), minutes(increment)),
        }
    });
    if black == white { format!("TI[{black}]") } else { format!("TB[{black}]TW[{white}]") }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn clocks_and_move_times_are_read_and_written() {
        let record =
            parse("(;GM[Othello]TB[1:01:40/5/2:00]TW[59.5]B[D3//2.345]W[c3/-1.50/4.0E-3]B[b3];)").unwrap();
        let seconds = Duration::from_secs_f64;
        assert_eq!(record.clock(Side::X), Some(Clock::new(seconds(3700.0), seconds(5.0))));
        assert_eq!(record.clock(Side::O), Some(Clock::new(seconds(59.5), Duration::ZERO)));
        let tree = record.tree();
        let [second, third] = [1, 2].map(|ply| tree.annotation(tree.line(tree.end())[ply]));
        assert_eq!((second.value, second.time), (Some(1.5), Some(seconds(0.004))));
        assert!(third.is_empty());
        let text = write(&record);
        assert!(text.contains("TB[61:40/0:05]TW[0:59]"), "{text}");
        assert!(text.ends_with("B[d3//2.345]W[c3/-1.50/0.004]B[b3];)"), "{text}");
    }

    #[test]
    fn a_side_with_no_time_left_still_has_a_clock() {
        let clock = |times| parse(&format!("(;GM[Othello]{times};)")).unwrap().clock(Side::X);
        assert_eq!(["TB[0:00]TW[0:05]", "TI[1:00]TB[00:00//0:00]"].map(clock), [Some(Clock::default()); 2]);
        assert_eq!(["TI[0]", "TI[0:00]", "TB[0]TW[0:05]"].map(clock), [None; 3]);
    }

    #[test]
    fn a_clock_is_written_in_whole_seconds_and_never_as_zero() {
        let text = write(&parse("(;GM[Othello]TB[0.4/0.1]TW[0:00/2.5];)").unwrap());
        assert!(text.contains("TB[0:01]TW[0:01/0:02]"), "{text}");
    }

    #[test]
    fn what_nboard_would_refuse_is_kept_in_comments() {
        let record = parse("(;GM[Othello]EV[Open=A]RO[3]GN[Tiger]RB[1720.5]RW[dan]CO[x=y]B[f5];)").unwrap();
        let text = write(&record);
        assert!(
            text.contains("CO[EV=Open=A]CO[RO=3]CO[GN=Tiger]PB[]PW[]RB[1720.5]CO[RW=dan]CO[x=y]RE[?]"),
            "{text}"
        );
        assert_eq!(parse(&text).unwrap(), record);
    }

    #[test]
    fn a_bracket_in_a_name_keeps_its_width() {
        let mut record = parse("(;GM[Othello]PW[［高橋］]B[f5];)").unwrap();
        record.add_tag(Tag::Black, "［a］ [b]；;");
        let again = parse(&write(&record)).unwrap();
        assert_eq!(
            [Side::X, Side::O].map(|side| again.player(side)),
            [Some("［a］ [b]；;"), Some("［高橋］")]
        );
    }

    #[test]
    fn a_time_that_is_no_duration_is_left_out() {
        let record = parse("(;GM[Othello]TI[1e400]B[d3/nan/-1]W[c3//1e30];)").unwrap();
        assert_eq!(record.tree(), parse("(;GM[Othello]B[d3]W[c3];)").unwrap().tree());
    }
}
