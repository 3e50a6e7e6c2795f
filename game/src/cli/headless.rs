//! One race as a client with no window.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use bevy::ecs::world::World;
use podium_catalog::Catalog;
use podium_driver::Autopilot;
use podium_net::protocol::{InputCounts, Reason, STEPS_PER_TICK};
use podium_net::{Client, ClientEvent, Grid, RemoteRace};
use podium_sim::{Report, Script, Sim, telemetry};
use podium_storage::files;
use podium_vehicle::STEP_RATE;
use serde::Serialize;

use super::output::Outcome;
use super::simulate::results;
use crate::app::platform;
use crate::common::text::{as_json, log};

pub struct Headless {
    pub client: Client,
    pub catalog: Catalog,
    pub address: String,
    /// `None` lets the computer drive.
    pub script: Option<Script>,
    pub json: bool,
    pub telemetry: Option<PathBuf>,
    /// How long it took to reach the lobby.
    pub joining: Duration,
}

struct Shown {
    sim: Sim,
    track: String,
    /// `None` while it watches.
    car: Option<usize>,
    rows: csv::Writer<Vec<u8>>,
    results: Option<(Report, InputCounts)>,
}

#[derive(Serialize)]
struct ClientReport<'a> {
    #[serde(flatten)]
    report: &'a Report,
    network: Figures,
}

#[derive(Serialize)]
struct Figures {
    car: Option<usize>,
    round_trip_ms: f64,
    join_seconds: f64,
    #[serde(flatten)]
    counts: InputCounts,
}

impl Headless {
    /// If a race is on already, it watches that and drives the next.
    pub fn race(mut self, mut events: Vec<ClientEvent>) -> Result<Outcome> {
        let (mut shown, mut idle) = (None::<Shown>, World::new());
        self.client.set_ready(true);
        loop {
            for event in events {
                match (event, &mut shown) {
                    (ClientEvent::Chat(Some(name), line), _) => log(format_args!("{name}: {line}")),
                    (ClientEvent::Chat(None, line), _) => log(line),
                    (ClientEvent::LacksTrack(name, error), _) => bail!("{name}: {error}"),
                    (ClientEvent::Race(grid), _) => shown = Some(self.enter(&grid)?),
                    (ClientEvent::Results(report, counts), Some(own)) if own.results.is_none() => {
                        own.results = Some((report, counts));
                        if own.car.is_some() {
                            return self.finish(own, None);
                        }
                    }
                    (ClientEvent::Results(..), _) => {}
                    (ClientEvent::Disconnected(reason), Some(own)) => {
                        let is_fault = own.results.is_none() || reason != Reason::Closed;
                        return self.finish(own, is_fault.then_some(reason));
                    }
                    (ClientEvent::Disconnected(reason), None) => {
                        bail!("{}: {reason}", self.address)
                    }
                }
            }
            let steps = shown.as_mut().map(|own| self.catch_up(own)).transpose()?.flatten();
            std::thread::sleep(Duration::from_secs_f64(
                steps.unwrap_or(2.0).clamp(0.0, 2.0) / STEP_RATE,
            ));
            events = self.client.poll(shown.as_mut().map_or(&mut idle, |own| &mut own.sim.world));
        }
    }

    fn enter(&self, grid: &Grid) -> Result<Shown> {
        let mut lineup = grid.plan.read(&self.catalog)?;
        grid.adjust(&mut lineup);
        let (mut sim, car) =
            (self.client.enter_sim(grid, &lineup.race), grid.own_cars.first().copied());
        if let Some(car) = car.filter(|_| self.script.is_none()) {
            sim.world.entity_mut(sim.cars[car]).insert(Autopilot);
        }
        let (track, rows) = (lineup.race.track_name, csv::Writer::from_writer(Vec::new()));
        Ok(Shown { sim, track, car, rows, results: None })
    }

    /// Takes the steps that are due. Returns how long it is until the next, in steps.
    fn catch_up(&mut self, Shown { sim, car, rows, .. }: &mut Shown) -> Result<Option<f64>> {
        let Some(due) = sim.world.resource::<RemoteRace>().steps_due() else { return Ok(None) };
        for _ in 0..due as u32 {
            if let Some((script, car)) = self.script.as_mut().zip(*car)
                && sim.race().steps.is_multiple_of(STEPS_PER_TICK.into())
            {
                script.drive(sim, car);
            }
            sim.step();
            if self.telemetry.is_some() {
                telemetry::write_rows(rows, sim.samples())?;
            }
        }
        Ok(sim.world.resource::<RemoteRace>().steps_due().map(|due| 1.0 - due))
    }

    /// If the server has gone, the results are those so far.
    fn finish(&self, shown: &mut Shown, fault: Option<Reason>) -> Result<Outcome> {
        let so_far = || {
            (
                Report::of(&shown.sim.world, &shown.sim.cars, &shown.track, 0.0),
                InputCounts::default(),
            )
        };
        let (report, counts) = shown.results.take().unwrap_or_else(so_far);
        if let Some(path) = &self.telemetry {
            shown.rows.flush()?;
            files::write(path, shown.rows.get_ref())?;
        }
        let network = Figures {
            car: shown.car,
            round_trip_ms: 1e3 * self.client.round_trip().as_secs_f64(),
            join_seconds: self.joining.as_secs_f64(),
            counts,
        };
        let text = if self.json {
            as_json(&ClientReport { report: &report, network })?
        } else {
            results(&report)
        };
        fault
            .iter()
            .for_each(|reason| platform::tell_fatal(format_args!("{}: {reason}", self.address)));
        Ok(Outcome { text, passed: fault.is_none() })
    }
}
