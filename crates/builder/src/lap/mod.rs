//! Racing lines from the road alone.

mod coverage;
mod finder;
mod forks;
mod gate;
mod jumps;
mod landings;
mod lattice;
mod legs;
mod lines;
mod pit_lanes;
mod search;

use glam::Vec3;
use podium_formats::track::TrackFile;
use podium_model::axes;
use podium_model::track::{Action, Course, Difficulty, Pose, Track};
use serde::{Deserialize, Serialize};

use crate::graph::{self, DIFFICULTIES, Line};
use crate::roster::rosters;
pub use finder::NoLap;
pub(crate) use finder::{Extent, Finder, Lap, Mark};
pub(crate) use gate::Gate;

/// Without a finish beacon, the line is this far ahead of the pole.
const LINE_AHEAD: f32 = 12.0;
/// What messages call it.
pub(crate) const START: &str = "the start";
pub(crate) const MAX_CHECKPOINTS: usize = 64;

/// The laps of the directions of a track that have no usable trails.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FoundLaps {
    version: u32,
    /// Forward and reverse. `None` where nothing was looked for.
    laps: [Option<Result<Vec<Vec<Line>>, NoLap>>; 2],
}

fn lacking(track: &Track, reverse: bool) -> Option<&Course> {
    track.course(reverse).ok().filter(|course| course.paths(Difficulty::Easy).is_err())
}

impl FoundLaps {
    /// It rises whenever the same track would get another lap.
    const VERSION: u32 = 3;

    /// Whether a direction of a track has a grid and no usable trails.
    pub fn are_needed_by(track: &Track) -> bool {
        lacking(track, false).or(lacking(track, true)).is_some()
    }

    /// Finds them from the ground, the grid and the checkpoints.
    pub fn of(track: &Track) -> Self {
        let mut finder = Finder::new(track);
        let laps = [false, true].map(|reverse| {
            let marks = marks(&track.file, reverse, lacking(track, reverse)?);
            let names =
                [START.into()].into_iter().chain((1..).map(|at| format!("checkpoint {at}")));
            let marks: Vec<_> = marks.into_iter().zip(names).collect();
            // The checkpoints of a fan's track may be in any order, or off the road.
            let lap = match marks.len() {
                1 => finder.lap(&marks, Extent::WholeRoad),
                _ => finder
                    .lap(&marks, Extent::Marked)
                    .or_else(|first| finder.lap(&marks[..1], Extent::WholeRoad).map_err(|_| first)),
            };
            Some(lap.map(|lap| lap.sections))
        });
        Self { version: Self::VERSION, laps }
    }

    /// Whether this version of Podium would find the same.
    pub fn are_current(&self) -> bool {
        self.version == Self::VERSION
    }

    /// Each direction that has no lap, by whether it is the reverse one.
    pub fn failures(&self) -> impl Iterator<Item = (bool, &NoLap)> {
        let laps = [false, true].into_iter().zip(&self.laps);
        laps.filter_map(|(reverse, lap)| Some((reverse, lap.as_ref()?.as_ref().err()?)))
    }

    /// Whether any lap was found.
    pub fn any(&self) -> bool {
        self.laps.iter().flatten().any(Result::is_ok)
    }

    /// Lets a track be raced on them, and leaves its file as it is.
    pub fn lend_to(&self, track: &mut Track) {
        for (reverse, lap) in [false, true].into_iter().zip(&self.laps) {
            match lap {
                Some(Ok(sections)) => {
                    track.adopt_paths(reverse, &graph::paths("", sections), rosters())
                }
                Some(Err(failure)) => {
                    track.note_no_lap(reverse, &failure.to_string(), failure.place)
                }
                None => {}
            }
        }
    }

    /// Writes them into a file, with opponents where it has none.
    pub fn write_into(&self, file: &mut TrackFile) {
        for (reverse, lap) in [false, true].into_iter().zip(&self.laps) {
            if let Some(Ok(sections)) = lap {
                set_paths(file, reverse, [sections; 3]);
            }
        }
        for (own, spare) in file.opponents.iter_mut().zip(rosters()).filter(|_| self.any()) {
            if own.drivers.is_empty() {
                *own = spare;
            }
        }
    }
}

/// The sections of each difficulty.
pub(crate) fn set_paths(file: &mut TrackFile, reverse: bool, sections: [&Vec<Vec<Line>>; 3]) {
    let [easy, medium, hard] =
        [0, 1, 2].map(|level| graph::paths(DIFFICULTIES[level], sections[level]));
    if !reverse {
        file.world.course.easy_paths = easy;
        file.forward_paths = [medium, hard];
    } else if let Ok(course) = &mut file.reverse_course {
        course.easy_paths = easy;
        file.reverse_paths = [Ok(medium), Ok(hard)];
    }
}

/// The finish line, and then the checkpoints after it.
pub(crate) fn marks<'a>(file: &TrackFile, reverse: bool, course: &'a Course) -> Vec<Mark<'a>> {
    let finish = Action::Finish { forwards: true };
    let Ok((stored, _)) = file.direction(reverse) else { return Vec::new() };
    let mut marks = Vec::new();
    let mut line = None;
    for checkpoint in stored.beacons.checkpoints.iter().take(MAX_CHECKPOINTS) {
        let number = checkpoint.beacon as usize;
        let Some(beacon) = course.beacons.get(number) else { continue };
        let normal = axes::vector(&stored.beacons.planes[number].normal);
        let flagged = if checkpoint.along == 0 { -normal } else { normal };
        match beacon.runs(finish) {
            true => line = line.or(Some(marks.len())),
            false => marks.push(Mark::Beacon(
                beacon,
                beacon.way_for(Action::Split { forwards: true }).unwrap_or(flagged),
            )),
        }
    }
    let pole = course.grid[0];
    let from_pole = |beacon: &podium_model::track::Beacon| beacon.centre().distance(pole.position);
    let beacons =
        course.beacons.iter().filter_map(|beacon| Some((beacon, beacon.way_for(finish)?)));
    let start = match beacons.min_by(|a, b| from_pole(a.0).total_cmp(&from_pole(b.0))) {
        Some((beacon, way)) => Mark::Beacon(beacon, way),
        None => {
            // A checkpoint at the grid stands for the line.
            let at_grid = |mark: &Mark| matches!(mark, Mark::Beacon(beacon, _) if from_pole(beacon) < 5.0 * LINE_AHEAD);
            line = marks.iter().position(at_grid).inspect(|&at| _ = marks.remove(at));
            Mark::Line(Pose { position: pole.position + pole.forward() * LINE_AHEAD, ..pole })
        }
    };
    marks.rotate_left(line.unwrap_or(0));
    marks.insert(0, start);
    marks
}

/// A point of a lap's main line.
#[derive(Clone, Copy)]
pub(crate) struct LinePoint {
    pub point: Vec3,
    /// Whether the road forks there, or is jumped.
    pub is_divided: bool,
}

impl Lap {
    /// By the first way at each fork. It ends just past the start.
    pub fn main_line(&self) -> Vec<LinePoint> {
        let (mut points, mut section, mut is_fork) = (Vec::new(), 0, false);
        loop {
            let line = &self.sections[section][0];
            let is_divided = is_fork || line.constraint != 0;
            points.extend(line.points.iter().skip(1).map(|&point| LinePoint { point, is_divided }));
            is_fork = line.next.len() > 1;
            section = line.next[0];
            if section == 0 {
                break;
            }
        }
        let start = self.gates[0];
        let distance = |own: &LinePoint| own.point.distance(start.centre);
        let past =
            (0..points.len()).filter(|&at| (points[at].point - start.centre).dot(start.way) > 0.0);
        let first = past.min_by(|&a, &b| distance(&points[a]).total_cmp(&distance(&points[b])));
        let shift = first.map_or(0, |first| (first + 1) % points.len());
        points.rotate_left(shift);
        points
    }
}
