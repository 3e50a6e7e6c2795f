//! A glTF model as a complete track.

mod assembly;
mod atlas;
mod channel;
mod clipping;
mod error;
mod faces;
mod layout;
mod lights;
mod motion;
mod race_data;
mod reading;
mod scene;
mod scenery;

use std::collections::BTreeMap;
use std::path::Path;

use glam::Vec3;
use podium_formats::container::Cipher;
use podium_formats::course::Course;
use podium_formats::mesh::Face;
use podium_formats::track::TrackFile;
use podium_model::track::{Pose, Track};

use crate::lap::{self, Finder, Gate, MOST_CHECKPOINTS, Mark};
use crate::names::{self, Words};
use crate::roster::rosters;
use crate::{FoundLaps, NoLap, beacons, export};
pub use error::ImportError;
pub use reading::self_contained;
use scene::{Object, Scene};
use scenery::Scenery;

/// A start that is further than this from the finish line of the model's own course has been moved.
const START_TOLERANCE: f32 = 1.0;
/// Two cars side by side, in track units.
const NARROW_ROAD: f32 = 14.0;

/// A track made from a model.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Imported {
    /// A `.BL4`.
    pub file: TrackFile,
    /// What its maker should know.
    pub notes: Vec<String>,
}

/// Whether a file's name ends in `.glb` or `.gltf`.
pub fn is_model(path: &Path) -> bool {
    path.extension()
        .is_some_and(|own| own.eq_ignore_ascii_case("glb") || own.eq_ignore_ascii_case("gltf"))
}

/// Reads a `.glb` or a `.gltf`. `scale` is the track units in one of the model's.
pub fn import(path: &Path, scale: f32) -> Result<Imported, ImportError> {
    let name: String = path
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .to_uppercase()
        .chars()
        .take(24)
        .collect();
    let mut scene = reading::read(path, None)?;
    scene.scale_by(scale);
    let scenery = Scenery::of(&scene, &name)?;
    let mut file = TrackFile::new(Cipher::TRACK, assembly::empty_world(&name));
    race_data::read(&scene, &mut file)?;
    let lights = lights::Lights::of(&scene)?;
    assembly::fill(&mut file.world, &scenery, scenery.lit(&scene, &lights), &lights);

    let mut import =
        Import { scene: &scene, scenery: &scenery, imported: Imported { file, notes: Vec::new() } };
    import.lay_out()?;
    Ok(import.imported)
}

struct Import<'a> {
    scene: &'a Scene,
    scenery: &'a Scenery,
    imported: Imported,
}

impl<'a> Import<'a> {
    /// The start, if there is one, and then the checkpoints in order.
    fn markers(&self) -> Result<Vec<&'a Object>, ImportError> {
        let mut starts =
            self.scene.objects.iter().filter(|object| Words::of(&object.name).are("start"));
        let Some(start) = starts.next() else { return Ok(Vec::new()) };
        if let Some(second) = starts.next() {
            return Err(self
                .scene
                .fault(second, format!("it is a second start, beside {:?}", start.name)));
        }
        let mut checkpoints = BTreeMap::new();
        for object in &self.scene.objects {
            let twin = names::checkpoint_numbers(&object.name)
                .and_then(|numbers| checkpoints.insert(numbers, object));
            if let Some(twin) = twin {
                return Err(self
                    .scene
                    .fault(object, format!("it has the same number as {:?}", twin.name)));
            } else if checkpoints.len() >= MOST_CHECKPOINTS {
                return Err(self.scene.fault(
                    object,
                    format!("it is past the limit of {} checkpoints", MOST_CHECKPOINTS - 1),
                ));
            }
        }
        Ok([start].into_iter().chain(checkpoints.into_values()).collect())
    }

    /// Keeps the course of an export, unless its start has been moved, and else lays one out.
    fn lay_out(&mut self) -> Result<(), ImportError> {
        let markers = self.markers()?;
        let mut file = self.imported.file.clone();
        let has_course = !file.world.course.grid.is_empty();
        if !has_course {
            let missing = "there is no object named \"start\"; put one on the middle of the finish line, with its X axis along the road";
            let start = markers.first().ok_or(ImportError::of_model(missing))?;
            file.world.course.grid.push(beacons::slot(race_data::pose(start)));
        }
        let no_road = |_| {
            ImportError::of_model(
                "no face is road; give the road a material whose name starts with \"road\"",
            )
        };
        let track = Track::new(file).map_err(no_road)?;
        let is_moved = |start: &&Object| {
            export::start(&track).position.distance(start.world.translation.into())
                > START_TOLERANCE
        };
        if has_course && !markers.first().is_some_and(is_moved) {
            let found = FoundLaps::of(&track);
            found.write_into(&mut self.imported.file);
            let failures: Vec<_> =
                found.failures().map(|(reverse, failure)| self.no_lap(reverse, failure)).collect();
            self.imported.notes.extend(failures);
            return Ok(());
        } else if has_course {
            self.imported.notes.push(
                "the start has moved, so the beacons, the grids and the paths were laid out anew"
                    .into(),
            );
        }
        self.lay_out_anew(&track, &markers)
    }

    fn lay_out_anew(&mut self, track: &Track, markers: &[&Object]) -> Result<(), ImportError> {
        let mut finder = Finder::new(track);
        let start = race_data::pose(markers[0]);
        let is_narrow = finder
            .gate_at(start.position, start.forward())
            .is_some_and(|gate| gate.width() < NARROW_ROAD + Gate::OVERHANG * 2.0);
        let narrowness =
            is_narrow.then(|| {
                self.scene.fault(markers[0], format!(
                "the road is under {NARROW_ROAD} units wide, and a car is 7 long; try --scale"
            ))
            });
        let points = markers[1..].iter().map(|object| Mark::Point(object.world.translation.into()));
        let marks: Vec<_> = [Mark::Line(start)].into_iter().chain(points).collect();
        let forward = finder.lap(&marks).map_err(|failure| {
            narrowness
                .clone()
                .unwrap_or_else(|| ImportError::of_model(self.fault(&failure, markers)))
        })?;
        self.imported.notes.extend(narrowness.map(|note| note.to_string()));

        let gates = forward.gates[..1]
            .iter()
            .chain(forward.gates[1..].iter().rev())
            .map(|gate| gate.reversed());
        let marks: Vec<_> =
            gates.map(|gate| Mark::Line(Pose::facing(gate.centre, gate.way, Vec3::Y))).collect();
        let reverse = finder.lap(&marks);
        if let Err(failure) = &reverse {
            self.imported.notes.push(self.no_lap(true, failure));
        }
        let file = &mut self.imported.file;
        file.world.course = layout::course(&finder, &forward, &mut file.world.event_types);
        lap::set_paths(file, false, [&forward.sections; 3]);
        file.reverse_course = Ok(Course::default());
        file.reverse_paths = [Ok(Default::default()), Ok(Default::default())];
        if let Ok(reverse) = reverse {
            file.reverse_course =
                Ok(layout::course(&finder, &reverse, &mut file.world.event_types));
            lap::set_paths(file, true, [&reverse.sections; 3]);
        }
        if file.opponents.iter().all(|own| own.drivers.is_empty()) {
            file.opponents = rosters();
        }
        Ok(())
    }

    /// It names the marker at the place, or else the nearest road.
    fn fault(&self, failure: &NoLap, markers: &[&Object]) -> String {
        let marker = markers
            .iter()
            .copied()
            .find(|marker| failure.place.distance(marker.world.translation.into()) < 0.01);
        match marker.or_else(|| self.scenery.nearest(self.scene, failure.place, Face::ROAD)) {
            Some(object) => {
                self.scene.fault_at(object, failure.place, &failure.problem).to_string()
            }
            None => failure.to_string(),
        }
    }

    fn no_lap(&self, reverse: bool, failure: &NoLap) -> String {
        format!(
            "there is no {} lap: {}",
            names::DIRECTIONS[usize::from(reverse)],
            self.fault(failure, &[])
        )
    }
}
