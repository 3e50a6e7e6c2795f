//! A driver's random numbers. Each use has its own, so that a small change to the car, which moves
//! one draw by a step, does not deal all later ones anew.

use podium_race::Race;

#[derive(Clone)]
pub(crate) struct RandomStreams {
    pub form: fastrand::Rng,
    pub tactics: fastrand::Rng,
    /// `None` for a driver who always takes the best trail.
    pub routing: Option<fastrand::Rng>,
    mistakes: u64,
}

impl RandomStreams {
    pub fn new(race: &Race, car: usize) -> Self {
        let mut seeds = race.random_for(car, 1);
        Self {
            form: seeds.fork(),
            tactics: seeds.fork(),
            routing: Some(seeds.fork()),
            mistakes: seeds.u64(..),
        }
    }

    /// From 0 to 1, and the same whenever the car comes to this stretch of the race.
    pub fn of_stretch(&self, stretch: i64) -> f32 {
        let mixed = fastrand::Rng::with_seed(stretch as u64).u64(..) ^ self.mistakes;
        fastrand::Rng::with_seed(mixed).f32()
    }
}
