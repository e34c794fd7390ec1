//! `banmen report`, and the ways of showing results that it shares with `banmen match`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use super::exit::tell;
use super::refereeing::WhyFlag;
use crate::app::arena::{Results, merge_logs, output};
use crate::app::os::Guard;
use crate::app::reports::printable_json;

/// Merge the logs of a match and show its results.
///
/// The logs may be the shards of one match, or the log of one that is still running. Logs of
/// different matches, or that hold the same game twice, are refused.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  banmen report shard-*.jsonl --report results")]
pub(super) struct Flags {
    /// Files written by `banmen match --log`
    #[arg(value_name = "LOG", required = true)]
    logs: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Results")]
pub(super) struct OutputFlags {
    /// Print one JSON object in place of the summary
    #[arg(long)]
    json: bool,
    /// Also write index.html, with its charts as SVG and its tables as CSV, into this directory
    #[arg(long, value_name = "DIR")]
    pub(super) report: Option<PathBuf>,
    #[command(flatten)]
    pub(super) why: WhyFlag,
}

impl OutputFlags {
    /// Prints the results and writes the report. A failure of one does not cost the other.
    pub(super) fn show(&self, results: &Results) -> anyhow::Result<()> {
        let text =
            if self.json { printable_json(&output::json(results)) + "\n" } else { output::summary(results) };
        let printed = io::stdout().write_all(text.as_bytes());
        if let Some(directory) = &self.report {
            output::write_report(results, directory)?;
        }
        Ok(printed?)
    }
}

pub(super) fn run(flags: Flags) -> anyhow::Result<ExitCode> {
    let guard = Guard::new(&flags.logs)?;
    let mut results = merge_logs(&flags.logs[0], &flags.logs[1..])?;
    if !results.is_complete() {
        tell(format_args!(
            "warning: the logs hold {} of the match's {} games",
            results.games, results.planned
        ));
    }
    if let Some(directory) = &flags.output.report {
        output::prepare_report(directory, results.player_count(), &guard)?;
    }
    flags.output.why.games().map(|games| results.diagnose(games, None, &false.into())).transpose()?;
    flags.output.show(&results)?;
    Ok(ExitCode::SUCCESS)
}
