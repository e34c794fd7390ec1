//! The `banmen` program, run as a user runs it. Every module starts it through [`scratch::Scratch`].
#![cfg(feature = "cli")]

mod analyze;
mod book;
#[cfg(unix)]
mod check;
mod coach;
mod convert;
#[cfg(unix)]
mod docs;
mod explore;
mod files;
mod manual;
mod matches;
mod play;
mod protocol;
mod released;
mod scratch;
mod solve;
mod threads;
