//! Texture pages as RGB, in either colour depth. `image` knows neither RGB565 nor these palettes.

use podium_formats::scenery::Sky;
use podium_formats::texture::{Page, TextureBlock};

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// Rows from the top.
#[derive(Debug, Clone, PartialEq)]
pub struct Picture {
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// Row by row, from the top.
    pub pixels: Vec<Rgb>,
}

impl Picture {
    /// `pixel` gets the column and the row.
    pub fn from_fn(width: usize, height: usize, pixel: impl Fn(usize, usize) -> Rgb) -> Self {
        Self {
            width,
            height,
            pixels: (0..width * height).map(|index| pixel(index % width, index / width)).collect(),
        }
    }

    /// The pixel in a column and a row.
    pub fn at(&self, x: usize, y: usize) -> Rgb {
        self.pixels[y * self.width + x]
    }

    /// Every page of a block.
    pub fn pages(block: &TextureBlock) -> impl Iterator<Item = Self> {
        block.pages.iter().map(|page| Self::of_page(page, &block.palette))
    }

    /// One page, with its block's palette.
    pub fn of_page(page: &Page, palette: &[u8]) -> Self {
        Self::decode(&page.pixels, page.side, palette)
    }

    fn decode(bytes: &[u8], side: usize, palette: &[u8]) -> Self {
        let pixels = match palette.as_chunks().0 {
            [] => bytes
                .as_chunks()
                .0
                .iter()
                .map(|word| from_rgb565(u16::from_le_bytes(*word)))
                .collect(),
            colours => bytes.iter().map(|&index| colours[usize::from(index)]).collect(),
        };
        Self { width: side, height: side, pixels }
    }

    /// A square picture as a page. With a palette, which all pages share, each pixel takes the
    /// nearest colour in it.
    pub fn encode(&self, palette: &[u8]) -> Page {
        let pixels = match palette.as_chunks().0 {
            [] => self.pixels.iter().flat_map(|&pixel| to_rgb565(pixel).to_le_bytes()).collect(),
            colours => self.pixels.iter().map(|&pixel| nearest(colours, pixel)).collect(),
        };
        Page { side: self.width, pixels }
    }

    /// The panorama of 1024 × 64, unfolded from its page.
    pub fn horizon(sky: &Sky) -> Option<Self> {
        let page = Self::pages(&sky.horizon.block).next()?;
        let indexed = !sky.horizon.block.palette.is_empty();
        Some(Self::from_fn(1024, 64, |x, y| {
            if indexed { page.pixels[x * 64 + 63 - y] } else { page.at(x % 256, x / 256 * 64 + y) }
        }))
    }

    /// The sheet of 2 × 2 flares, which only a `.BL4` has.
    pub fn flares(sky: &Sky) -> Option<Self> {
        (!sky.flares.is_empty()).then(|| Self::decode(&sky.flares, 128, &[]))
    }
}

fn from_rgb565(word: u16) -> Rgb {
    let widen = |value: u16, top: u16| ((value * 255 + top / 2) / top) as u8;
    [widen(word >> 11, 31), widen((word >> 5) & 63, 63), widen(word & 31, 31)]
}

fn to_rgb565([red, green, blue]: Rgb) -> u16 {
    let narrow = |value: u8, top: u16| (u16::from(value) * top + 127) / 255;
    narrow(red, 31) << 11 | narrow(green, 63) << 5 | narrow(blue, 31)
}

fn nearest(colours: &[Rgb], pixel: Rgb) -> u8 {
    let distance = |colour: &Rgb| {
        (0..3)
            .map(|channel| u32::from(colour[channel].abs_diff(pixel[channel])).pow(2))
            .sum::<u32>()
    };
    (0..=u8::MAX)
        .zip(colours)
        .min_by_key(|(_, colour)| distance(colour))
        .map_or(0, |(index, _)| index)
}
