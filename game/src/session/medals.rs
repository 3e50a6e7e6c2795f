//! The times to beat in time attack: the computer's laps in the same car.

use std::sync::Arc;

use bevy::prelude::*;
use podium_model::track::{Difficulty, Track};
use podium_sim::Lineup;
use podium_sim::trial::TimeTrial;

use crate::common::background::Background;

const METALS: [(&str, Difficulty); 3] =
    [("gold", Difficulty::Hard), ("silver", Difficulty::Medium), ("bronze", Difficulty::Easy)];

/// They are driven in the background.
#[derive(Resource, Clone)]
pub(crate) struct Medals {
    track: Arc<Track>,
    times: Background<Vec<f64>>,
}

impl Medals {
    pub(super) fn measure(lineup: &Lineup, number: usize) -> Self {
        let trial = TimeTrial::of(&lineup.race);
        let car = &lineup.cars[number].model;
        let spec = car.spec(&car.setup);
        let times = Background::start(move || {
            let lap = |(_, difficulty): &(&str, Difficulty)| {
                let (_, report) =
                    TimeTrial { difficulty: *difficulty, ..trial.clone() }.drive(&spec, 0, 2);
                report
                    .lap_times
                    .into_iter()
                    .reduce(f64::min)
                    .map(|time| (time * 10.0).ceil() / 10.0)
            };
            let mut laps: Vec<_> = METALS.iter().filter_map(lap).collect();
            laps.sort_by(f64::total_cmp);
            laps
        });
        Self { track: lineup.race.track.clone(), times }
    }

    pub(super) fn are_for(&self, lineup: &Lineup) -> bool {
        Arc::ptr_eq(&self.track, &lineup.race.track)
    }

    /// From gold to bronze. There are none until they have been driven, nor where the computer cannot drive.
    pub fn all(&self) -> impl Iterator<Item = (&'static str, f64)> {
        METALS.iter().map(|(metal, _)| *metal).zip(self.times.get().into_iter().flatten().copied())
    }

    pub fn won_by(&self, lap: f64) -> Option<&'static str> {
        self.all().find(|(_, time)| lap <= *time).map(|(metal, _)| metal)
    }
}
