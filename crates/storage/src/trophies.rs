//! The cups and the medals that have been won.

use std::collections::BTreeMap;

use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};

/// For a lap or for a place. A better one is greater.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it")]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
}

impl Medal {
    /// From first place to third.
    pub const ALL: [Self; 3] = [Self::Gold, Self::Silver, Self::Bronze];

    /// For a place, from 1, in a field of so many cars. The last has won nothing.
    pub fn for_place(position: usize, field: usize) -> Option<Self> {
        Self::ALL.get(position.checked_sub(1)?).copied().filter(|_| position < field)
    }
}

/// The best that has been won of each.
#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Trophies {
    /// By the cup's name.
    pub cups: BTreeMap<String, Medal>,
    /// By the name of the track's file in capitals: forwards, and in reverse.
    pub medals: BTreeMap<String, [Option<Medal>; 2]>,
}

impl Trophies {
    /// Its name in the [`Store`](super::Store).
    pub const FILE: &str = "trophies.json";

    /// The best for a lap of a track, in any car.
    pub fn medal(&self, track: &str, reverse: bool) -> Option<Medal> {
        self.medals.get(track)?[usize::from(reverse)]
    }

    /// Returns whether it is better than the one before.
    pub fn offer_medal(&mut self, track: &str, reverse: bool, medal: Medal) -> bool {
        let is_better = Some(medal) > self.medal(track, reverse);
        if is_better {
            self.medals.entry(track.into()).or_default()[usize::from(reverse)] = Some(medal);
        }
        is_better
    }

    /// Returns whether it is better than the one before.
    pub fn offer_cup(&mut self, cup: &str, medal: Medal) -> bool {
        let is_better = Some(&medal) > self.cups.get(cup);
        if is_better {
            self.cups.insert(cup.into(), medal);
        }
        is_better
    }
}
