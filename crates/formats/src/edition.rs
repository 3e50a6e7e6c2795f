use std::path::Path;

use crate::container::Cipher;
use crate::{Depth, Leftover, List, Text};

/// Which release of POD a track or a car is laid out for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edition {
    /// POD 2.x and POD Gold, whose extensions end in 3 and 4. The arcade prototype's too.
    #[default]
    Retail,
    /// The first one, which came with computers. It has the same extensions.
    FirstOem,
    /// That whose extensions end in 6 and 7.
    SixSeven,
    /// That whose extensions end in 8 and 9.
    EightNine,
}

impl Edition {
    /// As far as a file's name tells.
    pub fn of(path: &Path) -> Self {
        match path.extension().and_then(|extension| extension.as_encoded_bytes().last()) {
            Some(b'6' | b'7') => Self::SixSeven,
            Some(b'8' | b'9') => Self::EightNine,
            _ => Self::Retail,
        }
    }

    /// The last character of its files' extensions.
    pub fn digit(self, depth: Depth) -> char {
        let digits = match self {
            Self::Retail | Self::FirstOem => ['3', '4'],
            Self::SixSeven => ['6', '7'],
            Self::EightNine => ['8', '9'],
        };
        digits[usize::from(depth == Depth::HighColour)]
    }

    /// Those that a file may be of, the likeliest first. The edition is stored nowhere.
    pub(crate) fn candidates(named: Self, cipher: Cipher) -> [Self; 3] {
        match named {
            _ if [Cipher::EIGHT_NINE_TRACK, Cipher::EIGHT_NINE_CAR].contains(&cipher) => {
                [Self::EightNine, Self::Retail, Self::SixSeven]
            }
            Self::Retail => [Self::Retail, Self::FirstOem, Self::SixSeven],
            named => [named, Self::Retail, Self::FirstOem],
        }
    }
}

/// What other editions hold that the retail one has no place for. It is kept and not used.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Extras {
    /// Before each difficulty's trails, in the first OEM edition.
    pub passes: [List<i32>; 3],
    pub grid_name: Text,
    /// In that edition's parameter block.
    pub car_word: Leftover<4>,
    /// The first of the two garages of a `.BV8` or `.BV9`.
    pub other_garage: [i32; 5],
}
