//! What rivals and props do round a player.

use bevy::prelude::*;
use podium_catalog::Catalog;
use podium_model::track::{Difficulty, Pose};
use podium_race::{Progress, Prop, Standing, Tally};
use podium_sim::{Role, Sim};
use podium_vehicle::{Controls, Motion, Vehicle};

use crate::editor::on_road;
use crate::support::{TRACK, race_on, tuned};

fn put(sim: &mut Sim, pose: Pose) {
    let mut cars = sim.world.query::<(&mut Vehicle, &mut Motion)>();
    let (mut vehicle, mut motion) = cars.get_mut(&mut sim.world, sim.cars[0]).unwrap();
    podium_vehicle::place(&mut vehicle, &mut motion, pose);
}

#[test]
fn a_leader_keeps_its_place_through_a_high_flight() {
    let basalt = Catalog::built_in().track("Basalt").unwrap().location.track().unwrap();
    let mut race = race_on(basalt.into(), |plan| {
        (plan.opponents, plan.rules.laps, plan.rules.difficulty) = (1, 1, Difficulty::Hard);
    });
    for entrant in &mut race.entrants {
        entrant.spec = tuned(&["garage.speed=100", "garage.grip=100", "gears*=0.8"]);
    }
    let (mut gap, mut distances, mut leaps) = (0.0_f64, [0.0; 2], [0.0_f64; 2]);
    Sim::new(&race).run(|sim| {
        let now = sim.get::<Standing>(0).gap - sim.get::<Standing>(1).gap;
        let change = (now - std::mem::replace(&mut gap, now)).abs();
        let reached = [0, 1].map(|car| sim.get::<Progress>(car).distance);
        if (2800.0..3400.0).contains(&reached[0]) {
            leaps = [leaps[0].max(reached[0] - distances[0]), leaps[1].max(change)];
        }
        distances = reached;
    });
    assert!(leaps[0] > 100.0, "it flies high enough to lose the route: {leaps:?}");
    assert!(leaps[1] < 0.4, "the gap leaps: {leaps:?}");
}

#[test]
fn rivals_go_round_a_player_who_stands_still() {
    let mut faults = Vec::new();
    for (seed, entry) in (0..).zip(&Catalog::built_in().tracks) {
        let track = std::sync::Arc::new(entry.location.track().unwrap());
        // On the pole, in the middle of the grid, and out on the road.
        for (slot, along) in [(0, None), (3, None), (7, Some(500.0)), (7, Some(760.0))] {
            let mut sim = Sim::new(&race_on(track.clone(), |plan| {
                (plan.participants[0].role, plan.participants[0].slot, plan.rules.seed) =
                    (Role::Player, slot, seed);
            }));
            if let Some(along) = along {
                put(&mut sim, on_road(&track, along));
                sim.get_mut::<Progress>(0).jump_to(track.forward(), along.into());
            }
            // Or it would roll down a hill.
            *sim.get_mut::<Controls>(0) = Controls { brake: 1.0, manual_gears: true, ..default() };
            let place = sim.get::<Motion>(0).position;
            let past = f64::from(along.unwrap_or(0.0)) + 60.0;
            while sim.race().time() < 5.0 + past / 60.0 {
                sim.step();
            }
            let behind = (1..8).filter(|&car| sim.get::<Progress>(car).distance < past).count();
            let pushed = sim.get::<Motion>(0).position.distance(place);
            if behind > 0 || pushed > 1.0 {
                faults.push((entry.name.clone(), slot, along, behind, pushed));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:?}");
}

#[test]
fn a_cone_does_not_ride_on_a_car_s_nose() {
    for throttle in [0.15, 1.0] {
        let mut sim = Sim::new(&race_on(TRACK.clone(), |plan| {
            (plan.participants[0].role, plan.opponents) = (Role::Player, 0)
        }));
        (0..700).for_each(|_| sim.step());
        let car = *sim.get::<Motion>(0);
        let mut props = sim.world.query_filtered::<(Entity, &mut Motion), With<Prop>>();
        let (cone, mut motion) = props.iter_mut(&mut sim.world).next().unwrap();
        *motion = Motion::at_rest(Pose {
            position: car.point(Vec3::new(5.0, -0.3, 0.0)),
            rotation: car.rotation,
        });
        *sim.get_mut::<Controls>(0) = Controls { throttle, ..default() };
        (0..360).for_each(|_| sim.step());
        let (car, cone) = (sim.get::<Motion>(0), sim.world.get::<Motion>(cone).unwrap());
        let seen = car.rotation.inverse() * (cone.position - car.position);
        assert!(
            (seen.x < 0.0 || seen.z.abs() > 2.5) && sim.get::<Tally>(0).respawns == 0,
            "{throttle}: {seen}"
        );
    }
}
