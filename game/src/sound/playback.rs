//! The game's sound, and the device that plays it.

use std::sync::Mutex;

use bevy::prelude::*;
use kira::DefaultBackend;
use podium_vehicle::{Motion, RaceStep, StepPhase};

use super::{Ears, Listener, Mixer, Soundscape};
use crate::session::{Data, Mode, Notices, Session};
use crate::store::Settings;
use crate::view::{Rig, View};

/// The race behind the title is this loud.
const BACKGROUND: f32 = 0.3;

/// What there is to hear in this frame.
#[derive(Resource, Default)]
pub(crate) struct Sounds {
    pub heard: Soundscape,
    ears: Ears,
}

#[derive(Resource)]
struct Device(Mutex<Mixer<DefaultBackend>>);

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Sounds>()
        .add_systems(RaceStep, listen.after(StepPhase::Judge))
        .add_systems(First, |mut sounds: ResMut<Sounds>| sounds.heard.cues.clear());
}

pub(crate) fn device_plugin(app: &mut App) {
    match Mixer::new() {
        Ok(mixer) => _ = app.insert_resource(Device(Mutex::new(mixer))).add_systems(Last, play),
        Err(_) => crate::warn("no sound device could be opened, so the game is silent"),
    }
}

fn listen(world: &mut World) {
    world.resource_scope(|world, mut sounds: Mut<Sounds>| {
        let (session, rig) = (world.resource::<Session>(), world.resource::<Rig>());
        let beside_the_road = Listener {
            position: rig.eye.translation,
            right: *rig.eye.right(),
            velocity: Vec3::ZERO,
        };
        let on_board = world
            .get::<Motion>(session.watched())
            .filter(|_| !matches!(rig.view, View::Trackside | View::Free));
        let listener = on_board.map_or(beside_the_road, |car| Listener {
            right: beside_the_road.right,
            ..Listener::inside(car)
        });
        let mut heard = sounds.ears.listen(world, &session.cars, session.focus, Some(listener));
        if session.mode == Mode::Attract {
            heard.voices.iter_mut().for_each(|voice| voice.gain *= BACKGROUND);
            (heard.wind, heard.cues) = (0.0, Vec::new());
        }
        heard.cues.append(&mut sounds.heard.cues);
        sounds.heard = heard;
    });
}

fn play(
    mut device: ResMut<Device>,
    sounds: Res<Sounds>,
    data: Res<Data>,
    settings: Res<Settings>,
    time: Res<Time<Virtual>>,
    mut notices: ResMut<Notices>,
) {
    let Ok(mixer) = device.0.get_mut() else { return };
    if data.is_changed()
        && let Err(error) = mixer.set_music(data.music.as_deref())
    {
        notices.warn(format!("{error:#}"));
    }
    if data.is_changed() || settings.is_changed() {
        let [effects, music] = [settings.effects_volume, settings.music_volume]
            .map(|percent| f32::from(percent.min(100)) / 100.0);
        mixer.set_volumes(effects, music);
    }
    mixer.play(if time.is_paused() {
        Soundscape { cues: sounds.heard.cues.clone(), ..default() }
    } else {
        sounds.heard.clone()
    });
}
