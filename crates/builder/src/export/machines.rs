//! A track's moving objects as glTF animations.

use std::ops::Range;

use glam::{Affine3A, Quat, Vec3};
use podium_formats::animation::{Animation, Animations, Instance, MeshPart};
use podium_model::axes;
use podium_model::guesses::{self, ANIMATION_FRAMES_PER_SECOND};
use serde_json::json;

use super::document::Document;

/// The scale of an object in the frames that do not show it.
const HIDDEN: Vec3 = Vec3::splat(1e-3);
const MAX_FRAMES: i32 = 10_000;

pub(super) fn add(document: &mut Document, animations: &Animations, pages: &Range<usize>) {
    let mut instances: Vec<_> =
        animations.placed.iter().flat_map(|group| group.instances.iter().cloned()).collect();
    // The wrong-way sign may be placed nowhere.
    for (number, animation) in (0..).zip(animations.library.iter()) {
        if animation.name.is(Animation::WRONG_WAY)
            && instances.iter().all(|instance| instance.animation != number)
        {
            instances.push(Instance { animation: number, ..Instance::default() });
        }
    }
    let mut meshes = vec![None; animations.library.len()];
    for (number, instance) in instances.iter().enumerate() {
        let Some(animation) = animations.library.get(instance.animation as usize) else { continue };
        let objects = || {
            animation
                .mesh_parts
                .iter()
                .flat_map(|part| (0..part.objects.len()).map(move |object| (part, object)))
        };
        let meshes: &Vec<_> = meshes[instance.animation as usize].get_or_insert_with(|| {
            objects()
                .map(|(part, object)| {
                    document.add_object("part", &part.objects[object], &[], pages)
                })
                .collect()
        });
        let waits = if guesses::animation_waits(instance) { " waits=1" } else { "" };
        let name = format!("machine {number} {}{waits}", animation.name);
        let placement = match animation.name.is(Animation::WRONG_WAY) {
            true => Affine3A::IDENTITY,
            false => axes::placement(&instance.rotation, &instance.position),
        };
        let root = document.add_node(None, &name, None, placement);
        let frames = 0..=animation.frames.clamp(1, MAX_FRAMES);
        let rate = ANIMATION_FRAMES_PER_SECOND * guesses::animation_speed(instance.speed);
        let input = document.add_numbers(frames.clone().map(|frame| [frame as f32 / rate]));
        let (mut samplers, mut channels) = (Vec::new(), Vec::new());
        for ((part, object), &mesh) in objects().zip(meshes) {
            let keys = keys(part, object, *frames.end());
            let shown = keys.iter().find(|key| key.0 != HIDDEN).unwrap_or(&keys[0]);
            let node = document.add_node(
                Some(root),
                &format!("part {object}"),
                mesh,
                Affine3A::from_scale_rotation_translation(shown.0, shown.1, shown.2),
            );
            let outputs = [
                ("scale", document.add_numbers(keys.iter().map(|key| key.0.to_array()))),
                ("rotation", document.add_numbers(keys.iter().map(|key| key.1.to_array()))),
                ("translation", document.add_numbers(keys.iter().map(|key| key.2.to_array()))),
            ];
            for (path, output) in outputs {
                channels.push(
                    json!({ "sampler": samplers.len(), "target": { "node": node, "path": path } }),
                );
                samplers.push(json!({ "input": input, "output": output }));
            }
        }
        if !channels.is_empty() {
            document.push(
                "animations",
                json!({ "name": name, "samplers": samplers, "channels": channels }),
            );
        }
    }
}

/// Scale, rotation and translation in each frame, and in the first again.
fn keys(part: &MeshPart, object: usize, frames: i32) -> Vec<(Vec3, Quat, Vec3)> {
    let mut last = (HIDDEN, Quat::IDENTITY, Vec3::ZERO);
    let key = |frame: i32| {
        let at = usize::try_from(i64::from(frame % frames) - i64::from(part.first_frame)).ok();
        let pose = at
            .and_then(|at| part.poses.get(at * part.objects.len() + object))
            .filter(|pose| pose.shown != 0);
        last = pose.map_or((HIDDEN, last.1, last.2), |pose| {
            let (scale, rotation, translation) =
                axes::placement(&pose.rotation, &pose.position).to_scale_rotation_translation();
            (scale, rotation.normalize() * rotation.dot(last.1).signum(), translation)
        });
        last
    };
    (0..=frames).map(key).collect()
}
