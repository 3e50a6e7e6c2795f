//! A race that is saved and restored goes on bit for bit.

use std::sync::Arc;

use bevy::prelude::*;
use podium_model::axes;
use podium_model::track::Track;
use podium_race::{Prop, Tally};
use podium_sim::{RaceSetup, Report, Role, Sim};
use podium_vehicle::{Controls, Motion};

use crate::support::{TRACK, race_on};

const STEPS: u64 = 9000;

/// With a player in the middle of the field, and loose props across the road.
fn setup() -> RaceSetup {
    let (mut file, pole) = (TRACK.file.clone(), TRACK.forward().grid[0]);
    for (count, prop) in file.world.props.placed[0].iter_mut().take(20).enumerate() {
        let place = Vec3::new(90.0, 0.05, 1.9 * count as f32 - 11.0);
        prop.position = axes::stored_vector(pole.position + pole.rotation * place);
    }
    race_on(Arc::new(Track::new(file).unwrap()), |plan| {
        plan.participants[0].role = Role::Player;
        plan.start_from(3);
        plan.rules.laps = 1;
    })
}

/// The player swerves into walls and cars, and asks for respawns. Returns where everything is then.
fn step(sim: &mut Sim) -> Vec<Motion> {
    let steps = sim.race().steps;
    let steer = fastrand::Rng::with_seed(steps / 100).f32() - 0.5;
    *sim.get_mut(0) = Controls { throttle: 1.0, steer, respawn: steps % 1300 == 1299, ..default() };
    sim.step();
    let mut props: Vec<_> = sim
        .world
        .query::<(&Prop, &Motion)>()
        .iter(&sim.world)
        .map(|(prop, own)| (prop.number, *own))
        .collect();
    props.sort_by_key(|(number, _)| *number);
    (0..8).map(|car| *sim.get::<Motion>(car)).chain(props.into_iter().map(|(_, own)| own)).collect()
}

#[test]
fn a_restored_race_goes_on_bit_for_bit_from_any_moment() {
    let (setup, report) = (setup(), |sim: &Sim| Report::of(&sim.world, &sim.cars, "", 0.0));
    let (mut sim, mut snapshots, mut states) = (Sim::new(&setup), Vec::new(), Vec::new());
    for steps in 1..=STEPS {
        states.push(step(&mut sim));
        if steps % 173 == 0 {
            snapshots.push((steps, sim.snapshot()));
        }
    }
    let (end, tally) = (report(&sim), sim.get::<Tally>(0));
    assert!(tally.respawns > 3 && tally.wall_hits > 3 && end.cars.iter().any(|car| car.finished));
    assert!(states[1100][8..].iter().any(|prop| prop.velocity != Vec3::ZERO));

    for (number, (from, snapshot)) in snapshots.iter().enumerate().rev() {
        let is_long = number % 13 == 5;
        let mut fresh = is_long.then(|| Sim::new(&setup));
        let sim = fresh.as_mut().unwrap_or(&mut sim);
        sim.restore(&snapshot.clone());
        for steps in *from..if is_long { STEPS } else { STEPS.min(from + 400) } {
            assert!(step(sim) == states[steps as usize], "from {from}, at {steps}");
        }
        assert!(!is_long || report(sim) == end, "from {from}");
    }
}
