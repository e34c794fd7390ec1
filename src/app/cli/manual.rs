//! Shell completions and the man pages, both made from the flags' own definitions.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::{Command, ValueHint};
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use super::exit::usage;
use crate::app::os::OutputFile;

const EXIT_STATUS: [(&str, &str); 3] =
    [("0", "Success."), ("1", "A failed check or bad data."), ("2", "Bad usage.")];
const MATCH_INTERRUPTED: (&str, &str) = ("130", "Interrupted by Ctrl-C or SIGTERM.");

const ENVIRONMENT: [(&str, &str); 2] = [
    ("NO_COLOR", "When it is set and not empty, nothing is shown in colour."),
    ("RUST_LOG", "Turns on logs, which go to standard error. RUST_LOG=debug shows each line in and out."),
];

/// Print the script that completes banmen's commands in a shell.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  banmen completions bash > ~/.local/share/bash-completion/completions/banmen
  banmen completions fish > ~/.config/fish/completions/banmen.fish")]
pub(super) struct CompletionFlags {
    /// The shell to write for
    shell: Shell,
}

/// Print the man page, or install one for each subcommand.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  banmen man | man -l -
  banmen man --dir ~/.local/share/man/man1")]
pub(super) struct ManFlags {
    /// Print the page of this subcommand
    #[arg(value_name = "COMMAND", conflicts_with = "dir")]
    command: Option<String>,
    /// Write every page into this directory
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    dir: Option<PathBuf>,
}

pub(super) fn completions(flags: CompletionFlags, mut root: Command) -> anyhow::Result<ExitCode> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(flags.shell, &mut root, env!("CARGO_PKG_NAME"), &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}

pub(super) fn man(flags: ManFlags, root: Command) -> anyhow::Result<ExitCode> {
    let mut root = root.disable_help_subcommand(true);
    root.build();
    let subcommands = || root.get_subcommands().filter(|command| !command.is_hide_set());
    if let Some(dir) = flags.dir {
        fs::create_dir_all(&dir).with_context(|| format!("cannot create {}", dir.display()))?;
        for command in subcommands().chain([&root]) {
            let path = dir.join(Man::new(command.clone()).get_filename());
            OutputFile::save(&path, &page(command)?)
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
    } else {
        let named = |name: String| {
            subcommands().find(|command| command.get_name() == name).ok_or_else(|| {
                let names: Vec<_> = subcommands().map(Command::get_name).collect();
                usage(format_args!("{name:?} is not a subcommand; use one of {}", names.join(", ")))
            })
        };
        io::stdout().write_all(page(flags.command.map_or(Ok(&root), named)?)?.as_bytes())?;
    }
    Ok(ExitCode::SUCCESS)
}

fn page(command: &Command) -> anyhow::Result<String> {
    let source = concat!(env!("CARGO_PKG_NAME"), " ", env!("CARGO_PKG_VERSION"));
    let title = command.get_display_name().unwrap_or(command.get_name()).to_uppercase();
    // An empty date would be no argument at all, and shift the two after it.
    let man = Man::new(command.clone()).title(title).date("\"\"").source(source).manual("User Commands");
    let mut text = Vec::new();
    man.render_title(&mut text)?;
    man.render_name_section(&mut text)?;
    man.render_synopsis_section(&mut text)?;
    man.render_description_section(&mut text)?;
    man.render_options_section(&mut text)?;
    if command.has_subcommands() {
        man.render_subcommands_section(&mut text)?;
    }
    closing_sections(command).to_writer(&mut text)?;
    Ok(String::from_utf8(text)?)
}

fn closing_sections(command: &Command) -> Roff {
    let mut roff = Roff::new();
    let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    for (heading, body) in help.split("\n\n").filter_map(|section| section.split_once(":\n")) {
        let heading = if heading == "Example" { "Examples" } else { heading };
        roff.control("SH", [heading.to_uppercase().as_str()]).control("nf", []);
        for line in body.lines() {
            roff.text([roman(line.strip_prefix("  ").unwrap_or(line))]);
        }
        roff.control("fi", []);
    }
    let interrupted = ["match", "rate"].contains(&command.get_name()).then_some(MATCH_INTERRUPTED);
    let statuses: Vec<_> = EXIT_STATUS.into_iter().chain(interrupted).collect();
    for (heading, entries) in [("EXIT STATUS", &statuses[..]), ("ENVIRONMENT", &ENVIRONMENT)] {
        roff.control("SH", [heading]);
        for &(name, meaning) in entries {
            roff.control("TP", []).text([bold(name)]).text([roman(meaning)]);
        }
    }
    if !command.has_subcommands() {
        roff.control("SH", ["SEE ALSO"]).text([bold("banmen"), roman("(1)")]);
    }
    roff
}
