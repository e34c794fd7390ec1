//! The game being played, who plays each side, and the words for what happens in it.

use crate::game::{Game, History, IllegalMove, Move, Outcome, Position, Refusal, Side, Square};
use crate::record::{Record, Tag, side_name};
use crate::strategy::Strategy;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seat {
    Person,
    Computer(Strategy),
}

/// A forced pass is played at once, so the side to move always has a square until the game ends.
#[derive(Debug)]
pub(crate) struct Sitting {
    history: History,
    /// For `x` and for `o`.
    pub(super) seats: [Seat; 2],
    pub(super) level: u64,
    /// What undo and new games have put aside, latest last.
    set_aside: Vec<History>,
}

impl Sitting {
    pub(crate) fn new(history: History, seats: [Seat; 2], level: u64) -> Self {
        let mut sitting = Self { history, seats, level, set_aside: Vec::new() };
        sitting.pass_if_forced();
        sitting
    }

    pub(crate) fn history(&self) -> &History {
        &self.history
    }

    pub(super) fn position(&self) -> &Position {
        self.history.position()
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
        self.history.plies().iter().rev().find_map(|ply| ply.played.square())
    }

    pub(super) fn play(&mut self, next: Move) -> Result<(), IllegalMove> {
        let mover = self.position().turn();
        self.history.play(next)?;
        // The computer may open a new game before anyone has had time to ask for the old one back.
        if self.seat(mover) == Seat::Person {
            self.set_aside.clear();
        }
        self.pass_if_forced();
        Ok(())
    }

    fn pass_if_forced(&mut self) {
        // The rules refuse a pass that is not forced.
        let _ = self.history.play(Move::Pass);
    }

    /// Goes back to a person's last turn, or by one square if nobody is playing.
    pub(super) fn undo(&mut self) -> bool {
        let is_stop = |side| !self.has_person() || self.seat(side) == Seat::Person;
        let plies = self.history.plies();
        let Some(kept) = plies.iter().rposition(|ply| ply.played != Move::Pass && is_stop(ply.before.turn()))
        else {
            return false;
        };
        self.set_aside.push(self.history.clone());
        self.history.truncate(kept);
        true
    }

    pub(super) fn redo(&mut self) -> bool {
        self.set_aside.pop().map(|history| self.history = history).is_some()
    }

    /// Starts again, and tells whether there was a game to set aside.
    pub(super) fn restart(&mut self, game: Game) -> bool {
        let old = std::mem::replace(&mut self.history, History::new(game));
        let is_worth_keeping = old != History::new(old.position().game());
        self.set_aside.extend(is_worth_keeping.then_some(old));
        is_worth_keeping
    }

    pub(crate) fn record(&self) -> Record {
        let mut record = Record::from(self.history.clone());
        for (tag, side) in [(Tag::Black, Side::X), (Tag::White, Side::O)] {
            if self.seat(side) != Seat::Person {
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
        let plies = self.history.plies();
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
