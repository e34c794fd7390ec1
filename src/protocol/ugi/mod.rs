//! The Universal Game Interface: UCI without the chess, plus queries about the rules.

mod command;

use std::ops::ControlFlow;

use command::{Command, Query};

use super::dialect::Speaker;
use super::engine::Engine;
use super::fault::Fault;
use super::setting::{Domain, Setting};
use super::words::joined;
use super::{NAME, VERSION};
use crate::game::{Game, History, Outcome, Position, Side};
use crate::limits::Limits;
use crate::report::Report;
use crate::strategy::Strategy;

pub(super) struct Ugi;

impl Speaker for Ugi {
    fn obey(&mut self, line: &str, engine: &mut Engine) -> Result<ControlFlow<()>, Fault> {
        match command::parse(line, &engine.position())? {
            Command::Ugi => engine.say(handshake(engine)),
            Command::IsReady => engine.say("readyok"),
            Command::NewGame => engine.new_game(engine.game()),
            Command::SetGame(game) => {
                engine.strategy().check(game)?;
                engine.new_game(game);
            }
            Command::Set(change) => change.apply(engine)?,
            Command::Position { start, moves } => {
                let mut history = History::from_position(start);
                history.play_all(&moves)?;
                engine.session.set_history(history);
            }
            Command::Go(limits, None) => go(&limits, engine)?,
            Command::Go(_, Some(fault)) => return Err(fault),
            Command::Query(query) => {
                engine.say(format_args!("response {}", answer(query, &engine.position())))
            }
            // Its work was done while it waited in the queue.
            Command::Stop => {}
            Command::Quit => return Ok(ControlFlow::Break(())),
        }
        Ok(ControlFlow::Continue(()))
    }

    fn refuse(&self, line: &str, fault: &Fault, engine: &mut Engine) {
        engine.say(format_args!("info string error {fault}"));
        // A runner waits for ever unless every `go` gets its `bestmove`.
        if let Ok(Command::Go(limits, _)) = command::parse(line, &engine.position())
            && go(&limits, engine).is_err()
        {
            engine.say("bestmove none");
        }
    }
}

fn handshake(engine: &Engine) -> String {
    let mut lines = vec![
        format!("id name {NAME} {VERSION}"),
        format!("id author the {NAME} project"),
        format!("option name game type combo default {} var {}", engine.game(), joined(Game::ALL, " var ")),
    ];
    for setting in Setting::ALL {
        let value = setting.value(engine.session.player());
        let kind = match setting.domain() {
            Domain::Strategies => format!("combo default {value} var {}", joined(Strategy::ALL, " var ")),
            // Clients keep a spin in 32 bits, which a seed does not fit.
            Domain::Numbers(range) if i32::try_from(*range.end()).is_ok() => {
                format!("spin default {value} min {} max {}", range.start(), range.end())
            }
            Domain::Numbers(_) | Domain::Paths => format!("string default {value}"),
        };
        lines.push(format!("option name {setting} type {kind}"));
    }
    lines.push("ugiok".to_owned());
    lines.join("\n")
}

fn go(limits: &Limits, engine: &mut Engine) -> Result<(), Fault> {
    let best = engine.choose_for_opponent(limits, &mut info)?;
    engine.say(format_args!("bestmove {best}"));
    Ok(())
}

fn info(report: &Report) -> String {
    let Report { depth, nodes, elapsed, .. } = report;
    let (score, pv) = (report.best().score.hundredths(), joined(&report.best().moves, " "));
    format!("info depth {depth} score cp {score} nodes {nodes} time {} pv {pv}", elapsed.as_millis())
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
