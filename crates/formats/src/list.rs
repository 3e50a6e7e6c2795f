//! The lists of tracks and cars in `SCRIPTS`, which do not use the container.

use std::fmt;
use std::io::Cursor;

use binrw::{BinRead, BinWrite, binrw};

use crate::entries::write_entry;
use crate::primitives::decode_text;
use crate::{Error, Leftover, Text};

/// A list, with the leftover records that follow the counted ones.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ListFile<T> {
    /// The counted ones.
    pub records: Vec<T>,
    /// The bytes after them.
    pub leftover: Vec<u8>,
}

/// A record of a list.
pub trait Listed: for<'a> BinRead<Args<'a> = ()> + for<'a> BinWrite<Args<'a> = ()> {
    /// In bytes.
    const SIZE: usize;
    /// Every byte is XORed with this.
    const MASK: u8;
}

impl<T: Listed> ListFile<T> {
    /// From the file's bytes.
    pub fn read(file: &[u8]) -> Result<Self, Error> {
        if file.is_empty() {
            return Err(Error::Empty);
        }
        let (count, rest) =
            file.split_first_chunk().ok_or(Error::Truncated { expected: 4, actual: file.len() })?;
        let count = u32::from_le_bytes(*count) as usize;
        let Some((listed, leftover)) = rest.split_at_checked(count.saturating_mul(T::SIZE)) else {
            return Err(Error::record(
                "list",
                0,
                format!("{count} records do not fit in {} bytes", file.len()),
            ));
        };
        let mut cursor = Cursor::new(listed.iter().map(|byte| byte ^ T::MASK).collect::<Vec<_>>());
        let records = (0..count).map(|_| T::read_le(&mut cursor)).collect::<Result<_, _>>();
        let records = records.map_err(|error| Error::from_parser("list", file.len(), &error))?;
        Ok(Self { records, leftover: leftover.to_vec() })
    }

    /// The file's bytes.
    pub fn write(&self) -> Result<Vec<u8>, Error> {
        let mut file = (self.records.len() as u32).to_le_bytes().to_vec();
        for record in &self.records {
            file.extend(write_entry(record, ())?.iter().map(|byte| byte ^ T::MASK));
        }
        file.extend(&self.leftover);
        Ok(file)
    }
}

/// Text of a fixed size, which ends at its first zero.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Field<const N: usize>(pub Leftover<N>);

impl<const N: usize> From<&str> for Field<N> {
    fn from(text: &str) -> Self {
        let mut bytes = [0; N];
        for (slot, byte) in bytes.iter_mut().take(N - 1).zip(Text::from(text).0) {
            *slot = byte;
        }
        Self(Leftover(bytes))
    }
}

impl<const N: usize> fmt::Display for Field<N> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .write_str(&decode_text(self.0.0.split(|&byte| byte == 0).next().unwrap_or_default()))
    }
}

/// A car of a list.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ListedCar {
    /// Without its extension.
    pub file_name: Field<64>,
    /// For the menus.
    pub shown_name: Field<20>,
    /// Names of files.
    pub pictures: [Field<13>; 3],
    /// Kept as it is.
    pub padding: Leftover<5>,
}

impl Listed for ListedCar {
    const SIZE: usize = 128;
    const MASK: u8 = 0x68;
}

/// One of the two names is the file's and the other is shown; the sources disagree on which.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ListedTrack {
    /// The first name.
    pub short_name: Field<20>,
    /// The second name.
    pub long_name: Field<64>,
    /// Names of files.
    pub pictures: (Field<13>, Field<13>, Field<14>),
    /// 1 listed, 2 has a reverse.
    pub flags: u8,
    /// Kept as it is.
    pub version: u8,
    /// Its number in the game.
    pub id: u8,
    /// Kept as it is.
    pub gap: u8,
    /// For the menus.
    pub shown_length: u32,
    /// Of a usual race.
    pub laps: u8,
    /// How many it has.
    pub splits: u8,
    /// Kept as it is.
    pub padding: Leftover<6>,
}

impl Listed for ListedTrack {
    const SIZE: usize = 140;
    const MASK: u8 = 0x50;
}
