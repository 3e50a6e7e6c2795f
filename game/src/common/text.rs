//! Words and figures for people to read.

use std::fmt::Display;
use std::io::Write;

pub use podium_model::text::{clock, plain};

/// JSON may hold DEL and the C1 controls as they are, and a terminal would obey them.
fn escape_controls(json: &str) -> String {
    let escaped = |letter: char| match letter {
        '\u{7f}'..='\u{9f}' => format!("\\u{:04x}", u32::from(letter)),
        _ => letter.into(),
    };
    json.chars().map(escaped).collect()
}

/// One line on standard error.
pub fn log(line: impl Display) {
    // If it is closed or full, there is nowhere left to say so.
    let _ = writeln!(std::io::stderr(), "{}", plain(line));
}

pub fn tell(severity: &str, message: impl Display) {
    log(format_args!("{severity}: {message}"));
}

pub fn warn(message: impl Display) {
    tell("warning", message);
}

/// To four figures, with no zeros at its end.
pub fn rounded(value: f64) -> String {
    let decimals = (3.0 - libm::log10(value.abs().max(1e-6)).floor()).max(0.0) as usize;
    let text = format!("{value:.decimals$}");
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').into() }
}

/// One of a ghost's figures, for a table.
pub fn figure(value: Option<f32>) -> String {
    value.map_or("-".into(), |value| format!("{value:.2}"))
}

pub fn as_json(value: &impl serde::Serialize) -> serde_json::Result<String> {
    Ok(escape_controls(&serde_json::to_string_pretty(value)?) + "\n")
}

/// Without its folder, as a notice names a file.
pub fn file_name(path: impl AsRef<std::path::Path>) -> String {
    plain(path.as_ref().file_name().unwrap_or_default().display())
}
