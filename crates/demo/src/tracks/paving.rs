//! Each place's road surface. A picture runs once across the road, and along two of its faces.

use glam::Vec2;
use podium_builder::canvas::{Colour, band, rgb};
use podium_builder::noise::{blotches, hash, ramp};

use super::places::Place;

pub type Paving = fn(&Place, Vec2) -> Colour;

/// From the middle of the road, where its edge is 0.5.
fn out(at: Vec2) -> f32 {
    (at.x - 0.5).abs()
}

/// Thin lines that wander.
fn cracks(at: Vec2, cells: [i32; 2], seed: u32) -> f32 {
    ramp(0.022, 0.0, (blotches(at, cells, 3, seed) - 0.5).abs())
}

/// Two pairs of wheel tracks.
fn ruts(at: Vec2) -> f32 {
    let from_rut = ((out(at) - 0.17).abs() - 0.055).abs();
    ramp(0.045, 0.0, from_rut) * (0.5 + 0.5 * blotches(at, [32, 2], 2, 2))
}

/// The ground reaches onto the road from its edges.
fn drifted(place: &Place, at: Vec2, colour: Colour, from: f32) -> Colour {
    let drift = ramp(from, 0.51, out(at) + 0.14 * (blotches(at, [8, 4], 3, 4) - 0.5));
    colour.lerp(rgb(place.ground[1]) * 0.9, drift)
}

/// Slabs in rows, each with its own shade, and how much of a joint a point is on.
fn slabs(at: Vec2, count: Vec2, stagger: f32) -> (f32, f32) {
    let row = (at.y * count.y).floor();
    let place = Vec2::new(at.x * count.x + stagger * (row % 2.0), at.y * count.y);
    let from_joint = (0.5 - (place.fract() - 0.5).abs()) / count;
    (hash(place.x as i32, row as i32, 5), ramp(0.007, 0.002, from_joint.min_element()))
}

pub fn cracked_asphalt(place: &Place, at: Vec2) -> Colour {
    let asphalt = rgb(place.road) * (1.0 - 0.2 * ruts(at)) * (1.0 - 0.35 * cracks(at, [8, 4], 41));
    let lines = band(out(at), 0.012, 0.005) * (0.5 + 0.5 * blotches(at, [4, 8], 2, 42));
    drifted(place, at, asphalt.lerp(rgb(0xF0C030), lines), 0.38)
}

pub fn lit_panels(place: &Place, at: Vec2) -> Colour {
    let (shade, joint) = slabs(at, Vec2::new(6.0, 2.0), 0.0);
    let lights =
        band(out(at), 0.47, 0.007).max(band(out(at), 0.167, 0.005) * band(at.y, 0.25, 0.06));
    (rgb(place.road) * (0.7 + 0.2 * shade - 0.3 * joint)).lerp(rgb(place.accent) * 1.3, lights)
}

pub fn packed_snow(place: &Place, at: Vec2) -> Colour {
    let snow =
        rgb(0x9CA8BC).lerp(rgb(place.road), 0.55 * ruts(at) + 0.3 * blotches(at, [16, 1], 3, 43));
    drifted(place, at, snow.lerp(rgb(place.accent), 0.7 * band(out(at), 0.43, 0.006)), 0.44)
}

pub fn cobbles(place: &Place, at: Vec2) -> Colour {
    let (shade, joint) = slabs(at, Vec2::new(12.0, 8.0), 0.5);
    let heat = ramp(0.3, 0.5, out(at)) * ramp(0.35, 0.6, blotches(at, [4, 2], 2, 44));
    (rgb(place.road) * (0.72 + 0.3 * shade))
        .lerp(rgb(0x201C20).lerp(rgb(place.melt) * 1.3, heat), joint)
}

pub fn planks(place: &Place, at: Vec2) -> Colour {
    let (shade, joint) = slabs(at, Vec2::new(3.0, 16.0), 0.5);
    let wood =
        rgb(0x8C7050) * (0.7 + 0.25 * shade + 0.2 * blotches(at, [2, 64], 2, 45) - 0.4 * joint);
    wood.lerp(rgb(place.ground[1]), 0.6 * ramp(0.85, 1.1, out(at) + blotches(at, [8, 4], 3, 46)))
}

pub fn runway(place: &Place, at: Vec2) -> Colour {
    let (shade, joint) = slabs(at, Vec2::new(4.0, 2.0), 0.0);
    let concrete = rgb(0x909094) * (0.88 + 0.1 * shade - 0.25 * joint - 0.3 * ruts(at));
    let centre = band(at.x, 0.5, 0.014) * band(at.y, 0.5, 0.3);
    concrete.lerp(rgb(0xF8F8F8), centre).lerp(rgb(place.accent), band(out(at), 0.46, 0.02))
}

pub fn dirt(place: &Place, at: Vec2) -> Colour {
    let stones = ramp(0.93, 1.0, hash((at.x * 128.0) as i32, (at.y * 128.0) as i32, 6));
    let earth = rgb(place.road)
        * (0.82 + 0.3 * blotches(at, [16, 4], 3, 47) - 0.25 * ruts(at) + 0.25 * stones);
    drifted(place, at, earth, 0.42)
}
