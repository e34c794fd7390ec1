//! A player as the command line names it, built in or outside: how it is started, asked for moves and timed.

mod command;
mod contestant;
mod cpu;
mod ending;
pub(crate) mod engine;
mod loaded;
mod scoresheet;
mod spec;
mod timekeeper;

pub(crate) use contestant::Contestant;
pub(crate) use cpu::Meter;
pub(crate) use ending::{Ending, Failure};
pub(crate) use loaded::{AMBIGUOUS_RELEASE, LoadedPlayer};
pub(crate) use scoresheet::Scoresheet;
pub(crate) use spec::{Kind, Play, PlayerSpec, SpecLimits};
pub(crate) use timekeeper::{Timekeeper, Tolerances};
