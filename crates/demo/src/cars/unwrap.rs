//! Lays a car's painted panels out flat, so that each has pixels of its own to draw a livery on.

use glam::{Vec2, Vec3};
use podium_builder::canvas::{Canvas, Colour, Tile};
use podium_builder::shape::{Facet, Shape};

use super::livery::{PAINT, STRIPE};

/// The pages that the panels take, from the first: from above, and from the two sides.
pub const PAGES: usize = 2;
const ABOVE: Tile = Tile::new(0, 0, 0, 256, 256);
const SIDES: [Tile; 2] = [Tile::new(1, 0, 0, 256, 128), Tile::new(1, 0, 128, 256, 128)];
/// The box that every car's panels lie in.
const LOW: Vec3 = Vec3::new(-3.9, -0.45, -2.0);
const HIGH: Vec3 = Vec3::new(3.9, 1.45, 2.0);
/// Paint is spread this far past a panel's edge, in pixels, so that no filter finds bare page.
const BLEED: f32 = 0.6;

/// A panel on its page.
pub struct Panel {
    tile: Tile,
    /// In shares of the tile.
    outline: Vec<Vec2>,
    is_stripe: bool,
    /// Of two that overlap, the one further out is seen.
    outwards: f32,
}

/// Each view is as one would see the car, so that lettering reads the right way round.
fn view(facet: &Facet) -> Option<(Tile, impl Fn(Vec3) -> Vec3 + use<>)> {
    let (normal, is_right) = (facet.normal(), facet.middle().z > 0.0);
    let is_top = normal.y > normal.z.abs();
    let tile = match is_top {
        true => ABOVE,
        false if normal.z.abs() > 0.3 && (normal.z > 0.0) == is_right => {
            SIDES[usize::from(is_right)]
        }
        false => return None,
    };
    let project = move |point: Vec3| {
        let Vec3 { x, y, z } = (point - LOW) / (HIGH - LOW);
        match (is_top, is_right) {
            (true, _) => Vec3::new(x, z, y),
            (false, true) => Vec3::new(x, 1.0 - y, z),
            (false, false) => Vec3::new(1.0 - x, 1.0 - y, 1.0 - z),
        }
    };
    Some((tile, project))
}

/// Gives the painted faces that are seen from above or from a side their own place on the pages.
pub fn unwrap(shape: &mut Shape) -> Vec<Panel> {
    let mut panels = Vec::new();
    for facet in
        shape.0.iter_mut().filter(|facet| [PAINT.tile, STRIPE.tile].contains(&facet.skin.tile))
    {
        let Some((tile, project)) = view(facet) else { continue };
        for corner in &mut facet.corners {
            corner.uv = project(corner.position).truncate();
        }
        let outline = facet.corners.iter().map(|corner| corner.uv).collect();
        panels.push(Panel {
            tile,
            outline,
            is_stripe: facet.skin.tile == STRIPE.tile,
            outwards: project(facet.middle()).z,
        });
        facet.skin.tile = tile;
    }
    panels
}

/// Paints the first [`PAGES`] pages.
pub fn paint(canvas: &mut Canvas, mut panels: Vec<Panel>, [paint, stripe]: [Colour; 2]) {
    for tile in [ABOVE, SIDES[0], SIDES[1]] {
        // Darker where there is no panel, which shows an artist the car's outline.
        canvas.fill(tile, |_| paint * 0.8);
    }
    panels.sort_by(|a, b| a.outwards.total_cmp(&b.outwards));
    for panel in panels {
        let (corner, size) = canvas.in_pixels(panel.tile);
        let outline: Vec<_> =
            panel.outline.iter().map(|share| share.clamp(Vec2::ZERO, Vec2::ONE) * size).collect();
        let low = outline
            .iter()
            .fold(size, |low, point| low.min(*point - 1.0))
            .max(Vec2::ZERO)
            .as_ivec2();
        let high = outline
            .iter()
            .fold(Vec2::ZERO, |high, point| high.max(*point + 1.0))
            .min(size - 1.0)
            .as_ivec2();
        for pixel in (low.y..=high.y)
            .flat_map(|y| (low.x..=high.x).map(move |x| Vec2::new(x as f32, y as f32) + 0.5))
        {
            // The view from the page's side has the corners run clockwise.
            let inside = |at: usize| {
                (pixel - outline[at])
                    .perp_dot((outline[(at + 1) % outline.len()] - outline[at]).normalize_or_zero())
            };
            let cover =
                ((0..outline.len()).map(inside).fold(f32::INFINITY, f32::min) + BLEED + 0.5)
                    .clamp(0.0, 1.0);
            let own = canvas.pixel_mut(panel.tile.page, corner + pixel);
            *own = own.lerp(if panel.is_stripe { stripe } else { paint }, cover);
        }
    }
}
