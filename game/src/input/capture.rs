//! Binding actions by pressing or moving what they are to be.

use bevy::prelude::*;
use podium_storage::{Action, Device, DeviceKind, PadBinding, Settings};

use super::devices::{Devices, Plugged, key_name};
use super::navigation::Nav;
use super::travel::Travel;
use crate::common::notices::Notices;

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
    /// Which of the action's keys.
    pub(crate) slot: usize,
    /// What is to be bound after it.
    pub(crate) rest: &'static [Action],
    is_set_up: bool,
    waited: f32,
    /// By device and control, in the order in which they first moved.
    travels: Vec<(usize, String, Travel)>,
}

impl Capture {
    /// For one action.
    pub fn new(action: Action, device: Device) -> Self {
        Self {
            action,
            device,
            slot: 0,
            rest: &[],
            is_set_up: false,
            waited: 0.0,
            travels: Vec::new(),
        }
    }

    /// For one of an action's keys.
    pub(crate) fn key(action: Action, slot: usize) -> Self {
        Self { slot, ..Self::new(action, Device::Keyboard) }
    }

    /// For all that a wheel and its pedals need, one after the other.
    pub(crate) fn wheel() -> Self {
        Self {
            rest: &WHEEL_SET_UP[1..],
            is_set_up: true,
            ..Self::new(WHEEL_SET_UP[0], Device::Pad)
        }
    }

    /// Until it is given up or skipped.
    pub(crate) fn seconds_left(&self) -> f32 {
        PATIENCE - self.waited
    }

    /// A control is bound when it comes back, because only then is its resting place known.
    fn follow<'a>(
        &mut self,
        devices: &'a Devices,
        seconds: f32,
    ) -> Option<(&'a Plugged, PadBinding)> {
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
            let ((rest, full), device) = (travel.ends()?, devices.get(*pad)?);
            let is_wheel = device.kind == DeviceKind::Wheel && self.steers();
            // A wheel's lock is a setting, however far it was turned.
            let (rest, full) = if is_wheel && rest.abs() < 0.5 {
                (0.0, (full - rest).signum())
            } else {
                (rest, full)
            };
            Some((device, PadBinding { control: control.clone(), rest, full }))
        })
    }

    fn steers(&self) -> bool {
        matches!(self.action, Action::SteerLeft | Action::SteerRight)
    }

    /// What a device must be that answers Set up with this control.
    fn kind_shown(&self, device: &Plugged, moved: &PadBinding, devices: &Devices) -> DeviceKind {
        let has_wheel = devices.plugged.iter().any(|other| other.kind == DeviceKind::Wheel);
        let is_pedal = matches!(self.action, Action::Throttle | Action::Brake);
        match device.kind {
            DeviceKind::Pad if self.steers() && moved.is_on_stick() => DeviceKind::Wheel,
            DeviceKind::Pad if is_pedal && has_wheel => DeviceKind::Pedals,
            DeviceKind::Pedals if self.steers() && !has_wheel => DeviceKind::Wheel,
            kind => kind,
        }
    }
}

pub(super) fn capture(
    capture: Option<ResMut<Capture>>,
    keys: Res<ButtonInput<KeyCode>>,
    devices: Res<Devices>,
    time: Res<Time<Real>>,
    mut settings: ResMut<Settings>,
    mut steps: ResMut<Messages<Nav>>,
    (mut notices, mut commands): (ResMut<Notices>, Commands),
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
        (Device::Keyboard, key) => key
            .map(|key| settings.bindings.bind_key(action, capture.slot, &key_name(key)))
            .is_some(),
        (Device::Pad, Some(KeyCode::Enter)) => true,
        (Device::Pad, _) => match capture.follow(&devices, seconds) {
            Some((device, binding)) if capture.is_set_up => {
                let kind = capture.kind_shown(device, &binding, &devices);
                let is_bound = device.kind != DeviceKind::Pad
                    && (kind == device.kind || device.model.is_none());
                if is_bound {
                    settings.wheel.bindings.insert(action, binding);
                } else if let Some(model) = device.model.clone().filter(|_| kind != device.kind) {
                    // Each kind has its own names for the controls, so this move cannot be bound.
                    settings.wheel.devices.insert(model, kind);
                    notices.show(format!("{} now counts as: {kind}. Move it again", device.name));
                    capture.waited = 0.0;
                }
                capture.travels.clear();
                is_bound
            }
            Some((device, binding)) if device.kind == DeviceKind::Pad => {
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
            Some((&next, rest)) => {
                *capture = Capture { rest, is_set_up: true, ..Capture::new(next, Device::Pad) }
            }
            None => commands.remove_resource::<Capture>(),
        }
    }
}
