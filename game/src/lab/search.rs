//! The lab's search for a faster tune.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use podium_model::car::{Setup, TuneError};
use podium_sim::RaceSetup;
use podium_sim::trial::{LapTimes, Search, SearchProgress, TimeTrial, Varied};

use super::bench::Bench;
use crate::common::background::Background;

/// It runs in the background, until it is dropped.
pub struct Searching {
    progress: Arc<SearchProgress>,
    /// The best tune, and the laps before and with it.
    found: Background<(Setup, Vec<Option<LapTimes>>)>,
    is_taken_over: bool,
}

impl Searching {
    /// From the car as it is edited, on the race's track.
    pub fn start(bench: &Bench, race: &RaceSetup, varied: &[Varied]) -> Result<Self, TuneError> {
        let (trial, car, base) = (TimeTrial::of(race), bench.car.clone(), bench.setup().clone());
        let search = Search::new(trial.clone(), car.clone(), base.clone(), varied)?;
        let progress = Arc::<SearchProgress>::default();
        let shared = progress.clone();
        let found = Background::start(move || {
            let best = search.run(&shared);
            let laps = trial.measure(&[car.spec(&base), car.spec(&best)]);
            (best, laps)
        });
        Ok(Self { progress, found, is_taken_over: false })
    }

    /// `None` once it has ended.
    pub fn progress(&self) -> Option<&SearchProgress> {
        self.found.get().is_none().then_some(&*self.progress)
    }

    /// Ends it with the best that it has found.
    pub fn stop(&self) {
        self.progress.stops.store(true, Ordering::Relaxed);
    }

    /// Gives the car its tune when that is found, as a step that can be undone.
    pub(super) fn hand_over(&mut self, bench: &mut Bench) {
        if let Some((best, _)) = self.found.get().filter(|_| !self.is_taken_over) {
            bench.edit(best.clone(), false);
            self.is_taken_over = true;
        }
    }

    /// What it came to, in words.
    pub fn outcome(&self) -> Option<String> {
        Some(match &self.found.get()?.1[..] {
            [Some(before), Some(after)] => format!(
                "A lap now takes {after} s: {}. Undo takes the tune away.",
                after.verdict(before)
            ),
            _ => "The computer does not get this car round the track.".into(),
        })
    }
}

impl Drop for Searching {
    fn drop(&mut self) {
        self.stop();
    }
}
