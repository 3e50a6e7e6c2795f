//! The laps of the lab's car, and the stock car's lap to hold them against.

use bevy::prelude::*;
use podium_driver::Driver;
use podium_model::car::Spec;
use podium_race::{Human, Laps, Progress, Race};
use podium_sim::trial::TimeTrial;
use podium_sim::{Ghost, LapRecorder, Samples, Sampling};
use podium_vehicle::{Motion, RaceStep, Vehicle};

use super::state::{Lab, take_car};
use crate::common::background::Background;
use crate::session::{Frame, LabCar, Session};

const MAX_LAPS: usize = 20;

/// Who drove a lap, and in what.
#[derive(Clone, Copy, Default)]
pub struct Conditions {
    /// For any part of it.
    pub was_edited: bool,
    by_computer: bool,
}

#[derive(Clone)]
pub struct DrivenLap {
    /// From 1.
    pub number: usize,
    pub ghost: Ghost,
    /// The car as the lap ended.
    pub spec: Spec,
    pub conditions: Conditions,
}

#[derive(Resource, Default)]
pub struct LapLog {
    pub recorder: LapRecorder,
    /// Of the lap in hand.
    conditions: Conditions,
    /// The latest, oldest first.
    pub done: Vec<DrivenLap>,
    /// Its standing lap and a flying one in the stock car, at the race's difficulty.
    computers: Option<Background<Vec<Ghost>>>,
}

impl LapLog {
    /// A lap of the stock car that began as this one did and had the same driver, and who that was.
    pub fn stock(&self) -> Option<(&Ghost, &'static str)> {
        let is_flying = self.recorder.laps_done > 0;
        if self.conditions.by_computer {
            return Some((
                self.computers.as_ref()?.get()?.get(usize::from(is_flying))?,
                "the same driver",
            ));
        }
        let is_alike = |own: &&DrivenLap| {
            let Conditions { was_edited, by_computer } = own.conditions;
            !was_edited && !by_computer && (own.number > 1) == is_flying
        };
        self.done.iter().rfind(is_alike).map(|own| (&own.ghost, "you"))
    }

    /// Goes back to so many seconds into a lap.
    pub(super) fn rewind(&mut self, number: usize, seconds: f64) {
        while let Some(lap) = self.done.pop_if(|own| own.number >= number) {
            self.recorder = LapRecorder { lap: lap.ghost, laps_done: lap.number - 1 };
            self.conditions = lap.conditions;
        }
        self.recorder.lap.frames.retain(|frame| f64::from(frame.time) <= seconds);
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LapLog>()
        .add_systems(Update, prepare.in_set(Frame::Show).after(take_car))
        .add_systems(RaceStep, sample.after(Sampling));
}

fn prepare(
    session: Res<Session>,
    lab: Res<Lab>,
    mut log: ResMut<LapLog>,
    mut drivers: Query<&mut Driver, With<LabCar>>,
) {
    if session.is_added() {
        *log = LapLog::default();
    }
    let Some(bench) = lab.bench.as_ref().filter(|_| lab.is_open) else { return };
    drivers.iter_mut().for_each(|mut driver| driver.steady());
    if log.computers.is_none() {
        let race = &session.lineup.race;
        let trial = TimeTrial { difficulty: race.rules.difficulty, ..TimeTrial::of(race) };
        let (spec, slot) = (bench.car.spec(&bench.stock), race.entrants[session.own_car()].slot);
        log.computers = Some(Background::start(move || trial.drive(&spec, slot, 2).0));
    }
}

fn sample(
    race: Res<Race>,
    samples: Res<Samples>,
    car: Single<(&Laps, &Progress, &Motion, &Vehicle, Has<Human>), With<LabCar>>,
    lab: Res<Lab>,
    mut log: ResMut<LapLog>,
) {
    let (laps, progress, motion, vehicle, is_human) = *car;
    if let Some(ghost) = log.recorder.follow(&race, &samples, (laps, progress, motion)) {
        let (number, conditions) = (log.recorder.laps_done, std::mem::take(&mut log.conditions));
        log.done.push(DrivenLap { number, ghost, spec: vehicle.spec.clone(), conditions });
        if log.done.len() > MAX_LAPS {
            log.done.remove(0);
        }
    }
    if !samples.is_empty() && race.time() >= 0.0 && laps.finished.is_none() {
        let is_edited = lab.bench.as_ref().is_some_and(|bench| *bench.setup() != bench.stock);
        log.conditions.was_edited |= is_edited;
        log.conditions.by_computer |= !is_human;
    }
}
