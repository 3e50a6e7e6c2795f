//! Event chains, resolved into what they do. The meanings are guessed from the French names.

use glam::Vec3;
use podium_formats::Offset;
use podium_formats::course::{Event, EventType};

use crate::{Findings, guesses};

/// No real chain comes near this length.
const LONGEST_CHAIN: usize = 1000;

/// What an [`Action::If`] asks.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Condition {
    /// A person drives the car.
    IsPlayer,
    /// The computer does.
    IsOpponent,
    /// It is on this lap.
    OnLap(i32),
    /// Chance.
    Percent(i32),
}

/// What a beacon's event does.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Action {
    /// The finish line is crossed.
    Finish {
        /// Whether the right way.
        forwards: bool,
    },
    /// A split is crossed.
    Split {
        /// Whether the right way.
        forwards: bool,
    },
    /// A section of the paths begins.
    NewSection,
    /// A note for the original's drivers. Ours read the same from the trails, further ahead.
    DriverHint,
    /// The car goes into a tunnel, or out.
    Tunnel(bool),
    /// Its sound echoes, or stops echoing.
    Echo(bool),
    /// The wrong-way sign is shown, or hidden.
    WrongWay(bool),
    /// Knocks do harm, or do none.
    Damage(bool),
    /// An animation runs.
    PlayAnimation {
        /// Its number among those placed.
        instance: usize,
        /// Whether it is rewound.
        from_start: bool,
    },
    /// An animation stops.
    StopAnimation {
        /// Its number among those placed.
        instance: usize,
    },
    /// A condition for what follows.
    If(Condition),
    /// What is done if it holds begins.
    Then,
    /// What is done if it does not begins.
    Else,
    /// Both end.
    EndIf,
    /// An index into the file's event types.
    Unknown(usize),
}

impl Action {
    fn new(types: &[EventType], kind: usize, parameter: i32) -> Self {
        let argument = guesses::event_argument(&types[kind], parameter).unwrap_or(parameter);
        let instance = argument as usize;
        match types[kind].name.to_string().trim().to_lowercase().as_str() {
            "p-chrono tour" => Self::Finish { forwards: true },
            "n-chrono tour" => Self::Finish { forwards: false },
            "p-chrono inter" => Self::Split { forwards: true },
            "n-chrono inter" => Self::Split { forwards: false },
            "troncon" => Self::NewSection,
            "contrainte" | "decision pit" | "pistes cachees" => Self::DriverHint,
            "tunnel entree" => Self::Tunnel(true),
            "tunnel sortie" => Self::Tunnel(false),
            "reverb voiture" => Self::Echo(true),
            "reset reverb voit" => Self::Echo(false),
            "wrong-way on" => Self::WrongWay(true),
            "wrong-way off" => Self::WrongWay(false),
            "degats on" => Self::Damage(true),
            "degats off" => Self::Damage(false),
            "lance anim" => Self::PlayAnimation { instance, from_start: true },
            "relance anim" => Self::PlayAnimation { instance, from_start: false },
            "arret anim" => Self::StopAnimation { instance },
            "? joueur" => Self::If(Condition::IsPlayer),
            "? concurrent" => Self::If(Condition::IsOpponent),
            "? tour" => Self::If(Condition::OnLap(argument)),
            "? proba unique" => Self::If(Condition::Percent(argument)),
            "debut-cond" => Self::Then,
            "...sinon..." => Self::Else,
            "fin-cond" => Self::EndIf,
            _ => Self::Unknown(kind),
        }
    }
}

/// One section's events, with the track's table of types.
pub(super) struct Chains<'a> {
    pub types: &'a [EventType],
    pub events: &'a [Event],
    pub section: &'a str,
}

impl Chains<'_> {
    /// The chain from `start`, named by the record at `owner`. A faulty one is noted, and is empty.
    pub fn resolve(
        &self,
        start: i32,
        owner: Offset,
        place: Option<Vec3>,
        findings: &mut Findings,
    ) -> Vec<Action> {
        self.follow(start, owner).unwrap_or_else(|(at, fault)| {
            findings.fault_at(place, self.section, at, fault);
            Vec::new()
        })
    }

    fn follow(&self, start: i32, mut at: Offset) -> Result<Vec<Action>, (Offset, String)> {
        let (mut actions, mut next) = (Vec::new(), start);
        while next != -1 {
            let Some(event) = self.events.get(next as usize) else {
                return Err((
                    at,
                    format!(
                        "an event chain leads to event {next}, but there are {}",
                        self.events.len()
                    ),
                ));
            };
            at = event.at;
            if actions.len() >= self.events.len().min(LONGEST_CHAIN) {
                return Err((
                    at,
                    format!("the event chain from event {start} loops and never ends"),
                ));
            }
            if event.kind as usize >= self.types.len() {
                return Err((
                    at,
                    format!(
                        "an event is of type {}, but there are {}",
                        event.kind,
                        self.types.len()
                    ),
                ));
            }
            actions.push(Action::new(self.types, event.kind as usize, event.parameter));
            next = event.next;
        }
        Ok(actions)
    }
}
