//! One direction of a track: its grid, its beacons and its paths.

use glam::Vec3;
use podium_formats::Offset;
use podium_formats::course as stored;
use podium_formats::track::TrackFile;
use serde::{Deserialize, Serialize};

use super::events::{Chain, Chains};
use super::paths::SpeedRules;
use super::{Action, Beacon, Ground, Paths, Phase, PlacedProp, Pose, Route, SoundStep, grid};
use crate::guesses::HIGHEST_ABOVE_ROAD;
use crate::{Findings, axes};

/// It picks a track's paths and roster, and how hard the drivers try.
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
    /// They brake early and err often.
    #[serde(alias = "Easy", alias = "EASY")]
    Easy,
    /// In between.
    #[default]
    #[serde(alias = "Medium", alias = "MEDIUM")]
    Medium,
    /// They use most of the car.
    #[serde(alias = "Hard", alias = "HARD")]
    Hard,
}

/// One direction of a track.
pub struct Course {
    /// Pole first, and never empty.
    pub grid: Vec<Pose>,
    /// In the file's order.
    pub beacons: Vec<Beacon>,
    /// How many splits a lap has.
    pub splits: usize,
    /// Measures progress. `None` when no difficulty has usable paths.
    pub route: Option<Route>,
    paths: [Result<(Paths, SpeedRules), String>; 3],
    phases: Vec<(Phase, Chain)>,
}

impl Course {
    pub(super) fn new(
        file: &TrackFile,
        reverse: bool,
        ground: &Ground,
        props: &[PlacedProp],
        findings: &mut Findings,
    ) -> Result<Self, String> {
        let (stored, stored_paths) =
            file.direction(reverse).map_err(|error| format!("it cannot be read ({error})"))?;
        let direction = direction(reverse);
        let mut grid = grid::read(&stored.grid, ground);
        let pole = *grid.first().ok_or("it has no grid")?;

        let section = &format!("{direction} course > beacons");
        let chains =
            Chains { world: &file.world, events: &stored.beacons.events, section, machine: None };
        let beacons: Vec<_> = (stored.beacons.planes.iter())
            .map(|beacon| {
                let [along, against] = [beacon.along, beacon.against].map(|start| {
                    chains.resolve(
                        start,
                        beacon.at,
                        Some(axes::vector(&beacon.corners[0])),
                        findings,
                    )
                });
                let corners = beacon.corners.each_ref().map(axes::vector);
                let mut beacon = Beacon::new(
                    corners,
                    axes::vector(&beacon.normal),
                    along.actions,
                    against.actions,
                );
                beacon.sounds = [along.sounds, against.sounds];
                beacon
            })
            .collect();
        let (chains, mut phases) =
            (Chains { events: &stored.beacons.phase_events, ..chains }, Vec::new());
        for (name, start) in stored.beacons.phases.iter() {
            let chain = chains.resolve(
                *start,
                chains.events.first().map_or(Offset(0), |event| event.at),
                None,
                findings,
            );
            phases.extend(Phase::named(name).map(|phase| (phase, chain)));
        }

        let paths = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard].map(|difficulty| {
            Paths::new(
                stored_paths[difficulty as usize],
                pole,
                ground,
                &format!("{direction} {difficulty} paths"),
                findings,
            )
        });
        let best = paths.iter().rev().flatten().next().map(|(paths, _)| paths);
        grid::mend(&mut grid, best, &beacons, direction, findings);
        let route = best.map(|paths| Route::new(paths, &beacons, grid[0]));
        if let Some(point) = best.and_then(|paths| first_blockage(paths, ground, props)) {
            let place = axes::place(point);
            findings.warn_at(point, format!("a {direction} trail runs through something solid at {place}; drivers go round it"));
        }
        let course = Self {
            grid,
            beacons,
            // The first OEM edition lists no checkpoints.
            splits: stored
                .beacons
                .checkpoints
                .len()
                .checked_sub(1)
                .or(route.as_ref().map(|route| route.splits.len()))
                .unwrap_or(0),
            phases,
            route,
            paths,
        };
        if let Err(reason) = course.paths(Difficulty::Easy) {
            findings.warn(format!("{}: {reason}", no_drivers(reverse)));
        }
        Ok(course)
    }

    /// Takes paths for all difficulties that are not the file's.
    pub(super) fn adopt(&mut self, found: Result<&stored::Paths, String>, ground: &Ground) {
        let mut unheard = Findings::default();
        let paths =
            found.and_then(|found| Paths::new(found, self.grid[0], ground, "", &mut unheard));
        self.route =
            paths.as_ref().ok().map(|(paths, _)| Route::new(paths, &self.beacons, self.grid[0]));
        self.paths = [paths.clone(), paths.clone(), paths];
    }

    /// The paths of a difficulty, or of the nearest one that has any, or why there are none.
    pub fn paths(&self, difficulty: Difficulty) -> Result<&Paths, &str> {
        self.nearest_paths(difficulty).map(|(paths, _)| paths)
    }

    /// The speed in km/h that a least-speed or speed-limit trail of [`Self::paths`] names, if any.
    pub fn trail_speed(&self, difficulty: Difficulty, trail: usize) -> Option<f32> {
        *self.nearest_paths(difficulty).ok()?.1.get(trail)?
    }

    fn nearest_paths(&self, difficulty: Difficulty) -> Result<&(Paths, SpeedRules), &str> {
        let wanted = difficulty as usize;
        let nearest = (0..3)
            .filter(|&index| self.paths[index].is_ok())
            .min_by_key(|index| index.abs_diff(wanted));
        self.paths[nearest.unwrap_or(wanted)].as_ref().map_err(String::as_str)
    }

    /// What the beginning of a phase does, and what it does to the track's sounds.
    pub fn phase(&self, phase: Phase) -> impl Iterator<Item = (&[Action], &[SoundStep])> {
        self.phases
            .iter()
            .filter(move |(own, _)| *own == phase)
            .map(|(_, chain)| (&chain.actions[..], &chain.sounds[..]))
    }

    /// Whether a beacon times the laps.
    pub fn has_finish_beacon(&self) -> bool {
        self.beacons.iter().any(|beacon| beacon.runs(Action::Finish { forwards: true }))
    }

    /// Whether one times the splits.
    pub fn has_split_beacon(&self) -> bool {
        self.beacons.iter().any(|beacon| beacon.runs(Action::Split { forwards: true }))
    }

    /// Whether laps can be counted at all.
    pub fn has_laps(&self) -> bool {
        self.route.is_some() || self.has_finish_beacon()
    }
}

pub(super) fn direction(reverse: bool) -> &'static str {
    if reverse { "reverse" } else { "forward" }
}

pub(super) fn no_drivers(reverse: bool) -> String {
    format!("the {} race has no computer drivers", direction(reverse))
}

/// Where a racing line first meets a wall or a standing prop.
fn first_blockage(paths: &Paths, ground: &Ground, props: &[PlacedProp]) -> Option<Vec3> {
    let standing: Vec<_> = props.iter().filter(|prop| prop.blocks_cars).collect();
    let racing = paths.trails.iter().filter(|trail| trail.is_racing_line());
    racing.flat_map(|trail| trail.points.windows(2)).find_map(|pair| {
        let on_road = |point| ground.floor_at(point, 2.5, HIGHEST_ABOVE_ROAD);
        let (from, to) = (on_road(pair[0])?.point + Vec3::Y, on_road(pair[1])?.point + Vec3::Y);
        let (way, length) = (to - from).normalize_and_length();
        let at_prop = || standing.iter().find_map(|prop| prop.cast(from, way, length));
        let distance = ground.cast_wall(from, way, length).or_else(at_prop)?;
        Some(from + way * distance)
    })
}
