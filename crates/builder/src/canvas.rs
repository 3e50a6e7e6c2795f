//! Painting texture pages.

use glam::{Vec2, Vec3};
use podium_formats::texture::{NamedTextures, TextureBlock};
use podium_model::picture::Picture;

/// Red, green and blue from 0 to 1, as a screen shows them.
pub type Colour = Vec3;

/// From 0xRRGGBB.
pub const fn rgb(hex: u32) -> Colour {
    Vec3::new(
        (hex >> 16) as f32 / 255.0,
        (hex >> 8 & 255) as f32 / 255.0,
        (hex & 255) as f32 / 255.0,
    )
}

/// A rectangle of a page, on the grid of 256 whatever the page's size.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tile {
    /// Its number in the block.
    pub page: usize,
    corner: Vec2,
    size: Vec2,
}

impl Tile {
    /// By its top left corner and its size.
    pub const fn new(page: usize, x: u16, y: u16, width: u16, height: u16) -> Self {
        Self {
            page,
            corner: Vec2::new(x as f32, y as f32),
            size: Vec2::new(width as f32, height as f32),
        }
    }

    /// One cell of a grid laid over the tile. The column and the row wrap round.
    pub fn cell(self, column: usize, columns: usize, row: usize, rows: usize) -> Self {
        let size = self.size / Vec2::new(columns as f32, rows as f32);
        Self {
            corner: self.corner + size * Vec2::new((column % columns) as f32, (row % rows) as f32),
            size,
            ..self
        }
    }

    /// The stored coordinates of a point given in shares of the tile, from its top left.
    pub fn uv(self, share: Vec2) -> [i32; 2] {
        (self.corner + share.clamp(Vec2::ZERO, Vec2::ONE) * (self.size - 1.0))
            .round()
            .as_ivec2()
            .to_array()
    }
}

/// The pages of one texture block.
pub struct Canvas {
    side: usize,
    pages: Vec<Vec<Colour>>,
}

impl Canvas {
    /// Black pages, `side` pixels square.
    pub fn new(side: usize, pages: usize) -> Self {
        Self { side, pages: vec![vec![Colour::ZERO; side * side]; pages] }
    }

    /// A tile's corner and its size.
    pub fn in_pixels(&self, tile: Tile) -> (Vec2, Vec2) {
        (tile.corner * self.side as f32 / 256.0, tile.size * self.side as f32 / 256.0)
    }

    /// `paint` gets each pixel's centre in shares of the tile, and the colour that is there.
    pub fn over(&mut self, tile: Tile, paint: impl Fn(Vec2, Colour) -> Colour) {
        let (corner, size) = self.in_pixels(tile);
        for y in 0..size.y as usize {
            for x in 0..size.x as usize {
                let pixel = &mut self.pages[tile.page]
                    [(corner.y as usize + y) * self.side + corner.x as usize + x];
                *pixel = paint((Vec2::new(x as f32, y as f32) + 0.5) / size, *pixel);
            }
        }
    }

    /// Makes one page the same as another.
    pub fn copy(&mut self, from: usize, to: usize) {
        self.pages[to] = self.pages[from].clone();
    }

    /// As [`Self::over`], whatever is there.
    pub fn fill(&mut self, tile: Tile, paint: impl Fn(Vec2) -> Colour) {
        self.over(tile, |at, _| paint(at));
    }

    /// The pixel that a point, in pixels, lies in.
    pub fn pixel_mut(&mut self, page: usize, at: Vec2) -> &mut Colour {
        &mut self.pages[page][at.y as usize * self.side + at.x as usize]
    }

    /// The pages in 16-bit colour.
    pub fn block(&self) -> TextureBlock {
        let page = |pixels: &Vec<Colour>| {
            let pixel = |x: usize, y: usize| {
                let colour = pixels[y * self.side + x];
                // Dithering hides the steps of 16-bit colour. Black stays black, because it may mean clear.
                let dither = if colour == Colour::ZERO {
                    0.0
                } else {
                    [-3.0, 1.0, 3.0, -1.0][x % 2 + y % 2 * 2]
                };
                (colour * 255.0 + Vec3::new(1.0, 0.5, 1.0) * dither)
                    .to_array()
                    .map(|channel| channel as u8)
            };
            Picture::from_fn(self.side, self.side, pixel).encode(&[])
        };
        TextureBlock {
            regions: vec![Default::default(); self.pages.len()],
            pages: self.pages.iter().map(page).collect(),
            ..Default::default()
        }
    }

    /// The same, behind a name.
    pub fn named(&self, name: &str) -> NamedTextures {
        NamedTextures { name: name.into(), block: self.block() }
    }
}

/// 1 within `half_width` of `centre` and 0 elsewhere, with a soft edge.
pub fn band(value: f32, centre: f32, half_width: f32) -> f32 {
    ((half_width - (value - centre).abs()) * 300.0 + 0.5).clamp(0.0, 1.0)
}
