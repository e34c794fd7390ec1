//! Which tables there are and what is in them, whatever form they are shown in.

use std::time::Duration;

use crate::app::arena::scoreboard::Results;
use crate::app::arena::stats::{Estimate, elo};
use crate::app::arena::tally::Tally;
use crate::app::players::Ending;
use crate::app::reports::{Cell, ResultTable};
use crate::game::{Game, Side, Wdl};

/// What a board of `game` is filled with.
pub(super) fn pieces(game: Game) -> &'static str {
    match game {
        Game::Othello => "discs",
        Game::TicTacToe => "marks",
    }
}

pub(super) fn counts(wdl: Wdl) -> [Cell; 4] {
    [wdl.games(), wdl.wins, wdl.losses, wdl.draws].map(Cell::Count)
}

fn bounds(estimate: Option<Estimate>, cell: impl Fn(f64) -> Cell) -> [Cell; 3] {
    estimate.map_or([const { Cell::Empty }; 3], |estimate| {
        [estimate.value, estimate.low, estimate.high].map(cell)
    })
}

fn seconds(time: Duration) -> Cell {
    Cell::Number(time.as_secs_f64(), 3)
}

/// The games between two players.
#[derive(Clone, Copy)]
pub(super) struct Pairing<'a> {
    pub(super) game: Game,
    pub(super) names: [&'a str; 2],
    pub(super) tally: &'a Tally,
}

impl<'a> Pairing<'a> {
    pub(super) fn new(results: &'a Results, tally: &'a Tally) -> Self {
        Self { game: results.identity.game, names: tally.players.map(|player| results.name(player)), tally }
    }

    pub(super) fn title(self) -> String {
        self.names.join(" against ")
    }

    /// What `x` and `o` are called in this game.
    pub(super) fn sides(self) -> [&'static str; 2] {
        [Side::X, Side::O].map(|side| self.game.side_name(side))
    }

    pub(super) fn results(self) -> ResultTable {
        let by_side = self.sides().map(|side| format!("as {side}")).into_iter().zip(self.tally.by_side);
        let rows =
            [("all".to_owned(), self.tally.played())].into_iter().chain(by_side).map(|(label, wdl)| {
                let shares =
                    [wdl.wins, wdl.losses, wdl.draws].map(|part| Cell::share(part as f64, wdl.games()));
                [&[Cell::Text(label)][..], &counts(wdl), &shares].concat()
            });
        let header = [self.names[0], "games", "wins", "losses", "draws", "won %", "lost %", "drawn %"];
        ResultTable::new("results", header, rows)
    }

    pub(super) fn strength(self) -> ResultTable {
        let score = self.tally.evidence().score();
        let mut rows = vec![
            ("score %", bounds(score, Cell::Percent)),
            ("Elo", bounds(score, |score| Cell::Signed(elo(score), 1))),
        ];
        if self.game == Game::Othello {
            rows.push((
                "disc difference",
                bounds(self.tally.evidence().lead(), |lead| Cell::Signed(lead, 2)),
            ));
        }
        let rows = rows.into_iter().map(|(label, cells)| [&[Cell::text(label)][..], &cells].concat());
        ResultTable::new("strength", [self.names[0], "estimate", "95% from", "to"], rows)
    }

    /// How many pairs of games gave A each number of points.
    pub(super) fn pairs(self) -> Option<ResultTable> {
        let counts = self.tally.evidence().rounds.iter().map(|&count| Cell::Count(count));
        let row: Vec<Cell> = [Cell::text("pairs")].into_iter().chain(counts).collect();
        self.tally
            .is_paired()
            .then(|| ResultTable::new("pairs", ["points in a pair", "0", "0.5", "1", "1.5", "2"], [row]))
    }

    pub(super) fn endings(self) -> ResultTable {
        let endings = Ending::ALL.into_iter().zip(self.tally.by_ending).filter(|(_, wdl)| wdl.games() > 0);
        let rows =
            endings.map(|(ending, wdl)| [&[Cell::text(ending.to_string())][..], &counts(wdl)].concat());
        ResultTable::new("endings", ["ending", "games", "wins", "losses", "draws"], rows)
    }

    pub(super) fn boards(self) -> ResultTable {
        let boards = &self.tally.boards;
        let mut rows = vec![("ended early".to_owned(), boards.early)];
        if self.game == Game::Othello {
            let wiped_out =
                |side| (format!("{} wiped out", self.game.side_name(side)), boards.wipe_outs_of(side));
            rows.extend([Side::X, Side::O].map(wiped_out));
        }
        rows.push(("empty corner".into(), boards.empty_corner));
        let row =
            |(label, games)| [Cell::Text(label), Cell::Count(games), Cell::share(games as f64, boards.games)];
        ResultTable::new("boards", ["final board", "games", "share %"], rows.into_iter().map(row))
    }

    pub(super) fn cpu(self) -> ResultTable {
        let games = self.tally.played().games().max(1) as f64;
        let rows = self.names.into_iter().zip(self.tally.cpu).map(|(name, time)| {
            [Cell::text(name), seconds(time), Cell::Number(1000.0 * time.as_secs_f64() / games, 3)]
        });
        ResultTable::new("cpu", ["player", "CPU seconds", "ms a game"], rows)
    }

    pub(super) fn histogram(self) -> ResultTable {
        let boards = &self.tally.boards;
        let [a, b] = &boards.counts_by_player;
        let columns = [a, b, &boards.histogram(Side::X), &boards.histogram(Side::O)];
        let row = |count: usize| {
            [&[Cell::Count(count as u64)][..], &columns.map(|games| Cell::Count(games[count]))].concat()
        };
        ResultTable::new(
            "histogram",
            [&[pieces(self.game)][..], &self.names, &self.sides()].concat(),
            (0..a.len()).map(row),
        )
    }

    pub(super) fn final_counts(self) -> ResultTable {
        self.grid("final-counts", pieces(self.game), &self.tally.boards.counts)
    }

    pub(super) fn corners(self) -> ResultTable {
        self.grid("corners", "corners", &self.tally.boards.corners)
    }

    /// Games by what `x` holds, down the side, and by what `o` holds, along the top.
    fn grid(self, name: &'static str, held: &str, games: &[impl AsRef<[u64]>]) -> ResultTable {
        let [x, o] = self.sides();
        let header = [format!("{x}'s {held}")]
            .into_iter()
            .chain((0..games.len()).map(|count| format!("{o}: {count}")));
        let rows = games.iter().enumerate().map(|(count, row)| {
            [count as u64].iter().chain(row.as_ref()).map(|&number| Cell::Count(number)).collect::<Vec<_>>()
        });
        ResultTable::new(name, header, rows)
    }
}

pub(super) fn players(results: &Results) -> ResultTable {
    let players = results.identity.players.iter();
    ResultTable::new(
        "players",
        ["player", "settings"],
        players.map(|player| [&player.name, &player.spec].map(Cell::text)),
    )
}

pub(super) fn standings(results: &Results) -> ResultTable {
    let rows = results.ranking().into_iter().zip(1..).map(|(standing, rank)| {
        let start =
            [Cell::Count(rank), Cell::text(results.name(standing.player)), Cell::Signed(standing.rating, 0)];
        let score = bounds(standing.score, Cell::Percent);
        [&start[..], &score, &counts(standing.played), &[seconds(standing.cpu)]].concat()
    });
    let header = [
        "rank",
        "player",
        "Elo",
        "score %",
        "95% from",
        "to",
        "games",
        "wins",
        "losses",
        "draws",
        "CPU seconds",
    ];
    ResultTable::new("standings", header, rows)
}

/// The score of each row's player against each column's, best first.
pub(super) fn cross_table(results: &Results) -> ResultTable {
    let order: Vec<usize> = results.ranking().iter().map(|standing| standing.player).collect();
    let rows = order.iter().map(|&player| {
        let counted = order.iter().map(|&opponent| results.between(player, opponent));
        let scores = counted.map(|wdl| Cell::share(wdl.points(), wdl.games()));
        [Cell::text(results.name(player))].into_iter().chain(scores).collect::<Vec<_>>()
    });
    ResultTable::new(
        "cross-table",
        ["score % against"].into_iter().chain(order.iter().map(|&player| results.name(player))),
        rows,
    )
}

/// The games that each player lost before the rules ended them, if there were any.
pub(super) fn forfeits(results: &Results) -> Option<ResultTable> {
    let mut rows = Vec::new();
    for tally in &results.tallies {
        let [a, b] = Pairing::new(results, tally).names;
        for (ending, wdl) in
            Ending::ALL.into_iter().zip(tally.by_ending).filter(|(ending, _)| ending.is_forfeit())
        {
            for (loser, winner, games) in [(a, b, wdl.losses), (b, a, wdl.wins)] {
                if games > 0 {
                    rows.push([
                        Cell::text(loser),
                        Cell::text(winner),
                        Cell::text(ending.to_string()),
                        Cell::Count(games),
                    ]);
                }
            }
        }
    }
    (!rows.is_empty()).then(|| ResultTable::new("forfeits", ["forfeited by", "to", "ending", "games"], rows))
}
