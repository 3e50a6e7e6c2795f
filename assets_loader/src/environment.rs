//! A track's sky, fog and lights.

use bevy::prelude::*;

use podium_formats::track::World as Stored;
use podium_model::picture::Picture;
use podium_model::track::Obstacles;
use podium_model::{Lamp, axes, guesses};

use crate::looks::{Look, Looks, image};
use crate::{Atmosphere, Label, Mist};

const MAX_SHADOW: f32 = 500.0;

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

/// A track's sky, fog and lights.
pub struct Environment {
    /// What its materials are drawn in.
    pub atmosphere: Atmosphere,
    /// Those that the file has.
    pub pictures: SkyPictures,
    /// What hides the sun, or a car from a camera.
    pub obstacles: Option<Obstacles>,
    lamps: Vec<Lamp>,
    mist: Mist,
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
            // The first OEM edition gives its sun no colour.
            if lighting.colour != [0; 3] {
                atmosphere.sun_colour = (IVec3::from_array(lighting.colour).as_vec3() / 65280.0)
                    .clamp(Vec3::splat(0.2), Vec3::ONE);
            }
            atmosphere.ambient =
                (lighting.object_ambient as f32 / guesses::FULL_AMBIENT).clamp(0.5, 0.9);
        }
        let mut add = |label: Label, picture: Option<Picture>| {
            picture.map(|picture| looks.add(label, image(&picture)))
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
            lamps: lighting.lights.iter().flat_map(|list| list.iter()).map(Lamp::new).collect(),
            mist: Mist {
                top: sky.mist_height.to_f32(),
                strength: guesses::fog_strength(sky.mist_strength),
            },
        }
    }

    /// How the sky's pictures are laid on.
    pub fn sky(&self) -> SkyShape {
        self.sky
    }

    /// What lies in its low places.
    pub fn mist(&self) -> Mist {
        self.mist
    }

    /// Spawns the meshes of a type of prop under an entity.
    pub fn spawn_prop_look(&self, world: &mut World, prop: Entity, kind: usize) {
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
        self.sight(point, self.atmosphere.to_sun, MAX_SHADOW) == MAX_SHADOW
    }

    /// From 0 to 1.
    pub fn lamplight(&self, point: Vec3) -> f32 {
        self.lamps.iter().map(|lamp| lamp.light_at(point)).sum::<f32>().min(1.0)
    }
}

fn mean(picture: &Picture, rows: std::ops::Range<usize>) -> Vec3 {
    let pixels = &picture.pixels[rows.start * picture.width..rows.end * picture.width];
    pixels.iter().map(|pixel| Vec3::from_array(pixel.map(f32::from))).sum::<Vec3>()
        / 255.0
        / pixels.len() as f32
}
