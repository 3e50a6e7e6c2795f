//! The colour of each face, which tells road from ground where both have one material.

use std::collections::HashMap;

use glam::{IVec3, Vec2, Vec3};
use image::{Rgba, RgbaImage};

use crate::import::scene::{Scene, Triangle, shown};

/// A face that covers more of its image than this has the image's mean colour.
const PALETTE_SPAN: f32 = 0.25;
/// Colours that are nearer to each other are one group.
const SAME_COLOUR: f32 = 0.1;
const MAX_GROUPS: usize = 64;
const LEVELS: f32 = 31.0;

pub(super) struct Colours<'a> {
    scene: &'a Scene,
    /// Of each material's image.
    means: HashMap<usize, Vec3>,
}

fn sample(image: &RgbaImage, uv: Vec2) -> Vec3 {
    let size = glam::UVec2::from(image.dimensions());
    let at = (uv.fract_gl() * size.as_vec2()).as_uvec2().min(size - 1);
    let &Rgba([red, green, blue, _]) = image.get_pixel(at.x, at.y);
    Vec3::from([red, green, blue].map(f32::from)) / 255.0
}

impl<'a> Colours<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        Self { scene, means: HashMap::new() }
    }

    /// As a screen shows it.
    pub fn of(&mut self, triangle: &Triangle) -> Vec3 {
        let material = &self.scene.materials[triangle.material];
        let painted = triangle.corners.iter().map(|corner| corner.colour).sum::<Vec3>() / 3.0;
        let Some(texture) = &material.texture else { return shown(material.tint * painted) };
        let [a, b, c] = triangle.corners.map(|corner| corner.uv);
        let own = if (a.max(b).max(c) - a.min(b).min(c)).min_element() < PALETTE_SPAN {
            sample(&texture.image, (a + b + c) / 3.0)
        } else {
            *self.means.entry(triangle.material).or_insert_with(|| {
                let places =
                    (0..256_u16).map(|at| Vec2::new(f32::from(at % 16), f32::from(at / 16)));
                places.map(|at| sample(&texture.image, (at + 0.5) / 16.0)).sum::<Vec3>() / 256.0
            })
        };
        own * shown(painted)
    }
}

/// The group of each colour. Those with the most area found the groups.
pub(super) fn groups(colours: &[(Vec3, f32)]) -> Vec<usize> {
    let level = |colour: Vec3| (colour * LEVELS).round().as_ivec3().to_array();
    let mut areas = HashMap::<_, f32>::new();
    for &(colour, area) in colours {
        *areas.entry(level(colour)).or_default() += area;
    }
    let mut levels: Vec<_> = areas.into_iter().collect();
    levels.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    let (mut founders, mut group_of) = (Vec::<Vec3>::new(), HashMap::new());
    for (level, _) in levels {
        let colour = IVec3::from(level).as_vec3() / LEVELS;
        let near = founders.iter().position(|own| own.distance(colour) < SAME_COLOUR);
        group_of.insert(level, near.unwrap_or(founders.len()));
        founders.extend((near.is_none() && founders.len() < MAX_GROUPS).then_some(colour));
    }
    colours.iter().map(|&(colour, _)| group_of[&level(colour)]).collect()
}
