//! From a design's text to a track, or to the line that is wrong.

use std::ops::Range;

use podium_formats::track::TrackFile;
use podium_model::text::{decode_typed, line_at};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use toml::Spanned;

use super::checks::Fault;
use super::format::{DesignFile, VERSION};
use crate::tracks;

/// Why a design makes no track.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum DesignError {
    #[error("a design may have {} KiB", DesignFile::MAX_BYTES >> 10)]
    TooLarge,
    #[error("it is of version {0}, and this Podium reads version {VERSION}")]
    Version(i64),
    #[error("line {line}: {message}")]
    Syntax { line: usize, message: String },
    #[error("{}{fault}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
    Fault { line: Option<usize>, fault: Fault },
}

#[derive(Deserialize)]
struct Header {
    version: i64,
}

#[derive(Deserialize)]
struct Lines {
    turn: Vec<Spanned<IgnoredAny>>,
}

fn span_of(fault: &Fault, text: &str) -> Option<Range<usize>> {
    match fault.turn {
        Some(turn) => Some(read::<Lines>(text).ok()?.turn.get(turn)?.span()),
        None => Some(toml::de::DeTable::parse(text).ok()?.get_ref().get(fault.key?)?.span()),
    }
}

/// serde lists every name that it would have taken. This keeps the nearest.
fn with_nearest(message: &str) -> Option<String> {
    let (start, known) = message.strip_prefix("unknown ")?.rsplit_once("`, expected ")?;
    let typed = String::from_iter(start.split_once('`')?.1.chars().take(64));
    let distance = |known: &&str| strsim::damerau_levenshtein(&typed.to_lowercase(), known);
    let nearest = known.split('`').skip(1).step_by(2).min_by_key(distance)?;
    Some(format!("`{typed}` is unknown here; did you mean `{nearest}`?"))
}

fn read<T: DeserializeOwned>(text: &str) -> Result<T, DesignError> {
    toml::from_str(text).map_err(|error| DesignError::Syntax {
        line: line_at(text, error.span().map_or(0, |span| span.start)),
        message: with_nearest(error.message())
            .unwrap_or(error.message().replace("field", "key").replace("f64", "a number")),
    })
}

impl DesignFile {
    /// Of its text.
    pub const MAX_BYTES: usize = 64 << 10;

    /// Whether some TOML is meant as a design, however wrong it is.
    pub fn is_meant(bytes: &[u8]) -> bool {
        let text = decode_typed(bytes);
        text.lines().any(|line| line.trim().starts_with("[[turn")) || read::<Lines>(&text).is_ok()
    }

    /// Reads UTF-8, or UTF-16 behind its byte order mark. The road may still have faults.
    pub fn parse(bytes: &[u8]) -> Result<Self, DesignError> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(DesignError::TooLarge);
        }
        let text = decode_typed(bytes);
        match read::<Header>(&text) {
            Ok(Header { version }) if version != VERSION => Err(DesignError::Version(version)),
            _ => read(&text),
        }
    }

    /// Refuses a design that has faults.
    pub fn build(&self) -> Result<TrackFile, Fault> {
        self.checked().map(|design| tracks::build(&design))
    }

    /// As [`Self::parse`] and [`Self::build`], and a fault names its line.
    pub fn import(bytes: &[u8]) -> Result<TrackFile, DesignError> {
        Self::parse(bytes)?.build().map_err(|fault| {
            let text = decode_typed(bytes);
            let line = |span: Range<usize>| line_at(&text, span.start);
            DesignError::Fault { line: span_of(&fault, &text).map(line), fault }
        })
    }
}
