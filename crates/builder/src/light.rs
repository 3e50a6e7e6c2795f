//! Light and shade, baked into the vertices, and the lights that fall on cars.

use std::collections::HashMap;

use glam::{Mat3, Vec3};
use podium_formats::mesh::{Face, Light};
use podium_formats::scenery::{Lighting, Sector};
use podium_formats::{Fx, List};
use podium_model::track::Obstacles;
use podium_model::{axes, guesses};

use crate::shape::{Shape, weld_key};

pub(crate) const LAMP_REACH: f32 = 42.0;
const MAX_SHADOW: f32 = 420.0;

/// The light of a place. Strengths are shares of neutral brightness.
#[derive(Debug, Clone, Copy)]
pub struct Daylight {
    /// The way that the light travels.
    pub sun: Vec3,
    /// 0xRRGGBB.
    pub sun_colour: u32,
    /// On a face that the sun meets squarely.
    pub sunlight: f32,
    /// In the open.
    pub ambient: f32,
    /// Beside a lamp in the open.
    pub lamplight: f32,
}

/// Sets the brightness of every corner.
pub fn bake(mut shape: Shape, lamps: &[Vec3], place: &Daylight) -> Shape {
    let opaque = shape
        .0
        .iter()
        .filter(|facet| facet.skin.flags & (Face::VISIBLE | Face::BLACK_IS_CLEAR) == Face::VISIBLE);
    let triangles = opaque.flat_map(|facet| {
        (2..facet.corners.len())
            .map(|last| [0, last - 1, last].map(|at| facet.corners[at].position))
    });
    let Some(obstacles) = Obstacles::new(triangles.collect()) else { return shape };
    let to_sun = -place.sun.normalize();
    let light = |position: Vec3, normal: Vec3| {
        let is_open = |way: Vec3, reach: f32| {
            !obstacles.block(position + normal * 0.7 + Vec3::Y * 0.3, way, reach)
        };
        let facing = normal.dot(to_sun);
        let sun = if facing > 0.0 && is_open(to_sun, MAX_SHADOW) { facing.sqrt() } else { 0.0 };
        let sky = if is_open(Vec3::Y, 30.0) { 0.92 + 0.08 * normal.y } else { 0.55 };
        let lit = lamps
            .iter()
            .map(|lamp| *lamp - position)
            .filter(|way| way.length_squared() < LAMP_REACH * LAMP_REACH);
        let lamp: f32 = lit
            .map(|way| {
                (1.0 - way.length() / LAMP_REACH) * (0.6 + way.normalize().dot(normal).max(0.0))
            })
            .sum();
        place.ambient * sky
            + place.sunlight * sun
            + lamp * if sky < 0.6 { 0.7 } else { place.lamplight }
    };
    let mut known = HashMap::new();
    for facet in shape.0.iter_mut().filter(|facet| facet.skin.flags & Face::VISIBLE != 0) {
        let middle = facet.middle();
        let sides = if facet.skin.flags & Face::TWO_SIDED == 0 { &[1.0][..] } else { &[1.0, -1.0] };
        for corner in &mut facet.corners {
            // Sampled a little inside a flat face, so that the faces it meets do not shade it.
            let position = corner.position
                + if facet.skin.smooth {
                    Vec3::ZERO
                } else {
                    (middle - corner.position).clamp_length_max(0.5)
                };
            let key = (weld_key(corner.position), weld_key(corner.normal / 32.0));
            let share = if facet.skin.glows {
                1.05
            } else {
                let lit = sides.iter().map(|&side| light(position, corner.normal * side));
                *known.entry(key).or_insert_with(|| lit.fold(0.0, f32::max))
            };
            corner.brightness = (share * f32::from(Sector::NEUTRAL_BRIGHTNESS)).min(127.0) as u8;
        }
    }
    shape
}

/// The same light, for cars and props.
pub fn for_objects(lamps: &[Vec3], place: &Daylight, sectors: usize) -> Lighting {
    let light = |lamp: &Vec3| Light {
        kind: 1,
        position: axes::stored_vector(*lamp),
        rotation: axes::stored_matrix(Mat3::IDENTITY),
        radius: Fx::nearest(LAMP_REACH),
        intensity: Fx::nearest(place.lamplight),
        falloff: 1,
        ..Light::default()
    };
    let mut lights = vec![List::default(); sectors + 1];
    lights[0] = lamps.iter().map(light).collect();
    let strength = (0.35 + place.sunlight).min(1.0);
    Lighting {
        object_ambient: (place.ambient * guesses::FULL_AMBIENT) as i32,
        sun_direction: axes::stored_vector(place.sun.normalize()),
        light: 35,
        dark: 65,
        tunnel: 4096,
        shadow: 7192,
        colour: (crate::canvas::rgb(place.sun_colour) * strength * 65280.0).as_ivec3().to_array(),
        lights,
    }
}
