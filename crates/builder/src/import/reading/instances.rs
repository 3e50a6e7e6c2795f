//! The copies that one node makes of its mesh.

use glam::{Quat, Vec3, Vec4Swizzles};

use super::buffers::{Buffers, damaged};
use crate::import::scene::Transform;

pub(super) const EXTENSION: &str = "EXT_mesh_gpu_instancing";

/// Each in the node's frame. There are none if it shows its mesh once, as most do.
pub(super) fn read(
    node: &gltf::Node,
    document: &gltf::Document,
    buffers: &Buffers,
) -> Result<Vec<Transform>, String> {
    let Some(extension) = node.extension_value(EXTENSION) else { return Ok(Vec::new()) };
    let values = |name: &str, length: usize| {
        let Some(number) = extension["attributes"][name].as_u64() else { return Ok(Vec::new()) };
        buffers.vectors(&document.accessors().nth(number as usize).ok_or_else(damaged)?, &[length])
    };
    let (translations, rotations, scales) =
        (values("TRANSLATION", 3)?, values("ROTATION", 4)?, values("SCALE", 3)?);
    let instance = |at: usize| Transform {
        scale: scales.get(at).map_or(Vec3::ONE, |own| own.xyz()),
        rotation: rotations.get(at).map_or(Quat::IDENTITY, |&own| Quat::from_vec4(own)),
        translation: translations.get(at).map_or(Vec3::ZERO, |own| own.xyz()),
    };
    Ok((0..translations.len().max(rotations.len()).max(scales.len())).map(instance).collect())
}
