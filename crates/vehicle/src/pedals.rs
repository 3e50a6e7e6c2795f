use crate::{Controls, Motion, Vehicle};

/// Slower than this, in track units a second, the brake becomes reverse.
const STANDSTILL: f32 = 1.5;

impl Controls {
    /// Works the pedals as a player does: with the automatic gearbox, holding `back` at a
    /// standstill reverses. Returns whether `ahead` is the one that brakes.
    pub fn press_pedals(
        &mut self,
        ahead: f32,
        back: f32,
        vehicle: &Vehicle,
        motion: &Motion,
    ) -> bool {
        let speed = motion.forward_speed();
        let backs_up = back > ahead && speed < STANDSTILL;
        let rolls_back = vehicle.engine.gear < 0 && speed < -STANDSTILL;
        self.reverse = !self.manual_gears && !vehicle.held && (backs_up || rolls_back);
        self.throttle = if self.reverse { back } else { ahead };
        self.brake = if self.reverse { ahead } else { back };
        self.reverse
    }
}
