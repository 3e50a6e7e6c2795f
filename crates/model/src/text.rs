//! Text that people type, and words and figures for them to read.

use std::fmt::Display;

/// Names from files may hold anything, so control characters are blanked.
pub fn plain(text: impl Display) -> String {
    text.to_string().replace(char::is_control, " ")
}

/// A TOML file that a person has typed, in UTF-8, or in UTF-16 behind its byte order mark.
pub fn decode_typed(bytes: &[u8]) -> String {
    // What is pasted from a web page or a word processor has spaces that TOML does not know.
    let text = encoding_rs::UTF_8.decode(bytes).0;
    text.replace(|letter: char| letter.is_whitespace() && !letter.is_ascii(), " ")
}

/// The number, from 1, of the line that a byte is in.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// Minutes, seconds and thousandths.
pub fn clock(seconds: f64) -> String {
    let thousandths = (seconds.max(0.0) * 1000.0).round() as u64;
    format!("{}:{:02}.{:03}", thousandths / 60_000, thousandths / 1000 % 60, thousandths % 1000)
}
