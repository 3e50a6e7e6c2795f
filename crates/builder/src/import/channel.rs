//! How one property of an object changes with time.

use glam::{Quat, Vec4};
use gltf::animation::{Interpolation, Property};

#[derive(Clone, Copy)]
pub(super) struct Key {
    pub time: f32,
    pub value: Vec4,
    /// Of a spline, coming and going, in a second.
    pub tangents: [Vec4; 2],
}

/// A translation is in the model's own units.
pub(super) struct Channel {
    pub property: Property,
    pub interpolation: Interpolation,
    /// Never empty.
    pub keys: Vec<Key>,
}

impl Channel {
    pub fn at(&self, time: f32) -> Vec4 {
        let next = self.keys.partition_point(|key| key.time <= time);
        let (before, after) =
            (self.keys[next.saturating_sub(1)], self.keys[next.min(self.keys.len() - 1)]);
        let span = after.time - before.time;
        if span <= 0.0 {
            return before.value;
        }
        let share = (time - before.time) / span;
        match self.interpolation {
            Interpolation::Step => before.value,
            Interpolation::Linear if self.property == Property::Rotation => {
                let [from, to] = [before, after].map(|key| Quat::from_vec4(key.value).normalize());
                from.slerp(to, share).into()
            }
            Interpolation::Linear => before.value.lerp(after.value, share),
            Interpolation::CubicSpline => {
                let rest = 1.0 - share;
                before.value.lerp(after.value, share * share * (3.0 - 2.0 * share))
                    + (before.tangents[1] * rest - after.tangents[0] * share) * span * share * rest
            }
        }
    }

    pub fn moves(&self) -> bool {
        self.keys.iter().any(|key| {
            !key.value.abs_diff_eq(self.keys[0].value, 1e-4)
                || key.tangents.iter().any(|tangent| tangent.length() > 1e-4)
        })
    }
}
