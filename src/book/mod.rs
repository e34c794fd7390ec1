//! Opening books: what one holds for a position, the files that they come in, and how they grow.
//!
//! A book knows a move in two ways. A *link* leads to another of its positions and takes its score
//! from there. A *leaf* leads out of the book, and is stored with the score of a search.

mod bytes;
mod edax;
mod egaroucid;
mod error;
mod file;
mod frontier;
pub(crate) mod growth;
mod lookup;
mod names;
mod parents;
mod store;
#[cfg(test)]
mod tests;

pub(crate) use error::BookError;
pub use lookup::Book;
pub(crate) use lookup::BookFormat;
pub(crate) use names::{named_lines_through, named_openings};
