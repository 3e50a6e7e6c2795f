//! The `podium` program.

fn main() -> std::process::ExitCode {
    podium::run(std::env::args_os())
}
