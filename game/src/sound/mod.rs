//! Sound, synthesized so that it needs no files.
//!
//! [`Ears`] turn the race into a [`Soundscape`], and a [`Mixer`] plays it on a device or into memory.

mod ears;
mod mixer;
mod playback;
mod synth;

pub use ears::{Cue, Ears, Listener, Soundscape};
pub use mixer::{Mixer, Recorder};
pub(crate) use playback::{Sounds, device_plugin, plugin};
