use bevy::prelude::*;
use podium_model::car::Hull;

use crate::tuning::BODY;

/// The wear of the body's zones, from 0 to 1, in the order of a car file's pieces: rear right,
/// rear left, side right, side left, front right, front left.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq)]
pub struct Damage(pub [f32; 6]);

impl Damage {
    /// A knock at a point in the car's own frame, at a speed in m/s.
    pub fn take(&mut self, hull: &Hull, point: Vec3, speed: f32) {
        let place = (point - hull.centre) / hull.half_extents;
        let row =
            usize::from(place.x > -BODY.middle_zones) + usize::from(place.x > BODY.middle_zones);
        let wear = &mut self.0[2 * row + usize::from(place.z < 0.0)];
        *wear = (*wear + (speed - BODY.harmless_speed).max(0.0) / BODY.ruinous_speed).min(1.0);
    }

    /// Shares the wear out over all zones.
    pub fn spread(&mut self) {
        self.0 = [self.overall(); 6];
    }

    /// Takes this much wear off each zone.
    pub fn repair(&mut self, amount: f32) {
        self.0 = self.0.map(|wear| (wear - amount).max(0.0));
    }

    /// Which set of pieces shows a zone: 0 intact, 1 damaged, 2 ruined.
    pub fn state(&self, zone: usize) -> usize {
        BODY.visible_wear.iter().filter(|&&wear| self.0[zone] > wear).count()
    }

    /// From 0 to 1, over all zones.
    pub fn overall(&self) -> f32 {
        self.0.iter().sum::<f32>() / 6.0
    }

    /// The share of the torque that is left.
    pub fn torque_left(&self) -> f32 {
        1.0 - BODY.torque_loss * self.overall()
    }

    /// The share of the engine's limit, and so of the top speed, that is left.
    pub fn revs_left(&self) -> f32 {
        1.0 - BODY.speed_loss * self.overall()
    }
}
