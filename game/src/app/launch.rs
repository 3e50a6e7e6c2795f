//! Putting the game's `App` together.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use bevy::asset::AssetMetaCheck;
use bevy::log::{Level, LogPlugin};
use bevy::pbr::PbrPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::window::{
    ExitCondition, ExitSystems, MonitorSelection, PresentMode, WindowMode, WindowResolution,
};
use bevy::winit::WinitPlugin;
use podium_catalog::Catalog;
use podium_sim::RacePlan;
use podium_storage::mods::Mods;
use podium_storage::{Records, Settings, Store};
use podium_view::{Overlay, View};

use crate::app::platform;
use crate::app::screen::{Backdrop, Screen};
use crate::app::screenshot::Screenshooter;
use crate::common::mode::Mode;
use crate::common::notices;
use crate::common::notices::Notices;
use crate::editor;
use crate::input;
use crate::lab;
use crate::session::sound;
use crate::session::{self, Data, Request};
use crate::ui;
use crate::ui::menu;
use crate::ui::menu::Menu;
use crate::ui::showroom;

const BACKGROUND_THREADS: usize = 4;

/// How the game starts.
pub struct Launch {
    /// The tracks and cars on offer.
    pub catalog: Catalog,
    /// The player's files.
    pub store: Store,
    /// `None` opens the menu.
    pub race: Option<(Mode, RacePlan)>,
    /// In that race.
    pub opens_lab: bool,
    /// In that race.
    pub shows_overlays: bool,
    /// In that race.
    pub view: Option<View>,
    /// Of the window, in pixels.
    pub size: Option<[u32; 2]>,
    /// Where to save it, and when in the race.
    pub screenshot: Option<(PathBuf, f64)>,
}

impl Launch {
    /// At the menu, with the player's usual files.
    pub fn new(catalog: Catalog) -> Self {
        Self {
            catalog,
            store: Store::find(),
            race: None,
            opens_lab: false,
            shows_overlays: false,
            view: None,
            size: None,
            screenshot: None,
        }
    }

    /// The whole game but for its window, GPU, pads and sound device. Step it with `App::update`.
    pub fn headless(self) -> App {
        let mut app = App::new();
        let plugins = engine(None).set(RenderPlugin {
            render_creation: WgpuSettings { backends: None, ..default() }.into(),
            ..default()
        });
        app.add_plugins((
            podium_assets::source_plugin,
            plugins.disable::<WinitPlugin>().disable::<LogPlugin>(),
            // Bevy needs it to despawn a camera, and adds it only with a renderer.
            bevy::render::sync_world::SyncWorldPlugin,
        ));
        self.add_game(&mut app);
        // Whoever steps it may look at the files between any two frames.
        app.add_systems(Last, (|store: Res<Store>| store.flush()).after(keep_settings));
        app.finish();
        app.cleanup();
        app
    }

    /// The game in a window.
    pub fn windowed(self) -> App {
        let resolution = match self.size {
            Some([width, height]) => {
                WindowResolution::new(width, height).with_scale_factor_override(1.0)
            }
            None => WindowResolution::new(1280, 720),
        };
        let mut app = App::new();
        app.add_plugins((
            podium_assets::source_plugin,
            engine(Some(Window { title: "Podium".into(), resolution, ..default() })),
            ui::plugin,
            platform::icon_plugin,
            platform::termination::plugin,
        ));
        match self.screenshot.clone() {
            Some((path, at)) => app.add_plugins(Screenshooter { path, at }),
            None => app
                .add_plugins((input::hardware_plugin, podium_sound::device_plugin))
                .add_systems(Update, apply_window_settings.run_if(resource_changed::<Settings>)),
        };
        self.add_game(&mut app);
        app
    }

    fn add_game(mut self, app: &mut App) {
        self.store.migrate();
        let settings: Settings = self.store.load(Settings::FILE).unwrap_or_default();
        let mut mods = Mods::of(&self.store);
        mods.scan(&mut self.catalog);
        self.catalog.lap_cache = self.store.lap_cache();
        self.store.adopt_built_in_records(&self.catalog);
        let records: Records = self.store.load(Records::FILE).unwrap_or_default();
        app.insert_resource(podium_assets::LoaderCache(self.store.lap_cache()))
            .init_state::<Screen>()
            .init_state::<Backdrop>()
            .add_plugins((podium_assets::plugin, podium_sim::plugin, podium_view::plugin))
            .add_plugins((
                notices::plugin,
                input::plugin,
                session::plugin,
                lab::plugin,
                editor::plugin,
                showroom::plugin,
                menu::plugin,
                sound::plugin,
            ))
            .insert_resource(StoredSettings(settings.clone()))
            .insert_resource(settings)
            .insert_resource(records)
            .insert_resource(mods)
            .insert_resource(self.store)
            .insert_resource(Data(self.catalog))
            .insert_resource(if self.shows_overlays { Overlay::Everything } else { Overlay::Off })
            .add_systems(OnEnter(Backdrop::Title), |mut overlay: ResMut<Overlay>| {
                *overlay = Overlay::Off
            })
            .add_systems(Last, keep_settings.after(ExitSystems));
        match self.race {
            Some((mode, plan)) => session::submit(
                app.world_mut(),
                Request { view: self.view, ..Request::new(mode, plan) },
            ),
            None => app.world_mut().resource_mut::<Menu>().open(Screen::Title),
        }
        app.world_mut().resource_mut::<lab::Lab>().is_open = self.opens_lab;
    }
}

fn engine(window: Option<Window>) -> bevy::app::PluginGroupBuilder {
    let exit_condition =
        if window.is_some() { ExitCondition::OnAllClosed } else { ExitCondition::DontExit };
    // Shaders are compiled in the same pool as the long simulations, and must not wait for them.
    let mut task_pool_options = TaskPoolOptions {
        min_total_threads: bevy::tasks::available_parallelism() + BACKGROUND_THREADS - 1,
        ..default()
    };
    task_pool_options.async_compute.min_threads = BACKGROUND_THREADS;
    DefaultPlugins
        .set(TaskPoolPlugin { task_pool_options })
        .set(WindowPlugin { primary_window: window, exit_condition, ..default() })
        // The game words a failed load itself.
        .set(LogPlugin {
            level: Level::ERROR,
            filter: "bevy_asset::server=off,wgpu_hal=off".into(),
            ..default()
        })
        .set(AssetPlugin { meta_check: AssetMetaCheck::Never, ..default() })
        .set(PbrPlugin {
            prepass_enabled: false,
            add_default_deferred_lighting_plugin: false,
            ..default()
        })
}

/// `prepare` sees the game before its first frame.
pub(crate) fn play(launch: Launch, prepare: impl FnOnce(&mut World)) -> Result<()> {
    platform::explain_panics();
    let mut app = launch.windowed();
    prepare(app.world_mut());
    let failure = app.world().resource::<Notices>().fatal.clone();
    let exit = app.run();
    match failure.get() {
        Some(message) => Err(anyhow!("{message}")),
        None if exit.is_error() => Err(anyhow!(
            "the game could not go on drawing. {}",
            platform::driver_advice(std::env::consts::OS)
        )),
        None => Ok(()),
    }
}

fn apply_window_settings(settings: Res<Settings>, mut window: Single<&mut Window>) {
    window.mode = if settings.fullscreen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    window.present_mode =
        if settings.vsync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };
}

/// As this copy last read or wrote them.
#[derive(Resource)]
struct StoredSettings(Settings);

fn keep_settings(
    settings: Res<Settings>,
    mut known: ResMut<StoredSettings>,
    exits: MessageReader<AppExit>,
    mut store: ResMut<Store>,
    mut notices: ResMut<Notices>,
) {
    if settings.is_changed() {
        store.save_changes(Settings::FILE, &mut known.0, &settings);
    }
    if !exits.is_empty() {
        store.flush();
    }
    for message in store.take_messages() {
        notices.warn(message);
    }
}
