//! Results laid out for people and programs, as tables, charts and pages.

pub(crate) mod analysis;
pub(crate) mod boards;
pub(crate) mod chart;
pub(crate) mod explorer;
mod json;
pub(crate) mod man;
pub(crate) mod page;
mod table;

pub(crate) use json::{json_discs, merged, printable_json};
pub(crate) use table::{Cell, Column, ResultTable, text_row};
