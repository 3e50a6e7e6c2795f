//! The state of every pad, wheel and set of pedals.

use std::collections::BTreeMap;

use bevy::prelude::*;
use podium_storage::{Action, DeviceKind, Lettering, PadBinding, Settings};

use super::events::{DeviceFound, PadEvent};
use crate::common::notices::Notices;
use crate::common::text::plain;

/// A control that goes this far has been moved by a person, and is not drifting.
const DELIBERATE: f32 = 0.3;

/// One report of a control.
#[derive(Debug, Clone)]
pub struct Move {
    pub pad: usize,
    pub control: String,
    /// An axis's first report may be of where it has always been.
    pub before: Option<f32>,
    pub after: f32,
}

impl Move {
    pub fn presses(&self, binding: &PadBinding) -> bool {
        self.control == binding.control
            && binding.is_down(self.after)
            && !self.before.is_some_and(|before| binding.is_down(before))
    }
}

pub struct Plugged {
    pub pad: usize,
    pub name: String,
    pub kind: DeviceKind,
    /// As it was sorted, which the settings may overrule.
    sorted_as: DeviceKind,
    /// Only where that was a guess.
    pub model: Option<String>,
    pub lettering: Lettering,
    /// One that has not reported yet is at rest.
    pub values: BTreeMap<String, f32>,
    /// Where each control was when it last counted as moved.
    anchors: BTreeMap<String, f32>,
}

impl Plugged {
    pub fn share(&self, binding: &PadBinding) -> f32 {
        self.values.get(&binding.control).map_or(0.0, |&value| binding.share(value))
    }
}

#[derive(Resource, Default)]
pub struct Devices {
    /// In the order in which they were connected.
    pub plugged: Vec<Plugged>,
    /// Of this frame.
    pub moves: Vec<Move>,
    pub unplugged: Vec<usize>,
    /// The pad or wheel that was last moved, which is a lone player's.
    pub in_use: Option<usize>,
    /// Whether a key has been pressed since then.
    pub is_on_keys: bool,
    /// Whether all that it has done is a first report, which a stuck stick also makes.
    is_on_trial: bool,
    /// Whether it was unplugged in this frame.
    pub was_lost: bool,
}

impl Devices {
    pub fn get(&self, pad: usize) -> Option<&Plugged> {
        self.plugged.iter().find(|device| device.pad == pad)
    }

    /// What a lone player, or anyone in a menu, has in hand. `None` is the keyboard.
    pub fn in_hand(&self) -> Option<&Plugged> {
        self.get(self.in_use.filter(|_| !self.is_on_keys)?)
    }

    fn plug(&mut self, found: DeviceFound) -> &mut Plugged {
        let DeviceFound { pad, name, kind, lettering, model } = found;
        let at = self.plugged.iter().position(|device| device.pad == pad).unwrap_or_else(|| {
            let (values, anchors) = default();
            self.plugged.push(Plugged {
                pad,
                name: plain(name),
                kind,
                sorted_as: kind,
                model,
                lettering,
                values,
                anchors,
            });
            self.plugged.len() - 1
        });
        &mut self.plugged[at]
    }

    fn report(&mut self, pad: usize, control: &str, after: f32, rest: Option<f32>) {
        let device = self.plug(DeviceFound::new(pad, "Gamepad", DeviceKind::Pad));
        let before = device.values.insert(control.into(), after).or(rest);
        let anchor = device.anchors.entry(control.into()).or_insert(before.unwrap_or(after));
        let is_deliberate = (after - *anchor).abs() > DELIBERATE;
        if is_deliberate {
            *anchor = after;
        }
        let steers = device.kind != DeviceKind::Pedals;
        let is_alone =
            self.plugged.iter().filter(|device| device.kind != DeviceKind::Pedals).count() == 1;
        if steers && (is_deliberate || (is_alone && self.in_use.is_none() && !self.is_on_keys)) {
            self.in_use = Some(pad);
            self.is_on_keys = false;
            self.is_on_trial = !is_deliberate;
        }
        self.moves.push(Move { pad, control: control.into(), before, after });
    }

    fn unplug(&mut self, pad: usize) {
        self.plugged.retain(|device| device.pad != pad);
        self.unplugged.push(pad);
        if self.in_use.take_if(|in_use| *in_use == pad).is_some() {
            self.was_lost = !self.is_on_keys && !self.is_on_trial;
        }
    }
}

/// Bevy's name for it.
pub fn key_name(key: KeyCode) -> String {
    format!("{key:?}")
}

pub(super) fn follow(
    mut found: MessageReader<DeviceFound>,
    mut events: MessageReader<PadEvent>,
    keys: Res<ButtonInput<KeyCode>>,
    settings: Res<Settings>,
    mut devices: ResMut<Devices>,
    mut notices: ResMut<Notices>,
) {
    devices.moves.clear();
    devices.unplugged.clear();
    devices.was_lost = false;
    let found: Vec<_> = found.read().collect();
    for device in &found {
        devices.plug((*device).clone());
        if device.kind == DeviceKind::Wheel
            && settings.bindings_of(device.kind, Action::Throttle).is_empty()
        {
            notices.show(format!(
                "{}: to use its pedals, choose Settings, Wheel, Set up",
                device.name
            ));
        }
    }
    for device in &mut devices.plugged {
        device.kind = settings.wheel.kind_of(device.model.as_deref(), device.sorted_as);
    }
    for event in events.read() {
        match event {
            PadEvent::Connected { pad, name } => {
                let known = found.iter().find(|device| device.pad == *pad);
                devices.plug(known.map_or_else(
                    || DeviceFound::new(*pad, name, DeviceKind::Pad),
                    |known| (*known).clone(),
                ));
                notices.show(format!("{name} is connected"));
            }
            PadEvent::Disconnected { pad } => devices.unplug(*pad),
            PadEvent::Button { pad, control, value } => {
                devices.report(*pad, control, *value, Some(0.0))
            }
            PadEvent::Axis { pad, control, value } => devices.report(*pad, control, *value, None),
        }
    }
    for key in keys.get_just_pressed().copied().map(key_name) {
        devices.is_on_keys = true;
        let steers = [Action::SteerLeft, Action::SteerRight]
            .iter()
            .any(|&action| settings.bindings.keys(action).contains(&key.as_str()));
        if steers || devices.is_on_trial {
            devices.in_use = None;
        }
    }
}
