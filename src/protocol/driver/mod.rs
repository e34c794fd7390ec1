//! Feeds an [`Engine`](crate::Engine) from a client that sends lines ahead.
//!
//! Commands run one at a time, in the order sent, on the thread that called [`Server::serve`].
//! They come from a [`Client`], whose [`Queue`] holds every rule about what interrupts a search.

mod client;
mod hosted;
mod input;
mod queue;
mod server;

pub(crate) use client::{Client, Event};
pub use hosted::{Host, serve};
pub(crate) use input::Input;
pub(crate) use queue::Queue;
pub(crate) use server::Server;
