//! `banmen explore`.

use std::fmt::Write;
use std::process::ExitCode;

use clap::value_parser;
use serde_json::{Value, json};

use super::batch::{Batch, BatchFlags};
use super::exit::usage;
use super::input::Input;
use super::player_flags::{PlayerFlags, Searching};
use crate::analysis::explorer::{Explorer, Tally};
use crate::game::{Game, Move, Position, Side};
use crate::player::Player;
use crate::record::side_name;
use crate::search::{Limits, Line, Score};
use crate::support::Cancel;

/// Show what was played from a position in many games, how they ended, and the engine's values.
///
/// Transpositions and all eight symmetries count, and moves are named as on the board asked about.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  banmen explore WTH_*.wtb --moves f5d6c3
  banmen explore club.pgn --moves board.txt --json")]
pub(super) struct Flags {
    #[command(flatten)]
    batch: BatchFlags,
    /// The moves that lead to the position, the position itself, or a file with either [default: the start]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    moves: Option<String>,
    /// Print one JSON object in place of the table
    #[arg(long)]
    json: bool,
    /// How hard the engine looks at each move, from 1 to 20
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = value_parser!(u64).range(Player::LEVELS))]
    level: u64,
    #[command(flatten)]
    search: PlayerFlags<Searching>,
}

fn position(moves: Option<&str>, game: Game) -> anyhow::Result<Position> {
    let Some(text) = moves.filter(|text| !text.trim().is_empty()) else { return Ok(Position::start(game)) };
    let input = if std::path::Path::new(text).is_file() {
        Input::File(text.into())
    } else {
        Input::Pasted(text.into())
    };
    let (record, _) = input
        .open(game.into())
        .and_then(|games| games.select(1))
        .map_err(|problem| usage(format_args!("--moves: {}", problem.cause)))?;
    Ok(*record.history().position())
}

pub(super) fn run(flags: Flags) -> anyhow::Result<ExitCode> {
    let mut player = flags.search.player(0)?;
    player.set_level(flags.level)?;
    let mut batch =
        Batch::open(&flags.batch, flags.search.files().chain(flags.moves.iter().map(AsRef::as_ref)))?;
    let position = position(flags.moves.as_deref(), batch.game())?;
    let mut explorer = Explorer::new(position);
    batch.limit_warnings();
    while let Some((_, record)) = batch.next_game() {
        explorer.add(&record);
    }
    let ranked = player.rank(&position, usize::MAX, &Limits::default(), &Cancel::new(), &mut |_| {});
    let lines = ranked.map(|report| report.lines).unwrap_or_default();
    batch.write(&if flags.json {
        object(&position, &explorer, &lines)
    } else {
        table(&position, &explorer, &lines)
    })?;
    batch.finish()
}

fn value(lines: &[Line], played: Move) -> Option<Score> {
    lines.iter().find(|line| line.first_move() == played).map(|line| line.score)
}

fn object(position: &Position, explorer: &Explorer, lines: &[Line]) -> String {
    let entry = |(played, Tally { games, x_wins, draws, o_wins }): (Move, Tally)| {
        let score = value(lines, played);
        json!({
            "move": played.to_string(), "games": games, "x_wins": x_wins, "draws": draws, "o_wins": o_wins,
            "score": score.map(Score::to_json), "kind": score.map(|score| score.kind().to_string()),
        })
    };
    let Tally { games, x_wins, draws, o_wins } = explorer.total;
    let object = json!({
        "cells": position.cells(), "turn": position.turn().to_string(),
        "games": games, "x_wins": x_wins, "draws": draws, "o_wins": o_wins,
        "moves": explorer.moves().into_iter().map(entry).collect::<Value>(),
        "best": lines.first().map(|line| line.first_move().to_string()),
    });
    format!("{object}\n")
}

fn table(position: &Position, explorer: &Explorer, lines: &[Line]) -> String {
    let [x, o, mover] = [Side::X, Side::O, position.turn()].map(|side| side_name(position.game(), side));
    let games = explorer.total.games;
    let mut text = format!("{games} {} reached this position.", if games == 1 { "game" } else { "games" });
    let Some(best) = lines.first() else { return text + " The game is over there.\n" };
    let _ = writeln!(text, " {mover} is to move, and the score and the value are {mover}'s.\n");
    let _ = writeln!(text, "Move    Games  Share  {x:>7}    Draws  {o:>7}  Score   Value");
    for (played, tally) in explorer.moves() {
        let Tally { games: count, x_wins, draws, o_wins } = tally;
        let share = 100.0 * count as f64 / games as f64;
        let score = tally.percent(position.turn()).map_or("-".into(), |percent| format!("{percent:.0}%"));
        let value = value(lines, played).map(|value| value.to_string()).unwrap_or_default();
        let _ = writeln!(
            text,
            "{played:4} {count:8} {share:5.0}% {x_wins:8} {draws:8} {o_wins:8} {score:>6} {value:>7}"
        );
    }
    text + &format!(
        "\nThe engine would play {}, at {} ({}).\n",
        best.first_move(),
        best.score,
        best.score.kind()
    )
}
