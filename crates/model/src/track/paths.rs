//! The racing lines of one difficulty, joined into a graph that closes.

use glam::Vec3;
use podium_formats::course as stored;

use super::trail::Trail;
use super::{Ground, Pose, links};
use crate::{Findings, guesses};

const MAX_TRAILS: usize = 4096;
const MAX_POINTS: usize = 500_000;
/// Of all trails together, in track units.
const MAX_LENGTH: f32 = 2_000_000.0;

/// The speed that each trail names, in km/h.
pub(super) type SpeedRules = Vec<Option<f32>>;

/// The trails of one difficulty, and how they join.
#[derive(Debug, Clone)]
pub struct Paths {
    /// Only those from which a car can go on for ever.
    pub trails: Vec<Trail>,
    /// The trails of each section.
    pub sections: Vec<Vec<usize>>,
    /// A section on the lap, at the pole or the first one after it.
    pub start: usize,
}

impl Paths {
    pub(super) fn new(
        paths: &stored::Paths,
        pole: Pose,
        ground: &Ground,
        name: &str,
        findings: &mut Findings,
    ) -> Result<(Self, SpeedRules), String> {
        let (mut trails, numbers) = read_trails(&paths.trails, name, findings)?;
        if trails.is_empty() {
            return Err("it has no trails".into());
        }
        let section_count = paths.trails.sections.len();
        links::join(&mut trails, &numbers, &paths.graph.links, ground);
        let mut numbered: Vec<_> = trails.into_iter().zip(numbers).collect();
        drop_dead_ends(&mut numbered, section_count);
        let speed = |(trail, number): &(Trail, usize)| {
            guesses::trail_speed(paths.trails.sections[trail.section][*number].constraint >> 16)
        };
        let speeds = numbered.iter().map(speed).collect();
        let trails: Vec<_> = numbered.into_iter().map(|(trail, _)| trail).collect();
        let mut sections = vec![Vec::new(); section_count];
        for (index, trail) in trails.iter().enumerate() {
            sections[trail.section].push(index);
        }
        let mut paths = Self { trails, sections, start: 0 };
        let at_pole = paths
            .nearest_trail(pole.position, pole.forward())
            .ok_or("its trails do not join into a lap")?;
        paths.start = paths.first_on_lap(paths.trails[at_pole].section);
        Ok((paths, speeds))
    }

    /// The trail for a car that is put down somewhere, racing lines first.
    pub fn nearest_trail(&self, position: Vec3, forward: Vec3) -> Option<usize> {
        let cost = |trail: &Trail| {
            trail.distance_from(position, forward) + if trail.is_racing_line() { 0.0 } else { 12.0 }
        };
        let costs = self.trails.iter().map(cost).enumerate();
        costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }

    /// The racing lines of a section, or all its trails if it has none.
    pub fn racing_lines(&self, section: usize) -> impl Iterator<Item = usize> {
        let trails = &self.sections[section];
        let any = trails.iter().any(|&trail| self.trails[trail].is_racing_line());
        trails.iter().copied().filter(move |&trail| !any || self.trails[trail].is_racing_line())
    }

    /// The grid may stand on a spur that the lap never comes back to.
    fn first_on_lap(&self, mut section: usize) -> usize {
        let mut seen = vec![false; self.sections.len()];
        while !std::mem::replace(&mut seen[section], true) {
            section = self
                .racing_lines(section)
                .next()
                .map_or(section, |trail| self.trails[trail].next[0]);
        }
        section
    }
}

/// The trails, and the place of each among the records of its section.
fn read_trails(
    stored: &stored::Trails,
    name: &str,
    findings: &mut Findings,
) -> Result<(Vec<Trail>, Vec<usize>), String> {
    let mut trails = Vec::new();
    let mut numbers = Vec::new();
    let (mut total_points, mut total_length) = (0, 0.0);
    for (section, records) in stored.sections.iter().enumerate() {
        for (number, record) in records.iter().enumerate() {
            let points = stored
                .points
                .get(record.first_point as usize..)
                .and_then(|rest| rest.get(..record.point_count as usize));
            let Some(points) = points else {
                let (count, first, all) =
                    (record.point_count, record.first_point, stored.points.len());
                let fault = format!(
                    "a trail takes {count} points from point {first} on, but there are {all} points"
                );
                findings.fault(&format!("{name} > section {section}"), record.at, fault);
                continue;
            };
            total_points += points.len();
            if let Some(trail) = Trail::new(record, points, section) {
                total_length += trail.length;
                trails.push(trail);
                numbers.push(number);
            }
            if trails.len() > MAX_TRAILS || total_points > MAX_POINTS || total_length > MAX_LENGTH {
                return Err(format!(
                    "its trails are past the limits of {MAX_TRAILS} trails, {MAX_POINTS} points and {MAX_LENGTH} units"
                ));
            }
        }
    }
    Ok((trails, numbers))
}

fn drop_dead_ends(trails: &mut Vec<(Trail, usize)>, section_count: usize) {
    loop {
        let mut alive = vec![false; section_count];
        for (trail, _) in trails.iter() {
            alive[trail.section] = true;
        }
        let before = trails.len();
        trails.retain_mut(|(trail, _)| {
            trail.next.retain(|&section| alive[section]);
            !trail.next.is_empty()
        });
        if trails.len() == before {
            return;
        }
    }
}
