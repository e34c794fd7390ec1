//! The `banmen` program: fronts on the core, and what they share.
//!
//! `os`, `batch`, `reports`, `jobs`, `players` and `balanced` serve the fronts. The fronts do not import one
//! another, and `cli` reads the flags that start them.

mod arena;
mod balanced;
mod batch;
mod book;
mod check;
mod cli;
#[cfg(fuzzing)]
pub mod fuzzing;
mod jobs;
mod os;
mod players;
mod reports;
mod solve;
mod terminal;
#[cfg(feature = "train")]
mod train;
mod transcript;

pub use cli::main;
