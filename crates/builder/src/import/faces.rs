//! An object's triangles as POD's faces.

use glam::{Affine3A, Vec2, Vec3};
use podium_formats::mesh::Face;
use podium_formats::scenery::Sector;

use super::ImportError;
use super::atlas::{Atlas, Cover};
use super::clipping::clipped;
use super::role::{Role, Roles};
use super::scene::{Material, Object, Scene, Triangle, Vertex, shown};
use crate::canvas::Tile;
use crate::shape::{Corner, Facet, Shape, Skin};

/// What 16.16 numbers hold, with room to spare.
pub(super) const MAX_REACH: f32 = 32_000.0;
/// A piece of less area is left out.
const MIN_AREA: f32 = 1e-4;

/// Whether its vertex colours hold light of their own.
pub(super) fn is_lit(scene: &Scene, object: &Object) -> bool {
    scene
        .drawn(object)
        .flat_map(|triangle| &triangle.corners)
        .any(|corner| corner.colour.min_element() < 0.99)
}

pub(super) fn shape(
    scene: &Scene,
    number: usize,
    placement: Affine3A,
    roles: &Roles,
    atlas: &mut Atlas,
) -> Result<Shape, ImportError> {
    let object = &scene.objects[number];
    let unseen = if roles.colliders.contains(&number) { Face::VISIBLE } else { 0 };
    let mut shape = Shape::default();
    for (face, mut triangle) in scene.drawn(object).map(Triangle::mover(placement)).enumerate() {
        let (role, material) = (roles.of(number, face), &scene.materials[triangle.material]);
        for corner in &mut triangle.corners {
            corner.position = role.place(corner.position);
        }
        let [a, b, c] = triangle.corners.map(|corner| corner.position);
        let Some(normal) = (b - a).cross(c - a).try_normalize().filter(|_| role != Role::Removed)
        else {
            continue;
        };
        let pieces = match [a, b, c].into_iter().find(|own| own.abs().max_element() > MAX_REACH) {
            None => vec![triangle],
            Some(_) if roles.is_cropped => cropped(triangle),
            Some(far) => {
                let problem = format!(
                    "it reaches further than {MAX_REACH} units from the origin; try a smaller --scale"
                );
                return Err(scene.fault_at(object, far, problem));
            }
        };
        let flags = role.flags(material, normal) & !unseen;
        shape.0.extend(pieces.iter().flat_map(|piece| facets(piece, material, flags, atlas)));
    }
    Ok(shape)
}

/// It is cut wherever it passes from one page to the next.
pub(super) fn facets(
    triangle: &Triangle,
    material: &Material,
    flags: u32,
    atlas: &mut Atlas,
) -> Vec<Facet> {
    let [a, b, c] = triangle.corners.map(|corner| corner.position);
    let (normal, mut facets) = ((b - a).cross(c - a).normalize_or(Vec3::Y), Vec::new());
    let skin = Skin {
        flags,
        smooth: true,
        glows: material.glows,
        ..Skin::of(Tile::new(0, 0, 0, 256, 256))
    };
    for (outline, cover) in atlas.cut(triangle, material) {
        for first in (1..outline.len() - 1).step_by(2) {
            let corners = [&outline[..1], &outline[first..(first + 3).min(outline.len())]].concat();
            facets.extend(facet(corners, cover, skin, normal));
        }
    }
    facets
}

/// What a track can hold of it.
fn cropped(triangle: Triangle) -> Vec<Triangle> {
    let sides = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
    let outline = sides.fold(triangle.corners.to_vec(), |outline, side| {
        clipped(&outline, |corner| MAX_REACH - corner.position.dot(side))
    });
    let piece =
        |last: usize| Triangle { corners: [0, last - 1, last].map(|at| outline[at]), ..triangle };
    (2..outline.len()).map(piece).collect()
}

fn facet(mut corners: Vec<Vertex>, cover: Cover, mut skin: Skin, normal: Vec3) -> Option<Facet> {
    corners.dedup_by(|next, last| next.position.distance(last.position) < 0.005);
    let at = |corner: usize| corners[corner % corners.len()].position;
    if corners.len() < 3 || (at(2) - at(0)).cross(at(3) - at(1)).length() < MIN_AREA {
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
