//! A mesh's triangles, with its morph weights applied and its skin in the pose that it is stored in.

use glam::{Mat3, Mat4, Vec3, Vec4, Vec4Swizzles};
use gltf::mesh::Mode;
use gltf::{Primitive, Semantic};

use super::buffers::{Buffers, MAX_TRIANGLES, too_many_triangles};
use crate::import::scene::{Material, Triangle, Vertex};

/// What an object does to the vertices of its mesh.
pub(super) struct Deformation<'a> {
    pub weights: &'a [f32],
    /// From the mesh to the object, for each joint. Empty without a skin.
    pub joints: Vec<Mat4>,
}

pub(super) fn read(
    mesh: &gltf::Mesh,
    buffers: &Buffers,
    materials: &[Material],
    deformation: &Deformation,
) -> Result<Vec<Triangle>, String> {
    let mut triangles = Vec::new();
    for part in mesh.primitives() {
        if !matches!(part.mode(), Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan) {
            continue;
        }
        let material = part.material().index().unwrap_or(materials.len() - 1);
        let mut vertices = vertices(&part, buffers, &materials[material])?;
        morph(&mut vertices, &part, buffers, deformation.weights)?;
        skin(&mut vertices, &part, buffers, &deformation.joints)?;
        if vertices.iter().any(|vertex| !vertex.position.is_finite() || !vertex.uv.is_finite()) {
            return Err("one of its vertices is not a number".into());
        }
        let indices: Vec<_> = match part.indices() {
            Some(indices) => {
                buffers.vectors(&indices, &[1])?.iter().map(|index| index.x as usize).collect()
            }
            None => (0..vertices.len()).collect(),
        };
        if let Some(index) = indices.iter().find(|&&index| index >= vertices.len()) {
            return Err(format!("a face uses vertex {index}, but there are {}", vertices.len()));
        }
        let runs = 0..indices.len().saturating_sub(2);
        let faces: Vec<_> = match part.mode() {
            Mode::TriangleStrip => runs.map(|at| [at, at + 1 + at % 2, at + 2 - at % 2]).collect(),
            Mode::TriangleFan => runs.map(|at| [0, at + 1, at + 2]).collect(),
            _ => runs.step_by(3).map(|at| [at, at + 1, at + 2]).collect(),
        };
        if triangles.len() + faces.len() > MAX_TRIANGLES {
            return Err(too_many_triangles());
        }
        let triangle =
            |face: [usize; 3]| Triangle { corners: face.map(|at| vertices[indices[at]]), material };
        triangles.extend(faces.into_iter().map(triangle));
    }
    Ok(triangles)
}

fn attribute(
    part: &Primitive,
    buffers: &Buffers,
    semantic: Semantic,
    lengths: &[usize],
) -> Result<Vec<Vec4>, String> {
    part.get(&semantic).map_or(Ok(Vec::new()), |accessor| buffers.vectors(&accessor, lengths))
}

fn vertices(
    part: &Primitive,
    buffers: &Buffers,
    material: &Material,
) -> Result<Vec<Vertex>, String> {
    let positions = attribute(part, buffers, Semantic::Positions, &[3])?;
    let normals = attribute(part, buffers, Semantic::Normals, &[3])?;
    let coordinates = attribute(part, buffers, Semantic::TexCoords(material.uv_set), &[2])?;
    let colours = attribute(part, buffers, Semantic::Colors(0), &[3, 4])?;
    let vertex = |(at, position): (usize, &Vec4)| Vertex {
        position: position.xyz(),
        normal: normals.get(at).map_or(Vec3::ZERO, |normal| normal.xyz().normalize_or_zero()),
        uv: material.uv_transform.transform_point2(coordinates.get(at).unwrap_or(&Vec4::ZERO).xy()),
        colour: colours.get(at).map_or(Vec3::ONE, |colour| colour.xyz()),
    };
    Ok(positions.iter().enumerate().map(vertex).collect())
}

fn morph(
    vertices: &mut [Vertex],
    part: &Primitive,
    buffers: &Buffers,
    weights: &[f32],
) -> Result<(), String> {
    let shifts = |accessor: Option<gltf::Accessor>| {
        accessor.map_or(Ok(Vec::new()), |accessor| buffers.vectors(&accessor, &[3]))
    };
    for (target, &weight) in part.morph_targets().zip(weights).filter(|(_, own)| **own != 0.0) {
        for (vertex, shift) in vertices.iter_mut().zip(shifts(target.positions())?) {
            vertex.position += shift.xyz() * weight;
        }
        for (vertex, shift) in vertices.iter_mut().zip(shifts(target.normals())?) {
            vertex.normal += shift.xyz() * weight;
        }
    }
    Ok(())
}

fn skin(
    vertices: &mut [Vertex],
    part: &Primitive,
    buffers: &Buffers,
    joints: &[Mat4],
) -> Result<(), String> {
    let sets =
        (0..).take_while(|&set| !joints.is_empty() && part.get(&Semantic::Joints(set)).is_some());
    let mut blends = Vec::new();
    for set in sets {
        blends.resize(vertices.len(), Mat4::ZERO);
        let numbers = attribute(part, buffers, Semantic::Joints(set), &[4])?;
        let weights = attribute(part, buffers, Semantic::Weights(set), &[4])?;
        for ((blend, numbers), weights) in blends.iter_mut().zip(numbers).zip(weights) {
            for at in (0..4).filter(|&at| weights[at] > 0.0) {
                let joint = joints.get(numbers[at] as usize).ok_or("its skin lacks a joint")?;
                *blend += *joint * weights[at];
            }
        }
    }
    for (vertex, blend) in vertices.iter_mut().zip(blends).filter(|(_, own)| own.w_axis.w > 0.0) {
        vertex.position = blend.project_point3(vertex.position);
        vertex.normal = (Mat3::from_mat4(blend) * vertex.normal).normalize_or_zero();
    }
    Ok(())
}
