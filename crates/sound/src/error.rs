//! Why something cannot be heard.

use std::path::PathBuf;

/// Why something cannot be heard.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SoundError {
    /// The device does not open, in its backend's words.
    #[error("{0}")]
    Device(String),
    /// The mixer has no room for another sound.
    #[error("the mixer is full")]
    Full,
    /// A file of music cannot be played.
    #[error("{}: {cause}", file.display())]
    Music {
        /// The file.
        file: PathBuf,
        /// What its decoder said.
        cause: Box<dyn std::error::Error + Send + Sync>,
    },
}
