use std::path::Path;

use crate::Error;

/// The colour depth of a file, which only its extension tells.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    /// `.BL3` and `.BV3`: one palette index a pixel.
    Indexed,
    /// `.BL4` and `.BV4`: RGB565.
    #[default]
    HighColour,
}

impl Depth {
    /// The last character of the extension, in the retail edition.
    pub fn digit(self) -> char {
        match self {
            Self::Indexed => '3',
            Self::HighColour => '4',
        }
    }
}

/// What a file holds, going by its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    /// A `.BL3` or `.BL4`, or another [edition](crate::Edition)'s.
    Track(Depth),
    /// A `.BV3` or `.BV4`, or another edition's.
    Car(Depth),
    /// `CIRCUITS.BIN`.
    TrackList,
    /// `VOITURES.BIN` and its like.
    CarList,
}

impl FileKind {
    /// Reads the name in any letter case.
    pub fn of(path: &Path) -> Result<Self, Error> {
        let upper = |part: Option<&std::ffi::OsStr>| {
            part.unwrap_or_default().to_string_lossy().to_uppercase()
        };
        let (stem, extension) = (upper(path.file_stem()), upper(path.extension()));
        match extension.as_bytes() {
            b"BL3" | b"BL6" | b"BL8" => Ok(Self::Track(Depth::Indexed)),
            b"BL4" | b"BL7" | b"BL9" => Ok(Self::Track(Depth::HighColour)),
            b"BV3" | b"BV6" | b"BV8" => Ok(Self::Car(Depth::Indexed)),
            b"BV4" | b"BV7" | b"BV9" => Ok(Self::Car(Depth::HighColour)),
            b"BIN" if stem.starts_with("CIRCUITS") => Ok(Self::TrackList),
            b"BIN" if stem.starts_with("VOITURE") || stem.starts_with("VOIRESET") => {
                Ok(Self::CarList)
            }
            _ => Err(Error::UnknownExtension),
        }
    }
}

/// The files that are not a [`FileKind`], and are the same in every edition.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlainKind {
    /// A `.MEG`.
    Bank,
    /// A `.ght` or a `.seq`.
    Ghost,
}

impl PlainKind {
    /// Reads the name in any letter case.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_uppercase().as_encoded_bytes() {
            b"MEG" => Some(Self::Bank),
            b"GHT" | b"SEQ" => Some(Self::Ghost),
            _ => None,
        }
    }
}
