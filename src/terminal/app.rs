//! Everything on the screen as plain data, and what each action does to it.

use super::menu::Menu;
use super::save::{Attempt, SavePrompt};
use super::search_thread::{Answer, Task};
use super::sitting::{Seat, Sitting};
use crate::game::{Game, Move, Square};
use crate::output::Guard;
use crate::report::Line;

/// A hint is no use if it is as weak as a beginner's opponent.
const LOWEST_HINT_LEVEL: u64 = 10;

/// What a key or a click can ask for at the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Play(Square),
    Hint,
    Undo,
    Redo,
    NewGame,
    Save,
    Options,
    MoveNow,
    Pause,
    Quit,
}

#[derive(Debug)]
pub(super) enum Mode {
    Board,
    Menu(Menu),
    Save(SavePrompt),
}

/// The part of a move that has been typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Typed {
    Nothing,
    Column(char),
    /// A whole move, which Enter may follow out of habit.
    Move,
}

#[derive(Debug, Default)]
pub(super) struct Hint {
    /// Best first.
    pub(super) lines: Vec<Line>,
    pub(super) is_final: bool,
}

#[derive(Debug)]
pub(super) struct Notice {
    pub(super) text: String,
    pub(super) is_refusal: bool,
}

#[derive(Debug)]
pub(super) struct App {
    pub(super) sitting: Sitting,
    /// The files that a save must not replace.
    pub(super) guard: Guard,
    pub(super) mode: Mode,
    /// It shows once an arrow key has been pressed.
    pub(super) cursor: Option<Square>,
    pub(super) typed: Typed,
    pub(super) hint: Option<Hint>,
    /// The answer to the user's last action.
    pub(super) notice: Option<Notice>,
    pub(super) is_paused: bool,
    pub(super) wants_move_now: bool,
    pub(super) has_quit: bool,
}

impl App {
    pub(super) fn new(sitting: Sitting, guard: Guard) -> Self {
        Self {
            sitting,
            guard,
            mode: Mode::Board,
            cursor: None,
            typed: Typed::Nothing,
            hint: None,
            notice: None,
            is_paused: false,
            wants_move_now: false,
            has_quit: false,
        }
    }

    pub(super) fn is_computers_turn(&self) -> bool {
        let position = self.sitting.position();
        !position.is_over() && self.sitting.seat(position.turn()) != Seat::Person
    }

    /// What the engine should be doing. The computer waits while a dialog is open.
    pub(super) fn task(&self) -> Option<Task> {
        let (position, level) = (*self.sitting.position(), self.sitting.level);
        let may_move = matches!(self.mode, Mode::Board) && !self.is_paused;
        match self.sitting.seat(position.turn()) {
            _ if position.is_over() => None,
            Seat::Computer(strategy) if may_move => Some(Task::Move { position, strategy, level }),
            _ => self.hint.as_ref().map(|_| Task::Hint { position, level: level.max(LOWEST_HINT_LEVEL) }),
        }
    }

    pub(super) fn receive(&mut self, answer: Answer) {
        match answer {
            Answer::Move(chosen) => {
                self.notice.take_if(|notice| notice.is_refusal);
                self.play(chosen);
            }
            Answer::Hint { lines, is_final } => self.hint = Some(Hint { lines, is_final }),
        }
    }

    pub(super) fn act(&mut self, action: Action) {
        (self.notice, self.typed) = (None, Typed::Nothing);
        match action {
            Action::Play(_) | Action::Hint if self.is_computers_turn() && !self.is_paused => {
                self.refuse("It is the computer's turn. Press m to make it move now.");
            }
            Action::Play(square) => self.play(Move::Place(square)),
            Action::Hint if self.sitting.position().is_over() => {
                self.refuse("The game is over, so there is no hint.")
            }
            Action::Hint => self.hint = self.hint.is_none().then(Hint::default),
            Action::Undo => self.step(Sitting::undo, "There is no move to take back."),
            Action::Redo => self.step(Sitting::redo, "Nothing has been taken back."),
            Action::NewGame => self.restart(self.sitting.game()),
            Action::Save => self.mode = Mode::Save(SavePrompt::new()),
            Action::Options => self.mode = Mode::Menu(Menu::new(&self.sitting)),
            Action::MoveNow if self.is_computers_turn() => {
                (self.wants_move_now, self.is_paused) = (true, false)
            }
            Action::MoveNow => self.refuse("The computer is not thinking about a move."),
            Action::Pause => self.is_paused = !self.is_paused,
            Action::Quit => self.has_quit = true,
        }
    }

    fn play(&mut self, next: Move) {
        match self.sitting.play(next) {
            Ok(()) => self.hint = None,
            Err(illegal) => self.refuse(self.sitting.describe_refusal(&illegal)),
        }
    }

    /// Plays moves for both sides: all of them, or none if one is refused.
    pub(super) fn play_list(&mut self, text: &str) {
        let moves = match Move::parse_list(self.sitting.game(), text) {
            Ok(moves) => moves,
            Err(error) => return self.refuse(format!("{error}.")),
        };
        if let Err(illegal) = self.sitting.history().clone().play_all(&moves) {
            return self.refuse(self.sitting.describe_refusal(&illegal));
        }
        self.notice = None;
        moves.into_iter().filter(|&next| next != Move::Pass).for_each(|next| self.play(next));
    }

    fn step(&mut self, step: fn(&mut Sitting) -> bool, otherwise: &str) {
        if step(&mut self.sitting) {
            self.board_changed();
            // Left alone, two computers would at once play the move again.
            self.is_paused |= !self.sitting.has_person();
        } else {
            self.refuse(otherwise);
        }
    }

    fn restart(&mut self, game: Game) {
        if self.sitting.restart(game) {
            self.tell("This is a new game. Press r to go back to the last one.");
        }
        self.board_changed();
        self.is_paused = false;
    }

    fn board_changed(&mut self) {
        self.hint = None;
        self.cursor = self.cursor.filter(|&square| self.sitting.game().squares().contains(square));
    }

    /// Moves the cursor, which starts on a legal square and stops at the edges.
    pub(super) fn move_cursor(&mut self, columns: i8, rows: i8) {
        let last = self.sitting.game().size() - 1;
        let shift = |from: u8, by| from.saturating_add_signed(by).min(last);
        self.cursor = match self.cursor {
            Some(at) => Square::new(shift(at.column(), columns), shift(at.row(), rows)),
            None => self.sitting.position().legal_squares().next().or(Square::new(0, 0)),
        };
    }

    /// Carries out the open dialog.
    pub(super) fn confirm(&mut self) {
        match std::mem::replace(&mut self.mode, Mode::Board) {
            Mode::Board => {}
            Mode::Menu(menu) => {
                (self.sitting.seats, self.sitting.level) = (menu.seats, menu.level);
                (self.hint, self.is_paused) = (None, false);
                if menu.game != self.sitting.game() {
                    self.restart(menu.game);
                }
            }
            Mode::Save(mut prompt) => match prompt.save(&self.sitting.record(), &self.guard) {
                Attempt::Saved => self.tell(format!("Saved as {}.", prompt.name)),
                Attempt::Refused(cause) => {
                    self.refuse(cause);
                    self.mode = Mode::Save(prompt);
                }
            },
        }
    }

    fn tell(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_refusal: false });
    }

    pub(super) fn refuse(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_refusal: true });
    }
}
