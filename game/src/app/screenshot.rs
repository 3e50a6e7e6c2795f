//! Pictures of the window: at a key, or for `--screenshot`, which steps to a moment, waits until all
//! of it can be drawn, saves the frame and ends.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::prelude::*;
use bevy::render::render_resource::PipelineCache;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::render::{Render, RenderApp};
use bevy::time::TimeUpdateStrategy;
use podium_race::Race;
use podium_storage::{Store, files};

use crate::common::notices::Notices;
use crate::input::{Action, Inputs};
use crate::session::{self, Frame, Session};

/// Frames in a row with no pipeline to wait for, in which meshes and the HUD's font settle too.
const QUIET_FRAMES: u32 = 6;

#[derive(Resource, Clone)]
pub struct Screenshooter {
    pub path: PathBuf,
    /// Seconds after the green light.
    pub at: f64,
}

#[derive(Resource, Clone, Default)]
struct PipelinesWait(Arc<AtomicBool>);

impl Plugin for Screenshooter {
    fn build(&self, app: &mut App) {
        let waiting = PipelinesWait::default();
        app.insert_resource(TimeUpdateStrategy::ManualDuration(default()))
            .insert_resource(self.clone())
            .insert_resource(waiting.clone())
            .add_systems(Update, shoot.after(Frame::Show).run_if(resource_exists::<Session>));
        let report = move |cache: Res<PipelineCache>| {
            waiting.0.store(cache.waiting_pipelines().next().is_some(), Ordering::Relaxed)
        };
        app.sub_app_mut(RenderApp).add_systems(Render, report);
    }
}

fn save(frame: &Image, path: &Path) -> anyhow::Result<()> {
    files::write_with(path, |file| {
        Ok(frame.clone().try_into_dynamic()?.into_rgb8().write_to(file, image::ImageFormat::Png)?)
    })
}

pub(crate) fn shoot_at_key(players: Query<&Inputs>, mut commands: Commands) {
    if players.iter().any(|inputs| inputs.began(Action::Screenshot)) {
        commands.spawn(Screenshot::primary_window()).observe(
            |frame: On<ScreenshotCaptured>,
             mut store: ResMut<Store>,
             mut notices: ResMut<Notices>| {
                let now = jiff::Zoned::now().strftime("%Y-%m-%d %H.%M.%S%.3f");
                let frame = frame.image.clone();
                store.later(&format!("screenshots/{now}.png"), move |path| save(&frame, path));
                notices.show("The picture is in the screenshots folder, beside your mods");
            },
        );
    }
}

fn shoot(world: &mut World, mut quiet: Local<u32>) {
    let Screenshooter { path, at } = world.resource::<Screenshooter>().clone();
    while world.resource::<Race>().time() < at {
        let before = world.resource::<Race>().steps;
        session::step(world);
        // A replay has an end.
        if world.resource::<Race>().steps == before {
            break;
        }
    }
    *quiet = if world.resource::<PipelinesWait>().0.load(Ordering::Relaxed) && *quiet < QUIET_FRAMES
    {
        0
    } else {
        *quiet + 1
    };
    if *quiet != QUIET_FRAMES {
        return;
    }
    world.spawn(Screenshot::primary_window()).observe(
        move |frame: On<ScreenshotCaptured>,
              notices: Res<Notices>,
              mut exit: MessageWriter<AppExit>| {
            let saved = save(&frame.image, &path);
            if let Err(error) = saved {
                notices.fatal.get_or_init(|| format!("{error:#}"));
            }
            exit.write(AppExit::Success);
        },
    );
}
