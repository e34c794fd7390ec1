//! The game being played, who plays each side, and the words for what happens in it.

use super::clocks::Clocks;
use super::lines::Lines;
use super::quiz::Quiz;
use crate::game::{Game, History, IllegalMove, Move, Outcome, Position, Refusal, Side, Square};
use crate::player::{Strategy, openings};
use crate::record::{Record, Tag, side_name};
use crate::support::Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seat {
    Person,
    Computer(Strategy),
}

/// How a sitting starts.
pub(crate) enum Start {
    Game(Game),
    /// This Othello game and each new one start from a balanced opening.
    Balanced(Rng),
    Loaded(Box<Record>),
    Quiz(Quiz),
}

#[derive(Debug)]
pub(crate) struct Sitting {
    pub(crate) lines: Lines,
    /// For `x` and for `o`.
    pub(super) seats: [Seat; 2],
    pub(super) level: u64,
    pub(crate) clocks: Option<Clocks>,
    pub(crate) quiz: Option<Quiz>,
    /// The record that was loaded, whose tags a save keeps.
    source: Option<Record>,
    openings: Option<Rng>,
    /// What undo and new games have put aside, latest last.
    set_aside: Vec<Lines>,
}

impl Sitting {
    pub(crate) fn new(start: Start, seats: [Seat; 2], level: u64) -> Self {
        let (mut quiz, mut source, mut openings) = (None, None, None);
        let history = match start {
            Start::Game(game) => History::new(game),
            Start::Balanced(rng) => openings::pick(openings.insert(rng)),
            Start::Loaded(record) => source.insert(*record).history().clone(),
            Start::Quiz(puzzles) => quiz.insert(puzzles).start(),
        };
        let lines = Lines::new(history, source.is_some());
        Self { lines, seats, level, clocks: None, quiz, source, openings, set_aside: Vec::new() }
    }

    /// The line on the board.
    pub(crate) fn history(&self) -> &History {
        self.lines.shown()
    }

    pub(super) fn position(&self) -> &Position {
        self.history().position()
    }

    pub(super) fn game(&self) -> Game {
        self.position().game()
    }

    pub(super) fn seat(&self, side: Side) -> Seat {
        match self.seats[side as usize] {
            Seat::Computer(strategy) if !strategy.plays(self.game()) => Seat::Computer(Strategy::Expert),
            seat => seat,
        }
    }

    pub(super) fn has_person(&self) -> bool {
        self.seats.contains(&Seat::Person)
    }

    pub(super) fn last_square(&self) -> Option<Square> {
        self.history().plies().iter().rev().find_map(|ply| ply.played.square())
    }

    pub(super) fn play(&mut self, next: Move) -> Result<(), IllegalMove> {
        let mover = self.position().turn();
        let was_live = self.lines.is_live();
        self.lines.play(next)?;
        self.clocks.iter_mut().filter(|_| was_live).for_each(|clocks| clocks.note_move(mover));
        // The computer may open a new game before anyone has had time to ask for the old one back.
        if self.seat(mover) == Seat::Person && was_live {
            self.set_aside.clear();
        }
        Ok(())
    }

    /// Goes back to a person's last turn, or by one square if nobody is playing.
    pub(super) fn undo(&mut self) -> bool {
        let stops = [Side::X, Side::O].map(|side| !self.has_person() || self.seat(side) == Seat::Person);
        let before = self.lines.clone();
        let has_undone = self.lines.undo(|side| stops[side as usize]);
        self.set_aside.extend(has_undone.then_some(before));
        has_undone
    }

    pub(super) fn redo(&mut self) -> bool {
        self.set_aside.pop().map(|lines| self.lines = lines).is_some()
    }

    /// Makes the line on the board the real game, unless it is. Redo brings the old one back.
    pub(super) fn keep(&mut self) -> bool {
        let is_other = !self.lines.is_live();
        self.set_aside.extend(is_other.then(|| self.lines.clone()));
        self.lines.keep();
        is_other
    }

    /// Starts again, and tells whether there was a game to set aside.
    pub(super) fn restart(&mut self, game: Game) -> bool {
        let rng = self.openings.as_mut().filter(|_| game == Game::Othello);
        let old = std::mem::replace(
            &mut self.lines,
            Lines::new(rng.map_or(History::new(game), openings::pick), false),
        );
        self.clocks.iter_mut().for_each(Clocks::reset);
        self.quiz = None;
        let is_worth_keeping = *old.game() != History::new(old.game().position().game());
        self.set_aside.extend(is_worth_keeping.then_some(old));
        is_worth_keeping
    }

    /// Sets the next puzzle, if there is one.
    pub(super) fn next_puzzle(&mut self) -> bool {
        let Some(quiz) = &mut self.quiz else { return false };
        let has_next = quiz.advance();
        if has_next {
            (self.lines, self.set_aside) = (Lines::new(quiz.start(), false), Vec::new());
        }
        has_next
    }

    /// The real game, with the tags that it was loaded with if it still holds the loaded moves.
    pub(crate) fn record(&self) -> Record {
        let game = self.lines.game();
        let source = self.source.as_ref().filter(|source| game.plies().starts_with(source.history().plies()));
        let mut record =
            source.map_or_else(|| game.clone().into(), |source| source.with_history(game.clone()));
        for (tag, side) in [(Tag::Black, Side::X), (Tag::White, Side::O)] {
            if self.seat(side) != Seat::Person && source.is_none_or(|source| source.history() != game) {
                record.add_tag(tag, &format!("banmen {}", self.describe_seat(side)));
            }
        }
        record
    }

    pub(super) fn name(&self, side: Side) -> &'static str {
        side_name(self.game(), side)
    }

    pub(super) fn describe_seat(&self, side: Side) -> String {
        match self.seat(side) {
            Seat::Person => "person".into(),
            Seat::Computer(Strategy::Expert) => format!("expert, level {}", self.level),
            Seat::Computer(strategy) => strategy.to_string(),
        }
    }

    /// The last move, and any pass that it forced. After the computer's move it tells of a pass
    /// before that one too, which would otherwise be gone before it could be read.
    pub(super) fn describe_last_turn(&self) -> String {
        let plies = self.history().plies();
        let Some(last) = plies.iter().rposition(|ply| ply.played != Move::Pass).or(plies.first().map(|_| 0))
        else {
            return String::new();
        };
        let (mover, played) = (plies[last].before.turn(), plies[last].played);
        let mut sentences = Vec::new();
        if played != Move::Pass {
            let follows_pass = last > 0 && plies[last - 1].played == Move::Pass;
            sentences.push(match follows_pass {
                true => {
                    format!("{} had to pass, and {} played {played}.", self.name(!mover), self.name(mover))
                }
                false => format!("{} played {played}.", self.name(mover)),
            });
        }
        if plies.last().is_some_and(|ply| ply.played == Move::Pass) {
            let turn = self.position().turn();
            let (passer, next) = (self.name(!turn), self.name(turn));
            sentences.push(format!("{passer} has no move and must pass, so {next} moves again."));
        }
        sentences.join(" ")
    }

    pub(crate) fn describe_result(&self) -> Option<String> {
        if let Some(side) =
            self.clocks.and_then(|clocks| clocks.flagged).filter(|_| !self.position().is_over())
        {
            return Some(format!("{} has lost on time.", self.name(side)));
        }
        let count = |side| self.position().count(side);
        Some(match (self.position().outcome()?, self.game()) {
            (Outcome::Win(side), Game::Othello) => {
                format!("{} wins, {} discs to {}.", self.name(side), count(side), count(!side))
            }
            (Outcome::Win(side), Game::TicTacToe) => format!("{} wins with three in a row.", self.name(side)),
            (Outcome::Draw, Game::Othello) => {
                format!("The game is a draw, with {} discs each.", count(Side::X))
            }
            (Outcome::Draw, Game::TicTacToe) => "The game is a draw.".into(),
        })
    }

    pub(super) fn describe_refusal(&self, illegal: &IllegalMove) -> String {
        let (attempted, position) = (illegal.attempted, illegal.position);
        let cause = match illegal.refusal {
            Refusal::GameOver => return "The game is over. Press n for a new one, or u to go back.".into(),
            Refusal::OffBoard => format!("{attempted} is off the board"),
            Refusal::Occupied => format!("{attempted} is already taken"),
            Refusal::NoFlips => format!("{attempted} flips no discs"),
            Refusal::PassNotForced => "Only a side with no move may pass".into(),
        };
        format!("{cause}. {} can play {}.", self.name(position.turn()), position.legal_squares())
    }
}
