//! The engine as a process: what transcripts cannot show, such as pipes, timing and exit statuses.

mod bad_input;
mod dialects;
mod engine;
mod order;
mod transcripts;
