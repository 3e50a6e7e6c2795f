//! Wheels that are one piece with the body, which show only as what it stands on.

use glam::Vec3;

use super::pieces::{Piece, bounds};
use super::side_view::{COLUMNS, median, undersides};
use super::wheels::Wheel;

/// In shares of the length: how far a wheel reaches under the body at least, and its radius.
const MIN_DEPTH: f32 = 0.02;
const RADII: std::ops::Range<f32> = 0.04..0.2;
/// How far its outline may be from a circle on average, in radii.
const MAX_DEVIATION: f32 = 0.2;
/// The wheel that takes its place is this much larger, so as to hide what is left of it.
const COVER: f32 = 1.04;

/// For a body that lies along X.
pub(super) fn find(pieces: &[Piece]) -> Option<[Wheel; 4]> {
    let (low, high) = bounds(pieces);
    let (size, middle) = (high - low, low.midpoint(high));
    let heights = undersides(pieces);
    let (sill, step) = (median(heights.clone()), size.x / COLUMNS as f32);
    let axle = |from: usize, run: &[f32]| {
        let half = run.len() as f32 * step / 2.0;
        let radius = if half > sill { (half * half + sill * sill) / (2.0 * sill) } else { half };
        let deviation = run.iter().enumerate().map(|(at, height)| {
            let along = (at as f32 + 0.5) * step - half;
            (radius - (radius * radius - along * along).max(0.0).sqrt() - height).abs()
        });
        let is_round = deviation.sum::<f32>() / (run.len() as f32) < MAX_DEVIATION * radius;
        let x = low.x + from as f32 * step + half;
        let under = pieces.iter().flat_map(Piece::points);
        let under = under.filter(|own| own.y < low.y + sill / 2.0 && (own.x - x).abs() < radius);
        let outwards = under.map(|own| (own.z - middle.z).abs());
        let (inner, outer) = (outwards.clone().reduce(f32::min)?, outwards.reduce(f32::max)?);
        let wheel = |side: f32| Wheel {
            centre: Vec3::new(x, low.y + radius, middle.z + side * inner.midpoint(outer)),
            axle: Vec3::Z,
            radius: COVER * radius,
            width: outer - inner + 2.0 * (COVER - 1.0) * radius,
        };
        let is_pair = inner > 0.3 * outer;
        (is_round && is_pair && RADII.contains(&(radius / size.x))).then(|| [1.0, -1.0].map(wheel))
    };
    let is_under = |height: &f32| *height < sill - 0.5 * MIN_DEPTH * size.x;
    let (mut axles, mut from) = (Vec::new(), 0);
    for run in heights.chunk_by(|a, b| is_under(a) == is_under(b)) {
        axles.extend(is_under(&run[0]).then(|| axle(from, run)).flatten());
        from += run.len();
    }
    let [[c, d], .., [a, b]] = axles[..] else { return None };
    (sill > MIN_DEPTH * size.x && a.centre.x > middle.x && c.centre.x < middle.x)
        .then_some([a, b, c, d])
}
