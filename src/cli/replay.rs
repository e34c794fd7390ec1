//! `banmen replay`.

#[derive(clap::Args)]
pub(super) struct Flags {}

pub(super) fn run(_: Flags) -> anyhow::Result<std::process::ExitCode> {
    anyhow::bail!("not built yet")
}
