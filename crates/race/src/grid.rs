//! Where each car starts.

use bevy::prelude::*;
use podium_model::track::Pose;

use crate::{Block, Race};

/// Between cars that start behind the grid.
const ROW_LENGTH: f32 = 11.0;

impl Race {
    /// A car whose slot is missing, taken or blocked starts behind the others.
    pub(crate) fn grid_slot(&self, slot: usize, blocks: &[Block]) -> Pose {
        let grid = &self.course().grid;
        let mut spares = (1..).map(|row| self.behind_grid(row as f32 * ROW_LENGTH)).take(slot + 50);
        let mut taken: Vec<Pose> = Vec::new();
        for number in 0..=slot {
            let is_free = |pose: &Pose| {
                !taken.iter().any(|other| other.overlaps(pose)) && self.has_room(*pose, blocks)
            };
            let own = grid.get(number).copied();
            let pose = own.filter(is_free).or_else(|| spares.find(is_free));
            taken.push(pose.or(own).unwrap_or(grid[0]));
        }
        taken[slot]
    }

    fn behind_grid(&self, back: f32) -> Pose {
        let course = self.course();
        let last = course.grid[course.grid.len().min(8) - 1];
        let lane = course.route.as_ref().and_then(|route| {
            route.lanes_at(route.locate_facing(last.position, last.forward())?.along - back).next()
        });
        let (point, forward) = lane
            .map_or((last.position - last.forward() * back, last.forward()), |fix| {
                (fix.point, fix.direction)
            });
        Pose::on_ground(&self.track.ground, point, forward)
    }

    fn has_room(&self, pose: Pose, blocks: &[Block]) -> bool {
        let corner =
            |x: f32, z: f32| pose.position + pose.rotation * Vec3::new(3.4 * x, 1.2, 1.7 * z);
        let outline = [corner(1.0, 1.0), corner(-1.0, 1.0), corner(-1.0, -1.0), corner(1.0, -1.0)];
        let is_walled =
            (0..4).any(|at| self.track.ground.is_walled_off(outline[at], outline[(at + 1) % 4]));
        !is_walled
            && !blocks.iter().any(|block| !block.is_loose && block.is_within(2.0, corner(0.0, 0.0)))
    }
}
