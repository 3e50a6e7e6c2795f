//! The system that lets each driver drive.

use bevy::prelude::*;
use podium_model::track::Opponent;
use podium_race::{Blocks, Laps, Progress, Race, Racer};
use podium_vehicle::{Controls, Damage, Motion, Vehicle};

use crate::cockpit::Cockpit;
use crate::driver::Driver;
use crate::survey::Surveys;
use crate::traffic::Sighting;
use crate::tuning::TRAFFIC;

/// While a car has this, its [`Driver`] works its controls. A car that has none is given one.
#[derive(Component, Clone)]
pub struct Autopilot;

pub(crate) fn survey_new_race(race: Res<Race>, mut surveys: ResMut<Surveys>) {
    let paths = race.course().paths(race.rules.difficulty).ok();
    if race.is_added() {
        *surveys = Surveys::new(paths);
    } else if let Some(paths) = paths {
        surveys.work_ahead(&race.track, paths);
    }
}

pub(crate) fn seat_drivers(
    race: Res<Race>,
    cars: Query<(Entity, &Racer), (With<Autopilot>, Without<Driver>)>,
    mut commands: Commands,
) {
    for (car, racer) in &cars {
        let roster = Opponent { name: racer.driver.clone(), skill: 3, ..default() };
        commands.entity(car).insert(Driver::new(&race, racer.number, roster));
    }
}

pub(crate) fn drive(
    race: Res<Race>,
    surveys: Res<Surveys>,
    blocks: Res<Blocks>,
    all: Query<(&Racer, &Motion, &Vehicle, Has<Autopilot>)>,
    mut cars: Query<
        (&mut Driver, &mut Controls, &Racer, &Vehicle, &Motion, &Progress, &Laps, &Damage),
        With<Autopilot>,
    >,
    mut traffic: Local<Vec<Sighting>>,
) {
    let Ok(paths) = race.course().paths(race.rules.difficulty) else { return };
    traffic.clear();
    let is_under_way = race.time() > TRAFFIC.parked[1].into();
    traffic.extend(all.iter().map(|(racer, motion, vehicle, is_computer)| {
        Sighting::of(racer.number, motion, vehicle, is_under_way && !is_computer)
    }));
    traffic.sort_by_key(|car| car.number);
    for (mut driver, mut controls, racer, vehicle, motion, progress, laps, damage) in &mut cars {
        if blocks.is_changed() {
            driver.notice_blocks();
        }
        let cockpit = Cockpit {
            race: &race,
            paths,
            surveys: &surveys,
            blocks: &blocks,
            number: racer.number,
            vehicle,
            motion,
            progress,
            laps,
            damage,
        };
        *controls = driver.drive(&cockpit, &traffic);
    }
}
