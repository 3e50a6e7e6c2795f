//! Mistakes that can be seen from the next car.

use crate::character::Character;
use crate::cockpit::Cockpit;
use crate::line::Line;
use crate::random::RandomStreams;
use crate::tuning::MISTAKES;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Mistake {
    /// The race's time at which it is over.
    pub ends: f64,
    /// The outside of the bend: 1 is the right.
    pub side: f32,
    /// What the car slows to.
    pub speed: f32,
}

impl Mistake {
    /// Chance decides by the place, so that a faster car meets the same luck.
    pub fn risk(
        line: &Line,
        cockpit: &Cockpit,
        character: &Character,
        random: &RandomStreams,
    ) -> Option<Self> {
        let (speed, curvature) = (cockpit.motion.forward_speed(), line.ahead(0.0).curvature);
        let is_in_bend = speed > MISTAKES.least_speed
            && curvature.abs() * speed * speed
                > MISTAKES.least_cornering * cockpit.vehicle.cornering();
        let stretch = (cockpit.progress.distance / f64::from(MISTAKES.stretch)) as i64;
        let happens = is_in_bend
            && random.of_stretch(stretch) < character.carelessness * MISTAKES.stretch / speed
            && line
                .stretch(MISTAKES.safe_distance)
                .all(|node| !node.is_flown && node.needed == 0.0 && !node.station.is_banked());
        happens.then(|| Self {
            ends: cockpit.race.time() + f64::from(MISTAKES.seconds),
            side: -curvature.signum(),
            speed: character.speed_kept * speed,
        })
    }
}
