//! A brush with a wall costs little, but the longer a car leans on one, the more it drags.

use bevy::prelude::*;

use crate::holding::ramp;
use crate::tuning::BODY;
use crate::{Motion, STEP};

#[derive(Component, Debug, Clone, Copy, Default)]
pub(crate) struct Rubbing {
    /// The change of speed that walls caused in the last step, in track units a second.
    pub push: f32,
    /// How long it has lately been against them.
    seconds: f32,
}

impl Rubbing {
    /// The speed that one more step takes away.
    fn loss(&mut self, speed: f32) -> f32 {
        let change = if self.push > 0.0 { STEP } else { -STEP * BODY.rub_forgetting };
        self.seconds = (self.seconds + change).clamp(0.0, BODY.rub_seconds[1]);
        let share = ramp(BODY.rub_seconds, self.seconds) * ramp(BODY.rub_speeds, speed);
        let drag = if self.push > 0.0 { BODY.rub_drag * speed * STEP } else { 0.0 };
        (share * (BODY.rub_friction * self.push + drag)).min(speed)
    }
}

pub(crate) fn drag(mut cars: Query<(&mut Rubbing, &mut Motion)>) {
    for (mut rubbing, mut motion) in &mut cars {
        let speed = motion.velocity.length();
        let loss = rubbing.loss(speed);
        if loss > 0.0 {
            motion.velocity *= 1.0 - loss / speed;
        }
    }
}

#[cfg(test)]
mod test {
    use super::*;

    fn rub(rubbing: &mut Rubbing, push: f32, steps: usize) -> f32 {
        rubbing.push = push;
        (0..steps).map(|_| rubbing.loss(90.0)).sum()
    }

    #[test]
    fn a_brush_is_free_a_ride_is_not_and_both_are_forgotten() {
        let mut rubbing = Rubbing::default();
        assert_eq!(rub(&mut rubbing, 0.5, 24), 0.0);
        assert!(rub(&mut rubbing, 0.5, 120) > 40.0);
        assert_eq!(rub(&mut rubbing, 0.0, 1200), 0.0);
        assert_eq!(rub(&mut rubbing, 0.5, 24), 0.0);
    }
}
