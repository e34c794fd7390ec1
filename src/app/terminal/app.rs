//! Everything on the screen as plain data, and what each action does to it.

use std::time::Duration;

use super::lines::Lines;
use super::menu::Menu;
use super::save::{Attempt, SavePrompt};
use super::search_thread::{Answer, Task};
use super::sitting::{Seat, Sitting};
use crate::app::os::Guard;
use crate::game::{Game, Move, Square};
use crate::search::Line;
use crate::support::Clock;

/// A hint is no use if it is as weak as a beginner's opponent.
const LOWEST_HINT_LEVEL: u64 = 10;
/// The level that judges a puzzle's answer, unless a higher one is set.
const JUDGING_LEVEL: u64 = 16;

/// What a key or a click can ask for at the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Play(Square),
    Hint,
    Undo,
    Redo,
    Back,
    Forward,
    ToStart,
    ToEnd,
    /// Ask for the number of a move to go to.
    Jump,
    /// Leave a trial for the real game.
    Return,
    /// Make a trial the real game.
    Keep,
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
    /// The digits so far of a move to jump to.
    Jump(Option<usize>),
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
        let lowest = if self.sitting.quiz.is_some() { JUDGING_LEVEL } else { LOWEST_HINT_LEVEL };
        let may_move = matches!(self.mode, Mode::Board) && !self.is_paused;
        match self.sitting.seat(position.turn()) {
            _ if position.is_over() => None,
            Seat::Computer(strategy) if may_move => Some(Task::Move { position, strategy, level }),
            _ => self.hint.as_ref().map(|_| Task::Hint { position, level: level.max(lowest) }),
        }
    }

    /// The mover's clock, if it is running. It stands still away from the real game and in dialogs.
    pub(super) fn running_clock(&self) -> Option<Clock> {
        let position = self.sitting.position();
        let is_playing = self.sitting.lines.is_live()
            && !position.is_over()
            && !self.is_paused
            && matches!(self.mode, Mode::Board);
        self.sitting.clocks?.running(position.turn()).filter(|_| is_playing)
    }

    pub(super) fn pass_time(&mut self, time: Duration) {
        let mover = self.sitting.position().turn();
        if self.running_clock().is_some()
            && self.sitting.clocks.as_mut().is_some_and(|clocks| clocks.charge(mover, time))
        {
            self.is_paused = true;
            self.tell("Press p to play on with no clock, or n for a new game.");
        }
    }

    pub(super) fn receive(&mut self, answer: Answer) {
        match answer {
            Answer::Move(chosen) => {
                self.notice.take_if(|notice| notice.is_refusal);
                self.play(chosen);
            }
            Answer::Hint { lines, is_final } => {
                self.sitting.quiz.iter_mut().filter(|_| is_final).for_each(|quiz| quiz.judge_by(&lines));
                self.hint = Some(Hint { lines, is_final });
            }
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
            Action::Hint => {
                if !self.is_judging() {
                    self.hint = self.hint.is_none().then(Hint::default)
                }
            }
            Action::Undo => self.step(Sitting::undo, "There is no move to take back."),
            Action::Redo => self.step(Sitting::redo, "Nothing has been taken back."),
            Action::Back => self.browse(Lines::step_back, "This is the start of the game."),
            Action::Forward if self.sitting.lines.is_trial() => {
                self.refuse("This is a trial. Press l to return to the game.")
            }
            Action::Forward => self.browse(
                |lines| lines.go_to(lines.shown().squares_played() + 1),
                "This is the last move of the game.",
            ),
            Action::ToStart => self.jump(0),
            Action::ToEnd => self.jump(self.sitting.lines.game().squares_played()),
            Action::Jump => self.typed = Typed::Jump(None),
            Action::Return => self.browse(Lines::return_to_game, "The board is at the end of the game."),
            Action::Keep if self.sitting.keep() => {
                self.is_paused = !self.sitting.has_person();
                self.tell("This line is now the game. Press r to bring the old one back.");
            }
            Action::Keep => self.refuse("The board already shows the whole game."),
            Action::NewGame if self.sitting.quiz.is_some() => {
                self.step(Sitting::next_puzzle, "That was the last puzzle. Press q to quit.")
            }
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

    /// Whether a puzzle's answer is waiting for its verdict.
    fn is_judging(&self) -> bool {
        self.sitting.quiz.as_ref().is_some_and(|quiz| quiz.answer.is_some() && quiz.verdict.is_none())
    }

    /// Shows the real game after this many moves.
    pub(super) fn jump(&mut self, moves: usize) {
        let last = self.sitting.lines.game().squares_played();
        self.browse(|lines| lines.go_to(moves), &format!("The game has only {last} moves."));
    }

    /// Moves about in the game. The computer waits until the board is back at its end.
    fn browse(&mut self, change: impl FnOnce(&mut Lines) -> bool, otherwise: &str) {
        if !change(&mut self.sitting.lines) {
            return self.refuse(otherwise);
        }
        self.board_changed();
        self.is_paused = !self.sitting.lines.is_live() || !self.sitting.has_person();
    }

    fn play(&mut self, next: Move) {
        let is_legal = self.sitting.position().play(next).is_ok();
        // The board stays as it is for a puzzle's answer, and shows the score of every move.
        if let Some(quiz) = self.sitting.quiz.as_mut().filter(|quiz| is_legal && quiz.verdict.is_none()) {
            if quiz.answer.is_none() {
                quiz.give(next);
                self.hint.iter().filter(|hint| hint.is_final).for_each(|hint| quiz.judge_by(&hint.lines));
                self.hint.get_or_insert_default();
            }
            return;
        }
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
        self.hint = self.hint.take().filter(|_| self.is_judging());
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
                self.board_changed();
                self.is_paused = false;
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
