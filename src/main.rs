//! Runs the `ninehole` command.

fn main() -> std::process::ExitCode {
    ninehole::main(std::env::args_os()).into()
}
