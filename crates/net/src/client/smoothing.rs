//! Easing out the difference that a snapshot makes, so that no car jumps.

use bevy::prelude::*;
use podium_model::track::Pose;
use podium_vehicle::Motion;

/// The share of the difference that is left after a step. Half of it goes in 40 ms.
const KEPT: f32 = 0.865;
/// A greater difference is a respawn, which is shown as a cut. In track units.
const CUT: f32 = 14.0;

/// From where a body is predicted to be, to where it is shown.
#[derive(Clone, Copy, Default)]
pub(super) struct Smoothing {
    shift: Vec3,
    turn: Quat,
    is_cut: bool,
}

impl Smoothing {
    /// The prediction for the present has changed.
    pub fn absorb(&mut self, before: &Motion, after: &Motion) {
        self.shift += before.position - after.position;
        self.turn = (self.turn * before.rotation * after.rotation.inverse()).normalize();
        if self.shift.length() > CUT || !self.shift.is_finite() || !self.turn.is_finite() {
            *self = Self { is_cut: true, ..default() };
        }
    }

    /// What is shown after a step, of a body that was last shown as `shown`.
    pub fn show(&mut self, predicted: &Motion, shown: &Motion) -> Motion {
        (self.shift, self.turn) = (self.shift * KEPT, Quat::IDENTITY.lerp(self.turn, KEPT));
        let now = Pose {
            position: predicted.position + self.shift,
            rotation: (self.turn * predicted.rotation).normalize(),
        };
        let last = Pose { position: shown.position, rotation: shown.rotation };
        let before = if std::mem::take(&mut self.is_cut) { now } else { last };
        Motion { position: now.position, rotation: now.rotation, before, ..*predicted }
    }
}

#[cfg(test)]
mod test {
    use super::*;

    #[test]
    fn a_small_correction_is_eased_and_a_respawn_is_a_cut() {
        let at = |x| Motion::at_rest(Pose { position: Vec3::X * x, rotation: Quat::IDENTITY });
        let (mut smoothing, mut shown) = (Smoothing::default(), at(0.0));
        smoothing.absorb(&at(0.0), &at(2.0));
        for _ in 0..40 {
            shown = smoothing.show(&at(2.0), &shown);
            assert!(shown.position.distance(shown.before.position) < 0.3);
        }
        assert!(shown.position.x > 1.99);
        smoothing.absorb(&at(2.0), &at(50.0));
        assert_eq!(smoothing.show(&at(50.0), &shown), at(50.0));
    }
}
