use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// A moment of a lap.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct GhostFrame {
    /// Seconds, and track units along the route, from the start of the lap.
    pub time: f32,
    pub distance: f32,
    /// In Bevy's axes.
    pub position: [f32; 3],
    pub rotation: [f32; 4],
}

/// A lap as it was driven.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Ghost {
    pub frames: Vec<GhostFrame>,
}

impl Ghost {
    /// The frames around a value of a measure that grows, and how far it is between them.
    fn around(
        &self,
        value: f32,
        measure: fn(&GhostFrame) -> f32,
    ) -> Option<(&GhostFrame, &GhostFrame, f32)> {
        let next = self.frames.partition_point(|frame| measure(frame) <= value).max(1);
        let (before, after) = (self.frames.get(next - 1)?, self.frames.get(next)?);
        Some((
            before,
            after,
            ((value - measure(before)) / (measure(after) - measure(before)).max(1e-6))
                .clamp(0.0, 1.0),
        ))
    }

    /// `None` once its lap is over.
    pub fn pose_at(&self, time: f32) -> Option<Transform> {
        let (before, after, share) = self.around(time, |frame| frame.time)?;
        let [from, to] = [before, after]
            .map(|frame| Quat::from_vec4(Vec4::from(frame.rotation).normalize_or(Vec4::W)));
        Some(
            Transform::from_translation(
                Vec3::from(before.position).lerp(after.position.into(), share),
            )
            .with_rotation(from.slerp(to, share)),
        )
    }

    /// When it had come this far.
    pub fn time_at(&self, distance: f32) -> Option<f32> {
        self.around(distance, |frame| frame.distance)
            .map(|(before, after, share)| before.time.lerp(after.time, share))
    }
}
