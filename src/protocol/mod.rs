//! The line protocols. A dialect turns lines into calls on the session, and values back into lines.
//!
//! Nothing here waits for input or owns a thread: whoever has an [`Engine`] gives it a line at a time.

mod context;
mod diagram;
mod dialect;
pub(crate) mod driver;
mod engine;
pub(crate) mod fault;
mod gtp;
mod interpreter;
mod link;
mod load;
mod native;
mod nboard;
#[cfg(test)]
mod properties;
mod session;
mod setting;
mod ugi;
mod uploads;
pub(crate) mod words;

pub use dialect::Dialect;
pub use engine::Engine;
pub(crate) use engine::LONGEST_LINE;
pub(crate) use interpreter::Role;
pub(crate) use link::Link;
pub use session::Session;
