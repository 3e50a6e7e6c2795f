//! How a race sounds. It is synthesized, but for what a [`CarSounds`] or a [`TrackBank`] has from POD.
//!
//! Add [`plugin`] and [`device_plugin`], and give a camera [`Hearing`]. Without Bevy's frames,
//! [`RaceAudio`] turn a race into a [`Soundscape`], which a [`Mixer`] plays and a [`Recorder`] renders.
//!
//! ```
//! use podium_sim::Sim;
//! use podium_sound::{Recorder, SoundError};
//!
//! /// The samples of a race's next ten seconds.
//! fn record(sim: &mut Sim) -> Result<Vec<f32>, SoundError> {
//!     let (mut recorder, mut samples) = (Recorder::new()?, Vec::new());
//!     for _ in 0..1200 {
//!         sim.step();
//!         samples.extend_from_slice(recorder.hear(sim));
//!     }
//!     Ok(samples)
//! }
//! ```

mod banks;
mod device;
mod error;
mod hearing;
mod mixer;
mod music;
mod race_audio;
mod recorder;
mod sampler;
mod samples;
mod synth;

pub use banks::{CarSounds, TrackBank};
pub use device::{DeviceNews, device_plugin};
pub use error::SoundError;
pub use hearing::{Heard, Hearing, Playback, plugin};
pub use mixer::Mixer;
pub use race_audio::{Cue, Listener, RaceAudio, Soundscape, Voice};
pub use recorder::Recorder;
