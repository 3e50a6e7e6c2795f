//! Fewer triangles for a detailed car, by merging the corners that lie close together.

use std::collections::HashMap;

use glam::{IVec3, Vec3, Vec4};

use super::pieces::Piece;
use crate::import::scene::Triangle;

/// A car is drawn eight times over, and its body is stored three times.
pub(super) const MAX_TRIANGLES: usize = 50_000;
/// Of the cubes whose corners are merged, in track units, and how they grow from try to try.
const FIRST_SIDE: f32 = 0.01;
const GROWTH: f32 = 1.3;

pub(super) fn triangles(pieces: &[Piece]) -> usize {
    pieces.iter().map(|own| own.triangles.len()).sum()
}

/// Each piece by itself, so that paint and what lies on it stay apart. The smallest vanish.
fn merged(piece: &Piece, side: f32) -> Option<Piece> {
    let cube = |point: Vec3| (point / side).round().as_ivec3();
    let mut sums = HashMap::<IVec3, Vec4>::new();
    piece.points().for_each(|own| *sums.entry(cube(own)).or_default() += own.extend(1.0));
    piece.changed(|&(mut triangle): &Triangle| {
        let [a, b, c] = triangle.corners.map(|own| cube(own.position));
        for corner in &mut triangle.corners {
            let sum = sums[&cube(corner.position)];
            corner.position = sum.truncate() / sum.w;
        }
        (a != b && b != c && c != a).then_some(triangle)
    })
}

/// As finely as [`MAX_TRIANGLES`] allows.
pub(super) fn thinned(pieces: &[Piece]) -> Vec<Piece> {
    let mut side = FIRST_SIDE;
    loop {
        let fewer = Vec::from_iter(pieces.iter().filter_map(|own| merged(own, side)));
        if triangles(&fewer) <= MAX_TRIANGLES {
            return fewer;
        }
        side *= GROWTH;
    }
}
