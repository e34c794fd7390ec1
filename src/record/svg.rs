//! Diagrams for print, as books have them: black and white, with each move's number on the disc that it placed.

use std::ops::RangeInclusive;

use super::model::{Record, Tag};
use super::problem::Fault;
use crate::game::{Game, Position, Side, Square};
use crate::support::text::joined;

/// The side of the board, and the margin that holds its coordinates.
const BOARD: usize = 288;
const MARGIN: usize = 24;
const LINE_HEIGHT: usize = 16;
const WIDTH: usize = BOARD + 2 * MARGIN;
/// It has room for three lines of caption.
const HEIGHT: usize = MARGIN + BOARD + 4 * LINE_HEIGHT;
const SHEET_COLUMNS: usize = 2;

/// One game's picture, ready to be put on a [`sheet`].
#[derive(Debug)]
pub(crate) struct Diagram(String);

impl Diagram {
    pub(crate) const ALL_MOVES: RangeInclusive<usize> = 1..=64;

    /// Reads `21-40`, `21-` or `21`.
    pub(crate) fn parse_moves(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        let last = if last.is_empty() { Some(*Self::ALL_MOVES.end()) } else { last.parse().ok() };
        let moves = first.parse().ok().zip(last).filter(|&(first, last)| 1 <= first && first <= last);
        moves.map(|(first, last)| first..=last).ok_or("a range of moves such as 21-40, 21- or 21")
    }

    /// The position before the first of `moves`, with those moves numbered. Passes have no number.
    pub(crate) fn new(record: &Record, moves: RangeInclusive<usize>) -> Result<Self, Fault> {
        let (history, game) = (record.history(), record.game());
        let placed = history.plies().iter().filter_map(|ply| Some((ply.before, ply.played.square()?)));
        let shown: Vec<_> = (1..).zip(placed).filter(|(number, _)| moves.contains(number)).collect();
        let (first, played) = (*moves.start(), history.squares_played());
        if first > played + 1 {
            return Err(Fault::new(format_args!("there is no move {first}, as the game has {played}")));
        }
        let start: Position = shown.first().map_or(*history.position(), |(_, (before, _))| *before);
        let standing =
            game.squares().filter_map(|square| Some(piece(game, square, start.owner(square)?, None)));
        let numbered =
            shown.iter().map(|&(number, (before, square))| piece(game, square, before.turn(), Some(number)));
        let span = match shown.len() {
            0 if start.is_over() => "The final position".to_owned(),
            0 => format!("{} to move", game.side_name(start.turn())),
            1 => format!("Move {first}"),
            count => format!("Moves {first}–{}", first + count - 1),
        };
        let is_whole = history.position().is_over() && *moves.end() >= played;
        let captions = [players(record, is_whole), joined(occasion(record), ", "), span];
        let captions = captions.iter().filter(|line| !line.is_empty()).zip(1..).map(caption);
        Ok(Self(grid(game) + &joined(standing.chain(numbered).chain(captions), "\n")))
    }
}

/// One SVG document with the `diagrams` in rows.
pub(crate) fn sheet(diagrams: &[Diagram]) -> String {
    let (width, height) =
        (WIDTH * diagrams.len().min(SHEET_COLUMNS), HEIGHT * diagrams.len().div_ceil(SHEET_COLUMNS));
    let placed = diagrams.iter().enumerate().map(|(index, Diagram(shapes))| {
        let (x, y) = (index % SHEET_COLUMNS * WIDTH, index / SHEET_COLUMNS * HEIGHT);
        format!("<g transform=\"translate({x} {y})\">\n{shapes}\n</g>\n")
    });
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"Helvetica, Arial, sans-serif\" text-anchor=\"middle\">\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{}</svg>\n",
        placed.collect::<String>()
    )
}

fn cell(game: Game) -> usize {
    BOARD / usize::from(game.size())
}

fn middle(game: Game, index: u8) -> usize {
    MARGIN + usize::from(index) * cell(game) + cell(game) / 2
}

/// Print programs differ on baselines, so the text is lowered by hand to be centred on `y`.
fn text(x: usize, y: usize, size: usize, colour: &str, content: &str) -> String {
    let content = content.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!(
        "<text x=\"{x}\" y=\"{}\" font-size=\"{size}\" fill=\"{colour}\">{content}</text>",
        y + size * 3 / 8
    )
}

fn grid(game: Game) -> String {
    let edges = (0..=usize::from(game.size())).map(|index| MARGIN + index * cell(game));
    let lines = joined(edges.map(|at| format!("M{at} {MARGIN}v{BOARD}M{MARGIN} {at}h{BOARD}")), "");
    let labels = (0..game.size()).zip('a'..).flat_map(|(index, letter)| {
        let at = middle(game, index);
        [(at, MARGIN / 2, letter.to_string()), (MARGIN / 2, at, (index + 1).to_string())]
    });
    let labels = joined(labels.map(|(x, y, label)| text(x, y, 13, "#000", &label)), "\n");
    format!("<path d=\"{lines}\" fill=\"none\" stroke=\"#000\" stroke-linecap=\"square\"/>\n{labels}\n")
}

fn piece(game: Game, square: Square, side: Side, number: Option<usize>) -> String {
    let (x, y) = (middle(game, square.column()), middle(game, square.row()));
    let (shape, offset, ink) = match (game, side) {
        (Game::TicTacToe, _) => (text(x, y, 56, "#000", game.side_name(side)), 32, "#000"),
        (Game::Othello, _) => {
            let [fill, ink] = if side == Side::X { ["#000", "#fff"] } else { ["#fff", "#000"] };
            (format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"15.5\" fill=\"{fill}\" stroke=\"#000\"/>"), 0, ink)
        }
    };
    shape
        + &number.map(|number| text(x + offset, y + offset, 17, ink, &number.to_string())).unwrap_or_default()
}

/// `Ann 34 – 30 Bo`, or without the counts if the diagram stops short of the end.
fn players(record: &Record, is_whole: bool) -> String {
    let [x, o] = [Side::X, Side::O].map(|side| record.player(side).unwrap_or(record.game().side_name(side)));
    let [x_count, o_count] = [Side::X, Side::O].map(|side| record.history().position().count(side));
    if is_whole && record.game() == Game::Othello {
        format!("{x} {x_count} – {o_count} {o}")
    } else if record.player(Side::X).or(record.player(Side::O)).is_some() {
        format!("{x} – {o}")
    } else {
        String::new()
    }
}

fn occasion(record: &Record) -> impl Iterator<Item = String> {
    [Tag::Event, Tag::Date].into_iter().filter_map(|tag| Some(record.tag(tag)?.replace(".??", "")))
}

/// A long line gets smaller letters, and then is cut, so that it stays under its own board.
fn caption((line, row): (&String, usize)) -> String {
    const LONGEST: usize = 72;
    let line: String = line.chars().take(LONGEST).collect();
    let half_widths: usize = line.chars().map(|c| if c < '\u{2e80}' { 1 } else { 2 }).sum();
    let size = (WIDTH * 7 / 4 / half_widths).min(13);
    text(WIDTH / 2, MARGIN + BOARD + row * LINE_HEIGHT, size, "#000", &line)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{History, Move};

    fn game(moves: &str) -> Record {
        let mut history = History::new(Game::Othello);
        history.play_all(&Move::parse_list(Game::Othello, moves).unwrap()).unwrap();
        history.into()
    }

    #[test]
    fn a_part_shows_the_board_before_it_and_each_number_in_its_movers_colour() {
        let Diagram(shapes) = Diagram::new(&game("f5d6c3d3c4"), 3..=4).unwrap();
        assert_eq!(shapes.matches("<circle").count(), 8);
        let [c3, d3] = [(114, "#000", "#fff", 3), (150, "#fff", "#000", 4)].map(|(x, fill, ink, number)| {
            format!(
                "cx=\"{x}\" cy=\"114\" r=\"15.5\" fill=\"{fill}\" stroke=\"#000\"/>\
                 <text x=\"{x}\" y=\"120\" font-size=\"17\" fill=\"{ink}\">{number}<"
            )
        });
        assert!(shapes.contains(&c3) && shapes.contains(&d3) && shapes.contains(">Moves 3–4<"), "{shapes}");
        assert!(Diagram::new(&game("f5d6"), 4..=9).is_err());
    }

    #[test]
    fn a_name_stays_text() {
        let mut record = game("f5");
        record.add_tag(Tag::Black, "<b>A & B</b>");
        let Diagram(shapes) = Diagram::new(&record, Diagram::ALL_MOVES).unwrap();
        assert!(shapes.contains(">&lt;b&gt;A &amp; B&lt;/b&gt; – White<"), "{shapes}");
    }
}
