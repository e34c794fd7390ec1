//! The format of a transcript, line by line.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, space0, space1};
use nom::combinator::{eof, opt, rest, value};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::protocol::driver::Input;
use crate::protocol::words::is_blank;
use crate::support::text::{Charset, Lines};

const MAGIC: &str = "banmen-transcript";
const VERSION: &str = "1";

/// Comes before the reply of a search that may end differently another time.
pub(super) const UNREPEATABLE: &str = "#! unrepeatable";
const END_OF_INPUT: &str = "#! end-of-input";
const LONG_LINE: &str = "#! long-line";

/// Why a transcript cannot be checked, and the line at fault if there is one.
#[derive(Debug)]
pub(crate) struct Failure {
    pub(super) line: Option<usize>,
    pub(super) cause: String,
}

impl Failure {
    pub(super) fn new(line: impl Into<Option<usize>>, cause: impl Display) -> Self {
        Self { line: line.into(), cause: cause.to_string() }
    }

    pub(super) fn no_answer(line: impl Into<Option<usize>>, timeout: Duration) -> Self {
        Self::new(line, format_args!("no answer in {} s; --timeout allows longer", timeout.as_secs()))
    }
}

/// What a line of a transcript means.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    /// A comment, a blank line or the first line.
    Note,
    Send(Input),
    Expect(String),
    Unrepeatable,
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) line: usize,
    /// The line as it was written.
    pub(super) text: String,
    pub(super) meaning: Meaning,
}

impl Entry {
    pub(super) fn input(&self) -> Option<&Input> {
        if let Meaning::Send(input) = &self.meaning { Some(input) } else { None }
    }

    pub(super) fn pattern(&self) -> Option<&str> {
        if let Meaning::Expect(pattern) = &self.meaning { Some(pattern) } else { None }
    }
}

/// Lines that are sent together, as through a pipe, and the lines expected after them.
pub(super) type Round = Vec<Entry>;

/// A transcript that has at least one command.
#[derive(Clone, Debug)]
pub(crate) struct Transcript {
    /// The starting flags, and the line that gives them.
    pub(super) flags: Option<(usize, Vec<String>)>,
    pub(super) rounds: Vec<Round>,
}

impl Transcript {
    pub(crate) fn read(source: impl Read + Send) -> Result<Self, Failure> {
        let (mut flags, mut entries) = (None, Vec::<Entry>::new());
        let lines = Lines::of_file(source, None, Charset::default());
        for (line, read) in (1..).zip(lines.map_err(|cause| Failure::new(None, cause))?) {
            let text = read.map_err(|cause| Failure::new(line, cause))?.text;
            let meaning = match header(&text) {
                Ok(_) if flags.is_some() || entries.iter().any(|entry| entry.meaning != Meaning::Note) => {
                    Err(format!("`#! {MAGIC}` must come once, before the first command"))
                }
                Ok((_, words)) => {
                    starting_flags(words).map(|words| flags = Some((line, words))).map(|()| Meaning::Note)
                }
                Err(_) => meaning(&text),
            };
            entries.push(Entry { line, meaning: meaning.map_err(|cause| Failure::new(line, cause))?, text });
        }
        let is_command = |input: &Input| match input {
            Input::Line(line) => !is_blank(line),
            other => *other == Input::TooLong,
        };
        if !entries.iter().filter_map(Entry::input).any(is_command) {
            return Err(Failure::new(None, "there are no commands; a line to send starts with `> `"));
        }
        Ok(Self { flags, rounds: rounds(entries) })
    }

    /// Whether a command or a starting flag has a path that ends in `name`.
    pub(super) fn names_file(&self, name: &str) -> bool {
        let sent =
            self.rounds.iter().flatten().filter(|entry| entry.input().is_some()).map(|entry| &entry.text);
        let is_edge = |letter: char| letter.is_whitespace() || "/\\\"'=".contains(letter);
        sent.chain(self.flags.iter().flat_map(|(_, words)| words)).any(|text| {
            text.match_indices(name).any(|(at, _)| {
                text[..at].chars().next_back().is_none_or(is_edge)
                    && text[at + name.len()..].chars().next().is_none_or(is_edge)
            })
        })
    }
}

/// Whether the file reads as a transcript, or starts as a recording does, which a crash may have cut off.
pub(super) fn is_transcript(path: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    File::open(path)?.take(64).read_to_end(&mut start)?;
    Ok(header(&String::from_utf8_lossy(&start)).is_ok() || Transcript::read(File::open(path)?).is_ok())
}

fn header(text: &str) -> IResult<&str, &str> {
    preceded((space0, tag("#!"), space0, tag(MAGIC)), rest).parse(text)
}

fn starting_flags(words: &str) -> Result<Vec<String>, String> {
    match shell_words::split(words).map_err(|cause| format!("cannot read the flags: {cause}"))?.split_first()
    {
        Some((version, flags)) if version == VERSION => Ok(flags.to_vec()),
        Some((other, _)) => Err(format!("the format's version is {other:?}; this release reads {VERSION}")),
        None => Err(format!("the format's version is missing; write `#! {MAGIC} {VERSION}`")),
    }
}

fn meaning(text: &str) -> Result<Meaning, String> {
    let after = |mark| preceded((char(mark), opt(char(' '))), rest::<_, ()>);
    let directive = |name, meaning| value(Some(meaning), (tag(name), eof));
    // GTP ends each reply with an empty line. Those are neither recorded nor compared.
    let expect =
        |pattern: &str| if pattern.is_empty() { Meaning::Note } else { Meaning::Expect(pattern.into()) };
    let parsed = alt((
        after('>').map(|line| Some(Meaning::Send(Input::line(line)))),
        after('<').map(expect).map(Some),
        directive(UNREPEATABLE, Meaning::Unrepeatable),
        directive(END_OF_INPUT, Meaning::Send(Input::End)),
        directive(LONG_LINE, Meaning::Send(Input::TooLong)),
        value(None, (tag("#!"), space1)),
        value(Some(Meaning::Note), alt((tag("#"), eof))),
    ))
    .parse(text.trim());
    let start: String = text.trim().chars().take(40).collect();
    match parsed {
        Ok((_, Some(meaning))) => Ok(meaning),
        Ok((_, None)) => {
            Err(format!("{start:?} is not one of `{UNREPEATABLE}`, `{END_OF_INPUT}`, `{LONG_LINE}`"))
        }
        Err(_) => Err(format!("{start:?} must start with `> ` (sent), `< ` (expected) or `#` (a comment)")),
    }
}

/// A round ends with its last expected line, so a comment stays with the command below it.
fn rounds(entries: Vec<Entry>) -> Vec<Round> {
    let (mut rounds, mut round, mut notes) = (Vec::new(), Round::new(), Vec::new());
    for entry in entries {
        if entry.meaning == Meaning::Note {
            notes.push(entry);
            continue;
        }
        if entry.input().is_some() && round.last().is_some_and(|last| last.input().is_none()) {
            rounds.push(std::mem::take(&mut round));
        }
        round.append(&mut notes);
        round.push(entry);
    }
    round.append(&mut notes);
    rounds.push(round);
    rounds
}

/// The first line of a transcript.
pub(super) fn header_line(flags: &[String]) -> String {
    format!("#! {MAGIC} {VERSION} {}", shell_words::join(flags))
}

/// The line that sends `input`.
pub(super) fn send_line(input: &Input) -> String {
    match input {
        Input::Line(line) => format!("> {line}").trim_end().to_owned(),
        Input::TooLong => LONG_LINE.to_owned(),
        Input::End => END_OF_INPUT.to_owned(),
    }
}
