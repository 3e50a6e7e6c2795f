//! Podium's car on a ghost's track, and the edit that makes it move as the ghost did.

use std::sync::Arc;

use bevy::math::ops;
use podium_model::car::{Assignment, Car, GARAGE, Key, Setup};
use podium_model::ghost::{Ghost, Moment};
use podium_model::track::{Difficulty, Opponent, Pose, Track};
use podium_race::DamageMode;
use podium_race::Rules;
use podium_vehicle::Motion;

use super::measure::{Handling, spaced};
use crate::{Entrant, RaceSetup, Sim};

const ROUNDS: usize = 4;
/// A figure that is nearer than this share is left alone.
const NEAR_ENOUGH: f32 = 0.025;
/// An edit is kept if it leaves no more than this share of its figure's difference.
const WORTH_KEEPING: f32 = 0.8;

/// One figure, and what decides it. Each bears on those after it more than on those before.
#[derive(Debug, Clone, Copy)]
enum Knob {
    Gravity,
    RideHeight,
    TopSpeed,
    Cornering,
    Acceleration,
    Braking,
}

impl Knob {
    const ALL: [Self; 6] = [
        Self::Gravity,
        Self::RideHeight,
        Self::TopSpeed,
        Self::Cornering,
        Self::Acceleration,
        Self::Braking,
    ];

    /// The logarithm of the ghost's figure over ours, or for the ride height their difference.
    fn shortfall(self, ghost: &Handling, own: &Handling) -> Option<f32> {
        let ratio = |figure: &dyn Fn(&Handling) -> Option<f32>| {
            Some(ops::ln(figure(ghost)? / figure(own)?)).filter(|ratio| ratio.is_finite())
        };
        match self {
            Self::Gravity => ratio(&|car| car.gravity_in_flight),
            Self::RideHeight => Some(ghost.ride_height? - own.ride_height?),
            // Gears only decide a speed that is held.
            Self::TopSpeed => ratio(&|car| car.top_speed_kmh)
                .filter(|&ratio| if ratio > 0.0 { own } else { ghost }.holds_top_speed),
            // It is the figure that a driver sways most.
            Self::Cornering => ratio(&|car| car.cornering_g)
                .map(|ratio| if ratio.abs() < 2.0 * NEAR_ENOUGH { 0.0 } else { ratio }),
            Self::Braking => ratio(&|car| car.braking_g),
            Self::Acceleration => {
                // The last band is cut short by the gears.
                let bands = ghost
                    .acceleration_by_speed
                    .len()
                    .min(own.acceleration_by_speed.len())
                    .saturating_sub(1);
                let mut ratios: Vec<_> = (0..bands)
                    .filter_map(|band| ratio(&|car| car.acceleration_by_speed[band]))
                    .collect();
                ratios.sort_by(f32::total_cmp);
                ratios.get(ratios.len() / 2).copied()
            }
        }
    }

    /// `None` if that would take a parameter past its limits.
    fn turned(self, setup: &Setup, shortfall: f32) -> Option<Setup> {
        let (mut edited, factor) = (setup.clone(), f64::from(ops::exp(shortfall.clamp(-0.7, 0.7))));
        let change = |key: &str, value, scales| Assignment { key: key.into(), value, scales };
        let scale = |key, factor| change(key, factor, true);
        let changes = match self {
            Self::Gravity => vec![scale("gravity_scale", factor)],
            Self::RideHeight => {
                let heights = setup.iter().filter(|(parameter, _)| {
                    [".rest", ".travel_max", ".travel_min"]
                        .iter()
                        .any(|end| parameter.key.ends_with(end))
                });
                heights
                    .map(|(parameter, value)| {
                        change(&parameter.key, value - f64::from(shortfall), false)
                    })
                    .collect()
            }
            // Longer gears pull less, which is not what was asked for.
            Self::TopSpeed => vec![scale("gears", 1.0 / factor), scale("torque", factor)],
            Self::Acceleration => vec![scale("torque", factor)],
            Self::Braking => vec![scale("brakes.max", factor)],
            Self::Cornering if setup[Key::GarageSetsGrip] == 0.0 => {
                vec![scale("wheels.side_grip", factor), scale("wheels.traction_grip", factor)]
            }
            Self::Cornering => {
                let grip = setup.garage_grip() * factor;
                vec![
                    change("garage.sets_grip", 0.0, false),
                    change("wheels.side_grip", grip, false),
                    change("wheels.traction_grip", grip, false),
                ]
            }
        };
        changes.iter().try_for_each(|change| change.apply(&mut edited)).ok()?;
        Some(edited)
    }
}

/// A ghost on its track, with the car that is to move as it did.
#[non_exhaustive]
pub struct Comparison {
    /// The ghost's own figures.
    pub ghost: Handling,
    /// The car's values, with the ghost's garage.
    pub setup: Setup,
    car: Arc<Car>,
    track: Arc<Track>,
    rules: Rules,
    /// Between the ghost's moments, in seconds.
    interval: f32,
}

impl Comparison {
    /// `reverse` is as [`Ghost::direction_on`] finds it.
    pub fn new(ghost: &Ghost, track: Arc<Track>, reverse: bool, car: Arc<Car>) -> Self {
        let mut setup = car.setup.clone();
        for (key, setting) in GARAGE.iter().zip(ghost.garage.into_iter().flatten()) {
            setup.set_nearest(key, setting.into());
        }
        let moments = spaced(&ghost.moments);
        let laps = ghost.lap_times.len().clamp(1, 2) as u32;
        Self {
            ghost: Handling::measure(&moments, &track.ground, car.spec(&setup).step_scale),
            interval: (ghost.seconds() / moments.len() as f32).min(1.0),
            rules: Rules {
                laps,
                reverse,
                difficulty: Difficulty::Hard,
                damage: DamageMode::Off,
                seed: 0,
            },
            setup,
            car,
            track,
        }
    }

    /// The figures of the computer at its best in the car, measured as the ghost's were.
    pub fn drive(&self, setup: &Setup) -> Handling {
        let spec = self.car.spec(setup);
        let (scale, driver) = (spec.step_scale, Opponent { skill: 3, ..Opponent::default() });
        let entrants = vec![Entrant { driver, car: String::new(), spec, slot: 0, is_human: false }];
        let race = RaceSetup {
            track_name: String::new(),
            track: self.track.clone(),
            rules: self.rules,
            entrants,
        };
        let mut moments = Vec::new();
        if self.track.course(self.rules.reverse).is_ok_and(|course| course.route.is_some()) {
            Sim::new(&race).run(|sim| {
                let (time, motion) = (sim.race().time() as f32, sim.get::<Motion>(0));
                if time >= moments.len() as f32 * self.interval.max(super::measure::SPAN + 0.01) {
                    moments.push(Moment {
                        time,
                        pose: Pose { position: motion.position, rotation: motion.rotation },
                    });
                }
            });
        }
        Handling::measure(&moments, &self.track.ground, scale)
    }

    /// The car's values with the edit that brings its figures nearest to the ghost's, and its figures then.
    pub fn fit(&self) -> (Setup, Handling) {
        let mut best = (self.setup.clone(), self.drive(&self.setup));
        for _ in 0..ROUNDS {
            let before = best.0.clone();
            for knob in Knob::ALL {
                let Some(shortfall) = knob
                    .shortfall(&self.ghost, &best.1)
                    .filter(|shortfall| shortfall.abs() > NEAR_ENOUGH)
                else {
                    continue;
                };
                let Some(setup) = knob.turned(&best.0, shortfall) else { continue };
                let figures = self.drive(&setup);
                if knob
                    .shortfall(&self.ghost, &figures)
                    .is_none_or(|left| left.abs() < WORTH_KEEPING * shortfall.abs())
                    && figures.top_speed_kmh.is_some()
                {
                    best = (setup, figures);
                }
            }
            if best.0 == before {
                break;
            }
        }
        best
    }
}
