//! Shell completions and the man page.

#[derive(clap::Args)]
pub(super) struct CompletionFlags {}
#[derive(clap::Args)]
pub(super) struct ManFlags {}

pub(super) fn completions(_: CompletionFlags, _: clap::Command) -> anyhow::Result<std::process::ExitCode> {
    anyhow::bail!("not built yet")
}
pub(super) fn man(_: ManFlags, _: clap::Command) -> anyhow::Result<std::process::ExitCode> {
    anyhow::bail!("not built yet")
}
