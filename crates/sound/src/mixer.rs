//! The synthesizer, the tunnels' echo and the music, on kira's tracks.

use std::fmt::Debug;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::time::Duration;

use bevy::math::ops;
use kira::backend::Backend;
use kira::effect::reverb::{ReverbBuilder, ReverbHandle};
use kira::track::{TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Mix, Tween};

use crate::SoundError;
use crate::sampler::Sampled;
use crate::synth::Synth;
use crate::{Soundscape, music};

const ECHO: Mix = Mix(0.3);
/// Music is mastered to full scale, and must fit beside the effects.
const MUSIC_LEVEL: f32 = 0.4;

/// It holds one sound for all races, so none can be left behind.
pub struct Mixer<B: Backend> {
    manager: AudioManager<B>,
    outbox: SyncSender<(Soundscape, Vec<Sampled>)>,
    effects: TrackHandle,
    music: TrackHandle,
    reverb: ReverbHandle,
    echoes: bool,
    pulse: Arc<AtomicU64>,
}

impl<B: Backend<Settings: Default, Error: Debug>> Mixer<B> {
    /// Opens the backend, and starts the synthesizer.
    pub fn new() -> Result<Self, SoundError> {
        let mut manager = AudioManager::<B>::new(AudioManagerSettings::default())
            .map_err(|error| SoundError::Device(format!("{error:?}")))?;
        let (mut builder, (outbox, inbox)) = (TrackBuilder::new(), sync_channel(256));
        let reverb =
            builder.add_effect(ReverbBuilder::new().feedback(0.8).damping(0.4).mix(Mix::DRY));
        let mut effects = manager.add_sub_track(builder).or(Err(SoundError::Full))?;
        let pulse = Arc::<AtomicU64>::default();
        effects.play(Synth::new(inbox, pulse.clone())).or(Err(SoundError::Full))?;
        Ok(Self {
            music: manager.add_sub_track(TrackBuilder::new()).or(Err(SoundError::Full))?,
            manager,
            outbox,
            effects,
            reverb,
            echoes: false,
            pulse,
        })
    }

    pub(crate) fn backend(&mut self) -> &mut B {
        self.manager.backend_mut()
    }

    /// A number that grows for as long as the device takes sound.
    pub(crate) fn pulse(&self) -> u64 {
        self.pulse.load(Ordering::Relaxed)
    }

    /// Takes the place of what played before.
    pub fn play(&mut self, heard: Soundscape) {
        self.play_with(heard, Vec::new());
    }

    pub(crate) fn play_with(&mut self, heard: Soundscape, clips: Vec<Sampled>) {
        if std::mem::replace(&mut self.echoes, heard.echoes) != heard.echoes {
            self.reverb.set_mix(
                if heard.echoes { ECHO } else { Mix::DRY },
                Tween { duration: Duration::from_millis(250), ..Tween::default() },
            );
        }
        // A device that has stopped taking sound must not stop the game.
        let _ = self.outbox.try_send((heard, clips));
    }

    /// Each from 0 to 1.
    pub fn set_volumes(&mut self, effects: f32, music: f32) {
        let decibels =
            |amplitude: f32| Decibels((20.0 * ops::log10(amplitude)).max(Decibels::SILENCE.0));
        self.effects.set_volume(decibels(effects * effects), Tween::default());
        self.music.set_volume(decibels(music * music * MUSIC_LEVEL), Tween::default());
    }

    /// Loops a file in place of what played before.
    pub fn set_music(&mut self, file: Option<&Path>) -> Result<(), SoundError> {
        self.music = self.manager.add_sub_track(TrackBuilder::new()).or(Err(SoundError::Full))?;
        let Some(file) = file else { return Ok(()) };
        let failed = |cause| SoundError::Music { file: file.into(), cause };
        self.music.play(music::looped(file).map_err(failed)?).map(drop).map_err(|cause| {
            failed(match cause {
                kira::PlaySoundError::IntoSoundError(cause) => cause,
                _ => SoundError::Full.into(),
            })
        })
    }
}
