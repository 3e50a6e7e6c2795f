use std::sync::Arc;

use bevy::prelude::*;
use podium_race::{Laps, Progress, Prop, Race};
use podium_vehicle::{Motion, STEP, Vehicle};

use super::file::{Columns, Replay};
use super::moment::{self};
use crate::STEPS_PER_SAMPLE;

/// While it is a resource, each step shows the next of a replay, and nothing is simulated.
#[derive(Resource, Clone)]
pub struct Playing {
    replay: Arc<Replay>,
    cars: Vec<Entity>,
}

impl Playing {
    /// `cars` are those of a race on the replay's track, in order of car number.
    pub fn new(replay: Arc<Replay>, cars: Vec<Entity>) -> Self {
        Self { replay, cars }
    }

    /// What is being shown.
    pub fn replay(&self) -> &Arc<Replay> {
        &self.replay
    }

    /// Where a car goes in the seconds after a step, and how fast.
    pub fn line_ahead(&self, car: usize, step: u64, seconds: f32) -> Vec<(Vec3, f32)> {
        let steps = (step..step + (seconds / STEP) as u64).step_by(2 * STEPS_PER_SAMPLE as usize);
        let Some(columns) = self.replay.car_moments.get(car) else { return Vec::new() };
        steps
            .map(|step| self.motion(columns, step))
            .map(|motion| (motion.position, motion.velocity.length()))
            .collect()
    }

    fn motion(&self, columns: &Columns, step: u64) -> Motion {
        let pose = |step: u64| moment::pose(&self.replay.numbers(columns, step));
        let (now, before) = (pose(step), pose(step.saturating_sub(1)));
        match self.replay.velocity(columns, step) {
            Some(velocity) => Motion { velocity, before, ..Motion::at_rest(now) },
            None => Motion::at_rest(now),
        }
    }

    /// Puts the race at any of the replay's steps.
    pub fn seek(world: &mut World, step: u64) {
        let Some(playing) = world.get_resource::<Self>().cloned() else { return };
        let (replay, step) = (&playing.replay, step.min(playing.replay.last_step()));
        world.resource_mut::<Race>().steps = step;
        let race = world.resource::<Race>();
        let (track, time) = (race.track.clone(), race.time());
        let route = track.course(replay.reverse).ok().and_then(|course| course.route.as_ref());
        for ((&car, columns), report) in
            playing.cars.iter().zip(&replay.car_moments).zip(&replay.report.cars)
        {
            let Ok(mut car) = world.get_entity_mut(car) else { continue };
            let motion = playing.motion(columns, step);
            moment::write_car(&mut car, &replay.numbers(columns, step));
            car.insert((motion, laps_at(&report.lap_times, report.total_time, time)));
            if let Some(mut vehicle) = car.get_mut::<Vehicle>() {
                vehicle.stand_on(&track.ground, &motion);
            }
            if let Some((route, mut progress)) = route.zip(car.get_mut::<Progress>()) {
                progress.fix = route.locate_near(motion.position, progress.distance as f32);
            }
        }
        for (prop, mut motion) in world.query::<(&Prop, &mut Motion)>().iter_mut(world) {
            if let Some((_, columns)) =
                replay.prop_moments.iter().find(|(number, _)| *number == prop.number)
            {
                *motion = playing.motion(columns, step);
            }
        }
    }
}

fn laps_at(lap_times: &[f64], total: Option<f64>, time: f64) -> Laps {
    let mut laps = Laps::default();
    for &lap in lap_times {
        if laps.started + lap > time {
            break;
        }
        laps.started += lap;
        laps.times.push(lap);
    }
    laps.finished = total.filter(|_| laps.times.len() == lap_times.len());
    laps
}

pub(super) fn advance(world: &mut World) {
    let next = world.resource::<Race>().steps + 1;
    Playing::seek(world, next);
}
