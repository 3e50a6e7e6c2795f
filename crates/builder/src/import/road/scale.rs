//! The scale that gives a road a good width.

use std::ops::RangeInclusive;

use crate::import::faces::MAX_REACH;
use crate::import::markers::Markers;
use crate::import::options::ImportOptions;

/// In track units. The built-in roads are about as wide.
const GOOD_WIDTH: f32 = 50.0;
/// Two cars side by side.
pub(in crate::import) const MIN_WIDTH: f32 = 14.0;
/// The widths at which a model keeps its size: one with no start, and one with another game's.
const KEPT: RangeInclusive<f32> = 40.0..=70.0;
const KEPT_WITH_A_START: RangeInclusive<f32> = 30.0..=120.0;

/// To two figures, so that it can be typed.
fn rounded(factor: f32) -> f32 {
    format!("{factor:.1e}").parse().unwrap_or(factor)
}

/// For a road that is so many of the model's units wide.
pub(in crate::import) fn good_for(width: f32) -> f32 {
    rounded(GOOD_WIDTH / width).clamp(*ImportOptions::SCALES.start(), *ImportOptions::SCALES.end())
}

/// `reach` is how far the road goes from the origin.
pub(super) fn choose(width: f32, reach: f32, markers: &Markers) -> f32 {
    let kept = match markers.start {
        Some(_) if markers.is_for_podium => MIN_WIDTH..=f32::INFINITY,
        Some(_) => KEPT_WITH_A_START,
        None => KEPT,
    };
    if width <= 0.0 || (kept.contains(&width) && reach <= MAX_REACH) {
        return 1.0;
    }
    good_for(width).min(rounded(0.9 * MAX_REACH / reach))
}
