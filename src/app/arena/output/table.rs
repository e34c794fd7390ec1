//! A table of results, and its forms as text, HTML and CSV. In each of them a name stays text.

use std::fmt::{self, Write as _};
use std::io;

use html_escape::encode_text;

use crate::support::text::printable;

#[derive(Clone, Debug)]
pub(super) enum Cell {
    Empty,
    Text(String),
    Count(u64),
    /// A fraction, shown in hundredths.
    Percent(f64),
    /// A value and its number of decimals.
    Number(f64, usize),
    /// The same, with a sign. It may be infinite.
    Signed(f64, usize),
}

impl Cell {
    pub(super) fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    pub(super) fn share(part: f64, whole: u64) -> Self {
        if whole == 0 { Self::Empty } else { Self::Percent(part / whole as f64) }
    }

    fn csv(&self) -> String {
        match *self {
            Self::Empty => String::new(),
            Self::Text(ref text) => inert(text),
            Self::Count(count) => count.to_string(),
            Self::Percent(fraction) => format!("{:.4}", 100.0 * fraction),
            Self::Number(value, _) | Self::Signed(value, _) if value.is_infinite() => String::new(),
            Self::Number(value, decimals) | Self::Signed(value, decimals) => {
                format!("{:.decimals$}", rounded(value, decimals))
            }
        }
    }
}

/// Rounds so that a tiny negative value prints as zero, without a minus.
fn rounded(value: f64, decimals: usize) -> f64 {
    let scale = 10_f64.powi(decimals as i32);
    (value * scale).round() / scale + 0.0
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn inert(text: &str) -> String {
    let text = printable(text);
    if text.starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Empty => "-".into(),
            Self::Text(ref text) => printable(text),
            Self::Count(count) => indicatif::HumanCount(count).to_string(),
            Self::Percent(fraction) if 0.0 < fraction && fraction < 0.000_05 => "<0.01%".into(),
            Self::Percent(fraction) => format!("{:.2}%", 100.0 * fraction),
            Self::Number(value, decimals) => format!("{value:.decimals$}"),
            Self::Signed(value, _) if value.is_infinite() => if value > 0.0 { "+∞" } else { "-∞" }.into(),
            Self::Signed(value, decimals) => format!("{:+.decimals$}", rounded(value, decimals)),
        })
    }
}

#[derive(Clone, Debug)]
pub(super) struct ResultTable {
    /// The stem of its CSV file's name.
    pub(super) name: &'static str,
    pub(super) header: Vec<Cell>,
    pub(super) rows: Vec<Vec<Cell>>,
}

impl ResultTable {
    pub(super) fn new(
        name: &'static str,
        header: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = impl Into<Vec<Cell>>>,
    ) -> Self {
        Self {
            name,
            header: header.into_iter().map(Cell::text).collect(),
            rows: rows.into_iter().map(Into::into).collect(),
        }
    }

    fn lines(&self) -> impl Iterator<Item = &Vec<Cell>> {
        std::iter::once(&self.header).chain(&self.rows)
    }

    fn is_text(&self, column: usize) -> bool {
        self.rows.first().is_some_and(|row| matches!(row[column], Cell::Text(_)))
    }

    pub(super) fn html(&self) -> String {
        let mut html = String::from("<div class=\"scroll\"><table>\n");
        for (index, line) in self.lines().enumerate() {
            let tag = if index == 0 { "th" } else { "td" };
            html += "<tr>";
            for (column, cell) in line.iter().enumerate() {
                let class = if self.is_text(column) { " class=\"text\"" } else { "" };
                let _ = write!(html, "<{tag}{class}>{}</{tag}>", encode_text(&cell.to_string()));
            }
            html += "</tr>\n";
        }
        html + "</table></div>\n"
    }

    pub(super) fn csv(&self) -> io::Result<Vec<u8>> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        self.lines().try_for_each(|line| writer.write_record(line.iter().map(Cell::csv)))?;
        writer.into_inner().map_err(|cause| cause.into_error())
    }
}

/// Aligned columns, for a terminal.
impl fmt::Display for ResultTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Measured in the terminal's columns, of which a Japanese character takes two.
        let width = |cell: &Cell| ratatui::text::Span::raw(cell.to_string()).width();
        let widest = |column: usize| self.lines().map(|line| width(&line[column])).max().unwrap_or(0);
        let widths: Vec<usize> = (0..self.header.len()).map(widest).collect();
        for line in self.lines() {
            let padded = line.iter().enumerate().map(|(column, cell)| {
                let padding = " ".repeat(widths[column] - width(cell));
                if self.is_text(column) { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
            });
            writeln!(f, "{}", padded.collect::<Vec<_>>().join("  ").trim_end())?;
        }
        Ok(())
    }
}
