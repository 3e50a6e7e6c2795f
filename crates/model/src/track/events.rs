//! Event chains, resolved into what they do. The meanings are guessed from the French names.

use glam::Vec3;
use podium_formats::Offset;
use podium_formats::course::{Event, EventType};
use podium_formats::track::World;

use crate::{Findings, guesses};

/// No real chain comes near this length.
const MAX_CHAIN: usize = 1000;
/// One event acts on no more animations than this.
const MAX_NAMESAKES: usize = 100;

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

/// What one event comes to.
enum Effect {
    Plain(Action),
    Sound(SoundAction),
    /// On each of the animations that it means, by their numbers among those placed.
    Animate(fn(usize) -> Action),
}

impl Effect {
    fn new(kind: usize, name: &str, argument: i32) -> Self {
        let speaker = (argument as usize).wrapping_sub(1);
        match name {
            "lance anim" | "reinit anim" => {
                Self::Animate(|instance| Action::PlayAnimation { instance, from_start: true })
            }
            "relance anim" => {
                Self::Animate(|instance| Action::PlayAnimation { instance, from_start: false })
            }
            "arret anim" | "fige anim" | "stop anim" | "bloque anim" => {
                Self::Animate(|instance| Action::StopAnimation { instance })
            }
            "son localisé" => Self::Sound(SoundAction::StartSpeaker(speaker)),
            "tue sons localisés" => Self::Sound(SoundAction::StopSpeaker(speaker)),
            "son source" => Self::Sound(SoundAction::PlayAtCar(argument as i16)),
            "tue sons source" => Self::Sound(SoundAction::StopAtCar),
            "son statique" => Self::Sound(SoundAction::PlayEverywhere(argument as i16)),
            "tue sons statiques" => Self::Sound(SoundAction::StopEverywhere),
            _ => Self::Plain(Action::new(kind, name, argument)),
        }
    }
}

impl Action {
    /// Whether it is a condition, or a part of its block.
    pub fn is_control(self) -> bool {
        matches!(self, Self::If(_) | Self::Then | Self::Else | Self::EndIf)
    }

    fn new(kind: usize, name: &str, argument: i32) -> Self {
        match name {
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

/// A chain's events.
#[derive(Default)]
pub(super) struct Chain {
    pub actions: Vec<Action>,
    /// Empty unless it has a sound.
    pub sounds: Vec<SoundStep>,
}

/// One section's events, in their track.
pub(super) struct Chains<'a> {
    pub world: &'a World,
    pub events: &'a [Event],
    pub section: &'a str,
    /// The placed animation that they belong to.
    pub machine: Option<usize>,
}

impl Chains<'_> {
    /// The chain from `start`, named by the record at `owner`. A faulty one is noted, and is empty.
    pub fn resolve(
        &self,
        start: i32,
        owner: Offset,
        place: Option<Vec3>,
        findings: &mut Findings,
    ) -> Chain {
        let events = self.follow(start, owner).unwrap_or_else(|(at, fault)| {
            findings.fault_at(place, self.section, at, fault);
            Vec::new()
        });
        let mut chain = Chain::default();
        for event in events {
            let kind = &self.world.event_types[event.kind as usize];
            let (name, argument) = (
                kind.name.to_string().trim().to_lowercase(),
                guesses::event_argument(kind, event.parameter),
            );
            match Effect::new(event.kind as usize, &name, argument.unwrap_or(event.parameter)) {
                Effect::Plain(action) => {
                    chain.actions.push(action);
                    chain.sounds.extend(action.is_control().then_some(SoundStep::Control(action)));
                }
                Effect::Sound(sound) => chain.sounds.push(SoundStep::Sound(sound)),
                Effect::Animate(action) => chain
                    .actions
                    .extend(self.machines_meant(kind, event.parameter).into_iter().map(action)),
            }
        }
        if !chain.sounds.iter().any(|step| matches!(step, SoundStep::Sound(_))) {
            chain.sounds.clear();
        }
        chain
    }

    /// Those of the name that an event's instance holds. A type with no instances means its chain's owner.
    fn machines_meant(&self, kind: &EventType, instance: i32) -> Vec<usize> {
        if kind.size == 0 {
            return self.machine.into_iter().collect();
        }
        let (name, all) = (guesses::event_animation(kind, instance), &self.world.animations);
        let placed = all.placed.iter().flat_map(|group| &group.instances);
        let names = placed.map(|placed| {
            all.library
                .get(placed.animation as usize)
                .map(|animation| guesses::animation_stem(&animation.name))
        });
        names
            .enumerate()
            .filter(|(_, own)| own.is_some() && *own == name)
            .map(|(number, _)| number)
            .take(MAX_NAMESAKES)
            .collect()
    }

    fn follow(&self, start: i32, mut at: Offset) -> Result<Vec<&Event>, (Offset, String)> {
        let (types, mut chain, mut next) = (&self.world.event_types, Vec::new(), start);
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
            if chain.len() >= self.events.len().min(MAX_CHAIN) {
                return Err((
                    at,
                    format!("the event chain from event {start} loops and never ends"),
                ));
            }
            if event.kind as usize >= types.len() {
                return Err((
                    at,
                    format!("an event is of type {}, but there are {}", event.kind, types.len()),
                ));
            }
            chain.push(event);
            next = event.next;
        }
        Ok(chain)
    }
}

/// What an event does to a track's sounds. Numbers of sounds are those of its bank's events.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum SoundAction {
    /// A speaker plays, by its place among the track's.
    StartSpeaker(usize),
    /// It falls silent.
    StopSpeaker(usize),
    /// A sound plays at the car.
    PlayAtCar(i16),
    /// Those fall silent.
    StopAtCar,
    /// A sound plays from no place.
    PlayEverywhere(i16),
    /// Those fall silent.
    StopEverywhere,
}

/// An event of a chain that has to do with sound.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum SoundStep {
    /// A condition, or a part of its block.
    Control(Action),
    /// What is done.
    Sound(SoundAction),
}
