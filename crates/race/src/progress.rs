//! How far round the course a car has honestly come.

use bevy::prelude::*;
use podium_model::guesses::HIGHEST_ABOVE_ROAD;
use podium_model::track::{Course, Fix, Pose, Route};
use podium_vehicle::{Motion, STEP, Vehicle};

use crate::Race;

/// Further than this from its part of the route, a car has left it.
const ON_ROUTE: f32 = 55.0;
/// A car may rejoin the route this many times further on than it drove, which allows for the short
/// cuts that a track has and its trails lack.
const SHORT_CUT_ALLOWANCE: f32 = 2.0;
/// A car off the route looks for it every so many steps.
const SEARCH_STEPS: u64 = 20;
/// A car that is this far under the route is on another road.
const UNDER_ROUTE: f32 = HIGHEST_ABOVE_ROAD + 1.0;

/// How far round the course a car is.
#[derive(Component, Debug, Clone, Default)]
pub struct Progress {
    /// Along the route from the finish line, over all laps. Negative on the grid.
    pub distance: f64,
    /// Where on the route the car is, or last was.
    pub fix: Option<Fix>,
    /// Whether it is being driven backwards round it.
    pub wrong_way: bool,
    /// The distance one step earlier.
    pub(crate) before: f64,
    /// How far on it has come since a high flight took it off the route.
    flown: f32,
    /// The length of its own path.
    pub(crate) driven: f64,
    /// How long it has been on a part of the route that it did not come by.
    pub(crate) astray_seconds: f32,
    /// The distance at which it last had its wheels on the route.
    pub(crate) last_on_road: f64,
    /// The greatest distance since it was last put down, and how far it has driven since.
    furthest: f64,
    driven_in_vain: f32,
    /// Whether any of that was off the road.
    went_off_road: bool,
    /// Positive while it goes backwards, and negative while it goes forwards.
    backwards_seconds: f32,
}

impl Progress {
    pub(crate) fn on_grid(course: &Course, pose: Pose) -> Self {
        let fix = course
            .route
            .as_ref()
            .and_then(|route| route.locate_facing(pose.position, pose.forward()));
        let distance = course
            .route
            .as_ref()
            .zip(fix)
            .map_or(0.0, |(route, fix)| route.advance(0.0, fix.along).into());
        Self {
            distance,
            before: distance,
            last_on_road: distance,
            furthest: distance,
            fix,
            ..default()
        }
    }

    /// What it is ranked by, so that it loses no place while it flies.
    pub(crate) fn reached(&self) -> f64 {
        self.distance + f64::from(self.flown)
    }

    /// Moves to a place on the route, the shorter way round.
    fn move_to(&mut self, route: &Route, fix: Fix) {
        self.distance += f64::from(route.advance(along(route, self.distance), fix.along));
        self.fix = Some(fix);
        (self.astray_seconds, self.flown) = (0.0, 0.0);
        if self.distance > self.furthest {
            self.furthest = self.distance;
            self.driven_in_vain = 0.0;
            self.went_off_road = false;
        }
    }

    /// Starts afresh where a respawn has put the car.
    pub(crate) fn put_at(&mut self, route: &Route, fix: Fix) {
        self.distance = self.last_on_road;
        self.furthest = f64::NEG_INFINITY;
        self.move_to(route, fix);
        self.before = self.distance;
        self.last_on_road = self.distance;
    }

    /// Takes a distance that has been measured elsewhere.
    pub fn jump_to(&mut self, course: &Course, distance: f64) {
        (self.distance, self.before, self.furthest) = (distance, distance, distance);
        if let Some((route, fix)) = course.route.as_ref().zip(self.fix.as_mut()) {
            fix.along = along(route, distance);
        }
    }

    /// Looks for another part of the route that the car is driving along. `own` is how far it is
    /// from its own part, if it is still on that.
    fn rejoin(&mut self, route: &Route, motion: &Motion, own: Option<f32>) {
        let heading = motion.forward() + motion.velocity / 5.0;
        let reach = own.unwrap_or(f32::INFINITY).min(ON_ROUTE / 2.0);
        let Some(fix) = route.locate_facing(motion.position, heading) else { return };
        if fix.distance > reach || fix.direction.dot(heading.normalize_or_zero()) < 0.5 {
            return;
        }
        let step = route.advance(along(route, self.distance), fix.along);
        let gain = (self.distance - self.furthest) as f32 + step;
        let from = along(route, self.furthest);
        let skips_a_split =
            route.splits.iter().any(|&split| (0.0..gain).contains(&route.advance(from, split)));
        let allowance = match (self.went_off_road, skips_a_split) {
            (true, true) => 0.0,
            (false, false) => SHORT_CUT_ALLOWANCE,
            _ => 1.0,
        };
        if gain > allowance * self.driven_in_vain + ON_ROUTE {
            self.astray_seconds += SEARCH_STEPS as f32 * STEP;
        } else if own.is_none() || step > 0.0 {
            self.move_to(route, fix);
        }
    }

    fn watch_direction(&mut self, motion: &Motion, direction: Vec3) {
        let speed = motion.velocity.dot(direction);
        if speed < -5.0 && motion.forward().dot(direction) < -0.3 {
            self.backwards_seconds = self.backwards_seconds.max(0.0) + STEP;
            self.wrong_way |= self.backwards_seconds > 1.0;
        } else if speed > 2.0 {
            self.backwards_seconds = self.backwards_seconds.min(0.0) - STEP;
            self.wrong_way &= self.backwards_seconds > -0.4;
        }
    }
}

fn along(route: &Route, distance: f64) -> f32 {
    distance.rem_euclid(route.length.into()) as f32
}

pub(crate) fn follow_route(race: Res<Race>, mut cars: Query<(&mut Progress, &Motion, &Vehicle)>) {
    for (mut progress, motion, vehicle) in &mut cars {
        let moved = motion.position.distance(motion.before.position);
        progress.driven += f64::from(moved);
        progress.driven_in_vain += moved;
        progress.went_off_road |= vehicle.share_off_road() > 0.5;
        progress.before = progress.distance;
        let (Some(route), Some(last)) = (&race.course().route, progress.fix) else { continue };
        let is_down = vehicle.wheels_down() > 0;
        let near =
            route.locate_near(motion.position, last.along).filter(|fix| fix.distance < ON_ROUTE);
        if let Some(fix) = near {
            progress.move_to(route, fix);
            progress.watch_direction(motion, fix.direction);
            if is_down && fix.point.y - motion.position.y < UNDER_ROUTE {
                progress.last_on_road = progress.distance;
            }
        } else if !is_down || progress.flown > 0.0 {
            let way = last.direction.with_y(0.0).normalize_or_zero();
            progress.flown += (motion.position - motion.before.position).dot(way);
        }
        progress.last_on_road = progress.last_on_road.min(progress.distance);
        let is_following = near.is_some_and(|fix| fix.direction.dot(motion.velocity) > -5.0);
        if !is_following && is_down && race.steps.is_multiple_of(SEARCH_STEPS) {
            progress.rejoin(route, motion, near.map(|fix| fix.distance));
            progress.flown = 0.0;
        }
    }
}
