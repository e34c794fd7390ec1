//! The stream of games in one input: it numbers them, and gives every problem its place.

use std::collections::VecDeque;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::date::Date;
use super::detect;
use super::model::{Record, Tag};
use super::problem::{Fault, NO_GAMES, Place, Problem};
use super::reader::{Found, Hints, Reader};
use crate::game::Game;
use crate::support::text::{Charset, TextError};

/// One step through an input.
#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "nearly every value is a game")]
#[non_exhaustive]
pub enum Reading {
    /// A legal game, and where it is.
    Game(Place, Record),
    /// Something was passed over or looks wrong. A warning about a game follows that game.
    Warning(Problem),
    /// A game is lost. Reading goes on.
    Error(Problem),
    /// The rest of the input cannot be read.
    Broken(Problem),
}

/// The games of an input in any format, read as they are asked for.
/// An input with no game in it gives an error.
///
/// ```
/// use banmen::{Format, Game, Games, Side};
///
/// let text = "(;GM[Othello]PB[Ann]B[F5]W[D6];)";
/// let (record, _warnings) = Games::new(text.as_bytes(), "the text", Game::Othello)?.select(1)?;
/// assert_eq!(record.player(Side::X), Some("Ann"));
/// assert_eq!(Format::Moves.write(&record)?, "f5d6\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Games<'a> {
    reader: Option<Box<dyn Reader + 'a>>,
    place: Place,
    count: usize,
    warnings: VecDeque<Problem>,
    charset: Charset,
    has_told_encoding: bool,
}

impl<'a> Games<'a> {
    /// Reads a file. `game` is the one that bare move lists are taken to be. The other formats name their own.
    pub fn open(path: &Path, game: Game) -> Result<Self, Problem> {
        Self::open_with(path, game.into())
    }

    pub(crate) fn open_with(path: &Path, hints: Hints) -> Result<Self, Problem> {
        let place = Place::of_file(path);
        let file = File::open(path).map_err(|cause| place.problem(cause))?;
        Self::start(file, Some(path), place, hints)
    }

    /// Reads a stream or, through `as_bytes`, a string. `name` stands for it in messages.
    pub fn new(source: impl Read + Send + 'a, name: &str, game: Game) -> Result<Self, Problem> {
        Self::new_with(source, name, game.into())
    }

    pub(crate) fn new_with(source: impl Read + Send + 'a, name: &str, hints: Hints) -> Result<Self, Problem> {
        Self::start(source, None, Place::named(name), hints)
    }

    fn start(
        source: impl Read + Send + 'a,
        path: Option<&Path>,
        place: Place,
        hints: Hints,
    ) -> Result<Self, Problem> {
        let charset = Charset::declared_by(detect::declared_encoding);
        let (reader, warnings) = detect::reader(source, path, &place, hints, charset.clone())?;
        let (reader, warnings) = (Some(reader), warnings.into());
        Ok(Self { reader, place, count: 0, warnings, charset, has_told_encoding: false })
    }

    /// The game with this number, counted from 1, and the warnings about it.
    pub fn select(self, number: usize) -> Result<(Record, Vec<Problem>), Problem> {
        self.find_game(number).map(|(_, record, warnings)| (record, warnings))
    }

    pub(crate) fn find_game(mut self, number: usize) -> Result<(Place, Record, Vec<Problem>), Problem> {
        let (mut last, mut damage) = (0, None);
        while let Some(reading) = self.next() {
            match reading {
                Reading::Game(place, record) if place.game == Some(number) => {
                    return Ok((place, record, self.warnings.into()));
                }
                Reading::Error(problem) if problem.place.game == Some(number) => return Err(problem),
                Reading::Broken(problem) => return Err(problem),
                Reading::Error(problem) if problem.place.game.is_none() => damage = damage.or(Some(problem)),
                Reading::Game(place, _) | Reading::Error(Problem { place, .. }) => {
                    last = last.max(place.game.unwrap_or_default());
                }
                Reading::Warning(_) => {}
            }
            self.has_told_encoding = false;
        }
        let missing = format!("there is no game {number}; the last is game {last}");
        Err(damage.unwrap_or_else(|| self.place.problem(missing)))
    }

    fn game(&mut self, line: Option<usize>, read: Result<Record, Fault>) -> Reading {
        self.count += 1;
        let game = self.reader.as_ref().and_then(|reader| reader.number(self.count));
        let place = Place { game, line, ..self.place.clone() };
        if let Some(guess) = self.charset.guess().filter(|_| !self.has_told_encoding) {
            self.has_told_encoding = true;
            self.warnings.push_back(self.place.problem(format_args!(
                "the text is not UTF-8, so it is read as {}; --encoding names another",
                guess.name()
            )));
        }
        match read {
            Ok(record) => {
                let doubt = record.tag(Tag::Date).and_then(Date::doubt);
                self.warnings.extend(record.warnings().chain(doubt).map(|warning| place.problem(warning)));
                Reading::Game(place, record)
            }
            Err(fault) => Reading::Error(place.problem(fault)),
        }
    }
}

impl Iterator for Games<'_> {
    type Item = Reading;

    fn next(&mut self) -> Option<Reading> {
        if let Some(warning) = self.warnings.pop_front() {
            return Some(Reading::Warning(warning));
        }
        Some(match self.reader.as_mut()?.next_found() {
            Ok(Some(Found::Game(line, read))) => self.game(line, read),
            Ok(Some(Found::Warning(line, cause))) => {
                Reading::Warning(Place { line, ..self.place.clone() }.problem(cause))
            }
            Ok(Some(Found::Error(fault))) => Reading::Error(self.place.problem(fault)),
            Err(error @ TextError::TooLong { line }) => self.game(Some(line), Err(Fault::new(error))),
            Err(TextError::Io(cause)) => {
                self.reader = None;
                Reading::Broken(self.place.problem(cause))
            }
            Ok(None) => {
                self.reader = None;
                return (self.count == 0).then(|| Reading::Error(self.place.problem(NO_GAMES)));
            }
        })
    }
}
