//! What a replay's JSON may hold. A few bytes of it can stand for much more memory, so it is
//! measured before it is parsed.

/// An hour of eight cars is about half of this.
pub(super) const MAX_UNPACKED_BYTES: u64 = 96 << 20;

/// Why a file cannot be shown as a replay.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// It does not unpack.
    #[error("this is not a replay, or it is damaged ({0})")]
    Packing(#[from] std::io::Error),
    /// What it unpacks to is not a replay's.
    #[error("this is not a replay, or it is damaged ({0})")]
    Content(#[from] serde_json::Error),
    /// Its parts do not fit together.
    #[error("the replay is damaged: its cars and their moments do not match")]
    Mismatch,
    /// It is past the limit.
    #[error("it unpacks to more than the limit of {} MiB", MAX_UNPACKED_BYTES >> 20)]
    TooLarge,
    /// It holds more than so many of something.
    #[error("it is past the limit of {0} {1}")]
    PastLimit(usize, &'static str),
    /// It is of this later format version.
    #[error("it is of format version {0}, from a newer Podium")]
    Newer(u32),
}

/// Of a name, or of a path in format version 1.
const MAX_TEXT_BYTES: usize = 4096;
/// Lists, objects and texts.
const MAX_PARTS: usize = 200_000;
/// Values in its report, which are mostly lap times.
const MAX_REPORTED: usize = 1_000_000;

pub(super) fn check(json: &[u8]) -> Result<(), ReplayError> {
    let (mut parts, mut reported, mut depth) = (0, 0, 0_i64);
    let mut bytes = json.iter();
    while let Some(byte) = bytes.next() {
        match byte {
            b',' => reported += usize::from(depth > 1),
            b'[' => parts += 1,
            b'{' => (parts, depth) = (parts + 1, depth + 1),
            b'}' => depth -= 1,
            b'"' => {
                let (left, mut is_escaped) = (bytes.len(), false);
                for &own in bytes.by_ref() {
                    if own == b'"' && !is_escaped {
                        break;
                    }
                    is_escaped = !is_escaped && own == b'\\';
                }
                if left - bytes.len() > MAX_TEXT_BYTES {
                    return Err(ReplayError::PastLimit(MAX_TEXT_BYTES, "bytes in a name"));
                }
                parts += 1;
            }
            _ => continue,
        }
        if parts > MAX_PARTS {
            return Err(ReplayError::PastLimit(MAX_PARTS, "lists and names"));
        } else if reported > MAX_REPORTED {
            return Err(ReplayError::PastLimit(MAX_REPORTED, "values in its report"));
        }
    }
    Ok(())
}
