//! A model's objects as a track's ground, props and machines.

use std::collections::BTreeMap;

use glam::Vec3;
use podium_formats::animation::{Animation, Instance};
use podium_formats::texture::TextureBlock;

use super::atlas::Atlas;
use super::lights::Lights;
use super::props::Props;
use super::role::Roles;
use super::scene::{Object, Part, Scene};
use super::{ImportError, faces, motion};
use crate::light;
use crate::shape::Shape;

#[derive(Default)]
pub(super) struct Scenery {
    /// The faces that stand still, and where each object's end among them.
    pub shape: Shape,
    owners: Vec<(usize, usize)>,
    pub pages: TextureBlock,
    pub props: Props,
    pub machines: Vec<(Animation, Instance)>,
}

impl Scenery {
    pub fn of(scene: &Scene, roles: &Roles, name: &str) -> Result<Self, ImportError> {
        let mut scenery = Self::default();
        let (mut still, mut moving) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for number in 0..scene.objects.len() {
            match scene.part(number) {
                Part::Nothing => {}
                Part::Still => still.push(number),
                Part::Prop => scenery.props.add(scene, number)?,
                Part::AnimatedObject(root) => {
                    moving.entry((motion::order(scene, root), root)).or_default().push(number)
                }
            }
        }
        let objects =
            still.iter().chain(moving.values().flatten()).map(|&number| &scene.objects[number]);
        let mut atlas =
            Atlas::new(256, &scene.materials, objects.flat_map(|object| scene.drawn(object)));
        for number in still {
            let placement = scene.objects[number].world;
            scenery.shape.0.extend(faces::shape(scene, number, placement, roles, &mut atlas)?.0);
            scenery.owners.push((scenery.shape.0.len(), number));
        }
        for ((_, root), objects) in moving {
            let mut parts = Vec::new();
            for number in objects {
                let placement = motion::full_size(scene, number);
                parts.push((number, faces::shape(scene, number, placement, roles, &mut atlas)?));
            }
            scenery.machines.push(motion::machine(scene, root, &parts, name));
        }
        Ok(Self { pages: atlas.block(), ..scenery })
    }

    fn owner(&self, facet: usize) -> usize {
        self.owners[self.owners.partition_point(|&(end, _)| end <= facet)].1
    }

    /// The object with the face that is nearest to a place, among those with any of some flags.
    pub fn nearest<'a>(&self, scene: &'a Scene, place: Vec3, flags: u32) -> Option<&'a Object> {
        let facets =
            self.shape.0.iter().enumerate().filter(|(_, facet)| facet.skin.flags & flags != 0);
        let (nearest, _) = facets.min_by_key(|(_, facet)| facet.middle().distance(place) as u32)?;
        Some(&scene.objects[self.owner(nearest)])
    }

    /// With light and shade, except on the objects that bring their own.
    pub fn lit(&self, scene: &Scene, lights: &Lights) -> Shape {
        let mut shape = light::bake(self.shape.clone(), &lights.baked, &lights.daylight);
        let mut start = 0;
        for &(end, object) in &self.owners {
            if faces::is_lit(scene, &scene.objects[object]) {
                shape.0[start..end].clone_from_slice(&self.shape.0[start..end]);
            }
            start = end;
        }
        shape
    }
}
