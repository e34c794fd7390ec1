//! A command's man page, made from the definitions of its flags.

use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

const EXIT_STATUS: [(&str, &str); 3] =
    [("0", "Success."), ("1", "A failed check or bad data."), ("2", "Bad usage.")];
const MATCH_INTERRUPTED: (&str, &str) = ("130", "Interrupted by Ctrl-C or SIGTERM.");

const ENVIRONMENT: [(&str, &str); 2] = [
    ("NO_COLOR", "When it is set and not empty, nothing is shown in colour."),
    ("RUST_LOG", "Turns on logs, which go to standard error. RUST_LOG=debug shows each line in and out."),
];

pub(crate) fn page(command: &Command) -> anyhow::Result<String> {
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
