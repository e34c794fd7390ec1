//! The log of a match: a JSON Lines file from which it can be resumed, merged and reported.

mod line;
mod reader;

use std::fs::{File, TryLockError};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;

use self::line::{GameLine, Header};
use self::reader::Reader;
use super::finished::FinishedGame;
use super::numbers::Numbers;
use super::openings::OpeningSource;
use super::plan::{Identity, Plan};
use super::scoreboard::{Results, Scoreboard};
use crate::app::os::error_in;
use crate::game::Side;
use crate::support::FileLock;

/// How many of its logged games an `expert` must play again, where the log does not say which one it was.
const GAMES_TO_REPLAY: usize = 4;

/// A log that exists and is locked, with what it holds. It has not been changed yet.
pub(crate) struct EarlierLog {
    path: PathBuf,
    file: File,
    contents: Option<Contents>,
    sound_bytes: u64,
    lacks_newline: bool,
}

/// The games of one or more logs of one match.
struct Contents {
    header: Header,
    scoreboard: Scoreboard,
    numbers: Numbers,
    /// The first few games of each player, with its side in them.
    samples: Vec<Vec<(Side, FinishedGame)>>,
}

impl Contents {
    fn new(header: Header) -> Self {
        let samples = vec![Vec::new(); header.identity.players.len()];
        Self { scoreboard: Scoreboard::new(&header.identity), header, numbers: Numbers::default(), samples }
    }

    fn absorb(&mut self, reader: &mut Reader<'_>) -> anyhow::Result<()> {
        while let Some(game) = reader.next_game()? {
            if !self.numbers.insert(game.number) {
                let advice = "give each log once, and split a match one way only";
                return Err(reader.fault(format!("game {} has been read already; {advice}", game.number)));
            }
            let identity = &self.header.identity;
            for (side, player) in
                [Side::X, Side::O].into_iter().zip(identity.players_of(identity.fixture(game.number)))
            {
                if self.samples[player].len() < GAMES_TO_REPLAY {
                    self.samples[player].push((side, game.clone()));
                }
            }
            self.scoreboard.add(game);
        }
        self.header.games = reader.header.iter().map(|header| header.games).fold(self.header.games, u64::max);
        Ok(())
    }

    /// Fails unless `plan` carries on this match. An `expert` that the log does not identify takes the
    /// logged one's revision, if it makes the same moves.
    fn admit(&self, plan: &mut Plan) -> Result<(), String> {
        let logged = &self.header.identity;
        let mut unproven = Vec::new();
        for (index, (old, new)) in logged.players.iter().zip(&mut plan.identity.players).enumerate() {
            if old.revision.as_ref().is_some_and(|revision| plan.players[index].may_have_been(revision)) {
                new.revision.clone_from(&old.revision);
                unproven.push(index);
            }
        }
        if let Some(difference) = difference(&self.header, plan) {
            return Err(format!(
                "it holds a match with {difference}; repeat its command to resume it, or name another log"
            ));
        }
        let differs = |&player: &usize| {
            let samples = &self.samples[player];
            samples.is_empty()
                || !samples.iter().all(|(side, game)| {
                    let opening =
                        plan.openings.of_round(logged.game, logged.seed, logged.fixture(game.number).round);
                    plan.players[player].would_play(
                        *side,
                        logged.seeds(game.number)[*side as usize],
                        &opening,
                        &game.sheet,
                    )
                })
        };
        unproven.into_iter().find(differs).map_or(Ok(()), |player| {
            Err(format!(
                "its {} is of an earlier release, and this one's is not sure to make the same moves; \
                 `banmen report` still reads it, and more games need another log",
                logged.players[player].name
            ))
        })
    }
}

impl EarlierLog {
    /// Reads the log at `path`, unless there is none.
    pub(crate) fn open(path: &Path) -> anyhow::Result<Option<Self>> {
        if !path.exists() {
            return Ok(None);
        }
        if !path.is_file() {
            return Err(error_in(path)("a log must be an ordinary file"));
        }
        let file = open_locked(path, false)?;
        let mut reader = Reader::new(path, &file)?;
        let mut contents = reader.header.clone().map(Contents::new);
        contents.iter_mut().try_for_each(|contents| contents.absorb(&mut reader))?;
        let Reader { sound_bytes, lacks_newline, .. } = reader;
        Ok(Some(Self { path: path.into(), file, contents, sound_bytes, lacks_newline }))
    }

    pub(crate) fn seed(&self) -> Option<u64> {
        self.contents.as_ref().map(|contents| contents.header.identity.seed)
    }

    /// The number of games in each pairing.
    pub(crate) fn games(&self) -> Option<u64> {
        self.contents.as_ref().map(|contents| contents.header.games)
    }

    /// Whether its games began at the usual start.
    pub(crate) fn has_no_openings(&self) -> bool {
        self.contents
            .as_ref()
            .is_some_and(|contents| contents.header.identity.openings == OpeningSource::Start)
    }

    /// Readies the log for the rest of `plan`, and returns it with the totals so far.
    pub(crate) fn resume(self, plan: &mut Plan) -> anyhow::Result<(LogFile, Scoreboard)> {
        let Self { path, file, contents, sound_bytes, lacks_newline } = self;
        contents.iter().try_for_each(|contents| contents.admit(plan)).map_err(error_in(&path))?;
        let needs_header = contents.as_ref().is_none_or(|contents| contents.header.games < plan.games);
        let Contents { scoreboard, numbers, .. } =
            contents.unwrap_or_else(|| Contents::new(Header::new(plan)));
        file.set_len(sound_bytes).map_err(error_in(&path))?;
        let log = LogFile { path, file: Mutex::new(file), numbers, is_unused: AtomicBool::new(false) };
        if lacks_newline {
            log.write(b"\n")?;
        }
        if needs_header {
            log.write_lines([Header::new(plan)])?;
        }
        Ok((log, scoreboard))
    }
}

fn difference(logged: &Header, plan: &Plan) -> Option<String> {
    let shard = (logged.shard != plan.shard).then(|| format!("shard {}, not {}", logged.shard, plan.shard));
    let games = (logged.games > plan.games).then(|| format!("{} games, not {}", logged.games, plan.games));
    logged.identity.difference(&plan.identity).or(shard).or(games)
}

fn open_locked(path: &Path, is_new: bool) -> anyhow::Result<File> {
    FileLock::try_open(File::options().read(true).write(true).create_new(is_new), path).map_err(|cause| {
        match cause {
            TryLockError::WouldBlock => error_in(path)("another match is writing to this log"),
            TryLockError::Error(cause) => error_in(path)(cause),
        }
    })
}

/// A log that games are being added to.
pub(crate) struct LogFile {
    path: PathBuf,
    file: Mutex<File>,
    /// The games that it held when it was opened.
    numbers: Numbers,
    /// Whether this run made the file and has added no game to it.
    is_unused: AtomicBool,
}

impl LogFile {
    pub(crate) fn create(path: &Path, plan: &Plan) -> anyhow::Result<Self> {
        let log = Self {
            path: path.into(),
            file: Mutex::new(open_locked(path, true)?),
            numbers: Numbers::default(),
            is_unused: AtomicBool::new(true),
        };
        log.write_lines([Header::new(plan)])?;
        Ok(log)
    }

    /// Takes back the log of a match that never began, which would refuse the corrected command.
    pub(crate) fn remove_if_unused(self) {
        if self.is_unused.into_inner() {
            let _ = std::fs::remove_file(self.path);
        }
    }

    pub(super) fn held_before(&self, number: u64) -> bool {
        self.numbers.contains(number)
    }

    pub(super) fn append(&self, identity: &Identity, games: &[FinishedGame]) -> anyhow::Result<()> {
        self.is_unused.store(false, Ordering::Relaxed);
        self.write_lines(games.iter().map(|game| GameLine::new(identity, game)))
    }

    fn write_lines(&self, lines: impl IntoIterator<Item = impl Serialize>) -> anyhow::Result<()> {
        let mut bytes = Vec::new();
        for line in lines {
            serde_json::to_writer(&mut bytes, &line).map_err(error_in(&self.path))?;
            bytes.push(b'\n');
        }
        self.write(&bytes)
    }

    /// Nothing is buffered, so a game that was written survives the death of this process.
    fn write(&self, bytes: &[u8]) -> anyhow::Result<()> {
        let mut file = self.file.lock().expect("no job panics while it writes");
        let written = file.seek(io::SeekFrom::End(0)).and_then(|end| {
            // After a full disk, another job's line must not follow half of this one.
            file.write_all(bytes).inspect_err(|_| drop(file.set_len(end)))
        });
        written.map_err(error_in(&self.path))
    }
}

/// The results of the games in `paths`, which must all be logs of one match.
pub(crate) fn merge_logs(first: &Path, others: &[PathBuf]) -> anyhow::Result<Results> {
    let mut merged: Option<Contents> = None;
    for path in std::iter::once(first).chain(others.iter().map(PathBuf::as_path)) {
        let file = File::open(path).map_err(error_in(path))?;
        let mut reader = Reader::new(path, &file)?;
        let header = reader.header.clone().ok_or_else(|| error_in(path)("the log is empty"))?;
        if let Some(difference) =
            merged.as_ref().and_then(|it| header.identity.difference(&it.header.identity))
        {
            let cause = format!("it does not belong with {}: it has {difference}", first.display());
            return Err(error_in(path)(cause));
        }
        merged.get_or_insert_with(|| Contents::new(header)).absorb(&mut reader)?;
    }
    let Contents { header, scoreboard, .. } = merged.expect("the first log was read");
    Ok(scoreboard.close(header.games * header.identity.pairing_count()))
}
