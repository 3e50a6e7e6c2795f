//! What can be wrong with an edit of a car.

/// Why an edit was refused. The car stays as it was.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum TuneError {
    #[error("unknown key {key:?}; did you mean {nearest:?}?")]
    UnknownKey { key: String, nearest: String },
    #[error("{key} is {value}, but must be from {least} to {most}")]
    OutOfRange { key: String, value: f64, least: f64, most: f64 },
    #[error("{key} needs a number, not {found}")]
    NotANumber { key: String, found: String },
    #[error("{0:?} is not KEY=VALUE or KEY*=FACTOR")]
    NotAnAssignment(String),
    #[error("line {line}: {message}")]
    Syntax { line: usize, message: String },
    #[error("it is a tune of format version {0}, from a newer Podium")]
    Newer(i64),
}
