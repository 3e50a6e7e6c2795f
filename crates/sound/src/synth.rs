//! Turns a soundscape into samples, on the audio thread.

use std::f32::consts::TAU;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, TryRecvError};

use bevy::math::ops;
use bevy::math::{FloatExt, Vec2};
use kira::Frame;
use kira::sound::{Sound, SoundData};

use crate::race_audio::{Cue, Soundscape, VOICES, Voice};
use crate::sampler::{Sampled, Sampler};

const TABLE: usize = 1024;
/// An engine's cycle is two turns, in which six cylinders fire.
const FIRINGS: f32 = 6.0;
const MAX_CUES: usize = 12;
/// How fast levels follow the race, in 1/s.
const GLIDE: f32 = 45.0;
/// No sample is louder, which leaves room for the echo and the music.
const CEILING: f32 = 0.6;

/// Levels never fade below this, because sums of subnormal numbers are many times slower. That
/// much noise also keeps the echo's tail from fading into them.
const INAUDIBLE: f32 = 1e-9;

fn glided(now: f32, wanted: f32, share: f32) -> f32 {
    if (wanted - now).abs() < INAUDIBLE { wanted } else { now.lerp(wanted, share) }
}

/// The pitch of an engine, in hertz.
fn firing_frequency(rpm: f32) -> f32 {
    rpm / 120.0 * FIRINGS
}

#[derive(Clone, Copy, Default)]
struct Channel {
    voice: Voice,
    cycle: f32,
    squeal: f32,
}

pub struct Synth {
    inbox: Receiver<(Soundscape, Vec<Sampled>)>,
    /// Counts the buffers that the device has asked for.
    pulse: Arc<AtomicU64>,
    is_over: bool,
    wanted: Soundscape,
    channels: [Channel; VOICES],
    sampler: Sampler,
    /// One cycle of an engine, coasting and pulling.
    table: Vec<Vec2>,
    /// Each with its age in seconds.
    cues: Vec<(Cue, f32)>,
    noise: fastrand::Rng,
    rumble: f32,
    wind: f32,
}

impl Synth {
    pub fn new(inbox: Receiver<(Soundscape, Vec<Sampled>)>, pulse: Arc<AtomicU64>) -> Self {
        let sample = |index: usize| {
            let partial = |order: u16| {
                let (order, phase) = (f32::from(order), index as f32 / TABLE as f32 * TAU);
                let harmonic = order / FIRINGS;
                // The orders between the firing's harmonics are the roughness of unequal cylinders.
                let level = if harmonic.fract() == 0.0 {
                    1.0
                } else if (2.0 * harmonic).fract() == 0.0 {
                    0.42
                } else {
                    0.13
                };
                ops::sin(order * phase + order * order)
                    * level
                    * Vec2::new(
                        0.55 * ops::powf(harmonic.max(1.0), -2.0),
                        ops::powf(harmonic.max(1.0), -1.1),
                    )
            };
            (1..=60).map(partial).sum()
        };
        Self {
            inbox,
            pulse,
            is_over: false,
            wanted: Soundscape::default(),
            channels: Default::default(),
            sampler: Sampler::new(),
            table: (0..TABLE).map(sample).collect(),
            cues: Vec::with_capacity(MAX_CUES),
            noise: fastrand::Rng::with_seed(1),
            rumble: 0.0,
            wind: 0.0,
        }
    }

    fn sample(&mut self, seconds: f32) -> Vec2 {
        let (hiss, glide) = (2.0 * self.noise.f32() - 1.0, GLIDE * seconds);
        self.rumble += (hiss - self.rumble) * (2500.0 * seconds).min(1.0);
        self.wind = glided(self.wind, self.wanted.wind, glide);
        let mut sum = 0.3 * self.wind * self.rumble + self.sampler.sample(seconds, glide);
        for (Channel { voice, cycle, squeal }, wanted) in
            self.channels.iter_mut().zip(&self.wanted.voices)
        {
            let [rpm, load, skid, scrape] = [
                (voice.rpm, wanted.rpm),
                (voice.load, wanted.load),
                (voice.skid, wanted.skid),
                (voice.scrape, wanted.scrape),
            ]
            .map(|(now, wanted)| glided(now, wanted, glide));
            let gain = Vec2::new(
                glided(voice.gain.x, wanted.gain.x, glide),
                glided(voice.gain.y, wanted.gain.y, glide),
            );
            *voice = Voice { rpm, load, skid, scrape, gain };
            if voice.gain.max_element() < 1e-3 {
                continue;
            }
            *cycle = (*cycle + firing_frequency(rpm) / FIRINGS * seconds).fract();
            *squeal =
                (*squeal + (820.0 + 260.0 * skid + 900.0 * self.rumble) * seconds).rem_euclid(1.0);
            let at = *cycle * TABLE as f32;
            let wave = self.table[at as usize % TABLE]
                .lerp(self.table[(at as usize + 1) % TABLE], at.fract());
            let engine = wave.x.lerp(wave.y, load)
                * (1.0 + 0.9 * self.rumble)
                * (0.1 + rpm / 150_000.0).min(rpm / 2000.0);
            let tyres = skid * (0.3 * ((*squeal - 0.5).abs() - 0.25) + 0.2 * self.rumble);
            sum += voice.gain * (engine + tyres + scrape * (0.1 * hiss + 0.7 * self.rumble));
        }
        for (cue, age) in &mut self.cues {
            sum += cue_sample(*cue, *age, hiss, self.rumble);
            *age += seconds;
        }
        (sum / CEILING).map(ops::tanh) * CEILING + INAUDIBLE * hiss
    }
}

fn cue_sample(cue: Cue, age: f32, hiss: f32, rumble: f32) -> f32 {
    let tone = |hertz: f32| ops::sin(hertz * age * TAU);
    let fade = |seconds: f32| (age * 400.0).min(1.0) * ops::exp(-age / seconds).max(INAUDIBLE);
    let held = |seconds: f32| (age * 400.0).min((seconds - age) * 25.0).clamp(0.0, 1.0);
    match cue {
        Cue::Shift => (0.16 * tone(95.0) + 0.07 * hiss) * fade(0.035),
        Cue::Hit(strength) => {
            strength
                * ((0.6 * tone(62.0) + 2.2 * rumble) * fade(0.11)
                    + 0.1 * (tone(431.0) + tone(977.0) + hiss) * fade(0.07))
        }
        Cue::Count => 0.22 * tone(523.0) * held(0.22),
        Cue::Go => 0.22 * tone(1046.0) * held(0.7),
        Cue::Lap => 0.15 * (tone(784.0) + tone(1175.0)) * fade(0.18),
        Cue::MenuMove => 0.12 * tone(880.0) * fade(0.02),
        Cue::MenuAccept => 0.1 * (tone(660.0) + tone(990.0)) * fade(0.06),
    }
}

impl Sound for Synth {
    fn on_start_processing(&mut self) {
        self.pulse.fetch_add(1, Ordering::Relaxed);
        self.cues.retain(|(_, age)| *age < 1.0);
        self.is_over = loop {
            match self.inbox.try_recv() {
                Ok((heard, clips)) => {
                    self.wanted = heard;
                    self.sampler.follow(clips);
                }
                Err(error) => break error == TryRecvError::Disconnected,
            }
            let room = MAX_CUES - self.cues.len();
            self.cues.extend(self.wanted.cues.iter().take(room).map(|&cue| (cue, 0.0)));
        };
    }

    fn process(&mut self, out: &mut [Frame], seconds: f64, _: &kira::info::Info) {
        for frame in out {
            let sample = self.sample(seconds as f32);
            *frame = Frame::new(sample.x, sample.y);
        }
    }

    fn finished(&self) -> bool {
        self.is_over
    }
}

impl SoundData for Synth {
    type Error = std::convert::Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Self::Error> {
        Ok((Box::new(self), ()))
    }
}

#[cfg(test)]
mod test {
    use super::*;

    #[test]
    fn levels_that_fade_out_never_become_subnormal() {
        let mut synth = Synth::new(std::sync::mpsc::channel().1, Arc::default());
        synth.wind = 1.0;
        synth.channels[0].voice =
            Voice { rpm: 5000.0, load: 1.0, skid: 1.0, scrape: 1.0, gain: Vec2::ONE };
        for _ in 0..48_000 * 4 {
            let sample = synth.sample(1.0 / 48_000.0);
            let Voice { rpm, load, skid, scrape, gain } = synth.channels[0].voice;
            let levels = [sample.x, synth.wind, rpm, load, skid, scrape, gain.x];
            assert!(levels.iter().all(|level| !level.is_subnormal()), "{levels:?}");
        }
    }
}
