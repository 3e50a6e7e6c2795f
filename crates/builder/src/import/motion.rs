//! A model's animations, which become a track's machines.

use std::collections::HashMap;

use glam::{Affine3A, Quat, Vec3, Vec4};
use gltf::accessor::{DataType, Dimensions};
use gltf::animation::util::ReadOutputs;
use gltf::animation::{Interpolation, Property};
use podium_formats::animation::{Animation, Instance, MeshPart, Pose};
use podium_model::axes;
use podium_model::guesses::ANIMATION_FRAMES_PER_SECOND;

use super::ImportError;
use super::scene::{Scene, Sources, is_sound};
use crate::names::Words;
use crate::shape::Shape;

/// A minute.
const MOST_FRAMES: usize = 1200;
/// An object that has shrunk to less of its volume is hidden.
const LEAST_VOLUME: f32 = 1e-5;

/// How one property of an object changes.
pub(super) struct Channel {
    property: Property,
    is_stepped: bool,
    keys: Vec<(f32, Vec4)>,
}

impl Channel {
    fn at(&self, time: f32) -> Vec4 {
        let next = self.keys.partition_point(|key| key.0 <= time);
        let (before, after) =
            (self.keys[next.saturating_sub(1)], self.keys[next.min(self.keys.len() - 1)]);
        if self.is_stepped || after.0 <= before.0 {
            return before.1;
        }
        let turns_the_long_way = self.property == Property::Rotation && before.1.dot(after.1) < 0.0;
        before.1.lerp(
            if turns_the_long_way { -after.1 } else { after.1 },
            (time - before.0) / (after.0 - before.0),
        )
    }
}

/// By the number of the node.
pub(super) fn read(
    document: &gltf::Document,
    sources: &Sources,
    scale: f32,
) -> Result<HashMap<usize, Vec<Channel>>, ImportError> {
    let mut channels: HashMap<usize, Vec<Channel>> = HashMap::new();
    for (animation, json) in document.animations().zip(&document.as_json().animations) {
        let damaged = || {
            ImportError::of_model(format!(
                "animation {:?} is damaged",
                animation.name().unwrap_or_default()
            ))
        };
        for (stored, json) in animation.channels().zip(&json.channels) {
            // The glTF reader does not check a channel's target.
            let gltf::json::validation::Checked::Valid(property) = json.target.path else {
                continue;
            };
            let (sampler, node) = (stored.sampler(), json.target.node.value());
            let shape =
                if property == Property::Rotation { Dimensions::Vec4 } else { Dimensions::Vec3 };
            if property == Property::MorphTargetWeights {
                continue;
            } else if !is_sound(&sampler.input(), &[Dimensions::Scalar], &[DataType::F32])
                || !is_sound(&sampler.output(), &[shape], &[DataType::F32])
            {
                return Err(damaged());
            }
            let reader = stored.reader(|buffer| sources.buffer(buffer));
            let values: Vec<_> = match reader.read_outputs().ok_or_else(damaged)? {
                ReadOutputs::Translations(values) => {
                    values.map(|value| (Vec3::from(value) * scale).extend(0.0)).collect()
                }
                ReadOutputs::Scales(values) => {
                    values.map(|value| Vec3::from(value).extend(0.0)).collect()
                }
                ReadOutputs::Rotations(values) => values.into_f32().map(Vec4::from).collect(),
                ReadOutputs::MorphTargetWeights(_) => continue,
            };
            // A spline's value stands between its two tangents.
            let (first, stride) =
                if sampler.interpolation() == Interpolation::CubicSpline { (1, 3) } else { (0, 1) };
            let keys: Vec<_> = reader
                .read_inputs()
                .ok_or_else(damaged)?
                .zip(values.into_iter().skip(first).step_by(stride))
                .collect();
            if keys.is_empty()
                || keys.iter().any(|(time, value)| !time.is_finite() || !value.is_finite())
            {
                return Err(damaged());
            }
            let is_stepped = sampler.interpolation() == Interpolation::Step;
            channels.entry(node).or_default().push(Channel { property, is_stepped, keys });
        }
    }
    Ok(channels)
}

fn machine_number(name: &str) -> Option<u32> {
    let words = Words::of(name);
    words.number().filter(|_| words.kind() == "machine")
}

/// The outermost object round one that is named as a machine, or else that moves.
pub(super) fn machine_of(scene: &Scene, object: usize) -> Option<usize> {
    let moves = |channel: &Channel| {
        channel.keys.iter().any(|key| !key.1.abs_diff_eq(channel.keys[0].1, 1e-4))
    };
    let named =
        scene.lineage(object).filter(|&outer| machine_number(&scene.objects[outer].name).is_some());
    named.last().or_else(|| {
        scene
            .lineage(object)
            .filter(|&outer| scene.objects[outer].channels.iter().any(moves))
            .last()
    })
}

/// Numbered ones come first, because events name them by their order.
pub(super) fn order(scene: &Scene, machine: usize) -> u32 {
    machine_number(&scene.objects[machine].name).unwrap_or(u32::MAX)
}

/// In the frame of an object round it, or else in the world.
fn placement_at(scene: &Scene, object: usize, frame: Option<usize>, time: f32) -> Affine3A {
    let mut placement = Affine3A::IDENTITY;
    for outer in scene
        .lineage(object)
        .take_while(|&outer| Some(outer) != frame)
        .map(|outer| &scene.objects[outer])
    {
        let mut local = outer.local;
        for channel in &outer.channels {
            match channel.property {
                Property::Translation => local.translation = channel.at(time).truncate(),
                Property::Rotation => local.rotation = Quat::from_vec4(channel.at(time)),
                _ => local.scale = channel.at(time).truncate(),
            }
        }
        placement = local.affine() * placement;
    }
    placement
}

/// From its objects, each with its faces in its own frame.
pub(super) fn machine(
    scene: &Scene,
    root: usize,
    parts: &[(usize, Shape)],
    textures: &str,
) -> (Animation, Instance) {
    let words = Words::of(&scene.objects[root].name);
    let channels = parts
        .iter()
        .flat_map(|part| scene.lineage(part.0))
        .flat_map(|object| &scene.objects[object].channels);
    let seconds = channels.flat_map(|channel| &channel.keys).map(|key| key.0).fold(0.0, f32::max);
    let frames = ((seconds * ANIMATION_FRAMES_PER_SECOND).round() as usize).clamp(1, MOST_FRAMES);
    let still = if scene.objects[root].channels.is_empty() {
        Some(root)
    } else {
        scene.objects[root].parent
    };
    let origin = still.map_or(Affine3A::IDENTITY, |still| scene.objects[still].world);
    let mut poses = Vec::new();
    for frame in 0..frames {
        for (object, _) in parts {
            let placement =
                placement_at(scene, *object, still, frame as f32 / ANIMATION_FRAMES_PER_SECOND);
            poses.push(match placement.matrix3.determinant().abs() > LEAST_VOLUME {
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
