//! A race that a server runs, as it is shown in a client's world.
//!
//! The world's drivers and players write their controls as in any race. In place of the physics,
//! each step sends those, and takes the cars from the prediction.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use podium_driver::Driver;
use podium_race::{COUNTDOWN, Progress, Prop, Race, RemoteRules, Standing};
use podium_sim::RaceSetup;
use podium_vehicle::{Controls, Damage, Impacts, Motion, RaceStep, STEP_RATE, StepPhase, Vehicle};
use quinn::Connection;

use super::clock::Clock;
use super::prediction::Prediction;
use super::smoothing::Smoothing;
use crate::protocol::{Input, Inputs, Message, REPEATED_TICKS, STEPS_PER_TICK, Snapshot};

/// Further behind than this, in steps, a client jumps to the present.
const MAX_BEHIND: f64 = 240.0;
/// The distance round the course is followed here, until it is this far from the server's.
const ROUTE_TOLERANCE: f64 = 80.0;

/// While it is a resource, the race in the world follows a server's.
#[derive(Resource)]
pub struct RemoteRace {
    pub(super) number: u8,
    /// In order of car number.
    pub(super) cars: Vec<Entity>,
    own_cars: Vec<usize>,
    /// Each car and loose prop, here and in the prediction.
    bodies: Vec<(Entity, Entity, Smoothing)>,
    prediction: Prediction,
    connection: Connection,
    clock: Option<Clock>,
    /// One that has not been gone back to yet.
    pending: Option<Snapshot>,
    /// The step of the newest snapshot, and when it came.
    newest: Option<(u32, Instant)>,
    pub(super) is_over: bool,
}

/// Lets [`RemoteRace`] take the place of the physics.
pub fn plugin(app: &mut App) {
    add_systems(&mut app.world_mut().resource_mut());
}

pub(super) fn add_systems(schedules: &mut Schedules) {
    let is_remote = resource_exists::<RemoteRace>;
    schedules.configure_sets(RaceStep, StepPhase::Move.run_if(not(is_remote)));
    schedules.add_systems(
        RaceStep,
        follow.after(StepPhase::Decide).before(StepPhase::Judge).run_if(is_remote),
    );
}

fn follow(world: &mut World) {
    world.resource_scope(|world, mut race: Mut<RemoteRace>| race.step(world));
}

impl RemoteRace {
    pub(super) fn insert(
        world: &mut World,
        number: u8,
        setup: &RaceSetup,
        (cars, own_cars): (Vec<Entity>, Vec<usize>),
        connection: Connection,
    ) {
        let prediction = Prediction::new(setup, own_cars.clone());
        let mut props = world.query_filtered::<(&Prop, Entity), With<Motion>>();
        let props = props.iter(world).filter_map(|(prop, shown)| {
            Some((shown, *prediction.props.get(&(prop.number as u32))?))
        });
        let bodies = cars.iter().copied().zip(prediction.cars.clone()).chain(props);
        let bodies = bodies.map(|(shown, predicted)| (shown, predicted, default())).collect();
        let (clock, pending, newest, is_over) = default();
        world.insert_resource(RemoteRules);
        world.insert_resource(Self {
            number,
            cars,
            own_cars,
            bodies,
            prediction,
            connection,
            clock,
            pending,
            newest,
            is_over,
        });
    }

    /// Gives the world its own physics and rules back.
    pub fn remove(world: &mut World) {
        world.remove_resource::<Self>();
        world.remove_resource::<RemoteRules>();
    }

    /// How many steps the world has still to take to be on time. It is negative when the world is
    /// ahead, and `None` before the countdown and after the race.
    pub fn steps_due(&self) -> Option<f64> {
        let target = self.clock.as_ref().filter(|_| !self.is_over)?.target(Instant::now());
        Some((target - f64::from(self.prediction.step)).min(MAX_BEHIND))
    }

    /// Whether the results have come, or the server has gone.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// How long ago the server was last heard. `None` while it waits for the others to load.
    pub fn silence(&self) -> Option<Duration> {
        self.newest.map(|(_, at)| at.elapsed())
    }

    pub(super) fn receive(&mut self, snapshot: Snapshot, at: Instant) {
        if snapshot.race != self.number || snapshot.cars.len() != self.cars.len() {
            return;
        }
        let newest = self.newest.map(|(step, _)| step).max(Some(snapshot.step)).unwrap_or(0);
        let is_on_grid = f64::from(newest) < f64::from(COUNTDOWN - 1.0) * STEP_RATE;
        let clock = self.clock.get_or_insert_with(|| Clock::new(newest, at, self.connection.rtt()));
        clock.steer(newest, snapshot.needed_lead, at, is_on_grid);
        if self.newest.is_none_or(|(step, _)| step < newest) {
            (self.newest, self.pending) = (Some((newest, at)), Some(snapshot));
        }
    }

    fn step(&mut self, world: &mut World) {
        let Some(clock) = &self.clock else { return };
        let behind = clock.target(Instant::now()) - f64::from(self.prediction.step);
        // After a slow frame the steps that were missed are taken first, for the replay's sake.
        let now = self.prediction.step;
        if let Some(snapshot) =
            self.pending.take_if(|own| own.step <= now || behind > MAX_BEHIND || now == 0)
        {
            self.go_back_to(snapshot, world);
        }
        if self.prediction.step.is_multiple_of(STEPS_PER_TICK) {
            self.send_inputs(world, behind);
        }
        world.resource_mut::<Race>().steps = self.prediction.step.into();
        self.prediction.advance();
        self.show(world);
    }

    fn predicted(&self, body: Entity) -> Motion {
        self.prediction.world.get(body).copied().unwrap_or_default()
    }

    fn go_back_to(&mut self, snapshot: Snapshot, world: &mut World) {
        let race = world.resource::<Race>().clone();
        for (state, &car) in snapshot.cars.iter().zip(&self.cars) {
            let mut car = world.entity_mut(car);
            let Ok((mut standing, mut progress)) =
                car.get_components_mut::<(&mut Standing, &mut Progress)>()
            else {
                continue;
            };
            *standing = state.standing();
            if (progress.distance - f64::from(state.distance)).abs() > ROUTE_TOLERANCE {
                progress.jump_to(race.course(), state.distance.into());
            }
        }
        let before: Vec<_> = self.bodies.iter().map(|(_, own, _)| self.predicted(*own)).collect();
        let present = self.prediction.step.min(snapshot.step + MAX_BEHIND as u32);
        self.prediction.roll_back(snapshot, present);
        for (at, before) in before.iter().enumerate() {
            let after = self.predicted(self.bodies[at].1);
            self.bodies[at].2.absorb(before, &after);
        }
    }

    fn send_inputs(&mut self, world: &mut World, behind: f64) {
        let take = |&car: &usize| {
            let mut controls = world.get_mut::<Controls>(self.cars[car])?;
            let input = Input::from(*controls);
            (controls.shift, controls.respawn) = (0, false);
            Some(input)
        };
        let inputs = self.own_cars.iter().map(take).map(Option::unwrap_or_default).collect();
        self.prediction.add_inputs(inputs);
        let (step, recent) = (self.prediction.step, &self.prediction.inputs);
        let tick = step / STEPS_PER_TICK;
        // In a burst of steps, one datagram says what several would.
        if behind > (2 * REPEATED_TICKS) as f64 && !tick.is_multiple_of(3) {
            return;
        }
        let unbroken =
            || recent.iter().zip((0..=tick).rev()).take_while(|((own, _), tick)| own == tick);
        let seat =
            |seat: usize| unbroken().take(REPEATED_TICKS).map(|((_, own), _)| own[seat]).collect();
        let inputs = Inputs {
            race: self.number,
            tick,
            due: self.clock.as_ref().map_or(0, |clock| clock.due(step)),
            seats: (0..self.own_cars.len()).map(seat).collect(),
        };
        // It is as if it had been lost on the way.
        let _ = self.connection.send_datagram(inputs.encode().into());
    }

    fn show(&mut self, world: &mut World) {
        let predicted = &self.prediction.world;
        for (shown, body, smoothing) in &mut self.bodies {
            let now = predicted.get::<Motion>(*body).filter(|own| own.position.is_finite());
            if let Some((mut shown, now)) = world.get_mut::<Motion>(*shown).zip(now) {
                let next = smoothing.show(now, &shown);
                shown.set_if_neq(next);
            }
        }
        let Some((known, _)) = &self.prediction.confirmed else { return };
        for (number, (&shown, &car)) in self.cars.iter().zip(&self.prediction.cars).enumerate() {
            let mut shown = world.entity_mut(shown);
            let (Ok((vehicle, damage, impacts, controls)), Ok(mut own)) = (
                predicted.entity(car).get_components::<(&Vehicle, &Damage, &Impacts, &Controls)>(),
                shown.get_components_mut::<(&mut Vehicle, &mut Damage, &mut Impacts, &mut Controls, &mut Driver)>(),
            ) else {
                continue;
            };
            own.0.copy_state(vehicle);
            own.1.set_if_neq(*damage);
            *own.2 = *impacts;
            if !self.own_cars.contains(&number) {
                (*own.3, own.4.intent) = (*controls, known.cars[number].intent());
            }
        }
    }
}
