use std::collections::BTreeMap;
use std::path::PathBuf;

use bevy::prelude::Resource;
use podium_model::track::Difficulty;
use serde::{Deserialize, Serialize};

use crate::input::Bindings;

/// Shares are in percent.
#[derive(Resource, Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The player's copy of POD, or `demo`.
    pub data: Option<PathBuf>,
    pub fullscreen: bool,
    pub vsync: bool,
    /// Vertical, in degrees.
    pub field_of_view: u8,
    pub sharp_textures: bool,
    /// The highest detail level that is drawn, from 0 to 3.
    pub detail: u8,
    pub effects_volume: u8,
    pub music_volume: u8,
    pub miles: bool,
    pub dead_zone: u8,
    /// The exponent of the steering's response, in percent. Above 100 it is gentler near the centre.
    pub response: u8,
    pub rumble: u8,
    pub race: RaceChoices,
    /// The five garage settings, by the name of the car's file in capitals.
    pub garages: BTreeMap<String, [u8; 5]>,
    pub bindings: Bindings,
}

/// What the menus last started.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RaceChoices {
    pub track: String,
    pub car: String,
    pub laps: u8,
    pub opponents: u8,
    pub difficulty: Difficulty,
    pub reverse: bool,
    pub damage: bool,
    pub manual_gears: bool,
}

impl Settings {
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
