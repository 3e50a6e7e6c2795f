//! A model's objects as a track's ground, props and machines.

use std::collections::{BTreeMap, HashMap};

use glam::{Affine3A, Mat3, Vec3};
use podium_formats::animation::{Animation, Instance};
use podium_formats::scenery::{PlacedProp, PropType};
use podium_formats::texture::{NamedTextures, TextureBlock};
use podium_model::axes;

use super::atlas::Atlas;
use super::lights::Lights;
use super::scene::{Object, Scene};
use super::{ImportError, faces, motion};
use crate::light;
use crate::names::{self, Words};
use crate::shape::Shape;

const MOST_PROP_TYPES: usize = 200;

#[derive(Default)]
pub(super) struct Scenery {
    /// The faces that stand still, and where each object's end among them.
    pub shape: Shape,
    owners: Vec<(usize, usize)>,
    pub pages: TextureBlock,
    pub prop_types: Vec<PropType>,
    pub props: Vec<PlacedProp>,
    pub machines: Vec<(Animation, Instance)>,
}

impl Scenery {
    pub fn of(scene: &Scene, name: &str) -> Result<Self, ImportError> {
        let mut scenery = Self::default();
        let (mut still, mut moving, mut known_props) =
            (Vec::new(), BTreeMap::<_, Vec<_>>::new(), HashMap::new());
        for (number, object) in scene.objects.iter().enumerate() {
            let is_race_data = scene
                .lineage(number)
                .any(|outer| Words::of(&scene.objects[outer].name).are(names::RACE_DATA));
            if is_race_data || scene.drawn(object).next().is_none() {
                continue;
            }
            match motion::machine_of(scene, number) {
                Some(machine) => {
                    moving.entry((motion::order(scene, machine), machine)).or_default().push(number)
                }
                None if Words::of(&object.name).kind() == "prop" => {
                    scenery.add_prop(scene, object, &mut known_props)?
                }
                None => still.push(number),
            }
        }
        let objects =
            still.iter().chain(moving.values().flatten()).map(|&number| &scene.objects[number]);
        let mut atlas =
            Atlas::new(256, &scene.materials, objects.flat_map(|object| scene.drawn(object)));
        for number in still {
            let object = &scene.objects[number];
            scenery.shape.0.extend(faces::shape(scene, object, object.world, &mut atlas)?.0);
            scenery.owners.push((scenery.shape.0.len(), number));
        }
        for ((_, root), objects) in moving {
            let mut parts = Vec::new();
            for number in objects {
                parts.push((
                    number,
                    faces::shape(
                        scene,
                        &scene.objects[number],
                        motion::full_size(scene, number),
                        &mut atlas,
                    )?,
                ));
            }
            scenery.machines.push(motion::machine(scene, root, &parts, name));
        }
        Ok(Self { pages: atlas.block(), ..scenery })
    }

    /// Props of the same mesh, size and mass share a type.
    fn add_prop(
        &mut self,
        scene: &Scene,
        object: &Object,
        known: &mut HashMap<(Option<usize>, [i32; 4]), usize>,
    ) -> Result<(), ImportError> {
        let words = Words::of(&object.name);
        let mass =
            words.value("mass").map_err(|problem| scene.fault(object, problem))?.unwrap_or(0);
        let (scale, rotation, position) = object.world.to_scale_rotation_translation();
        let key = (object.mesh, (scale * 100.0).round().as_ivec3().extend(mass).to_array());
        if !known.contains_key(&key) {
            if known.len() == MOST_PROP_TYPES {
                return Err(scene.fault(object, format!("it is past the limit of {MOST_PROP_TYPES} kinds of prop; copy props as linked duplicates")));
            }
            let mut atlas = Atlas::new(128, &scene.materials, scene.drawn(object));
            let body =
                faces::shape(scene, object, Affine3A::from_scale(scale), &mut atlas)?.body(mass);
            let name =
                Some(words.label(1)).filter(|name| !name.is_empty()).unwrap_or("prop".into());
            let textures = NamedTextures { name: name.as_str().into(), block: atlas.block() };
            known.insert(key, self.prop_types.len());
            self.prop_types.push(PropType { file_name: name.as_str().into(), textures, body });
        }
        self.props.push(PlacedProp {
            kind: known[&key] as i32,
            position: axes::stored_vector(position),
            rotation: axes::stored_matrix(Mat3::from_quat(rotation)),
            ..PlacedProp::default()
        });
        Ok(())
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
