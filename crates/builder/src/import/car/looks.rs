//! A car's meshes and pages: the body in its zones and its states, the wheels and the shadow.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Quat, Vec3};
use podium_formats::mesh::Face;
use podium_formats::texture::TextureBlock;
use podium_model::picture::{Picture, Rgb};

use super::layout::{Layout, WheelSource};
use super::wheels::Wheel;
use crate::canvas::Tile;
use crate::import::atlas::Atlas;
use crate::import::faces;
use crate::import::role::Role;
use crate::import::scene::{Scene, Triangle};
use crate::noise::hash;
use crate::pages;
use crate::shape::{Shape, Skin};
use crate::wear;

const PAGE_SIDE: u32 = 128;
/// Each comes three times over, intact, damaged and ruined.
const MAX_PAGES: u32 = 16;
/// The middle zones reach this share of the length from the middle.
const MIDDLE_ZONES: f32 = 0.19;
/// How far a ruined body's points are pushed, in track units.
const DENT: f32 = 0.16;

pub(super) struct Looks {
    pub pieces: [[Shape; 6]; 3],
    pub wheels: [Shape; 4],
    pub shadows: [Shape; 4],
    pub textures: TextureBlock,
    /// The body's box.
    pub bounds: (Vec3, Vec3),
}

const fn plain(colour: Rgb) -> Skin {
    Skin { colour: Some(colour), ..Skin::of(Tile::new(0, 0, 0, 256, 256)) }
}

impl Looks {
    /// The car's origin is `ride_height` over the road.
    pub fn of(scene: &Scene, layout: &Layout, ride_height: f32) -> Self {
        let mut parts: [Vec<Triangle>; 5] = Default::default();
        let has_own_wheels = layout.source == WheelSource::Pieces;
        for piece in &layout.pieces {
            let wheel = layout.wheels.iter().position(|own| has_own_wheels && own.holds(piece));
            let placement = wheel
                .map_or(Affine3A::from_translation(Vec3::NEG_Y * ride_height), |at| {
                    straightened(&layout.wheels[at])
                });
            parts[wheel.unwrap_or(4)]
                .extend(piece.triangles.iter().map(Triangle::mover(placement)));
        }
        let mut atlas =
            Atlas::with_pages(PAGE_SIDE, MAX_PAGES, &scene.materials, parts.iter().flatten());
        let [a, b, c, d, body] = parts.map(|triangles| {
            let facets = triangles.iter().flat_map(|own| {
                let material = &scene.materials[own.material];
                faces::facets(own, material, Role::Passable.flags(material, Vec3::Y), &mut atlas)
            });
            Shape(facets.collect())
        });
        let intact = Vec::from_iter(Picture::pages(&atlas.block()));
        let all = [0, 1, 2]
            .into_iter()
            .flat_map(|state| intact.iter().map(move |own| wear::worn_page(own, state)));
        let bounds = body.bounds();
        Self {
            pieces: [0, 1, 2].map(|state| zones(&body, state, intact.len())),
            wheels: if has_own_wheels { [a, b, c, d] } else { layout.wheels.map(plain_wheel) },
            shadows: [-1.0, 1.0, -1.0, 1.0].map(|end| shadow(bounds, end)),
            textures: pages::block_of(&Vec::from_iter(all)),
            bounds,
        }
    }

    /// The simpler model that a file holds.
    pub fn stand_in(&self) -> Shape {
        let ((low, high), mut block) = (self.bounds, Shape::default());
        block.block(low.midpoint(high).with_y(low.y), high - low, plain([128; 3]), plain([128; 3]));
        block.with_normals()
    }
}

/// Round its own centre, and pointing ahead.
fn straightened(wheel: &Wheel) -> Affine3A {
    let axle = wheel.axle * wheel.axle.z.signum();
    Affine3A::from_quat(Quat::from_rotation_arc(axle, Vec3::Z))
        * Affine3A::from_translation(-wheel.centre)
}

fn zones(body: &Shape, state: usize, pages: usize) -> [Shape; 6] {
    let (low, high) = body.bounds();
    let (middle, reach) = (low.midpoint(high), MIDDLE_ZONES * (high.x - low.x));
    let mut zones: [Shape; 6] = Default::default();
    for mut facet in body.0.iter().cloned() {
        let place = facet.middle();
        let row = usize::from(place.x > middle.x - reach) + usize::from(place.x > middle.x + reach);
        if state > 0 {
            facet
                .corners
                .iter_mut()
                .for_each(|own| own.position = dented(own.position, middle, state));
            let flat = facet.normal();
            facet.corners.iter_mut().for_each(|own| own.normal = flat);
            facet.skin.tile.page += state * pages;
            facet.skin.colour = facet.skin.colour.map(|own| wear::worn_colour(own, &facet, state));
            facet.skin.flags &= !Face::CHROME;
        }
        zones[2 * row + usize::from(place.z < 0.0)].0.push(facet);
    }
    zones
}

/// It varies smoothly with the place, so that the panels stay joined and a fine mesh does not crumble.
fn dented(point: Vec3, middle: Vec3, state: usize) -> Vec3 {
    let wave = |seed: u32| {
        let way = Vec3::from_array([0, 1, 2].map(|axis| hash(axis, 0, seed) - 0.5));
        libm::sinf(7.0 * point.dot(way) + seed as f32)
    };
    let inwards = (middle - point).normalize_or_zero();
    let shift = Vec3::from_array([1, 2, 3].map(wave)) * 0.5 + inwards * (0.5 + 0.5 * wave(4));
    point + shift * DENT * state as f32 / 2.0
}

fn plain_wheel(Wheel { radius, width, .. }: Wheel) -> Shape {
    let half = [(0.0, 0.4), (0.6, 0.42), (0.65, 0.5), (0.9, 0.5), (1.0, 0.35)];
    let outline = half.into_iter().map(|(out, along)| (out, -along)).chain(half.into_iter().rev());
    let outline = Vec::from_iter(outline.map(|(out, along)| (out * radius, along * width)));
    let (mut upright, mut wheel) = (Shape::default(), Shape::default());
    // The spokes show that it turns.
    upright.lathe(Vec3::ZERO, 16, &outline, |tier, side| {
        match tier.min(outline.len() - 2 - tier) {
            0 if side % 4 == 0 => plain([50, 50, 56]),
            0 | 1 => plain([184, 188, 196]),
            _ => plain([38, 38, 42]).smooth(),
        }
    });
    wheel.add(&upright, Affine3A::from_rotation_x(FRAC_PI_2));
    wheel.with_normals()
}

/// The rear half for −1, and the front half for 1.
fn shadow((low, high): (Vec3, Vec3), end: f32) -> Shape {
    let (middle, half) = (low.midpoint(high).with_y(0.0), (high - low) / 2.0);
    let side = |side: f32| {
        [(0.0, 1.0), (0.78, 1.0), (1.0, 0.65)].map(|(x, z)| half * Vec3::new(x, 0.0, side * z))
    };
    let (mut front, mut shadow) = (Shape::default(), Shape::default());
    front.strip(&side(1.0), &side(-1.0), |_| plain([0; 3]));
    shadow.add(
        &front,
        Affine3A::from_translation(middle) * Affine3A::from_scale(Vec3::new(end, 1.0, 1.0)),
    );
    shadow
}
