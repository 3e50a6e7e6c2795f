//! A model's lights, as a track's sun and lamps.

use glam::{Mat3, Quat, Vec3};
use podium_formats::Fx;
use podium_formats::mesh::Light as StoredLight;
use podium_model::axes;

use super::ImportError;
use super::scene::{Light, Object, Scene};
use crate::light::{Daylight, LAMP_REACH};
use crate::names::{self, Words};

const MAX_LAMPS: usize = 4096;
/// Only so many are baked into the faces. All light the cars.
const MAX_BAKED: usize = 256;
/// glTF's candelas say nothing without an exposure, so every light gets the same strength.
const LAMP_STRENGTH: f32 = 0.5;
/// A sun that points less steeply down has set.
const MIN_ELEVATION: f32 = 0.1;

/// A clear afternoon.
pub(crate) const DAYLIGHT: Daylight = Daylight {
    sun: Vec3::new(-0.55, -0.65, 0.4),
    sun_colour: 0xFFF4DC,
    sunlight: 0.5,
    ambient: 0.66,
    lamplight: LAMP_STRENGTH,
};

pub(super) struct Lights {
    pub daylight: Daylight,
    pub lamps: Vec<StoredLight>,
    /// Where those are whose light the faces do not have yet.
    pub baked: Vec<Vec3>,
}

impl Lights {
    pub fn of(scene: &Scene) -> Result<Self, ImportError> {
        let mut lights = Self { daylight: DAYLIGHT, lamps: Vec::new(), baked: Vec::new() };
        for object in &scene.objects {
            let way = -Vec3::from(object.world.z_axis).normalize_or_zero();
            let position = Vec3::from(object.world.translation);
            match object.light {
                Some(Light::Sun) if way.y < -MIN_ELEVATION => lights.daylight.sun = way,
                Some(Light::Lamp { range, angle }) => {
                    lights.lamps.push(lamp(position, way, range, angle));
                    lights.baked.extend((lights.baked.len() < MAX_BAKED).then_some(position));
                }
                _ => {
                    lights.lamps.extend(named(object).map_err(|fault| scene.fault(object, fault))?)
                }
            }
            if lights.lamps.len() > MAX_LAMPS {
                return Err(
                    scene.fault(object, format!("it is past the limit of {MAX_LAMPS} lamps"))
                );
            }
        }
        Ok(lights)
    }
}

fn lamp(position: Vec3, way: Vec3, range: Option<f32>, angle: Option<f32>) -> StoredLight {
    let turn = Quat::from_rotation_arc(Vec3::X, way.normalize_or(Vec3::NEG_Y));
    StoredLight {
        kind: if angle.is_some() { 2 } else { 1 },
        position: axes::stored_vector(position),
        rotation: axes::stored_matrix(Mat3::from_quat(turn)),
        radius: Fx::nearest(range.unwrap_or(LAMP_REACH)),
        intensity: Fx::nearest(LAMP_STRENGTH),
        falloff: 1,
        angle: Fx::nearest(angle.unwrap_or(0.0)),
    }
}

/// One that an export has written as a marker.
fn named(object: &Object) -> Result<Option<StoredLight>, String> {
    let words = Words::of(&object.name);
    if words.kind() != names::LAMP || !words.has("radius") {
        return Ok(None);
    }
    let number = |key: &str| words.value::<f32>(key).map(|value| Fx::nearest(value.unwrap_or(0.0)));
    let (_, rotation, position) = object.world.to_scale_rotation_translation();
    Ok(Some(StoredLight {
        kind: names::LAMP_SHAPES.iter().position(|shape| words.has(shape)).unwrap_or(1) as i32,
        position: axes::stored_vector(position),
        rotation: axes::stored_matrix(Mat3::from_quat(rotation)),
        radius: number("radius")?,
        intensity: number("power")?,
        falloff: words.value("falloff")?.unwrap_or(1),
        angle: number("angle")?,
    }))
}
