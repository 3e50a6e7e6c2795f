//! A track's sky, fog and lights.

use bevy::prelude::*;
use podium_formats::mesh::Light;
use podium_formats::track::World as Stored;
use podium_model::picture::Picture;
use podium_model::track::Obstacles;
use podium_model::{axes, guesses};

use crate::looks::{Look, Looks, image};
use crate::{Atmosphere, Label};

const LONGEST_SHADOW: f32 = 500.0;

/// Each is absent when the track has none, or switches it off.
#[derive(Debug, Clone, Default)]
pub struct SkyPictures {
    /// The panorama, unfolded.
    pub horizon: Option<Handle<Image>>,
    /// They tile.
    pub clouds: Option<Handle<Image>>,
    /// Four, two by two.
    pub flares: Option<Handle<Image>>,
}

/// How the sky's pictures are laid on.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct SkyShape {
    /// The lower and the upper edge of the horizon, as slopes from the eye.
    pub slopes: Vec2,
    /// How often the clouds repeat for each unit of slope from straight up.
    pub cloud_scale: f32,
    /// In repeats a second.
    pub cloud_speed: f32,
}

struct Lamp {
    position: Vec3,
    radius: f32,
    intensity: f32,
    falloff: i32,
    is_column: bool,
}

/// A track's sky, fog and lights.
pub struct Environment {
    /// What its materials are drawn in.
    pub atmosphere: Atmosphere,
    /// Those that the file has.
    pub pictures: SkyPictures,
    /// What hides the sun, or a car from a camera.
    pub obstacles: Option<Obstacles>,
    lamps: Vec<Lamp>,
    sky: SkyShape,
    /// For each type of prop.
    prop_looks: Vec<Look>,
}

impl Environment {
    pub(crate) fn new(world: &Stored, prop_looks: Vec<Look>, looks: &mut Looks) -> Self {
        let (sky, lighting) = (&world.sky, &world.lighting);
        let horizon = Picture::horizon(sky).filter(|_| sky.horizon_on != 0);
        let clouds = Picture::pages(&sky.clouds.block).next().filter(|_| sky.kind != 0);
        let background = Vec3::from_array(
            [1, 2, 4].map(|bit| if sky.background & bit == 0 { 0.05 } else { 0.6 }),
        );
        let sky_colour = horizon
            .as_ref()
            .map(|picture| mean(picture, 0..3))
            .or(clouds.as_ref().map(|picture| mean(picture, 0..picture.height)))
            .unwrap_or(background);
        let mut atmosphere = Atmosphere {
            fog_colour: horizon.as_ref().map_or(sky_colour, |picture| mean(picture, 58..62)),
            fog_distance: sky.fog_distance.to_f32().clamp(400.0, 6000.0),
            fog_strength: guesses::fog_strength(sky.fog_strength),
            sky_colour,
            ..default()
        };
        if lighting.is_present() {
            // Whether the file gives the way to the sun or from it, the sun is above.
            let sun = axes::vector(&lighting.sun_direction).normalize_or(atmosphere.to_sun);
            atmosphere.to_sun = sun * sun.y.signum();
            atmosphere.sun_colour = (IVec3::from_array(lighting.colour).as_vec3() / 65280.0)
                .clamp(Vec3::splat(0.2), Vec3::ONE);
            atmosphere.ambient =
                (lighting.object_ambient as f32 / guesses::FULL_AMBIENT).clamp(0.5, 0.9);
        }
        let mut add = |label: Label, picture: Option<Picture>| {
            picture.map(|picture| looks.add(label, image(&picture)))
        };
        let lamp = |light: &Light| Lamp {
            position: axes::vector(&light.position),
            radius: light.radius.to_f32(),
            intensity: light.intensity.to_f32().clamp(0.0, 1.0),
            falloff: light.falloff.clamp(0, 2),
            is_column: light.kind == 0,
        };
        Self {
            atmosphere,
            pictures: SkyPictures {
                horizon: add(Label::Horizon, horizon),
                clouds: add(Label::Clouds, clouds),
                flares: add(Label::Flares, Picture::flares(sky)),
            },
            sky: SkyShape {
                slopes: guesses::horizon_slopes(sky).into(),
                cloud_scale: sky.cloud_height.to_f32().clamp(150.0, 600.0) / 1100.0,
                cloud_speed: sky.scroll_speed.clamp(-100, 100) as f32 / 2500.0,
            },
            prop_looks,
            obstacles: Obstacles::of_world(world),
            lamps: lighting.lights.iter().flat_map(|list| list.iter()).map(lamp).collect(),
        }
    }

    /// How the sky's pictures are laid on.
    pub fn sky(&self) -> SkyShape {
        self.sky
    }

    /// Spawns the meshes of a type of prop under an entity.
    pub fn dress_prop(&self, world: &mut World, prop: Entity, kind: usize) {
        if let Some(look) = self.prop_looks.get(kind) {
            world.entity_mut(prop).insert_if_new(Visibility::default());
            look.spawn(world, ChildOf(prop));
        }
    }

    /// How far one can see along a ray, up to `reach`.
    pub fn sight(&self, origin: Vec3, direction: Vec3, reach: f32) -> f32 {
        self.obstacles
            .as_ref()
            .and_then(|obstacles| obstacles.cast(origin, direction, reach))
            .unwrap_or(reach)
    }

    /// Whether a point is out of the shade.
    pub fn sun_reaches(&self, point: Vec3) -> bool {
        self.sight(point, self.atmosphere.to_sun, LONGEST_SHADOW) == LONGEST_SHADOW
    }

    /// From 0 to 1.
    pub fn lamplight(&self, point: Vec3) -> f32 {
        let light = |lamp: &Lamp| {
            let apart = (lamp.position - point) * Vec3::new(1.0, f32::from(!lamp.is_column), 1.0);
            let nearness = 1.0 - apart.length() / lamp.radius.max(0.1);
            if nearness > 0.0 { lamp.intensity * nearness.powi(lamp.falloff) } else { 0.0 }
        };
        self.lamps.iter().map(light).sum::<f32>().min(1.0)
    }
}

fn mean(picture: &Picture, rows: std::ops::Range<usize>) -> Vec3 {
    let pixels = &picture.pixels[rows.start * picture.width..rows.end * picture.width];
    pixels.iter().map(|pixel| Vec3::from_array(pixel.map(f32::from))).sum::<Vec3>()
        / 255.0
        / pixels.len() as f32
}
