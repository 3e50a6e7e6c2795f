//! Flying about the track, and going between the screen and the world.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Pos2};

/// In radians for each point that the mouse is dragged.
const TURN: f32 = 0.004;
/// In track units a second, and for each point that the wheel scrolls.
const SPEED: f32 = 110.0;
const SCROLL: f32 = 0.5;
const HURRY: f32 = 4.0;
pub(super) const FIELD_OF_VIEW: f32 = 1.05;
/// Lines are cut off this near to the eye.
const NEAR: f32 = 0.5;

/// What the camera makes of the screen.
#[derive(Clone, Copy)]
pub(super) struct Lens {
    pub eye: Transform,
    pub screen: egui::Rect,
}

impl Lens {
    fn focal_length(&self) -> f32 {
        self.screen.height() / 2.0 / ops::tan(FIELD_OF_VIEW / 2.0)
    }

    fn depth(&self, point: Vec3) -> f32 {
        (point - self.eye.translation).dot(*self.eye.forward())
    }

    /// `None` behind the eye.
    pub fn project(&self, point: Vec3) -> Option<Pos2> {
        let seen = self.eye.rotation.inverse() * (point - self.eye.translation);
        (-seen.z > NEAR / 2.0).then(|| {
            self.screen.center() + egui::vec2(seen.x, -seen.y) * self.focal_length() / -seen.z
        })
    }

    /// The part of a line that is before the eye.
    pub fn project_line(&self, from: Vec3, to: Vec3) -> Option<[Pos2; 2]> {
        let within = |own: Vec3, other: Vec3| {
            let share = (NEAR - self.depth(own)) / (self.depth(other) - self.depth(own));
            self.project(if self.depth(own) < NEAR {
                own.lerp(other, share.clamp(0.0, 1.0))
            } else {
                own
            })
        };
        Some([within(from, to)?, within(to, from)?])
    }

    /// The direction from the eye through a point of the screen.
    pub fn ray(&self, point: Pos2) -> Vec3 {
        let off = point - self.screen.center();
        self.eye.rotation * Vec3::new(off.x, -off.y, -self.focal_length()).normalize()
    }
}

pub(super) fn fly(
    eye: &mut Transform,
    input: &egui::InputState,
    has_keys: bool,
    has_pointer: bool,
) {
    if input.pointer.secondary_down() {
        let ((yaw, pitch, _), turn) =
            (eye.rotation.to_euler(EulerRot::YXZ), input.pointer.delta() * TURN);
        eye.rotation =
            Quat::from_euler(EulerRot::YXZ, yaw - turn.x, (pitch - turn.y).clamp(-1.55, 1.55), 0.0);
    }
    let held = |keys: &[Key]| {
        f32::from(
            has_keys && !input.modifiers.command && keys.iter().any(|&key| input.key_down(key)),
        )
    };
    let thrust = eye.forward() * (held(&[Key::W, Key::ArrowUp]) - held(&[Key::S, Key::ArrowDown]))
        + eye.right() * (held(&[Key::D, Key::ArrowRight]) - held(&[Key::A, Key::ArrowLeft]))
        + Vec3::Y * (held(&[Key::E]) - held(&[Key::Q]));
    eye.translation += thrust
        * SPEED
        * input.unstable_dt.min(0.25)
        * if input.modifiers.shift { HURRY } else { 1.0 };
    if has_pointer {
        eye.translation += eye.forward() * input.smooth_scroll_delta.y * SCROLL;
    }
}

/// Goes to where a point is in the middle of the view.
pub(super) fn look_at(eye: &mut Transform, point: Vec3) {
    let back = -eye.forward().with_y(0.0).normalize_or(Vec3::X);
    *eye = Transform::from_translation(point + back * 70.0 + Vec3::Y * 40.0)
        .looking_at(point, Vec3::Y);
}
