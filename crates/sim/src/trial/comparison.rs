//! Where on the lap one car gains on another.

use bevy::prelude::*;
use serde::Serialize;

use super::laps::{LapTimes, mean_and_spread};
use crate::Ghost;

/// Between the points, in track units.
const SPACING: f32 = 10.0;
/// A corner turns faster than this, in radians for each track unit, and further than this in all.
const MIN_CURVATURE: f32 = 1.0 / 900.0;
const MIN_TURN: f32 = 0.35;
/// Its curvature is measured over so many points each way.
const SMOOTHING: usize = 4;
/// This share of a straight belongs to the corner before it, and the braking to the next.
const EXIT_SHARE: f32 = 0.6;
/// No smaller difference in a section is called significant, in seconds.
const MIN_DIFFERENCE: f64 = 0.015;

/// Both laps at one place.
#[derive(Debug, Clone, Copy)]
pub struct LapPoint {
    /// From the finish line, in track units.
    pub distance: f32,
    /// On the first lap's line.
    pub position: Vec3,
    /// Each one's speed.
    pub kmh: [f32; 2],
    /// How many seconds the second is ahead by.
    pub gain: f32,
}

/// A corner, from its braking to well after its exit.
#[derive(Debug, Clone, Serialize)]
pub struct Section {
    /// Such as `Turn 3, left`.
    pub name: String,
    /// From the finish line, in track units.
    pub from: f32,
    /// The next one begins there.
    pub to: f32,
    /// The first's time.
    pub a_s: f64,
    /// The second's.
    pub b_s: f64,
    /// The second's less the first's.
    pub difference_s: f64,
    /// Whether that is more than their spreads together.
    pub significant: bool,
    /// The first's lowest speed.
    pub a_min_kmh: f32,
    /// The second's.
    pub b_min_kmh: f32,
    /// The middle of the corner.
    #[serde(skip)]
    pub apex: Vec3,
}

/// Two cars' laps of one track, side by side.
#[derive(Debug, Clone)]
pub struct LapComparison {
    /// The first and the second.
    pub laps: [LapTimes; 2],
    /// All the way round.
    pub points: Vec<LapPoint>,
    /// Their differences add up to that of the laps.
    pub sections: Vec<Section>,
}

/// A lap begins and ends at the line, wherever its frames do.
fn time_at(lap: &Ghost, distance: f32, length: f32) -> f64 {
    let within = || lap.time_at(distance).unwrap_or(lap.seconds());
    f64::from(if distance <= 0.0 {
        0.0
    } else if distance >= length {
        lap.seconds()
    } else {
        within()
    })
}

impl LapComparison {
    /// Of laps of one track in one direction.
    pub fn new(laps: [LapTimes; 2]) -> Self {
        let line = laps[0].typical();
        let length = line.frames.last().map_or(0.0, |frame| frame.distance).clamp(SPACING, 1e6);
        let count = (length / SPACING) as usize;
        let distances = Vec::from_iter((0..=count).map(|at| length * (at as f32 / count as f32)));
        let pose = |distance: f32| {
            let time = (time_at(line, distance, length) as f32).min(line.seconds() - 1e-3);
            line.pose_at(time).unwrap_or_default()
        };
        let mean = |own: &LapTimes, of: &dyn Fn(&Ghost) -> f64| {
            mean_and_spread(own.laps.iter().map(of)).0 as f32
        };
        let point = |&distance: &f32| {
            let [a, b] =
                laps.each_ref().map(|own| mean(own, &|lap| time_at(lap, distance, length)));
            let inside = distance.min(length - SPACING).max(SPACING);
            let speed = |lap: &Ghost| lap.speed_at(inside).unwrap_or_default().into();
            let kmh = laps.each_ref().map(|own| own.kmh * mean(own, &speed));
            LapPoint { distance, position: pose(distance).translation, kmh, gain: a - b }
        };
        let points = Vec::from_iter(distances.iter().map(point));
        let rotations = Vec::from_iter(distances.iter().map(|&own| pose(own).rotation));
        let sections = sections(&laps, &points, &corners(&rotations));
        Self { laps, points, sections }
    }

    /// The second's lap less the first's, in seconds.
    pub fn difference(&self) -> f64 {
        self.laps[1].seconds - self.laps[0].seconds
    }

    /// Fits the lap from above into a picture. The function says how far from its middle a place is.
    pub fn map(&self, size: Vec2) -> impl Fn(Vec3) -> Vec2 + use<> {
        let places = self.points.iter().map(|own| own.position.xz());
        let bounds = places.fold(Rect::EMPTY, |all, own| all.union_point(own));
        let scale = (size / bounds.size().max(Vec2::ONE)).min_element();
        move |place| (place.xz() - bounds.center()) * scale
    }

    /// How fast the second gains at each point, from −1, where it loses most, to 1.
    pub fn gain_rates(&self) -> Vec<f32> {
        let gain = |at: usize| self.points[at.min(self.points.len() - 1)].gain;
        let rates = Vec::from_iter(
            (0..self.points.len()).map(|at| gain(at + 2) - gain(at.saturating_sub(2))),
        );
        let most = rates.iter().fold(MIN_DIFFERENCE as f32, |most, own| most.max(own.abs()));
        rates.into_iter().map(|own| own / most).collect()
    }
}

/// The first and the last point of each, and whether it is to the left. They are turns about the
/// car's own up, so a loop is none.
fn corners(rotations: &[Quat]) -> Vec<(usize, usize, bool)> {
    let turns = Vec::from_iter(rotations.windows(2).map(|pair| {
        let nose = pair[0].inverse() * pair[1] * Vec3::X;
        ops::atan2(-nose.z, nose.x)
    }));
    let side = |at: usize| {
        let near = &turns[at.saturating_sub(SMOOTHING)..turns.len().min(at + SMOOTHING + 1)];
        let curvature = near.iter().sum::<f32>() / near.len() as f32 / SPACING;
        (curvature.abs() > MIN_CURVATURE).then_some(curvature > 0.0)
    };
    let all = Vec::from_iter(0..turns.len());
    let runs = all.chunk_by(|&a, &b| side(a) == side(b));
    let long = runs.filter(|run| run.iter().map(|&at| turns[at]).sum::<f32>().abs() > MIN_TURN);
    long.filter_map(|run| Some((run[0], run[run.len() - 1], side(run[0])?))).collect()
}

fn sections(
    laps: &[LapTimes; 2],
    points: &[LapPoint],
    corners: &[(usize, usize, bool)],
) -> Vec<Section> {
    let (length, mut from) = (points[points.len() - 1].distance, 0);
    let section = |(number, &(first, last, is_left)): (usize, &(usize, usize, bool))| {
        let exit =
            |next: &(usize, usize, bool)| last + ((next.0 - last) as f32 * EXIT_SHARE) as usize;
        let to = corners.get(number + 1).map_or(points.len() - 1, exit);
        let own = &points[std::mem::replace(&mut from, to)..=to];
        let (from, to) = (own[0].distance, own[own.len() - 1].distance);
        let through = |lap: &Ghost| time_at(lap, to, length) - time_at(lap, from, length);
        let [a, b] = laps.each_ref().map(|own| mean_and_spread(own.laps.iter().map(through)));
        let slowest = |car: usize| own.iter().map(|point| point.kmh[car]).fold(f32::MAX, f32::min);
        Section {
            name: format!("Turn {}, {}", number + 1, if is_left { "left" } else { "right" }),
            from,
            to,
            a_s: a.0,
            b_s: b.0,
            difference_s: b.0 - a.0,
            significant: (b.0 - a.0).abs() > (a.1 + b.1).max(MIN_DIFFERENCE),
            a_min_kmh: slowest(0),
            b_min_kmh: slowest(1),
            apex: points[first.midpoint(last)].position,
        }
    };
    corners.iter().enumerate().map(section).collect()
}
