//! The motors of a pad that rumbles.

use bevy::prelude::*;
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder};
use gilrs::{GamepadId, Gilrs};

/// How hard the two motors of a player's pad should run, from 0 to 1.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Shaking {
    /// Hits and landings.
    pub strong: f32,
    /// Sliding tyres and scrapes.
    pub weak: f32,
}

/// The strong one and the weak one.
pub(super) struct Motors([Effect; 2]);

impl Motors {
    /// `None` for a device that has none.
    pub fn start(gilrs: &mut Gilrs, id: GamepadId) -> Option<Self> {
        gilrs.connected_gamepad(id).filter(|device| device.is_ff_supported())?;
        let mut start = |kind| {
            let effect = EffectBuilder::new()
                .add_effect(BaseEffect { kind, ..default() })
                .gamepads(&[id])
                .gain(0.0)
                .finish(gilrs)
                .ok()?;
            effect.play().ok().map(|()| effect)
        };
        Some(Self([
            start(BaseEffectType::Strong { magnitude: u16::MAX })?,
            start(BaseEffectType::Weak { magnitude: u16::MAX })?,
        ]))
    }

    pub fn run(&self, shaking: Shaking) {
        for (motor, level) in self.0.iter().zip([shaking.strong, shaking.weak]) {
            // It fails only for a pad that has just been unplugged.
            let _ = motor.set_gain(level);
        }
    }
}
