//! The results of a match for people and for programs: text, JSON, and a page with charts and CSV.

mod charts;
mod diagnosis;
mod directory;
mod json;
mod page;
mod rating;
mod tables;
mod text;

pub(crate) use directory::{prepare_report, write_report};
pub(crate) use json::json;
pub(crate) use rating::{rating_json, rating_summary};
pub(crate) use text::summary;
