//! What a replay's JSON may hold. A few bytes of it can stand for much more memory, so it is
//! measured before it is parsed.

use super::ReplayError;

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
