//! Takes an engine through the cases of one game.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use super::complaint::{Complaint, Stop, Topic};
use super::manners::{hang_up, too_many_replies};
use super::witness::{self, Judge, Witness};
use super::{Check, Tally, boards, games, shrink};
use crate::app::jobs::shuffle;
use crate::app::players::engine::{Exchange, Line, Process};
use crate::app::players::{Contestant, Ending, Failure, LoadedPlayer, Timekeeper};
use crate::game::{Game, History, Move, Position};
use crate::protocol::Dialect;
use crate::support::{Cancel, Rng, lock};

/// An engine may think for long whatever it is told, so it chooses moves for the first of these times, or
/// for up to the second until it has made `FEWEST_CHOICES`.
const TIME_FOR_CHOICES: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(5)];
const FEWEST_CHOICES: usize = 400;

/// What to ask about a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Question {
    /// All that the engine shows of the position, and whether it refuses an illegal move.
    Rules,
    /// The same, trying every illegal move that is at all likely.
    EveryRule,
    /// Whether each illegal move that it refuses leaves the position as it was.
    Refusals,
    /// Its move.
    Choice,
}

pub(super) struct Examination<'a> {
    check: &'a Check,
    game: Game,
    contestant: Contestant<'a>,
    clock: Timekeeper,
    witness: Box<dyn Witness>,
    judge: Judge,
    seeds: Rng,
    previous: Option<History>,
    exchange: &'a Exchange,
    /// What a fresh engine is told before the first case.
    greeting: Vec<Line>,
}

impl<'a> Examination<'a> {
    /// It is declined if the engine does not play `game`.
    pub(super) fn open(
        check: &'a Check,
        player: &'a LoadedPlayer,
        game: Game,
        exchange: &'a Exchange,
    ) -> Result<Self, Stop> {
        let mut contestant =
            Contestant::new(player, game, check.tolerances, None, &Cancel::new(), Box::new(|_| {}));
        contestant.outside().expect("only an outside engine is checked").exchange = Some(exchange.clone());
        lock(exchange).clear();
        process(&mut contestant)?;
        let greeting = lock(exchange).clone();
        let is_doubtful = check.game.is_none() && game != Game::Othello;
        let witness = witness::open(check.dialect, process(&mut contestant)?, game, is_doubtful)?;
        let clock = Timekeeper::new(player.spec.at_start(), check.tolerances.margin());
        Ok(Self {
            check,
            game,
            contestant,
            clock,
            witness,
            judge: Judge::default(),
            seeds: Rng::new(0),
            previous: None,
            exchange,
            greeting,
        })
    }

    pub(super) fn blind_spots(&self) -> Vec<String> {
        self.witness.blind_spots()
    }

    pub(super) fn can_choose(&self) -> bool {
        self.witness.can_choose()
    }

    pub(super) fn run(&mut self) -> Result<Tally, Stop> {
        let games = games::all(self.game);
        let has_boards = self.witness.takes_boards() && self.game == Game::Othello;
        let boards = if has_boards { boards::all() } else { Vec::new() };
        let unplayed = boards.iter().map(|case| History::from_position(*case.start()));
        let boards: Vec<History> =
            unplayed.chain(boards.iter().filter(|case| !case.plies().is_empty()).cloned()).collect();

        // Only the finished games need be played through, to show what builds up from move to move.
        let cut = |game: &History| {
            if has_boards && !game.position().is_over() { last_moves(game) } else { game.clone() }
        };
        let mut cases: Vec<History> = games.iter().map(cut).chain(boards.iter().cloned()).collect();
        // After the usual start, the smallest come first.
        cases[1..].sort_by_key(|case| (Reverse(case.position().empty_squares().len()), case.plies().len()));
        cases.iter().try_for_each(|case| self.require(case, Question::Rules, &games))?;
        self.require(&History::new(self.game), Question::Refusals, &games)?;

        let mut cases = games.clone();
        shuffle(&mut cases, &mut Rng::new(0));
        cases.extend(boards);
        cases.retain(|case| self.can_choose() && !case.position().is_over());
        let started = Instant::now();
        for (asked, case) in cases.iter().enumerate() {
            if started.elapsed() > TIME_FOR_CHOICES[usize::from(asked < FEWEST_CHOICES)] {
                break;
            }
            self.require(case, Question::Choice, &games)?;
        }
        if self.has_more_to_say() {
            return Err(too_many_replies("a command").into());
        }
        Ok(std::mem::take(&mut self.judge.tally))
    }

    /// Stops with the smallest failure that can be made of `case`, if that fails.
    fn require(&mut self, case: &History, question: Question, games: &[History]) -> Result<(), Stop> {
        let previous = self.previous.replace(case.clone());
        let Some(complaint) = self.complaint(case, question) else { return Ok(()) };
        let (topic, takes_boards) = (complaint.topic, self.witness.takes_boards());
        let mut smallest = (complaint, lock(self.exchange).clone());
        // One reply too many puts every later one out of step, which looks like a fault in the rules.
        let is_out_of_step = smallest.0.is_listening() && self.has_more_to_say();
        self.contestant.finish_game(true);
        if is_out_of_step {
            smallest = (too_many_replies("a command"), lock(self.exchange).clone());
        }
        let mut is_repeated = false;
        let mut fails = |case: &History| {
            let found = match question {
                _ if is_out_of_step => self.doubled_reply(case, question),
                // A random player may be lucky once.
                Question::Choice => (0..3).find_map(|_| self.complaint_about(topic, case, question)),
                Question::Refusals => self.complaint_about(topic, case, question),
                _ => self.complaint_about(topic, case, Question::EveryRule),
            };
            is_repeated |= found.is_some();
            found.map(|found| smallest = (found, lock(self.exchange).clone())).is_some()
        };
        let culprit = previous.filter(|previous| is_out_of_step && fails(previous));
        shrink::shrink(culprit.as_ref().unwrap_or(case), games, takes_boards, &mut fails);
        *lock(self.exchange) = smallest.1;
        let stop = Stop::from(smallest.0);
        // A fresh engine is right, so this one has kept something from another case.
        let is_left_over = !is_repeated && !is_out_of_step && question != Question::Choice;
        Err(if is_left_over { stop.after("earlier positions that are not shown") } else { stop })
    }

    /// Ends the engine's input, to see whether a reply is still to come.
    fn has_more_to_say(&mut self) -> bool {
        let process = self.contestant.outside().and_then(|engine| engine.running_process());
        process.is_some_and(|process| hang_up(self.check, process).0 > 0)
    }

    fn doubled_reply(&mut self, case: &History, question: Question) -> Option<Complaint> {
        let is_doubled =
            self.complaint(case, question).is_none_or(|it| it.is_listening()) && self.has_more_to_say();
        self.contestant.finish_game(true);
        is_doubled.then(|| Complaint { case: Some(case.clone()), ..too_many_replies("a command") })
    }

    /// Leaves the engine fit for another case.
    fn complaint_about(&mut self, topic: Topic, case: &History, question: Question) -> Option<Complaint> {
        let complaint = self.complaint(case, question)?;
        self.contestant.finish_game(complaint.ending.is_some_and(|ending| ending != Ending::IllegalMove));
        Some(complaint).filter(|complaint| complaint.topic == topic)
    }

    /// A board that the engine declines brings none.
    fn complaint(&mut self, case: &History, question: Question) -> Option<Complaint> {
        let Err(Stop::Complaint(complaint)) = self.begin().and_then(|()| self.ask(case, question)) else {
            return None;
        };
        Some(Complaint { case: Some(case.clone()), ..*complaint })
    }

    /// Starts the exchange afresh, and the engine too if it has been ended.
    fn begin(&mut self) -> Result<(), Stop> {
        process(&mut self.contestant)?;
        lock(self.exchange).clone_from(&self.greeting);
        Ok(())
    }

    fn ask(&mut self, case: &History, question: Question) -> Result<(), Stop> {
        let position = case.position();
        let process = process(&mut self.contestant)?;
        match question {
            Question::Choice if position.is_over() => return Ok(()),
            Question::Choice if self.witness.asks_for_move(case) => {
                return self.witness.ask_for_move(process, case, &mut self.judge);
            }
            Question::Choice if position.must_pass() => return Ok(()),
            Question::Choice => return self.ask_as_in_a_match(case),
            _ => self.witness.show(process, case, &mut self.judge)?,
        }
        let lists_moves = self.witness.inspect(process, position, &mut self.judge)?;
        let mut tempting = tempting_moves(position);
        if lists_moves && question == Question::Rules {
            // The list has shown what it thinks is legal, so one will do.
            let one = Rng::new(position.board().mover).below(tempting.len());
            tempting = tempting.into_iter().skip(one).take(1).collect();
        }
        for illegal in tempting {
            self.witness.tempt(process, position, illegal, &mut self.judge)?;
            if question == Question::Refusals {
                let shown = self.witness.inspect(process, position, &mut self.judge);
                shown.map_err(|stop| stop.after(&format!("refusing {illegal}")))?;
            }
        }
        Ok(())
    }

    /// Whether the move that it has `chosen` is on its board, and its square taken.
    fn ask_if_played(&mut self, before: &Position, chosen: Move) -> Result<(), Stop> {
        let (process, position) = (process(&mut self.contestant)?, before.after(chosen));
        self.witness.inspect(process, &position, &mut self.judge)?;
        self.witness.tempt(process, &position, chosen, &mut self.judge)
    }

    fn ask_as_in_a_match(&mut self, case: &History) -> Result<(), Stop> {
        match self.contestant.answer(case, self.seeds.next_u64(), self.clock) {
            // A match never tells a GTP engine its own move.
            Ok(chosen) if self.check.dialect == Dialect::Gtp => {
                self.ask_if_played(case.position(), chosen).map_err(|stop| stop.after("its own move"))?;
                self.judge.accept(Topic::Choices)
            }
            Ok(_) | Err(Failure::Fault(Ending::Resignation, _)) => self.judge.accept(Topic::Choices),
            // A match would send it any board that a game reaches.
            Err(Failure::Fault(Ending::BadReply, detail))
                if detail.contains("error bad-position") && *case.start() != Position::start(self.game) =>
            {
                Err(Stop::Declined(detail))
            }
            Err(failure) => {
                let legal: Vec<Move> = case.position().legal_moves().collect();
                let is_bestmove = matches!(self.check.dialect, Dialect::Native | Dialect::Ugi);
                Err(match legal[..] {
                    [only] if is_bestmove => Stop::from(failure).expecting(format!("bestmove {only}")),
                    _ => failure.into(),
                })
            }
        }
    }
}

/// The last two plies of `case`, from the board before them.
fn last_moves(case: &History) -> History {
    let plies = &case.plies()[case.plies().len().saturating_sub(2)..];
    let mut cut = History::from_position(plies.first().map_or(*case.position(), |ply| ply.before));
    plies.iter().for_each(|ply| cut.play(ply.played).expect("it was legal in the whole game"));
    cut
}

/// The engine's program, with a fresh timeout.
fn process<'p>(contestant: &'p mut Contestant<'_>) -> Result<&'p mut Process, Failure> {
    contestant.outside().expect("only an outside engine is checked").process()
}

/// The illegal moves that a faulty program might take.
fn tempting_moves(position: &Position) -> Vec<Move> {
    let is_tempting = |&square: &_| {
        let mut neighbours = boards::DIRECTIONS.into_iter().flat_map(|way| boards::wrapped_rays(square, way));
        position.game() != Game::Othello
            || neighbours.any(|line| position.owner(line[0]) == Some(!position.turn()))
    };
    let squares = position.game().squares().filter(|&square| !position.legal_squares().contains(square));
    let pass = (!position.legal_squares().is_empty()).then_some(Move::Pass);
    squares.filter(is_tempting).map(Move::Place).chain(pass).collect()
}
