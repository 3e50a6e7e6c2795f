//! Reads a glTF model as its specification says, checked and within the limits.

mod animations;
mod buffers;
mod document;
mod files;
mod images;
mod instances;
mod materials;
mod meshes;
mod packing;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::Path;
use std::rc::Rc;

use glam::{Affine3A, Mat4, Quat};
use gltf::khr_lights_punctual::Kind;
use gltf::{Document, Node};

use super::ImportError;
use super::scene::{Light, Object, Scene, Transform};
use buffers::{Buffers, MAX_TRIANGLES, too_many_triangles};
use files::Files;
use images::Images;
use meshes::Deformation;
pub use packing::{files_named_by, self_contained};

const MAX_OBJECTS: usize = 100_000;
const MAX_DEPTH: usize = 64;

/// No file outside `root` is read.
pub(super) fn read(path: &Path, root: Option<&Path>) -> Result<Scene, ImportError> {
    let files = Files::new(path, root);
    let model = files.model().and_then(|bytes| document::open(&bytes));
    let mut model = model.map_err(ImportError::of_model)?;
    let buffers = Buffers::read(&mut model, &files).map_err(ImportError::of_model)?;
    let materials = materials::read(&model, Images::new(&model, &buffers, &files))
        .map_err(ImportError::of_model)?;
    let mut reader = Reader {
        document: &model,
        buffers: &buffers,
        scene: Scene {
            objects: Vec::new(),
            meshes: Vec::new(),
            materials,
            scale: 1.0,
            supplement: Default::default(),
        },
        shown: Vec::new(),
        worlds: HashMap::new(),
    };
    reader.add_objects()?;
    reader.add_meshes()?;
    Ok(reader.scene)
}

struct Reader<'a> {
    document: &'a Document,
    buffers: &'a Buffers,
    scene: Scene,
    /// Each object that shows a mesh, and its node.
    shown: Vec<(usize, Node<'a>)>,
    /// By node.
    worlds: HashMap<usize, Affine3A>,
}

impl<'a> Reader<'a> {
    fn add_objects(&mut self) -> Result<(), ImportError> {
        let document = self.document;
        let channels = animations::read(document, self.buffers).map_err(ImportError::of_model)?;
        let channels: HashMap<_, _> =
            channels.into_iter().map(|(node, own)| (node, Rc::new(own))).collect();
        let roots = document.default_scene().or(document.scenes().next());
        let mut waiting: Vec<_> =
            roots.iter().flat_map(|scene| scene.nodes()).map(|node| (node, None, 0)).collect();
        waiting.reverse();
        while let Some((node, parent, depth)) = waiting.pop() {
            let (translation, rotation, scale) = node.transform().decomposed();
            let local = Transform {
                scale: scale.into(),
                // An object that is scaled to nothing has no rotation.
                rotation: Some(Quat::from_array(rotation))
                    .filter(|own| own.is_finite() || !scale.contains(&0.0))
                    .unwrap_or_default(),
                translation: translation.into(),
            };
            let number = self.add_object(&node, local, parent, depth)?;
            let object = &mut self.scene.objects[number];
            object.light = node.light().map(|light| light_of(&light));
            object.channels = channels.get(&node.index()).cloned().unwrap_or_default();
            self.worlds.insert(node.index(), object.world);

            let instances = instances::read(&node, document, self.buffers)
                .map_err(|problem| self.scene.fault(&self.scene.objects[number], problem))?;
            if instances.is_empty() {
                self.shown.push((number, node.clone()));
            }
            for instance in instances {
                let copy = self.add_object(&node, instance, Some(number), depth)?;
                self.shown.push((copy, node.clone()));
            }
            let children: Vec<_> =
                node.children().map(|child| (child, Some(number), depth + 1)).collect();
            waiting.extend(children.into_iter().rev());
        }
        Ok(())
    }

    fn add_object(
        &mut self,
        node: &Node,
        local: Transform,
        parent: Option<usize>,
        depth: usize,
    ) -> Result<usize, ImportError> {
        let (scene, number) = (&self.scene, self.scene.objects.len());
        let object = Object {
            name: node
                .name()
                .map_or(format!("node {}", node.index()), |name| name.chars().take(500).collect()),
            parent,
            children: Vec::new(),
            local,
            world: parent.map_or(Affine3A::IDENTITY, |parent| scene.objects[parent].world)
                * local.affine(),
            mesh: None,
            light: None,
            channels: Rc::default(),
        };
        if number >= MAX_OBJECTS || depth > MAX_DEPTH {
            let problem =
                format!("it is past the limit of {MAX_OBJECTS} objects, nested {MAX_DEPTH} deep");
            return Err(scene.fault(&object, problem));
        } else if !object.world.is_finite() {
            let problem = format!("object {:?}: its transform is not a number", object.name);
            return Err(ImportError::of_model(problem));
        }
        if let Some(parent) = parent {
            self.scene.objects[parent].children.push(number);
        }
        self.scene.objects.push(object);
        Ok(number)
    }

    fn add_meshes(&mut self) -> Result<(), ImportError> {
        let (mut known, mut triangles) = (HashMap::new(), 0);
        for (number, node) in std::mem::take(&mut self.shown) {
            let Some(mesh) = node.mesh() else { continue };
            let is_deformed = node.weights().is_some() || node.skin().is_some();
            let key = (mesh.index(), is_deformed.then_some(number));
            let object = &self.scene.objects[number];
            if let Entry::Vacant(unknown) = known.entry(key) {
                let read = self.deformation(&node, object).and_then(|deformation| {
                    meshes::read(&mesh, self.buffers, &self.scene.materials, &deformation)
                });
                let read =
                    read.map_err(|cause| self.scene.fault(object, format!("its mesh: {cause}")))?;
                unknown.insert(self.scene.meshes.len());
                self.scene.meshes.push(read);
            }
            triangles += self.scene.meshes[known[&key]].len();
            if triangles > MAX_TRIANGLES {
                return Err(self.scene.fault(object, too_many_triangles()));
            }
            self.scene.objects[number].mesh = Some(known[&key]);
        }
        Ok(())
    }

    fn deformation(&self, node: &Node<'a>, object: &Object) -> Result<Deformation<'a>, String> {
        let weights = node.weights().or_else(|| node.mesh()?.weights()).unwrap_or_default();
        let mut joints = Vec::new();
        if let Some(skin) = node.skin() {
            let binds = skin.inverse_bind_matrices().map(|own| self.buffers.matrices(&own));
            let binds = binds.transpose()?.unwrap_or_default();
            // The joints alone place a skinned mesh, wherever its own node is.
            let to_object = object.world.inverse();
            for (at, joint) in skin.joints().enumerate() {
                let world = self.worlds.get(&joint.index()).copied().unwrap_or_default();
                joints.push(
                    Mat4::from(to_object * world) * binds.get(at).copied().unwrap_or_default(),
                );
            }
        }
        Ok(Deformation { weights, joints })
    }
}

fn light_of(light: &gltf::khr_lights_punctual::Light) -> Light {
    match light.kind() {
        Kind::Directional => Light::Sun,
        Kind::Point => Light::Lamp { range: light.range(), angle: None },
        Kind::Spot { outer_cone_angle, .. } => {
            Light::Lamp { range: light.range(), angle: Some(outer_cone_angle) }
        }
    }
}
