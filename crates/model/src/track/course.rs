//! One direction of a track: its grid, its beacons and its paths.

use glam::{Mat3, Quat, Vec3};
use podium_formats::Offset;
use podium_formats::course::GridSlot;
use podium_formats::track::TrackFile;
use serde::{Deserialize, Serialize};

use super::events::Chains;
use super::{Action, Ground, Paths, Route};
use crate::{Findings, axes, guesses};

/// A car that misses a beacon's edge by this much has still crossed it.
const BEACON_MARGIN: f32 = 2.0;

#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Difficulty {
    Easy,
    #[default]
    Medium,
    Hard,
}

/// A place on the road, and the way a car faces there.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Pose {
    pub position: Vec3,
    pub rotation: Quat,
}

impl Pose {
    /// Stands on the floor nearest to `point`, or level at `point` where there is none.
    pub fn on_ground(ground: &Ground, point: Vec3, forward: Vec3) -> Self {
        let hit = ground.floor_at(point, 2.5, guesses::HIGHEST_ABOVE_ROAD);
        let (position, up) = hit.map_or((point, Vec3::Y), |hit| (hit.point, hit.normal));
        let forward = forward.reject_from_normalized(up).normalize_or(up.any_orthonormal_vector());
        Self {
            position,
            rotation: Quat::from_mat3(&Mat3::from_cols(forward, up, forward.cross(up))).normalize(),
        }
    }

    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::X
    }
}

/// A quad that runs a chain of events when a car's move crosses it.
#[derive(Debug, Clone, Default)]
pub struct Beacon {
    pub corners: [Vec3; 4],
    pub along: Vec<Action>,
    pub against: Vec<Action>,
    centre: Vec3,
    normal: Vec3,
    /// Two directions in its plane, each with the span of the corners along it.
    spans: [(Vec3, f32, f32); 2],
}

impl Beacon {
    pub fn new(corners: [Vec3; 4], normal: Vec3, along: Vec<Action>, against: Vec<Action>) -> Self {
        let centre = corners.iter().sum::<Vec3>() / 4.0;
        let normal = normal.normalize_or(
            (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or(Vec3::X),
        );
        let sideways = normal.cross(Vec3::Y).normalize_or(Vec3::X);
        let spans = [sideways, normal.cross(sideways)].map(|axis| {
            let along = corners.map(|corner| (corner - centre).dot(axis));
            (
                axis,
                along.into_iter().fold(0.0, f32::min) - BEACON_MARGIN,
                along.into_iter().fold(0.0, f32::max) + BEACON_MARGIN,
            )
        });
        Self { corners, along, against, centre, normal, spans }
    }

    /// How far through the move from `from` to `to` it is crossed, and the chain that this runs.
    pub fn crossing(&self, from: Vec3, to: Vec3) -> Option<(f32, &[Action])> {
        let (before, after) =
            ((from - self.centre).dot(self.normal), (to - self.centre).dot(self.normal));
        if (before < 0.0) == (after < 0.0) {
            return None;
        }
        let share = before / (before - after);
        let point = from.lerp(to, share) - self.centre;
        let inside =
            self.spans.iter().all(|&(axis, low, high)| (low..=high).contains(&point.dot(axis)));
        inside.then_some((share, if before < 0.0 { &self.along } else { &self.against }))
    }

    /// Whether either chain holds the action.
    pub fn runs(&self, action: Action) -> bool {
        self.along.contains(&action) || self.against.contains(&action)
    }
}

pub struct Course {
    /// Pole first, and never empty.
    pub grid: Vec<Pose>,
    pub beacons: Vec<Beacon>,
    /// How many splits a lap has.
    pub splits: usize,
    /// Measures progress. `None` when no difficulty has usable paths.
    pub route: Option<Route>,
    paths: [Result<Paths, String>; 3],
}

impl Course {
    pub(super) fn new(
        file: &TrackFile,
        reverse: bool,
        ground: &Ground,
        findings: &mut Findings,
    ) -> Result<Self, String> {
        let (stored, stored_paths) =
            file.direction(reverse).map_err(|error| format!("it cannot be read ({error})"))?;
        let direction = if reverse { "reverse" } else { "forward" };
        let on_ground = |slot: &GridSlot| {
            Pose::on_ground(ground, axes::vector(&slot.position), axes::vector(&slot.forward))
        };
        let grid: Vec<_> = stored.grid.iter().map(on_ground).collect();
        let pole = *grid.first().ok_or("it has no grid")?;

        let (types, section) = (&file.world.event_types, &format!("{direction} course > beacons"));
        let chains = Chains { types, events: &stored.beacons.events, section };
        let beacons: Vec<_> = (stored.beacons.planes.iter())
            .map(|beacon| {
                let [along, against] = [beacon.along, beacon.against]
                    .map(|start| chains.resolve(start, beacon.at, findings));
                Beacon::new(
                    beacon.corners.each_ref().map(axes::vector),
                    axes::vector(&beacon.normal),
                    along,
                    against,
                )
            })
            .collect();
        let phases = Chains { events: &stored.beacons.phase_events, ..chains };
        for (_, start) in stored.beacons.phases.iter() {
            phases.resolve(
                *start,
                phases.events.first().map_or(Offset(0), |event| event.at),
                findings,
            );
        }

        let paths = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard].map(|difficulty| {
            Paths::new(
                stored_paths[difficulty as usize],
                pole,
                &format!("{direction} {difficulty} paths"),
                findings,
            )
        });
        let route =
            paths.iter().rev().flatten().next().map(|paths| Route::new(paths, &beacons, pole));
        let course = Self {
            grid,
            beacons,
            splits: stored.beacons.checkpoints.len().saturating_sub(1),
            route,
            paths,
        };
        if let Err(reason) = course.paths(Difficulty::Easy) {
            findings.warn(format!("the {direction} race has no computer drivers: {reason}"));
        }
        Ok(course)
    }

    /// The paths of a difficulty, or of the nearest one that has any, or why there are none.
    pub fn paths(&self, difficulty: Difficulty) -> Result<&Paths, &str> {
        let wanted = difficulty as usize;
        let nearest = (0..3)
            .filter(|&index| self.paths[index].is_ok())
            .min_by_key(|index| index.abs_diff(wanted));
        self.paths[nearest.unwrap_or(wanted)].as_ref().map_err(String::as_str)
    }

    pub fn has_finish_beacon(&self) -> bool {
        self.beacons.iter().any(|beacon| beacon.runs(Action::Finish { forwards: true }))
    }

    pub fn has_split_beacon(&self) -> bool {
        self.beacons.iter().any(|beacon| beacon.runs(Action::Split { forwards: true }))
    }

    /// Whether laps can be counted at all.
    pub fn has_laps(&self) -> bool {
        self.route.is_some() || self.has_finish_beacon()
    }
}
