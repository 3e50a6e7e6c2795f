use binrw::error::BacktraceFrame;

use crate::container::MAX_FILE_BYTES;

/// Why a file cannot be read or written. The caller adds the file's name.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Error {
    #[error("the file is empty")]
    Empty,
    #[error("the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("the file is truncated: its header promises {expected} bytes, but it has {actual}")]
    Truncated { expected: usize, actual: usize },
    #[error("the file has {actual} bytes, but its header says {expected}")]
    TrailingBytes { expected: usize, actual: usize },
    #[error("not a POD file: no key and block size fit it (it starts with {start:?})")]
    NotPod { start: String },
    #[error(
        "the checksum of block {block}, at file offset {offset:#x}, is wrong: the file is damaged"
    )]
    Checksum { block: usize, offset: usize },
    #[error("not a POD track, car or list: expected .BL3 to .BL9, .BV3 to .BV9 or .BIN")]
    UnknownExtension,
    #[error("this is a {found}, not a {expected} as its extension says")]
    WrongKind { expected: &'static str, found: &'static str },
    #[error("{section}, at offset {offset:#x}: {fault}")]
    Record { section: String, offset: u64, fault: String },
}

impl Error {
    pub(crate) fn record(section: &str, offset: usize, fault: impl Into<String>) -> Self {
        Self::Record { section: section.into(), offset: offset as u64, fault: fault.into() }
    }

    /// Turns the parser's backtrace into a path such as `entry 0 > sectors > faces`.
    pub(crate) fn from_parser(entry: &str, data_end: usize, error: &binrw::Error) -> Self {
        let mut section = entry.to_owned();
        if let binrw::Error::Backtrace(backtrace) = error {
            for frame in backtrace.frames.iter().rev() {
                if let BacktraceFrame::Full { message, .. } | BacktraceFrame::Message(message) =
                    frame
                    && let Some(field) =
                        message.split('\'').nth(1).filter(|f| !f.starts_with("self"))
                {
                    section = format!("{section} > {}", field.replace('_', " "));
                }
            }
        }
        match error.root_cause() {
            binrw::Error::AssertFail { pos, message } => {
                Self::record(&section, *pos as usize, message)
            }
            binrw::Error::BadMagic { pos, .. } => {
                Self::record(&section, *pos as usize, "the mark that must stand here is not there")
            }
            cause if cause.is_eof() => Self::record(&section, data_end, "the data ends too early"),
            cause => Self::record(&section, data_end, cause.to_string()),
        }
    }
}
