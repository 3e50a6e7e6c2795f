//! A track, ready to be raced on.

mod assembly;
mod beacon;
mod cells;
mod course;
mod events;
mod grid;
mod ground;
mod identity;
mod links;
mod obstacles;
mod paths;
mod pose;
mod roster;
mod route;
mod scenery;
mod solids;
mod sounds;
mod steps;
mod supplement;
mod surface;
mod survey;
mod trail;

pub use crate::guesses::{OFF_ROAD, STEEP_ROAD};
pub use beacon::Beacon;
pub use course::{Course, Difficulty};
pub use events::{Action, Condition, SoundAction, SoundStep};
pub use ground::{Ground, GroundHit};
pub use identity::Identity;
pub use obstacles::Obstacles;
pub use paths::Paths;
pub use pose::Pose;
pub use roster::{Manoeuvre, Opponent, Side, Tactic, Temper};
pub use route::{Fix, NEAR_ROUTE, Route, SAME_ROUTE};
pub use scenery::{PitZone, PlacedProp};
pub use solids::SolidTriangle;
pub use sounds::{Phase, Speaker};
pub use steps::MAX_STEP;
pub use supplement::{Supplement, SupplementError};
pub use surface::{NAMED_SURFACES, Surface};
pub use survey::Survey;
pub use trail::{Trail, TrailKind};

use glam::Vec3;
use podium_formats::course::{self as stored, Opponents};
use podium_formats::track::TrackFile;

use crate::{Findings, axes, guesses};

/// Why a track cannot be raced at all.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum TrackError {
    #[error("world > sectors: no face is flagged as road, so there is nothing to drive on")]
    NoRoad,
    #[error("world > course > grid: the grid has no slots")]
    NoGrid,
    #[error(transparent)]
    Supplement(#[from] SupplementError),
}

/// A track that can be raced.
pub struct Track {
    /// As it was read, and with flags for its faces if its edition has none.
    pub file: TrackFile,
    /// What its format cannot say.
    pub supplement: Supplement,
    /// What cars drive on and hit.
    pub ground: Ground,
    /// In the file's order.
    pub props: Vec<PlacedProp>,
    /// Where cars are repaired.
    pub pits: Vec<PitZone>,
    /// How long a ruined car takes to be repaired.
    pub repair_seconds: f32,
    /// What is odd about the file.
    pub findings: Findings,
    /// Only a built-in track has one.
    pub identity: Option<Identity>,
    forward: Course,
    reverse: Result<Course, String>,
    /// For a file that names no opponents.
    spare_rosters: [Opponents; 3],
}

impl Track {
    /// Fails for a file with no road or no grid.
    pub fn new(mut file: TrackFile) -> Result<Self, TrackError> {
        if !file.has_face_flags() {
            for face in file.world.sectors.iter_mut().flat_map(|sector| &mut sector.object.faces) {
                face.flags = guesses::flags_by_slope(axes::vector(&face.normal));
            }
        }
        let mut findings = Findings::default();
        let world = &file.world;
        scenery::check(&file, &mut findings);
        let supplement = Supplement::of(&file)?;
        let ground = Ground::of_solids(ground::solids_of(world))
            .ok_or(TrackError::NoRoad)?
            .with_surfaces(supplement.surfaces());
        let props = scenery::props(world, &mut findings);
        let mut of_reverse = Findings::default();
        let (forward, reverse) = crate::parallel::side_by_side(
            || Course::new(&file, false, &ground, &props, &mut findings),
            || Course::new(&file, true, &ground, &props, &mut of_reverse),
        );
        let forward = forward.map_err(|_| TrackError::NoGrid)?;
        findings.append(of_reverse);
        if let Err(reason) = &reverse {
            findings.warn(format!("the reverse race is unavailable: {reason}"));
        }
        Ok(Self {
            props,
            pits: world.pits.zones.iter().map(PitZone::new).collect(),
            repair_seconds: world.pits.repair_seconds.to_f32().clamp(1.0, 15.0),
            supplement,
            ground,
            findings,
            identity: None,
            forward,
            reverse,
            spare_rosters: Default::default(),
            file,
        })
    }

    /// The course that every track has.
    pub fn forward(&self) -> &Course {
        &self.forward
    }

    /// One direction, or why it cannot be raced.
    pub fn course(&self, reverse: bool) -> Result<&Course, &str> {
        if reverse { self.reverse.as_ref().map_err(String::as_str) } else { Ok(&self.forward) }
    }

    /// The opponents of a difficulty, as the file lists them.
    pub fn roster(&self, difficulty: Difficulty) -> Vec<Opponent> {
        let own = &self.file.opponents[difficulty as usize].drivers;
        let spare = &self.spare_rosters[difficulty as usize].drivers;
        let mut roster =
            Vec::from_iter(if own.is_empty() { spare } else { own }.iter().map(Opponent::new));
        for (opponent, car) in roster.iter_mut().zip(&self.supplement.cars[difficulty as usize]) {
            opponent.car_name = Some(car.clone()).filter(|name| !name.is_empty());
        }
        roster
    }

    /// Gives a direction paths, and the track opponents, that its file lacks. [`Self::file`] stays
    /// as it was read.
    pub fn adopt_paths(&mut self, reverse: bool, paths: &stored::Paths, rosters: [Opponents; 3]) {
        self.adopt(reverse, Ok(paths));
        self.spare_rosters = rosters;
        let direction = course::direction(reverse);
        self.findings.warn(format!(
            "the {direction} race has no usable trails, so its lap was found from the road"
        ));
    }

    /// Says why a direction has no paths, and where.
    pub fn note_no_lap(&mut self, reverse: bool, reason: &str, place: Vec3) {
        let reason = format!("it has no usable trails, and {reason}");
        self.findings.warn_at(place, format!("{}: {reason}", course::no_drivers(reverse)));
        self.adopt(reverse, Err(reason));
    }

    fn adopt(&mut self, reverse: bool, found: Result<&stored::Paths, String>) {
        self.findings.retract(&course::no_drivers(reverse));
        let course = if reverse { self.reverse.as_mut().ok() } else { Some(&mut self.forward) };
        if let Some(course) = course {
            course.adopt(found, &self.ground);
        }
    }

    /// The sectors that the file says can be seen from a point just over the road, its own among
    /// them. `None` where it does not say.
    pub fn sectors_seen_from(&self, point: Vec3) -> Option<impl Iterator<Item = usize>> {
        let road = self.ground.road_near(point).filter(|road| road.normal.y > STEEP_ROAD)?;
        let list = self.file.world.visibility.get(road.sector).filter(|list| list.count > 0)?;
        Some(list.sectors.iter().map(|&sector| sector as usize).chain([road.sector]))
    }

    /// Whether a sector is drawn from everywhere.
    pub fn is_backdrop(&self, sector: usize) -> bool {
        self.file.world.visibility.get(sector).is_none_or(|list| !guesses::cars_can_enter(list))
    }

    /// Numbered as [`SoundAction`]s count them.
    pub fn speakers(&self) -> impl Iterator<Item = Speaker> {
        sounds::speakers(&self.file.world)
    }

    /// What a placed animation does when it comes to some of its frames.
    pub fn machine_events(&self, machine: usize) -> Vec<(i32, Vec<Action>)> {
        let (world, mut unheard) = (&self.file.world, Findings::default());
        let chains = events::Chains {
            world,
            events: &world.animations.events,
            section: "",
            machine: Some(machine),
        };
        let Some(placed) =
            world.animations.placed.iter().flat_map(|group| &group.instances).nth(machine)
        else {
            return Vec::new();
        };
        placed
            .events
            .iter()
            .map(|&[start, frame]| {
                (frame, chains.resolve(start, placed.at, None, &mut unheard).actions)
            })
            .collect()
    }

    /// How many solid faces lie in sectors whose visibility is −1.
    pub fn solid_faces_in_backdrops(&self) -> usize {
        let backdrops = self
            .file
            .world
            .sectors
            .iter()
            .zip(self.file.world.visibility.iter())
            .filter(|(_, list)| !guesses::cars_can_enter(list));
        backdrops
            .flat_map(|(sector, _)| &sector.object.faces)
            .filter(|face| guesses::is_solid(face))
            .count()
    }

    /// The name of the event type in an [`Action::Unknown`].
    pub fn event_name(&self, kind: usize) -> String {
        self.file.world.event_types.get(kind).map(|kind| kind.name.to_string()).unwrap_or_default()
    }

    /// Whether it has an animation of its own to show a driver who goes the wrong way.
    pub fn has_wrong_way_sign(&self) -> bool {
        let library = &self.file.world.animations.library;
        library
            .iter()
            .any(|animation| animation.name.is(podium_formats::animation::Animation::WRONG_WAY))
    }
}
