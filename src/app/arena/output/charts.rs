//! The report's charts, each a complete SVG document.

use maud::{Markup, html};

use super::tables::{Pairing, pieces};
use crate::app::reports::Cell;
use crate::app::reports::chart::{Axis, Plot, label};
use crate::support::text::printable;

/// Blue and orange, which stay distinct under every common colour blindness.
const PLAYER_COLORS: [&str; 2] = ["#0072b2", "#e69f00"];
/// From the rarest cells of a heat map to the commonest.
const HEAT: [[u8; 3]; 3] = [[0xf9, 0xdc, 0x8c], [0x35, 0xa0, 0xa8], [0x12, 0x22, 0x5c]];
/// The room for an axis's labels and title, and the room at the other edges.
const MARGINS: [f64; 2] = [64.0, 12.0];

/// A picture, and the stem of its file's name.
pub(super) struct Chart {
    pub(super) name: &'static str,
    pub(super) svg: String,
}

/// Gives `content` a white ground, the counts along its foot and the `titles` of its axes.
fn framed(name: &'static str, plot: Plot, titles: [String; 2], content: Markup) -> Chart {
    let (width, height) = (plot.x.pixels[1] + MARGINS[1], plot.y.pixels[0] + MARGINS[0]);
    let [across, down] = [plot.x, plot.y].map(|axis| axis.pixels[0].midpoint(axis.pixels[1]));
    let svg = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height) viewBox={ "0 0 " (width) " " (height) }
            font-family="sans-serif" font-size="14" shape-rendering="crispEdges" {
            rect width=(width) height=(height) fill="#fff" {}
            (content)
            (plot.x_labels(ticks(plot.x)))
            (label([across, height - 20.0], "middle", &titles[0]))
            g transform="rotate(-90)" { (label([-down, 14.0], "middle", &titles[1])) }
        }
    };
    Chart { name, svg: svg.into_string() + "\n" }
}

/// An axis of this many counts from 0, with room for a whole cell at each end.
fn count_axis(counts: usize, pixels: [f64; 2]) -> Axis {
    Axis { values: [-0.5, counts as f64 - 0.5], pixels }
}

fn ticks(counts: Axis) -> impl Iterator<Item = usize> {
    let most = counts.values[1] as usize;
    (0..=most).step_by(if most > 16 { 8 } else { 1 })
}

/// A swatch and a name for each entry, downwards from the top of a chart.
fn legend(left: f64, entries: impl Iterator<Item = (String, String)>) -> Markup {
    html! {
        @for ((color, name), y) in entries.zip((1..).map(|row| 22.0 * f64::from(row))) {
            rect x=(left) y=(y - 7.0) width="14" height="14" fill=(color) {}
            (label([left + 22.0, y], "start", name))
        }
    }
}

/// The share of the games that each player ended with each count.
pub(super) fn histogram(pairing: Pairing<'_>) -> Chart {
    let boards = &pairing.tally.boards;
    let percent = |games: u64| 100.0 * games as f64 / boards.games as f64;
    let top = 1.25 * percent(boards.counts_by_player.iter().flatten().copied().max().unwrap_or(0));
    let step = [1, 2, 5, 10, 20].into_iter().find(|&step| top <= 6.0 * step as f64).unwrap_or(25);
    let x = count_axis(boards.counts.len(), [MARGINS[0], 948.0]);
    let plot = Plot { x, y: Axis { values: [0.0, top], pixels: [296.0, MARGINS[1]] } };
    let names = pairing.names.map(|name| printable(name).chars().take(40).collect::<String>());
    let content = html! {
        (plot.y_rules((0..=top.min(100.0) as usize).step_by(step).map(|tick| (tick as f64, tick))))
        @for ((counts, color), shift) in boards.counts_by_player.iter().zip(PLAYER_COLORS).zip([-0.4, 0.4]) {
            @for (&games, count) in counts.iter().zip((0..).map(f64::from)).filter(|&(&games, _)| games > 0) {
                (plot.rectangle([count, count + shift], [0.0, percent(games)], Some(color)))
            }
        }
        (legend(MARGINS[0] + 12.0, PLAYER_COLORS.map(String::from).into_iter().zip(names)))
    };
    framed("histogram", plot, [format!("{} at the end", pieces(pairing.game)), "% of games".into()], content)
}

pub(super) fn final_counts(pairing: Pairing<'_>) -> Chart {
    heat_map("final-counts", pairing, pieces(pairing.game), &pairing.tally.boards.counts)
}

pub(super) fn corners(pairing: Pairing<'_>) -> Chart {
    heat_map("corners", pairing, "corners", &pairing.tally.boards.corners)
}

/// The colour of a cell with `games` games, on a logarithmic scale so that rare endings show.
fn heat(games: u64, most: u64) -> [u8; 3] {
    let place = 2.0 * (games as f64).ln() / (most.max(2) as f64).ln();
    let (from, to, along) =
        if place < 1.0 { (HEAT[0], HEAT[1], place) } else { (HEAT[1], HEAT[2], place - 1.0) };
    [0, 1, 2].map(|part| (f64::from(from[part]) * (1.0 - along) + f64::from(to[part]) * along).round() as u8)
}

/// Games by what `x` holds, upwards, and by what `o` holds, to the right.
fn heat_map(name: &'static str, pairing: Pairing<'_>, held: &str, grid: &[impl AsRef<[u64]>]) -> Chart {
    let most = grid.iter().flat_map(AsRef::as_ref).copied().fold(1, u64::max);
    let color = |games| format!("#{}", heat(games, most).map(|part| format!("{part:02x}")).concat());
    let [x, y] = [[MARGINS[0], 468.0], [416.0, MARGINS[1]]].map(|pixels| count_axis(grid.len(), pixels));
    let (plot, has_room_for_shares) = (Plot { x, y }, grid.len() <= 5);
    let powers = (0..=most.ilog10()).rev().map(|power| 10_u64.pow(power)).filter(|&games| games < most);
    let key = [most].into_iter().chain(powers).map(|games| (color(games), Cell::Count(games).to_string()));
    let content = html! {
        (plot.y_rules(ticks(y).map(|tick| (tick as f64, tick))))
        @for (row, up) in grid.iter().zip((0..).map(f64::from)) {
            @for (&games, right) in row.as_ref().iter().zip((0..).map(f64::from)).filter(|&(&games, _)| games > 0) {
                (plot.rectangle([right - 0.5, right + 0.5], [up - 0.5, up + 0.5], Some(&color(games))))
                @if has_room_for_shares {
                    @let share = Cell::share(games as f64, pairing.tally.boards.games);
                    @let ink = if heat(games, most)[1] < 140 { "#fff" } else { "#000" };
                    g fill=(ink) { (label([x.at(right), y.at(up)], "middle", share)) }
                }
            }
        }
        // No game can end in the top right corner.
        @if !has_room_for_shares { (legend(340.0, [("none".into(), "games".into())].into_iter().chain(key))) }
    };
    let [x_name, o_name] = pairing.sides();
    framed(name, plot, [o_name, x_name].map(|side| format!("{side}'s {held}")), content)
}
