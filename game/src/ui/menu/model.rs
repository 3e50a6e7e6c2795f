//! How a model becomes a track: its lap from above, and the choices that `import` has flags for.

use std::sync::Arc;

use anyhow::{Context, Result};
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use podium_builder::{ImportOptions, Imported};
use podium_catalog::{Location, import_options_text};
use podium_model::axes;
use podium_model::track::Track;
use podium_storage::files;

use super::outline::Outline;
use super::row::Row;
use super::stack::Menu;
use crate::app::screen::Screen;
use crate::common::mode::Mode;
use crate::common::notices::Notices;
use crate::common::text::{plain, rounded};
use crate::session::Frame;

/// What one press changes: a factor, and a share of the lap.
const SCALE_STEP: f32 = 1.15;
const START_STEP: f32 = 0.05;

/// The model as it was last imported.
pub struct Preview {
    /// Its racing lines.
    pub outline: Outline,
    /// And all else.
    pub track: Track,
    imported: Imported,
}

/// The model whose screen is open.
#[derive(Resource)]
pub struct ModelChoices {
    /// Its file.
    pub file: Location,
    /// The last that could be made.
    pub preview: Option<Arc<Preview>>,
    /// Why the choices make no track, or else what is odd about it.
    pub remarks: Vec<String>,
    wanted: ImportOptions,
    /// Those that were last imported with, whether that worked or not.
    tried: Option<ImportOptions>,
    task: Option<Task<Result<Preview>>>,
}

impl ModelChoices {
    /// Whether the preview is behind the choices.
    pub fn is_busy(&self) -> bool {
        self.task.is_some() || self.tried.as_ref() != Some(&self.wanted)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, import.before(Frame::Menu).run_if(resource_exists::<ModelChoices>));
}

pub(super) fn open(world: &mut World, file: Location) {
    match file.import_options() {
        Ok(wanted) => {
            let (preview, remarks, tried, task) = default();
            world.insert_resource(ModelChoices { file, preview, remarks, wanted, tried, task });
            let mut menu = world.resource_mut::<Menu>();
            if *menu.screen() != Screen::Model {
                menu.open(Screen::Model);
            }
        }
        Err(cause) => world.resource_mut::<Notices>().warn(format!("{file}: {cause}")),
    }
}

/// Choices that make a track are kept beside the model, for every later race on it.
fn preview(file: &Location, options: &ImportOptions) -> Result<Preview> {
    let imported = file.import(options)?;
    let track = Track::new(imported.file.clone())?;
    if file.import_options()? != *options {
        let path = file.companion_path().context("it is not a file")?;
        files::write(&path, import_options_text(options)?.as_bytes())?;
    }
    Ok(Preview { outline: Outline::of(track.forward()), track, imported })
}

fn import(mut model: ResMut<ModelChoices>) {
    if let Some(result) = model.task.as_mut().and_then(check_ready) {
        model.task = None;
        match result {
            Ok(preview) => {
                model.remarks = preview.imported.notes.clone();
                model.preview = Some(Arc::new(preview));
            }
            Err(error) => model.remarks = vec![format!("{error:#}")],
        }
    }
    if model.task.is_none() && model.is_busy() {
        let (file, options) = (model.file.clone(), model.wanted.clone());
        model.tried = Some(options.clone());
        model.task =
            Some(AsyncComputeTaskPool::get().spawn(async move { preview(&file, &options) }));
    }
}

/// A share of the lap on from a place, both as [`ImportOptions::start`] has them.
fn along_the_lap(preview: &Preview, from: [f32; 2], share: f32) -> Option<[f32; 2]> {
    let (route, scale) = (preview.track.forward().route.as_ref()?, preview.imported.scale);
    let place = |along: f32| {
        let point = route.lanes_at(along.rem_euclid(route.length)).next()?.point;
        Some((along, axes::to_file(point / scale).truncate()))
    };
    let all = (0..400_u16).filter_map(|step| place(f32::from(step) / 400.0 * route.length));
    let (along, _) = all.min_by_key(|(_, point)| point.distance(from.into()).to_bits())?;
    Some(place(along + share * route.length)?.1.into())
}

fn choices(preview: &Arc<Preview>, wanted: &ImportOptions) -> Vec<Row> {
    let (imported, own) = (&preview.imported, preview.clone());
    let scale = wanted.scale.unwrap_or(imported.scale);
    let start = wanted.start.unwrap_or(axes::to_file(imported.start).truncate().into());
    let road = if wanted.road.is_empty() { &imported.road_materials } else { &wanted.road };
    let [x, y] = start.map(|own| rounded(own.into()));
    let mut rows = vec![
        Row::choice("Scale", rounded(scale.into()), move |model: &mut ModelChoices, step| {
            let next = rounded(f64::from(scale * ops::powf(SCALE_STEP, step as f32))).parse().ok();
            model.wanted.scale =
                next.filter(|next| ImportOptions::SCALES.contains(next)).or(Some(scale));
        })
        .with_help("Track units in one of the model's. A car is 7 long."),
        Row::choice("Start", format!("{x}, {y}"), move |model: &mut ModelChoices, step| {
            model.wanted.start =
                along_the_lap(&own, start, START_STEP * step as f32).or(model.wanted.start);
        })
        .with_help("Moves the finish line along the lap."),
        Row::choice(
            "Direction",
            if wanted.flip { "flipped" } else { "as found" },
            |model: &mut ModelChoices, _| {
                model.wanted.flip ^= true;
            },
        ),
    ];
    for material in imported.floor_materials.iter().filter(|_| imported.floor_materials.len() > 1) {
        let is_road = road.contains(material);
        let mut toggled = road.clone();
        toggled.retain(|own| own != material);
        toggled.extend((!is_road).then(|| material.clone()));
        let toggle = move |model: &mut ModelChoices, _| model.wanted.road = toggled.clone();
        let row = Row::choice(&plain(material), if is_road { "road" } else { "not road" }, toggle);
        rows.push(
            row.with_help("A material with level faces. Kerbs and lines on the road go with it."),
        );
    }
    rows
}

pub(super) fn rows(world: &World) -> Vec<Row> {
    let Some(model) = world.get_resource::<ModelChoices>() else { return vec![Row::back("Back")] };
    let race = Row::button("Race it", |world| {
        if !world.resource::<ModelChoices>().is_busy() {
            let mut menu = world.resource_mut::<Menu>();
            menu.back();
            if !matches!(menu.screen(), Screen::Setup(_)) {
                menu.open(Screen::Setup(Mode::Race));
            }
        }
    });
    let reset = Row::button("Let Podium choose", |world| {
        let wanted = &mut world.resource_mut::<ModelChoices>().wanted;
        *wanted = ImportOptions { edits: std::mem::take(&mut wanted.edits), ..default() };
    });
    let mut rows = vec![race.with_value(if model.is_busy() { "working…" } else { "" })];
    rows.extend(model.preview.iter().flat_map(|preview| choices(preview, &model.wanted)));
    rows.extend([reset.with_help("Forgets your choices for this model."), Row::back("Back")]);
    rows
}
