//! One car, as its driver knows it.

use podium_model::track::Paths;
use podium_race::{Block, Laps, PIT_SPEED, Progress, Race};
use podium_vehicle::{Damage, Motion, Vehicle};

use crate::survey::Surveys;
use crate::tuning::ROUTING;

#[derive(Clone, Copy)]
pub(crate) struct Cockpit<'a> {
    pub race: &'a Race,
    pub paths: &'a Paths,
    pub surveys: &'a Surveys,
    pub blocks: &'a [Block],
    pub number: usize,
    pub vehicle: &'a Vehicle,
    pub motion: &'a Motion,
    pub progress: &'a Progress,
    pub laps: &'a Laps,
    pub damage: &'a Damage,
}

impl Cockpit<'_> {
    fn has_far_to_go(&self) -> bool {
        let lap = self.race.course().route.as_ref().map_or(0.0, |route| f64::from(route.length));
        let last_stop = lap * (f64::from(self.race.rules.laps) - ROUTING.last_stop);
        self.laps.finished.is_none() && self.progress.distance < last_stop
    }

    /// Whether it should head for the pits.
    pub fn needs_pit(&self) -> bool {
        self.has_far_to_go() && self.damage.overall() > ROUTING.worth_a_stop
    }

    /// Whether it should go slowly through them. Once it has slowed, it stays until it is whole.
    pub fn stops_in_pit(&self) -> bool {
        let is_slow = self.motion.velocity.length() < PIT_SPEED;
        self.needs_pit() || (self.has_far_to_go() && is_slow && self.damage.overall() > 0.01)
    }

    /// In track units.
    pub fn gravity(&self) -> f32 {
        self.vehicle.spec.gravity * self.vehicle.spec.step_scale
    }
}
