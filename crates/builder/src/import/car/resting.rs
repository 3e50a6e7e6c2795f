//! Standing a model on its wheels when it was saved at a tilt.

use glam::{Quat, Vec2, Vec3};

use super::pieces::{Piece, bounds};

/// The steepest slope that is tried, and into how many steps each round of the search divides it.
const MAX_SLOPE: f32 = 0.4;
const STEPS: i16 = 3;
const ROUNDS: usize = 8;

/// The turn that it would make if it were put down on a floor, where its middle is lowest.
pub(super) fn settling(pieces: &[Piece]) -> Quat {
    let (low, high) = bounds(pieces);
    let middle = low.midpoint(high);
    let lower = pieces.iter().flat_map(Piece::points).filter(|own| own.y < middle.y);
    let below = Vec::from_iter(lower.map(|own| middle - own));
    let up = |slope: Vec2| Vec3::new(slope.x, 1.0, slope.y).normalize();
    let height = |up: Vec3| below.iter().map(|own| own.dot(up)).fold(0.0, f32::max).to_bits();
    let (mut best, mut reach) = (Vec2::ZERO, MAX_SLOPE);
    for _ in 0..ROUNDS {
        let steps = (-STEPS..=STEPS).map(|step| reach * f32::from(step) / f32::from(STEPS));
        let near = steps.clone().flat_map(|x| steps.clone().map(move |z| best + Vec2::new(x, z)));
        let near = near.filter(|own| own.length() <= MAX_SLOPE);
        best = near.min_by_key(|&own| height(up(own))).unwrap_or(best);
        reach /= 2.0;
    }
    Quat::from_rotation_arc(up(best), Vec3::Y)
}
