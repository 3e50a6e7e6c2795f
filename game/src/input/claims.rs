//! Which devices are whose.

use bevy::prelude::*;
use podium_storage::{Action, Bindings, DeviceKind};

use super::devices::{Devices, Plugged};

/// The keys that one player has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[non_exhaustive]
pub enum KeySet {
    /// All, as they are bound.
    #[strum(to_string = "keyboard")]
    Whole,
    /// The arrows and the keys beside them.
    #[strum(to_string = "arrow keys")]
    Arrows,
    /// W, A, S and D, and the keys round them.
    #[strum(to_string = "W A S D")]
    Letters,
}

impl KeySet {
    pub(super) fn keys(self, bindings: &Bindings, action: Action) -> Vec<&str> {
        let shared = match action {
            Action::Throttle => ["ArrowUp", "KeyW"],
            Action::Brake => ["ArrowDown", "KeyS"],
            Action::SteerLeft => ["ArrowLeft", "KeyA"],
            Action::SteerRight => ["ArrowRight", "KeyD"],
            Action::GearUp => ["Period", "KeyE"],
            Action::GearDown => ["Comma", "KeyQ"],
            Action::Camera => ["Slash", "KeyC"],
            Action::LookBack => ["KeyM", "KeyX"],
            Action::Respawn => ["ShiftRight", "KeyR"],
            _ => return if self == Self::Letters { Vec::new() } else { bindings.keys(action) },
        };
        match self {
            Self::Whole => bindings.keys(action),
            Self::Arrows => vec![shared[0]],
            Self::Letters => vec![shared[1]],
        }
    }
}

/// What a player drives with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// The keyboard, and whichever pad or wheel was last moved.
    Anything,
    /// Keys.
    Keys(KeySet),
    /// The pad or wheel of this number.
    Device(usize),
    /// Nothing, until a pad is plugged in.
    Nothing,
}

/// A player's hold on the devices.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayerDevices {
    /// From 0.
    pub seat: usize,
    /// What is in them.
    pub claim: Claim,
    /// Whether the player takes a free pad rather than keys, having chosen neither.
    pub(crate) takes_any: bool,
}

impl PlayerDevices {
    /// The pad or wheel.
    pub(crate) fn device<'a>(&self, devices: &'a Devices) -> Option<&'a Plugged> {
        match self.claim {
            Claim::Anything => devices.get(devices.in_use?),
            Claim::Device(pad) => devices.get(pad),
            _ => None,
        }
    }

    /// The same, unless the player has gone over to the keys.
    pub(crate) fn in_hand<'a>(&self, devices: &'a Devices) -> Option<&'a Plugged> {
        self.device(devices).filter(|_| self.claim != Claim::Anything || !devices.is_on_keys)
    }

    pub(super) fn keys(&self) -> Option<KeySet> {
        match self.claim {
            Claim::Anything => Some(KeySet::Whole),
            Claim::Keys(set) => Some(set),
            _ => None,
        }
    }

    /// A lone player has all pedals. Else each set goes to the next player with a wheel.
    pub(super) fn pedals<'a>(&self, devices: &'a Devices, everyone: &[Self]) -> Vec<&'a Plugged> {
        let pedals = devices.plugged.iter().filter(|device| device.kind == DeviceKind::Pedals);
        let has_wheel = |player_devices: &&Self| {
            player_devices.device(devices).is_some_and(|device| device.kind == DeviceKind::Wheel)
        };
        let wheels_before =
            everyone.iter().filter(has_wheel).filter(|other| other.seat < self.seat).count();
        match self.claim {
            Claim::Anything => pedals.collect(),
            _ if has_wheel(&self) => pedals.skip(wheels_before).take(1).collect(),
            _ => Vec::new(),
        }
    }
}

/// A free pad goes to whoever has lost one, or else to the first seat that has none.
pub(super) fn hand_out_devices(devices: Res<Devices>, mut players: Query<&mut PlayerDevices>) {
    let mut players: Vec<_> = players.iter_mut().collect();
    players.sort_by_key(|player_devices| player_devices.seat);
    for device in devices.plugged.iter().filter(|device| device.kind != DeviceKind::Pedals) {
        let has_lost = |player_devices: &Mut<PlayerDevices>| matches!(player_devices.claim, Claim::Device(pad) if devices.get(pad).is_none());
        let wants = |player_devices: &Mut<PlayerDevices>| {
            player_devices.takes_any
                && matches!(player_devices.claim, Claim::Keys(_) | Claim::Nothing)
        };
        if players.iter().all(|player_devices| player_devices.claim != Claim::Device(device.pad))
            && let Some(next) = players.iter().position(has_lost).or(players.iter().position(wants))
        {
            players[next].claim = Claim::Device(device.pad);
        }
    }
    players.retain(|player_devices| {
        player_devices.takes_any && matches!(player_devices.claim, Claim::Keys(_) | Claim::Nothing)
    });
    let sets =
        if players.len() == 1 { &[KeySet::Whole][..] } else { &[KeySet::Arrows, KeySet::Letters] };
    for (count, player_devices) in players.iter_mut().enumerate() {
        player_devices.claim = sets.get(count).map_or(Claim::Nothing, |&set| Claim::Keys(set));
    }
}
