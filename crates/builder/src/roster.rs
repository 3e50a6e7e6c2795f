//! The opponents of a track that names none of its own.

use podium_formats::Section;
use podium_formats::course::{Driver, Move, Opponents};

/// Each driver's call sign, temper and favourite moves as kind and place.
const DRIVERS: [(&str, i32, &[[i32; 2]]); 7] = [
    ("Flint", 2, &[[2, 1], [5, 8]]),
    ("Bulwark", 3, &[[12, 4], [13, 2], [8, 1]]),
    ("Static", 1, &[[3, 1], [10, 8]]),
    ("Moss", 1, &[[2, 1], [15, 8]]),
    ("Voltage", 3, &[[3, 1], [1, 8]]),
    ("Ash", 2, &[[7, 8], [6, 8]]),
    ("Nomad", 1, &[[2, 1], [3, 1]]),
];

/// What each driver adds to a difficulty's skill. The better the car, the less, so that any can win.
const TALENTS: [i32; 7] = [1, -1, 2, 1, 2, 2, 2];

/// Easy, medium and hard.
pub fn rosters() -> [Opponents; 3] {
    [("EASY", 1), ("MEDIUM", 2), ("HARD", 3)].map(|(difficulty, level)| {
        let driver = |(car, (name, temper, moves)): (i32, (&str, i32, &[[i32; 2]]))| Driver {
            name: name.into(),
            skill: level + TALENTS[car as usize - 1],
            temper,
            car: car.to_string().as_str().into(),
            moves: moves
                .iter()
                .map(|&[kind, when]| Move { kind, when, percent: 12 * level })
                .collect(),
        };
        Opponents {
            difficulty: difficulty.into(),
            drivers: Section::new("DRIVERS", (1..).zip(DRIVERS).map(driver).collect()),
        }
    })
}
