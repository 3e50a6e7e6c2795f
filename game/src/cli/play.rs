//! The commands that open a window.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use podium_catalog::{Catalog, Location};
use podium_formats::PlainKind;
use podium_sim::Lineup;
use podium_sim::Role;
use podium_storage::{SavedGhost, Settings, Store, pod_ghosts, replays};

use super::arguments::inputs;
use super::overwriting::{self, Kind, optional};
use crate::app::launch::{Launch, play};
use crate::app::screen::Screen;
use crate::cli::syntax::{LiveArgs, RaceArgs, WindowArgs};
use crate::common::mode::Mode;
use crate::editor::{self, Document};
use crate::session::outcome::Outcome;
use crate::session::outputs::Outputs;
use crate::session::{self, Request};
use crate::ui::menu::Menu;

/// What `drive` and `watch` are given.
pub struct Live {
    pub mode: Mode,
    pub race: RaceArgs,
    pub window: WindowArgs,
    pub outputs: LiveArgs,
    pub opens_lab: bool,
    pub shows_overlays: bool,
    pub players: usize,
    pub ghosts: Vec<PathBuf>,
}

pub fn menu(catalog: Catalog) -> Result<String> {
    play(Launch::new(catalog), |_| {}).map(|()| String::new())
}

/// Without a track it opens the list of them.
pub fn editor(catalog: Catalog, track: Option<String>, size: Option<[u32; 2]>) -> Result<String> {
    let launch = Launch { size, ..Launch::new(catalog) };
    let open = |name: String| {
        let entry = launch.catalog.track(&name)?;
        Document::open(&entry, entry.location.on_disk() == Some(Path::new(&name)), &launch.store)
    };
    let document = track.map(open).transpose()?;
    play(launch, |world| match document {
        Some(document) => editor::open(world, document),
        None => world.resource_mut::<Menu>().open(Screen::Editable),
    })?;
    Ok(String::new())
}

fn launch(catalog: Catalog, request: &mut Request, window: WindowArgs) -> Launch {
    request.view = window.camera;
    Launch {
        race: Some((request.mode, request.plan.clone())),
        size: window.size,
        screenshot: window.screenshot.map(|path| (path, window.at)),
        ..Launch::new(catalog)
    }
}

/// Those of a file that were driven on a race's course. It is an error if there are none.
fn ghosts_in(path: &Path, lineup: &Lineup) -> Result<Vec<SavedGhost>> {
    let (race, file) = (&lineup.race, Location::from(&path));
    let mut ghosts = match PlainKind::of(path) {
        Some(PlainKind::Ghost) => file
            .ghosts()?
            .iter()
            .filter_map(|ghost| pod_ghosts::to_race(ghost, &race.track, &race.track_name))
            .collect(),
        _ => vec![SavedGhost::read(path)?],
    };
    ghosts.iter_mut().for_each(|ghost| ghost.recognize(&race.track));
    let (name, fingerprint) = (&race.track_name, race.track.fingerprint());
    let first = ghosts.first().with_context(|| format!("{file}: it was not driven on {name}"))?;
    let mismatch = first.mismatch(name, &fingerprint);
    ghosts.retain(|ghost| ghost.is_for(&fingerprint, race.rules.reverse));
    ensure!(!ghosts.is_empty(), "{file}: {mismatch}");
    Ok(ghosts)
}

/// A bad file is one line on the terminal, and no window.
pub fn race(catalog: Catalog, live: Live) -> Result<String> {
    let (plan, LiveArgs { telemetry, record, seconds }) =
        (live.race.plan(&catalog, Role::StandIn, live.players)?, live.outputs);
    let written = [
        optional(&telemetry, Kind::Table),
        optional(&record, Kind::Replay),
        optional(&live.window.screenshot, Kind::Image),
    ];
    overwriting::check(
        inputs(&plan).chain(live.ghosts.iter().map(PathBuf::as_path)),
        written.into_iter().flatten(),
    )?;
    let lineup = plan.read(&catalog)?;
    let mut request = Request::new(live.mode, plan);

    for path in &live.ghosts {
        request.ghosts.extend(ghosts_in(path, &lineup)?.into_iter().map(Arc::new));
    }
    let launch = Launch {
        opens_lab: live.opens_lab,
        shows_overlays: live.shows_overlays,
        ..launch(catalog, &mut request, live.window)
    };
    play(launch, |world| {
        if live.players == 1 && live.mode.has_player() {
            request.own_mut().name = Some(world.resource::<Settings>().name_of(None));
        }
        world.insert_resource(Outputs::new(telemetry, record, seconds));
        session::submit(world, request);
    })?;
    Ok(String::new())
}

pub fn replay(
    catalog: Catalog,
    path: &Path,
    window: WindowArgs,
    shows_overlays: bool,
) -> Result<String> {
    let replay = Arc::new(replays::read(path)?);
    let mut request = Request::to_show(replay.clone(), Some(path), &catalog, &Store::find())
        .with_context(|| path.display().to_string())?;
    overwriting::check(
        inputs(&request.plan).chain([path]),
        optional(&window.screenshot, Kind::Image),
    )?;
    request.plan.read(&catalog)?;
    play(Launch { shows_overlays, ..launch(catalog, &mut request, window) }, |world| {
        world.insert_resource(Outcome::of_replay(request.clone(), replay));
        session::submit(world, request);
    })?;
    Ok(String::new())
}
