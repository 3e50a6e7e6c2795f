//! A track's speakers.

use glam::Vec3;
use podium_formats::track::World;

use crate::axes;

/// A part of a race, at whose beginning a chain is run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Phase {
    /// `Charge`: the track has loaded.
    Loaded,
    /// `Depart`: the green light.
    Start,
    /// `Arrivee`: the winner finishes.
    Arrival,
    /// `FinCourse`: the last car does.
    End,
}

impl Phase {
    pub(super) fn named(name: &podium_formats::Text) -> Option<Self> {
        let all = [
            ("Charge", Self::Loaded),
            ("Depart", Self::Start),
            ("Arrivee", Self::Arrival),
            ("FinCourse", Self::End),
        ];
        all.into_iter().find(|(own, _)| name.is(own)).map(|(_, phase)| phase)
    }
}

/// A sound's place in the world.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Speaker {
    /// In the world.
    pub position: Vec3,
    /// Its number in the track's bank, or −1.
    pub sound: i16,
}

/// Each of the file's slots, with no sound in those that are not used.
pub(super) fn speakers(world: &World) -> impl Iterator<Item = Speaker> {
    world.speakers.iter().map(|slot| Speaker {
        position: axes::vector(&slot.position),
        // Without its top bit, a number is in a bank that tracks share, as the CD music's is.
        sound: if slot.used == 0 || slot.sound >= 0 { -1 } else { slot.sound },
    })
}
