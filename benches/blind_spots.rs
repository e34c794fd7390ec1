//! Hunts for blind spots: the expert against opponents that play as no training game does.
//!
//!     cargo bench --bench blind_spots -- [GAMES] [LEVEL...] [OPPONENT...] [FILE.weights]
//!
//! The games are seeded. For each level and opponent it counts the losses, the wipe-outs among them,
//! and the games thrown away: lost although the expert had claimed a large lead. From level 10 it
//! prints the losses as move lists, for `banmen analyze`.
//!
//! For the explorer, GAMES counts tries, each of which varies a line by one move. They are rounded up
//! to whole hunts with both colours.

use std::collections::HashSet;
use std::error::Error;
use std::path::Path;

use banmen::{Cancel, Game, History, Limits, Move, Player, Position, Side, Square, Strategy};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

/// In hundredths of a disc.
const LARGE_LEAD: i32 = 1200;
/// The lines that the explorer follows at once.
const BEAM: usize = 100;
/// About the tries of one hunt, after which the explorer starts afresh with the other colour.
const TRIES_PER_HUNT: u64 = 2000;
// It gives a line up once the expert has this many discs, or has solved the game at so many empty squares.
const SAFE_DISCS: usize = 16;
const SOLVED_EMPTIES: usize = 16;

/// How much an odd opponent likes the position that its move on a square leads to.
type Taste = fn(&Position, Square) -> i64;

#[derive(Clone, Copy)]
enum Style {
    Plain(Strategy),
    Odd(Taste),
    /// The expert of level 6 takes over after this many random plies by both sides.
    RandomOpening(usize),
    /// Goes back to the lines in which the expert had fewest discs, and varies them.
    Explorer,
}

const OPPONENTS: [(&str, Style); 9] = [
    ("random", Style::Plain(Strategy::Random)),
    ("quadrant", Style::Plain(Strategy::Quadrant)),
    ("greedy", Style::Plain(Strategy::Greedy)),
    ("lookahead", Style::Plain(Strategy::Lookahead)),
    ("fewest-discs", Style::Odd(|after, _| -(after.count(!after.turn()) as i64))),
    ("fewest-replies", Style::Odd(|after, _| -(after.legal_squares().len() as i64))),
    ("edges", Style::Odd(|_, square| i64::from(square.row() % 7 == 0) + i64::from(square.column() % 7 == 0))),
    ("random-opening", Style::RandomOpening(20)),
    ("explorer", Style::Explorer),
];

#[derive(Clone)]
struct Played {
    side: Side,
    history: History,
    claim: i32,
    best_claim: i32,
}

impl Played {
    /// The expert takes each colour in turn.
    fn start(number: u64) -> Self {
        let side = if number.is_multiple_of(2) { Side::X } else { Side::O };
        Self { side, history: History::new(Game::Othello), claim: 0, best_claim: i32::MIN }
    }

    /// Plays the expert's move.
    fn ask(&mut self, expert: &mut Player) {
        let (next, claim) = choose(expert, self.history.position());
        (self.claim, self.best_claim) = (claim, self.best_claim.max(claim));
        self.history.play(next).expect("the expert chooses legal moves");
    }

    fn is_lost(&self) -> bool {
        self.history.position().final_score(self.side) < Some(0)
    }

    fn is_wiped_out(&self) -> bool {
        self.history.position().count(self.side) == 0
    }

    fn is_thrown_away(&self) -> bool {
        self.is_lost() && self.best_claim >= LARGE_LEAD
    }
}

fn choose(player: &mut Player, position: &Position) -> (Move, i32) {
    let mut claim = 0;
    let mut note = |report: &banmen::Report| claim = report.best().score.hundredths();
    let chosen = player.choose(position, &Limits::default(), &Cancel::new(), &mut note);
    (chosen.expect("the game is not over"), claim)
}

/// A random one of the moves that `taste` likes best.
fn choose_by(taste: Taste, random: &mut Player, position: &Position) -> Move {
    let liking = |square| position.play(Move::Place(square)).ok().map(|after| taste(&after, square));
    let best = position.legal_squares().filter_map(liking).max();
    let mut draws = std::iter::repeat_with(|| choose(random, position).0);
    draws.find(|drawn| drawn.square().and_then(liking) == best).expect("the draws never end")
}

fn play(expert: &mut Player, opponent: &mut Player, style: Style, number: u64) -> Played {
    for (player, seed) in [(&mut *expert, 2 * number), (&mut *opponent, 2 * number + 1)] {
        player.set_seed(seed);
        player.forget();
    }
    let mut played = Played::start(number);
    while !played.history.position().is_over() {
        let position = *played.history.position();
        let is_opening = matches!(style, Style::RandomOpening(plies) if played.history.plies().len() < plies);
        if position.turn() == played.side && !is_opening {
            played.ask(expert);
            continue;
        }
        opponent.set_strategy(match style {
            Style::Plain(strategy) => strategy,
            Style::RandomOpening(_) if !is_opening => Strategy::Expert,
            _ => Strategy::Random,
        });
        let next = match style {
            Style::Odd(taste) => choose_by(taste, opponent, &position),
            _ => choose(opponent, &position).0,
        };
        played.history.play(next).expect("players choose legal moves");
    }
    played
}

/// How safe the expert looks in `line`: mostly its discs but for corners, then its own claim, and some chance.
fn safety(line: &Played, rng: &mut Xoshiro256PlusPlus) -> i32 {
    let own = line.history.position().squares_of(line.side);
    let discs = own.filter(|square| square.row() % 7 + square.column() % 7 != 0).count() as i32;
    let chance = if line.history.plies().len() < 14 { 400 } else { 200 };
    100 * discs + line.claim.max(0) / 15 + rng.random_range(0..chance)
}

/// The games that the expert loses in one hunt of the explorer, which is a beam search.
fn explore(expert: &mut Player, hunt: u64) -> Vec<Played> {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(hunt);
    let (mut lines, mut finished) = (vec![Played::start(hunt)], Vec::new());
    if lines[0].side == Side::X {
        lines[0].ask(expert);
    }
    while !lines.is_empty() {
        let mut tries = Vec::new();
        for line in lines.drain(..) {
            for next in line.history.position().legal_moves() {
                let mut varied = line.clone();
                varied.history.play(next).expect("it is legal");
                tries.push(varied);
            }
        }
        tries.sort_by_cached_key(|line| safety(line, rng));
        let mut seen = HashSet::new();
        for mut line in tries.into_iter().filter(|line| seen.insert(*line.history.position())).take(BEAM) {
            expert.forget();
            if !line.history.position().is_over() {
                line.ask(expert);
            }
            let position = *line.history.position();
            // Once the expert sees that the game has turned, it shows how the game is won against it.
            if position.is_over() || line.claim < 0 && line.best_claim.max(0) - line.claim >= LARGE_LEAD / 2 {
                while !line.history.position().is_over() {
                    line.history.play(choose(expert, line.history.position()).0).expect("it is legal");
                }
                finished.push(line);
            } else if position.count(line.side) < SAFE_DISCS
                && position.empty_squares().len() > SOLVED_EMPTIES
            {
                lines.push(line);
            }
        }
    }
    finished.into_iter().filter(Played::is_lost).collect()
}

fn losses(player: impl Fn(u64) -> Player + Sync, level: u64, style: Style, games: u64) -> Vec<Played> {
    if let Style::Explorer = style {
        let hunts = (0..games.div_ceil(TRIES_PER_HUNT).next_multiple_of(2)).into_par_iter();
        return hunts.flat_map(|hunt| explore(&mut player(level), hunt)).collect();
    }
    let all = (0..games).into_par_iter().map_init(
        || (player(level), player(6)),
        |(expert, opponent), number| play(expert, opponent, style, number),
    );
    all.filter(Played::is_lost).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let words = std::env::args().skip(1).filter(|word| word != "--bench");
    let (weights, words): (Vec<_>, Vec<_>) = words.partition(|word| word.ends_with(".weights"));
    let (names, numbers): (Vec<_>, Vec<_>) =
        words.iter().partition(|word| OPPONENTS.iter().any(|(name, _)| name == word));
    let parse = |word: &&String| word.parse().map_err(|_| format!("{word:?} is no number or opponent"));
    let numbers: Vec<u64> = numbers.iter().map(parse).collect::<Result<_, _>>()?;
    let games = numbers.first().copied().unwrap_or(1000);
    let levels = if numbers.len() > 1 { numbers[1..].to_vec() } else { (1..=10).collect() };
    let set_up = |level| -> Result<Player, Box<dyn Error>> {
        let mut player = Player::new(0);
        player.set_level(level)?;
        player.set_weights(weights.last().map(Path::new))?;
        Ok(player)
    };
    levels.iter().try_for_each(|&level| set_up(level).map(drop))?;
    let player = |level| set_up(level).expect("the settings were checked");

    println!("level opponent        games   lost  wiped thrown");
    for level in levels {
        for (name, style) in
            OPPONENTS.iter().filter(|(name, _)| names.is_empty() || names.iter().any(|one| one == name))
        {
            let lost = losses(player, level, *style, games);
            let [wiped, thrown] = [Played::is_wiped_out, Played::is_thrown_away]
                .map(|is| lost.iter().filter(|game| is(game)).count());
            println!("{level:5} {name:14} {games:6} {:6} {wiped:6} {thrown:6}", lost.len());
            for game in lost.iter().filter(|_| level >= 10) {
                let squares = game.history.plies().iter().filter_map(|ply| ply.played.square());
                println!(
                    "      as {}: {}",
                    game.side,
                    squares.map(|square| square.to_string()).collect::<String>()
                );
            }
        }
    }
    Ok(())
}
