//! What happens in a game, in words.

use super::state::GameState;
use crate::game::{Defeat, Forfeit, Game, IllegalMove, Move, NodeId, Outcome, Refusal, Side};
use crate::record::{Fault, Format, Record};

pub(super) fn example_move(game: Game) -> &'static str {
    if game == Game::Othello { "a square such as f5" } else { "a number from 0 to 8" }
}

impl GameState {
    pub(super) fn name(&self, side: Side) -> &'static str {
        self.game().side_name(side)
    }

    /// The last move, and any pass that it forced. After the computer's move it tells of a pass
    /// before that one too, which would otherwise be gone before it could be read.
    pub(super) fn describe_last_turn(&self) -> String {
        let history = self.history();
        let plies = history.plies();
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

    /// The comment on the last square played, or on the game before there is one.
    pub(super) fn describe_comment(&self) -> Option<String> {
        let mut nodes = vec![self.last_placed().unwrap_or(NodeId::ROOT), self.shown()];
        nodes.dedup();
        let lines =
            nodes.into_iter().flat_map(|node| self.tree.annotation(node).comment().split_whitespace());
        Some(lines.collect::<Vec<_>>().join(" ")).filter(|comment| !comment.is_empty())
    }

    /// The board is about to leave the screen, so this gives the game in a form that can be pasted back.
    pub(crate) fn farewell(&self) -> Result<String, Fault> {
        let write = |record: &Record| Format::Moves.write(record).or_else(|_| Format::Ggf.write(record));
        Ok(match &self.quiz {
            Some(quiz) => quiz.tally() + "\n",
            None if self.is_in_variation() => {
                format!("{}Trial: {}", write(&self.record())?, write(&self.history().into())?)
            }
            None if self.tree.main_line().squares_played() == 0 => String::new(),
            None => {
                write(&self.record())? + &self.describe_result().map_or(String::new(), |result| result + "\n")
            }
        })
    }

    pub(super) fn describe_result(&self) -> Option<String> {
        if let Some(Defeat { loser, by }) = self.tree.defeat().filter(|_| self.is_at_end()) {
            let how = if by == Forfeit::Time { "lost on time" } else { "resigned" };
            return Some(format!("{} has {how}.", self.name(loser)));
        }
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
