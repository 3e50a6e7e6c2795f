//! Which way up a car's meshes are, and the box round them.

use std::borrow::Cow;

use glam::Vec3;
use podium_formats::car::Car;
use podium_formats::mesh::Object;

use super::Hull;
use crate::polygon::{self, Polygon};
use crate::{axes, guesses};

/// The box round the intact body as it is stored, within reach of the wheels.
fn bounds(car: &Car) -> (Vec3, Vec3) {
    let hubs = car.parameters.wheels.iter().map(|wheel| axes::vector(&wheel.position));
    let (low, high) = polygon::bounds(hubs).unwrap_or_default();
    // Whether the car is turned over is not known yet, so it reaches as far to either side.
    let side = low.z.abs().max(high.z.abs());
    let (low, high) = (
        low.with_z(-side) - guesses::BODY_PAST_WHEELS,
        high.with_z(side) + guesses::BODY_PAST_WHEELS,
    );
    let points =
        car.pieces[0].iter().flat_map(|part| part.object.positions.iter().map(axes::vector));
    let usual = (Vec3::new(-3.4, -0.2, -1.7), Vec3::new(3.4, 0.9, 1.7));
    polygon::bounds(points.map(|point| point.clamp(low, high))).unwrap_or(usual)
}

pub(super) fn is_upside_down(car: &Car) -> bool {
    let (low, high) = bounds(car);
    guesses::is_upside_down(low, high)
}

/// What each axis is multiplied by to stand the car on its wheels. Its pieces are named left and
/// right, and those names decide between half a turn and a mirror image.
pub(super) fn turn(car: &Car) -> Vec3 {
    let rightwards = |zone: usize| {
        car.pieces[0][zone]
            .object
            .positions
            .iter()
            .map(|point| axes::vector(point).z.signum())
            .sum::<f32>()
    };
    let is_right_on_right =
        (0..3).map(|row| rightwards(2 * row) - rightwards(2 * row + 1)).sum::<f32>() > 0.0;
    match is_upside_down(car) {
        false => Vec3::ONE,
        true => Vec3::new(1.0, -1.0, if is_right_on_right { 1.0 } else { -1.0 }),
    }
}

pub(super) fn hull(car: &Car) -> Hull {
    let (low, high) = bounds(car);
    Hull {
        centre: (low.midpoint(high) * turn(car)).clamp(Vec3::splat(-3.0), Vec3::splat(3.0)),
        half_extents: ((high - low) / 2.0)
            .clamp(Vec3::new(1.0, 0.4, 0.7), Vec3::new(8.0, 3.0, 4.0)),
    }
}

/// One of the car's meshes, the right way up and with its faces outwards.
pub(super) fn upright<'a>(car: &Car, object: &'a Object) -> Cow<'a, Object> {
    let turn = turn(car);
    if turn == Vec3::ONE {
        return Cow::Borrowed(object);
    }
    // A mirror turns faces inside out, unless they were made for mirrored axes and are so already.
    let triangles = car.pieces[0]
        .iter()
        .flat_map(|piece| Polygon::all(&piece.object, usize::MAX))
        .flat_map(Polygon::triangle_positions);
    let is_mirror = turn.element_product() < 0.0;
    let faces_outwards = triangles.map(|[a, b, c]| a.dot(b.cross(c))).sum::<f32>() >= 0.0;
    let mut object = object.clone();
    for position in object.positions.iter_mut() {
        *position = axes::stored_vector(axes::vector(position) * turn);
    }
    let normals = object.faces.iter_mut().map(|face| &mut face.normal).chain(&mut object.normals);
    for normal in normals {
        *normal = axes::stored_vector(
            axes::vector(normal) * if is_mirror && !faces_outwards { -turn } else { turn },
        );
    }
    for face in object.faces.iter_mut().filter(|_| is_mirror && faces_outwards) {
        let count = face.corners.used().len();
        face.corners.indices[1..count].reverse();
        face.uv[1..count].reverse();
    }
    Cow::Owned(object)
}
