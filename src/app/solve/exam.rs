//! Puts problems to a player, and marks its moves.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use serde_json::json;

use super::search::{Task, check_reading};
use crate::app::jobs::map_in_order;
use crate::app::os::tell;
use crate::app::players::{Contestant, Failure, LoadedPlayer, Timekeeper, Tolerances};
use crate::app::reports::Column::{self, Left, Right};
use crate::app::reports::{Cell, json_discs, printable_json, text_row};
use crate::game::{Game, Move};
use crate::player::Player;
use crate::record::{Games, Place, Reading, Record};
use crate::search::{Score, ScoreKind};
use crate::support::Cancel;

const HEADER: [&str; 7] = ["line", "empties", "move", "best", "score", "loss", "seconds"];
/// The last one, for a forfeit, has no heading.
const COLUMNS: [Column; 8] = [Right(5), Right(7), Left(4), Left(4), Right(6), Right(6), Right(8), Left(0)];

/// One run of `banmen solve --player`.
pub(crate) struct Exam<'a> {
    pub(crate) player: &'a LoadedPlayer,
    pub(crate) game: Game,
    pub(crate) tolerances: Tolerances,
    /// How to score a move that the file does not list.
    pub(crate) task: Task,
    pub(crate) is_json: bool,
    /// The marks decide the exit status, so it goes on even if nobody reads its output.
    pub(crate) must_finish: bool,
}

/// A move beside the best one.
struct Mark {
    chosen: Move,
    best: Move,
    /// That of the best move.
    score: Score,
    /// In hundredths of a disc.
    loss: i32,
}

struct Answer {
    place: Place,
    record: Record,
    time: Duration,
    /// The cause of the forfeit, if it gave no legal move.
    mark: Result<Mark, String>,
}

/// Why a reading has no answer.
enum Skipped {
    Warning(String),
    BadProblem(String),
    BadPlayer(String),
}

#[derive(Default)]
pub(crate) struct Marks {
    pub(crate) has_bad_problems: bool,
    problems: u64,
    best_moves: u64,
    forfeits: u64,
    hundredths_lost: i64,
}

impl Marks {
    pub(crate) fn percent_best(&self) -> f64 {
        100.0 * self.best_moves as f64 / self.problems.max(1) as f64
    }

    fn add(&mut self, answer: &Answer) {
        self.problems += 1;
        match &answer.mark {
            Ok(mark) => {
                self.best_moves += u64::from(mark.loss == 0);
                self.hundredths_lost += i64::from(mark.loss);
            }
            Err(_) => self.forfeits += 1,
        }
    }

    fn summary(&self) -> String {
        let Self { problems, best_moves, forfeits, .. } = self;
        let mean = self.hundredths_lost as f64 / 100.0 / (problems - forfeits).max(1) as f64;
        let percent = self.percent_best();
        format!(
            "{best_moves} of {problems} best ({percent:.1}%), mean loss {mean:.2}, {forfeits} forfeited\n"
        )
    }
}

impl Exam<'_> {
    /// Each of `judges` gets a thread, and a copy of the player.
    pub(crate) fn run(&self, readings: Games<'_>, judges: Vec<Player>) -> anyhow::Result<Marks> {
        let (name, cancel, mut marks) = (self.player.spec.name(), Cancel::new(), Marks::default());
        let pair = |(job, judge)| {
            let warn = Box::new(move |warning: &str| {
                if job == 0 {
                    tell(format_args!("warning: {warning}"));
                }
            });
            (Contestant::new(self.player, self.game, self.tolerances, None, &cancel, warn), judge)
        };
        let print = |text: String| match io::stdout().write_all(text.as_bytes()) {
            Err(cause) if self.must_finish && cause.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            printed => printed,
        };
        if !self.is_json {
            print(text_row(&COLUMNS, &HEADER))?;
        }
        let work = |(contestant, judge): &mut (Contestant<'_>, Player), reading| match reading {
            Reading::Game(place, record) => self.ask(contestant, judge, place, record),
            Reading::Warning(problem) => Err(Skipped::Warning(problem.to_string())),
            Reading::Error(problem) | Reading::Broken(problem) => {
                Err(Skipped::BadProblem(problem.to_string()))
            }
        };
        let deliver = |answer| {
            match answer {
                Ok(answer) => {
                    marks.add(&answer);
                    print(if self.is_json { object(&answer) } else { row(&answer) })?;
                }
                Err(Skipped::Warning(warning)) => tell(format_args!("warning: {warning}")),
                Err(Skipped::BadProblem(cause)) => {
                    marks.has_bad_problems = true;
                    tell(cause);
                }
                Err(Skipped::BadPlayer(cause)) => anyhow::bail!("{name}: {cause}"),
            }
            Ok(())
        };
        map_in_order(readings, judges.into_iter().enumerate().map(pair).collect(), work, deliver)?;
        if !self.is_json {
            print(marks.summary())?;
        }
        Ok(marks)
    }

    fn ask(
        &self,
        contestant: &mut Contestant<'_>,
        judge: &mut Player,
        place: Place,
        record: Record,
    ) -> Result<Answer, Skipped> {
        check_reading(&place, &record).map_err(|fault| Skipped::BadProblem(fault.text))?;
        let refuse = |cause: String| Err(Skipped::BadProblem(place.problem(cause).to_string()));
        if record.game() != self.game {
            return refuse(format!("this is {0}; add --game {0}", record.game()));
        } else if record.history().position().is_over() {
            return refuse("the game is over, so there is no move to find".into());
        }
        let clock = Timekeeper::new(self.player.spec.at_start(), self.tolerances.margin());
        let (seed, started) = (number(&place) as u64, Instant::now());
        let answer = contestant.answer(record.history(), seed, clock);
        let time = started.elapsed();
        let mark = match answer {
            Ok(chosen) => Ok(self.mark(judge, &record, chosen)),
            Err(Failure::Unfit(cause)) => return Err(Skipped::BadPlayer(cause)),
            Err(forfeit) => Err(forfeit.to_string()),
        };
        Ok(Answer { place, record, time, mark })
    }

    /// The file's scores are used where it has them, but never set against an estimate.
    fn mark(&self, judge: &mut Player, record: &Record, chosen: Move) -> Mark {
        let position = record.history().position();
        let listed =
            record.answers().iter().map(|&(listed, score)| (listed, Score::whole(score, ScoreKind::Proof)));
        let own = listed.clone().find(|&(listed, _)| listed == chosen);
        let top = listed.rev().max_by_key(|(_, score)| score.hundredths());
        judge.forget();
        let mut search = |among: &[Move]| {
            let report =
                judge.rank_among(position, among, 1, &self.task.limits(), &Cancel::new(), &mut |_| {});
            let report = report.expect("the moves are legal");
            (report.best().first_move(), report.best().score)
        };
        let top = top.filter(|_| own.is_some() || self.task.is_exact());
        let (best, score) = top.unwrap_or_else(|| search(&position.legal_moves().collect::<Vec<_>>()));
        let reached = if chosen == best { score } else { own.unwrap_or_else(|| search(&[chosen])).1 };
        let loss = (score.hundredths() - reached.hundredths()).max(0);
        Mark { chosen, best: if loss == 0 { chosen } else { best }, score, loss }
    }
}

fn number(place: &Place) -> usize {
    place.line.or(place.game).unwrap_or_default()
}

fn row(Answer { place, record, time, mark }: &Answer) -> String {
    let marked = match mark {
        Ok(Mark { chosen, best, score, loss }) => {
            [Cell::figure(chosen), Cell::figure(best), Cell::figure(score), Cell::figure(json_discs(*loss))]
        }
        Err(_) => [const { Cell::Empty }; 4],
    };
    let problem = [number(place), record.history().position().empty_squares().len()].map(Cell::figure);
    let remark = Cell::text(mark.as_ref().err().map_or("", String::as_str));
    text_row(&COLUMNS, &[&problem[..], &marked, &[Cell::Number(time.as_secs_f64(), 3), remark]].concat())
}

fn object(Answer { record, mark, .. }: &Answer) -> String {
    let (position, forfeit, mark) = (record.history().position(), mark.as_ref().err(), mark.as_ref().ok());
    let object = json!({
        "cells": position.cells(),
        "turn": position.turn().to_string(),
        "move": mark.map(|mark| mark.chosen.to_string()),
        "best": mark.map(|mark| mark.best.to_string()),
        "score": mark.map(|mark| json_discs(mark.score.hundredths())),
        "kind": mark.map(|mark| mark.score.kind().to_string()),
        "loss": mark.map(|mark| json_discs(mark.loss)),
        "forfeit": forfeit,
    });
    printable_json(&object) + "\n"
}
