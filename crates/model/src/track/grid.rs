//! The starting grid, and what may be wrong with it.

use glam::Vec3;
use podium_formats::course::GridSlot;

use super::{Action, Beacon, Ground, Paths, Pose};
use crate::{Findings, axes};

/// A slot faces backwards when the trails that go its way are this much further off than those
/// that go against it.
const WRONG_WAY_MARGIN: f32 = 15.0;

pub(super) fn read(slots: &[GridSlot], ground: &Ground) -> Vec<Pose> {
    let on_ground = |slot: &GridSlot| {
        Pose::on_ground(ground, axes::vector(&slot.position), axes::vector(&slot.forward))
    };
    slots.iter().map(on_ground).collect()
}

/// Turns round the slots that face against the race, and notes those that are in each other's way.
pub(super) fn mend(
    grid: &mut [Pose],
    paths: Option<&Paths>,
    beacons: &[Beacon],
    direction: &str,
    findings: &mut Findings,
) {
    let mut turned = 0;
    // A file may list any number, and no race uses more than a few.
    let used = grid.len().min(64);
    let grid = &mut grid[..used];
    for slot in grid.iter_mut() {
        let is_backwards = match paths {
            Some(paths) => faces_against_trails(*slot, paths),
            None => faces_against_finish(*slot, beacons),
        };
        if is_backwards {
            *slot = Pose::facing(slot.position, -slot.forward(), slot.up());
            turned += 1;
        }
    }
    if turned > 0 {
        findings.warn_at(
            grid[0].position,
            format!(
                "the {direction} grid faces backwards in {turned} slots, which are turned round"
            ),
        );
    }
    for (number, slot) in grid.iter().enumerate() {
        if let Some(other) = grid[..number].iter().position(|other| other.overlaps(slot)) {
            findings.warn_at(slot.position, format!("slots {} and {} of the {direction} grid are stacked, so a car starts further back",
                other + 1,
                number + 1
            ));
        }
    }
}

fn faces_against_trails(slot: Pose, paths: &Paths) -> bool {
    let nearest = |forward: Vec3| {
        let distances =
            paths.trails.iter().map(|trail| trail.distance_from(slot.position, forward));
        distances.fold(f32::INFINITY, f32::min)
    };
    nearest(slot.forward()) > nearest(-slot.forward()) + WRONG_WAY_MARGIN
}

fn faces_against_finish(slot: Pose, beacons: &[Beacon]) -> bool {
    let near = beacons.iter().filter(|beacon| beacon.centre().distance(slot.position) < 150.0);
    let mut ways = near.filter_map(|beacon| beacon.way_for(Action::Finish { forwards: true }));
    ways.next().is_some_and(|way| way.dot(slot.forward()) < -0.7)
}
