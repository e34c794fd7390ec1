//! Shell completions and the man pages, both made from the flags' own definitions.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::{Command, ValueHint};
use clap_complete::Shell;
use clap_mangen::Man;

use super::exit::usage;
use crate::app::os::{OutputFile, cannot_write};
use crate::app::reports::man::page;
use crate::support::text::joined;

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
            OutputFile::save(&path, &page(command)?).with_context(|| cannot_write(&path))?;
        }
    } else {
        let named = |name: String| {
            subcommands().find(|command| command.get_name() == name).ok_or_else(|| {
                let names = joined(subcommands().map(Command::get_name), ", ");
                usage(format_args!("{name:?} is not a subcommand; use one of {names}"))
            })
        };
        io::stdout().write_all(page(flags.command.map_or(Ok(&root), named)?)?.as_bytes())?;
    }
    Ok(ExitCode::SUCCESS)
}
