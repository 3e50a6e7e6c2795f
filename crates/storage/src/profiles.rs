//! The parts of the settings that are for a championship, the aids, a wheel and a seat.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::bindings::{Action, DeviceKind, PadBinding};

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

/// When an arrow shows the way.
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
pub enum WayArrow {
    /// Never.
    Off,
    /// Before a fork, and when the car has left the course.
    #[default]
    #[strum(to_string = "at forks")]
    AtForks,
    /// For a maze.
    Always,
}

/// Which of the computer's laps drive in time attack.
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
pub enum MedalGhosts {
    /// That of the lowest medal that has not been won.
    #[default]
    #[strum(to_string = "the next to win")]
    Next,
    /// Those of all three.
    All,
    /// None.
    Off,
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
    /// What Set up has found a device to be, by its vendor and product.
    pub devices: BTreeMap<String, DeviceKind>,
}

impl WheelSettings {
    pub fn kind_of(&self, model: Option<&str>, sorted_as: DeviceKind) -> DeviceKind {
        let chosen = model.and_then(|model| self.devices.get(model)).copied();
        chosen.filter(|&kind| kind != DeviceKind::Keyboard).unwrap_or(sorted_as)
    }
}

impl Default for WheelSettings {
    fn default() -> Self {
        Self { dead_zone: 0, lock: 40, bindings: BTreeMap::new(), devices: BTreeMap::new() }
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
