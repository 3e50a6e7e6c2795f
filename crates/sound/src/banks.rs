//! The sounds of cars and of a track that come from POD's banks.

use std::sync::Arc;

use bevy::prelude::*;
use podium_model::car::Car;
use podium_model::sound::{Bank, Sound};
use podium_model::track::Track;

/// What a car's sound is for. Its value is its place among the car's numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Use {
    Engine = 0,
    GearUp = 1,
    GearDown = 2,
    Skid = 3,
    SoftCrash = 5,
    Landing = 7,
    Crash = 12,
    RoofSkid = 13,
}

const USES: [(Use, &str); 8] = [
    (Use::Engine, "engine"),
    (Use::GearUp, "change up"),
    (Use::GearDown, "change down"),
    (Use::Skid, "skid"),
    (Use::SoftCrash, "soft crash"),
    (Use::Landing, "landing"),
    (Use::Crash, "crash"),
    (Use::RoofSkid, "skid on the roof"),
];

/// On a car, its own sounds. Those that it lacks are synthesized.
#[derive(Component, Debug, Clone)]
pub struct CarSounds {
    sounds: Vec<(Use, Sound)>,
    faults: Vec<String>,
}

impl CarSounds {
    /// Those that a car's numbers name in its bank.
    pub fn new(car: &Car, bank: &Bank) -> Self {
        let (mut sounds, mut faults) = (Vec::new(), Vec::new());
        for (purpose, name) in USES {
            match bank.sound(car.file.car.sounds[purpose as usize]) {
                Some(Ok(sound)) if !sound.is_empty() => sounds.push((purpose, sound.clone())),
                Some(Err(fault)) => {
                    faults.push(format!("the car's {name} is synthesized, because {fault}"))
                }
                _ => {}
            }
        }
        Self { sounds, faults }
    }

    /// Why any that the car names cannot be played.
    pub fn faults(&self) -> &[String] {
        &self.faults
    }

    pub(crate) fn get(&self, purpose: Use) -> Option<&Sound> {
        self.sounds.iter().find(|(own, _)| *own == purpose).map(|(_, sound)| sound)
    }
}

/// The sounds of the race's track.
#[derive(Resource, Debug, Clone)]
pub struct TrackBank(pub Arc<Bank>);

impl TrackBank {
    /// Why any of a track's speakers is silent.
    pub fn faults(&self, track: &Track) -> Vec<String> {
        let speakers = (1..).zip(track.speakers());
        speakers
            .filter_map(|(number, speaker)| {
                Some(format!(
                    "speaker {number} is silent, because {}",
                    self.0.sound(speaker.sound)?.err()?
                ))
            })
            .collect()
    }
}
