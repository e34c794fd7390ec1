//! The `banmen` command.

fn main() -> std::process::ExitCode {
    banmen::run_command_line()
}
