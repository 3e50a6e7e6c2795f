//! "Test this edit": the dyno and the computer's laps, for the file's car and the edited one.

use podium_model::car::Setup;
use podium_sim::trial::{LapTimes, TimeTrial};
use podium_sim::{Dyno, RaceSetup};

use super::bench::Bench;
use crate::common::background::Background;

/// What a trial measures of one car.
#[derive(Debug, Clone)]
pub struct Figures {
    /// From the test rig.
    pub dyno: Dyno,
    /// `None` if the car did not get round.
    pub laps: Option<LapTimes>,
}

/// It runs in the background.
pub struct Trial {
    /// What was tried.
    pub edited: Setup,
    results: Background<[Figures; 2]>,
}

impl Trial {
    /// Tries the stock car and the edited one on the race's track.
    pub fn start(bench: &Bench, race: &RaceSetup) -> Self {
        let (specs, trial) =
            ([&bench.stock, bench.setup()].map(|own| bench.car.spec(own)), TimeTrial::of(race));
        let results = Background::start(move || {
            let mut laps = trial.measure(&specs).into_iter();
            specs.map(|spec| Figures { dyno: Dyno::measure(&spec), laps: laps.next().flatten() })
        });
        Self { edited: bench.setup().clone(), results }
    }

    /// The file's and the edit's, once they are in.
    pub fn figures(&self) -> Option<&[Figures; 2]> {
        self.results.get()
    }
}
