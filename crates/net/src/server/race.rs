//! The race that is on. Only here are laps, damage, respawns and results counted.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use podium_catalog::Entry;
use podium_driver::Autopilot;
use podium_race::{Human, Laps, Prop, RaceNews, Racer};
use podium_sim::{Headway, Lineup, Report, Sim};
use podium_vehicle::{Controls, Motion, STEP_RATE};

use super::inputs::InputBuffer;
use crate::limits::MAX_STEPS;
use crate::protocol::{
    CarState, Entrant, Input, InputCounts, Inputs, MAX_PROPS, News, STEPS_PER_SNAPSHOT,
    STEPS_PER_TICK, Snapshot, ToClient,
};

/// The countdown waits this long for the slowest machine to load the race.
const MAX_LOADING: Duration = Duration::from_secs(60);
/// Once a player has finished, the others have this many seconds.
const MAX_WAIT: f64 = 120.0;
/// From the last player's finish to the results, in seconds.
const LAP_OF_HONOUR: f64 = 1.5;

/// A race that is over.
pub struct FinishedRace {
    /// Its results.
    pub report: Report,
    /// As it ended.
    pub sim: Sim,
    /// Who raced.
    pub lineup: Lineup,
    /// Where.
    pub track: Entry,
}

pub(super) struct ServerRace {
    pub number: u8,
    pub sim: Sim,
    pub lineup: Lineup,
    pub entrants: Vec<Entrant>,
    /// By car number.
    players: BTreeMap<usize, InputBuffer>,
    props: Vec<(u32, Entity)>,
    announced: Instant,
    headway: Headway,
    is_stalled: bool,
    stepping: Duration,
}

impl ServerRace {
    pub fn new(number: u8, lineup: Lineup, entrants: Vec<Entrant>) -> Self {
        let mut sim = Sim::new(&lineup.race);
        let mut props = sim.world.query_filtered::<(&Prop, Entity), With<Motion>>();
        let players = (0..entrants.len()).filter(|&car| entrants[car].is_player);
        Self {
            number,
            props: props.iter(&sim.world).map(|(prop, own)| (prop.number as u32, own)).collect(),
            players: players.map(|car| (car, InputBuffer::default())).collect(),
            sim,
            lineup,
            entrants,
            announced: Instant::now(),
            headway: Headway::default(),
            is_stalled: false,
            stepping: Duration::ZERO,
        }
    }

    pub fn steps(&self) -> u32 {
        self.sim.race().steps as u32
    }

    pub fn may_wait(&self) -> bool {
        self.steps() == 0 && self.announced.elapsed() < MAX_LOADING
    }

    /// Returns the lead with which they would have been just in time.
    pub fn receive(&mut self, cars: &[usize], inputs: &Inputs) -> i32 {
        let now = self.steps() / STEPS_PER_TICK;
        for (car, own) in cars.iter().zip(&inputs.seats) {
            self.players.entry(*car).and_modify(|buffer| buffer.receive(inputs.tick, own, now));
        }
        (self.steps() as i32).saturating_sub(inputs.due)
    }

    /// Takes a tick's steps. Returns what everyone is to be told.
    pub fn tick(&mut self, observe: &mut dyn FnMut(&Sim)) -> Vec<ToClient> {
        let (now, is_green) = (self.steps() / STEPS_PER_TICK, self.sim.race().time() >= 0.0);
        let mut driven = Vec::new();
        for (&car, buffer) in &mut self.players {
            let is_racing = self.sim.get::<Laps>(car).finished.is_none();
            let input = is_racing.then(|| buffer.take(now, is_green)).flatten();
            let mut entity = self.sim.world.entity_mut(self.sim.cars[car]);
            match (input, entity.contains::<Human>()) {
                (Some(_), false) => _ = entity.remove::<Autopilot>().insert(Human),
                (None, true) => _ = entity.remove::<Human>().insert(Autopilot),
                _ => {}
            }
            driven.extend(input.map(|input| (car, input)));
        }
        let mut messages = Vec::new();
        for _ in 0..STEPS_PER_TICK {
            for &(car, input) in &driven {
                *self.sim.get_mut(car) = input.controls_at(self.steps());
            }
            self.step(observe);
            let news = self.sim.world.resource::<Messages<RaceNews>>();
            messages.extend(news.iter_current_update_messages().filter_map(|news| {
                let car = self.sim.world.get::<Racer>(news.car)?.number as u8;
                Some(ToClient::News { car, news: News::of(news.what)? })
            }));
        }
        messages
    }

    fn step(&mut self, observe: &mut dyn FnMut(&Sim)) {
        let start = Instant::now();
        self.sim.step();
        self.stepping += start.elapsed();
        observe(&self.sim);
        self.is_stalled |= !self.headway.goes_on(&self.sim, 0.0);
    }

    /// `None` at the ticks that have none.
    pub fn snapshot(&self) -> Option<Snapshot> {
        let (step, world) = (self.steps(), &self.sim.world);
        if !step.is_multiple_of(STEPS_PER_SNAPSHOT) {
            return None;
        }
        let car = |(number, &car): (usize, &Entity)| {
            let buffer =
                self.players.get(&number).filter(|_| world.entity(car).contains::<Human>());
            let last = || vec![Input::from(*self.sim.get::<Controls>(number)).held()];
            let inputs = buffer.map_or_else(last, |own| own.upcoming(step / STEPS_PER_TICK));
            CarState::of(world.entity(car), inputs)
        };
        let first = (step / STEPS_PER_SNAPSHOT) as usize % self.props.len().max(1);
        let in_turn = self.props[first..].iter().chain(&self.props[..first]).enumerate();
        let props = in_turn.filter_map(|(turn, &(number, prop))| {
            let motion = world.get::<Motion>(prop)?;
            (turn == 0 || motion.velocity != Vec3::ZERO).then(|| (number, motion.into()))
        });
        Some(Snapshot {
            race: self.number,
            step,
            needed_lead: None,
            cars: self.sim.cars.iter().enumerate().filter_map(car).collect(),
            props: props.take(MAX_PROPS).collect(),
        })
    }

    /// For a client that has missed them.
    pub fn laps_so_far(&self) -> impl Iterator<Item = ToClient> {
        (0..self.sim.cars.len()).map(|car| {
            let Laps { times, finished, .. } = self.sim.get::<Laps>(car);
            ToClient::Laps { car: car as u8, times: times.clone(), finished: *finished }
        })
    }

    fn players_finishes(&self) -> impl Iterator<Item = Option<f64>> {
        self.players.keys().map(|&car| self.sim.get::<Laps>(car).finished)
    }

    fn is_out_of_time(&self) -> bool {
        let now = self.sim.race().time();
        self.players_finishes().flatten().any(|time| now > time + MAX_WAIT)
            || self.steps() >= MAX_STEPS
    }

    pub fn is_decided(&self) -> bool {
        let now = self.sim.race().time();
        let has_finished = |time: Option<f64>| time.is_some_and(|time| now > time + LAP_OF_HONOUR);
        let is_stuck = self.is_stalled && self.players_finishes().any(|time| time.is_none());
        self.players_finishes().all(has_finished) || is_stuck || self.is_out_of_time()
    }

    /// Nobody waits for the computer's cars, which finish at once.
    pub fn conclude(&mut self, observe: &mut dyn FnMut(&Sim)) {
        let deadline = self.steps() + (MAX_WAIT * STEP_RATE) as u32;
        while self.players_finishes().all(|time| time.is_some())
            && !self.is_stalled
            && self.steps() < deadline
        {
            self.step(observe);
        }
    }

    pub fn report(&self) -> Report {
        let (sim, track) = (&self.sim, &self.lineup.race.track_name);
        Report::of(&sim.world, &sim.cars, track, self.stepping.as_secs_f64())
    }

    pub fn finished(self, track: Entry) -> FinishedRace {
        FinishedRace { report: self.report(), sim: self.sim, lineup: self.lineup, track }
    }

    /// Of a machine, by its first car.
    pub fn counts(&self, cars: &[usize]) -> InputCounts {
        cars.first().and_then(|car| self.players.get(car)).map(|own| own.counts).unwrap_or_default()
    }
}
