//! A track, ready to be raced on.

mod course;
mod events;
mod ground;
mod paths;
mod roster;
mod route;
mod scenery;
mod survey;

pub use course::{Beacon, Course, Difficulty, Pose};
pub use events::{Action, Condition};
pub use ground::{Ground, GroundHit, Obstacles, SolidTriangle};
pub use paths::{Paths, Trail, TrailKind};
pub use roster::{Manoeuvre, Opponent, Side, Tactic, Temper};
pub use route::{Fix, Route};
pub use scenery::{PitZone, PlacedProp};
pub use survey::Survey;

use glam::Vec3;
use podium_formats::track::TrackFile;

use crate::{Findings, Fingerprint, axes};

/// Why a track cannot be raced at all.
#[derive(Debug, thiserror::Error)]
pub enum TrackError {
    #[error("world > sectors: no face is flagged as road, so there is nothing to drive on")]
    NoRoad,
    #[error("world > course > grid: the grid has no slots")]
    NoGrid,
}

pub struct Track {
    pub file: TrackFile,
    pub ground: Ground,
    pub props: Vec<PlacedProp>,
    pub pits: Vec<PitZone>,
    /// How long a ruined car takes to be repaired.
    pub repair_seconds: f32,
    pub findings: Findings,
    forward: Course,
    reverse: Result<Course, String>,
}

impl Track {
    pub fn new(file: TrackFile) -> Result<Self, TrackError> {
        let mut findings = Findings::default();
        let world = &file.world;
        scenery::check(&file, &mut findings);
        let ground = Ground::of_world(world).ok_or(TrackError::NoRoad)?;
        let forward =
            Course::new(&file, false, &ground, &mut findings).map_err(|_| TrackError::NoGrid)?;
        let reverse = Course::new(&file, true, &ground, &mut findings);
        if let Err(reason) = &reverse {
            findings.warn(format!("the reverse race is unavailable: {reason}"));
        }
        Ok(Self {
            props: scenery::props(world, &mut findings),
            pits: world.pits.zones.iter().map(PitZone::new).collect(),
            repair_seconds: world.pits.repair_seconds.to_f32().clamp(1.0, 15.0),
            ground,
            findings,
            forward,
            reverse,
            file,
        })
    }

    pub fn forward(&self) -> &Course {
        &self.forward
    }

    /// One direction, or why it cannot be raced.
    pub fn course(&self, reverse: bool) -> Result<&Course, &str> {
        if reverse { self.reverse.as_ref().map_err(String::as_str) } else { Ok(&self.forward) }
    }

    /// The opponents of a difficulty, as the file lists them.
    pub fn roster(&self, difficulty: Difficulty) -> Vec<Opponent> {
        self.file.opponents[difficulty as usize].drivers.iter().map(Opponent::new).collect()
    }

    /// Covers the solid faces, the props, the beacons and the grids, and not the looks.
    pub fn fingerprint(&self) -> Fingerprint {
        let courses = [false, true].into_iter().filter_map(|reverse| self.course(reverse).ok());
        let marks = courses.flat_map(|course| {
            course
                .beacons
                .iter()
                .flat_map(|beacon| beacon.corners)
                .chain(course.grid.iter().map(|slot| slot.position))
        });
        let props = self.props.iter().map(|prop| Vec3::from(prop.placement.translation));
        let points = self.ground.corners().chain(props).chain(marks);
        let words =
            points.flat_map(|point| axes::stored_vector(point).map(|axis| i64::from(axis.0)));
        crate::fingerprint(
            words.chain(self.ground.surfaces().iter().map(|&surface| i64::from(surface))),
        )
    }
}
