//! A glTF model as a complete track, or as a car.

mod assembly;
mod atlas;
mod car;
mod channel;
mod clipping;
mod course;
mod error;
mod faces;
mod layout;
mod lights;
mod markers;
mod motion;
mod options;
mod props;
mod race_data;
mod reading;
mod road;
mod role;
mod scene;
mod scenery;
mod surfaces;

use std::path::Path;

use glam::Vec3;
use podium_formats::container::Cipher;
use podium_formats::track::TrackFile;
use podium_model::track::Track;

use crate::{beacons, export, pits};
pub use car::{CarOptions, Front, ImportedCar, MAX_CAR_NAME, import_car};
use course::Courses;
pub use error::ImportError;
pub(crate) use lights::DAYLIGHT;
use markers::Markers;
pub use options::ImportOptions;
pub use reading::{files_named_by, self_contained};
use role::Roles;
use scene::Scene;
use scenery::Scenery;

/// A start that is further than this from the finish line of the model's own course has been moved.
const START_TOLERANCE: f32 = 1.0;

/// A track made from a model, and what was chosen on the way.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Imported {
    /// A `.BL4`.
    pub file: TrackFile,
    /// Track units in one of the model's.
    pub scale: f32,
    /// The middle of the finish line, in the model's own units.
    pub start: Vec3,
    /// The names of the road's materials.
    pub road_materials: Vec<String>,
    /// Those that [`ImportOptions::road`] could name.
    pub floor_materials: Vec<String>,
    /// What its maker should know.
    pub notes: Vec<String>,
}

/// Whether a file's name ends in `.glb` or `.gltf`.
pub fn is_model(path: &Path) -> bool {
    path.extension()
        .is_some_and(|own| own.eq_ignore_ascii_case("glb") || own.eq_ignore_ascii_case("gltf"))
}

/// Reads a `.glb` or a `.gltf`. With a `root`, it reads no file outside that folder.
pub fn import(
    path: &Path,
    options: &ImportOptions,
    root: Option<&Path>,
) -> Result<Imported, ImportError> {
    // Edits are in track units, so the scale must not drift with the model.
    let scale = options.scale.or(options.edits.last().map(|edit| edit.scale));
    let mut imported =
        unedited(path, &ImportOptions { scale, edits: Vec::new(), ..options.clone() }, root)?;
    for (number, edit) in (1..).zip(&options.edits) {
        if let Err(problem) = edit.apply(&mut imported.file, imported.scale) {
            imported.notes.push(format!("the editor's change {number} was left out: {problem}"));
        }
    }
    Ok(imported)
}

fn unedited(
    path: &Path,
    options: &ImportOptions,
    root: Option<&Path>,
) -> Result<Imported, ImportError> {
    if let Some(scale) = options.scale.filter(|scale| !ImportOptions::SCALES.contains(scale)) {
        return Err(ImportError::of_model(format!(
            "a scale of {scale} is outside {:?}",
            ImportOptions::SCALES
        )));
    }
    let name: String = path
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .to_uppercase()
        .chars()
        .take(24)
        .collect();
    let mut scene = reading::read(path, root)?;
    surfaces::apply_names(&mut scene)?;
    let markers = Markers::of(&scene)?;
    let mut notes = Vec::new();
    if race_data::has_course(&scene) && !options.changes_the_course() {
        scene.scale_by(options.scale.unwrap_or(1.0));
        if let Some(imported) = with_its_own_course(&scene, &markers, &name)? {
            return Ok(imported);
        }
        scene.scale_by(1.0 / scene.scale);
        notes.push(
            "the start has moved, so the beacons, the grids and the paths were laid out anew"
                .into(),
        );
    }
    let road = road::find(&scene, &markers, options)?;
    scene.scale_by(road.scale);
    let (scenery, mut file) = assemble(&scene, &road.roles, &name)?;
    file.world.course.grid.0 = vec![beacons::slot(road.start)];
    let track = with_pits(&scene, &mut file)?;
    let mut courses = Courses { scene: &scene, scenery: &scenery, file, notes };
    courses.lay_out(&track, &road, markers.is_for_podium);
    Ok(Imported {
        file: courses.file,
        scale: road.scale,
        start: road.start.position / road.scale,
        road_materials: road.materials,
        floor_materials: road.floor_materials,
        notes: courses.notes,
    })
}

/// An export, unless its start has been moved.
fn with_its_own_course(
    scene: &Scene,
    markers: &Markers,
    name: &str,
) -> Result<Option<Imported>, ImportError> {
    let (scenery, mut file) = assemble(scene, &Roles::default(), name)?;
    let track = with_pits(scene, &mut file)?;
    let start = export::start(&track).position;
    if markers
        .start
        .as_ref()
        .is_some_and(|own| own.place(scene.scale).distance(start) > START_TOLERANCE)
    {
        return Ok(None);
    }
    let mut courses = Courses { scene, scenery: &scenery, file, notes: Vec::new() };
    courses.complete(&track);
    Ok(Some(Imported {
        file: courses.file,
        scale: scene.scale,
        start: start / scene.scale,
        road_materials: scene.road_materials(),
        floor_materials: scene.road_materials(),
        notes: courses.notes,
    }))
}

fn assemble(scene: &Scene, roles: &Roles, name: &str) -> Result<(Scenery, TrackFile), ImportError> {
    let scenery = Scenery::of(scene, roles, name)?;
    let mut file = TrackFile::new(Cipher::TRACK, assembly::empty_world(name));
    race_data::read(scene, &mut file)?;
    let lights = lights::Lights::of(scene)?;
    assembly::fill(&mut file.world, &scenery, scenery.lit(scene, &lights), &lights);
    Ok((scenery, file))
}

/// Adds the pits that the model names, and gives the track that the file then is.
fn with_pits(scene: &Scene, file: &mut TrackFile) -> Result<Track, ImportError> {
    let track = track_of(file)?;
    let triangles = surfaces::pit_triangles(scene, &track.ground);
    if triangles.is_empty() {
        return Ok(track);
    }
    pits::add(&mut file.world, triangles);
    track_of(file)
}

fn track_of(file: &TrackFile) -> Result<Track, ImportError> {
    Track::new(file.clone()).map_err(|problem| ImportError::of_model(problem.to_string()))
}
