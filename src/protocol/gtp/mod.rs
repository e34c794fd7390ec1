//! The Go Text Protocol, version 2, as Othello and tic-tac-toe clients speak it.
//!
//! Clients disagree about passes. Some send every one, some none, and some go on passing after
//! the end, so all three are accepted.

mod clock;
mod command;
mod rules;

use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use clock::{TimeControl, TimeLeft};
use command::Command;

use super::context::Context;
use super::diagram::diagram;
use super::fault::{Code, Fault};
use super::interpreter::{Grammar, Interpreter, NAME, Role, VERSION};
use super::load::{Source, load};
use super::words::{is_only, quote};
use crate::game::{Game, History, Move, Position, Side};
use crate::search::Limits;
use crate::support::Instant;
use crate::support::text::joined;

/// What GTP remembers beyond the session.
#[derive(Default)]
struct Gtp {
    control: TimeControl,
    /// Black's time and White's, where there is a limit.
    time_left: [Option<TimeLeft>; 2],
    /// The length of the game before each move that the client knows of, for `undo`.
    undo_points: Vec<usize>,
    passes_after_end: u64,
}

/// No other dialect has ids, so a name after one need not be a command that the engine knows.
fn is_opened_by(line: &str, _: Game) -> bool {
    let line = command::cleaned(line);
    let (id, command) = command::split_id(&line);
    let is_numbered = !id.is_empty() && command.trim_start().starts_with(char::is_alphabetic);
    is_numbered || command::parse(command).is_ok()
}

pub(super) const GRAMMAR: Grammar = Grammar {
    name: "gtp",
    interpreter: || Box::<Gtp>::default(),
    is_opened_by,
    // GoGui sends this comment to end a search.
    role: |line| is_only("# interrupt", line).then_some(Role::Stop),
};

impl Interpreter for Gtp {
    fn obey(&mut self, line: &str, context: &mut Context) -> Result<ControlFlow<()>, Fault> {
        let line = command::cleaned(line);
        if line.trim().is_empty() {
            return Ok(ControlFlow::Continue(()));
        }
        let (id, command) = command::split_id(&line);
        let command = command::parse(command)?;
        let answer = self.run(command, context)?;
        context.say(format_args!("={id} {answer}\n"));
        Ok(if matches!(command, Command::Quit) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    fn refuse(&self, line: &str, fault: &Fault, context: &mut Context) {
        // Clients compare the messages that the specification names, so those carry no details.
        let message = match fault.code {
            Code::UnknownCommand => "unknown command".to_owned(),
            Code::IllegalMove | Code::GameOver => "illegal move".to_owned(),
            Code::CannotUndo => "cannot undo".to_owned(),
            Code::BadFile | Code::BadRecord => format!("cannot load file: {}", fault.text),
            Code::Syntax => format!("syntax error: {}", fault.text),
            _ => fault.text.clone(),
        };
        context.say(format_args!("?{} {message}\n", command::split_id(&command::cleaned(line)).0));
    }
}

impl Gtp {
    fn run(&mut self, command: Command, context: &mut Context) -> Result<String, Fault> {
        let done = |()| String::new();
        Ok(match command {
            Command::ProtocolVersion => "2".to_owned(),
            Command::Name => NAME.to_owned(),
            Command::Version => VERSION.to_owned(),
            Command::IsKnown(name) => command::names().any(|known| is_only(known, name)).to_string(),
            Command::ListCommands => joined(command::names(), "\n"),
            Command::Quit | Command::Nothing => String::new(),
            Command::BoardSize(size) => self.set_size(size, context).map(done)?,
            Command::ClearBoard => {
                self.new_game(context.game(), context);
                String::new()
            }
            Command::Play(side, vertex) => self.play_vertex(side, vertex, context).map(done)?,
            Command::GenMove(side) => self.generate(side, context)?.to_string(),
            Command::RegGenMove(side) => self.choose(side, context)?.to_string(),
            Command::LoadSgf { path, before_move } => self.load_game(path, before_move, context).map(done)?,
            Command::Undo => self.undo(context).map(done)?,
            Command::ShowBoard => format!("\n{}", diagram(context.session.history())),
            Command::FinalScore => final_score(&context.position())?,
            Command::TimeSettings(control) => {
                (self.control, self.time_left) = (control, [control.start(); 2]);
                String::new()
            }
            Command::TimeLeft(side, time, stones) => {
                let left = &mut self.time_left[side as usize];
                *left = Some(TimeLeft::reported(time, stones, *left));
                String::new()
            }
            Command::ListGames => joined(playable_games(context).map(rules::game_id), "\n"),
            Command::SetGame(name) => self.set_game(name, context).map(done)?,
            Command::AnalyzeCommands => rules::ANALYZE_COMMANDS.to_owned(),
            Command::Rules(question) => rules::answer(question, &context.position()),
        })
    }

    fn new_game(&mut self, game: Game, context: &mut Context) {
        context.new_game(game);
        *self = Self { control: self.control, time_left: [self.control.start(); 2], ..Self::default() };
    }

    /// The size picks the game, unless the user or the client has named one.
    fn set_size(&mut self, size: u32, context: &mut Context) -> Result<(), Fault> {
        let is_open = |game: &Game| !context.flags.game_is_chosen || *game == context.game();
        let game = playable_games(context).filter(is_open).find(|game| u32::from(game.size()) == size);
        self.new_game(game.ok_or_else(|| Code::Unsupported.fault("unacceptable size"))?, context);
        Ok(())
    }

    fn set_game(&mut self, name: &str, context: &mut Context) -> Result<(), Fault> {
        let game =
            command::game_named(name).filter(|&game| context.strategy().plays(game)).ok_or_else(|| {
                let games = joined(playable_games(context).map(rules::game_id), " or ");
                Code::Unsupported.fault(format_args!("unsupported game {}; use {games}", quote(name)))
            })?;
        context.flags.game_is_chosen = true;
        self.new_game(game, context);
        Ok(())
    }

    fn load_game(
        &mut self,
        path: &Path,
        before_move: Option<usize>,
        context: &mut Context,
    ) -> Result<(), Fault> {
        let (record, _) = load(Source::File(path), 1, context)?;
        context.strategy().check(record.game())?;
        // A pass that the file leaves out has no number, and is undone with the move after it.
        let mut written: Vec<usize> = record.written_plies().collect();
        let mut history = record.into_history();
        let kept = before_move.map_or(usize::MAX, |number| number - 1);
        history.truncate(written.get(kept).copied().unwrap_or(usize::MAX));
        written.truncate(kept);
        self.new_game(history.position().game(), context);
        self.undo_points = [0].into_iter().chain(written.iter().map(|ply| ply + 1)).collect();
        self.undo_points.pop();
        context.session.set_history(history);
        Ok(())
    }

    fn play_vertex(&mut self, side: Side, vertex: &str, context: &mut Context) -> Result<(), Fault> {
        let played = Move::parse(context.game(), vertex).map_err(|error| Code::IllegalMove.fault(error))?;
        self.play(side, played, context)
    }

    fn play(&mut self, side: Side, played: Move, context: &mut Context) -> Result<(), Fault> {
        if played == Move::Pass && context.position().is_over() {
            self.passes_after_end += 1;
            return Ok(());
        }
        let mut history = with_turn_of(side, context.session.history())?;
        // The history would put in a pass for a side that has no square, and play for the other.
        history.position().play(played)?;
        history.play(played)?;
        self.undo_points.push(context.session.history().plies().len());
        context.session.set_history(history);
        Ok(())
    }

    /// The move for `side`, leaving the game as it is.
    fn choose(&self, side: Side, context: &mut Context) -> Result<Move, Fault> {
        if context.position().is_over() {
            return Ok(Move::Pass);
        }
        let unchanged = context.session.history().clone();
        context.session.set_history(with_turn_of(side, &unchanged)?);
        let moves_left = context.position().empty_squares().len() as u32 / 2 + 1;
        let clock = self.time_left[side as usize].map(|left| left.clock(self.control, moves_left));
        let best =
            context.choose_for_opponent(&Limits { clock, ..Limits::default() }, &mut |_| String::new());
        context.session.set_history(unchanged);
        Ok(best?)
    }

    fn generate(&mut self, side: Side, context: &mut Context) -> Result<Move, Fault> {
        let started = Instant::now();
        let best = self.choose(side, context)?;
        self.play(side, best, context)?;
        // The client's clock also runs while the move is on its way.
        let used = started.elapsed() + Duration::from_millis(context.session.player().lag_ms());
        let left = &mut self.time_left[side as usize];
        *left = left.map(|left| left.after_move(self.control, used));
        Ok(best)
    }

    fn undo(&mut self, context: &mut Context) -> Result<(), Fault> {
        if self.passes_after_end > 0 {
            self.passes_after_end -= 1;
            return Ok(());
        }
        let plies =
            self.undo_points.pop().ok_or_else(|| Code::CannotUndo.fault("no move has been played"))?;
        let mut history = context.session.history().clone();
        history.truncate(plies);
        context.session.set_history(history);
        Ok(())
    }
}

fn playable_games(context: &Context) -> impl Iterator<Item = Game> + use<> {
    let strategy = context.strategy();
    Game::ALL.iter().copied().filter(move |&game| strategy.plays(game))
}

/// The game with `side` to move, which may take a forced pass that the client left out.
fn with_turn_of(side: Side, history: &History) -> Result<History, Fault> {
    let mut history = history.clone();
    if history.position().turn() != side {
        let out_of_turn =
            |_| Code::IllegalMove.fault(format_args!("it is not {}'s turn", rules::colour(side)));
        history.play(Move::Pass).map_err(out_of_turn)?;
    }
    Ok(history)
}

fn final_score(position: &Position) -> Result<String, Fault> {
    Ok(match position.final_score(Side::X).ok_or_else(|| Code::Unsupported.fault("cannot score"))? {
        0 => "0".to_owned(),
        lead @ 1.. => format!("B+{lead}"),
        deficit => format!("W+{}", -deficit),
    })
}
