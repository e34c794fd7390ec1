//! The Universal Game Interface: UCI without the chess, plus queries about the rules.

mod command;

use std::ops::ControlFlow;

use command::{Command, Query};

use super::context::Context;
use super::fault::Fault;
use super::interpreter::{Grammar, Interpreter, NAME, Role, VERSION};
use super::setting;
use super::words::is_only;
use crate::game::{Game, History, Move, Outcome, Position, Side};
use crate::player::Strategy;
use crate::player::settings::{Kind, Setting};
use crate::search::{Limits, Report};
use crate::support::text::joined;

#[derive(Default)]
struct Ugi {
    /// After `go ponder`: its limits, and the move that it found. The next command decides which is used.
    pondered: Option<(Limits, Move)>,
}

const READY: &str = "readyok";

pub(super) const GRAMMAR: Grammar = Grammar {
    name: "ugi",
    interpreter: || Box::<Ugi>::default(),
    is_opened_by: |line, _| is_only("ugi", line),
    role: |line| {
        let stop = (is_only("stop", line) || is_only("quit", line)).then_some(Role::Stop);
        stop.or(is_only("isready", line).then_some(Role::UrgentProbe(READY)))
    },
};

impl Interpreter for Ugi {
    fn obey(&mut self, line: &str, context: &mut Context) -> Result<ControlFlow<()>, Fault> {
        let command = command::parse(line, &context.position());
        match (self.pondered.take(), &command) {
            (Some((limits, _)), Ok(Command::PonderHit)) => go(&limits, context)?,
            (Some((_, best)), _) => context.say(format_args!("bestmove {best}")),
            (None, _) => {}
        }
        match command? {
            Command::Ugi => context.say(handshake(context)),
            Command::IsReady => context.say(READY),
            Command::NewGame => context.new_game(context.game()),
            Command::SetGame(game) => {
                context.strategy().check(game)?;
                context.new_game(game);
            }
            Command::Set(change) => setting::apply(&change, context)?,
            Command::Position { start, moves } => {
                let mut history = History::from_position(start);
                history.play_all(&moves)?;
                context.session.set_history(history);
            }
            Command::Go { fault: Some(fault), .. } => return Err(fault),
            Command::Go { limits, ponder: false, .. } => go(&limits, context)?,
            Command::Go { limits, ponder: true, .. } => {
                let stream = context.session.player_mut().random_stream().clone();
                self.pondered = Some((limits, context.choose(&Limits::default().infinite(), &mut info)?));
                *context.session.player_mut().random_stream() = stream;
            }
            Command::PonderHit => {}
            Command::Query(query) => {
                context.say(format_args!("response {}", answer(query, &context.position())))
            }
            // Any search was ended while this waited in the queue.
            Command::Stop => context.session.player_mut().stop_pondering(),
            Command::Quit => return Ok(ControlFlow::Break(())),
        }
        Ok(ControlFlow::Continue(()))
    }

    fn refuse(&self, line: &str, fault: &Fault, context: &mut Context) {
        context.say(format_args!("info string error {fault}"));
        // A runner waits for ever unless every `go` gets its `bestmove`.
        if let Ok(Command::Go { limits, .. }) = command::parse(line, &context.position())
            && go(&limits, context).is_err()
        {
            context.say("bestmove none");
        }
    }
}

fn handshake(context: &Context) -> String {
    let mut lines = vec![
        format!("id name {NAME} {VERSION}"),
        format!("id author the {NAME} project"),
        format!("option name game type combo default {} var {}", context.game(), joined(Game::ALL, " var ")),
    ];
    for setting in Setting::ALL {
        let value = setting.value(context.session.player());
        let kind = match &setting.kind {
            Kind::Strategy => format!("combo default {value} var {}", joined(Strategy::ALL, " var ")),
            // Clients keep a spin in 32 bits, which a seed does not fit.
            Kind::Number { range, .. } if i32::try_from(*range.end()).is_ok() => {
                format!("spin default {value} min {} max {}", range.start(), range.end())
            }
            Kind::Switch { get, .. } => format!("check default {}", get(context.session.player())),
            Kind::Number { .. } | Kind::File { .. } | Kind::Book => format!("string default {value}"),
        };
        lines.push(format!("option name {setting} type {kind}"));
    }
    lines.push("ugiok".to_owned());
    lines.join("\n")
}

fn go(limits: &Limits, context: &mut Context) -> Result<(), Fault> {
    let best = context.choose_for_opponent(limits, &mut info)?;
    context.say(format_args!("bestmove {best}"));
    Ok(())
}

fn info(report: &Report) -> String {
    let Report { depth, nodes, elapsed, .. } = report;
    let (score, pv) = (report.best().score.hundredths(), joined(&report.best().moves, " "));
    let source = if report.is_from_book { "info string book move\n" } else { "" };
    format!("{source}info depth {depth} score cp {score} nodes {nodes} time {} pv {pv}", elapsed.as_millis())
}

fn answer(query: Query, position: &Position) -> String {
    match query {
        Query::FirstPlayersTurn => (position.turn() == Side::X).to_string(),
        Query::GameOver => position.is_over().to_string(),
        Query::Result => String::from(match position.outcome() {
            Some(Outcome::Win(Side::X)) => "p1win",
            Some(Outcome::Win(Side::O)) => "p2win",
            Some(Outcome::Draw) => "draw",
            None => "none",
        }),
    }
}
