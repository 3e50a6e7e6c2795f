//! A track at a glance: its map, and what is on it.

use bevy::prelude::*;
use podium_model::track::{Action, Course, Difficulty, Paths, Track, Trail, TrailKind};

/// A course seen from above.
#[derive(Debug, Clone, Default)]
pub struct Outline {
    /// Its roads.
    pub lines: Vec<Vec<Vec2>>,
    /// Of those.
    pub bounds: Rect,
    /// The pole.
    pub start: Vec2,
}

impl Outline {
    /// It has no lines if the course has no trails.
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

/// In a player's words.
pub(super) fn features(track: &Track) -> Vec<&'static str> {
    let (course, ground) = (track.forward(), &track.ground);
    let trails = course.paths(Difficulty::Hard).map_or(&[][..], |paths| &paths.trails);
    let points = trails.iter().flat_map(|trail| &trail.points);
    let grips = Vec::from_iter(points.filter_map(|&point| Some(ground.road_near(point)?.grip)));
    let is_split = |trail: &Trail| trail.next.iter().any(|next| *next != trail.next[0]);
    let mut actions = course.beacons.iter().flat_map(|beacon| &beacon.along);
    let all = [
        ("a choice of ways", trails.iter().any(is_split)),
        ("a jump", trails.iter().any(|trail| trail.kind == TrailKind::LeastSpeed)),
        ("a loop or wall ride", ground.has_steep_road()),
        ("a tunnel", actions.any(|action| matches!(action, Action::Tunnel(_)))),
        ("slippery road", grips.iter().any(|&grip| grip < 0.7)),
        ("loose ground", grips.iter().any(|grip| (0.7..0.95).contains(grip))),
        ("boost strips", ground.has_boost()),
        ("a pit lane", !track.pits.is_empty()),
    ];
    all.into_iter().filter_map(|(name, is_there)| is_there.then_some(name)).collect()
}
