//! How far round the course a car has honestly come.

use bevy::prelude::*;
use podium_model::track::{Course, Fix, Pose, Route};
use podium_vehicle::{Motion, STEP};

use crate::Race;

/// Further than this from its part of the route, a car has left it.
const ON_ROUTE: f32 = 55.0;
/// A car may rejoin the route this many times further on than it drove, which allows for the short
/// cuts that a track has and its trails lack.
const SHORT_CUT_ALLOWANCE: f32 = 2.0;
/// A car off the route looks for it every so many steps.
const SEARCH_STEPS: u64 = 20;

#[derive(Component, Debug, Clone, Default)]
pub struct Progress {
    /// Along the route from the finish line, over all laps. Negative on the grid.
    pub distance: f64,
    /// Where on the route the car is, or last was.
    pub fix: Option<Fix>,
    pub wrong_way: bool,
    /// The distance one step earlier.
    pub(crate) before: f64,
    /// The length of its own path.
    pub(crate) driven: f64,
    /// How long it has been on a part of the route that it did not come by.
    pub(crate) astray_seconds: f32,
    driven_off_route: f32,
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
        Self { distance, before: distance, fix, ..default() }
    }

    /// Moves to a place on the route, the shorter way round.
    pub(crate) fn move_to(&mut self, route: &Route, fix: Fix) {
        let here = self.distance.rem_euclid(route.length.into()) as f32;
        self.distance += f64::from(route.advance(here, fix.along));
        (self.fix, self.driven_off_route, self.astray_seconds) = (Some(fix), 0.0, 0.0);
    }

    fn rejoin(&mut self, route: &Route, from: f32, position: Vec3) {
        let Some(fix) = route.locate(position).filter(|fix| fix.distance < ON_ROUTE / 2.0) else {
            return;
        };
        let gain = route.advance(from, fix.along);
        let skips_a_split =
            route.splits.iter().any(|&split| (0.0..gain).contains(&route.advance(from, split)));
        if gain < ON_ROUTE
            || (gain < SHORT_CUT_ALLOWANCE * self.driven_off_route + ON_ROUTE && !skips_a_split)
        {
            self.move_to(route, fix);
        } else {
            self.astray_seconds += SEARCH_STEPS as f32 * STEP;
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

pub(crate) fn follow_route(race: Res<Race>, mut cars: Query<(&mut Progress, &Motion)>) {
    for (mut progress, motion) in &mut cars {
        let moved = motion.position.distance(motion.before.position);
        progress.driven += f64::from(moved);
        progress.before = progress.distance;
        let (Some(route), Some(last)) = (&race.course().route, progress.fix) else { continue };
        match route.locate_near(motion.position, last.along).filter(|fix| fix.distance < ON_ROUTE) {
            Some(fix) => {
                progress.move_to(route, fix);
                progress.watch_direction(motion, fix.direction);
            }
            None => {
                progress.driven_off_route += moved;
                if race.steps.is_multiple_of(SEARCH_STEPS) {
                    progress.rejoin(route, last.along, motion.position);
                }
            }
        }
    }
}
