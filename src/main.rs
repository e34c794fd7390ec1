//! The `banmen` command.

fn main() -> std::process::ExitCode {
    banmen::app::main()
}
