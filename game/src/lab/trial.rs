//! "Test this edit": the dyno and a computer's lap, for the file's car and the edited one.

use podium_model::car::{Setup, Spec};
use podium_model::track::Difficulty;
use podium_sim::{Dyno, RaceSetup, Sim};

use super::bench::Bench;
use crate::common::background::Background;

/// What a trial measures of one car.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Figures {
    /// From the test rig.
    pub dyno: Dyno,
    /// From a standing start, in seconds. `None` if the car did not get round.
    pub lap: Option<f64>,
}

/// It runs in the background.
pub struct Trial {
    /// What was tried.
    pub edited: Setup,
    results: [Background<Figures>; 2],
}

impl Trial {
    /// Tries the stock car and the edited one on the race's track.
    pub fn start(bench: &Bench, race: &RaceSetup, number: usize) -> Self {
        let results = [&bench.stock, bench.setup()].map(|setup| {
            let (spec, race) = (bench.car.spec(setup), race.clone());
            Background::start(move || Figures::measure(spec, &race, number))
        });
        Self { edited: bench.setup().clone(), results }
    }

    /// The file's and the edit's, once both are in.
    pub fn figures(&self) -> Option<[Figures; 2]> {
        Some([*self.results[0].get()?, *self.results[1].get()?])
    }
}

impl Figures {
    pub(crate) fn measure(spec: Spec, race: &RaceSetup, number: usize) -> Self {
        Self {
            dyno: Dyno::measure(&spec),
            lap: Sim::new(&race.alone(number, spec, 1, Difficulty::Hard)).run(|_| {}).cars[0]
                .total_time,
        }
    }
}
