//! `podium serve`.

use std::io::Write;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use clap::{Args, value_parser};
use podium_catalog::Catalog;
use podium_net::discovery::Announcement;
use podium_net::{
    DEFAULT_PORT, FinishedRace, GameSettings, Server, ServerEvent, ServerOptions, StartRule,
};
use podium_sim::{Role, Sim, telemetry};
use podium_storage::{Store, files, replays};

use super::arguments::{inputs, password};
use super::overwriting::{self, Kind, optional};
use super::simulate::results;
use super::syntax::RaceArgs;
use crate::app::platform::termination;
use crate::common::text::{as_json, log, warn};
use crate::session::{calendar, outputs};

#[derive(Args)]
pub struct ServeArgs {
    #[command(flatten)]
    race: RaceArgs,
    /// Where to listen; port 0 picks a free one
    #[arg(long, value_name = "ADDRESS:PORT", default_value_t = ServerOptions::default().address)]
    bind: SocketAddr,
    /// Listen on every address, and let players on the LAN find the game
    #[arg(long, conflicts_with = "bind")]
    lan: bool,
    /// What those players' list shows
    #[arg(long, default_value = "Podium server", requires = "lan")]
    name: String,
    /// Let other machines join with no password
    #[arg(long)]
    open: bool,
    /// Start when this many players are ready [default: when all are]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=8))]
    players: Option<u8>,
    /// Exit after this many races
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    races: Option<u32>,
    /// Run a championship on this many tracks, from --track on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..=20))]
    rounds: u8,
    /// Let players bring tunes
    #[arg(long)]
    tunes: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Write every car's state 20 times a second
    #[arg(long, value_name = "OUT.csv")]
    telemetry: Option<PathBuf>,
    /// Save each race as a replay
    #[arg(long, value_name = "OUT.replay")]
    record: Option<PathBuf>,
}

fn bind(catalog: &Catalog, arguments: &ServeArgs, password: &str) -> Result<Server> {
    let plan = arguments.race.plan(catalog, Role::Player, 1)?;
    let written =
        [optional(&arguments.telemetry, Kind::Table), optional(&arguments.record, Kind::Replay)];
    overwriting::check(inputs(&plan), written.into_iter().flatten())?;
    let own = plan.participants[0].clone();
    let settings = GameSettings {
        tracks: calendar(catalog, &plan.track, arguments.rounds.into()),
        rules: plan.rules,
        opponents: plan.opponents,
        first_slot: own.slot,
        car: own.car,
        edits: own.edits,
        allows_tunes: arguments.tunes,
    };
    let options = ServerOptions {
        address: if arguments.lan {
            (Ipv4Addr::UNSPECIFIED, DEFAULT_PORT).into()
        } else {
            arguments.bind
        },
        password: password.into(),
        is_open: arguments.open,
        start: arguments
            .players
            .map_or(StartRule::AllReady, |count| StartRule::Ready(count.into())),
        records: arguments.record.is_some(),
    };
    Server::bind(options, settings, catalog.clone()).map_err(|error| match error {
        podium_net::ServerError::Unprotected(_) => {
            anyhow::anyhow!("{error}. Set PODIUM_PASSWORD, or pass --open")
        }
        error => error.into(),
    })
}

pub fn run(catalog: &Catalog, arguments: ServeArgs) -> Result<String> {
    let (password, stop) = (password()?, termination::flag_with_interrupt());
    let server = bind(catalog, &arguments, &password)?;
    let announce =
        || Announcement::start(&arguments.name, server.address().port(), !password.is_empty());
    let _announcement =
        arguments.lan.then(announce).and_then(|own| own.inspect_err(|error| warn(error)).ok());
    log(format_args!("listening on {}", server.address()));
    let mut server = Some(server);
    for number in 0..arguments.races.unwrap_or(u32::MAX) {
        let Some(waiting) = &mut server else { break };
        while !waiting.is_racing() {
            if stop.load(Ordering::Relaxed) {
                log("stopped");
                return Ok(String::new());
            }
            tell(waiting.tick(|_| {}));
        }
        let free =
            |path: &PathBuf| if number == 0 { path.clone() } else { outputs::numbered(path) };
        let race = match arguments.telemetry.as_ref().map(free) {
            None => race(&mut server, &stop, |_| {}),
            Some(path) => files::write_with(&path, |file| {
                let (mut table, mut written) = (csv::Writer::from_writer(file), Ok(()));
                let race = race(&mut server, &stop, |sim| {
                    if written.is_ok() {
                        written = telemetry::write_rows(&mut table, sim.samples());
                    }
                });
                Ok(written.map(|()| race)?)
            })?,
        };
        let Some(FinishedRace { report, sim, lineup, track }) = race else { break };
        if let Some(path) = arguments.record.as_ref().map(free) {
            let replay = replays::of(
                sim.world.resource(),
                sim.race(),
                report.clone(),
                &track.location,
                &lineup,
                catalog,
            );
            replays::write(&path, &replay, &mut Store::find())?;
        }
        let text = if arguments.json { as_json(&report)? } else { results(&report) };
        // The players race on, though nobody reads the results.
        let _ = std::io::stdout().write_all(text.as_bytes());
    }
    Ok(String::new())
}

/// Runs the race that is on. A signal closes the server, and gives the race as it stood.
fn race(
    server: &mut Option<Server>,
    stop: &AtomicBool,
    mut observe: impl FnMut(&Sim),
) -> Option<FinishedRace> {
    while !stop.load(Ordering::Relaxed) {
        if let Some(race) = tell(server.as_mut()?.tick(&mut observe)) {
            return Some(race);
        }
    }
    log("stopped");
    server.take()?.close()
}

fn tell(events: Vec<ServerEvent>) -> Option<FinishedRace> {
    let mut finished = None;
    for event in events {
        match event {
            ServerEvent::Log(line) => {
                log(format_args!("{} {line}", jiff::Zoned::now().strftime("%F %T")))
            }
            ServerEvent::Problem(problem) => warn(problem),
            ServerEvent::Finished(race) => finished = Some(*race),
        }
    }
    finished
}
