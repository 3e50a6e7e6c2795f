//! Skid marks, which last the race.

use std::collections::{HashMap, VecDeque};

use bevy::prelude::*;

use crate::sprites::{Blend, Sprites};

const VISIBLE_FROM: f32 = 220.0;
/// The side of a square of the track. Only in one that is black with marks do the oldest go.
const CELL: f32 = 40.0;
const MAX_IN_CELL: usize = 500;

/// Each with its darkness, by where it is.
#[derive(Default)]
pub(crate) struct Marks(HashMap<IVec2, VecDeque<([Vec3; 4], f32)>>);

impl Marks {
    pub fn add(&mut self, corners: [Vec3; 4], darkness: f32) {
        let cell = self.0.entry((corners[0].xz() / CELL).round().as_ivec2()).or_default();
        cell.push_back((corners, darkness));
        cell.drain(..cell.len().saturating_sub(MAX_IN_CELL));
    }

    fn seen_from(&self, eye: Transform) -> impl Iterator<Item = &([Vec3; 4], f32)> {
        let is_in_sight = move |cell: &IVec2| {
            let apart = cell.as_vec2() * CELL - eye.translation.xz();
            apart.length() < VISIBLE_FROM + CELL && apart.dot(eye.forward().xz()) > -CELL
        };
        self.0.iter().filter(move |(cell, _)| is_in_sight(cell)).flat_map(|(_, marks)| marks)
    }

    pub fn draw(&self, sprites: &mut Sprites) {
        let eye = sprites.eye();
        for (corners, darkness) in self.seen_from(eye) {
            let nearness = 1.0 - corners[0].distance(eye.translation) / VISIBLE_FROM;
            if nearness > 0.0 {
                sprites.flat(*corners, Blend::Cover(Vec3::ZERO, 0.6 * darkness * nearness.sqrt()));
            }
        }
    }
}

#[cfg(test)]
mod test {
    use super::*;

    #[test]
    fn the_first_mark_outlasts_a_race_of_marks_elsewhere() {
        let mut marks = Marks::default();
        marks.add([Vec3::ZERO; 4], 0.5);
        (0..50_000).for_each(|step| marks.add([Vec3::X * (500.0 + (step % 5000) as f32); 4], 1.0));
        assert_eq!(marks.seen_from(Transform::default()).count(), 1);
    }
}
