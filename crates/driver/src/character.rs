//! How hard a driver tries.

use podium_model::track::{Difficulty, Opponent};

pub(crate) struct Character {
    pub roster: Opponent,
    /// The share of the car's top speed that it uses…
    pub pace: f32,
    /// …of its grip in corners…
    pub cornering: f32,
    /// …and of its brakes.
    pub braking: f32,
    /// How far it strays from a trail to straighten the line, in track units.
    pub freedom: f32,
}

impl Character {
    pub fn new(roster: Opponent, difficulty: Difficulty, random: &mut fastrand::Rng) -> Self {
        let (pace, cornering, braking, freedom) = match difficulty {
            Difficulty::Easy => (0.86, 0.56, 0.72, 4.0),
            Difficulty::Medium => (0.93, 0.67, 0.80, 7.0),
            Difficulty::Hard => (1.01, 0.78, 0.88, 10.0),
        };
        // Skill and the day's form are small beside the steps between difficulties.
        let talent =
            1.0 + 0.004 * (roster.skill.clamp(0, 5) - 3) as f32 + 0.008 * (random.f32() - 0.5);
        Self { roster, pace: pace * talent, cornering: cornering * talent, braking, freedom }
    }
}
