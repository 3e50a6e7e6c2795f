//! The small types that every layout is made of.

use std::borrow::{Borrow, Cow};
use std::fmt;
use std::io::{Read, Seek, SeekFrom, Write};
use std::ops::{Deref, DerefMut};

use binrw::{BinRead, BinResult, BinWrite, Endian, binrw};
use encoding_rs::WINDOWS_1252;

use crate::{Depth, Edition};

/// A signed 16.16 fixed-point number.
#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Fx(pub i32);

impl Fx {
    /// The raw word of 1.0.
    pub const ONE: f64 = 65536.0;

    /// The nearest number that fits, saturating at the ends of the range.
    pub fn nearest(value: impl Into<f64>) -> Self {
        Self((value.into() * Self::ONE).round() as i32)
    }

    /// The exact value.
    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / Self::ONE
    }

    /// The nearest in single precision.
    pub fn to_f32(self) -> f32 {
        self.to_f64() as f32
    }
}

/// x, y and z, with z up.
pub type Vector = [Fx; 3];
/// Three rows.
pub type Matrix = [Vector; 3];

/// Bytes with no known meaning, kept so that they can be written back.
#[binrw]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Leftover<const N: usize>(pub [u8; N]);

impl<const N: usize> Default for Leftover<N> {
    fn default() -> Self {
        Self([0; N])
    }
}

/// Where in the stream a record was read. It is for messages only: it takes no bytes and is left
/// out of comparisons.
#[derive(Debug, Clone, Copy, Default)]
pub struct Offset(pub u32);

impl PartialEq for Offset {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl BinRead for Offset {
    type Args<'a> = ();

    fn read_options<R: Read + Seek>(reader: &mut R, _: Endian, (): ()) -> BinResult<Self> {
        Ok(Self(reader.stream_position()? as u32))
    }
}

impl BinWrite for Offset {
    type Args<'a> = ();

    fn write_options<W: Write + Seek>(&self, _: &mut W, _: Endian, (): ()) -> BinResult<()> {
        Ok(())
    }
}

/// What a record must know about its file and its owner to be read or written.
#[derive(Debug, Clone, Copy, Default)]
pub struct Layout {
    pub(crate) depth: Depth,
    pub(crate) edition: Edition,
    pub(crate) add_on: bool,
    pub(crate) arcade: bool,
    pub(crate) named_faces: bool,
    pub(crate) in_sector: bool,
    pub(crate) small_pages: bool,
    pub(crate) sectors: usize,
}

impl Layout {
    pub(crate) fn high_colour(self) -> bool {
        self.depth == Depth::HighColour
    }

    pub(crate) fn is_oem(self) -> bool {
        self.edition == Edition::FirstOem
    }

    pub(crate) fn has_mirror_groups(self) -> bool {
        self.in_sector && self.high_colour() && self.edition != Edition::EightNine
    }

    pub(crate) fn has_flags(self) -> bool {
        !(self.in_sector && self.high_colour() && self.edition == Edition::SixSeven)
    }

    pub(crate) fn named(self, flag: impl Borrow<i32>) -> Self {
        Self { named_faces: *flag.borrow() != 0, ..self }
    }

    pub(crate) fn small_pages(self) -> Self {
        Self { small_pages: true, ..self }
    }

    pub(crate) fn page_side(self) -> usize {
        if self.high_colour() && self.small_pages { 128 } else { 256 }
    }
}

pub(crate) fn fault(pos: u64, message: impl Into<String>) -> binrw::Error {
    binrw::Error::AssertFail { pos, message: message.into() }
}

/// Refuses a count that cannot be true, before anything is allocated for it.
fn checked_count<R: Read + Seek>(reader: &mut R, count: i64) -> BinResult<usize> {
    let position = reader.stream_position()?;
    let left = reader.seek(SeekFrom::End(0))?.saturating_sub(position);
    reader.seek(SeekFrom::Start(position))?;
    if count < 0 || count as u64 > left {
        return Err(fault(
            position,
            format!("a count of {count} is impossible with {left} bytes left"),
        ));
    }
    Ok(count as usize)
}

/// A parser for `count` records.
pub(crate) fn counted<'a, R, T>(
    count: impl TryInto<i64>,
) -> impl FnOnce(&mut R, Endian, T::Args<'a>) -> BinResult<Vec<T>>
where
    R: Read + Seek,
    T: BinRead<Args<'a>: Clone>,
{
    move |reader, endian, args| {
        let count = checked_count(reader, count.try_into().unwrap_or(i64::MAX))?;
        let mut items = Vec::with_capacity(count.min(256));
        for _ in 0..count {
            items.push(T::read_options(reader, endian, args.clone())?);
        }
        Ok(items)
    }
}

/// A parser for a run of `count` bytes.
pub(crate) fn bytes<R: Read + Seek>(
    count: impl TryInto<i64>,
) -> impl FnOnce(&mut R, Endian, ()) -> BinResult<Vec<u8>> {
    move |reader, _, ()| {
        let mut bytes = vec![0; checked_count(reader, count.try_into().unwrap_or(i64::MAX))?];
        reader.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

/// A count, and then that many records.
#[derive(Debug, Clone, PartialEq)]
pub struct List<T>(pub Vec<T>);

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Deref for List<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<T> DerefMut for List<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}

impl<T> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self(items.into_iter().collect())
    }
}

impl<T> BinRead for List<T>
where
    T: for<'a> BinRead<Args<'a>: Clone>,
{
    type Args<'a> = T::Args<'a>;

    fn read_options<R: Read + Seek>(
        reader: &mut R,
        endian: Endian,
        args: T::Args<'_>,
    ) -> BinResult<Self> {
        let count = i32::read_options(reader, endian, ())?;
        counted(count)(reader, endian, args).map(Self)
    }
}

impl<T> BinWrite for List<T>
where
    T: for<'a> BinWrite<Args<'a>: Clone>,
{
    type Args<'a> = T::Args<'a>;

    fn write_options<W: Write + Seek>(
        &self,
        writer: &mut W,
        endian: Endian,
        args: T::Args<'_>,
    ) -> BinResult<()> {
        (self.len() as i32).write_options(writer, endian, ())?;
        for item in self.iter() {
            item.write_options(writer, endian, args.clone())?;
        }
        Ok(())
    }
}

/// Up to 255 bytes of Windows-1252, stored behind a length byte and scrambled.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Text(pub Vec<u8>);

impl Text {
    /// Compares in any letter case.
    pub fn is(&self, word: &str) -> bool {
        self.0.eq_ignore_ascii_case(word.as_bytes())
    }

    fn scramble(bytes: &mut [u8]) {
        for (index, byte) in bytes.iter_mut().enumerate() {
            *byte ^= !(index as u8);
        }
    }
}

pub(crate) fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    WINDOWS_1252.decode_without_bom_handling(bytes).0
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self(WINDOWS_1252.encode(text).0.into_owned())
    }
}

impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&decode_text(&self.0))
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(&decode_text(&self.0), formatter)
    }
}

impl BinRead for Text {
    type Args<'a> = ();

    fn read_options<R: Read + Seek>(reader: &mut R, endian: Endian, (): ()) -> BinResult<Self> {
        let mut bytes = vec![0; u8::read_options(reader, endian, ())?.into()];
        reader.read_exact(&mut bytes)?;
        Self::scramble(&mut bytes);
        Ok(Self(bytes))
    }
}

impl BinWrite for Text {
    type Args<'a> = ();

    fn write_options<W: Write + Seek>(&self, writer: &mut W, _: Endian, (): ()) -> BinResult<()> {
        let Ok(length) = u8::try_from(self.0.len()) else {
            return Err(fault(writer.stream_position()?, "a text is longer than 255 bytes"));
        };
        let mut bytes = self.0.clone();
        Self::scramble(&mut bytes);
        writer.write_all(&[length])?;
        Ok(writer.write_all(&bytes)?)
    }
}

/// A name and then the content, which is absent when the name is `NEANT` in any letter case.
#[derive(Debug, Clone, PartialEq)]
pub struct Section<T> {
    /// Of the file that it was made from.
    pub name: Text,
    /// Empty when the section is absent.
    pub content: T,
}

const ABSENT: &str = "NEANT";

impl<T> Section<T> {
    /// One that is present, unless the name says otherwise.
    pub fn new(name: &str, content: T) -> Self {
        Self { name: name.into(), content }
    }

    /// Whether it has content in the file.
    pub fn is_present(&self) -> bool {
        !self.name.is(ABSENT)
    }
}

impl<T: Default> Default for Section<T> {
    fn default() -> Self {
        Self::new(ABSENT, T::default())
    }
}

impl<T> Deref for Section<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.content
    }
}

impl<T> DerefMut for Section<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.content
    }
}

impl<T: BinRead + Default> BinRead for Section<T> {
    type Args<'a> = T::Args<'a>;

    fn read_options<R: Read + Seek>(
        reader: &mut R,
        endian: Endian,
        args: T::Args<'_>,
    ) -> BinResult<Self> {
        let name = Text::read_options(reader, endian, ())?;
        let content =
            if name.is(ABSENT) { T::default() } else { T::read_options(reader, endian, args)? };
        Ok(Self { name, content })
    }
}

impl<T: BinWrite> BinWrite for Section<T> {
    type Args<'a> = T::Args<'a>;

    fn write_options<W: Write + Seek>(
        &self,
        writer: &mut W,
        endian: Endian,
        args: T::Args<'_>,
    ) -> BinResult<()> {
        self.name.write_options(writer, endian, ())?;
        if self.is_present() { self.content.write_options(writer, endian, args) } else { Ok(()) }
    }
}
