//! The engine and its gearbox.

use podium_model::car::{ENGINE_IDLE, ENGINE_LIMIT, RPM_PER_RADIAN, Spec};

use crate::tuning::DRIVETRAIN;
use crate::{Controls, STEP};

/// The state of a car's engine and gearbox.
#[derive(Debug, Clone, Copy)]
pub struct Engine {
    /// In rad/s.
    pub speed: f32,
    /// −1 is reverse and 0 neutral.
    pub gear: i8,
}

impl Default for Engine {
    fn default() -> Self {
        Self { speed: ENGINE_IDLE, gear: 1 }
    }
}

impl Engine {
    /// Its speed in turns a minute.
    pub fn rpm(&self) -> f32 {
        self.speed * RPM_PER_RADIAN
    }

    pub(crate) fn ratio(&self, spec: &Spec) -> f32 {
        match self.gear {
            ..0 => spec.reverse,
            0 => 0.0,
            gear => spec.gears[(gear as usize).min(spec.gears.len()) - 1],
        }
    }

    /// `speed` is in m/s, and `revs_left` is the share of its limit that the engine reaches.
    pub(crate) fn shift(&mut self, spec: &Spec, controls: &Controls, speed: f32, revs_left: f32) {
        let wanted = match controls {
            Controls { manual_gears: true, shift, .. } => {
                self.gear.saturating_add(*shift).clamp(-1, spec.gears.len() as i8)
            }
            Controls { reverse: true, .. } => -1,
            _ => self.strongest_gear(spec, speed.max(0.0) / revs_left),
        };
        if wanted >= 0 || speed < DRIVETRAIN.fastest_into_reverse {
            self.gear = wanted;
        }
    }

    fn strongest_gear(&self, spec: &Spec, speed: f32) -> i8 {
        let present = self.ratio(spec);
        let pull = |ratio: f32| {
            spec.pull(
                ratio,
                speed
                    * if ratio > present {
                        DRIVETRAIN.downshift_margin
                    } else {
                        DRIVETRAIN.upshift_margin
                    },
            )
        };
        let usable = (1..).zip(&spec.gears).filter(|(_, ratio)| **ratio > 0.0);
        // When none pulls, the longest wins.
        let pulls = usable.map(|(gear, &ratio)| (gear, pull(ratio), ratio));
        pulls
            .max_by(|a, b| a.1.total_cmp(&b.1).then(b.2.total_cmp(&a.2)))
            .map_or(1, |(gear, ..)| gear)
    }

    /// Out of gear, the throttle sets the revs at the car's own rates.
    pub(crate) fn rev_freely(&mut self, spec: &Spec, throttle: f32) {
        let wanted = ENGINE_IDLE + throttle * (ENGINE_LIMIT - ENGINE_IDLE);
        self.speed += (wanted - self.speed).clamp(-spec.rev_down * STEP, spec.rev_up * STEP);
    }

    /// The torque at all driven wheels together, which spin at `wheel_spin` rad/s.
    pub(crate) fn drive(&mut self, spec: &Spec, throttle: f32, wheel_spin: f32, limit: f32) -> f32 {
        let ratio = self.ratio(spec);
        let speed = ratio * wheel_spin;
        self.speed = speed.clamp(ENGINE_IDLE, ENGINE_LIMIT);
        spec.torque_at(speed)
            * throttle
            * ratio
            * ((limit - speed) / DRIVETRAIN.limiter_band).clamp(0.0, 1.0)
    }
}
