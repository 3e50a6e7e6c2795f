use std::collections::BTreeMap;
use std::path::PathBuf;

use bevy::prelude::Resource;
use podium_model::track::Difficulty;
use serde::{Deserialize, Serialize};

use super::bindings::Bindings;

/// Shares are in percent.
#[derive(Resource, Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The player's copy of POD, or `demo`.
    pub data: Option<PathBuf>,
    /// Without a border, on the whole screen.
    pub fullscreen: bool,
    /// Whether a frame waits for the screen.
    pub vsync: bool,
    /// Vertical, in degrees.
    pub field_of_view: u8,
    /// Whether texels are drawn as squares.
    pub sharp_textures: bool,
    /// The highest detail level that is drawn, from 0 to 3.
    pub detail: u8,
    /// Of engines, tyres and crashes.
    pub effects_volume: u8,
    /// Of the install's music.
    pub music_volume: u8,
    /// Whether speeds are in miles an hour.
    pub miles: bool,
    /// The share of a stick's travel that does nothing.
    pub dead_zone: u8,
    /// The exponent of the steering's response, in percent. Above 100 it is gentler near the centre.
    pub response: u8,
    /// Its strength.
    pub rumble: u8,
    /// What the menus last started.
    pub race: RaceChoices,
    /// The five garage settings, by the name of the car's file in capitals.
    pub garages: BTreeMap<String, [u8; 5]>,
    /// Of the keyboard and of pads.
    pub bindings: Bindings,
}

/// What the menus last started.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RaceChoices {
    /// By the name of its file.
    pub track: String,
    /// By the name of its file.
    pub car: String,
    /// Of a race.
    pub laps: u8,
    /// How many cars the computer drives.
    pub opponents: u8,
    /// How well it drives them.
    pub difficulty: Difficulty,
    /// Whether the track is driven backwards.
    pub reverse: bool,
    /// Whether cars take damage.
    pub damage: bool,
    /// Whether the player shifts.
    pub manual_gears: bool,
}

impl Settings {
    /// Its name in the store.
    pub const FILE: &str = "settings.toml";
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            data: None,
            fullscreen: false,
            vsync: true,
            field_of_view: 65,
            sharp_textures: false,
            detail: 3,
            effects_volume: 80,
            music_volume: 50,
            miles: false,
            dead_zone: 12,
            response: 140,
            rumble: 70,
            race: RaceChoices::default(),
            garages: BTreeMap::new(),
            bindings: Bindings::default(),
        }
    }
}

impl Default for RaceChoices {
    fn default() -> Self {
        Self {
            track: String::new(),
            car: String::new(),
            laps: 3,
            opponents: 7,
            difficulty: Difficulty::Easy,
            reverse: false,
            damage: true,
            manual_gears: false,
        }
    }
}
