//! The options dialog. It holds its own copy of the settings until they are confirmed.

use super::state::{GameState, Seat};
use crate::game::{Game, Side};
use crate::player::{Player, Strategy};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Row {
    Seat(Side),
    Level,
    Game,
}

impl Row {
    pub(super) const ALL: [Self; 4] = [Self::Seat(Side::X), Self::Seat(Side::O), Self::Level, Self::Game];
}

#[derive(Debug)]
pub(super) struct Menu {
    pub(super) row: Row,
    pub(super) seats: [Seat; 2],
    pub(super) level: u64,
    pub(super) game: Game,
}

impl Menu {
    pub(super) fn new(state: &GameState) -> Self {
        let seats = [Side::X, Side::O].map(|side| state.seat(side));
        Self { row: Row::ALL[0], seats, level: state.level, game: state.game() }
    }

    pub(super) fn select(&mut self, by: i8) {
        self.row = cycle(&Row::ALL, self.row, by);
    }

    /// Gives the selected row its next value, or its previous one.
    pub(super) fn change(&mut self, by: i8) {
        match self.row {
            Row::Seat(side) => {
                self.seats[side as usize] = cycle(&self.choices(), self.seats[side as usize], by)
            }
            Row::Level => {
                let level = self.level.saturating_add_signed(by.into());
                self.level = level.clamp(*Player::LEVELS.start(), *Player::LEVELS.end());
            }
            Row::Game => {
                self.game = cycle(Game::ALL, self.game, by);
                let choices = self.choices();
                let fitting =
                    |seat| if choices.contains(&seat) { seat } else { Seat::Computer(Strategy::Expert) };
                self.seats = self.seats.map(fitting);
            }
        }
    }

    fn choices(&self) -> Vec<Seat> {
        let strategies = Strategy::ALL.iter().rev().copied().filter(|strategy| strategy.plays(self.game));
        [Seat::Person].into_iter().chain(strategies.map(Seat::Computer)).collect()
    }

    /// The row's name and its value.
    pub(super) fn describe(&self, row: Row) -> (&'static str, String) {
        match row {
            Row::Seat(side) => match self.seats[side as usize] {
                Seat::Person => (self.game.side_name(side), "person".into()),
                Seat::Computer(strategy) => (self.game.side_name(side), strategy.to_string()),
            },
            Row::Level => ("Level", self.level.to_string()),
            Row::Game => ("Game", self.game.to_string()),
        }
    }
}

fn cycle<T: Copy + PartialEq>(choices: &[T], current: T, by: i8) -> T {
    let at = choices.iter().position(|&choice| choice == current).unwrap_or_default();
    choices[(at + choices.len()).saturating_add_signed(by.into()) % choices.len()]
}
