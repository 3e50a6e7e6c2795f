//! Plays clips from POD's banks, on the audio thread.
//!
//! kira's own sounds are started and steered by handles. These follow each frame's list of voices, as
//! the synthesizer's do, so that a replay can be wound to any moment.

use std::sync::Arc;

use bevy::prelude::*;
use podium_model::sound::Clip;
use podium_race::Sounding;

use crate::banks::Use;

/// The quietest are left out past this many.
pub(crate) const MAX_CLIPS: usize = 48;
/// A clip at full scale is this loud, which matches the synthesizer.
const LEVEL: f32 = 0.35;
const SILENT: f32 = 1e-4;

/// What a clip is heard as.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    Car(Entity, Use),
    Track(Sounding),
}

/// A clip that is to be heard now. One that was and is no longer fades out.
#[derive(Debug, Clone)]
pub(crate) struct Sampled {
    /// With the number of its layer.
    pub source: (Source, usize),
    pub clip: Arc<Clip>,
    pub gain: Vec2,
    pub pitch: f32,
    /// `None` for one that repeats. Any other plays once for each step on which it is started.
    pub started: Option<u64>,
}

struct Channel {
    wanted: Sampled,
    gain: Vec2,
    pitch: f32,
    /// In samples.
    at: f64,
}

pub(crate) struct Sampler(Vec<Channel>);

impl Sampler {
    pub fn new() -> Self {
        Self(Vec::with_capacity(2 * MAX_CLIPS))
    }

    pub fn follow(&mut self, heard: Vec<Sampled>) {
        self.0.retain(|channel| {
            channel.wanted.gain != Vec2::ZERO
                || channel.gain.max_element() > SILENT
                || heard.iter().any(|wanted| wanted.source == channel.wanted.source)
        });
        for channel in &mut self.0 {
            channel.wanted.gain = Vec2::ZERO;
        }
        for wanted in heard {
            // A knock must not fade in.
            let gain = if wanted.started.is_some() { wanted.gain } else { Vec2::ZERO };
            let has_room = self.0.len() < self.0.capacity();
            match self.0.iter_mut().find(|channel| channel.wanted.source == wanted.source) {
                Some(channel)
                    if channel.wanted.started == wanted.started
                        && Arc::ptr_eq(&channel.wanted.clip, &wanted.clip) =>
                {
                    channel.wanted = wanted
                }
                Some(channel) => *channel = Channel { gain, pitch: wanted.pitch, at: 0.0, wanted },
                None if has_room => {
                    self.0.push(Channel { gain, pitch: wanted.pitch, at: 0.0, wanted })
                }
                None => {}
            }
        }
    }

    /// `glide` is the share of the way by which levels follow in this sample.
    pub fn sample(&mut self, seconds: f32, glide: f32) -> Vec2 {
        let mut sum = Vec2::ZERO;
        for Channel { wanted, gain, pitch, at } in &mut self.0 {
            *gain = if gain.abs_diff_eq(wanted.gain, SILENT) {
                wanted.gain
            } else {
                gain.lerp(wanted.gain, glide)
            };
            *pitch = pitch.lerp(wanted.pitch, glide);
            let (clip, repeats) = (&*wanted.clip, wanted.started.is_none());
            if repeats && *at >= clip.looped.end as f64 {
                *at = clip.looped.start as f64
                    + (*at - clip.looped.start as f64) % clip.looped.len() as f64;
            }
            let next = if repeats && *at as usize + 1 >= clip.looped.end {
                clip.looped.start
            } else {
                *at as usize + 1
            };
            let [now, then] = [*at as usize, next]
                .map(|at| clip.samples.get(at).map_or(0.0, |&sample| f32::from(sample) / 32768.0));
            sum += *gain * clip.volume * now.lerp(then, at.fract() as f32);
            *at += f64::from(*pitch * clip.rate * seconds);
        }
        sum * LEVEL
    }
}
