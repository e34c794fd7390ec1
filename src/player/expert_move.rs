//! How the expert comes by the move that it plays: from a low level's errors, the book or a search.

use super::level::Level;
use super::repertoire::familiar_move;
use super::{Player, SearchError};
use crate::game::{Game, Move, Position};
use crate::search::{Limits, Line, Progress, Report, Request};
use crate::support::Cancel;

impl Player {
    pub(super) fn expert_move(
        &mut self,
        position: &Position,
        limits: &Limits,
        cancel: &Cancel,
        progress: Progress<'_>,
    ) -> Result<Move, SearchError> {
        let level = Level::numbered(self.level);
        if limits.follow_level() && level.makes_errors() {
            if let Some(book) =
                level.knows_theory(position).then(|| self.book_for(position, limits)).flatten()
            {
                return Ok(announce(familiar_move(position, &book, &mut self.rng), &book, progress));
            }
            let request = Request { lines: usize::MAX, ..Request::best(self.goal(level, position, limits)) };
            let report = self.search(position, request, limits, cancel, progress)?;
            return Ok(announce(level.misjudge(position, &report.lines, &mut self.rng), &report, progress));
        }
        let report = match self.book_for(position, limits) {
            Some(report) => report,
            None => self.search_for_move(position, limits, cancel, progress)?,
        };
        if limits.infinite {
            return Ok(report.best().first_move());
        }
        let played = self.variety.pick(position, &report.lines, &mut self.rng);
        let chosen = announce(played, &report, progress);
        self.think_ahead(position, played, limits);
        Ok(chosen)
    }

    fn book_for(&self, position: &Position, limits: &Limits) -> Option<Report> {
        limits.allow_book().then(|| self.book.playable_moves(position))?
    }

    fn search_for_move(
        &mut self,
        position: &Position,
        limits: &Limits,
        cancel: &Cancel,
        progress: Progress<'_>,
    ) -> Result<Report, SearchError> {
        // With only one move, thinking would just waste the clock.
        let is_forced = limits.clock.is_some()
            && !limits.keep_level
            && position.game() == Game::Othello
            && position.legal_squares().len() == 1;
        let limits = if is_forced { &Limits::depth(1) } else { limits };
        self.search(position, self.move_request(position, limits), limits, cancel, progress)
    }

    fn move_request(&self, position: &Position, limits: &Limits) -> Request {
        let lines = if limits.infinite { 1 } else { self.variety.lines_wanted(position) };
        let goal = self.goal(Level::numbered(self.level), position, limits);
        Request { lines, move_only: lines == 1, ..Request::best(goal) }
    }

    /// Ponders on the position that the line `played` expects next, or on every reply if it names none.
    fn think_ahead(&mut self, position: &Position, played: &Line, limits: &Limits) {
        self.expert.stop_pondering();
        if self.ponders && position.game() == Game::Othello {
            let expected =
                played.moves.iter().take(2).fold(*position, |position, &next| position.after(next));
            let needs_no_search = played.moves.len() > 1 && self.book_for(&expected, limits).is_some();
            if !expected.is_over() && !needs_no_search {
                self.expert.ponder(expected, self.move_request(&expected, limits));
            }
        }
    }
}

/// Gives the move of the line `played`, and makes that line the last report, which clients take for the move's.
fn announce(played: &Line, report: &Report, progress: Progress<'_>) -> Move {
    if report.is_from_book || report.lines.len() > 1 {
        progress(&Report { lines: vec![played.clone()], ..*report });
    }
    played.first_move()
}
