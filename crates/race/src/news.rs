use bevy::prelude::*;

/// Something that happened to a car. Sound, rumble and records follow these, outside the step.
#[derive(Message, Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct RaceNews {
    /// Whom it happened to.
    pub car: Entity,
    /// What happened.
    pub what: RaceEvent,
}

impl RaceNews {
    /// For whoever counts in place of the rules.
    pub fn new(car: Entity, what: RaceEvent) -> Self {
        Self { car, what }
    }
}

/// Times are in seconds.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum RaceEvent {
    /// It completed a lap.
    Lap {
        /// From 1.
        number: usize,
        /// Of that lap.
        time: f64,
    },
    /// It passed a split beacon.
    Split {
        /// From 1, in each lap.
        number: usize,
        /// From the start of the lap.
        time: f64,
    },
    /// It completed its last lap.
    Finish {
        /// Of the whole race.
        time: f64,
    },
    /// It hit a wall, a prop or a car, or came down hard.
    Hit {
        /// In m/s, along the contact's normal.
        speed: f32,
        /// In the world.
        point: Vec3,
    },
    /// It was put back on the road.
    Respawn,
}
