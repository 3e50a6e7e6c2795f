use super::*;
use crate::track::{Trail, TrailKind};

/// A square of 400 whose second side also has a longer way round. The line is 12 past the pole.
fn square() -> Route {
    let at = |x: f32, z: f32| Vec3::new(x, 0.0, z);
    let lines = [
        (vec![at(0.0, 0.0), at(400.0, 0.0)], vec![1, 2]),
        (vec![at(400.0, 0.0), at(400.0, 400.0)], vec![3]),
        (vec![at(400.0, 0.0), at(550.0, 200.0), at(400.0, 400.0)], vec![3]),
        (vec![at(400.0, 400.0), at(0.0, 400.0), at(0.0, 0.0)], vec![0]),
    ];
    let trail = |(section, (points, next)): (usize, (Vec<Vec3>, _))| Trail {
        length: points.windows(2).map(|pair| pair[0].distance(pair[1])).sum(),
        points,
        skill: 3,
        kind: TrailKind::Plain,
        preferred: false,
        ignored: false,
        shortcut: false,
        disabled: false,
        section,
        next,
    };
    let trails = lines.into_iter().enumerate().map(trail).collect();
    let paths = Paths { trails, sections: (0..4).map(|trail| vec![trail]).collect(), start: 0 };
    Route::new(&paths, &[], Pose { position: at(88.0, 0.0), ..Pose::default() })
}

#[test]
fn both_ways_of_a_fork_have_one_measure_from_the_line() {
    let route = square();
    let along = |x, z| route.locate(Vec3::new(x, 0.0, z)).unwrap().along.round();
    assert_eq!((route.length, along(150.0, 3.0)), (1700.0, 50.0));
    assert_eq!([along(400.0, 200.0), along(550.0, 200.0)], [550.0; 2]);
    assert_eq!([550.0, 1000.0].map(|along| route.lanes_at(along + 1.0).count()), [2, 1]);
}

#[test]
fn it_goes_round_the_line_and_keeps_to_the_part_of_the_lap_in_hand() {
    let route = square();
    assert_eq!([route.advance(1690.0, 5.0), route.advance(5.0, 1690.0)], [15.0, -15.0]);
    let nearer_the_far_side = Vec3::new(200.0, 0.0, 390.0);
    assert_eq!(route.locate_near(nearer_the_far_side, 100.0).unwrap().along.round(), 100.0);
}
