//! The one recorder. Replays, ghosts, telemetry and plots are views of what it takes.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use podium_driver::{Driver, Intent};
use podium_model::car::GRAVITY;
use podium_race::{Laps, Progress, Race, Racer, Standing, Surroundings};
use podium_vehicle::{Controls, Damage, Motion, RaceStep, StepPhase, Vehicle};

/// That is twenty samples a second.
pub const STEPS_PER_SAMPLE: u64 = 6;

/// What reads the [`Samples`] in [`RaceStep`] runs after this.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub struct Sampling;

/// One car at one step.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct CarSample {
    /// Which.
    pub car: Entity,
    /// Its number in the race.
    pub number: usize,
    /// Seconds since the green light.
    pub time: f64,
    /// Where it is, and how it moves.
    pub motion: Motion,
    /// Its speed.
    pub kmh: f32,
    /// What its driver asks for.
    pub controls: Controls,
    /// Of its front wheels, in radians to the right.
    pub steering: f32,
    /// In radians a second.
    pub engine_speed: f32,
    /// The engine's speed, as it is shown.
    pub rpm: f32,
    /// −1 is reverse.
    pub gear: i8,
    /// How many wheels are on the road.
    pub wheels_down: usize,
    /// The mean of its tyres' sliding speeds.
    pub slide: f32,
    /// Each wheel's, from 0, hanging, to 1, on the bump stop.
    pub travel: [f32; 4],
    /// What each wheel carries, in newtons.
    pub load: [f32; 4],
    /// What the tyres do to the car, to the right and forwards, in units of 9.81 m/s².
    pub g_force: Vec2,
    /// Each tyre's force, as a share of what it can give.
    pub grip_used: [Vec2; 4],
    /// Of each zone.
    pub damage: Damage,
    /// As in [`Progress::distance`].
    pub distance: f64,
    /// From the finish line, where the track has a route.
    pub along: Option<f32>,
    /// The one in hand, from 1.
    pub lap: usize,
    /// The total time, once all laps are done.
    pub finished: Option<f64>,
    /// Its position and its gap.
    pub standing: Standing,
    /// What the computer is doing with it.
    pub intent: Intent,
    /// Whether it is under a roof.
    pub in_tunnel: bool,
}

#[derive(QueryData)]
pub(crate) struct Sampled {
    car: Entity,
    racer: &'static Racer,
    vehicle: &'static Vehicle,
    motion: &'static Motion,
    controls: &'static Controls,
    damage: &'static Damage,
    progress: &'static Progress,
    laps: &'static Laps,
    standing: &'static Standing,
    surroundings: &'static Surroundings,
    driver: Option<&'static Driver>,
}

impl CarSample {
    /// How far to the right of its nose it is going, in degrees. At a crawl that is noise, and 0.
    pub fn slip_degrees(&self) -> f32 {
        if self.motion.velocity.length() > 3.0 {
            self.motion.slip_angle().to_degrees()
        } else {
            0.0
        }
    }

    /// Between two of the regular samples, as at the finish line. `None` for what is not a car.
    pub fn now(car: EntityRef, race: &Race) -> Option<Self> {
        Some(Self::of(car.get_components::<Sampled>().ok()?, race))
    }

    fn of(own: SampledItem, race: &Race) -> Self {
        let vehicle = own.vehicle;
        let travel = |wheel: usize| {
            let spec = &vehicle.spec.wheels[wheel];
            (vehicle.wheels[wheel].height - spec.travel_min)
                / (spec.travel_max - spec.travel_min).max(1e-3)
        };
        let push = vehicle.wheels.iter().map(|wheel| wheel.force).sum::<Vec3>()
            / vehicle.spec.mass
            / GRAVITY;
        Self {
            car: own.car,
            number: own.racer.number,
            time: race.time(),
            motion: *own.motion,
            kmh: vehicle.spec.kmh(own.motion.velocity.length()),
            controls: *own.controls,
            steering: vehicle.steering,
            engine_speed: vehicle.engine.speed,
            rpm: vehicle.engine.rpm(),
            gear: vehicle.engine.gear,
            wheels_down: vehicle.wheels_down(),
            slide: vehicle.wheels.iter().map(|wheel| wheel.slide).sum::<f32>() / 4.0,
            travel: std::array::from_fn(travel),
            load: vehicle.wheels.map(|wheel| wheel.load),
            g_force: Vec2::new(push.dot(own.motion.right()), push.dot(own.motion.forward())),
            grip_used: vehicle.wheels.map(|wheel| wheel.grip_used),
            damage: *own.damage,
            distance: own.progress.distance,
            along: own.progress.fix.map(|fix| fix.along),
            lap: own.laps.current(),
            finished: own.laps.finished,
            standing: *own.standing,
            intent: own.driver.map_or_else(Intent::default, |driver| driver.intent),
            in_tunnel: own.surroundings.in_tunnel,
        }
    }
}

/// Those that the last step took, in order of car number. Most steps take none.
#[derive(Resource, Default, Deref)]
pub struct Samples(Vec<CarSample>);

impl Samples {
    /// One car's.
    pub fn of(&self, car: Entity) -> Option<&CarSample> {
        self.iter().find(|sample| sample.car == car)
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Samples>()
        .add_systems(RaceStep, take.in_set(Sampling).after(StepPhase::Judge));
}

fn take(race: Res<Race>, cars: Query<Sampled>, mut samples: ResMut<Samples>) {
    samples.0.clear();
    if race.steps.is_multiple_of(STEPS_PER_SAMPLE) {
        samples.0.extend(cars.iter().map(|car| CarSample::of(car, &race)));
        samples.0.sort_by_key(|sample| sample.number);
    }
}
