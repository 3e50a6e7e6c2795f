//! Binding actions by pressing or moving what they are to be.

use bevy::prelude::*;

use super::devices::{Devices, key_name};
use super::navigation::Nav;
use super::travel::Travel;
use crate::storage::{Action, Device, DeviceKind, PadBinding, Settings};

/// In seconds. A player with only a pad has no other way to cancel.
const PATIENCE: f32 = 8.0;
const WHEEL_SET_UP: [Action; 9] = [
    Action::SteerLeft,
    Action::SteerRight,
    Action::Throttle,
    Action::Brake,
    Action::GearUp,
    Action::GearDown,
    Action::Camera,
    Action::Respawn,
    Action::Pause,
];

/// Present while the game waits for the new key or control.
#[derive(Resource)]
pub struct Capture {
    /// What is being bound.
    pub action: Action,
    /// Whether to a key. Else it is bound for whichever kind of device moves.
    pub device: Device,
    /// What is to be bound after it.
    pub(crate) rest: &'static [Action],
    waited: f32,
    /// By device and control, in the order in which they first moved.
    travels: Vec<(usize, String, Travel)>,
}

impl Capture {
    /// For one action.
    pub fn new(action: Action, device: Device) -> Self {
        Self { action, device, rest: &[], waited: 0.0, travels: Vec::new() }
    }

    /// For all that a wheel and its pedals need, one after the other.
    pub(crate) fn wheel() -> Self {
        Self { rest: &WHEEL_SET_UP[1..], ..Self::new(WHEEL_SET_UP[0], Device::Pad) }
    }

    /// Until it is given up or skipped.
    pub(crate) fn seconds_left(&self) -> f32 {
        PATIENCE - self.waited
    }

    /// A control is bound when it comes back, because only then is its resting place known.
    fn follow(&mut self, devices: &Devices, seconds: f32) -> Option<(DeviceKind, PadBinding)> {
        for (.., travel) in &mut self.travels {
            travel.wait(seconds);
        }
        for moved in &devices.moves {
            let known = self
                .travels
                .iter()
                .position(|(pad, control, _)| *pad == moved.pad && *control == moved.control);
            let is_release = moved.before.is_some_and(|before| before > 0.5) && moved.after == 0.0;
            match known {
                Some(known) => self.travels[known].2.report(moved.after),
                // That of the button that opened this.
                None if is_release && !moved.control.contains("Stick") && self.waited < 1.0 => {}
                None => {
                    let mut travel = Travel::new(moved.before);
                    travel.report(moved.after);
                    self.travels.push((moved.pad, moved.control.clone(), travel));
                }
            }
            if moved.before.is_some_and(|before| (before - moved.after).abs() > 0.05) {
                self.waited = self.waited.min(PATIENCE / 2.0);
            }
        }
        self.travels.iter().find_map(|(pad, control, travel)| {
            let ((rest, full), kind) = (travel.ends()?, devices.get(*pad)?.kind);
            let is_wheel = kind == DeviceKind::Wheel
                && matches!(self.action, Action::SteerLeft | Action::SteerRight);
            // A wheel's lock is a setting, however far it was turned.
            let (rest, full) = if is_wheel && rest.abs() < 0.5 {
                (0.0, (full - rest).signum())
            } else {
                (rest, full)
            };
            Some((kind, PadBinding { control: control.clone(), rest, full }))
        })
    }
}

pub(super) fn capture(
    capture: Option<ResMut<Capture>>,
    keys: Res<ButtonInput<KeyCode>>,
    devices: Res<Devices>,
    time: Res<Time<Real>>,
    mut settings: ResMut<Settings>,
    mut steps: ResMut<Messages<Nav>>,
    mut commands: Commands,
) {
    let Some(mut capture) = capture else { return };
    steps.clear();
    let seconds = time.delta_secs().min(0.25);
    capture.waited += seconds;
    let (action, key) = (capture.action, keys.get_just_pressed().next().copied());
    let is_done = match (capture.device, key) {
        (device, Some(KeyCode::Escape)) if device == Device::Pad || action != Action::Pause => {
            return commands.remove_resource::<Capture>();
        }
        (Device::Keyboard, key) => {
            key.map(|key| settings.bindings.keys.insert(action, key_name(key))).is_some()
        }
        (Device::Pad, Some(KeyCode::Enter)) => true,
        (Device::Pad, _) => match capture.follow(&devices, seconds) {
            Some((DeviceKind::Pad, binding)) => {
                settings.bindings.pad.insert(action, binding);
                true
            }
            Some((_, binding)) => {
                settings.wheel.bindings.insert(action, binding);
                true
            }
            None => false,
        },
    };
    if is_done || capture.waited > PATIENCE {
        match capture.rest.split_first() {
            Some((&next, rest)) => *capture = Capture { rest, ..Capture::new(next, Device::Pad) },
            None => commands.remove_resource::<Capture>(),
        }
    }
}
