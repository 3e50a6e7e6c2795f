//! Sound rendered into memory.

use kira::backend::{Backend, Renderer};
use podium_sim::Sim;
use podium_vehicle::STEP_RATE;

use crate::SoundError;
use crate::{Mixer, RaceAudio, Soundscape};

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
    race_audio: RaceAudio,
    samples: Vec<f32>,
}

impl Recorder {
    /// Of the samples that it makes.
    pub const FORMAT: hound::WavSpec = hound::WavSpec {
        channels: 2,
        sample_rate: 48_000,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };

    /// At silence.
    pub fn new() -> Result<Self, SoundError> {
        Ok(Self {
            mixer: Mixer::new()?,
            race_audio: RaceAudio::default(),
            samples: vec![0.0; 2 * Self::FORMAT.sample_rate as usize / STEP_RATE as usize],
        })
    }

    /// What the first car heard in the last step, left and right in turn.
    pub fn hear(&mut self, sim: &Sim) -> &[f32] {
        let heard = self.race_audio.listen(&sim.world, &sim.cars, 0, None);
        self.render(heard)
    }

    /// One step of a soundscape.
    pub fn render(&mut self, heard: Soundscape) -> &[f32] {
        self.mixer.play_with(heard, self.race_audio.samples.take());
        if let Some(renderer) = &mut self.mixer.backend().0 {
            renderer.on_start_processing();
            renderer.process(&mut self.samples, Self::FORMAT.channels);
        }
        &self.samples
    }
}
