//! The description of a track, and the three built-in ones.

use std::ops::Range;

use super::places::{CANYON, CITY, ICE, Place};

/// A turn: where its two straights would meet (x and z), its height and its radius.
pub type Turn = [f32; 4];

pub struct Design {
    pub name: String,
    pub place: &'static Place,
    /// Straight n leads from turn n to the next. The start and the pits are on straight 0.
    pub turns: Vec<Turn>,
    pub width: f32,
    /// The length of the road's faces.
    pub stride: f32,
    /// The straights that have these in their middle.
    pub fork: Option<usize>,
    pub jump: Option<usize>,
    /// In shares of the lap.
    pub tunnel: Range<f32>,
    pub slippery: Range<f32>,
    pub conventions: Conventions,
    pub seed: u64,
}

/// The ways in which real files may differ, as far as anyone has guessed.
#[derive(Clone, Copy)]
pub struct Conventions {
    /// What the lists of links and trails count from.
    pub list_base: i32,
    pub graph_closes: bool,
    pub trails_meet: bool,
    pub trail_height: f32,
    pub trail_spacing: f32,
    pub grid_height: f32,
    pub finish_beacon: bool,
    pub walls_are_road: bool,
    pub named_faces: bool,
    pub add_on_key: bool,
}

const PLAIN: Conventions = Conventions {
    list_base: 1,
    graph_closes: true,
    trails_meet: true,
    trail_height: 0.5,
    trail_spacing: 28.0,
    grid_height: 0.5,
    finish_beacon: true,
    walls_are_road: false,
    named_faces: false,
    add_on_key: false,
};

#[rustfmt::skip]
pub fn built_in() -> [Design; 3] {
    let design = |name: &str, place, turns: &[Turn], (fork, jump), tunnel, slippery, seed| Design {
        name: name.into(), place, turns: turns.into(), width: 40.0, stride: 14.0, fork: Some(fork), jump: Some(jump), tunnel, slippery, conventions: PLAIN, seed,
    };
    [
        design("Cinder", &CANYON, &[
            [-520.0, 520.0, 0.0, 130.0], [420.0, 520.0, 0.0, 170.0], [760.0, 240.0, 18.0, 140.0], [520.0, -20.0, 38.0, 110.0], [800.0, -380.0, 52.0, 95.0],
            [520.0, -620.0, 44.0, 150.0], [-380.0, -620.0, 30.0, 110.0], [-380.0, -260.0, 12.0, 100.0], [-900.0, -420.0, 22.0, 100.0], [-900.0, 400.0, 6.0, 150.0],
        ], (8, 5), 0.19..0.26, 0.0..0.0, 11),
        design("Meridian", &CITY, &[
            [-820.0, 420.0, 0.0, 100.0], [60.0, 420.0, 0.0, 110.0], [60.0, -520.0, 0.0, 90.0], [900.0, -520.0, 14.0, 130.0], [900.0, -120.0, 24.0, 90.0], [560.0, -220.0, 30.0, 90.0],
            [420.0, 60.0, 32.0, 110.0], [-330.0, 60.0, 32.0, 85.0], [-330.0, -420.0, 20.0, 80.0], [-820.0, -420.0, 8.0, 140.0],
        ], (9, 2), 0.645..0.7, 0.0..0.0, 5),
        design("Rime", &ICE, &[
            [-480.0, -560.0, 0.0, 190.0], [520.0, -560.0, 0.0, 220.0], [940.0, -160.0, 26.0, 200.0], [900.0, 620.0, 58.0, 120.0], [480.0, 640.0, 50.0, 110.0], [380.0, 140.0, 24.0, 90.0],
            [40.0, 200.0, 16.0, 120.0], [-40.0, 620.0, 34.0, 130.0], [-980.0, 560.0, 26.0, 170.0], [-760.0, 40.0, 4.0, 220.0], [-940.0, -400.0, 12.0, 130.0],
        ], (2, 7), 0.43..0.5, 0.785..0.82, 8),
    ]
}
