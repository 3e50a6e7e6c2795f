//! The synthesizer, the tunnels' echo and the music, on kira's tracks.

use std::fmt::Debug;
use std::path::Path;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use kira::backend::{Backend, Renderer};
use kira::effect::reverb::{ReverbBuilder, ReverbHandle};
use kira::sound::streaming::StreamingSoundData;
use kira::track::{TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Mix, Tween};
use podium_sim::Sim;
use podium_vehicle::STEP_RATE;

use super::synth::Synth;
use super::{Ears, Soundscape};

const ECHO: Mix = Mix(0.3);
/// Music is mastered to full scale, and must fit beside the effects.
const MUSIC_LEVEL: f32 = 0.4;

/// It holds one sound for all races, so none can be left behind.
pub struct Mixer<B: Backend> {
    manager: AudioManager<B>,
    outbox: SyncSender<Soundscape>,
    effects: TrackHandle,
    music: TrackHandle,
    reverb: ReverbHandle,
    echoes: bool,
}

impl<B: Backend<Settings: Default, Error: Debug>> Mixer<B> {
    pub fn new() -> Result<Self> {
        let mut manager = AudioManager::<B>::new(AudioManagerSettings::default())
            .map_err(|error| anyhow!("{error:?}"))?;
        let (mut builder, (outbox, inbox)) = (TrackBuilder::new(), sync_channel(256));
        let reverb =
            builder.add_effect(ReverbBuilder::new().feedback(0.8).damping(0.4).mix(Mix::DRY));
        let mut effects = manager.add_sub_track(builder)?;
        effects.play(Synth::new(inbox))?;
        Ok(Self {
            music: manager.add_sub_track(TrackBuilder::new())?,
            manager,
            outbox,
            effects,
            reverb,
            echoes: false,
        })
    }

    pub fn play(&mut self, heard: Soundscape) {
        if std::mem::replace(&mut self.echoes, heard.echoes) != heard.echoes {
            self.reverb.set_mix(
                if heard.echoes { ECHO } else { Mix::DRY },
                Tween { duration: Duration::from_millis(250), ..Tween::default() },
            );
        }
        // A device that has stopped taking sound must not stop the game.
        let _ = self.outbox.try_send(heard);
    }

    /// Each from 0 to 1.
    pub fn set_volumes(&mut self, effects: f32, music: f32) {
        let decibels =
            |amplitude: f32| Decibels((20.0 * amplitude.log10()).max(Decibels::SILENCE.0));
        self.effects.set_volume(decibels(effects * effects), Tween::default());
        self.music.set_volume(decibels(music * music * MUSIC_LEVEL), Tween::default());
    }

    /// Loops a file in place of what played before.
    pub fn set_music(&mut self, file: Option<&Path>) -> Result<()> {
        self.music = self.manager.add_sub_track(TrackBuilder::new())?;
        let Some(file) = file else { return Ok(()) };
        let named = || file.display().to_string();
        self.music
            .play(StreamingSoundData::from_file(file).with_context(named)?.loop_region(..))
            .map(drop)
            .with_context(named)
    }
}

/// A backend that renders when it is asked to.
struct Memory(Option<Renderer>);

impl Backend for Memory {
    type Settings = ();
    type Error = std::convert::Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Self::Error> {
        Ok((Self(None), Recorder::FORMAT.sample_rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Self::Error> {
        self.0 = Some(renderer);
        Ok(())
    }
}

/// Renders sound in step with a race, and not with the clock.
pub struct Recorder {
    mixer: Mixer<Memory>,
    ears: Ears,
    samples: Vec<f32>,
}

impl Recorder {
    pub const FORMAT: hound::WavSpec = hound::WavSpec {
        channels: 2,
        sample_rate: 48_000,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };

    pub fn new() -> Result<Self> {
        Ok(Self {
            mixer: Mixer::new()?,
            ears: Ears::default(),
            samples: vec![0.0; 2 * Self::FORMAT.sample_rate as usize / STEP_RATE as usize],
        })
    }

    /// What car 0 heard in the last step, left and right in turn.
    pub fn hear(&mut self, sim: &Sim) -> &[f32] {
        let heard = self.ears.listen(&sim.world, &sim.cars, 0, None);
        self.render(heard)
    }

    /// One step of a soundscape.
    pub fn render(&mut self, heard: Soundscape) -> &[f32] {
        self.mixer.play(heard);
        if let Some(renderer) = &mut self.mixer.manager.backend_mut().0 {
            renderer.on_start_processing();
            renderer.process(&mut self.samples, Self::FORMAT.channels);
        }
        &self.samples
    }
}
