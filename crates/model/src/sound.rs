//! From the numbers that cars and speakers name, to a bank's samples.

use std::collections::BTreeMap;
use std::sync::Arc;

use podium_formats::bank::{BankFile, Resource, Resources, Variant};

use crate::guesses;

/// A sound has no more layers, and a bank no more samples in all, however its records overlap.
const MAX_LAYERS: usize = 8;
const MAX_SAMPLES: usize = 64 << 20;

/// Mono samples.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Clip {
    /// At least two.
    pub samples: Vec<i16>,
    /// In hertz.
    pub rate: f32,
    /// From 0 to 1.
    pub volume: f32,
    /// The samples that repeat while it is held. It is never empty.
    pub looped: std::ops::Range<usize>,
    /// Whether its bank has it repeat.
    pub loops: bool,
}

/// One clip of a sound.
#[derive(Debug, Clone)]
pub struct Layer {
    /// What plays.
    pub clip: Arc<Clip>,
    volume: f32,
    /// For a layer of an engine: where it fades in and out, in shares of the rev limit, and its pitches between.
    range: Option<([f32; 4], [f32; 2])>,
}

impl Layer {
    /// Its loudness and its pitch as an engine, at a share of the rev limit.
    pub fn at_revs(&self, share: f32) -> (f32, f32) {
        let Some(([silent, full, last, gone], [low, high])) = self.range else {
            return (self.volume, guesses::engine_pitch(share));
        };
        let through = |from: f32, to: f32, value: f32| {
            if to > from { (value - from) / (to - from) } else { f32::from(value >= from) }
        };
        let within = share.min(0.999);
        let loudness = through(silent, full, within).clamp(0.0, 1.0)
            * (1.0 - through(last, gone, within)).clamp(0.0, 1.0);
        (self.volume * loudness, (low + (high - low) * through(full, last, share)).clamp(0.1, 4.0))
    }
}

/// What an event plays. The disc's music has no layers.
pub type Sound = Vec<Layer>;

/// A bank that can be played from.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Bank {
    /// As it was read.
    pub file: BankFile,
    sounds: BTreeMap<u16, Result<Sound, String>>,
    clips: BTreeMap<u32, Arc<Clip>>,
}

impl Bank {
    /// What does not resolve is found out when it is asked for.
    pub fn new(file: BankFile) -> Self {
        let (mut clips, mut room) = (BTreeMap::new(), MAX_SAMPLES);
        let mut kinds = BTreeMap::new();
        for (all, resource) in file
            .resources
            .iter()
            .flat_map(|all| all.resources.iter().map(move |resource| (all, resource)))
        {
            kinds.insert(u32::from(resource.id), resource.kind);
            if let Some(clip) = best_clip(all, resource, &file.samples, room) {
                room -= clip.samples.len();
                clips.insert(u32::from(resource.id), Arc::new(clip));
            }
        }
        let splits: BTreeMap<_, _> =
            file.splits.iter().flat_map(|all| &all.splits).map(|split| (split.id, split)).collect();
        let resolve = |id: u32| match (kinds.get(&id), clips.get(&id)) {
            (None, _) => Err(format!("names resource {id}, which is not there")),
            (Some(&Resource::MUSIC), _) => Ok(Vec::new()),
            (Some(&Resource::SPLIT), _) => {
                let layers = splits
                    .get(&id)
                    .map(|split| layers(&split.ranges, &clips))
                    .filter(|layers| !layers.is_empty());
                layers.ok_or(format!("names split {id}, which has no samples"))
            }
            (_, Some(clip)) => Ok(vec![Layer { clip: clip.clone(), volume: 1.0, range: None }]),
            (_, None) => Err(format!("names resource {id}, which has no samples")),
        };
        let mut sounds = BTreeMap::new();
        for (all, event) in
            file.events.iter().flat_map(|all| all.events.iter().map(move |event| (all, event)))
        {
            let parameter = all
                .types
                .get(event.kind as usize)
                .and_then(|kind| kind.parameters.iter().position(|(_, kind)| *kind == 0));
            sounds.insert(
                event.id,
                parameter
                    .ok_or("plays no resource".into())
                    .and_then(|at| resolve(event.parameters[at])),
            );
        }
        Self { file, sounds, clips }
    }

    /// Each that it holds, by the id of its resource.
    pub fn clips(&self) -> impl Iterator<Item = (u16, &Clip)> {
        self.clips.iter().map(|(&id, clip)| (id as u16, &**clip))
    }

    /// By a car's or a speaker's number. `None` for −1, and otherwise it or why it cannot be played.
    pub fn sound(&self, number: i16) -> Option<Result<&Sound, String>> {
        let id = guesses::sound_event(number)?;
        Some(match self.sounds.get(&id) {
            Some(sound) => sound.as_ref().map_err(|fault| format!("event {id} {fault}")),
            None => Err(format!("there is no event {id}")),
        })
    }
}

fn layers(ranges: &[podium_formats::bank::Range], clips: &BTreeMap<u32, Arc<Clip>>) -> Sound {
    let ranges = &ranges[..ranges.len().min(MAX_LAYERS)];
    // The unit of the input is unknown, so the last layer is taken to end at the rev limit.
    let top = ranges.iter().map(|range| range.inputs[3].to_f32()).fold(1e-3, f32::max);
    let layer = |range: &podium_formats::bank::Range| {
        let pitches = if range.changes_pitch == 0 {
            [1.0; 2]
        } else {
            range.outputs.map(|output| output.to_f32())
        };
        Some(Layer {
            clip: clips.get(&range.resource.into())?.clone(),
            volume: guesses::sound_volume(range.volume),
            range: Some((range.inputs.map(|input| input.to_f32() / top), pitches)),
        })
    };
    ranges.iter().filter_map(layer).collect()
}

/// The finest of a sample's variants that lie within the bank, and have no more than `room` samples.
fn best_clip(all: &Resources, resource: &Resource, samples: &[u8], room: usize) -> Option<Clip> {
    let sound = |(&[bits, hertz], variant): (&[u16; 2], &'_ Variant)| {
        let bytes = samples.get(variant.offset as usize..)?.get(..variant.length as usize)?;
        let rate = [variant.rate, hertz.into()]
            .into_iter()
            .find(|rate| (1000..=192_000).contains(rate))?;
        (matches!(bits, 8 | 16) && (4..room).contains(&bytes.len())).then_some((
            bits,
            rate,
            bytes,
            variant.clone(),
        ))
    };
    let variants =
        all.formats.iter().zip(&resource.variants).filter(|_| resource.kind == Resource::SAMPLE);
    let (bits, rate, bytes, variant) =
        variants.filter_map(sound).max_by_key(|&(bits, rate, ..)| (bits, rate))?;
    let samples: Vec<_> = match bits {
        8 => bytes.iter().map(|&byte| (i16::from(byte) - 128) << 8).collect(),
        _ => bytes.as_chunks().0.iter().map(|&word| i16::from_le_bytes(word)).collect(),
    };
    Some(Clip {
        rate: rate as f32,
        volume: guesses::sound_volume(variant.volume.into()),
        looped: guesses::sound_loop(&variant, samples.len()),
        loops: variant.loops != 0,
        samples,
    })
}
