//! Results laid out for people and programs, as tables, charts and pages.

pub(crate) mod analysis;
pub(crate) mod html;
