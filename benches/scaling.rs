//! How much sooner a search ends on several threads than on one.
//!
//!     cargo bench --features simulate --bench scaling -- [WORK...] [THREADS...] [positions=N] [real] [FILE]
//!
//! WORK is `hint`, `review`, `go`, `solve-24` or `solve-20`, and all five by default. The threads are
//! simulated, so the figures repeat exactly on any machine. `real` times real threads instead.
//! The positions are from the engine's own games. A FILE of positions takes their place in a solve.

use std::error::Error;
use std::time::Instant;

use banmen::{Cancel, Game, History, Limits, Move, Player, Position, Side, Usage, analyze, simulate};

const OPENINGS: &str = include_str!("../assets/openings.txt");
const HASH_MB: u64 = 256;

/// One kind of work, which is done on each of several games.
struct Work {
    name: &'static str,
    games: usize,
    /// The games are played until this many squares are empty.
    empties: usize,
    run: fn(&mut Player, &History),
}

const WORKS: [Work; 5] = [
    Work { name: "hint", games: 12, empties: 42, run: |player, game| rank(player, game, usize::MAX, 26) },
    Work { name: "review", games: 6, empties: 0, run: review },
    Work { name: "go", games: 24, empties: 42, run: |player, game| rank(player, game, 1, 32) },
    Work { name: "solve-24", games: 24, empties: 24, run: solve },
    Work { name: "solve-20", games: 100, empties: 20, run: solve },
];

fn rank(player: &mut Player, game: &History, count: usize, depth: u8) {
    let report = player.rank(game.position(), count, &Limits::depth(depth), &Cancel::new(), &mut |_| {});
    report.expect("the game is not over");
}

fn review(player: &mut Player, game: &History) {
    player.set_level(18).expect("it is a level");
    analyze(player, game, &Limits::default(), &Cancel::new()).expect("nothing cancels it");
}

fn solve(player: &mut Player, game: &History) {
    let report = player.solve(game.position(), &Limits::default(), &Cancel::new(), &mut |_| {});
    report.expect("the game is not over");
}

/// A game from `opening` between two players of level 8, which errs about as much as a strong person.
fn own_game(opening: &str, seed: u64, empties: usize) -> Result<History, Box<dyn Error>> {
    let (mut player, mut game) = (Player::new(seed), History::new(Game::Othello));
    player.set_level(8)?;
    game.play_all(&Move::parse_list(Game::Othello, opening)?)?;
    while !game.position().is_over() && game.position().empty_squares().len() > empties {
        game.play(player.choose(game.position(), &Limits::default(), &Cancel::new(), &mut |_| {})?)?;
    }
    Ok(game)
}

/// The positions of an OBF file.
fn read_problems(path: &str) -> Result<Vec<History>, Box<dyn Error>> {
    let problem = |line: &str| -> Result<History, Box<dyn Error>> {
        let (cells, rest) = line.split_once(' ').ok_or("a line has no side to move")?;
        let side: Side = rest.get(..1).unwrap_or_default().parse()?;
        Ok(History::from_position(Position::from_cells(Game::Othello, cells, side)?))
    };
    let text = std::fs::read_to_string(path).map_err(|cause| format!("{path}: {cause}"))?;
    text.lines().filter(|line| !line.trim().is_empty()).map(problem).collect()
}

/// What `work` takes on each game. Real time is in nanoseconds, and says nothing of the work done.
fn measure(
    work: &Work,
    games: &[History],
    threads: u64,
    is_real: bool,
) -> Result<Vec<Usage>, Box<dyn Error>> {
    let mut player = Player::new(0);
    player.set_threads(threads)?;
    player.set_hash_mb(HASH_MB)?;
    let one = |game| {
        player.forget();
        if !is_real {
            return simulate(|| (work.run)(&mut player, game));
        }
        let started = Instant::now();
        (work.run)(&mut player, game);
        Usage { elapsed: started.elapsed().as_nanos() as u64, work: 0 }
    };
    Ok(games.iter().map(one).collect())
}

fn total(usages: &[Usage], part: fn(&Usage) -> u64) -> f64 {
    usages.iter().map(part).sum::<u64>() as f64
}

/// The ratio of the total times, and its standard error over the games.
fn speed_up(alone: &[Usage], together: &[Usage]) -> (f64, f64) {
    let time = total(together, |usage| usage.elapsed);
    let ratio = total(alone, |usage| usage.elapsed) / time;
    let misses = alone.iter().zip(together).map(|(a, b)| a.elapsed as f64 - ratio * b.elapsed as f64);
    (ratio, misses.map(|miss| miss * miss).sum::<f64>().sqrt() / time)
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut works, mut counts, mut most_games, mut is_real, mut problems) =
        (vec![], vec![], None, false, None);
    for word in std::env::args().skip(1).filter(|word| word != "--bench") {
        if let Some(work) = WORKS.iter().find(|work| work.name == word) {
            works.push(work);
        } else if let Ok(threads) = word.parse() {
            counts.push(threads);
        } else if let Some(number) = word.strip_prefix("positions=") {
            most_games = Some(number.parse()?);
        } else if word == "real" {
            is_real = true;
        } else {
            problems = Some(read_problems(&word)?);
        }
    }
    if works.is_empty() {
        works.extend(&WORKS);
    }
    if counts.is_empty() {
        counts.extend(if is_real { &[2][..] } else { &[2, 8, 16] });
    }

    println!("work      games threads speed-up  error{}", if is_real { "" } else { "  idle  extra work" });
    for work in works {
        let own = (0..).zip(OPENINGS.lines()).map(|(seed, opening)| own_game(opening, seed, work.empties));
        let games: Vec<History> = match problems.as_ref().filter(|_| work.name.starts_with("solve")) {
            Some(problems) => problems.iter().take(most_games.unwrap_or(usize::MAX)).cloned().collect(),
            None => own.take(most_games.unwrap_or(work.games)).collect::<Result<_, _>>()?,
        };
        let alone = measure(work, &games, 1, is_real)?;
        for &threads in &counts {
            let together = measure(work, &games, threads, is_real)?;
            let (ratio, error) = speed_up(&alone, &together);
            print!("{:9} {:5} {threads:7} {ratio:8.2} {error:6.2}", work.name, games.len());
            if !is_real {
                let done = total(&together, |usage| usage.work);
                let busy = done / (threads as f64 * total(&together, |usage| usage.elapsed));
                let extra = done / total(&alone, |usage| usage.work) - 1.0;
                print!(" {:4.0}% {:10.0}%", 100.0 * (1.0 - busy), 100.0 * extra);
            }
            println!();
        }
    }
    Ok(())
}
