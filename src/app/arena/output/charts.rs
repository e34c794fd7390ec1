//! The report's charts, each a complete SVG document.

use plotters::coord::Shift;
use plotters::coord::combinators::WithKeyPoints;
use plotters::coord::types::RangedCoordi32;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::tables::{Pairing, pieces};
use crate::app::reports::Cell;
use crate::support::text::printable;

type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// Blue and orange, which stay distinct under every common colour blindness.
const PLAYER_COLORS: [RGBColor; 2] = [RGBColor(0x00, 0x72, 0xb2), RGBColor(0xe6, 0x9f, 0x00)];
/// From the rarest cells of a heat map to the commonest.
const HEAT: [RGBColor; 3] =
    [RGBColor(0xf9, 0xdc, 0x8c), RGBColor(0x35, 0xa0, 0xa8), RGBColor(0x12, 0x22, 0x5c)];
const GRID: RGBColor = RGBColor(0xe6, 0xe8, 0xeb);
const FONT: (&str, u32) = ("sans-serif", 16);
const SQUARE: (u32, u32) = (480, 480);

/// A picture, and the stem of its file's name.
pub(super) struct Chart {
    pub(super) name: &'static str,
    pub(super) svg: String,
}

fn draw(name: &'static str, size: (u32, u32), paint: impl FnOnce(&Canvas<'_>) -> Drawn) -> Chart {
    let mut svg = String::new();
    let canvas = SVGBackend::with_string(&mut svg, size).into_drawing_area();
    canvas
        .fill(&WHITE)
        .and_then(|()| paint(&canvas))
        .and_then(|()| canvas.present())
        .expect("a string takes any drawing");
    drop(canvas);
    Chart { name, svg }
}

/// The colour of a cell with `games` games, on a logarithmic scale so that rare endings show.
fn heat(games: u64, most: u64) -> RGBColor {
    let place = 2.0 * (games as f64).ln() / (most.max(2) as f64).ln();
    let (from, to, along) =
        if place < 1.0 { (HEAT[0], HEAT[1], place) } else { (HEAT[1], HEAT[2], place - 1.0) };
    let mix = |from: u8, to: u8| (f64::from(from) + (f64::from(to) - f64::from(from)) * along).round() as u8;
    RGBColor(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
}

/// Counts are drawn ten units apart, since plotters takes chosen labels only on a whole-number axis.
const UNITS: i32 = 10;

/// An axis of the counts from 0 to `most`, with room for a whole cell at each end.
fn count_axis(most: usize) -> WithKeyPoints<RangedCoordi32> {
    let labelled = (0..=most).step_by(if most > 16 { 8 } else { 1 }).map(centre).collect();
    (-UNITS / 2..centre(most) + UNITS / 2).with_key_points(labelled)
}

fn centre(count: usize) -> i32 {
    UNITS * count as i32
}

fn count_label(place: &i32) -> String {
    (place / UNITS).to_string()
}

fn centred(color: &RGBColor) -> TextStyle<'_> {
    FONT.into_font().color(color).pos(Pos::new(HPos::Center, VPos::Center))
}

/// The share of the games that each player ended with each count.
pub(super) fn histogram(pairing: Pairing<'_>) -> Chart {
    let boards = &pairing.tally.boards;
    let percent = |games: u64| 100.0 * games as f64 / boards.games as f64;
    let tallest = boards.counts_by_player.iter().flatten().copied().max().unwrap_or(0);
    draw("histogram", (960, 360), |canvas| {
        let mut chart = ChartBuilder::on(canvas)
            .margin(12)
            .x_label_area_size(48)
            .y_label_area_size(60)
            .build_cartesian_2d(count_axis(boards.counts.len() - 1), 0.0..1.25 * percent(tallest))?;
        chart
            .configure_mesh()
            .disable_x_mesh()
            .max_light_lines(0)
            .bold_line_style(GRID)
            .label_style(FONT)
            .x_label_formatter(&count_label)
            .x_desc(format!("{} at the end", pieces(pairing.game)))
            .y_labels(6)
            .y_desc("% of games")
            .draw()?;
        for (seat, color) in PLAYER_COLORS.into_iter().enumerate() {
            let bars = boards.counts_by_player[seat].iter().enumerate().filter(|&(_, &games)| games > 0);
            let bars = bars.map(|(count, &games)| {
                let left = centre(count) + [-4, 0][seat];
                Rectangle::new([(left, 0.0), (left + 4, percent(games))], color.filled())
            });
            let name: String = printable(pairing.names[seat]).chars().take(40).collect();
            let swatch = move |(x, y)| Rectangle::new([(x, y - 6), (x + 12, y + 6)], color.filled());
            chart.draw_series(bars)?.label(name).legend(swatch);
        }
        chart.configure_series_labels().position(SeriesLabelPosition::UpperRight).label_font(FONT).draw()
    })
}

pub(super) fn final_counts(pairing: Pairing<'_>) -> Chart {
    let boards = &pairing.tally.boards;
    heat_map("final-counts", pairing, pieces(pairing.game), &boards.counts)
}

pub(super) fn corners(pairing: Pairing<'_>) -> Chart {
    heat_map("corners", pairing, "corners", &pairing.tally.boards.corners)
}

/// Games by what `x` holds, upwards, and by what `o` holds, to the right.
fn heat_map(name: &'static str, pairing: Pairing<'_>, held: &str, grid: &[impl AsRef<[u64]>]) -> Chart {
    let rows = grid.iter().enumerate();
    let cells =
        rows.flat_map(|(x, row)| row.as_ref().iter().enumerate().map(move |(o, &games)| ((o, x), games)));
    let cells: Vec<_> = cells
        .filter(|&(_, games)| games > 0)
        .map(|((o, x), games)| ((centre(o), centre(x)), games))
        .collect();
    let most = cells.iter().map(|&(_, games)| games).max().unwrap_or(1);
    let [x_name, o_name] = pairing.sides();
    draw(name, SQUARE, |canvas| {
        let mut chart = ChartBuilder::on(canvas)
            .margin(12)
            .x_label_area_size(48)
            .y_label_area_size(52)
            .build_cartesian_2d(count_axis(grid.len() - 1), count_axis(grid.len() - 1))?;
        chart
            .configure_mesh()
            .disable_mesh()
            .label_style(FONT)
            .x_label_formatter(&count_label)
            .y_label_formatter(&count_label)
            .x_desc(format!("{o_name}'s {held}"))
            .y_desc(format!("{x_name}'s {held}"))
            .draw()?;
        chart.draw_series(cells.iter().map(|&((x, y), games)| {
            let corners = [(x - UNITS / 2, y - UNITS / 2), (x + UNITS / 2, y + UNITS / 2)];
            Rectangle::new(corners, heat(games, most).filled())
        }))?;
        if grid.len() > 5 {
            return key(canvas, most);
        }
        let shares = cells.iter().map(|&(place, games)| {
            let ink = if heat(games, most).1 < 140 { &WHITE } else { &BLACK };
            Text::new(Cell::share(games as f64, pairing.tally.boards.games).to_string(), place, centred(ink))
        });
        chart.draw_series(shares).map(drop)
    })
}

/// The scale of a heat map, in its top right corner, where no game can end.
fn key(canvas: &Canvas<'_>, most: u64) -> Drawn {
    let (left, line) = (SQUARE.0 as i32 - 140, 22);
    let style = FONT.into_font().color(&BLACK).pos(Pos::new(HPos::Left, VPos::Center));
    canvas.draw_text("games", &style, (left, line))?;
    let powers = (0..=most.ilog10()).map(|power| 10_u64.pow(power)).filter(|&games| games < most);
    for (games, row) in [most].into_iter().chain(powers.rev()).zip(2..) {
        let y = row * line;
        canvas.draw(&Rectangle::new([(left, y - 8), (left + 16, y + 8)], heat(games, most).filled()))?;
        canvas.draw_text(&Cell::Count(games).to_string(), &style, (left + 24, y))?;
    }
    Ok(())
}
