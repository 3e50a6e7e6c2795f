//! The table of entries at the head of a stream, and the bytes that lie between the entries.

use std::io::Cursor;
use std::ops::Range;

use binrw::{BinRead, BinResult, BinWrite};

use crate::container::{self, Cipher};
use crate::edition::Extras;
use crate::{Edition, Error};

const COUNT_MASK: u32 = 0x3FFF_FFFF;

/// All of a file that is not a record: its cipher, its table and the bytes the game never reads.
#[derive(Debug, Clone, PartialEq)]
pub struct Envelope {
    /// What the file is scrambled with.
    pub cipher: Cipher,
    /// Which release its records are laid out for.
    pub edition: Edition,
    pub(crate) extras: Extras,
    count_flags: u32,
    slots: Vec<Slot>,
    /// In stream order.
    pieces: Vec<Piece>,
    /// Where the last entry ended, and what follows it.
    data_end: usize,
    tail: Vec<u8>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
struct Slot {
    word: u32,
    /// `None` when the word points nowhere.
    position: Option<usize>,
}

/// An entry as it was read, with the unread bytes before it.
#[derive(Debug, Clone, PartialEq)]
struct Piece {
    gap: Vec<u8>,
    entry: usize,
    span: Range<usize>,
}

impl Envelope {
    /// The envelope of a new file.
    pub fn new(cipher: Cipher) -> Self {
        Self {
            cipher,
            edition: Edition::Retail,
            extras: Extras::default(),
            count_flags: 0,
            slots: Vec::new(),
            pieces: Vec::new(),
            data_end: 0,
            tail: Vec::new(),
        }
    }

    /// How many bytes lie between the entries.
    pub fn gap_bytes(&self) -> usize {
        self.pieces.iter().map(|piece| piece.gap.len()).sum()
    }

    /// Takes out the bytes that follow the last entry, if they have a mark and a length before them.
    pub(crate) fn take_from_tail(&mut self, mark: &[u8]) -> Option<Vec<u8>> {
        let (length, rest) = self.tail.strip_prefix(mark)?.split_first_chunk()?;
        let (taken, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        let taken = taken.to_vec();
        self.data_end += self.tail.len() - rest.len();
        self.tail = rest.to_vec();
        Some(taken)
    }

    /// Where a byte of the stream that was read now lies, given where each piece now starts.
    fn moved(&self, position: usize, starts: &[usize], data_end: usize) -> usize {
        match self.pieces.iter().position(|piece| position < piece.span.end) {
            Some(index) => starts[index] + position - self.pieces[index].span.start,
            None => data_end + position.saturating_sub(self.data_end),
        }
    }

    /// Builds the file. An entry that is `None` keeps pointing at whatever it pointed at.
    /// `marked` is what [`Self::take_from_tail`] finds by its mark.
    pub(crate) fn seal(
        &self,
        entries: &[Option<Vec<u8>>],
        (mark, marked): (&[u8], Option<&[u8]>),
    ) -> Result<Vec<u8>, Error> {
        let mut stream = vec![0; header_size(entries.len())];
        let mut starts = Vec::new();
        for piece in &self.pieces {
            stream.extend(&piece.gap);
            starts.push(stream.len());
            stream.extend(entries[piece.entry].iter().flatten());
        }
        let old_position = |entry: usize| self.slots.get(entry).and_then(|slot| slot.position);
        let mut written = vec![None; entries.len()];
        for (entry, bytes) in entries.iter().enumerate() {
            let Some(bytes) = bytes else { continue };
            // Entries may share their bytes. One that is new, or no longer equal to its twin, gets its own.
            let kept = old_position(entry)
                .map(|position| self.moved(position, &starts, stream.len()))
                .filter(|&position| {
                    stream.get(position..).is_some_and(|rest| rest.starts_with(bytes))
                });
            written[entry] = Some(kept.unwrap_or(stream.len()));
            if kept.is_none() {
                stream.extend(bytes);
            }
        }
        if let Some(bytes) = marked {
            stream.extend([mark, &(bytes.len() as u32).to_le_bytes(), bytes].concat());
        }
        let data_end = stream.len();
        stream[4..8].copy_from_slice(&(entries.len() as u32 | self.count_flags).to_le_bytes());
        for (entry, written) in written.into_iter().enumerate() {
            let position =
                written.or(old_position(entry).map(|old| self.moved(old, &starts, data_end)));
            let word = match self.slots.get(entry) {
                Some(slot) if slot.position == position => slot.word,
                _ => self.cipher.file_offset(position.unwrap_or(data_end)) as u32,
            };
            stream[header_size(entry)..][..4].copy_from_slice(&word.to_le_bytes());
        }
        stream.extend(self.tail_after(data_end, entries));
        container::pack(self.cipher, stream)
    }

    /// The tail is padding, and is cut to fit, unless an unreadable entry lives in it.
    fn tail_after(&self, data_end: usize, entries: &[Option<Vec<u8>>]) -> &[u8] {
        let unread = |(slot, bytes): (&Slot, &Option<Vec<u8>>)| {
            bytes.is_none() && slot.position >= Some(self.data_end)
        };
        let last_is_unused = entries.len() - 1;
        if self.slots.iter().zip(entries).take(last_is_unused).any(unread) {
            return &self.tail;
        }
        let payload = self.cipher.payload();
        let room =
            data_end.next_multiple_of(payload) - data_end + self.tail.len() / payload * payload;
        &self.tail[..room.min(self.tail.len())]
    }
}

fn header_size(entries: usize) -> usize {
    8 + 4 * entries
}

/// Reads the entries of an unpacked file, and notes which bytes they cover.
pub(crate) struct EntryReader {
    envelope: Envelope,
    stream: Vec<u8>,
    spans: Vec<(Range<usize>, usize)>,
}

impl EntryReader {
    pub(crate) fn open(file: &[u8]) -> Result<Self, Error> {
        let (cipher, stream) = container::unpack(file)?;
        let count_word = container::words(&stream).nth(1).unwrap_or(0);
        let count = (count_word & COUNT_MASK) as usize;
        let Some(table) = stream.get(8..header_size(count)) else {
            return Err(Error::record(
                "header",
                4,
                format!("{count} entries do not fit in the file"),
            ));
        };
        let inside = header_size(count)..=stream.len();
        let slot = |word: u32| {
            let position = cipher.stream_position(word as usize);
            Slot {
                word,
                position: (word != cipher.key && inside.contains(&position)).then_some(position),
            }
        };
        let slots = container::words(table).map(slot).collect();
        let envelope =
            Envelope { count_flags: count_word & !COUNT_MASK, slots, ..Envelope::new(cipher) };
        Ok(Self { envelope, stream, spans: Vec::new() })
    }

    pub(crate) fn cipher(&self) -> Cipher {
        self.envelope.cipher
    }

    pub(crate) fn count(&self) -> usize {
        self.envelope.slots.len()
    }

    pub(crate) fn read<T: BinRead>(
        &mut self,
        entry: usize,
        name: &str,
        args: T::Args<'_>,
    ) -> Result<T, Error> {
        self.read_with(entry, name, |cursor| T::read_le_args(cursor, args))
    }

    pub(crate) fn read_with<T>(
        &mut self,
        entry: usize,
        name: &str,
        parse: impl FnOnce(&mut Cursor<&[u8]>) -> BinResult<T>,
    ) -> Result<T, Error> {
        let Some(start) = self.envelope.slots[entry].position else {
            return Err(Error::record(
                name,
                header_size(entry),
                "the table of entries does not point at any data",
            ));
        };
        let mut cursor = Cursor::new(self.stream.as_slice());
        cursor.set_position(start as u64);
        let record = parse(&mut cursor)
            .map_err(|error| Error::from_parser(name, self.stream.len(), &error))?;
        self.spans.push((start..cursor.position() as usize, entry));
        Ok(record)
    }

    pub(crate) fn finish(mut self) -> Envelope {
        self.spans.sort_by_key(|(span, entry)| (span.start, *entry));
        let mut end = header_size(self.count());
        for (span, entry) in self.spans {
            if span.start >= end {
                let gap = self.stream[end..span.start].to_vec();
                end = span.end;
                self.envelope.pieces.push(Piece { gap, entry, span });
            }
        }
        Envelope { data_end: end, tail: self.stream[end..].to_vec(), ..self.envelope }
    }
}

pub(crate) fn write_entry<T: BinWrite>(record: &T, args: T::Args<'_>) -> Result<Vec<u8>, Error> {
    write_with(|cursor| record.write_le_args(cursor, args))
}

pub(crate) fn write_with(
    write: impl FnOnce(&mut Cursor<Vec<u8>>) -> BinResult<()>,
) -> Result<Vec<u8>, Error> {
    let mut cursor = Cursor::new(Vec::new());
    write(&mut cursor).map_err(|error| Error::from_parser("writing", 0, &error))?;
    Ok(cursor.into_inner())
}
