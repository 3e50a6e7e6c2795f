//! A course round a lap that was found: its beacons, and its grid.

use glam::Vec3;
use podium_formats::Section;
use podium_formats::course::{Beacons, Course, EventType};
use podium_model::track::Pose;

use crate::beacons;
use crate::graph;
use crate::lap::{Finder, Gate, Lap};

/// From the line to the pole, and from each slot to the next.
const POLE_BEHIND: f32 = 16.0;
const SLOT_SPACING: f32 = 10.0;
/// The two files of the grid stand this far to each side, where there is room.
const FILE_OFFSET: f32 = 7.0;
const EDGE_CLEARANCE: f32 = 7.0;
/// A lap with no checkpoints gets this many splits.
const SPLITS: usize = 3;

/// The point of a closed line that is a distance before its end, and the way there.
fn before_end(points: &[Vec3], mut distance: f32) -> (Vec3, Vec3) {
    for pair in points.windows(2).rev() {
        let (way, length) = (pair[1] - pair[0]).normalize_and_length();
        if distance <= length {
            return (pair[1] - way * distance, way);
        }
        distance -= length;
    }
    (points[0], Vec3::X)
}

pub(super) fn course(finder: &Finder, lap: &Lap, types: &mut Vec<EventType>) -> Course {
    let (points, is_divided): (Vec<_>, Vec<_>) =
        lap.main_line().iter().map(|own| (own.point, own.is_divided)).unzip();
    let gate_at =
        |at: usize| finder.gate_at(points[at], points[(at + 1) % points.len()] - points[at]);
    let mut gates = lap.gates.clone();
    if gates.len() == 1 {
        for split in 1..=SPLITS {
            let near =
                split * points.len() / (SPLITS + 1)..(split + 1) * points.len() / (SPLITS + 1);
            let is_level = |at: usize| {
                (points[(at + 1) % points.len()] - points[at]).normalize_or_zero().y.abs() < 0.2
            };
            gates.extend(near.filter(|&at| !is_divided[at] && is_level(at)).find_map(gate_at));
        }
    }

    let mut all = Beacons::default();
    let along = |gate: &Gate| {
        let nearest = (0..points.len()).min_by_key(|&at| points[at].distance(gate.centre) as u32);
        graph::length(&points[..=nearest.unwrap_or(0)])
    };
    for (number, gate) in gates.iter().enumerate() {
        let chains = if number == 0 { beacons::FINISH } else { beacons::SPLIT };
        beacons::add(types, &mut all, beacons::upright(gate.ends), gate.way, chains);
        let to_next = (along(&gates[(number + 1) % gates.len()]) - along(gate))
            .rem_euclid(graph::length(&points));
        let checkpoint = beacons::checkpoint(&all, number, true, to_next);
        all.checkpoints.push(checkpoint);
    }
    for line in lap.sections.iter().flatten().filter(|line| line.points.len() > 1) {
        if let Some(gate) = finder.gate_at(line.points[0], line.points[1] - line.points[0]) {
            beacons::add(
                types,
                &mut all,
                beacons::upright(gate.ends),
                gate.way,
                beacons::NEW_SECTION,
            );
        }
    }

    let past_line = (points[points.len() - 1] - gates[0].centre).dot(gates[0].way);
    let slot = |slot: usize| {
        let (point, way) =
            before_end(&points, past_line + POLE_BEHIND + SLOT_SPACING * slot as f32);
        let side = if slot.is_multiple_of(2) { -1.0 } else { 1.0 };
        let position = finder.gate_at(point, way).map_or(point, |gate| {
            let [left, right] = gate.ends.map(|end| gate.rightwards(end));
            // The line may run to one side, and the grid keeps nearer to the middle.
            let middle = left.midpoint(right).clamp(-2.0 * FILE_OFFSET, 2.0 * FILE_OFFSET);
            gate.beside(
                middle + side * ((right - left) / 2.0 - EDGE_CLEARANCE).clamp(0.0, FILE_OFFSET),
            )
        });
        beacons::slot(Pose::facing(position + Vec3::Y * 0.5, way, Vec3::Y))
    };
    Course {
        beacons: Section::new("BEACONS", all),
        grid: (0..8).map(slot).collect(),
        ..Course::default()
    }
}

/// As much of a grid as has road under it, straight behind a start.
pub(super) fn without_a_lap(finder: &Finder, start: Pose) -> Course {
    let mut point = start.position;
    let slots = (0..8).map_while(|_| {
        let behind = point - start.forward() * SLOT_SPACING;
        (finder.run(point, -start.forward(), 2.0 * SLOT_SPACING) >= 2.0 * SLOT_SPACING)
            .then_some(())?;
        point = finder.gate_at(behind, start.forward())?.centre;
        Some(point)
    });
    let mut points: Vec<_> = slots.collect();
    points.extend(points.is_empty().then_some(start.position));
    let slot = |point: Vec3| beacons::slot(Pose { position: point + Vec3::Y * 0.5, ..start });
    Course { grid: points.into_iter().map(slot).collect(), ..Course::default() }
}
