//! What each place has along its road in place of a bare wall. It stops a car as a wall does.

use glam::Vec2;
use podium_builder::canvas::{Colour, band, rgb};
use podium_builder::noise::{blotches, ramp};

use super::places::Place;

/// The colour at a point of one length of it, or `None` where the land shows through. In a bend its
/// outer side has warning colours.
pub type Edging = fn(&Place, Vec2, bool) -> Option<Colour>;

fn is_post(at: Vec2, count: f32, width: f32) -> bool {
    ((at.x * count).fract() - 0.5).abs() < width * count / 2.0
}

fn warning(place: &Place, at: Vec2, plain: Colour, is_bend: bool) -> Colour {
    match (is_bend, at.x < 0.5) {
        (false, _) => plain,
        (true, true) => rgb(place.accent),
        (true, false) => rgb(0xF0F0F0),
    }
}

pub fn guard_rail(place: &Place, at: Vec2, is_bend: bool) -> Option<Colour> {
    let ribs = 1.0 - 0.3 * band(at.y, 0.55, 0.04);
    let rail =
        (0.38..0.72).contains(&at.y).then(|| warning(place, at, rgb(0xC0B8B0), is_bend) * ribs);
    rail.or((is_post(at, 2.0, 0.04) && at.y > 0.3).then(|| rgb(0x584038)))
}

pub fn light_fence(place: &Place, at: Vec2, is_bend: bool) -> Option<Colour> {
    let light = rgb(if is_bend { place.melt } else { place.accent });
    let kerb = (at.y > 0.78 || is_post(at, 1.0, 0.03)).then(|| rgb(place.metal) * 0.6);
    kerb.or((band(at.y, 0.42, 0.04) > 0.5).then_some(light * 1.2))
}

pub fn snow_bank(place: &Place, at: Vec2, is_bend: bool) -> Option<Colour> {
    let crest = 0.4 + 0.3 * blotches(at.with_y(0.0), [4, 1], 3, 50);
    let snow = rgb(place.ground[1]).lerp(rgb(place.rock[1]), ramp(crest, 1.2, at.y));
    let net = is_bend && (0.2..0.5).contains(&at.y);
    let pole = (is_post(at, 1.0, 0.024) || net).then(|| warning(place, at, rgb(place.accent), net));
    (at.y > crest).then_some(snow).or(pole)
}

pub fn chains(place: &Place, at: Vec2, is_bend: bool) -> Option<Colour> {
    let stone = rgb(place.concrete) * (0.6 + 0.4 * blotches(at, [16, 4], 2, 51));
    let bollard = stone.lerp(rgb(place.accent), band(at.y, 0.4, if is_bend { 0.2 } else { 0.05 }));
    let from_post = ((at.x * 2.0).fract() - 0.5).abs();
    let chain = (at.y - 0.42 - 1.1 * from_post * (1.0 - from_post)).abs() < 0.04;
    let upright = (is_post(at, 2.0, 0.09) && at.y > 0.25).then_some(bollard);
    upright
        .or((at.y > 0.88).then_some(stone))
        .or(chain.then(|| warning(place, at, rgb(place.metal), is_bend)))
}

pub fn timber_fence(place: &Place, at: Vec2, is_bend: bool) -> Option<Colour> {
    let wood = rgb(0x6C5438) * (0.75 + 0.4 * blotches(at, [4, 16], 2, 52));
    let top = ((at.y - 0.32).abs() < 0.07).then(|| warning(place, at, wood, is_bend));
    top.or(((is_post(at, 2.0, 0.05) && at.y > 0.14) || (at.y - 0.7).abs() < 0.05).then_some(wood))
}

pub fn blast_fence(place: &Place, at: Vec2, is_bend: bool) -> Option<Colour> {
    let panel = (at.y > 0.62).then(|| warning(place, at, rgb(place.concrete), is_bend));
    panel.or((is_post(at, 4.0, 0.016) || at.y < 0.07).then(|| rgb(place.metal)))
}
