//! An object's triangles as POD's faces.

use glam::{Affine3A, Vec2, Vec3};
use podium_formats::mesh::Face;
use podium_formats::scenery::Sector;
use podium_model::track::STEEP_ROAD;

use super::ImportError;
use super::atlas::{Atlas, Cover};
use super::scene::{Material, Object, Scene, Vertex, shown};
use crate::canvas::Tile;
use crate::shape::{Corner, Facet, Shape, Skin};

/// What 16.16 numbers hold, with room to spare.
const FURTHEST: f32 = 32_000.0;
/// A piece of less area is left out.
const LEAST_AREA: f32 = 1e-4;

/// Whether its vertex colours hold light of their own.
pub(super) fn is_lit(scene: &Scene, object: &Object) -> bool {
    scene
        .drawn(object)
        .flat_map(|triangle| &triangle.corners)
        .any(|corner| corner.colour.min_element() < 0.99)
}

pub(super) fn shape(
    scene: &Scene,
    object: &Object,
    placement: Affine3A,
    atlas: &mut Atlas,
) -> Result<Shape, ImportError> {
    let for_normals = placement.matrix3.inverse().transpose();
    let mut shape = Shape::default();
    for mut triangle in scene.drawn(object).copied() {
        for corner in &mut triangle.corners {
            corner.position = placement.transform_point3(corner.position);
            corner.normal = (for_normals * corner.normal).normalize_or_zero();
            if corner.position.abs().max_element() > FURTHEST {
                let problem = format!(
                    "it reaches further than {FURTHEST} units from the origin; try a smaller --scale"
                );
                return Err(scene.fault_at(object, corner.position, problem));
            }
        }
        if placement.matrix3.determinant() < 0.0 {
            triangle.corners.reverse();
        }
        let [a, b, c] = triangle.corners.map(|corner| corner.position);
        let Some(normal) = (b - a).cross(c - a).try_normalize() else { continue };
        let material = &scene.materials[triangle.material];
        for (outline, cover) in atlas.cut(&triangle, material) {
            for first in (1..outline.len() - 1).step_by(2) {
                let corners =
                    [&outline[..1], &outline[first..(first + 3).min(outline.len())]].concat();
                let skin = Skin {
                    flags: flags(material, normal),
                    smooth: true,
                    glows: material.glows,
                    ..Skin::of(Tile::new(0, 0, 0, 256, 256))
                };
                shape.0.extend(facet(corners, cover, skin, normal));
            }
        }
    }
    Ok(shape)
}

fn flags(material: &Material, normal: Vec3) -> u32 {
    // Blender shows both sides of a face, so nobody notices one that is upside down.
    let upwards = if material.flags & Face::TWO_SIDED == 0 { normal.y } else { normal.y.abs() };
    match material.goes_by_slope {
        true => material.flags | if upwards > STEEP_ROAD { Face::ROAD } else { Face::WALL },
        false => material.flags,
    }
}

fn facet(mut corners: Vec<Vertex>, cover: Cover, mut skin: Skin, normal: Vec3) -> Option<Facet> {
    corners.dedup_by(|next, last| next.position.distance(last.position) < 0.005);
    let at = |corner: usize| corners[corner % corners.len()].position;
    if corners.len() < 3 || (at(2) - at(0)).cross(at(3) - at(1)).length() < LEAST_AREA {
        return None;
    }
    let mut brightest = Vec3::ONE;
    match cover {
        Cover::Page(page) => skin.tile.page = page,
        Cover::Colour(colour) => {
            // A face has one colour, so its corners keep only how bright they are.
            brightest =
                corners.iter().map(|corner| shown(corner.colour)).fold(Vec3::ZERO, Vec3::max);
            skin.colour =
                Some((colour * brightest * 255.0).round().to_array().map(|channel| channel as u8));
        }
    }
    let low = corners.iter().map(|corner| corner.uv).fold(Vec2::INFINITY, Vec2::min);
    let high = corners.iter().map(|corner| corner.uv).fold(Vec2::NEG_INFINITY, Vec2::max);
    let corner = |vertex: &Vertex| {
        let share = shown(vertex.colour).element_sum() / brightest.element_sum().max(1e-3);
        Corner {
            position: vertex.position,
            normal: vertex.normal.normalize_or(normal),
            // Stored coordinates name the first and the last pixel, which the face covers whole.
            uv: (vertex.uv * 256.0
                - (vertex.uv - low) / (high - low).max(Vec2::splat(1.0 / 256.0)))
                / 255.0,
            brightness: (share * f32::from(Sector::NEUTRAL_BRIGHTNESS)).round() as u8,
        }
    };
    Some(Facet { corners: corners.iter().map(corner).collect(), skin })
}
