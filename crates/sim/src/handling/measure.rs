//! A car's figures, from nothing but where it was and when.

use bevy::prelude::*;
use podium_model::car::GRAVITY;
use podium_model::ghost::Moment;
use podium_model::track::Ground;
use serde::Serialize;

/// Differences are taken over at least this many seconds to each side, because positions are rounded.
pub(super) const SPAN: f32 = 0.1;
/// The width of a band of speed, in km/h.
const BAND: f32 = 50.0;
const MAX_BANDS: usize = 12;
/// More than this is a crash or a respawn, in m/s².
const HARDEST: f32 = 12.0 * GRAVITY;
/// Higher than it rides by this much, in track units, a car is in the air.
const AIRBORNE: f32 = 0.8;
/// A figure needs this many moments.
const FEWEST: usize = 3;
/// Fewer than this are brushes with a wall as often as they are braking.
const FEWEST_BRAKING: usize = 15;

/// Each is near the most that was seen, since no driver is at the limit all the time. `None` for
/// what never happened.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Handling {
    /// In m/s², from 0 to 50 km/h, from 50 to 100, and so on.
    pub acceleration_by_speed: Vec<Option<f32>>,
    /// The most that was reached.
    pub top_speed_kmh: Option<f32>,
    /// Whether it was held, and so is the car's limit and not the track's.
    pub holds_top_speed: bool,
    /// In units of 9.81 m/s².
    pub braking_g: Option<f32>,
    /// Sideways, in units of 9.81 m/s².
    pub cornering_g: Option<f32>,
    /// Of the origin over the road, in track units.
    pub ride_height: Option<f32>,
    /// In m/s².
    pub gravity_in_flight: Option<f32>,
}

/// In metres and seconds.
struct Instant {
    velocity: Vec3,
    acceleration: Vec3,
    up: Vec3,
    /// The least and the most of its span over the road, in track units.
    heights: [f32; 2],
}

fn quantile(values: impl Iterator<Item = f32>, share: f32) -> Option<f32> {
    let mut values: Vec<_> = values.filter(|value| value.is_finite()).collect();
    values.sort_by(f32::total_cmp);
    (values.len() >= FEWEST).then(|| values[((values.len() - 1) as f32 * share).round() as usize])
}

/// The moments that are at least [`SPAN`] apart.
pub(super) fn spaced(moments: &[Moment]) -> Vec<Moment> {
    let mut kept = moments.to_vec();
    kept.dedup_by(|next, last| next.time - last.time < 0.98 * SPAN);
    kept
}

impl Handling {
    /// `scale` is the car's number of track units in a metre.
    pub fn measure(moments: &[Moment], ground: &Ground, scale: f32) -> Self {
        let height = |Moment { pose, .. }: &Moment| {
            let road = ground.floor_under(pose.position, pose.up(), 1.5, 30.0);
            road.map_or(f32::INFINITY, |road| (pose.position - road.point).dot(road.normal))
        };
        let moments: Vec<_> =
            spaced(moments).into_iter().map(|moment| (moment, height(&moment))).collect();
        let instant = |three: &[(Moment, f32)]| {
            let [before, now, after] = [0, 1, 2].map(|at| three[at].0);
            let [into, out] = [(before, now), (now, after)].map(|(from, to)| {
                (to.pose.position - from.pose.position) / (to.time - from.time) / scale
            });
            let heights = three.iter().map(|(_, height)| *height);
            Instant {
                velocity: into.midpoint(out),
                acceleration: (out - into) * 2.0 / (after.time - before.time),
                up: now.pose.up(),
                heights: [
                    heights.clone().fold(f32::INFINITY, f32::min),
                    heights.fold(0.0, f32::max),
                ],
            }
        };
        let all: Vec<_> = moments
            .windows(3)
            .map(instant)
            .filter(|now| now.acceleration.length() < HARDEST && now.velocity.length() > 1.0)
            .collect();
        let ride_height =
            quantile(all.iter().map(|now| now.heights[0].midpoint(now.heights[1])), 0.5);
        let clear = ride_height.unwrap_or(0.0) + AIRBORNE;
        let gravity = quantile(
            all.iter().filter(|now| now.heights[0] > clear).map(|now| -now.acceleration.y),
            0.5,
        );
        // On a slope or a bank, gravity would be taken for the car's doing.
        let level = || all.iter().filter(|now| now.heights[1] < clear && now.up.y > 0.995);
        let along = |now: &Instant| now.acceleration.dot(now.velocity.normalize());
        let across =
            |now: &Instant| now.acceleration.dot(now.velocity.normalize().cross(now.up)).abs();
        let kmh = |now: &Instant| now.velocity.length() * 3.6;
        let top = quantile(all.iter().map(kmh), 0.995);
        let bands = ((top.unwrap_or(0.0) / BAND) as usize + 1).min(MAX_BANDS);
        let in_band =
            |band| level().filter(move |now| (kmh(now) / BAND) as usize == band).map(along);
        let losses = level().map(|now| -along(now) / GRAVITY).filter(|&loss| loss > 0.2);
        let at_top = |now: &&Instant| {
            top.is_some_and(|top| kmh(now) > 0.985 * top) && along(now).abs() < 0.4
        };
        Self {
            acceleration_by_speed: (0..bands)
                .map(|band| quantile(in_band(band).filter(|&gain| gain > 0.5), 0.8))
                .collect(),
            top_speed_kmh: top,
            holds_top_speed: all.iter().filter(at_top).count() * 50 > all.len(),
            braking_g: quantile(losses.clone(), 0.85).filter(|_| losses.count() >= FEWEST_BRAKING),
            cornering_g: quantile(
                level().map(|now| across(now) / GRAVITY).filter(|&pull| pull > 0.2),
                0.9,
            ),
            ride_height,
            gravity_in_flight: gravity,
        }
    }

    /// Each figure under its heading, beside another's.
    pub fn beside(&self, other: &Self) -> Vec<(String, [Option<f32>; 2])> {
        let both = |heading: String, figure: &dyn Fn(&Self) -> Option<f32>| {
            (heading, [self, other].map(figure))
        };
        let bands = (0..self.acceleration_by_speed.len()).map(|band| {
            let from = band as f32 * BAND;
            both(format!("{from} to {} km/h, m/s²", from + BAND), &|own| {
                *own.acceleration_by_speed.get(band)?
            })
        });
        let others = [
            both("Top speed, km/h".into(), &|own| own.top_speed_kmh),
            both("Braking, g".into(), &|own| own.braking_g),
            both("Cornering, g".into(), &|own| own.cornering_g),
            both("Ride height".into(), &|own| own.ride_height),
            both("Gravity in flight, m/s²".into(), &|own| own.gravity_in_flight),
        ];
        bands.chain(others).collect()
    }
}
