//! The `llvm-spirv-rs` command.

mod cli;

fn main() -> std::process::ExitCode {
    cli::main()
}
