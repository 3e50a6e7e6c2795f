//! Words and figures for people to read.

use std::fmt::Display;
use std::io::Write;

/// Names from files may hold anything, so control characters are blanked.
pub fn plain(text: impl Display) -> String {
    text.to_string().replace(char::is_control, " ")
}

/// One line on standard error.
pub fn tell(severity: &str, message: impl Display) {
    // If it is closed or full, there is nowhere left to say so.
    let _ = writeln!(std::io::stderr(), "{severity}: {}", plain(message));
}

pub fn warn(message: impl Display) {
    tell("warning", message);
}

/// Minutes, seconds and thousandths.
pub fn clock(seconds: f64) -> String {
    let thousandths = (seconds.max(0.0) * 1000.0).round() as u64;
    format!("{}:{:02}.{:03}", thousandths / 60_000, thousandths / 1000 % 60, thousandths % 1000)
}
