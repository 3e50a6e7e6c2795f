//! What the menus show of the chosen track and car.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::prelude::*;
use podium_assets::Location;
use podium_model::Fingerprint;
use podium_model::car::Car;
use podium_model::track::{Course, Difficulty, Paths, Trail, TrailKind};

use super::{Menu, Page, races};
use crate::plan::RacePlan;
use crate::session::Data;
use crate::store::Settings;
use crate::view::Showroom;

/// On a screen from −1 to 1.
const MODEL_IN_SETUP: Vec2 = Vec2::new(0.42, -0.42);
const MODEL_IN_GARAGE: Vec2 = Vec2::new(0.42, 0.1);

/// A course seen from above.
#[derive(Debug, Clone, Default)]
pub struct Outline {
    pub lines: Vec<Vec<Vec2>>,
    pub bounds: Rect,
    pub start: Vec2,
}

impl Outline {
    pub fn of(course: &Course) -> Self {
        let lines = course.paths(Difficulty::Hard).map_or_else(|_| Vec::new(), roads);
        let bounds =
            lines.iter().flatten().fold(Rect::EMPTY, |bounds, &point| bounds.union_point(point));
        Self { lines, bounds, start: course.grid[0].position.xz() }
    }
}

/// Each goes on to the nearest start of a line that follows, so that the map has no gaps.
fn roads(paths: &Paths) -> Vec<Vec<Vec2>> {
    let lines_of = |section| paths.racing_lines(section).map(|trail| &paths.trails[trail]);
    let joined = |trail: &Trail| {
        let end = trail.points[trail.points.len() - 1];
        let starts = trail.next.iter().copied().flat_map(lines_of).map(|next| &next.points[0]);
        let onward = starts.min_by(|a, b| a.distance(end).total_cmp(&b.distance(end)));
        trail.points.iter().chain(onward).map(|point| point.xz()).collect()
    };
    let pit_lanes = paths.trails.iter().filter(|trail| trail.kind == TrailKind::Pit);
    (0..paths.sections.len()).flat_map(lines_of).chain(pit_lanes).map(joined).collect()
}

pub struct TrackCard {
    pub outline: Outline,
    /// In track units.
    pub length: Option<f32>,
    pub fingerprint: Fingerprint,
    /// Why it cannot be raced in reverse.
    pub no_reverse: Option<String>,
}

/// Each file is read once for as long as these pages are open.
#[derive(Resource, Default)]
pub struct Cards {
    /// The race that Start would begin.
    pub plan: Option<RacePlan>,
    tracks: HashMap<Location, Result<TrackCard, String>>,
    cars: HashMap<Location, Result<Arc<Car>, String>>,
}

impl Cards {
    pub fn track(&self) -> Option<&Result<TrackCard, String>> {
        self.tracks.get(&self.plan.as_ref()?.track.location)
    }

    pub fn car(&self) -> Option<&Result<Arc<Car>, String>> {
        self.cars.get(&self.plan.as_ref()?.car.location)
    }
}

pub(super) fn prepare(
    menu: Res<Menu>,
    data: Res<Data>,
    settings: Res<Settings>,
    mut cards: ResMut<Cards>,
    mut showroom: ResMut<Showroom>,
) {
    let (mode, place) = match menu.page() {
        Some(Page::Setup(mode)) => (*mode, MODEL_IN_SETUP),
        Some(Page::Garage) => (crate::Mode::Race, MODEL_IN_GARAGE),
        _ => {
            (*cards, showroom.wanted) = (default(), None);
            return;
        }
    };
    let plan = races::plan(&data, &settings, mode);
    cards.tracks.entry(plan.track.location.clone()).or_insert_with_key(|file| {
        let track = file.track().map_err(|error| error.to_string())?;
        let (course, no_reverse) = (track.forward(), track.course(true).err().map(str::to_owned));
        Ok(TrackCard {
            outline: Outline::of(course),
            length: course.route.as_ref().map(|route| route.length),
            fingerprint: track.fingerprint(),
            no_reverse,
        })
    });
    cards
        .cars
        .entry(plan.car.location.clone())
        .or_insert_with_key(|file| file.car().map(Arc::new).map_err(|error| error.to_string()));
    showroom.wanted = Some((plan.car.location.clone(), place));
    cards.plan = Some(plan);
}
