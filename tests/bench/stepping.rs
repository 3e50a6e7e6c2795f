//! A race's step against Rapier's own ray-cast vehicles, and against ten times the cars.

use std::ffi::OsString;
use std::time::Instant;

use anyhow::{Result, ensure};
use bevy::math::Vec3;
use bevy_rapier3d::rapier::control::{DynamicRayCastVehicleController, WheelTuning};
use bevy_rapier3d::rapier::prelude::*;
use podium_driver::Autopilot;
use podium_model::track::Track;
use podium_race::{COUNTDOWN, Tally};
use podium_sim::{Entrant, RaceSetup, Sim};
use podium_vehicle::{Controls, STEP};

use crate::{Subject, median, print_figure, print_ratio, time};

const RACED_STEPS: usize = 7200;
/// Rapier's vehicles have no drivers, so they get only as far as the first straight.
const STRAIGHT_STEPS: usize = 600;

pub fn compare(subject: &Subject) -> Result<()> {
    let race = subject.plan()?.read(&subject.catalog)?.race;
    let ours = step_time(&race)?;
    let bare = median(15, || bare_step_time(&race.track))?;
    print_ratio("a step : Rapier's ray-cast vehicles", ours, bare);
    let (slowest, mean) = slowest_step(&race)?;
    print_ratio("the slowest step in a thousand : the mean", slowest, mean);
    let copies = race.entrants.iter().cycle().take(10 * race.entrants.len());
    let entrants = copies.zip(0..).map(|(entrant, slot)| Entrant { slot, ..entrant.clone() });
    let crowded = RaceSetup { entrants: entrants.collect(), ..race.clone() };
    print_ratio("a step, ten times the cars : the usual", step_time(&crowded)?, ours);
    print_figure("peak memory of simulate", subject.in_own_process("simulate")?.1, "MB");
    Ok(())
}

/// The mean over the first minute after the green light.
pub fn step_time(race: &RaceSetup) -> Result<f64> {
    median(5, || {
        let mut sim = Sim::new(race);
        let mut run = |steps: usize| {
            for _ in 0..steps {
                sim.step();
            }
        };
        run((COUNTDOWN / STEP) as usize);
        Ok(time(1, || {
            run(RACED_STEPS);
            Ok(())
        })? / RACED_STEPS as f64)
    })
}

/// Over a whole race, in which a car asks for a respawn every five seconds. Each step counts at
/// its fastest in three runs, which are the same race, so that the machine's own stalls drop out.
fn slowest_step(race: &RaceSetup) -> Result<(f64, f64)> {
    let mut fastest = vec![f64::INFINITY; 3 * RACED_STEPS];
    for _ in 0..3 {
        let mut sim = Sim::new(race);
        for (step, seconds) in fastest.iter_mut().enumerate() {
            let car = sim.cars[step / 600 % sim.cars.len()];
            if step % 600 == 599 {
                sim.world
                    .entity_mut(car)
                    .remove::<Autopilot>()
                    .insert(Controls { respawn: true, ..Controls::default() });
            }
            let start = Instant::now();
            sim.step();
            *seconds = seconds.min(start.elapsed().as_secs_f64());
            sim.world.entity_mut(car).insert_if_new(Autopilot);
        }
        let respawns: u32 = (0..sim.cars.len()).map(|car| sim.get::<Tally>(car).respawns).sum();
        ensure!(respawns > 0, "no car was respawned");
    }
    fastest.sort_by(f64::total_cmp);
    Ok((fastest[fastest.len() * 999 / 1000], fastest.iter().sum::<f64>() / fastest.len() as f64))
}

/// The command itself, and the seconds that it took.
pub fn simulate(subject: &Subject, more: &[OsString]) -> Result<f64> {
    let data = subject.file.ancestors().nth(2).unwrap_or(&subject.file);
    let words = ["podium", "simulate", "--track"].map(Into::into).into_iter();
    let line = words
        .chain([subject.file.clone().into(), "--data".into(), data.into()])
        .chain(more.iter().cloned());
    time(1, || {
        ensure!(podium::run(line.clone()) == std::process::ExitCode::SUCCESS, "simulate failed");
        Ok(())
    })
}

fn bare_step_time(track: &Track) -> Result<f64> {
    let mut world = PhysicsWorld::new();
    world.integration_parameters.dt = STEP;
    for shape in track.ground.wall_shapes().iter().take(1).chain([track.ground.floor_shape()]) {
        world.colliders.insert(ColliderBuilder::new(shape.clone()));
    }
    let slots = track.forward().grid.iter().take(8);
    let mut vehicles: Vec<_> = slots.map(|slot| vehicle(&mut world, slot)).collect();
    let seconds = time(1, || {
        for _ in 0..STRAIGHT_STEPS {
            for vehicle in &mut vehicles {
                let queries = world.broad_phase.as_query_pipeline_mut(
                    world.narrow_phase.query_dispatcher(),
                    &mut world.bodies,
                    &mut world.colliders,
                    QueryFilter::exclude_dynamic(),
                );
                vehicle.update_vehicle(STEP, queries);
            }
            world.step();
        }
        Ok(())
    })?;
    let drives = |vehicle: &DynamicRayCastVehicleController| {
        vehicle.current_vehicle_speed.abs() > 1.0
            && vehicle.wheels().iter().any(|wheel| wheel.raycast_info().is_in_contact)
    };
    ensure!(vehicles.iter().any(drives), "none of the baseline's vehicles is driving");
    Ok(seconds / STRAIGHT_STEPS as f64)
}

fn vehicle(
    world: &mut PhysicsWorld,
    slot: &podium_model::track::Pose,
) -> DynamicRayCastVehicleController {
    let body = RigidBodyBuilder::dynamic()
        .translation(slot.position + Vec3::Y * 1.3)
        .rotation(slot.rotation.to_scaled_axis())
        .can_sleep(false);
    let (chassis, _) = world.insert(body, ColliderBuilder::cuboid(3.4, 0.4, 1.8).mass(800.0));
    let mut vehicle = DynamicRayCastVehicleController::new(chassis);
    let tuning =
        WheelTuning { suspension_stiffness: 100.0, suspension_damping: 10.0, ..Default::default() };
    for (x, z) in [(2.2, 1.7), (2.2, -1.7), (-2.2, 1.7), (-2.2, -1.7)] {
        let mount = Vec3::new(x, 0.0, z);
        vehicle.add_wheel(mount, Vec3::NEG_Y, Vec3::Z, 0.6, 0.6, &tuning).engine_force = 1500.0;
    }
    vehicle
}
