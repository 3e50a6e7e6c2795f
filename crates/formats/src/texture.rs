//! Texture blocks: square pages of pixels, with labels that nothing depends on.

use binrw::binrw;

use crate::entries::EntryReader;
use crate::primitives::{bytes, counted};
use crate::{Depth, Error, Layout, Leftover, List, Text};

/// A set of pages.
#[binrw]
#[brw(import_raw(layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct TextureBlock {
    #[br(temp)]
    #[bw(calc = pages.len() as i32)]
    page_count: i32,
    /// Kept as it is.
    pub unused: i32,
    /// One list for each page.
    #[br(parse_with = counted(page_count))]
    pub regions: Vec<List<Region>>,
    /// 256 × RGB in a `3` file, and empty in a `4` file.
    #[br(parse_with = bytes(if layout.high_colour() { 0 } else { 768 }))]
    pub palette: Vec<u8>,
    /// The pictures.
    #[br(parse_with = counted(page_count), args_raw = layout)]
    pub pages: Vec<Page>,
}

impl TextureBlock {
    /// From the bytes of `CHROME.CH3` or `.CH4`, which hold one block.
    pub fn read_file(file: &[u8], depth: Depth) -> Result<Self, Error> {
        let mut entries = EntryReader::open(file)?;
        if entries.count() == 0 {
            return Err(Error::record("header", 4, "it has no entry"));
        }
        // Nobody has said how large its page is.
        let layout = Layout { depth, ..Layout::default() };
        entries
            .read(0, "texture", layout)
            .or_else(|_| entries.read(0, "texture", layout.small_pages()))
    }
}

/// A texture block behind its name.
#[binrw]
#[brw(import_raw(layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct NamedTextures {
    /// Of the file that it was made from.
    pub name: Text,
    /// Its pages.
    #[brw(args_raw = layout)]
    pub block: TextureBlock,
}

/// Rows from the top: palette indices, or little-endian RGB565.
#[binrw]
#[br(import_raw(layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Page {
    /// In pixels.
    #[br(calc = layout.page_side())]
    #[bw(ignore)]
    pub side: usize,
    /// One or two bytes each.
    #[br(parse_with = bytes(side * side * if layout.high_colour() { 2 } else { 1 }))]
    pub pixels: Vec<u8>,
}

/// A label on a part of a page. Nothing depends on it.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Region {
    /// It may be blank.
    pub name: Leftover<32>,
    /// x0, y0, x1, y1: inclusive, on a grid of 256.
    pub corners: [i32; 4],
    /// Kept as they are.
    pub flags: i32,
}
