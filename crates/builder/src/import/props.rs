//! A model's props. Those that look and weigh the same are one kind.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use glam::{Affine3A, Mat3, Vec3};
use podium_formats::scenery::{PlacedProp, PropType};
use podium_formats::texture::NamedTextures;
use podium_model::axes;

use super::atlas::Atlas;
use super::role::Roles;
use super::scene::{Object, Scene};
use super::{ImportError, faces};
use crate::names::Words;

const MAX_KINDS: usize = 200;

#[derive(Default)]
pub(super) struct Props {
    pub kinds: Vec<PropType>,
    pub placed: Vec<PlacedProp>,
    /// By what it looks like: its number, and where its first corner is.
    known: HashMap<(u64, i32), (usize, Vec3)>,
}

/// Equal for copies, wherever in their objects they lie. It comes with their first corner.
fn look(scene: &Scene, object: &Object, scale: Vec3) -> (u64, Vec3) {
    let first =
        scene.drawn(object).next().map_or(Vec3::ZERO, |own| own.corners[0].position * scale);
    let (mut hasher, rounded) =
        (DefaultHasher::new(), |value: Vec3| (value * 50.0 + 0.37).floor().as_ivec3());
    for triangle in scene.drawn(object) {
        let material = &scene.materials[triangle.material];
        (material.flags, rounded(material.tint), material.texture.as_ref().map(Rc::as_ptr))
            .hash(&mut hasher);
        for corner in triangle.corners {
            [corner.position * scale - first, corner.colour, corner.uv.extend(0.0) * 5.0]
                .map(rounded)
                .hash(&mut hasher);
        }
    }
    (hasher.finish(), first)
}

impl Props {
    pub fn add(&mut self, scene: &Scene, number: usize) -> Result<(), ImportError> {
        let object = &scene.objects[number];
        let words = Words::of(&object.name);
        let mass =
            words.value("mass").map_err(|problem| scene.fault(object, problem))?.unwrap_or(0);
        let (scale, rotation, position) = object.world.to_scale_rotation_translation();
        let (look, first) = look(scene, object, scale);
        if !self.known.contains_key(&(look, mass)) {
            if self.kinds.len() == MAX_KINDS {
                return Err(scene
                    .fault(object, format!("it is past the limit of {MAX_KINDS} kinds of prop")));
            }
            let mut atlas = Atlas::new(128, &scene.materials, scene.drawn(object));
            let shape = faces::shape(
                scene,
                number,
                Affine3A::from_scale(scale),
                &Roles::default(),
                &mut atlas,
            )?;
            let name =
                Some(words.label(1)).filter(|name| !name.is_empty()).unwrap_or("prop".into());
            let textures = NamedTextures { name: name.as_str().into(), block: atlas.block() };
            self.known.insert((look, mass), (self.kinds.len(), first));
            self.kinds.push(PropType {
                file_name: name.as_str().into(),
                textures,
                body: shape.body(mass),
            });
        }
        let (kind, own_first) = self.known[&(look, mass)];
        self.placed.push(PlacedProp {
            kind: kind as i32,
            position: axes::stored_vector(position + rotation * (first - own_first)),
            rotation: axes::stored_matrix(Mat3::from_quat(rotation)),
            ..PlacedProp::default()
        });
        Ok(())
    }
}
