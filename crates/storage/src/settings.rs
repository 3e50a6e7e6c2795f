use std::collections::BTreeMap;
use std::path::PathBuf;

use bevy::prelude::Resource;
use podium_model::track::Difficulty;
use serde::{Deserialize, Serialize};

use super::bindings::{Action, Bindings, DeviceKind, PadBinding};
use super::profiles::{Calendar, MedalGhosts, Profile, WayArrow, WheelSettings};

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
    /// How much the camera pulls back and widens with speed.
    pub camera_motion: u8,
    /// Whether a race has a rear-view mirror.
    pub rear_view: bool,
    /// When an arrow shows the way.
    pub way_arrow: WayArrow,
    /// Which of the computer's laps drive in time attack.
    pub medal_ghosts: MedalGhosts,
    /// Each rival's car by the name of its file, or empty for the one that the track gives it.
    pub rival_cars: Vec<String>,
    /// Any wheel and its pedals.
    pub wheel: WheelSettings,
    /// The seats of the split screen.
    pub players: [Profile; 4],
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

    /// Of a lone player, or of a seat's.
    pub fn name_of(&self, seat: Option<usize>) -> String {
        match (seat, seat.map_or(&self.name, |seat| &self.players[seat].name).trim()) {
            (None, "") => "Player".into(),
            (Some(seat), "") => format!("Player {}", seat + 1),
            (_, name) => name.into(),
        }
    }

    /// What works an action on a kind of device, with the chief binding first.
    pub fn bindings_of(&self, kind: DeviceKind, action: Action) -> Vec<PadBinding> {
        // The pad's bindings once served for wheels too, and may still hold a wheel's.
        let (foreign, own) = match self.bindings.pad.get(&action).cloned() {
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
            name: String::new(),
            tune: String::new(),
            global_damage: false,
            synthesized_sounds: false,
            multisampling: None,
            calendar: Calendar::default(),
            own_tracks: Vec::new(),
            camera_motion: 100,
            rear_view: true,
            way_arrow: WayArrow::default(),
            medal_ghosts: MedalGhosts::default(),
            rival_cars: Vec::new(),
            wheel: WheelSettings::default(),
            players: Default::default(),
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
