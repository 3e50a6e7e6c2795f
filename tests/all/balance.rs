//! Whether the built-in races are worth driving.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, LazyLock};

use bevy::prelude::*;
use podium_catalog::Catalog;
use podium_driver::{Driver, Intent, LapModel};
use podium_model::car::GARAGE;
use podium_model::track::{Difficulty, Track};
use podium_race::DamageMode;
use podium_race::{Laps, Progress, Standing};
use podium_sim::RacePlan;
use podium_sim::{CarReport, Sim};
use podium_vehicle::{Controls, Motion, STEP, Vehicle};

use crate::support::{CAR, race_on};

static TRACKS: LazyLock<Vec<(String, Arc<Track>)>> = LazyLock::new(|| {
    let entries = Catalog::built_in().tracks.into_iter();
    entries.map(|entry| (entry.name, Arc::new(entry.location.track().unwrap()))).collect()
});

fn solo(track: &Arc<Track>, change: impl FnOnce(&mut RacePlan)) -> Sim {
    Sim::new(&race_on(track.clone(), |plan| {
        plan.opponents = 0;
        plan.rules.laps = 1;
        change(plan);
    }))
}

#[test]
fn riding_the_walls_is_far_slower_than_the_slowest_easy_driver() {
    for (name, track) in &TRACKS[..3] {
        let rules = |plan: &mut RacePlan| {
            plan.rules.laps = 1;
            plan.rules.difficulty = Difficulty::Easy;
        };
        let field = Sim::new(&race_on(track.clone(), rules)).run(|_| {});
        let slowest = field.cars.iter().map(|car| car.total_time.unwrap()).fold(0.0, f64::max);
        let mut sim = solo(track, |plan| {
            plan.participants[0].role = podium_sim::Role::Player;
            plan.rules.damage = DamageMode::Off;
        });
        sim.get_mut::<Controls>(0).throttle = 1.0;
        let ridden = sim.run(|_| {}).cars[0].total_time.unwrap_or(f64::INFINITY);
        println!(
            "{name}: {ridden:.1} s along the walls, {slowest:.1} s for the slowest easy driver"
        );
        assert!(ridden > 1.4 * slowest);
    }
}

/// For each car-lap of a field.
#[derive(Debug, Default)]
struct Footwork {
    /// Shares of the time.
    flat_out: f32,
    under_half: f32,
    /// Spells on the brakes that take off over 15 km/h.
    stops: f32,
    /// Changes from one pedal to the other.
    swaps: f32,
    mistakes: f32,
}

fn footwork(track: &Arc<Track>, difficulty: Difficulty) -> Footwork {
    let mut sim = Sim::new(&race_on(track.clone(), |plan| {
        plan.rules.laps = 2;
        plan.rules.difficulty = difficulty;
    }));
    let (mut work, mut steps) = (Footwork::default(), 0.0);
    let (mut braking_from, mut was_erring) = ([None; 8], [false; 8]);
    sim.run(|sim| {
        for car in
            (0..8).filter(|&car| sim.race().time() > 0.0 && sim.get::<Laps>(car).finished.is_none())
        {
            let controls = sim.get::<Controls>(car);
            let kmh = sim.get::<Vehicle>(car).spec.kmh(sim.get::<Motion>(car).forward_speed());
            steps += 1.0;
            work.flat_out += f32::from(controls.throttle > 0.95);
            work.under_half += f32::from(controls.throttle < 0.5);
            if controls.brake > 0.1 {
                braking_from[car].get_or_insert(kmh);
            } else if let Some(from) = braking_from[car].take_if(|_| controls.throttle > 0.1) {
                work.swaps += 2.0 / 16.0;
                work.stops += f32::from(from - kmh > 15.0) / 16.0;
            }
            let is_erring = sim.get::<Driver>(car).intent == Intent::Mistake;
            work.mistakes += f32::from(is_erring && !was_erring[car]) / 16.0;
            was_erring[car] = is_erring;
        }
    });
    Footwork { flat_out: work.flat_out / steps, under_half: work.under_half / steps, ..work }
}

#[test]
fn hard_drivers_brake_five_times_a_lap_on_the_demanding_tracks() {
    for (name, track) in &TRACKS[3..6] {
        let work = footwork(track, Difficulty::Hard);
        println!("{name}, hard: {work:.2?}");
        assert!(work.stops >= 5.0 && work.flat_out < 0.85);
    }
}

#[test]
fn easy_and_medium_drivers_use_the_throttle_and_make_mistakes() {
    for (name, track) in [&TRACKS[0], &TRACKS[3]] {
        for difficulty in [Difficulty::Easy, Difficulty::Medium] {
            let work = footwork(track, difficulty);
            println!("{name}, {difficulty}: {work:.2?}");
            assert!(
                work.flat_out > 0.5
                    && work.under_half < 0.42
                    && work.swaps < 40.0
                    && work.mistakes > 0.3
            );
        }
    }
}

#[test]
#[ignore = "takes minutes"]
fn whole_set_of_built_in_races_has_many_winners_and_late_passes() {
    for difficulty in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard] {
        let (mut wins, mut late_changes) = (BTreeMap::<_, u32>::new(), 0);
        for (seed, (_, track)) in (0..30).zip(TRACKS.iter().cycle()) {
            let mut before_last_lap = [0; 8];
            let rules = |plan: &mut RacePlan| {
                plan.rules.seed = seed;
                plan.rules.difficulty = difficulty;
            };
            let report = Sim::new(&race_on(track.clone(), rules)).run(|sim| {
                if (0..8).all(|car| sim.get::<Laps>(car).times.len() < 2) {
                    before_last_lap = std::array::from_fn(|car| sim.get::<Standing>(car).position);
                }
            });
            for (car, before) in report.cars.into_iter().zip(before_last_lap) {
                late_changes += u32::from(car.position != before);
                *wins.entry(car.car).or_default() += u32::from(car.position == 1);
            }
        }
        println!(
            "{difficulty}: {wins:?}; {:.1} cars change place on a last lap",
            late_changes as f32 / 30.0
        );
        assert!(wins.values().all(|&wins| wins <= 10) && late_changes >= 45);
        assert!(wins.values().filter(|&&wins| wins > 0).count() >= 5);
    }
}

/// The mean of several seeds, because one mistake costs as much as a poor garage.
fn lap_with(track: &Arc<Track>, garage: [u8; 5], seeds: u64) -> f64 {
    let lap = |seed| {
        let mut sim = solo(track, |plan| {
            plan.participants[0].garage = Some(garage);
            plan.rules.difficulty = Difficulty::Hard;
            plan.rules.seed = seed;
        });
        sim.run(|_| {}).cars[0].total_time.unwrap()
    };
    (0..seeds).map(lap).sum::<f64>() / seeds as f64
}

fn best_garage(track: &Track) -> [u8; 5] {
    let best = LapModel::of(track.forward()).unwrap().best_garage(&CAR);
    GARAGE.map(|key| best[key] as u8)
}

#[test]
fn the_best_garage_differs_by_track_and_beats_the_stock_and_the_lopsided_one() {
    let mut garages = Vec::new();
    for (name, track) in &*TRACKS {
        let garage = best_garage(track);
        let [best, stock, lopsided] =
            [garage, [60; 5], [100, 0, 100, 0, 100]].map(|garage| lap_with(track, garage, 4));
        println!("{name}: {garage:?} {best:.1} s, stock {stock:.1} s, lopsided {lopsided:.1} s");
        assert!(best < stock && best < lopsided);
        garages.push(garage);
    }
    garages.sort_unstable();
    garages.dedup();
    assert!(garages.len() >= 3);
}

#[test]
fn every_garage_setting_is_missed_when_it_is_empty() {
    for (setting, track) in [3, 4, 4, 4, 0].into_iter().enumerate() {
        let (mut garage, track) = ([60; 5], &TRACKS[track].1);
        garage[setting] = 0;
        let loss = lap_with(track, garage, 16) / lap_with(track, [60; 5], 16) - 1.0;
        println!("no {} costs {:.1}%", GARAGE[setting], 100.0 * loss);
        assert!(loss > 0.02);
    }
}

/// Whole keys, from what could be seen 0.2 s ago. It sees the middle of the road and what stands
/// in the way, and knows nothing of the car.
fn keys_for(sim: &Sim, on_their_way: &VecDeque<Controls>) -> Option<Controls> {
    let (motion, route) = (sim.get::<Motion>(0), sim.race().course().route.as_ref()?);
    let (along, speed) = (sim.get::<Progress>(0).fix?.along, motion.velocity.length());
    let lane = |ahead: f32| {
        let lanes: Vec<_> = route.lanes_at(along + ahead).collect();
        let nearest =
            lanes.iter().min_by_key(|lane| lane.point.distance(motion.position) as u32)?;
        let road = lanes.iter().filter(|lane| lane.point.distance(nearest.point) < 18.0);
        Some(road.clone().map(|lane| lane.point).sum::<Vec3>() / road.count() as f32)
    };
    // A person allows for the way that the car is already turning, and for the keys just pressed.
    let turning = Quat::from_axis_angle(motion.up(), 0.3 * motion.spin.dot(motion.up()));
    let aim = lane(14.0 + 0.7 * speed)? - (motion.position + motion.velocity * 0.2);
    let is_clear = |side: &f32| {
        let road: Vec<_> = (0..8).filter_map(|step| lane(20.0 * step as f32)).collect();
        road.windows(2).all(|pair| {
            let (way, length) = (pair[1] - pair[0]).normalize_and_length();
            [-2.4, -0.8, 0.8, 2.4].into_iter().all(|edge| {
                let eye = pair[0] + Vec3::Y + (side + edge) * way.cross(Vec3::Y);
                sim.race().track.ground.cast_wall(eye, way, length).is_none()
            })
        })
    };
    let aim = aim + [0.0, -9.0, 9.0].into_iter().find(is_clear).unwrap_or(0.0) * motion.right();
    let pressed = on_their_way.iter().map(|keys| keys.steer * STEP).sum::<f32>();
    let error = aim.normalize().dot(turning * motion.right()) - 1.25 * pressed;
    let is_too_fast = (0..16).any(|step| {
        let ahead = 15.0 * step as f32;
        let [Some(from), Some(by), Some(to)] = [-35.0, 0.0, 35.0].map(|by| lane(ahead + by)) else {
            return false;
        };
        let (into, out) = (by - from, to - by);
        let radius = 35.0 / into.xz().angle_to(out.xz()).abs().max(0.01);
        let is_level = into.normalize().y.abs().max(out.normalize().y.abs()) < 0.25;
        is_level
            && motion.up().y > 0.8
            && speed.powi(2) > 72.0 * radius + 60.0 * (ahead - 0.3 * speed).max(0.0)
    });
    // Taps, five a second, which lengthen with the error until the key is held.
    let length = 4.0 * error.abs();
    let is_pressed = length > 0.1 && (5.0 * sim.race().time()).fract() < length.into();
    Some(Controls {
        throttle: f32::from(!is_too_fast),
        brake: f32::from(is_too_fast),
        steer: if is_pressed { error.signum() } else { 0.0 },
        steer_by_key: true,
        brake_by_key: true,
        ..default()
    })
}

fn lap_by_keys(track: &Arc<Track>) -> CarReport {
    let mut on_their_way = VecDeque::from(vec![Controls::default(); (0.2 / STEP).round() as usize]);
    let mut standing = 0.0;
    let report = solo(track, |plan| plan.participants[0].role = podium_sim::Role::Player).run_with(
        0.0,
        |sim| {
            let is_stuck = sim.race().time() > 0.0 && sim.get::<Motion>(0).velocity.length() < 3.0;
            standing = if is_stuck && standing < 2.0 { standing + STEP } else { 0.0 };
            let keys = keys_for(sim, &on_their_way).unwrap_or_default();
            on_their_way.push_back(Controls { respawn: standing >= 2.0, ..keys });
            *sim.get_mut(0) = on_their_way.pop_front().unwrap();
        },
    );
    report.cars.into_iter().next().unwrap()
}

#[test]
fn keys_and_a_humans_delay_get_round_every_track() {
    for (name, track) in &*TRACKS {
        let (car, easy) = (
            lap_by_keys(track),
            solo(track, |plan| plan.rules.difficulty = Difficulty::Easy).run(|_| {}),
        );
        let easy = easy.cars[0].total_time.unwrap();
        println!(
            "{name}: {:.1?} s, {} wall hits, {} respawns; easy {easy:.1} s",
            car.total_time, car.wall_hits, car.respawns
        );
        assert!(car.total_time.is_some_and(|time| time < 1.2 * easy) && car.respawns == 0);
    }
}
