//! Whether a race is still getting anywhere.

use podium_race::{Laps, Progress};
use podium_vehicle::STEP_RATE;

use crate::Sim;

/// A car that gains less than this much of the route in this many seconds will not finish.
const MIN_HEADWAY: f64 = 300.0;
const PATIENCE: u64 = 60;

/// How far each car has got.
#[derive(Default)]
pub struct Headway(Vec<f64>);

impl Headway {
    /// Call it after each step. It is false once every car has finished or has stopped getting
    /// anywhere, but gives none up before `min_seconds` after the green light.
    pub fn goes_on(&mut self, sim: &Sim, min_seconds: f64) -> bool {
        let mut racing = (0..sim.cars.len()).filter(|&car| sim.get::<Laps>(car).finished.is_none());
        if !sim.race().steps.is_multiple_of(PATIENCE * STEP_RATE as u64) {
            return racing.next().is_some();
        }
        self.0.resize(sim.cars.len(), 0.0);
        let gains = racing.map(|car| {
            let (distance, before) = (sim.get::<Progress>(car).distance, self.0[car]);
            self.0[car] = distance.max(before);
            distance - before
        });
        gains
            .reduce(f64::max)
            .is_some_and(|gain| gain >= MIN_HEADWAY || sim.race().time() < min_seconds)
    }
}
