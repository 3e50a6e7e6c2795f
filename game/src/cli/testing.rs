//! What `sweep`, `compare` and `optimize` share: a car and the track that it is timed on.

use anyhow::{Result, anyhow};
use podium_catalog::Catalog;
use podium_model::track::Difficulty;
use podium_sim::trial::{LapTimes, TimeTrial};
use podium_sim::{LinedUpCar, Participant, RacePlan, Role};

use super::lab_syntax::TrialArgs;
use crate::common::text::plain;

pub struct Subject {
    pub car: LinedUpCar,
    pub car_name: String,
    pub track_name: String,
    pub trial: TimeTrial,
}

#[derive(serde::Serialize)]
pub struct LapFigures {
    lap_s: Option<f64>,
    lap_spread_s: Option<f64>,
}

impl LapFigures {
    pub fn of(laps: Option<&LapTimes>) -> Self {
        Self { lap_s: laps.map(|own| own.seconds), lap_spread_s: laps.map(|own| own.spread) }
    }
}

impl Subject {
    pub fn read(
        catalog: &Catalog,
        car: &str,
        TrialArgs { track, reverse, edits }: TrialArgs,
    ) -> Result<Self> {
        let mut plan = RacePlan { opponents: 0, ..RacePlan::new(catalog) };
        plan.track = track.map_or(Ok(plan.track), |track| catalog.track(&track))?;
        plan.participants = vec![Participant {
            edits: edits.read()?,
            ..Participant::new(Role::StandIn, catalog.car(car)?)
        }];
        plan.rules.reverse = reverse;
        let mut lineup = plan.read(catalog)?;
        Ok(Self {
            car: lineup.cars.remove(0),
            car_name: lineup.race.entrants[0].car.clone(),
            track_name: plan.track.name,
            trial: TimeTrial::of(&lineup.race),
        })
    }

    /// Why a car that is called `name` has no laps.
    pub fn no_lap(&self, name: &str) -> anyhow::Error {
        let course = self.trial.track.course(self.trial.reverse);
        match course.ok().and_then(|own| own.paths(Difficulty::Hard).err()) {
            Some(reason) => {
                anyhow!("{}: the computer cannot drive it, because {reason}", self.track_name)
            }
            None => anyhow!("{}: the car does not get round {}", plain(name), self.track_name),
        }
    }
}
