//! Trails as drivers need them: evenly spaced, on the road, and with the free space across it.

use std::sync::OnceLock;

use bevy::math::cubic_splines::{CubicCardinalSpline, CubicGenerator};
use bevy::prelude::*;
use podium_model::track::{Ground, GroundHit, Paths, STEEP_ROAD, Track};

use crate::openings::Openings;
use crate::tuning::{LINE, SURVEY};

/// A point of a trail.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Station {
    pub point: Vec3,
    /// The road's normal, as the wheels feel it.
    pub up: Vec3,
    /// Along the road, and of length 1.
    pub right: Vec3,
    /// The stretches to the right of the point where nothing stands.
    pub openings: Openings,
    /// 0 over a gap.
    pub grip: f32,
    /// Beside a gap, how much further the road goes towards it.
    pub overhang: f32,
    pub in_pit: bool,
}

impl Station {
    pub fn is_gap(&self) -> bool {
        self.grip == 0.0
    }

    pub fn is_steep(&self) -> bool {
        self.up.y < STEEP_ROAD
    }

    /// Whether it is banked so much that a fast car is held to it.
    pub fn is_banked(&self) -> bool {
        self.right.y.abs() > SURVEY.bank
    }

    pub fn forward(&self) -> Vec3 {
        self.up.cross(self.right)
    }

    pub fn over_gap(point: Vec3, direction: Vec3) -> Self {
        Self {
            point,
            up: Vec3::Y,
            right: direction.cross(Vec3::Y).normalize_or(Vec3::Z),
            openings: Openings::between(-SURVEY.gap_reach, SURVEY.gap_reach),
            grip: 0.0,
            overhang: 0.0,
            in_pit: false,
        }
    }

    /// On the road that is nearest to a point.
    pub fn near(track: &Track, point: Vec3, direction: Vec3) -> Self {
        let ground = &track.ground;
        let Some(road) = ground.road_near(point) else { return Self::over_gap(point, direction) };
        let felt = ground.cast_wheel(road.point + road.normal, -road.normal, 1.5, direction);
        let up = felt.map_or(road.normal, |felt| felt.normal);
        let right = direction.cross(up).normalize_or(up.any_orthonormal_vector());
        Self {
            point: road.point,
            up,
            right,
            openings: openings(ground, &GroundHit { normal: up, ..road }, right),
            grip: road.grip,
            overhang: 0.0,
            in_pit: track.pits.iter().any(|pit| pit.contains(road.point)),
        }
    }
}

/// Where a station is to be, and the way that its trail leads there.
type Mark = (Vec3, Vec3);

/// Each trail's stations. They are worked out a few in each step, or all at once for a trail that
/// is taken before its turn.
#[derive(Resource, Default)]
pub(crate) struct Surveys {
    trails: Vec<OnceLock<Vec<Station>>>,
    /// The trail whose turn it is, with its marks and its stations so far.
    next: usize,
    marks: Vec<Mark>,
    stations: Vec<Station>,
}

impl Surveys {
    pub fn new(paths: Option<&Paths>) -> Self {
        Self {
            trails: paths.iter().flat_map(|paths| &paths.trails).map(|_| OnceLock::new()).collect(),
            ..default()
        }
    }

    pub fn stations(&self, track: &Track, paths: &Paths, trail: usize) -> &[Station] {
        self.trails[trail].get_or_init(|| survey(track, &paths.trails[trail].points))
    }

    pub fn work_ahead(&mut self, track: &Track, paths: &Paths) {
        let Some(trail) = self.trails.get(self.next) else { return };
        if trail.get().is_none() {
            if self.stations.is_empty() {
                self.marks = marks(&paths.trails[self.next].points);
            }
            let marks = self.marks[self.stations.len()..].iter().take(SURVEY.stations_a_step);
            self.stations.extend(marks.map(|&(point, way)| Station::near(track, point, way)));
            if self.stations.len() < self.marks.len() {
                return;
            }
            fly_over_ditches(&mut self.stations);
            trail.get_or_init(|| self.stations.clone());
        }
        self.stations.clear();
        self.next += 1;
    }
}

/// Stations along a smooth curve through some points.
pub(crate) fn survey(track: &Track, points: &[Vec3]) -> Vec<Station> {
    let mut stations: Vec<_> =
        marks(points).into_iter().map(|(point, way)| Station::near(track, point, way)).collect();
    fly_over_ditches(&mut stations);
    stations
}

fn marks(points: &[Vec3]) -> Vec<Mark> {
    let Ok(curve) = CubicCardinalSpline::new_catmull_rom(points.iter().copied()).to_curve() else {
        return Vec::new();
    };
    let (mut marks, mut since_last) = (Vec::new(), SURVEY.spacing);
    for (segment, pair) in curve.segments().iter().zip(points.windows(2)) {
        let chord = pair[1] - pair[0];
        let samples = (chord.length() * 2.0).ceil();
        for share in (0..samples as usize).map(|sample| sample as f32 / samples) {
            let velocity = segment.velocity(share);
            // Beside a much longer segment the curve doubles back.
            if velocity.dot(chord) <= 0.0 {
                continue;
            }
            if since_last >= SURVEY.spacing {
                marks.push((segment.position(share), velocity));
                since_last -= SURVEY.spacing;
            }
            since_last += velocity.length() / samples;
        }
    }
    marks
}

/// How much higher `to` lies than the road from `from` leads. It is 0 across a crease.
fn ledge(from: &Station, to: &Station) -> f32 {
    let [by_first, by_second] = [from.up, to.up].map(|up| (to.point - from.point).dot(up));
    by_first.min(by_second).max(0.0) + by_first.max(by_second).min(0.0)
}

/// Floor that ends in a cliff is no way on: it is part of a gap.
fn fly_over_ditches(stations: &mut [Station]) {
    let mut lip = None;
    for index in 1..stations.len() {
        let (before, here) = (stations[index - 1], stations[index]);
        if before.is_gap() || before.is_steep() {
            continue;
        }
        let ledge = ledge(&before, &here);
        if here.is_gap() || ledge < -SURVEY.cliff {
            lip = lip.filter(|lip| index - lip < SURVEY.longest_ditch).or(Some(index - 1));
        } else if let Some(lip) = lip.filter(|lip| index - lip <= SURVEY.longest_ditch)
            && ledge > 2.0 * SURVEY.cliff
        {
            let from = stations[lip].point;
            for (at, station) in stations.iter_mut().enumerate().take(index).skip(lip + 1) {
                let height = from.y.lerp(here.point.y, (at - lip) as f32 / (index - lip) as f32);
                *station = Station::over_gap(station.point.with_y(height), station.forward());
            }
        }
    }
}

/// How far the road goes on from a station towards the gap at `towards`.
pub(crate) fn overhang(ground: &Ground, station: &Station, towards: Vec3) -> f32 {
    let level = (towards - station.point).with_y(0.0);
    let way = level.with_y(-level.dot(station.up) / station.up.y.max(0.3));
    let (mut on, mut off) = (0.0, 1.0);
    for _ in 0..4 {
        let share = (on + off) / 2.0;
        match ground.floor_at(station.point + way * share, 1.5, 1.0) {
            Some(_) => on = share,
            None => off = share,
        }
    }
    on * way.length()
}

/// The road's width at a point, less all that stands on it half a spacing before and after.
fn openings(ground: &Ground, road: &GroundHit, right: Vec3) -> Openings {
    let reach = SURVEY.stride * SURVEY.strides as f32;
    let forward = road.normal.cross(right);
    let half = right.abs() * reach + forward.abs() * SURVEY.spacing + road.normal.abs() * 8.0;
    let walls = ground.walls_within(road.point - half, road.point + half);
    // The faces of a road that twists are far from flat, and least so at its edges.
    let is_twisted = right.y.abs() > SURVEY.bank / 2.0;
    let used = if right.y.abs() > SURVEY.bank { SURVEY.twisted_reach } else { reach };
    let mut openings = Openings::between(-used, used);
    let [ledge, evenness] =
        if is_twisted { SURVEY.twisted } else { [SURVEY.ledge, SURVEY.least_evenness] };
    for side in [-1.0, 1.0] {
        let mut close = |from: f32, to: f32| {
            openings.close((side * from).min(side * to), (side * from).max(side * to))
        };
        let mut floor = *road;
        for stride in 0..SURVEY.strides {
            let reached = stride as f32 * SURVEY.stride;
            let outwards =
                (right * side).reject_from_normalized(floor.normal).normalize_or(right * side);
            let frame =
                Mat3::from_cols(floor.normal.cross(outwards), floor.normal, outwards).transpose();
            for wall in &walls {
                if let Some((from, to)) =
                    span_in_stride(wall.map(|corner| frame * (corner - floor.point)))
                {
                    close(reached + from, reached + to);
                }
            }
            let next = floor.point + outwards * SURVEY.stride;
            match ground.floor_under(next, road.normal, ledge, ledge) {
                Some(next) if next.grip < SURVEY.least_grip * road.grip => {
                    close((reached + SURVEY.stride).max(LINE.clearance), 2.0 * reach);
                    break;
                }
                Some(next) if next.normal.dot(road.normal) > evenness => floor = next,
                _ => {
                    // Where the trail itself crosses rough ground, the rough beside it is no worse.
                    let is_rough = ground
                        .floor_under(next, road.normal, SURVEY.stride, 2.0 * SURVEY.stride)
                        .is_some();
                    let least = if is_rough { SURVEY.rough_reach } else { 0.0 };
                    close((reached + SURVEY.stride / 2.0).max(least), 2.0 * reach);
                    break;
                }
            }
        }
    }
    openings
}

/// From where to where across a stride a triangle is in a car's way. Its corners are in the
/// stride's frame: x along the road, y up and z across.
fn span_in_stride(triangle: [Vec3; 3]) -> Option<(f32, f32)> {
    let low = Vec3::new(-0.55 * SURVEY.spacing, SURVEY.body_heights[0], 0.0);
    let high = Vec3::new(0.55 * SURVEY.spacing, SURVEY.body_heights[1], SURVEY.stride);
    let [a, b, c] = triangle;
    if a.min(b).min(c).cmpgt(high).any() || a.max(b).max(c).cmplt(low).any() {
        return None;
    }
    let mut outline = triangle.to_vec();
    for axis in 0..3 {
        outline = clipped(&outline, |point| point[axis] - low[axis]);
        outline = clipped(&outline, |point| high[axis] - point[axis]);
    }
    let across = outline.iter().map(|point| (point.z, point.z));
    across.reduce(|span, point| (span.0.min(point.0), span.1.max(point.1)))
}

/// The part of a convex outline where `depth` is not negative.
fn clipped(outline: &[Vec3], depth: impl Fn(Vec3) -> f32) -> Vec<Vec3> {
    let mut kept = Vec::with_capacity(outline.len() + 1);
    for (index, &from) in outline.iter().enumerate() {
        let to = outline[(index + 1) % outline.len()];
        if depth(from) >= 0.0 {
            kept.push(from);
        }
        if (depth(from) >= 0.0) != (depth(to) >= 0.0) {
            kept.push(from.lerp(to, depth(from) / (depth(from) - depth(to))));
        }
    }
    kept
}
