//! `banmen bench`.

use std::io::{self, Write};
use std::process::ExitCode;

use crate::search::bench;
use crate::search::kernel::Cpu;
use crate::support::Cancel;

/// Run a fixed one-thread search, and print its node count and speed
///
/// The count is the same on every machine and with every kernel.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  banmen bench")]
pub(super) struct Flags {
    /// Use the portable kernel even if this CPU has a faster one
    #[arg(long)]
    portable: bool,
}

pub(super) fn run(flags: Flags) -> anyhow::Result<ExitCode> {
    let cpu = if flags.portable { Cpu::Portable } else { Cpu::detect() };
    let (nodes, elapsed) = bench::run(cpu, &Cancel::new());
    let speed = nodes as f64 / elapsed.as_secs_f64();
    writeln!(
        io::stdout(),
        "kernel {} nodes {nodes} time {} nps {speed:.0}",
        cpu.name(),
        elapsed.as_millis()
    )?;
    Ok(ExitCode::SUCCESS)
}
