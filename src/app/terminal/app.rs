//! Everything on the screen as plain data, and what each action does to it.

use std::time::Duration;

use super::commands::Action;
use super::menu::Menu;
use super::message::Answer;
use super::save::{Destinations, SavePrompt};
use super::search_thread::Task;
use super::state::{GameState, Seat};
use crate::game::{Forfeit, Game, Move, NodeId, Square};
use crate::search::Line;
use crate::support::Clock;

/// A hint is no use if it is as weak as a beginner's opponent.
const LOWEST_HINT_LEVEL: u64 = 10;
/// The level that judges a puzzle's answer, unless a higher one is set.
const JUDGING_LEVEL: u64 = 16;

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
    pub(super) state: GameState,
    pub(super) destinations: Destinations,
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
    /// A resignation made here can be taken back, and one from a file cannot.
    resigned_at: Option<NodeId>,
}

impl App {
    pub(super) fn new(state: GameState, destinations: Destinations) -> Self {
        Self {
            is_paused: !state.is_live(),
            state,
            destinations,
            mode: Mode::Board,
            cursor: None,
            typed: Typed::Nothing,
            hint: None,
            notice: None,
            wants_move_now: false,
            has_quit: false,
            resigned_at: None,
        }
    }

    pub(super) fn is_computers_turn(&self) -> bool {
        let position = self.state.position();
        !position.is_over() && self.state.seat(position.turn()) != Seat::Person
    }

    /// What the engine should be doing. The computer waits while a dialog is open.
    pub(super) fn task(&self) -> Option<Task> {
        let (position, level) = (*self.state.position(), self.state.level);
        let lowest = if self.state.quiz.is_some() { JUDGING_LEVEL } else { LOWEST_HINT_LEVEL };
        let may_move = matches!(self.mode, Mode::Board) && !self.is_paused;
        match self.state.seat(position.turn()) {
            _ if position.is_over() => None,
            Seat::Computer(strategy) if may_move => Some(Task::Move { position, strategy, level }),
            _ => self.hint.as_ref().map(|_| Task::Hint { position, level: level.max(lowest) }),
        }
    }

    /// The mover's clock, if it is running. It stands still away from the end of the game and in dialogs.
    pub(super) fn running_clock(&self) -> Option<Clock> {
        let position = self.state.position();
        let is_playing = self.state.is_live()
            && !position.is_over()
            && !self.is_paused
            && matches!(self.mode, Mode::Board);
        self.state.clocks?.running(position.turn()).filter(|_| is_playing)
    }

    pub(super) fn pass_time(&mut self, time: Duration) {
        let mover = self.state.position().turn();
        if self.running_clock().is_some()
            && self.state.clocks.as_mut().is_some_and(|clocks| clocks.charge(mover, time))
        {
            self.is_paused = true;
            self.state.forfeit(mover, Forfeit::Time);
            self.tell("Press p to play on with no clock, in a variation, or n for a new game.");
        }
    }

    pub(super) fn receive(&mut self, answer: Answer) {
        match answer {
            Answer::Move(chosen) => {
                self.notice.take_if(|notice| notice.is_refusal);
                self.play(chosen);
            }
            Answer::Hint { lines, is_final } => {
                self.state.quiz.iter_mut().filter(|_| is_final).for_each(|quiz| quiz.judge_by(&lines));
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
            Action::Hint if self.state.position().is_over() => {
                self.refuse("The game is over, so there is no hint.")
            }
            Action::Hint => {
                if !self.is_judging() {
                    self.hint = self.hint.is_none().then(Hint::default)
                }
            }
            Action::Undo => self.step(GameState::undo, "There is no move to take back."),
            Action::Redo => self.step(GameState::redo, "Nothing has been taken back."),
            Action::Back => self.browse(GameState::step_back, "This is the start of the game."),
            Action::Forward => self.browse(GameState::step_forward, "This is the last move of the line."),
            Action::ToStart => self.jump(0),
            Action::ToEnd => self.jump(self.state.tree.main_line().squares_played()),
            Action::Jump => self.typed = Typed::Jump(None),
            Action::Return => self.browse(GameState::return_to_game, "The board is at the end of the game."),
            Action::Variation => self.browse(GameState::next_variation, "No other move has been tried here."),
            Action::Resign => self.resign(),
            Action::Keep if self.state.keep() => {
                self.is_paused = !self.state.is_live() || !self.state.has_person();
                self.tell("This line is now the game. Press r to bring the old one back.");
            }
            Action::Keep => self.refuse("The board already shows the whole game."),
            Action::NewGame if self.state.quiz.is_some() => {
                self.step(GameState::next_puzzle, "That was the last puzzle. Press q to quit.")
            }
            Action::NewGame => self.restart(self.state.game()),
            Action::Save => self.mode = Mode::Save(SavePrompt::new()),
            Action::Options => self.mode = Mode::Menu(Menu::new(&self.state)),
            Action::MoveNow if self.is_computers_turn() => {
                (self.wants_move_now, self.is_paused) = (true, false)
            }
            Action::MoveNow => self.refuse("The computer is not thinking about a move."),
            Action::Pause => self.is_paused = !self.is_paused,
            Action::Quit => self.has_quit = true,
        }
    }

    /// Resigns for the person, or between two people for the mover. A second time, it takes that back.
    fn resign(&mut self) {
        let state = &mut self.state;
        let mover = state.position().turn();
        let person = [mover, !mover].into_iter().find(|&side| state.seat(side) == Seat::Person);
        match person.filter(|_| state.is_live() && !state.position().is_over() && state.quiz.is_none()) {
            Some(loser) => {
                state.forfeit(loser, Forfeit::Resignation);
                (self.is_paused, self.resigned_at) = (true, Some(state.shown()));
                self.tell("Press x again to take that back, s to save the game, or n for a new one.");
            }
            None if state.is_at_end() && self.resigned_at == Some(state.shown()) => {
                state.tree.annotation_mut(state.shown()).defeat = None;
                (self.is_paused, self.resigned_at) = (false, None);
            }
            None => self.refuse("Only a person can resign, at the end of a game that is being played."),
        }
    }

    /// Whether a puzzle's answer is waiting for its verdict.
    fn is_judging(&self) -> bool {
        self.state.quiz.as_ref().is_some_and(|quiz| quiz.answer.is_some() && quiz.verdict.is_none())
    }

    /// Shows the main line after this many moves.
    pub(super) fn jump(&mut self, moves: usize) {
        let last = self.state.tree.main_line().squares_played();
        self.browse(|state| state.jump(moves), &format!("The game has only {last} moves."));
    }

    /// Moves about in the game. The computer waits until the board is back at its end.
    fn browse(&mut self, change: impl FnOnce(&mut GameState) -> bool, otherwise: &str) {
        if !change(&mut self.state) {
            return self.refuse(otherwise);
        }
        self.board_changed();
        self.is_paused = !self.state.is_live() || !self.state.has_person();
    }

    fn play(&mut self, next: Move) {
        let is_legal = self.state.position().play(next).is_ok();
        // The board stays as it is for a puzzle's answer, and shows the score of every move.
        if let Some(quiz) = self.state.quiz.as_mut().filter(|quiz| is_legal && quiz.verdict.is_none()) {
            if quiz.answer.is_none() {
                quiz.give(next);
                self.hint.iter().filter(|hint| hint.is_final).for_each(|hint| quiz.judge_by(&hint.lines));
                self.hint.get_or_insert_default();
            }
            return;
        }
        match self.state.play(next) {
            Ok(()) => self.hint = None,
            Err(illegal) => self.refuse(self.state.describe_refusal(&illegal)),
        }
    }

    /// Plays moves for both sides: all of them, or none if one is refused.
    pub(super) fn play_list(&mut self, text: &str) {
        let moves = match Move::parse_list(self.state.game(), text) {
            Ok(moves) => moves,
            Err(error) => return self.refuse(format!("{error}.")),
        };
        if let Err(illegal) = self.state.history().play_all(&moves) {
            return self.refuse(self.state.describe_refusal(&illegal));
        }
        self.notice = None;
        moves.into_iter().filter(|&next| next != Move::Pass).for_each(|next| self.play(next));
    }

    fn step(&mut self, step: fn(&mut GameState) -> bool, otherwise: &str) {
        let was_forfeited = self.state.is_forfeited();
        if step(&mut self.state) {
            self.board_changed();
            // Left alone, two computers would at once play the move again.
            self.is_paused =
                self.is_paused && !was_forfeited || self.state.is_forfeited() || !self.state.has_person();
        } else {
            self.refuse(otherwise);
        }
    }

    fn restart(&mut self, game: Game) {
        if self.state.restart(game) {
            self.tell("This is a new game. Press r to go back to the last one.");
        }
        self.board_changed();
        (self.is_paused, self.resigned_at) = (false, None);
    }

    fn board_changed(&mut self) {
        self.hint = self.hint.take().filter(|_| self.is_judging());
        self.cursor = self.cursor.filter(|&square| self.state.game().squares().contains(square));
    }

    /// Moves the cursor, which starts on a legal square and stops at the edges.
    pub(super) fn move_cursor(&mut self, columns: i8, rows: i8) {
        let last = self.state.game().size() - 1;
        let shift = |from: u8, by| from.saturating_add_signed(by).min(last);
        self.cursor = match self.cursor {
            Some(at) => Square::new(shift(at.column(), columns), shift(at.row(), rows)),
            None => self.state.position().legal_squares().next().or(Square::new(0, 0)),
        };
    }

    /// Carries out the open dialog.
    pub(super) fn confirm(&mut self) {
        match std::mem::replace(&mut self.mode, Mode::Board) {
            Mode::Board => {}
            Mode::Menu(menu) => {
                (self.state.seats, self.state.level) = (menu.seats, menu.level);
                self.board_changed();
                self.is_paused = false;
                if menu.game != self.state.game() {
                    self.restart(menu.game);
                }
            }
            Mode::Save(mut prompt) => match prompt.save(&self.state.record(), &self.destinations) {
                Ok(news) => self.tell(news),
                Err(cause) => {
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
