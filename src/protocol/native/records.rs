//! What a GUI needs in order to hold no file format and no rules: `load`, `export`, `games` and `history`.

use std::fmt;
use std::ops::RangeInclusive;

use super::reply::{self, Answer, ok};
use crate::game::{Header, History, Outcome, Side};
use crate::protocol::Session;
use crate::protocol::context::Context;
use crate::protocol::fault::{Code, Fault};
use crate::protocol::link::Link;
use crate::protocol::load::{Source, load, open};
use crate::record::svg::{Diagram, sheet};
use crate::record::{Format, Place, Problem, Reading, Record, Tag};
use crate::support::text::printable;

/// A tag as the protocol spells it.
#[derive(Clone, Copy, Debug)]
pub(super) struct TagName(&'static str, pub(super) Tag);

impl TagName {
    pub(super) const ALL: &[Self] = &[
        Self("black", Tag::Black),
        Self("white", Tag::White),
        Self("black-rating", Tag::BlackRating),
        Self("white-rating", Tag::WhiteRating),
        Self("event", Tag::Event),
        Self("site", Tag::Site),
        Self("date", Tag::Date),
        Self("round", Tag::Round),
        Self("name", Tag::Name),
    ];
}

impl fmt::Display for TagName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0)
    }
}

/// Gives each good game of `source` to `take`, tells the client of the rest, and counts the games.
pub(super) fn read_all(
    command: &str,
    source: Source,
    context: &mut Context,
    mut take: impl FnMut(Place, &Record, &mut dyn Link),
) -> Result<usize, Fault> {
    let readings = open(source, context)?;
    let (count, is_stopped) = context.interruptibly(false, |_, cancel, link| {
        let mut count = 0;
        for reading in readings.take_while(|_| !cancel.poll()) {
            match reading {
                Reading::Game(place, record) => {
                    count += 1;
                    take(Place { game: place.game.or(Some(count)), ..place }, &record, link);
                }
                Reading::Warning(problem) => link.send(&remark("warning", &problem)),
                Reading::Error(problem) | Reading::Broken(problem) => {
                    link.send(&remark("unreadable", &problem))
                }
            }
        }
        count
    });
    if is_stopped {
        return Err(Code::Stopped.fault(format_args!("{command} was stopped after {count}")));
    }
    Ok(count)
}

/// Sends each game's lines as it is read, since a file may hold a million.
pub(super) fn games(source: Source, context: &mut Context) -> Result<Answer, Fault> {
    let count = read_all("games", source, context, |place, record, link| {
        let (history, header) = (record.history(), &record.tree().header);
        let counts = [Side::X, Side::O].map(|side| history.position().count(side));
        link.send(&game_lines(&place, history.squares_played(), record.outcome(), counts, header));
    })?;
    Ok(vec![format!("ok {count}")])
}

fn remark(word: &str, problem: &Problem) -> String {
    format!("{word} {}", printable(&problem.to_string()))
}

/// A `game` line, and the `tag` lines that follow it.
pub(super) fn game_lines(
    place: &Place,
    squares: usize,
    outcome: Option<Outcome>,
    [x, o]: [usize; 2],
    header: &Header,
) -> String {
    let (number, result) =
        (place.game.unwrap_or(1), outcome.map_or("none".to_owned(), |end| end.to_string()));
    let tags = tag_lines(header).map(|line| format!("\n{line}"));
    format!("game {number} squares {squares} result {result} x {x} o {o}{}", tags.collect::<String>())
}

pub(super) fn tag_lines(header: &Header) -> impl Iterator<Item = String> {
    TagName::ALL.iter().filter_map(|name| Some(format!("tag {name} {}", header.tag(name.1)?)))
}

pub(super) fn history(history: &History) -> Answer {
    let plies = (1..).zip(history.plies()).map(|(number, ply)| {
        let (side, after) = (ply.before.turn(), ply.before.after(ply.played));
        format!("ply {number} side {side} move {} cells {} turn {}", ply.played, after.cells(), after.turn())
    });
    let start = history.start();
    plies.chain([format!("ok game {} cells {} turn {}", start.game(), start.cells(), start.turn())]).collect()
}

pub(super) fn load_game(source: Source, number: usize, context: &mut Context) -> Result<Answer, Fault> {
    let (record, warnings) = load(source, number, context)?;
    context.session.set_tree(record.into_tree());
    let result = reply::result(&context.position());
    Ok(ok(warnings.iter().map(|warning| remark("warning", warning)).chain(result)))
}

/// The whole game, after a warning of anything that the format leaves out.
pub(super) fn export_tree(format: Format, record: &Record) -> Result<Answer, Fault> {
    let warning = format.warn_of(&format.omissions(record)).map(|text| format!("warning {text}"));
    Ok(warning.into_iter().chain(export(format, record)?).collect())
}

/// Just the moves of `history`, under `header`.
pub(super) fn export_line(format: Format, history: &History, header: &Header) -> Result<Answer, Fault> {
    let mut record = Record::from(history.clone());
    record.tree_mut().header = header.clone();
    export(format, &record)
}

fn export(format: Format, record: &Record) -> Result<Answer, Fault> {
    Ok(record_lines(&format.write(record).map_err(|fault| Code::Unsupported.fault(fault))?))
}

/// These `moves` of the line up to the current node, as SVG.
pub(super) fn diagram(moves: RangeInclusive<usize>, session: &Session) -> Result<Answer, Fault> {
    let mut record = Record::from(session.history().clone());
    record.tree_mut().header = session.tree().header.clone();
    let diagram = Diagram::new(&record, moves).map_err(|fault| Code::NoNode.fault(fault))?;
    Ok(record_lines(&sheet(&[diagram])))
}

fn record_lines(text: &str) -> Answer {
    ok(text.trim_end().split('\n').map(|line| format!("record {line}").trim_end().to_owned()))
}
