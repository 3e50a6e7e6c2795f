//! Trails as drivers need them: evenly spaced, on the road, and with the room on either side.

use std::sync::OnceLock;

use bevy::math::cubic_splines::{CubicCardinalSpline, CubicGenerator};
use bevy::prelude::*;
use podium_model::guesses::HIGHEST_ABOVE_ROAD;
use podium_model::track::{Ground, GroundHit, Paths, Track, Trail};

/// Between stations, in track units.
pub(crate) const SPACING: f32 = 6.0;
/// From a car's centre to a wall or an edge.
const CLEARANCE: f32 = 4.6;
const PROBE_STRIDE: f32 = 3.0;
const PROBE_HEIGHT: f32 = 0.8;
const PROBES: usize = 8;

/// A point of a trail.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Station {
    pub point: Vec3,
    /// Level, and of length 1.
    pub right: Vec3,
    /// The least and the most that a car's centre may be to the right of the point.
    pub room: (f32, f32),
    /// How much the road rises for each unit to the right.
    pub bank: f32,
    /// 0 over a gap.
    pub grip: f32,
    pub in_pit: bool,
}

/// Each trail's stations, worked out when a driver first takes it.
#[derive(Resource)]
pub(crate) struct Lanes(Vec<OnceLock<Vec<Station>>>);

impl Lanes {
    pub fn new(paths: Option<&Paths>) -> Self {
        Self(paths.iter().flat_map(|paths| &paths.trails).map(|_| OnceLock::new()).collect())
    }

    pub fn stations(&self, track: &Track, paths: &Paths, trail: usize) -> &[Station] {
        self.0[trail].get_or_init(|| survey(track, &paths.trails[trail]))
    }
}

fn survey(track: &Track, trail: &Trail) -> Vec<Station> {
    let Ok(curve) = CubicCardinalSpline::new_catmull_rom(trail.points.iter().copied()).to_curve()
    else {
        return Vec::new();
    };
    let mut stations: Vec<Station> = Vec::new();
    let mut since_last = SPACING;
    for (segment, pair) in curve.segments().iter().zip(trail.points.windows(2)) {
        let (chord, samples) = (pair[1] - pair[0], (pair[0].distance(pair[1]) * 2.0).ceil());
        for share in (0..samples as usize).map(|sample| sample as f32 / samples) {
            let velocity = segment.velocity(share);
            // Beside a much longer segment the curve doubles back.
            if velocity.dot(chord) <= 0.0 {
                continue;
            }
            if since_last >= SPACING {
                stations.push(Station::survey(track, segment.position(share), velocity));
                since_last -= SPACING;
            }
            since_last += velocity.length() / samples;
        }
    }
    pass_walls_on_one_side(&track.ground, &mut stations);
    stations
}

/// A trail that clips the end of a dividing wall has a few stations on the wrong side of it.
fn pass_walls_on_one_side(ground: &Ground, stations: &mut [Station]) {
    for crossing in 1..stations.len() {
        let (before, after) = stations.split_at_mut(crossing);
        let (last, first) = (before[crossing - 1], after[0]);
        let (way, distance) = (first.point - last.point).normalize_and_length();
        if ground.cast_wall(last.point + Vec3::Y * PROBE_HEIGHT, way, distance).is_none() {
            continue;
        }
        let starts_right = last.room.0 > first.room.0;
        let by_wall = |is_right: bool| {
            move |station: &&mut Station| {
                (if is_right { -station.room.0 } else { station.room.1 }) < CLEARANCE
            }
        };
        let before: Vec<_> = before.iter_mut().rev().take_while(by_wall(starts_right)).collect();
        let after: Vec<_> = after.iter_mut().take_while(by_wall(!starts_right)).collect();
        let (strays, is_right, kept) = if before.len() <= after.len() {
            (before, starts_right, first.room)
        } else {
            (after, !starts_right, last.room)
        };
        for Station { room, .. } in strays {
            *room = if is_right {
                (kept.0, kept.0.max(room.0 - 2.0 * CLEARANCE))
            } else {
                (kept.1.min(room.1 + 2.0 * CLEARANCE), kept.1)
            };
        }
    }
}

impl Station {
    pub fn is_gap(&self) -> bool {
        self.grip == 0.0
    }

    pub fn survey(track: &Track, near: Vec3, direction: Vec3) -> Self {
        let right = direction.cross(Vec3::Y).normalize_or(Vec3::Z);
        let Some(floor) = track.ground.floor_at(near, 3.0, HIGHEST_ABOVE_ROAD) else {
            return Self {
                point: near,
                right,
                room: (-6.0, 6.0),
                bank: 0.0,
                grip: 0.0,
                in_pit: false,
            };
        };
        let point = floor.point;
        let mut room = (
            CLEARANCE - width(&track.ground, &floor, -right),
            width(&track.ground, &floor, right) - CLEARANCE,
        );
        for prop in &track.props {
            let (offset, reach) = (prop.middle() - point, prop.reach());
            let solid = prop.blocks_cars || prop.mass.is_some();
            let across = offset.dot(right);
            let beside = (offset - right * across).with_y(0.0).length() < reach + 2.0 * SPACING
                && offset.y.abs() < prop.half_extents.y + 4.0;
            let (left_of_it, right_of_it) =
                (across - reach - 0.8 * CLEARANCE, across + reach + 0.8 * CLEARANCE);
            if solid && beside && left_of_it < room.1 && right_of_it > room.0 {
                let (on_left, on_right) = (left_of_it - room.0, room.1 - right_of_it);
                // The trail's own side is the same for each station beside the prop; the wider one may not be.
                let trail_passes =
                    across.abs() > reach && if across > 0.0 { on_left } else { on_right } > 0.0;
                let goes_left = if trail_passes { across > 0.0 } else { on_left > on_right };
                room = if goes_left { (room.0, left_of_it) } else { (right_of_it, room.1) };
            }
        }
        if room.0 > room.1 {
            room = (room.0.midpoint(room.1), room.0.midpoint(room.1));
        }
        let bank = -floor.normal.dot(right) / floor.normal.y.max(0.3);
        Self {
            point,
            right,
            room,
            bank,
            grip: floor.grip,
            in_pit: track.pits.iter().any(|pit| pit.contains(point)),
        }
    }
}

/// How far the road goes to one side before a wall, a drop, a step or a worse surface.
fn width(ground: &Ground, start: &GroundHit, side: Vec3) -> f32 {
    let mut floor = *start;
    for probe in 0..PROBES {
        let (reached, onward) = (
            probe as f32 * PROBE_STRIDE,
            side.reject_from_normalized(floor.normal).normalize_or(side),
        );
        if let Some(wall) =
            ground.cast_wall(floor.point + Vec3::Y * PROBE_HEIGHT, onward, PROBE_STRIDE)
        {
            return reached + wall;
        }
        match ground.floor_at(floor.point + onward * PROBE_STRIDE, 0.9, 0.9) {
            Some(next) if next.grip >= 0.95 * start.grip => floor = next,
            Some(_) => return (reached + PROBE_STRIDE).max(CLEARANCE),
            None => return reached,
        }
    }
    PROBES as f32 * PROBE_STRIDE
}
