//! What makes a road as demanding as the real ones: crests, stairs, loops, wall rides and posts.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec3};
use podium_builder::noise::ramp;
use podium_formats::mesh::Face;

use super::ring::Ring;

/// As on the real tracks.
const TREAD: f32 = 2.5;
/// How far a riser leans.
const RISER_RUN: f32 = 0.06;
/// The road moves aside over this distance before a loop, and back after it.
pub const LOOP_REACH: f32 = 190.0;
/// The road twists over this distance into a wall ride, and out of it.
pub const TWIST_LENGTH: f32 = 170.0;

/// Distances are from the start line.
#[derive(Debug, Clone, Copy)]
pub enum Feature {
    /// A ridge across the road, with sharp creases at its top and its feet.
    Crest {
        at: f32,
        height: f32,
        reach: f32,
    },
    /// Up to a platform that is twice `reach` long, and down again. One step makes a kerb.
    Stairs {
        at: f32,
        reach: f32,
        steps: usize,
        rise: f32,
    },
    Loop {
        at: f32,
        radius: f32,
        faces: usize,
    },
    /// Banks the road by `angle` radians, to the right if that is positive.
    WallRide {
        at: f32,
        reach: f32,
        angle: f32,
    },
    /// A strip down the middle of the road.
    Boost {
        at: f32,
        reach: f32,
    },
    /// A pillar on the road.
    Post {
        at: f32,
        right: f32,
        thickness: f32,
    },
    /// A wide prop that stands on the road.
    Barrier {
        at: f32,
        right: f32,
    },
}

impl Feature {
    /// The distances at which the road must have a ring.
    pub fn edges(&self) -> Vec<f32> {
        match *self {
            Self::Crest { at, reach, .. } => vec![at - reach, at, at + reach],
            Self::Boost { at, reach } => vec![at - reach, at + reach],
            Self::Stairs { at, reach, steps, .. } => {
                let noses = (0..steps).map(|step| reach + step as f32 * TREAD);
                noses
                    .flat_map(|nose| [nose, nose + RISER_RUN])
                    .flat_map(|edge| [at - edge, at + edge])
                    .collect()
            }
            Self::Loop { at, .. } | Self::Post { at, .. } | Self::Barrier { at, .. } => vec![at],
            Self::WallRide { at, reach, .. } => {
                let twist = (0..=8).map(|ring| reach + TWIST_LENGTH * ring as f32 / 8.0);
                twist.flat_map(|edge| [at - edge, at + edge]).collect()
            }
        }
    }

    /// Its middle, and how far it changes the road to each side of that.
    pub fn extent(&self) -> (f32, f32) {
        match *self {
            Self::Crest { at, reach, .. } | Self::Boost { at, reach } => (at, reach),
            Self::Stairs { at, reach, steps, .. } => (at, reach + steps as f32 * TREAD),
            Self::Loop { at, .. } => (at, LOOP_REACH),
            Self::WallRide { at, reach, .. } => (at, reach + TWIST_LENGTH),
            Self::Post { at, .. } | Self::Barrier { at, .. } => (at, 10.0),
        }
    }

    /// Gives a ring its part of the feature.
    pub fn shape(&self, ring: &mut Ring) {
        let (at, extent) = self.extent();
        let past = ring.distance - at;
        if past.abs() > extent + 0.01 {
            return;
        }
        ring.has_feature = true;
        match *self {
            Self::Crest { height, reach, .. } => {
                ring.centre.y += height * (1.0 - past.abs() / reach)
            }
            Self::Stairs { reach, steps, rise, .. } => {
                let below_top = ((past.abs() - reach - RISER_RUN / 2.0) / TREAD).ceil();
                ring.centre.y += rise * (steps as f32 - below_top.clamp(0.0, steps as f32));
                // Real risers are flagged either way.
                ring.riser_flags = if past < 0.0 { Face::WALL } else { Face::ROAD };
            }
            Self::Loop { .. } => {
                let side = if past > 0.01 { 1.0 } else { -1.0 };
                ring.centre +=
                    ring.across * side * loop_shift(ring) * ramp(LOOP_REACH, 15.0, past.abs());
            }
            Self::WallRide { reach, angle, .. } => {
                let share = ramp(reach + TWIST_LENGTH, reach, past.abs());
                let level = ring.forward.cross(Vec3::Y);
                let roll = Quat::from_axis_angle(ring.forward, angle * share);
                ring.across = ring.across.lerp(roll * level, (4.0 * share).min(1.0));
                ring.up = roll * Vec3::Y;
                ring.centre.y += ring.half_width() * libm::sinf(angle * share).abs();
            }
            Self::Boost { .. } => ring.has_boost = true,
            Self::Post { .. } | Self::Barrier { .. } => {}
        }
    }

    /// The rings that follow `entry` round a loop that begins there.
    pub fn coil(&self, entry: &Ring) -> Vec<Ring> {
        let Self::Loop { at, radius, faces } = *self else { return Vec::new() };
        if (entry.distance - at).abs() > 0.01 {
            return Vec::new();
        }
        let ring = |face: usize| {
            let angle = TAU * face as f32 / faces as f32;
            let pitch = Quat::from_axis_angle(entry.forward.cross(Vec3::Y), angle);
            let aside = entry.across
                * loop_shift(entry)
                * (1.0 - libm::cosf(PI * face as f32 / faces as f32));
            Ring {
                centre: entry.centre + (Vec3::Y - pitch * Vec3::Y) * radius + aside,
                up: pitch * Vec3::Y,
                in_loop: true,
                ..*entry
            }
        };
        (1..=faces).map(ring).collect()
    }
}

/// How far the two ends of a loop lie to each side, so that they pass each other.
fn loop_shift(ring: &Ring) -> f32 {
    ring.half_width() + 4.0
}
