//! Hunts for blind spots: the expert against opponents that play as no training game does.
//!
//!     cargo bench --bench blind_spots -- [GAMES] [LEVEL...] [OPPONENT...]
//!
//! The games are seeded. For each level and opponent it counts the losses, the wipe-outs among them,
//! and the games thrown away: lost although the expert had claimed a large lead. From level 10 it
//! prints those last two kinds as move lists, for `banmen analyze`.

use std::error::Error;

use banmen::{Cancel, Game, History, Limits, Move, Player, Position, Side, Square, Strategy};
use rayon::prelude::*;

/// In hundredths of a disc.
const LARGE_LEAD: i32 = 1200;

/// How much an odd opponent likes the position that its move on a square leads to.
type Taste = fn(&Position, Square) -> i64;

#[derive(Clone, Copy)]
enum Style {
    Plain(Strategy),
    Odd(Taste),
    /// The expert of level 6 takes over after this many random plies by both sides.
    RandomOpening(usize),
}

const OPPONENTS: [(&str, Style); 8] = [
    ("random", Style::Plain(Strategy::Random)),
    ("quadrant", Style::Plain(Strategy::Quadrant)),
    ("greedy", Style::Plain(Strategy::Greedy)),
    ("lookahead", Style::Plain(Strategy::Lookahead)),
    ("fewest-discs", Style::Odd(|after, _| -(after.count(!after.turn()) as i64))),
    ("fewest-replies", Style::Odd(|after, _| -(after.legal_squares().len() as i64))),
    ("edges", Style::Odd(|_, square| i64::from(square.row() % 7 == 0) + i64::from(square.column() % 7 == 0))),
    ("random-opening", Style::RandomOpening(20)),
];

struct Played {
    side: Side,
    history: History,
    best_claim: i32,
}

impl Played {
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
    let side = if number.is_multiple_of(2) { Side::X } else { Side::O };
    let (mut history, mut best_claim) = (History::new(Game::Othello), i32::MIN);
    while !history.position().is_over() {
        let position = *history.position();
        let is_opening = matches!(style, Style::RandomOpening(plies) if history.plies().len() < plies);
        opponent.set_strategy(match style {
            Style::Plain(strategy) => strategy,
            Style::RandomOpening(_) if !is_opening => Strategy::Expert,
            _ => Strategy::Random,
        });
        let next = match style {
            _ if position.turn() == side && !is_opening => {
                let (next, claim) = choose(expert, &position);
                best_claim = best_claim.max(claim);
                next
            }
            Style::Odd(taste) => choose_by(taste, opponent, &position),
            _ => choose(opponent, &position).0,
        };
        history.play(next).expect("players choose legal moves");
    }
    Played { side, history, best_claim }
}

fn player(level: u64) -> Player {
    let mut player = Player::new(0);
    player.set_level(level).expect("the levels were checked");
    player
}

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let (names, numbers): (Vec<_>, Vec<_>) =
        words.iter().partition(|word| OPPONENTS.iter().any(|(name, _)| name == word));
    let parse = |word: &&String| word.parse().map_err(|_| format!("{word:?} is no number or opponent"));
    let numbers: Vec<u64> = numbers.iter().map(parse).collect::<Result<_, _>>()?;
    let games = numbers.first().copied().unwrap_or(1000);
    let levels = if numbers.len() > 1 { numbers[1..].to_vec() } else { (1..=10).collect() };
    levels.iter().try_for_each(|&level| Player::new(0).set_level(level))?;

    println!("level opponent        games   lost  wiped thrown");
    for level in levels {
        for (name, style) in
            OPPONENTS.iter().filter(|(name, _)| names.is_empty() || names.iter().any(|one| one == name))
        {
            let all = (0..games).into_par_iter().map_init(
                || (player(level), player(6)),
                |(expert, opponent), number| play(expert, opponent, *style, number),
            );
            let lost: Vec<Played> = all.filter(Played::is_lost).collect();
            let [wiped, thrown] = [Played::is_wiped_out, Played::is_thrown_away]
                .map(|is| lost.iter().filter(|game| is(game)).count());
            println!("{level:5} {name:14} {games:6} {:6} {wiped:6} {thrown:6}", lost.len());
            for game in
                lost.iter().filter(|game| level >= 10 && (game.is_wiped_out() || game.is_thrown_away()))
            {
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
