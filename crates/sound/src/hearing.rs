//! What the entities that listen hear in each frame.

use std::path::PathBuf;

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;
use podium_race::{Race, Racer};
use podium_vehicle::Motion;

use crate::sampler::Sampled;
use crate::{Cue, Listener, RaceAudio, Soundscape};

/// An entity that hears the race from where its `Transform` is, such as a camera.
#[derive(Component, Debug, Clone, Copy, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct Hearing {
    /// The car whose gears and laps it hears.
    pub car: Entity,
    /// Whether it hears as from inside that car.
    pub is_on_board: bool,
}

impl Hearing {
    /// From inside a car.
    pub fn on_board(car: Entity) -> Self {
        Self { car, is_on_board: true }
    }
}

/// How the sound is played.
#[derive(Resource, Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Playback {
    /// From 0 to 1.
    pub effects_volume: f32,
    /// From 0 to 1.
    pub music_volume: f32,
    /// A WAV or an mp3 to loop.
    pub music: Option<PathBuf>,
    /// Why the music does not play, until someone takes it.
    pub music_failure: Option<String>,
    /// Whether the race is only a murmur of engines, as behind a menu.
    pub is_background: bool,
    /// Whether POD's own sounds are played where there are any.
    pub uses_banks: bool,
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            effects_volume: 0.8,
            music_volume: 0.5,
            music: None,
            music_failure: None,
            is_background: false,
            uses_banks: true,
        }
    }
}

/// What there is to hear in this frame.
#[derive(Resource, Default, Deref)]
pub struct Heard(#[deref] pub(crate) Soundscape, pub(crate) Vec<Sampled>);

/// A race in the background is this loud.
const BACKGROUND: f32 = 0.3;

/// Works out what is [`Heard`] by every entity with [`Hearing`]. A [`Cue`] that is sent as a
/// message is heard too.
pub fn plugin(app: &mut App) {
    app.add_message::<Cue>()
        .init_resource::<Heard>()
        .init_resource::<Playback>()
        .add_systems(PostUpdate, listen);
}

fn listen(
    world: &mut World,
    mut race_audio: Local<RaceAudio>,
    mut cues: Local<MessageCursor<Cue>>,
) {
    let mut heard = Soundscape::default();
    if world.contains_resource::<Race>() && !world.resource::<Time<Virtual>>().is_paused() {
        let mut racers = world.query::<(Entity, &Racer)>();
        let by_number = racers.iter(world).sort_by_key::<&Racer, _>(|racer| racer.number);
        let cars: Vec<_> = by_number.map(|(car, _)| car).collect();
        let mut listeners = Vec::new();
        for (hearing, transform) in world.query::<(&Hearing, &Transform)>().iter(world) {
            let inside = world.get::<Motion>(hearing.car).filter(|_| hearing.is_on_board);
            let (position, velocity) = inside
                .map_or((transform.translation, Vec3::ZERO), |car| (car.position, car.velocity));
            listeners
                .push((hearing.car, Listener { position, right: *transform.right(), velocity }));
        }
        heard = race_audio.listen_together(world, &cars, &listeners);
    }
    let mut clips = race_audio.samples.take();
    if world.resource::<Playback>().is_background {
        for clip in &mut clips {
            clip.gain *= BACKGROUND;
        }
        for voice in &mut heard.voices {
            voice.gain *= BACKGROUND;
        }
        heard.wind = 0.0;
        heard.cues.clear();
    }
    heard.cues.extend(cues.read(world.resource()));
    world.insert_resource(Heard(heard, clips));
}
