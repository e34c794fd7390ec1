//! The parts that every chart is made of, as SVG.

use std::fmt::Display;

use maud::{Markup, html};

/// Where the values of one axis lie in a picture.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Axis {
    /// The values at its two ends.
    pub(crate) values: [f64; 2],
    /// Where those ends are.
    pub(crate) pixels: [f64; 2],
}

impl Axis {
    pub(crate) fn at(self, value: f64) -> f64 {
        let ([first, last], [start, end]) = (self.values, self.pixels);
        tenths(start + (end - start) * (value - first) / (last - first))
    }
}

/// A finer place than this only makes the file longer.
fn tenths(pixels: f64) -> f64 {
    (pixels * 10.0).round() / 10.0
}

/// The area between two axes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plot {
    pub(crate) x: Axis,
    pub(crate) y: Axis,
}

impl Plot {
    /// A label under the plot for each of `ticks`.
    pub(crate) fn x_labels(self, ticks: impl Iterator<Item = usize>) -> Markup {
        html! { @for tick in ticks { (label([self.x.at(tick as f64), self.y.pixels[0] + 16.0], "middle", tick)) } }
    }

    /// A rule across the plot for each of `ticks`, with its label at the left.
    pub(crate) fn y_rules(self, ticks: impl Iterator<Item = (f64, impl Display)>) -> Markup {
        let [left, right] = self.x.pixels;
        html! {
            @for (tick, name) in ticks {
                @let y = self.y.at(tick);
                line x1=(left) x2=(right) y1=(y) y2=(y) stroke="#e6e8eb" {}
                (label([left - 8.0, y], "end", name))
            }
        }
    }

    /// The rectangle between two values of each axis. The page's style sheet colours one with no `fill`.
    pub(crate) fn rectangle(self, x: [f64; 2], y: [f64; 2], fill: Option<&str>) -> Markup {
        let ([x0, x1], [y0, y1]) = (x.map(|x| self.x.at(x)), y.map(|y| self.y.at(y)));
        let [width, height] = [x1 - x0, y1 - y0].map(|length| tenths(length.abs()));
        html! { rect x=(x0.min(x1)) y=(y0.min(y1)) width=(width) height=(height) fill=[fill] {} }
    }
}

/// Text whose `start`, `middle` or `end` is at a point.
pub(crate) fn label([x, y]: [f64; 2], anchor: &str, text: impl Display) -> Markup {
    html! { text x=(x) y=(y) dy=".35em" text-anchor=(anchor) { (text.to_string()) } }
}

/// A picture within a page, whose style sheet colours it by its `class`.
pub(crate) fn picture(class: &str, description: &str, [width, height]: [f64; 2], content: Markup) -> Markup {
    html! { svg class=(class) viewBox={ "0 0 " (width) " " (height) } role="img" aria-label=(description) { (content) } }
}

/// A named bar for each row, with its value. One of the value `longest` fills the width.
pub(crate) fn bars(caption: &str, rows: &[(&str, f64)], longest: f64, unit: &str) -> Markup {
    let height = 24.0 * rows.len() as f64;
    let x = Axis { values: [0.0, longest], pixels: [150.0, 550.0] };
    let y = Axis { values: [-0.5, rows.len() as f64 - 0.5], pixels: [0.0, height] };
    let bars = html! {
        @for (&(name, value), row) in rows.iter().zip((0..).map(f64::from)) {
            (label([x.at(0.0) - 8.0, y.at(row)], "end", name))
            (Plot { x, y }.rectangle([0.0, value], [row - 0.33, row + 0.33], None))
            (label([x.at(value) + 6.0, y.at(row)], "start", format_args!("{value:.1}{unit}")))
        }
    };
    html! { p.quiet { (caption) } (picture("bars", caption, [610.0, height], bars)) }
}
