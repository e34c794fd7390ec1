//! The file of self-play games: a line that says how they were made, then fixed-size records.
//!
//! Records of one size make a torn last one easy to drop, and say at once where to resume.

use std::fs::{File, TryLockError};
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;

use crate::app::os::error_in;
use crate::game::othello::Board;
use crate::support::FileLock;

const SIGNATURE: &str = "banmen-games 1 ";

/// One square played. A forced pass before it is implied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct PackedPly {
    pub(super) square: u8,
    flags: u8,
    /// The search's score for the mover before the move, in hundredths of a disc, little-endian.
    score: [u8; 2],
}

impl PackedPly {
    const PLAYED: u8 = 1;
    const SCORED: u8 = 2;
    const BEST: u8 = 4;

    /// `is_best` says that the move is the one the search chose.
    pub(super) fn new(square: usize, score: Option<i32>, is_best: bool) -> Self {
        let flags = Self::PLAYED
            | if score.is_some() { Self::SCORED } else { 0 }
            | if is_best { Self::BEST } else { 0 };
        Self { square: square as u8, flags, score: (score.unwrap_or(0) as i16).to_le_bytes() }
    }

    pub(super) fn is_played(self) -> bool {
        self.flags & Self::PLAYED != 0
    }

    pub(super) fn score(self) -> Option<i32> {
        (self.flags & Self::SCORED != 0).then(|| i16::from_le_bytes(self.score).into())
    }

    pub(super) fn is_best(self) -> bool {
        self.flags & Self::BEST != 0
    }
}

/// A game from the usual start. Plies after its end are zeros.
pub(crate) type PackedGame = [PackedPly; 60];

/// A ply with the board before it.
pub(super) struct Step {
    pub(super) board: Board,
    pub(super) ply: PackedPly,
    pub(super) follows_pass: bool,
}

/// The steps of a game that [`read`] gave.
pub(super) fn replay(game: &PackedGame) -> Vec<Step> {
    replay_if_sound(game).expect("reading checks every game")
}

/// The steps of a game, unless it holds an illegal move or stops before its end.
fn replay_if_sound(game: &PackedGame) -> Option<Vec<Step>> {
    let mut board = Board::START;
    let step = |&ply: &PackedPly| {
        let follows_pass = board.moves() == 0;
        let before = if follows_pass { board.passed() } else { board };
        let square = usize::from(ply.square);
        let flips = (square < 64 && before.empties() >> square & 1 == 1).then(|| before.flips(square))?;
        board = before.played(square, flips);
        (flips != 0).then_some(Step { board: before, ply, follows_pass })
    };
    let steps = game.iter().take_while(|ply| ply.is_played()).map(step).collect::<Option<_>>()?;
    (board.moves() | board.passed().moves() == 0).then_some(steps)
}

fn first_damaged(games: &[PackedGame]) -> Option<usize> {
    games.par_iter().position_first(|game| replay_if_sound(game).is_none())
}

/// Reads every whole game in a file, and refuses the file if one is damaged.
pub(crate) fn read(path: &Path) -> anyhow::Result<Vec<PackedGame>> {
    let mut file = BufReader::new(File::open(path).map_err(error_in(path))?);
    read_header(&mut file, path)?;
    let games = read_records(&mut file, path)?;
    match first_damaged(&games) {
        Some(index) => Err(error_in(path)(format!("game {} is damaged", index + 1))),
        None => Ok(games),
    }
}

fn read_records(file: &mut impl Read, path: &Path) -> anyhow::Result<Vec<PackedGame>> {
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).map_err(error_in(path))?;
    Ok(bytes.chunks_exact(size_of::<PackedGame>()).map(bytemuck::pod_read_unaligned).collect())
}

fn read_header(file: &mut impl BufRead, path: &Path) -> anyhow::Result<String> {
    let mut header = Vec::new();
    file.take(1024).read_until(b'\n', &mut header).map_err(error_in(path))?;
    let header =
        String::from_utf8(header).ok().filter(|line| line.starts_with(SIGNATURE) && line.ends_with('\n'));
    header.ok_or_else(|| error_in(path)("it is not a version 1 file of self-play games"))
}

/// A file that games are added to.
pub(super) struct GameWriter<'a> {
    file: File,
    path: &'a Path,
    /// The sound games already in it.
    pub(super) count: u64,
}

impl<'a> GameWriter<'a> {
    /// Starts a file, or carries on with one that was made with the same `settings`. It carries on
    /// from the first game that is missing or damaged, as a power cut can leave one.
    pub(super) fn open(path: &'a Path, settings: &str) -> anyhow::Result<Self> {
        let failed = error_in::<std::io::Error>(path);
        let header = format!("{SIGNATURE}{settings}\n");
        let mut options = File::options();
        let mut file = FileLock::try_open(options.read(true).write(true).create(true), path).map_err(
            |cause| match cause {
                TryLockError::WouldBlock => error_in(path)("another run is writing to it"),
                TryLockError::Error(cause) => failed(cause),
            },
        )?;
        if file.metadata().map_err(&failed)?.len() == 0 {
            file.write_all(header.as_bytes()).map_err(&failed)?;
            return Ok(Self { file, path, count: 0 });
        }
        let mut reader = BufReader::new(&file);
        let found = read_header(&mut reader, path)?;
        if found != header {
            return Err(error_in(path)(format!(
                "it was begun with other settings: {}",
                found[SIGNATURE.len()..].trim_end()
            )));
        }
        let games = read_records(&mut reader, path)?;
        let sound = &games[..first_damaged(&games).unwrap_or(games.len())];
        file.seek(SeekFrom::Start((header.len() + size_of_val(sound)) as u64)).map_err(&failed)?;
        Ok(Self { file, path, count: sound.len() as u64 })
    }

    pub(super) fn append(&mut self, games: &[PackedGame]) -> anyhow::Result<()> {
        self.count += games.len() as u64;
        self.file.write_all(bytemuck::cast_slice(games)).map_err(error_in(self.path))
    }
}
