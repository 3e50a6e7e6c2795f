//! Steps, kerbs and stairs. Their risers are no walls: each gets an unseen ramp for the wheels.

use glam::Vec3;

use super::Ground;
use super::solids::{Solid, SolidTriangle};

/// A wheel rolls over a step of up to this height, in track units.
pub const MAX_STEP: f32 = 0.85;
/// A ramp is this many times as long as its step is high, unless the next step comes sooner.
const RAMP_RUN: f32 = 4.0;
/// The floor is looked for this far in front of a riser and behind it.
const BESIDE: f32 = 0.25;
/// A lower step needs no ramp.
const MIN_STEP: f32 = 0.08;

/// The face between two floors that are no more than a step apart.
pub(super) struct Riser {
    /// Level, towards the lower floor.
    outwards: Vec3,
}

impl Riser {
    /// `floor` holds the floor alone.
    pub fn of(wall: &Solid, floor: &Ground) -> Option<Self> {
        let facing = wall.normal.with_y(0.0).try_normalize().filter(|_| wall.normal.y > -0.5)?;
        let mut corners = wall.triangle.corners;
        let along = facing.cross(Vec3::Y);
        corners.sort_by(|a, b| a.dot(along).total_cmp(&b.dot(along)));
        let [first, middle, last] = corners;
        let share = (middle - first).dot(along) / (last - first).dot(along).max(1e-6);
        if (middle.y - first.lerp(last, share).y).abs() > MAX_STEP {
            return None;
        }
        let centre = (first + middle + last) / 3.0;
        // A sloping riser is wider from above than an upright one.
        let aside = facing * (BESIDE + MAX_STEP * wall.normal.y.abs());
        let height = |point| Some(floor.floor_at(point, MAX_STEP, MAX_STEP)?.point.y);
        let rise = height(centre - aside)? - height(centre + aside)?;
        (rise.abs() <= MAX_STEP + 0.15).then_some(Self { outwards: facing * rise.signum() })
    }

    /// None for the half of a riser that touches the upper floor with only one corner.
    pub fn ramp(&self, wall: &Solid, floor: &Ground) -> Option<[SolidTriangle; 2]> {
        let centre = wall.triangle.corners.iter().sum::<Vec3>() / 3.0;
        let mut tops = wall.triangle.corners.into_iter().filter_map(|corner| {
            let inside = corner + (centre - corner).with_y(0.0).clamp_length_max(0.3);
            let upper = floor.floor_at(inside - self.outwards * BESIDE, MAX_STEP, 0.2)?;
            let foot = self.foot(inside, floor)?;
            let is_top = (upper.point.y - corner.y).abs() < 0.2 && corner.y > foot.y + MIN_STEP;
            is_top.then_some((corner, (foot + (corner - inside)), upper))
        });
        let (a, foot_a, upper) = tops.next()?;
        let (b, foot_b, _) = tops.find(|(corner, ..)| (*corner - a).with_y(0.0).length() > 0.1)?;
        Some([[a, b, foot_b], [a, foot_b, foot_a]].map(|mut corners| {
            if (corners[1] - corners[0]).cross(corners[2] - corners[0]).y < 0.0 {
                corners.swap(1, 2);
            }
            let surface = floor.surface_under(&upper);
            SolidTriangle { corners, is_wall: false, surface, sector: upper.sector }
        }))
    }

    /// Where the ramp from `top` meets the lower floor.
    fn foot(&self, top: Vec3, floor: &Ground) -> Option<Vec3> {
        let mut foot = floor.floor_at(top + self.outwards * BESIDE, 0.0, MAX_STEP + 0.2)?.point;
        let strides = (RAMP_RUN * (top.y - foot.y) / BESIDE) as usize;
        for _ in 1..strides {
            match floor.floor_at(foot + self.outwards * BESIDE, 0.15, 0.15) {
                Some(next) => foot = next.point,
                None => break,
            }
        }
        Some(foot)
    }
}
