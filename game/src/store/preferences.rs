use std::collections::BTreeMap;

use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};

use super::bindings::{Action, Bindings, DeviceKind, PadBinding};

/// The settings that are not among the [`Settings`](super::Settings), whose fields are fixed.
#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Preferences {
    /// A lone player's name.
    pub name: String,
    /// The tune on a lone player's car, by the name of its file in capitals. Empty for none.
    pub tune: String,
    /// Whether damage, when it is on, wears the whole car and not one sector of it.
    pub global_damage: bool,
    /// Whether Podium's sounds are played even where POD has its own.
    pub synthesized_sounds: bool,
    /// Whether edges are smoothed. Without it they are on any GPU, and not in software rendering.
    pub multisampling: Option<bool>,
    /// How a championship's tracks are chosen.
    pub calendar: Calendar,
    /// For [`Calendar::Own`], by the names of their files in capitals.
    pub own_tracks: Vec<String>,
    /// Any wheel and its pedals.
    pub wheel: WheelSettings,
    /// The seats of the split screen.
    pub players: [Profile; 4],
}

/// How a championship's tracks are chosen.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Calendar {
    /// All, in order.
    #[default]
    #[strum(to_string = "all in order")]
    All,
    /// The player's list.
    #[strum(to_string = "my own list")]
    Own,
    /// A random draw.
    #[strum(to_string = "random draw")]
    Random,
}

/// Shares are in percent.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct WheelSettings {
    /// Of the wheel's travel, round its middle.
    pub dead_zone: u8,
    /// Of the wheel's travel, that turns the car's wheels all the way.
    pub lock: u8,
    /// Only what the player has bound.
    pub bindings: BTreeMap<Action, PadBinding>,
}

impl Default for WheelSettings {
    fn default() -> Self {
        Self { dead_zone: 0, lock: 40, bindings: BTreeMap::new() }
    }
}

/// What the player in one seat of the split screen last chose.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Profile {
    /// Empty for the seat's number.
    pub name: String,
    /// The name of its file, in capitals.
    pub car: String,
    /// Whether the player changes gear.
    pub manual_gears: bool,
    /// The five garage settings, by car.
    pub garages: BTreeMap<String, [u8; 5]>,
}

impl Preferences {
    /// Its name in the [`Store`](super::Store).
    pub const FILE: &str = "preferences.toml";

    /// Of a lone player, or of a seat's.
    pub(crate) fn name_of(&self, seat: Option<usize>) -> String {
        match (seat, seat.map_or(&self.name, |seat| &self.players[seat].name).trim()) {
            (None, "") => "Player".into(),
            (Some(seat), "") => format!("Player {}", seat + 1),
            (_, name) => name.into(),
        }
    }

    /// What works an action on a kind of device, with the chief binding first.
    pub fn bindings(&self, shared: &Bindings, kind: DeviceKind, action: Action) -> Vec<PadBinding> {
        // The pad's bindings once served for wheels too, and may still hold a wheel's.
        let (foreign, own) = match shared.pad.get(&action).cloned() {
            Some(stored) if stored.is_foreign_to_pads() => (Some(stored), None),
            stored => (None, stored),
        };
        let for_wheel = self.wheel.bindings.get(&action).cloned();
        match kind {
            DeviceKind::Keyboard => Vec::new(),
            DeviceKind::Pad => {
                // A wheel's pedal may go by the name of a pad's stick, which rests half way down it.
                let foreign = foreign.filter(|binding| !binding.is_on_stick());
                own.or(action.usual_on_pad()).into_iter().chain(foreign).collect()
            }
            DeviceKind::Wheel => {
                // On some platforms the triggers' names are those of pedals that rest pressed.
                let usual = action
                    .usual_on_pad()
                    .filter(|_| !matches!(action, Action::Throttle | Action::Brake));
                for_wheel
                    .or(foreign)
                    .or(own)
                    .or(usual.filter(|usual| !self.wheel_has_taken(usual)))
                    .into_iter()
                    .collect()
            }
            DeviceKind::Pedals => {
                for_wheel.or(foreign).filter(PadBinding::names_its_device).into_iter().collect()
            }
        }
    }

    /// A wheel's buttons report under their own names too, so one that has been bound would do two things.
    fn wheel_has_taken(&self, usual: &PadBinding) -> bool {
        !self.wheel.bindings.is_empty()
            && !usual.is_on_stick()
            && !usual.control.starts_with("DPad")
            && usual.control != "Start"
    }
}
