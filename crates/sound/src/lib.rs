//! How a race sounds. All of it is synthesized, so that it needs no files.
//!
//! Add [`plugin`] and [`device_plugin`], and give a camera [`Hearing`]. Without Bevy's frames,
//! [`Ears`] turn a race into a [`Soundscape`], which a [`Mixer`] plays and a [`Recorder`] renders.

mod device;
mod ears;
mod hearing;
mod mixer;
mod music;
mod recorder;
mod synth;

pub use device::{DeviceNews, device_plugin};
pub use ears::{Cue, Ears, Listener, Soundscape, Voice};
pub use hearing::{Heard, Hearing, Playback, plugin};
pub use mixer::Mixer;
pub use recorder::Recorder;
