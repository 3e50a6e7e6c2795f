//! What the command line asks of a race in a window: its telemetry, its replay and its end.

use std::path::PathBuf;

use anyhow::Result;
use bevy::prelude::*;
use bevy::window::ExitSystems;
use podium_race::Race;
use podium_vehicle::{RaceStep, StepPhase};

use super::current::{Frame, Session, replay_of};
use crate::notices::Notices;
use crate::{files, replays, telemetry};

/// The files are written when the race is left, or the program ends.
#[derive(Resource)]
pub(crate) struct Outputs {
    telemetry: Option<PathBuf>,
    replay: Option<PathBuf>,
    /// After the green light.
    seconds: f64,
    rows: csv::Writer<Vec<u8>>,
}

impl Outputs {
    pub fn new(telemetry: Option<PathBuf>, replay: Option<PathBuf>, seconds: Option<f64>) -> Self {
        Self {
            telemetry,
            replay,
            seconds: seconds.unwrap_or(f64::INFINITY),
            rows: csv::Writer::from_writer(Vec::new()),
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    let is_wanted = resource_exists::<Outputs>;
    app.add_systems(RaceStep, gather_rows.after(StepPhase::Judge).run_if(is_wanted))
        .add_systems(Update, quit_on_time.in_set(Frame::Show).run_if(is_wanted))
        .add_systems(Last, write_at_exit.after(ExitSystems).run_if(on_message::<AppExit>));
}

fn gather_rows(world: &mut World) -> bevy::prelude::Result {
    world.resource_scope(|world, mut outputs: Mut<Outputs>| {
        if outputs.telemetry.is_some() && world.resource::<Race>().time() <= outputs.seconds {
            telemetry::write_rows(&mut outputs.rows, world, &world.resource::<Session>().cars)?;
        }
        Ok(())
    })
}

fn quit_on_time(race: Res<Race>, outputs: Res<Outputs>, mut exit: MessageWriter<AppExit>) {
    if race.time() >= outputs.seconds {
        exit.write(AppExit::Success);
    }
}

fn write_at_exit(world: &mut World) {
    write(world);
    world.remove_resource::<Outputs>();
}

pub(super) fn write(world: &mut World) {
    let replay = world
        .get_resource::<Outputs>()
        .and_then(|outputs| outputs.replay.clone().zip(replay_of(world)));
    let is_live = world.contains_resource::<podium_sim::replay::Recording>();
    let Some(mut outputs) = world.get_resource_mut::<Outputs>() else { return };
    let rows = std::mem::replace(&mut outputs.rows, csv::Writer::from_writer(Vec::new()));
    let attempt = || -> Result<()> {
        if let Some(path) = outputs.telemetry.as_ref().filter(|_| is_live) {
            files::write(path, &rows.into_inner()?)?;
        }
        replay.map_or(Ok(()), |(path, replay)| replays::write(&path, &replay))
    };
    if let Err(error) = attempt() {
        world.resource::<Notices>().fatal.get_or_init(|| format!("{error:#}"));
    }
}
