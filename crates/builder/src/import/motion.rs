//! A model's animations, which become a track's machines.

use glam::{Affine3A, Quat, Vec3};
use gltf::animation::Property;
use podium_formats::animation::{Animation, Instance, MeshPart, Pose};
use podium_model::axes;
use podium_model::guesses::ANIMATION_FRAMES_PER_SECOND;

use super::scene::Scene;
use crate::names::Words;
use crate::shape::Shape;

/// A minute.
const MAX_FRAMES: usize = 1200;
/// An object that has shrunk to less of its greatest volume is hidden.
const MIN_VOLUME: f32 = 1e-5;

/// Numbered ones come first, because events name them by their order.
pub(super) fn order(scene: &Scene, machine: usize) -> u32 {
    Words::of(&scene.objects[machine].name).machine_number().unwrap_or(u32::MAX)
}

fn world_at(scene: &Scene, object: usize, frame: usize) -> Affine3A {
    let (time, mut placement) = (frame as f32 / ANIMATION_FRAMES_PER_SECOND, Affine3A::IDENTITY);
    for outer in scene.lineage(object).map(|outer| &scene.objects[outer]) {
        let mut local = outer.local;
        for channel in outer.channels.iter() {
            let value = channel.at(time);
            match channel.property {
                Property::Translation => local.translation = value.truncate() * scene.scale,
                Property::Rotation => local.rotation = Quat::from_vec4(value),
                _ => local.scale = value.truncate(),
            }
        }
        placement = local.affine() * placement;
    }
    placement
}

fn frames(scene: &Scene, objects: impl Iterator<Item = usize>) -> usize {
    let outers = objects.flat_map(|object| scene.lineage(object));
    let channels = outers.flat_map(|object| scene.objects[object].channels.iter());
    let ends = channels.filter_map(|channel| Some(channel.keys.last()?.time));
    ((ends.fold(0.0, f32::max) * ANIMATION_FRAMES_PER_SECOND).round() as usize).clamp(1, MAX_FRAMES)
}

/// The scale of a moving object when it is largest. Its faces are stored at that size, because a
/// pose cannot hold a scale that is far from 1.
pub(super) fn full_size(scene: &Scene, object: usize) -> Affine3A {
    let placements = (0..frames(scene, [object].into_iter()))
        .map(|frame| world_at(scene, object, frame).matrix3);
    let largest = placements.max_by(|a, b| a.determinant().abs().total_cmp(&b.determinant().abs()));
    let own = largest.filter(|own| own.determinant().is_normal()).unwrap_or_default();
    let lengths = [own.x_axis, own.y_axis, own.z_axis].map(|axis| axis.length());
    Affine3A::from_scale(Vec3::from(lengths) * Vec3::new(own.determinant().signum(), 1.0, 1.0))
}

/// From its objects, each with its faces in its own frame, at [`full_size`].
pub(super) fn machine(
    scene: &Scene,
    root: usize,
    parts: &[(usize, Shape)],
    textures: &str,
) -> (Animation, Instance) {
    let words = Words::of(&scene.objects[root].name);
    let frames = frames(scene, parts.iter().map(|part| part.0));
    let still = if scene.objects[root].channels.is_empty() {
        Some(root)
    } else {
        scene.objects[root].parent
    };
    let still = still.map_or(Affine3A::IDENTITY, |still| scene.objects[still].world);
    let (_, rotation, translation) = still.to_scale_rotation_translation();
    let rotation = Some(rotation.normalize()).filter(|own| own.is_finite()).unwrap_or_default();
    let origin = Affine3A::from_rotation_translation(rotation, translation);
    let shrinking: Vec<_> = parts.iter().map(|part| full_size(scene, part.0).inverse()).collect();
    let mut poses = Vec::new();
    for frame in 0..frames {
        for ((object, _), shrunk) in parts.iter().zip(&shrinking) {
            let placement = origin.inverse() * world_at(scene, *object, frame) * *shrunk;
            poses.push(match placement.matrix3.determinant().abs() > MIN_VOLUME {
                false => Pose::default(),
                true => Pose {
                    shown: 1,
                    rotation: axes::stored_matrix(placement.matrix3.into()),
                    position: axes::stored_vector(placement.translation.into()),
                },
            });
        }
    }
    let objects = parts.iter().map(|(_, shape)| shape.object()).collect();
    let part = MeshPart {
        frames: frames as i32,
        texture_name: textures.into(),
        objects,
        poses,
        ..MeshPart::default()
    };
    let name = words.label(if order(scene, root) == u32::MAX { 0 } else { 2 });
    let animation = Animation {
        name: name.as_str().into(),
        frames: frames as i32,
        mesh_parts: vec![part],
        ..Animation::default()
    };
    let instance = Instance {
        trigger: animation.name.is(Animation::WRONG_WAY).into(),
        paused: words.has("waits").into(),
        speed: ANIMATION_FRAMES_PER_SECOND as i32,
        position: axes::stored_vector(origin.translation.into()),
        rotation: axes::stored_matrix(origin.matrix3.into()),
        ..Instance::default()
    };
    (animation, instance)
}
