//! A frame of a race against Bevy drawing one `StandardMaterial` plane that fills the same window.

use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use anyhow::{Context, Result};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy::window::WindowResolution;
use podium::session::{self, Request};
use podium::{Launch, Mode};
use podium_race::Race;
use podium_sim::RacePlan;
use podium_storage::{Settings, Store};

use crate::{Subject, print_figure, print_ratio};

const SIZE: [u32; 2] = [1280, 720];
/// In seconds: for pipelines to be compiled, and then for frames to be counted.
const WARM_UP: f64 = 8.0;
const MEASURED: f64 = 30.0;

pub fn compare(subject: &Subject) -> Result<()> {
    let (race, peak) = subject.in_own_process("race")?;
    print_ratio("a frame : one StandardMaterial plane", race, subject.in_own_process("plane")?.0);
    let (plain, _) = subject.in_own_process("plane without multisampling")?;
    print_ratio("a frame : the plane without multisampling", race, plain);
    let (one, four) =
        (subject.in_own_process("one player")?, subject.in_own_process("four players")?);
    print_ratio("a frame with four players : with one", four.0, one.0);
    let low = subject.in_own_process("low detail")?;
    print_ratio("a player's frame on low detail : on full", low.0, one.0);
    print_figure("peak memory of the game", peak, "MB");
    Ok(())
}

fn launch(subject: &Subject, home: &Path, mode: Mode, plan: RacePlan) -> Launch {
    Launch {
        store: Store::at(home),
        race: Some((mode, plan)),
        size: Some(SIZE),
        ..Launch::new(subject.catalog.clone())
    }
}

pub fn race(subject: &Subject, home: &Path) -> Result<f64> {
    let app = launch(subject, home, Mode::Watch, subject.plan()?).windowed();
    frame_time(app, |world| world.contains_resource::<Race>())
}

/// The players stand at the front of the grid, and the opponents race.
pub fn players(subject: &Subject, home: &Path, count: usize) -> Result<f64> {
    let mut plan = RacePlan { opponents: 8 - count, ..subject.plan()? };
    plan.participants = vec![plan.participants[0].clone(); count];
    plan.start_from(0);
    let mut app = launch(subject, home, Mode::Race, plan.clone()).windowed();
    session::submit(app.world_mut(), Request::new(Mode::Race, plan));
    frame_time(app, |world| world.contains_resource::<Race>())
}

pub fn low_detail(subject: &Subject, home: &Path) -> Result<f64> {
    Store::at(home).save(Settings::FILE, &Settings { detail: 0, ..default() });
    players(subject, home, 1)
}

pub fn plane(multisampling: Msaa) -> Result<f64> {
    let resolution = WindowResolution::from(SIZE).with_scale_factor_override(1.0);
    let window = Window { resolution, ..default() };
    let mut app = App::new();
    app.add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }));
    let world = app.world_mut();
    let mesh = world.add_asset(Plane3d::new(Vec3::Z, Vec2::splat(10.0)));
    let material = world.add_asset::<StandardMaterial>(Color::WHITE);
    world.spawn((Mesh3d(mesh), MeshMaterial3d(material), Transform::from_xyz(0.0, 0.0, -2.0)));
    world.spawn((Camera3d::default(), Tonemapping::None, multisampling));
    frame_time(app, |_| true)
}

/// The mean, in seconds.
fn frame_time(mut app: App, is_ready: fn(&World) -> bool) -> Result<f64> {
    let mean = Arc::new(OnceLock::new());
    let (result, mut ready_since, mut frames) = (mean.clone(), None, 0.0);
    app.add_systems(Last, move |world: &mut World| {
        if !is_ready(world) {
            return;
        }
        let measured =
            ready_since.get_or_insert_with(Instant::now).elapsed().as_secs_f64() - WARM_UP;
        frames += f64::from(measured > 0.0);
        if measured > MEASURED {
            result.get_or_init(|| measured / frames);
            world.write_message(AppExit::Success);
        }
    });
    app.run();
    mean.get().copied().context("the window closed early")
}
