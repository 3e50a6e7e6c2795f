//! The outer layer of most POD files: equal blocks of scrambled words, each with a checksum.

use std::path::Path;

use crate::Error;
use crate::primitives::decode_text;

/// No file may be larger. The largest real ones are about 2 MiB.
pub const MAX_FILE_BYTES: usize = 64 << 20;

/// The key and the block size of a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cipher {
    /// What the words are XORed with.
    pub key: u32,
    /// In bytes, with the checksum word.
    pub block_size: usize,
}

const KNOWN_CIPHERS: [(&[&str], Cipher); 10] = [
    (&["BL3", "BL4", "BL6", "BL7", "BI2"], Cipher::TRACK),
    (&[], Cipher::ADD_ON_TRACK),
    (&["BV3", "BV4", "BV6", "BV7"], Cipher::CAR),
    (&["CH3", "CH4"], Cipher { key: 0x0DD6, block_size: 0x4000 }),
    (&["BP3"], Cipher { key: 0x0FAE, block_size: 0x4000 }),
    (&["BBM", "BVB"], Cipher { key: 0x0F3A, block_size: 0x2000 }),
    (&["BMD"], Cipher { key: 0xEA1E, block_size: 0x200 }),
    (&["BRT"], Cipher { key: 0xEAFA, block_size: 0x1000 }),
    (&["BL8", "BL9"], Cipher::EIGHT_NINE_TRACK),
    (&["BV8", "BV9"], Cipher::EIGHT_NINE_CAR),
];

impl Cipher {
    /// Of the shipped tracks.
    pub const TRACK: Self = Self { key: 0x0F7E, block_size: 0x4000 };
    /// The block size is a guess; a file that disagrees with it is searched like one of an unknown key.
    pub const ADD_ON_TRACK: Self = Self { key: 0x5CA8, block_size: 0x4000 };
    /// Of cars.
    pub const CAR: Self = Self { key: 0x0F2E, block_size: 0x4000 };

    /// Of `.BL8` and `.BL9`.
    pub const EIGHT_NINE_TRACK: Self = Self { key: 0xD13F, block_size: 0x2400 };
    /// Of `.BV8` and `.BV9`.
    pub const EIGHT_NINE_CAR: Self = Self { key: 0xEFA9, block_size: 0x1800 };

    /// The cipher that the game uses for files with this extension.
    pub fn for_extension(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?.to_uppercase();
        KNOWN_CIPHERS
            .iter()
            .find(|(names, _)| names.contains(&extension.as_str()))
            .map(|known| known.1)
    }

    /// Add-on keys chain each word to the one before, and reorder the corners of faces.
    pub fn is_add_on(self) -> bool {
        matches!(self.key, 0x5CA8 | 0xD13F)
    }

    /// The stream's bytes in one block.
    pub fn payload(self) -> usize {
        self.block_size - 4
    }

    pub(crate) fn stream_position(self, file_offset: usize) -> usize {
        file_offset / self.block_size * self.payload() + file_offset % self.block_size
    }

    pub(crate) fn file_offset(self, stream_position: usize) -> usize {
        stream_position / self.payload() * self.block_size + stream_position % self.payload()
    }

    /// Appends a block's stream bytes, and says whether its checksum holds.
    fn decode_block(self, index: usize, block: &[u8], stream: &mut Vec<u8>) -> bool {
        let start = stream.len();
        stream.extend_from_slice(&block[..self.payload()]);
        let words = stream[start..].as_chunks_mut().0;
        if self.is_add_on() && index > 0 {
            let mut previous = 0;
            for word in words.iter_mut() {
                let raw = u32::from_le_bytes(*word);
                *word = (raw ^ chained_mask(previous)).to_le_bytes();
                previous = raw;
            }
        } else {
            for word in words {
                *word = (u32::from_le_bytes(*word) ^ self.key).to_le_bytes();
            }
        }
        block[self.payload()..] == checksum(&stream[start..]).to_le_bytes()
    }

    fn encode_block(self, index: usize, payload: &[u8], file: &mut Vec<u8>) {
        let chained = self.is_add_on() && index > 0;
        let mut previous = 0;
        for word in words(payload) {
            previous = word ^ if chained { chained_mask(previous) } else { self.key };
            file.extend_from_slice(&previous.to_le_bytes());
        }
        file.extend_from_slice(&checksum(payload).to_le_bytes());
    }

    fn fits(self, file: &[u8]) -> bool {
        file.len().is_multiple_of(self.block_size)
            && self.decode_block(0, &file[..self.block_size], &mut Vec::new())
    }
}

pub(crate) fn words(bytes: &[u8]) -> impl Iterator<Item = u32> {
    bytes.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word))
}

fn checksum(payload: &[u8]) -> u32 {
    words(payload).fold(0, u32::wrapping_add)
}

/// What a word is XORed with in the later blocks of an add-on file.
fn chained_mask(previous_raw: u32) -> u32 {
    let mask = match (previous_raw >> 16) & 3 {
        0 => previous_raw.wrapping_sub(0x50A4_A89D),
        1 => 0x3AF7_0BC4_u32.wrapping_sub(previous_raw),
        2 => previous_raw.wrapping_add(0x0709_1971) << 1,
        _ => 0x11E6_7319_u32.wrapping_sub(previous_raw) << 1,
    };
    match previous_raw & 3 {
        0 | 2 => !mask,
        1 => mask,
        _ => mask ^ 0xFFFF,
    }
}

fn find_cipher(file: &[u8]) -> Result<Cipher, Error> {
    let not_pod = || Error::NotPod { start: decode_text(&file[..file.len().min(16)]).into_owned() };
    let first = words(file).next().ok_or_else(not_pod)?;
    let actual = file.len();
    let listed = KNOWN_CIPHERS.iter().map(|known| (known.1, (first ^ known.1.key) as usize)).find(
        |&(cipher, size)| {
            (1..=MAX_FILE_BYTES).contains(&size) && size.is_multiple_of(cipher.block_size)
        },
    );
    if let Some((cipher, size)) = listed
        && size == actual
        && cipher.fits(file)
    {
        return Ok(cipher);
    }
    let key = first ^ actual as u32;
    let searched = (12..=actual)
        .step_by(4)
        .map(|block_size| Cipher { key, block_size })
        .find(|cipher| cipher.fits(file));
    match listed {
        Some((_, expected)) if expected > actual => Err(Error::Truncated { expected, actual }),
        Some((cipher, size)) if size == actual => Ok(searched.unwrap_or(cipher)),
        Some((_, expected)) => searched.ok_or(Error::TrailingBytes { expected, actual }),
        None => searched.ok_or_else(not_pod),
    }
}

/// Takes the container off a file, giving its cipher and its stream.
pub fn unpack(file: &[u8]) -> Result<(Cipher, Vec<u8>), Error> {
    if file.is_empty() {
        return Err(Error::Empty);
    }
    if file.len() > MAX_FILE_BYTES {
        return Err(Error::TooLarge);
    }
    let cipher = find_cipher(file)?;
    let mut stream = Vec::with_capacity(file.len());
    for (block, bytes) in file.chunks_exact(cipher.block_size).enumerate() {
        if !cipher.decode_block(block, bytes, &mut stream) {
            return Err(Error::Checksum { block, offset: block * cipher.block_size });
        }
    }
    Ok((cipher, stream))
}

/// Puts the container on a stream: pads it to whole blocks and sets its first word to the file's size.
pub fn pack(cipher: Cipher, mut stream: Vec<u8>) -> Result<Vec<u8>, Error> {
    if stream.is_empty() {
        return Err(Error::Empty);
    }
    let blocks = stream.len().div_ceil(cipher.payload());
    let size = blocks * cipher.block_size;
    if size > MAX_FILE_BYTES {
        return Err(Error::TooLarge);
    }
    stream.resize(blocks * cipher.payload(), 0);
    stream[..4].copy_from_slice(&(size as u32).to_le_bytes());
    let mut file = Vec::with_capacity(size);
    for (index, payload) in stream.chunks_exact(cipher.payload()).enumerate() {
        cipher.encode_block(index, payload, &mut file);
    }
    Ok(file)
}
