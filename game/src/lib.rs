//! The `podium` program: its commands, and the game with its screens, input, sound and lab.

mod cli;
mod commands;
mod files;
pub mod input;
pub mod lab;
mod launch;
pub mod menu;
pub mod plan;
pub mod session;
pub mod sound;
pub mod store;
mod ui;
mod view;

use std::ffi::OsString;
use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;

pub use launch::Launch;
use launch::play;
pub use session::Mode;
pub use view::View;

/// Runs a command line, whose first word is the program's name.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let printed = commands::run(cli::Cli::parse_from(arguments)).and_then(|outcome| {
        match std::io::stdout().write_all(outcome.text.as_bytes()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(outcome.passed),
        }
    });
    match printed {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            tell("error", format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

/// One line on standard error. Names from files may hold anything, so control characters are blanked.
fn tell(severity: &str, message: impl std::fmt::Display) {
    eprintln!("{severity}: {}", message.to_string().replace(char::is_control, " "));
}

fn warn(message: impl std::fmt::Display) {
    tell("warning", message);
}

/// Minutes, seconds and thousandths.
fn clock(seconds: f64) -> String {
    let thousandths = (seconds.max(0.0) * 1000.0).round() as u64;
    format!("{}:{:02}.{:03}", thousandths / 60_000, thousandths / 1000 % 60, thousandths % 1000)
}
