//! What stored files know tracks, cars and tunes by.

use podium_catalog::Entry;

/// Its file's name, in capitals.
pub fn stored_name(entry: &Entry) -> String {
    entry.location.stem().to_uppercase()
}

/// Its stored name, and for a later one of the same name also its file.
pub fn key_of(entries: &[Entry], entry: &Entry) -> String {
    let name = stored_name(entry);
    match position_of(entries, &name) {
        Some(first) if entries[first].location != entry.location => {
            format!("{name}|{}", entry.location)
        }
        _ => name,
    }
}

/// The entry with a key, or else the first of its name.
pub fn position_of(entries: &[Entry], key: &str) -> Option<usize> {
    let (name, file) = key.split_once('|').unwrap_or((key, ""));
    let mut namesakes = (0..entries.len()).filter(|&at| stored_name(&entries[at]) == name);
    let first = namesakes.next()?;
    Some(if file.is_empty() {
        first
    } else {
        namesakes.find(|&at| entries[at].location.to_string() == file).unwrap_or(first)
    })
}
