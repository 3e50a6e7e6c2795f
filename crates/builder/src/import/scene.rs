//! A model as plain objects, triangles and materials.

use std::rc::Rc;

use glam::{Affine2, Affine3A, BVec2, Quat, Vec2, Vec3};
use image::RgbaImage;
use podium_formats::mesh::Face;
use podium_model::track::Supplement;

use super::ImportError;
use super::channel::Channel;
use crate::export::GAMMA;
use crate::names::{self, Words};

#[derive(Clone, Copy, Default)]
pub(super) struct Vertex {
    pub position: Vec3,
    /// Zero where the model has none.
    pub normal: Vec3,
    pub uv: Vec2,
    /// Linear.
    pub colour: Vec3,
}

#[derive(Clone, Copy)]
pub(super) struct Triangle {
    pub corners: [Vertex; 3],
    pub material: usize,
}

impl Triangle {
    /// What moves triangles by a placement. One that mirrors them keeps their fronts.
    pub fn mover(placement: Affine3A) -> impl Fn(&Self) -> Self {
        let for_normals = placement.matrix3.inverse().transpose();
        move |&(mut triangle)| {
            for corner in &mut triangle.corners {
                corner.position = placement.transform_point3(corner.position);
                corner.normal = (for_normals * corner.normal).normalize_or_zero();
            }
            if placement.matrix3.determinant() < 0.0 {
                triangle.corners.reverse();
            }
            triangle
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Transform {
    pub scale: Vec3,
    pub rotation: Quat,
    pub translation: Vec3,
}

impl Transform {
    pub fn affine(self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(
            self.scale,
            self.rotation.normalize(),
            self.translation,
        )
    }
}

#[derive(Clone, Copy)]
pub(super) enum Light {
    Sun,
    /// With the angle from its axis to its side, if it is a cone.
    Lamp {
        range: Option<f32>,
        angle: Option<f32>,
    },
}

pub(super) struct Object {
    pub name: String,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    pub local: Transform,
    pub world: Affine3A,
    pub mesh: Option<usize>,
    /// It shines along the object's -Z.
    pub light: Option<Light>,
    pub channels: Rc<Vec<Channel>>,
}

/// An image as it is shown: tinted, with its emission added, and either solid or clear at each pixel.
pub(super) struct Texture {
    pub image: RgbaImage,
    /// Whether its pixels stay sharp when it is enlarged.
    pub is_pixelated: bool,
}

#[derive(Clone)]
pub(super) struct Material {
    pub name: String,
    pub flags: u32,
    /// Whether the slope decides between road and wall.
    pub goes_by_slope: bool,
    pub is_marker: bool,
    /// Whether it stands in for none.
    pub is_default: bool,
    pub is_pit: bool,
    /// Whether its level faces are road whatever else is, as a pit's and a boost strip's are.
    pub is_always_road: bool,
    /// Whether it is bright whatever light falls on it.
    pub glows: bool,
    /// Linear. It is already in the texture, if there is one.
    pub tint: Vec3,
    pub texture: Option<Rc<Texture>>,
    pub uv_set: u32,
    pub uv_transform: Affine2,
    /// Along which axes the texture does not repeat.
    pub is_clamped: BVec2,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            name: String::new(),
            flags: Face::VISIBLE | Face::TWO_SIDED,
            goes_by_slope: true,
            is_marker: false,
            is_default: true,
            is_pit: false,
            is_always_road: false,
            glows: false,
            tint: Vec3::splat(0.3),
            texture: None,
            uv_set: 0,
            uv_transform: Affine2::IDENTITY,
            is_clamped: BVec2::FALSE,
        }
    }
}

/// From linear light to what a screen shows.
pub(super) fn shown(linear: Vec3) -> Vec3 {
    linear.clamp(Vec3::ZERO, Vec3::ONE).powf(1.0 / GAMMA)
}

/// What an object's faces become.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Nothing,
    Still,
    Prop,
    /// With the object that is its root.
    AnimatedObject(usize),
}

pub(super) struct Scene {
    /// Each after its parent.
    pub objects: Vec<Object>,
    pub meshes: Vec<Vec<Triangle>>,
    /// While it is read, the last is for faces that name none.
    pub materials: Vec<Material>,
    /// What the model's own lengths have been multiplied by.
    pub scale: f32,
    /// The surfaces that its names ask for.
    pub supplement: Supplement,
}

impl Scene {
    /// An object, and then those that it is inside.
    pub fn lineage(&self, object: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(object), |&object| self.objects[object].parent)
    }

    pub fn triangles(&self, object: &Object) -> &[Triangle] {
        object.mesh.map_or(&[], |mesh| &self.meshes[mesh])
    }

    /// Those that are not a marker's.
    pub fn drawn<'a>(&'a self, object: &Object) -> impl Iterator<Item = &'a Triangle> + use<'a> {
        let triangles = self.triangles(object).iter();
        triangles.filter(|triangle| !self.materials[triangle.material].is_marker)
    }

    pub fn part(&self, number: usize) -> Part {
        let words = |object: usize| Words::of(&self.objects[object].name);
        if self.drawn(&self.objects[number]).next().is_none()
            || self.lineage(number).any(|outer| words(outer).are(names::RACE_DATA))
        {
            return Part::Nothing;
        }
        // A machine is the outermost object that is named as one, or else that moves.
        let named = self.lineage(number).filter(|&outer| words(outer).machine_number().is_some());
        let moving = self
            .lineage(number)
            .filter(|&outer| self.objects[outer].channels.iter().any(Channel::moves));
        match named.last().or_else(|| moving.last()) {
            Some(root) => Part::AnimatedObject(root),
            None if words(number).kind() == "prop" => Part::Prop,
            None => Part::Still,
        }
    }

    /// The names that make a material road.
    pub fn road_materials(&self) -> Vec<String> {
        let named = self.materials.iter().filter(|own| own.flags & Face::ROAD != 0);
        named
            .map(|own| own.name.clone())
            .collect::<std::collections::BTreeSet<_>>()
            .into_iter()
            .collect()
    }

    pub fn scale_by(&mut self, factor: f32) {
        self.scale *= factor;
        for triangle in self.meshes.iter_mut().flatten() {
            for corner in &mut triangle.corners {
                corner.position *= factor;
            }
        }
        for object in &mut self.objects {
            object.local.translation *= factor;
            object.world.translation *= factor;
            if let Some(Light::Lamp { range: Some(range), .. }) = &mut object.light {
                *range *= factor;
            }
        }
    }

    pub fn fault(&self, object: &Object, problem: impl Into<String>) -> ImportError {
        self.fault_at(object, object.world.translation.into(), problem)
    }

    pub fn fault_at(
        &self,
        object: &Object,
        place: Vec3,
        problem: impl Into<String>,
    ) -> ImportError {
        ImportError::of_object(&object.name, place / self.scale, problem)
    }
}
