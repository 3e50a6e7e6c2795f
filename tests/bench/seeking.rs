//! Seeking in a replay of ten minutes, against simulating the race to get there.

use std::sync::Arc;

use anyhow::Result;
use podium_sim::Sim;
use podium_sim::replay::{Playing, Replay};
use podium_vehicle::STEP_RATE;

use crate::{Subject, print_ratio, time};

const SECONDS: f64 = 600.0;

pub fn compare(subject: &Subject, scratch: &std::path::Path) -> Result<()> {
    let race = subject.plan()?.read(&subject.catalog)?.race;
    let lap = Sim::new(&race).run(|_| {}).simulated_seconds / f64::from(race.rules.laps);
    let (file, laps) = (scratch.join("long.replay"), (1.1 * SECONDS / lap).ceil().to_string());
    let words = ["--laps".into(), laps.into(), "--record".into(), file.clone().into()];
    let simulating = crate::stepping::simulate(subject, &words)?;
    let replay = Arc::new(Replay::read(&std::fs::read(file)?)?);
    let mut sim = Sim::new(&race);
    sim.world.insert_resource(Playing::new(replay, sim.cars.clone()));
    let (mut random, mut slowest) = (fastrand::Rng::with_seed(1), 0.0_f64);
    for _ in 0..200 {
        let step = random.u64(..(SECONDS * STEP_RATE) as u64);
        slowest = slowest.max(time(1, || {
            Playing::seek(&mut sim.world, step);
            Ok(())
        })?);
    }
    print_ratio("the slowest of 200 seeks : simulating it all", slowest, simulating);
    Ok(())
}
