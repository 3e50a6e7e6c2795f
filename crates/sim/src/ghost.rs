//! A lap as it was driven.

use bevy::prelude::*;
use podium_model::track::Route;
use podium_vehicle::Motion;
use serde::{Deserialize, Serialize};

/// In track units a second, and in track units.
const STANDING_SPEED: f32 = 5.0;
const SAME_SLOT: f32 = 3.0;

/// A moment of a lap.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct GhostFrame {
    /// Seconds from the start of the lap.
    pub time: f32,
    /// Track units along the route from the start of the lap.
    pub distance: f32,
    /// In Bevy's axes.
    pub position: [f32; 3],
    /// A quaternion, with its real part last.
    pub rotation: [f32; 4],
}

/// A lap as it was driven.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Ghost {
    /// In order of time.
    pub frames: Vec<GhostFrame>,
}

impl Ghost {
    /// Between two frames. One that was stored by an earlier version ends up to this long before the line.
    pub const FRAME_SECONDS: f32 = 0.05;

    /// Adds a frame. Its distance never falls, so that each is passed at one time.
    pub fn push(&mut self, time: f64, distance: f64, motion: &Motion) {
        self.frames.pop_if(|last| last.time >= time as f32);
        self.frames.push(GhostFrame {
            time: time as f32,
            distance: self
                .frames
                .last()
                .map_or(f32::MIN, |last| last.distance)
                .max(distance as f32),
            position: motion.position.into(),
            rotation: motion.rotation.into(),
        });
    }

    /// In track units a second, when it had come this far.
    pub fn speed_at(&self, distance: f32) -> Option<f32> {
        let (before, after, _) = self.around(distance, |frame| frame.distance)?;
        Some(
            Vec3::from(before.position).distance(after.position.into())
                / (after.time - before.time).max(1e-3),
        )
    }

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

    /// Whether nearly all of it is where a route has those distances.
    pub fn follows(&self, route: &Route, tolerance: f32) -> bool {
        let points = self.frames.iter().map(|frame| (frame.position.into(), frame.distance));
        route.fits(points, tolerance)
    }

    /// How long it lasts.
    pub fn seconds(&self) -> f32 {
        self.frames.last().map_or(0.0, |frame| frame.time)
    }

    /// Whether it sets off from rest.
    pub fn is_standing(&self) -> bool {
        let speed = |[a, b]: &[GhostFrame; 2]| {
            Vec3::from(a.position).distance(b.position.into()) / (b.time - a.time).max(1e-3)
        };
        self.frames.first_chunk().is_none_or(|first| speed(first) < STANDING_SPEED)
    }

    /// Whether a gap to it means anything, for a lap that sets off from rest at this distance, or
    /// at speed.
    pub fn starts_like(&self, standing_at: Option<f32>) -> bool {
        match standing_at {
            Some(start) => {
                self.is_standing()
                    && self
                        .frames
                        .first()
                        .is_some_and(|first| (first.distance - start).abs() < SAME_SLOT)
            }
            None => !self.is_standing(),
        }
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
