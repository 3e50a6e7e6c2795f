//! A model's animations, as the channels of each node.

use std::collections::HashMap;

use glam::Vec4;
use gltf::animation::{Interpolation, Property, Sampler};
use gltf::json::validation::Checked;

use super::buffers::{Buffers, damaged};
use crate::import::channel::{Channel, Key};

/// By the number of the node.
pub(super) fn read(
    document: &gltf::Document,
    buffers: &Buffers,
) -> Result<HashMap<usize, Vec<Channel>>, String> {
    let mut channels: HashMap<usize, Vec<Channel>> = HashMap::new();
    for (animation, json) in document.animations().zip(&document.as_json().animations) {
        for (stored, json) in animation.channels().zip(&json.channels) {
            // The glTF reader does not check a channel's target.
            let Checked::Valid(property) = json.target.path else { continue };
            if property != Property::MorphTargetWeights {
                let channel = channel(&stored.sampler(), property, buffers).map_err(|cause| {
                    format!("animation {:?}: {cause}", animation.name().unwrap_or_default())
                })?;
                channels.entry(json.target.node.value()).or_default().push(channel);
            }
        }
    }
    Ok(channels)
}

fn channel(sampler: &Sampler, property: Property, buffers: &Buffers) -> Result<Channel, String> {
    let times = buffers.vectors(&sampler.input(), &[1])?;
    let length = if property == Property::Rotation { 4 } else { 3 };
    let values = buffers.vectors(&sampler.output(), &[length])?;
    let interpolation = sampler.interpolation();
    let each = if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
    let key = |(time, own): (&Vec4, &[Vec4])| match *own {
        [coming, value, going] => Key { time: time.x, value, tangents: [coming, going] },
        _ => Key { time: time.x, value: own[0], tangents: [Vec4::ZERO; 2] },
    };
    let keys: Vec<_> = times.iter().zip(values.chunks_exact(each)).map(key).collect();
    if keys.is_empty() || times.iter().chain(&values).any(|number| !number.is_finite()) {
        return Err(damaged());
    }
    Ok(Channel { property, interpolation, keys })
}
