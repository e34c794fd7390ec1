//! GTP's `play`, and `showboard`, `final_score` and GoGui's list of moves where the engine has them.
//!
//! As in a match, no pass is sent.

use super::{Judge, Witness, does_not_play};
use crate::app::check::complaint::{Stop, Topic};
use crate::app::players::engine::gtp::{ask, color, expect};
use crate::app::players::engine::{Process, bad_reply};
use crate::game::{Game, History, Move, Position, Side};
use crate::record::drawn_cells;

const LEGAL: &str = "gogui-rules_legal_moves";

pub(super) struct Gtp {
    draws_board: bool,
    lists_moves: bool,
    keeps_score: bool,
}

impl Gtp {
    pub(super) fn open(process: &mut Process, game: Game, is_doubtful: bool) -> Result<Self, Stop> {
        expect(process, "clear_board")?;
        // The form of a drawing is the engine's own, so one that cannot be read at the start is no fault.
        let drawn = ask(process, "showboard")?.ok().and_then(|text| drawn_cells(game, &text));
        let lists_moves = ask(process, LEGAL)?.is_ok();
        let keeps_score = ask(process, "known_command final_score")?.is_ok_and(|known| known == "true");
        if is_doubtful && ask(process, "play black a1")?.is_err() {
            return Err(does_not_play());
        }
        Ok(Self { draws_board: drawn == Some(Position::start(game).cells()), lists_moves, keeps_score })
    }

    /// GTP does not say who gets the empty squares, so either count will do.
    fn score(process: &mut Process, position: &Position, lead: i32, judge: &mut Judge) -> Result<(), Stop> {
        let worded = |lead: i32| match lead {
            0 => "0".into(),
            1.. => format!("B+{lead}"),
            _ => format!("W+{}", -lead),
        };
        let said = ask(process, "final_score")?.unwrap_or_else(|refusal| refusal);
        // The specification lets a score have a fraction.
        let said = said.strip_suffix(".0").unwrap_or(&said);
        let on_board = worded(position.count(Side::X) as i32 - position.count(Side::O) as i32);
        let is_on_board = position.game() == Game::Othello && said.eq_ignore_ascii_case(&on_board);
        let right = if is_on_board { on_board } else { worded(lead) };
        judge
            .fact(Topic::Result, "the score", &right, said)
            .map_err(|stop| stop.expecting(format!("= {right}")))
    }
}

impl Witness for Gtp {
    fn blind_spots(&self) -> Vec<String> {
        let parts = [
            (
                self.draws_board,
                "`showboard`: it draws no board that can be read, so flips show only in later moves",
            ),
            (self.keeps_score, "`final_score`: it does not have that"),
        ];
        parts.into_iter().filter(|(has, _)| !has).map(|(_, why)| why.into()).collect()
    }

    fn show(&mut self, process: &mut Process, case: &History, judge: &mut Judge) -> Result<(), Stop> {
        expect(process, "clear_board")?;
        for ply in case.plies() {
            let reply = match ply.played {
                Move::Pass => Ok(String::new()),
                played => ask(process, &format!("play {} {played}", color(ply.before.turn())))?,
            };
            judge.played(ply, reply.err().as_deref()).map_err(|stop| stop.expecting("="))?;
        }
        Ok(())
    }

    fn inspect(
        &mut self,
        process: &mut Process,
        position: &Position,
        judge: &mut Judge,
    ) -> Result<bool, Stop> {
        if self.draws_board
            && let Some(cells) = drawn_cells(position.game(), &expect(process, "showboard")?)
        {
            judge.board(position, &cells).map_err(|stop| stop.expecting("= ..."))?;
        }
        if let Some(lead) = position.final_score(Side::X).filter(|_| self.keeps_score) {
            Self::score(process, position, lead, judge)?;
        }
        // Engines differ on whose turn it is while a pass is unsent.
        if self.lists_moves && !position.legal_squares().is_empty() {
            let reply = expect(process, LEGAL)?;
            let listed = Move::parse_list(position.game(), &reply).map_err(|_| bad_reply(LEGAL, &reply))?;
            let expected = || format!("= {}", position.legal_squares()).to_uppercase();
            judge.legal_moves(position, &listed).map_err(|stop| stop.expecting(expected()))?;
        }
        Ok(self.lists_moves)
    }

    fn tempt(
        &mut self,
        process: &mut Process,
        position: &Position,
        illegal: Move,
        judge: &mut Judge,
    ) -> Result<(), Stop> {
        if illegal == Move::Pass || position.legal_squares().is_empty() {
            return Ok(());
        }
        let is_refused = ask(process, &format!("play {} {illegal}", color(position.turn())))?.is_err();
        judge.tempted(position, illegal, is_refused).map_err(|stop| stop.expecting("? ..."))
    }
}
