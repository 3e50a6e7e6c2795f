//! From images of any size that repeat, to POD's square pages that do not.
//!
//! A large image is spread over several pages, and a face is cut wherever it passes from one page
//! to the next, or to the next repeat. Where that would make too many pieces or pages, each page
//! covers twice as much, at half the sharpness.

use std::collections::HashMap;
use std::rc::Rc;

use glam::{BVec2, IVec2, UVec2, Vec2, Vec3};
use image::RgbaImage;
use image::imageops::{self, FilterType};
use podium_formats::texture::TextureBlock;
use podium_model::picture::Picture;

use super::clipping::clipped;
use super::scene::{Material, Triangle, Vertex, shown};
use crate::pages;

/// Large images give way once a block would have more pages.
const USUAL_PAGES: u32 = 64;
/// Cutting may make this many faces of each, and so many more for each image.
const PIECES_EACH: f32 = 3.0;
const SPARE_PIECES: f32 = 6000.0;
/// An image that would be narrower than this in a page is one colour.
const MIN_PIXELS: f32 = 2.0;
/// A face that reaches less than this into the next page is not cut there.
const OVERHANG: f32 = 1.0 / 512.0;

/// One texture.
struct Sheet {
    image: RgbaImage,
    is_pixelated: bool,
    /// How many pages one repeat takes each way. Under 1, a page holds several repeats.
    pages: Vec2,
    placed: HashMap<IVec2, usize>,
}

/// What covers a piece of a face.
#[derive(Clone, Copy)]
pub(super) enum Cover {
    Page(usize),
    /// As a screen shows it.
    Colour(Vec3),
}

pub(super) struct Atlas {
    side: u32,
    sheets: Vec<Sheet>,
    /// By material.
    sheet_of: HashMap<usize, usize>,
    pictures: Vec<Picture>,
}

fn span(coordinates: [Vec2; 3], pages: Vec2) -> [Vec2; 2] {
    let [a, b, c] = coordinates.map(|uv| uv * pages);
    let first = (a.min(b).min(c) + OVERHANG).floor();
    [first, (a.max(b).max(c) - OVERHANG).floor().max(first)]
}

impl Atlas {
    /// For pages that are `side` pixels square, and these faces.
    pub fn new<'a>(
        side: u32,
        materials: &[Material],
        triangles: impl Iterator<Item = &'a Triangle>,
    ) -> Self {
        Self::with_pages(side, USUAL_PAGES, materials, triangles)
    }

    /// Large images give way once there would be more than `most` pages.
    pub fn with_pages<'a>(
        side: u32,
        most: u32,
        materials: &[Material],
        triangles: impl Iterator<Item = &'a Triangle>,
    ) -> Self {
        let mut atlas =
            Self { side, sheets: Vec::new(), sheet_of: HashMap::new(), pictures: Vec::new() };
        let (mut known, mut users) = (HashMap::new(), Vec::<Vec<_>>::new());
        for triangle in triangles {
            let material = &materials[triangle.material];
            let Some(texture) = &material.texture else { continue };
            let sheet = *known.entry(Rc::as_ptr(texture)).or_insert_with(|| {
                let size = UVec2::from(texture.image.dimensions())
                    .map(|length| (length * 3 / 4).div_ceil(side).next_power_of_two());
                atlas.sheets.push(Sheet {
                    image: texture.image.clone(),
                    is_pixelated: texture.is_pixelated,
                    pages: size.as_vec2(),
                    placed: HashMap::new(),
                });
                users.push(Vec::new());
                users.len() - 1
            });
            atlas.sheet_of.insert(triangle.material, sheet);
            users[sheet].push(triangle.corners.map(|corner| {
                Vec2::select(material.is_clamped, corner.uv.clamp(Vec2::ZERO, Vec2::ONE), corner.uv)
            }));
        }
        for (sheet, users) in atlas.sheets.iter_mut().zip(users) {
            let pieces = |pages: Vec2| -> f32 {
                users
                    .iter()
                    .map(|&coordinates| span(coordinates, pages))
                    .map(|[first, last]| (last - first + 1.0).element_product())
                    .sum()
            };
            while !sheet.is_plain(side)
                && pieces(sheet.pages) > PIECES_EACH * users.len() as f32 + SPARE_PIECES
            {
                sheet.pages /= 2.0;
            }
        }
        while atlas.sheets.iter().map(Sheet::page_count).sum::<u32>() > most {
            let largest = atlas
                .sheets
                .iter_mut()
                .filter(|sheet| sheet.page_count() > 1)
                .max_by_key(|sheet| sheet.page_count());
            let Some(largest) = largest else { break };
            largest.pages /= 2.0;
        }
        for sheet in &mut atlas.sheets {
            let size = (sheet.pages * side as f32).max(Vec2::ONE).as_uvec2();
            if sheet.image.dimensions() != size.into() {
                let stays_sharp =
                    sheet.is_pixelated && size.cmpge(sheet.image.dimensions().into()).all();
                let filter = if stays_sharp { FilterType::Nearest } else { FilterType::Triangle };
                sheet.image = imageops::resize(&sheet.image, size.x, size.y, filter);
            }
        }
        atlas
    }

    /// The convex pieces of a face, whose coordinates are shares of their page.
    pub fn cut(&mut self, triangle: &Triangle, material: &Material) -> Vec<(Vec<Vertex>, Cover)> {
        let whole = |colour: Vec3| vec![(triangle.corners.to_vec(), Cover::Colour(colour))];
        let Some(sheet) =
            self.sheet_of.get(&triangle.material).map(|&sheet| &mut self.sheets[sheet])
        else {
            return whole(shown(material.tint));
        };
        if sheet.is_plain(self.side) {
            let [red, green, blue, _] = sheet.image.get_pixel(0, 0).0.map(f32::from);
            return whole(Vec3::new(red, green, blue) / 255.0);
        }
        let pixel = 1.0 / (sheet.pages * self.side as f32);
        let mut pieces = Vec::new();
        for outline in clamped(triangle.corners.to_vec(), material.is_clamped, pixel) {
            sheet.cut(outline, self.side, &mut self.pictures, &mut pieces);
        }
        pieces
    }

    /// It has a page even if no face needs one, as POD's own tools may expect.
    pub fn block(mut self) -> TextureBlock {
        if self.pictures.is_empty() {
            self.pictures
                .push(Picture::from_fn(self.side as usize, self.side as usize, |_, _| [128; 3]));
        }
        pages::block_of(&self.pictures)
    }
}

impl Sheet {
    /// Adds the pieces of a convex outline, and the pages that they are the first to need.
    fn cut(
        &mut self,
        mut outline: Vec<Vertex>,
        side: u32,
        pictures: &mut Vec<Picture>,
        pieces: &mut Vec<(Vec<Vertex>, Cover)>,
    ) {
        let bound = |pick: fn(Vec2, Vec2) -> Vec2| {
            outline.iter().map(|corner| corner.uv).reduce(pick).unwrap_or_default()
        };
        let [first, last] = span([bound(Vec2::min), bound(Vec2::max), outline[0].uv], self.pages);
        for corner in &mut outline {
            corner.uv = corner.uv * self.pages - first;
        }
        let count = (last - first).as_ivec2() + 1;
        for column in 0..count.x {
            let strip = between(outline.clone(), 0, column, count.x);
            for row in 0..count.y {
                let mut piece = between(strip.clone(), 1, row, count.y);
                for corner in &mut piece {
                    corner.uv -= IVec2::new(column, row).as_vec2();
                }
                if piece.len() > 2 {
                    let cell = (first + IVec2::new(column, row).as_vec2())
                        .rem_euclid(self.pages.max(Vec2::ONE))
                        .as_ivec2();
                    let page = *self.placed.entry(cell).or_insert_with(|| {
                        pictures.push(page(&self.image, cell.as_uvec2(), side));
                        pictures.len() - 1
                    });
                    pieces.push((piece, Cover::Page(page)));
                }
            }
        }
    }

    fn page_count(&self) -> u32 {
        self.pages.max(Vec2::ONE).element_product() as u32
    }

    fn is_plain(&self, side: u32) -> bool {
        self.pages.min_element() * (side as f32) < MIN_PIXELS
    }
}

/// Cuts an outline where it leaves an image that does not repeat. Beyond, it shows the last pixel.
fn clamped(outline: Vec<Vertex>, is_clamped: BVec2, pixel: Vec2) -> Vec<Vec<Vertex>> {
    let mut outlines = vec![outline];
    for axis in (0..2).filter(|&axis| is_clamped.test(axis)) {
        let (mut parts, inset) = (Vec::new(), 0.75 * pixel[axis]);
        for mut outline in outlines {
            if outline.iter().any(|corner| corner.uv[axis] < 0.0) {
                parts.push(clipped(&outline, |corner| -corner.uv[axis]));
                outline = clipped(&outline, |corner| corner.uv[axis]);
            }
            if outline.iter().any(|corner| corner.uv[axis] > 1.0) {
                parts.push(clipped(&outline, |corner| corner.uv[axis] - 1.0));
                outline = clipped(&outline, |corner| 1.0 - corner.uv[axis]);
            }
            parts.push(outline);
        }
        parts.retain(|part| part.len() > 2);
        for corner in parts.iter_mut().flatten() {
            corner.uv[axis] = corner.uv[axis].clamp(inset, 1.0 - inset);
        }
        outlines = parts;
    }
    outlines
}

fn page(image: &RgbaImage, cell: UVec2, side: u32) -> Picture {
    Picture::from_fn(side as usize, side as usize, |x, y| {
        let at = (cell * side + UVec2::new(x as u32, y as u32)) % UVec2::from(image.dimensions());
        let [red, green, blue, _] = image.get_pixel(at.x, at.y).0;
        [red, green, blue]
    })
}

/// The part of an outline in one of `count` cells along an axis. The outermost are open outwards.
fn between(mut outline: Vec<Vertex>, axis: usize, cell: i32, count: i32) -> Vec<Vertex> {
    if cell > 0 {
        outline = clipped(&outline, |corner| corner.uv[axis] - cell as f32);
    }
    if cell + 1 < count {
        outline = clipped(&outline, |corner| (cell + 1) as f32 - corner.uv[axis]);
    }
    outline
}
