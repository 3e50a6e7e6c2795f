//! What the command line asks of a race in a window: its telemetry, its replay and its end.

use std::path::{Path, PathBuf};

use anyhow::Result;
use bevy::prelude::*;
use bevy::window::ExitSystems;
use podium_race::Race;
use podium_sim::replay::Recording;
use podium_sim::{Samples, Sampling, telemetry};
use podium_storage::{files, replays};
use podium_vehicle::RaceStep;

use super::current::{Frame, replay_of};
use crate::common::notices::Notices;

/// The files are written when a race is left or restarted, or the program ends.
#[derive(Resource)]
pub(crate) struct Outputs {
    telemetry: Option<PathBuf>,
    replay: Option<PathBuf>,
    /// After the green light.
    seconds: f64,
    rows: csv::Writer<Vec<u8>>,
    /// Whether the names that were given hold a race.
    has_written: bool,
}

impl Outputs {
    pub fn new(telemetry: Option<PathBuf>, replay: Option<PathBuf>, seconds: Option<f64>) -> Self {
        Self {
            telemetry,
            replay,
            seconds: seconds.unwrap_or(f64::INFINITY),
            rows: csv::Writer::from_writer(Vec::new()),
            has_written: false,
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    let is_wanted = resource_exists::<Outputs>;
    app.add_systems(RaceStep, gather_rows.after(Sampling).run_if(is_wanted))
        .add_systems(Update, quit_on_time.in_set(Frame::Show).run_if(is_wanted))
        .add_systems(Last, write_at_exit.after(ExitSystems).run_if(on_message::<AppExit>));
}

fn gather_rows(
    race: Res<Race>,
    samples: Res<Samples>,
    mut outputs: ResMut<Outputs>,
) -> bevy::prelude::Result {
    if outputs.telemetry.is_some() && race.time() <= outputs.seconds {
        telemetry::write_rows(&mut outputs.rows, &samples)?;
    }
    Ok(())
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

/// For a later race: `OUT-2.csv`, or the first such name that is free. A pipe takes them all.
pub(crate) fn numbered(path: &Path) -> PathBuf {
    let name = |number: u32| {
        let stem = path.file_stem().unwrap_or_default().display();
        path.with_file_name(format!("{stem}-{number}"))
            .with_added_extension(path.extension().unwrap_or_default())
    };
    (2..).map(name).find(|own| !own.exists()).filter(|_| path.is_file()).unwrap_or(path.into())
}

pub(super) fn write(world: &mut World) {
    let Some(outputs) = world.get_resource::<Outputs>() else { return };
    let Some(race) =
        world.get_resource::<Race>().filter(|_| world.contains_resource::<Recording>())
    else {
        return;
    };
    // One that was restarted in its countdown gives way to the next.
    let (has_begun, has_written) = (race.time() > 0.0, outputs.has_written);
    if has_written && !has_begun {
        return;
    }
    let free = |path: &PathBuf| if has_written { numbered(path) } else { path.clone() };
    let table = outputs.telemetry.as_ref().map(free);
    let replay = outputs.replay.as_ref().and_then(|path| Some((free(path), replay_of(world)?)));
    let mut outputs = world.resource_mut::<Outputs>();
    outputs.has_written = has_begun;
    let rows = std::mem::replace(&mut outputs.rows, csv::Writer::from_writer(Vec::new()));
    let results: [Option<Result<()>>; 2] = [
        table.map(|path| files::write(&path, &rows.into_inner()?)),
        replay.map(|(path, replay)| replays::write(&path, &replay, &mut world.resource_mut())),
    ];
    if let Some(error) = results.into_iter().flatten().find_map(Result::err) {
        world.resource::<Notices>().fatal.get_or_init(|| format!("{error:#}"));
    }
}
