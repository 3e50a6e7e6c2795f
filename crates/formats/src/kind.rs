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
    /// The last character of the extension.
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
    /// A `.BL3` or `.BL4`.
    Track(Depth),
    /// A `.BV3` or `.BV4`.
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
            b"BL3" => Ok(Self::Track(Depth::Indexed)),
            b"BL4" => Ok(Self::Track(Depth::HighColour)),
            b"BV3" => Ok(Self::Car(Depth::Indexed)),
            b"BV4" => Ok(Self::Car(Depth::HighColour)),
            [b'B', b'L' | b'V', b'6'..=b'9'] => Err(Error::OtherBuild(extension)),
            b"BIN" if stem.starts_with("CIRCUITS") => Ok(Self::TrackList),
            b"BIN" if stem.starts_with("VOITURE") || stem.starts_with("VOIRESET") => {
                Ok(Self::CarList)
            }
            _ => Err(Error::UnknownExtension),
        }
    }
}
