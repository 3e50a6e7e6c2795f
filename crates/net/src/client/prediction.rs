//! The cars' movement, run ahead of the server in a world of its own. Nothing looks at that world,
//! so a step that is taken again makes no sound, frame or message.

use std::collections::{HashMap, VecDeque};

use bevy::prelude::*;
use podium_race::{COUNTDOWN, Prop, Racer};
use podium_sim::RaceSetup;
use podium_vehicle::{Controls, Damage, Motion, RaceStep, STEP_RATE, StepPhase, Vehicle};

use crate::protocol::{CarState, Input, STEPS_PER_TICK, Snapshot};

/// After a longer gap between two snapshots, in steps, the time between is not run.
const MAX_GAP: u32 = 40;
/// More than the greatest lead, in ticks.
const KEPT_TICKS: usize = 128;
/// A prop that is nearer than this to its place is left alone, since moving it would wake it.
const PROP_TOLERANCE: f32 = 0.05;

/// The world that runs ahead.
pub struct Prediction {
    pub(super) world: World,
    pub(super) cars: Vec<Entity>,
    /// By their numbers.
    pub(super) props: HashMap<u32, Entity>,
    /// How many steps it has taken.
    pub(super) step: u32,
    /// The newest snapshot, and the whole world once that had been put into it. What no snapshot
    /// holds, such as contacts and the solver's impulses, comes from there.
    pub(super) confirmed: Option<(Snapshot, podium_vehicle::Snapshot)>,
    own_cars: Vec<usize>,
    /// Each seat's input by tick, the newest first.
    pub(super) inputs: VecDeque<(u32, Vec<Input>)>,
}

impl Prediction {
    /// On the grid. `own_cars` are the numbers of those whose controls are known here.
    pub fn new(setup: &RaceSetup, own_cars: Vec<usize>) -> Self {
        let mut app = App::new();
        app.add_plugins((podium_vehicle::plugin, podium_race::plugin))
            .configure_sets(RaceStep, StepPhase::Judge.run_if(|| false));
        let mut world = std::mem::take(app.world_mut());
        podium_race::spawn_objects(&mut world, &setup.track, setup.rules.reverse, &default());
        podium_race::begin(&mut world, setup.track.clone(), setup.rules);
        let enter = |(number, entrant): (usize, &podium_sim::Entrant)| {
            let racer = Racer { number, driver: String::new(), car: String::new() };
            podium_race::enter(&mut world, racer, entrant.spec.clone(), entrant.slot)
        };
        let cars = setup.entrants.iter().enumerate().map(enter).collect();
        let mut props = world.query_filtered::<(&Prop, Entity), With<Motion>>();
        let props = props.iter(&world).map(|(prop, own)| (prop.number as u32, own)).collect();
        Self { world, cars, props, step: 0, confirmed: None, own_cars, inputs: VecDeque::new() }
    }

    /// For the tick that is about to begin.
    pub(super) fn add_inputs(&mut self, inputs: Vec<Input>) {
        let tick = self.step / STEPS_PER_TICK;
        self.inputs.retain(|(own, _)| *own < tick);
        self.inputs.push_front((tick, inputs));
        self.inputs.truncate(KEPT_TICKS);
    }

    /// Its own where it has the car. Otherwise the last that the server knew of.
    pub(super) fn controls(&self, car: usize, known: &Snapshot) -> Controls {
        let (tick, CarState { inputs, is_on_autopilot, .. }) =
            (self.step / STEPS_PER_TICK, &known.cars[car]);
        let seat = self.own_cars.iter().position(|&own| own == car).filter(|_| !is_on_autopilot);
        let own = seat.and_then(|seat| {
            self.inputs.iter().find(|(own, _)| *own == tick).map(|(_, inputs)| inputs[seat])
        });
        let ahead = tick.checked_sub(known.step / STEPS_PER_TICK);
        let told = ahead.and_then(|ahead| inputs.get(ahead as usize)).copied();
        let nearest = if ahead.is_some() { inputs[inputs.len() - 1] } else { inputs[0] };
        own.or(told).unwrap_or(nearest.held()).controls_at(self.step)
    }

    fn step_with(&mut self, known: &Snapshot) {
        let is_held = f64::from(self.step) < f64::from(COUNTDOWN) * STEP_RATE;
        for number in 0..self.cars.len() {
            let controls = self.controls(number, known);
            let mut car = self.world.entity_mut(self.cars[number]);
            if let Ok((mut own, mut vehicle)) =
                car.get_components_mut::<(&mut Controls, &mut Vehicle)>()
            {
                (*own, vehicle.held) = (controls, is_held);
            }
        }
        self.world.run_schedule(RaceStep);
        self.step += 1;
    }

    /// One step on. It does nothing before the first snapshot.
    pub fn advance(&mut self) {
        if let Some((known, whole)) = self.confirmed.take() {
            self.step_with(&known);
            self.confirmed = Some((known, whole));
        }
    }

    /// Goes back to a snapshot of as many cars, and runs forward again to a step.
    pub fn roll_back(&mut self, snapshot: Snapshot, present: u32) {
        if let Some((last, whole)) = self.confirmed.take() {
            whole.restore(&mut self.world);
            self.step = last.step;
            while self.step < snapshot.step && snapshot.step - last.step <= MAX_GAP {
                self.step_with(&last);
            }
        }
        self.step = snapshot.step;
        for (state, &car) in snapshot.cars.iter().zip(&self.cars) {
            let mut car = self.world.entity_mut(car);
            if let Ok((mut vehicle, mut motion, mut damage)) =
                car.get_components_mut::<(&mut Vehicle, &mut Motion, &mut Damage)>()
            {
                state.write_physics(&mut vehicle, &mut motion, &mut damage);
            }
        }
        for (number, body) in &snapshot.props {
            let (prop, real) = (self.props.get(number), Motion::from(*body));
            if let Some(mut motion) = prop.and_then(|&prop| self.world.get_mut::<Motion>(prop))
                && motion.position.distance(real.position) > PROP_TOLERANCE
            {
                *motion = real;
            }
        }
        self.confirmed = Some((snapshot, podium_vehicle::Snapshot::take(&mut self.world)));
        while self.step < present {
            self.advance();
        }
    }
}
