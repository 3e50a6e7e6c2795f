//! A car's pages: panels in three states of wear, and the fittings.

use glam::Vec2;
use podium_builder::canvas::{Canvas, Colour, Tile, band, rgb};
use podium_builder::noise::ramp;
use podium_builder::shape::Skin;
use podium_builder::wear::worn;
use podium_formats::mesh::Face;

use super::designs::Design;
use super::unwrap::{self, Panel};
use crate::lettering::letter;

/// The unwrapped panels and then four plain tiles. They come three times over, each more worn.
pub const PANEL_PAGES: usize = unwrap::PAGES + 1;
const PLAIN: usize = unwrap::PAGES;
const FITTINGS: usize = 3 * PANEL_PAGES;

pub const PAINT: Skin = Skin::of(Tile::new(PLAIN, 0, 0, 128, 128)).with(Face::CHROME).smooth();
pub const STRIPE: Skin = Skin::of(Tile::new(PLAIN, 128, 0, 128, 128)).with(Face::CHROME).smooth();
pub const METAL: Skin = Skin::of(Tile::new(PLAIN, 0, 128, 128, 128));
pub const GLASS: Skin = Skin::of(Tile::new(PLAIN, 128, 128, 128, 128)).with(Face::CHROME).smooth();
pub const TAIL: Skin = Skin::of(Tile::new(FITTINGS, 0, 0, 256, 64));
pub const WING: Skin = Skin::of(Tile::new(FITTINGS, 0, 64, 256, 64)).with(Face::CHROME);
pub const NUMBER: Skin = Skin::of(Tile::new(FITTINGS, 0, 128, 128, 128));
pub const NOZZLE: Skin = Skin::of(Tile::new(FITTINGS, 128, 128, 128, 128));
pub const RIM: Skin = Skin::of(Tile::new(FITTINGS + 1, 0, 0, 128, 128));
pub const TREAD: Skin = Skin::of(Tile::new(FITTINGS + 1, 128, 0, 64, 128)).smooth();
pub const BLACK: Skin = Skin::of(Tile::new(FITTINGS + 1, 0, 128, 64, 64));

pub fn paint(design: &Design, panels: Vec<Panel>) -> Canvas {
    let [paint, stripe, glass] = design.colours.map(rgb);
    let mut canvas = Canvas::new(128, FITTINGS + 2);
    unwrap::paint(&mut canvas, panels, [paint, stripe]);
    for (page, wear) in (0..unwrap::PAGES).flat_map(|page| [(page, 1), (page, 2)]) {
        canvas.copy(page, page + wear * PANEL_PAGES);
        let whole = Tile::new(page + wear * PANEL_PAGES, 0, 0, 256, 256);
        canvas.over(whole, |at, colour| worn(colour, 2.0 * at.perp(), wear as f32 / 2.0));
    }
    for wear in 0..3 {
        let mut panel = |mut tile: Tile, colour: &dyn Fn(Vec2) -> Colour| {
            tile.page += wear * PANEL_PAGES;
            canvas.fill(tile, |at| worn(colour(at), at, wear as f32 / 2.0));
        };
        let seam = |at: Vec2| 1.0 - 0.22 * band(at.y, 0.0, 0.02);
        panel(PAINT.tile, &|at| paint * seam(at));
        panel(STRIPE.tile, &|at| stripe * seam(at));
        panel(METAL.tile, &|at| {
            rgb(0x4A4E56)
                * if (at.y * 8.0).fract() < 0.4 && (at.x - 0.5).abs() < 0.4 { 0.4 } else { 1.0 }
        });
        panel(GLASS.tile, &|at| glass * (1.0 + 0.5 * at.y));
    }
    canvas.fill(TAIL.tile, |at| {
        let lamp = band((at.x - 0.5).abs(), 0.33, 0.13) * band(at.y, 0.33, 0.17);
        (rgb(0x22242A) * (0.7 + 0.5 * (at.y * 8.0).fract()))
            .lerp(rgb(0xFF2814) * (0.85 + 0.3 * (at.x * 32.0).fract()), lamp)
    });
    canvas.fill(WING.tile, |at| paint.lerp(stripe, band((at.x - 0.5).abs(), 0.46, 0.04)));
    letter(&mut canvas, WING.tile, &design.name.to_uppercase(), 0.9, stripe);
    canvas.fill(NUMBER.tile, |at| {
        paint.lerp(rgb(0xF4F4F0), band(at.distance(Vec2::splat(0.5)), 0.0, 0.42))
    });
    letter(&mut canvas, NUMBER.tile, design.number, 0.55, rgb(0x141414));
    canvas.fill(NOZZLE.tile, |at| {
        rgb(0xFFF2C0)
            .lerp(rgb(0xFF6A14), ramp(0.0, 0.5, at.y))
            .lerp(rgb(0x281410), ramp(0.45, 0.85, at.y))
    });
    canvas.fill(RIM.tile, |at| {
        let (radius, spoke) =
            (2.0 * at.distance(Vec2::splat(0.5)), libm::cosf((at - 0.5).to_angle() * 5.0));
        let disc = if radius < 0.2 || spoke > 0.1 { rgb(0xB8BCC4) } else { rgb(0x141418) };
        disc.lerp(stripe.max(Colour::splat(0.3)), band(radius, 0.66, 0.05))
            .lerp(rgb(0x202024), ramp(0.7, 0.74, radius))
    });
    canvas.fill(TREAD.tile, |at| {
        rgb(0x2A2A2E) * if (at.y * 5.0 + 0.5).fract() < 0.14 { 0.45 } else { 1.0 - 0.15 * at.x }
    });
    canvas
}
