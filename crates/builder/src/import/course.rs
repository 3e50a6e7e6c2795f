//! Gives an imported track its laps, and says what is wrong with them.

use podium_formats::course::Course;
use podium_formats::mesh::Face;
use podium_formats::track::TrackFile;
use podium_model::track::Track;

use super::layout;
use super::markers::Marker;
use super::road::{Road, scale};
use super::scene::Scene;
use super::scenery::Scenery;
use crate::lap::{self, Extent, Finder, Lap, Mark};
use crate::roster::rosters;
use crate::{FoundLaps, NoLap, names};

/// Less road than this beside a lap is a lay-by, in track units.
const MIN_UNUSED: f32 = 60.0;
/// A lap that leaves out more of the road is looked for again.
const MAX_UNUSED_SHARE: f32 = 0.05;

pub(super) struct Courses<'a> {
    pub scene: &'a Scene,
    pub scenery: &'a Scenery,
    pub file: TrackFile,
    pub notes: Vec<String>,
}

impl Courses<'_> {
    /// Of an export, which has its own courses.
    pub fn complete(&mut self, track: &Track) {
        let found = FoundLaps::of(track);
        found.write_into(&mut self.file);
        for (reverse, failure) in found.failures() {
            self.note_no_lap(reverse, failure, &[]);
        }
    }

    /// With `needs_checkpoints`, no lap will do that misses one.
    pub fn lay_out(&mut self, track: &Track, road: &Road, needs_checkpoints: bool) {
        if road.width < scale::MIN_WIDTH {
            self.notes.push(format!(
                "the road is {:.0} units wide, and a car is 7 long; try --scale {}",
                road.width,
                scale::good_for(road.width / road.scale)
            ));
        }
        let mut finder = Finder::new(track);
        let checkpoints = road.checkpoints.iter();
        let checkpoints =
            checkpoints.map(|own| (Mark::Point(own.place(road.scale)), format!("{:?}", own.name)));
        let marks: Vec<_> =
            [(Mark::Line(road.start), lap::START.into())].into_iter().chain(checkpoints).collect();
        let mut forward = finder.lap(&marks, Extent::WholeRoad);
        if forward.is_err() && !needs_checkpoints && marks.len() > 1 {
            forward = finder.lap(&marks[..1], Extent::WholeRoad);
        }
        // From another start, the search may not come upon all that the trial did.
        let unused =
            forward.as_ref().map_or(1.0, |lap| road.middle.unused_by(lap).map_or(0.0, |own| own.0));
        if marks.len() == 1 && !road.guides.is_empty() && unused > MAX_UNUSED_SHARE {
            let guides = road.guides.iter().map(|&guide| (Mark::Guide(guide), String::new()));
            let guided =
                finder.lap(&marks.into_iter().chain(guides).collect::<Vec<_>>(), Extent::Marked);
            let score =
                |lap: &Result<Lap, NoLap>| lap.as_ref().map_or(f32::NEG_INFINITY, |lap| lap.score);
            if score(&guided) > score(&forward) {
                forward = guided;
            }
        }
        self.file.reverse_course = Ok(Course::default());
        self.file.reverse_paths = [Ok(Default::default()), Ok(Default::default())];
        match forward {
            Ok(forward) => self.add_laps(&mut finder, &forward, road),
            Err(failure) => {
                let fault = self.fault(&failure, &road.checkpoints);
                self.notes
                    .push(format!("there is no lap, so it can only be driven alone: {fault}"));
                self.file.world.course = layout::without_a_lap(&finder, road.start);
                self.file.forward_paths = Default::default();
            }
        }
    }

    fn add_laps(&mut self, finder: &mut Finder, forward: &Lap, road: &Road) {
        if let Some((share, place)) =
            road.middle.unused_by(forward).filter(|own| own.0 * road.middle.length > MIN_UNUSED)
        {
            let problem = format!(
                "the lap leaves out about {:.0} units of road; a checkpoint here would take it in",
                share * road.middle.length
            );
            self.notes.push(self.fault(&NoLap { problem, place }, &[]));
        }
        let file = &mut self.file;
        file.world.course = layout::course(finder, forward, &mut file.world.event_types);
        lap::set_paths(file, false, [&forward.sections; 3]);
        if file.opponents.iter().all(|own| own.drivers.is_empty()) {
            file.opponents = rosters();
        }
        match finder.reverse_of(forward) {
            Ok(reverse) => {
                file.reverse_course =
                    Ok(layout::course(finder, &reverse, &mut file.world.event_types));
                lap::set_paths(file, true, [&reverse.sections; 3]);
            }
            Err(failure) => self.note_no_lap(true, &failure, &road.checkpoints),
        }
    }

    /// It names the marker at the place, or else the nearest road.
    fn fault(&self, failure: &NoLap, markers: &[Marker]) -> String {
        let is_there = |own: &&Marker| failure.place.distance(own.place(self.scene.scale)) < 0.01;
        let of_road = || {
            let object = self.scenery.nearest(self.scene, failure.place, Face::ROAD)?;
            Some(self.scene.fault_at(object, failure.place, &failure.problem))
        };
        let named =
            markers.iter().find(is_there).map(|own| own.fault(&failure.problem)).or_else(of_road);
        named.map_or_else(|| failure.to_string(), |fault| fault.to_string())
    }

    fn note_no_lap(&mut self, reverse: bool, failure: &NoLap, markers: &[Marker]) {
        let direction = names::DIRECTIONS[usize::from(reverse)];
        self.notes.push(format!("there is no {direction} lap: {}", self.fault(failure, markers)));
    }
}
