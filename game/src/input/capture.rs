//! Binding an action by pressing or moving what it is to be.

use std::collections::HashMap;

use bevy::prelude::*;

use super::{Action, Nav, PadBinding, Pads, key_name};
use crate::store::Settings;

/// In seconds. A player with only a pad has no other way to cancel.
const PATIENCE: f32 = 8.0;
/// A control must move this far, which a drifting stick does not.
const TRAVEL: f32 = 0.45;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Device {
    Keyboard,
    Pad,
}

/// Present while the game waits for the new key or control.
#[derive(Resource)]
pub struct Capture {
    pub action: Action,
    pub device: Device,
    waited: f32,
    /// Where each control started, and the furthest that it has been from there.
    travels: HashMap<String, (f32, f32)>,
}

impl Capture {
    pub fn new(action: Action, device: Device) -> Self {
        Self { action, device, waited: 0.0, travels: HashMap::new() }
    }

    /// A control is bound when it comes back, because only then is its resting place known.
    fn follow(&mut self, control: &str, before: Option<f32>, value: f32) -> Option<PadBinding> {
        let is_release = before.is_some_and(|before| before > 0.5) && value == 0.0;
        if is_release && !self.travels.contains_key(control) {
            return None;
        }
        let (start, furthest) =
            self.travels.entry(control.into()).or_insert((before.unwrap_or(value), value));
        if (value - *start).abs() > (*furthest - *start).abs() {
            *furthest = value;
        }
        let (travel, rest) = (*furthest - *start, value.round());
        let is_back = (value - *start) / travel < 0.2 && (value - rest).abs() < 0.15;
        let full = if furthest.abs() > 0.85 { furthest.signum() } else { *furthest };
        (travel.abs() > TRAVEL && is_back).then(|| PadBinding {
            control: control.into(),
            rest: rest + 0.0,
            full,
        })
    }
}

pub(super) fn capture(
    capture: Option<ResMut<Capture>>,
    keys: Res<ButtonInput<KeyCode>>,
    pads: Res<Pads>,
    time: Res<Time<Real>>,
    mut settings: ResMut<Settings>,
    mut steps: ResMut<Messages<Nav>>,
    mut commands: Commands,
) {
    let Some(mut capture) = capture else { return };
    steps.clear();
    capture.waited += time.delta_secs();
    let (action, key) = (capture.action, keys.get_just_pressed().next().copied());
    let is_done = match (capture.device, key) {
        (device, Some(KeyCode::Escape)) if device == Device::Pad || action != Action::Pause => true,
        (Device::Keyboard, key) => {
            key.map(|key| settings.bindings.keys.insert(action, key_name(key))).is_some()
        }
        (Device::Pad, _) => {
            let found = pads
                .moves()
                .iter()
                .find_map(|(control, before, value)| capture.follow(control, *before, *value));
            found.map(|binding| settings.bindings.pad.insert(action, binding)).is_some()
        }
    };
    if is_done || capture.waited > PATIENCE {
        commands.remove_resource::<Capture>();
    }
}
