//! Where wheels go on a body that has none.

use glam::Vec3;

use super::pieces::{Piece, bounds};
use super::side_view::{COLUMNS, ROWS, median, side_view};
use super::wheels::Wheel;

/// Where the side is set in by more than this share of the half width, it is no longer the flank.
const RECESS: f32 = 0.04;
/// In shares of the length: how far an arch rises at least, and how long it may be.
const MIN_RISE: f32 = 0.025;
const LENGTHS: std::ops::Range<f32> = 0.07..0.36;

/// For a body that lies along X. With whether it has arches to put them in.
pub(super) fn wheels_for(pieces: &[Piece]) -> ([Wheel; 4], bool) {
    let (low, high) = bounds(pieces);
    let (size, view) = (high - low, side_view(pieces, low, high));
    let reaches =
        Vec::from_iter(view.iter().map(|column| column.iter().copied().fold(0.0, f32::max)));
    let flank = median(reaches.clone());
    let edge = |(column, reach): (&[f32; ROWS], &f32)| {
        let row = column.iter().position(|&own| own >= (1.0 - RECESS) * reach.min(flank));
        low.y + size.y * row.unwrap_or(0) as f32 / ROWS as f32
    };
    let edges = Vec::from_iter(view.iter().zip(&reaches).map(edge));
    let (sill, step) = (median(edges.clone()), size.x / COLUMNS as f32);
    let (mut arches, mut start) = (Vec::new(), 0);
    for run in
        edges.chunk_by(|a, b| (*a > sill + MIN_RISE * size.x) == (*b > sill + MIN_RISE * size.x))
    {
        let (length, top) = (run.len() as f32 * step, run.iter().copied().fold(f32::MIN, f32::max));
        let is_inside = start > 0 && start + run.len() < COLUMNS;
        if is_inside && top > sill + MIN_RISE * size.x && LENGTHS.contains(&(length / size.x)) {
            arches.push((low.x + start as f32 * step + length / 2.0, length / 2.0, top));
        }
        start += run.len();
    }
    let middle = low.midpoint(high);
    let largest = |end: f32| {
        arches
            .iter()
            .filter(|own| (own.0 - middle.x) * end > 0.0)
            .max_by(|a, b| a.1.total_cmp(&b.1))
    };
    let found = largest(1.0).zip(largest(-1.0));
    let usual = [1.0, -1.0]
        .map(|end| (middle.x + 0.31 * end * size.x, 0.085 * size.x, low.y + 0.105 * size.x));
    let [front, rear] = found.map_or(usual, |(front, rear)| [*front, *rear]);
    // Both axles stand on one road, which lies under the body.
    let road = [front, rear]
        .map(|(_, half, top)| top - 1.95 * half)
        .into_iter()
        .fold(low.y - 0.02 * size.x, f32::min);
    let wheel = |(x, half, _): (f32, f32, f32), side: f32| {
        let (radius, width) = (0.94 * half, 0.7 * half);
        let centre = Vec3::new(x, road + radius, middle.z + side * (1.02 * flank - width / 2.0));
        Wheel { centre, axle: Vec3::Z, radius, width }
    };
    ([wheel(front, 1.0), wheel(front, -1.0), wheel(rear, 1.0), wheel(rear, -1.0)], found.is_some())
}
