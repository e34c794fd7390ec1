//! A table of results, and its forms as text, HTML and CSV. In each of them a name stays text.

use std::fmt::{self, Display};

use maud::{Markup, Render, html};

use crate::support::text::printable;

#[derive(Clone, Debug)]
pub(crate) enum Cell {
    Empty,
    /// Words, which stand at the left of their column. All else stands at the right.
    Text(String),
    /// A number that has its own way to print, such as a score.
    Figure(String),
    Count(u64),
    /// A fraction, shown in hundredths.
    Percent(f64),
    /// A value and its number of decimals.
    Number(f64, usize),
    /// The same, with a sign. It may be infinite.
    Signed(f64, usize),
}

impl Cell {
    pub(crate) fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    pub(crate) fn figure(figure: impl Display) -> Self {
        Self::Figure(figure.to_string())
    }

    pub(crate) fn share(part: f64, whole: u64) -> Self {
        if whole == 0 { Self::Empty } else { Self::Percent(part / whole as f64) }
    }

    /// A fraction, without decimals.
    pub(crate) fn whole_percent(fraction: Option<f64>) -> Self {
        fraction.map_or(Self::Empty, |fraction| Self::Figure(format!("{:.0}%", 100.0 * fraction)))
    }

    fn csv(&self) -> String {
        match *self {
            Self::Empty => String::new(),
            Self::Text(ref text) => inert(text),
            Self::Figure(ref figure) => figure.clone(),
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

impl Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Empty => "-".into(),
            Self::Text(ref text) => printable(text),
            Self::Figure(ref figure) => figure.clone(),
            Self::Count(count) => indicatif::HumanCount(count).to_string(),
            Self::Percent(fraction) if 0.0 < fraction && fraction < 0.000_05 => "<0.01%".into(),
            Self::Percent(fraction) => format!("{:.2}%", 100.0 * fraction),
            Self::Number(value, decimals) => format!("{value:.decimals$}"),
            Self::Signed(value, _) if value.is_infinite() => if value > 0.0 { "+∞" } else { "-∞" }.into(),
            Self::Signed(value, decimals) => format!("{:+.decimals$}", rounded(value, decimals)),
        })
    }
}

impl Render for Cell {
    fn render(&self) -> Markup {
        self.to_string().render()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct ResultTable {
    /// The stem of its CSV file's name.
    pub(crate) name: &'static str,
    pub(crate) header: Vec<Cell>,
    pub(crate) rows: Vec<Vec<Cell>>,
}

impl ResultTable {
    pub(crate) fn new(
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
        self.rows.iter().any(|row| matches!(row[column], Cell::Text(_)))
    }

    /// As HTML, where `identify` gives the id and the class of the row at an index.
    pub(crate) fn html_with(&self, identify: impl Fn(usize) -> [Option<String>; 2]) -> Markup {
        let is_text: Vec<bool> = (0..self.header.len()).map(|column| self.is_text(column)).collect();
        let classes = || is_text.iter().map(|is_text| is_text.then_some("text"));
        html! {
            .scroll { table {
                tr { @for (cell, class) in self.header.iter().zip(classes()) { th scope="col" class=[class] { (cell) } } }
                @for (index, row) in self.rows.iter().enumerate() {
                    @let [id, class] = identify(index);
                    tr id=[id] class=[class] { @for (cell, class) in row.iter().zip(classes()) { td class=[class] { (cell) } } }
                }
            } }
        }
    }

    pub(crate) fn csv(&self) -> Vec<u8> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for line in self.lines() {
            writer.write_record(line.iter().map(Cell::csv)).expect("each row is as long as the header");
        }
        writer.into_inner().expect("memory takes any text")
    }
}

impl Render for ResultTable {
    fn render(&self) -> Markup {
        self.html_with(|_| [None, None])
    }
}

/// Aligned columns, for a terminal.
impl Display for ResultTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fitted = |column: usize| {
            let widest = self.lines().map(|line| width(&line[column].to_string())).max().unwrap_or(0);
            if self.is_text(column) { Column::Left(widest) } else { Column::Right(widest) }
        };
        let columns: Vec<Column> = (0..self.header.len()).map(fitted).collect();
        self.lines().try_for_each(|line| f.write_str(&text_row(&columns, line)))
    }
}

/// The edge that a column's cells stand at in a terminal, and its width.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Column {
    Left(usize),
    Right(usize),
}

/// In a terminal's columns, of which a Japanese character takes two.
fn width(text: &str) -> usize {
    ratatui::text::Span::raw(text).width()
}

/// One line of a table, with its line break. Fixed `columns` let a row be shown before the next is known.
pub(crate) fn text_row(columns: &[Column], cells: &[impl Display]) -> String {
    let padded = columns.iter().zip(cells).map(|(&column, cell)| {
        let text = cell.to_string();
        let padding = |room: usize| " ".repeat(room.saturating_sub(width(&text)));
        match column {
            Column::Left(room) => format!("{text}{}", padding(room)),
            Column::Right(room) => padding(room) + &text,
        }
    });
    padded.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
}
