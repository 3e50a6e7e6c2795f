//! The `podium` program.

// A double click opens no console.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    podium::run(std::env::args_os())
}
