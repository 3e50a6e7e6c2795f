//! What each player asks for.

use bevy::prelude::*;
use bevy_egui::input::EguiWantsInput;
use podium_storage::{Action, DeviceKind, Settings, key_label};
use strum::VariantArray;

use super::claims::{Claim, KeySet, PlayerDevices};
use super::devices::{Devices, Plugged, key_name};

const ACTIONS: usize = Action::VARIANTS.len();
/// Of a pedal's travel.
const PEDAL_DEAD_ZONE: f32 = 0.03;

/// What a player asks for in this frame.
#[derive(Component, Default)]
pub struct Inputs {
    keys: [bool; ACTIONS],
    device: [f32; ACTIONS],
    began: [bool; ACTIONS],
    /// Whether the player's device was unplugged in this frame.
    pub(crate) was_cut_off: bool,
}

impl Inputs {
    /// From 0 to 1.
    pub fn value(&self, action: Action) -> f32 {
        self.device[action as usize].max(self.key(action).into())
    }

    /// Whether a key asks for it.
    pub fn key(&self, action: Action) -> bool {
        self.keys[action as usize]
    }

    /// Whether it was pressed in this frame.
    pub fn began(&self, action: Action) -> bool {
        self.began[action as usize]
    }

    /// From −1 to 1.
    pub fn axis(&self, negative: Action, positive: Action) -> f32 {
        self.value(positive) - self.value(negative)
    }

    /// −1, 0 or 1, for two actions that step down and up.
    pub(crate) fn step(&self, down: Action, up: Action) -> i8 {
        i8::from(self.began(up)) - i8::from(self.began(down))
    }
}

/// From how far a control is pressed to how much it asks for.
pub(crate) fn response(pressed: f32, action: Action, kind: DeviceKind, settings: &Settings) -> f32 {
    let share = |percent: u8| f32::from(percent) / 100.0;
    let is_steering = matches!(action, Action::SteerLeft | Action::SteerRight);
    let (from, to, exponent) = match (kind, is_steering) {
        (DeviceKind::Pad, true) => {
            (share(settings.dead_zone.min(90)), 1.0, share(settings.response.max(50)))
        }
        // A trigger needs less, and half of its travel should be about half throttle.
        (DeviceKind::Pad, false) => (share(settings.dead_zone.min(90)) / 3.0, 1.0, 1.0),
        (_, true) => (
            share(settings.wheel.dead_zone.min(10)),
            share(settings.wheel.lock.clamp(15, 100)),
            1.0,
        ),
        (_, false) => (PEDAL_DEAD_ZONE, 1.0, 1.0),
    };
    ops::powf(((pressed - from) / (to - from)).clamp(0.0, 1.0), exponent)
}

/// What a player must press for an action, on the device in hand.
pub(crate) fn label(
    player_devices: &PlayerDevices,
    action: Action,
    devices: &Devices,
    settings: &Settings,
) -> Option<String> {
    match player_devices.in_hand(devices) {
        Some(device) => {
            let bindings = settings.bindings_of(device.kind, action);
            let label = bindings.first()?.label(device.lettering);
            Some(label.rsplit(": ").next().unwrap_or_default().into())
        }
        None => player_devices
            .keys()?
            .keys(&settings.bindings, action)
            .first()
            .map(|key| key_label(key)),
    }
}

pub(super) fn read(
    keys: Res<ButtonInput<KeyCode>>,
    devices: Res<Devices>,
    settings: Res<Settings>,
    egui: Option<Res<EguiWantsInput>>,
    mut players: Query<(&PlayerDevices, &mut Inputs)>,
) {
    let is_typing = egui.is_some_and(|egui| egui.wants_keyboard_input());
    let held: Vec<_> = keys.get_pressed().filter(|_| !is_typing).copied().map(key_name).collect();
    let struck: Vec<_> =
        keys.get_just_pressed().filter(|_| !is_typing).copied().map(key_name).collect();
    let everyone: Vec<_> = players.iter().map(|(player_devices, _)| *player_devices).collect();
    for (player_devices, mut inputs) in &mut players {
        let own: Vec<&Plugged> = player_devices
            .device(&devices)
            .into_iter()
            .chain(player_devices.pedals(&devices, &everyone))
            .collect();
        *inputs = Inputs::default();
        inputs.was_cut_off = match player_devices.claim {
            Claim::Anything => devices.was_lost,
            Claim::Device(pad) => devices.unplugged.contains(&pad),
            _ => false,
        };
        for (index, &action) in Action::VARIANTS.iter().enumerate() {
            // The keyboard can always pause and take a picture, whoever has the pads.
            let set =
                player_devices
                    .keys()
                    .or(matches!(action, Action::Pause | Action::Screenshot)
                        .then_some(KeySet::Whole));
            let bound = set.map_or_else(Vec::new, |set| set.keys(&settings.bindings, action));
            let among = |names: &[String]| names.iter().any(|name| bound.contains(&name.as_str()));
            // A tap that is over within one frame still counts for that frame.
            inputs.keys[index] = among(&held) || among(&struck);
            inputs.began[index] = among(&struck);
            for device in &own {
                for binding in settings.bindings_of(device.kind, action) {
                    let value = response(device.share(&binding), action, device.kind, &settings);
                    inputs.device[index] = inputs.device[index].max(value);
                    inputs.began[index] |= devices
                        .moves
                        .iter()
                        .any(|moved| moved.pad == device.pad && moved.presses(&binding));
                }
            }
        }
    }
}
