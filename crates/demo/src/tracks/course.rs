//! The beacons, the grid, the pits and the opponents.

use glam::Vec3;
use podium_formats::course::{
    Beacon, Beacons, Checkpoint, Course, Driver, Event, EventType, GridSlot, Move, Opponents,
};
use podium_formats::scenery::{PitZone, Pits};
use podium_formats::{Fx, List, Section};
use podium_model::axes;

use super::design::Design;
use super::layout::Layout;
use super::paths;
use super::ring::Ring;

pub const SPLITS: usize = 3;

const EVENTS: [&str; 9] = [
    "P-Chrono Tour",
    "N-Chrono Tour",
    "P-Chrono Inter",
    "N-Chrono Inter",
    "Troncon",
    "Tunnel Entree",
    "Tunnel Sortie",
    "Reverb Voiture",
    "Reset Reverb Voit",
];
const ENTER_TUNNEL: &[&str] = &["Tunnel Entree", "Reverb Voiture"];
const LEAVE_TUNNEL: &[&str] = &["Tunnel Sortie", "Reset Reverb Voit"];

pub fn event_types() -> Vec<EventType> {
    EVENTS.map(|name| EventType { name: name.into(), ..EventType::default() }).into()
}

fn add_beacon(beacons: &mut Beacons, ring: &Ring, normal: Vec3, chains: [&[&str]; 2]) {
    let [along, against] = chains.map(|chain| {
        chain.iter().rev().fold(-1, |next, name| {
            let kind = EVENTS.iter().position(|known| known == name).map_or(-1, |kind| kind as i32);
            beacons.events.push(Event { kind, next, ..Event::default() });
            beacons.events.len() as i32 - 1
        })
    });
    let (left, right) = (ring.main[0] - 2.0, ring.side[1] + 2.0);
    let corners = [(left, -3.0), (right, -3.0), (right, 18.0), (left, 18.0)]
        .map(|(right, up)| axes::stored_vector(ring.at(right, up)));
    beacons.planes.push(Beacon {
        corners,
        normal: axes::stored_vector(normal),
        along,
        against,
        ..Beacon::default()
    });
}

pub fn course(design: &Design, layout: &Layout, reverse: bool) -> Course {
    let (way, mut beacons) = (if reverse { -1.0 } else { 1.0 }, Beacons::default());
    let split_length = layout.length / (SPLITS + 1) as f32;
    for split in 0..=SPLITS {
        let ring = layout.ring_near(way * split as f32 * split_length);
        let map_line =
            [ring.main[0], ring.side[1]].map(|right| axes::stored_vector(ring.at(right, 0.0)));
        beacons.checkpoints.push(Checkpoint {
            beacon: split as i32,
            along: 1,
            distance_to_next: split_length as i16,
            map_line,
        });
        let chains: [&[&str]; 2] = match split {
            0 if design.conventions.finish_beacon => [&["P-Chrono Tour"], &["N-Chrono Tour"]],
            0 => [&[], &[]],
            _ => [&["P-Chrono Inter"], &["N-Chrono Inter"]],
        };
        add_beacon(&mut beacons, ring, ring.forward * way, chains);
    }
    for ring in paths::stretches(layout, reverse).iter().map(|stretch| stretch[0]) {
        add_beacon(&mut beacons, ring, ring.forward * way, [&["Troncon"], &[]]);
    }
    for (_, from, to) in layout.pairs().filter(|(_, from, to)| from.in_tunnel != to.in_tunnel) {
        let (ring, inwards) = if to.in_tunnel { (to, to.forward) } else { (from, -from.forward) };
        add_beacon(&mut beacons, ring, inwards, [ENTER_TUNNEL, LEAVE_TUNNEL]);
    }
    let slot = |slot: usize| {
        let distance = -way * (16.0 + 10.0 * slot as f32);
        let ring = layout.ring_near(distance);
        let position = ring.at([-7.0, 7.0][slot % 2], design.conventions.grid_height)
            + ring.forward * (distance.rem_euclid(layout.length) - ring.distance);
        let [position, forward, left] =
            [position, ring.forward * way, Vec3::Y.cross(ring.forward * way)]
                .map(axes::stored_vector);
        GridSlot { position, forward, left }
    };
    Course {
        beacons: Section::new("BEACONS", beacons),
        grid: (0..8).map(slot).collect(),
        easy_paths: paths::paths(design, layout, reverse, "EASY"),
        ..Course::default()
    }
}

pub fn pits(layout: &Layout) -> Pits {
    let [from, middle, to] = [-80.0, 0.0, 80.0].map(|distance| layout.ring_near(distance));
    let corners = [(from, 0), (from, 1), (to, 1), (to, 0)]
        .map(|(ring, edge)| axes::stored_vector(ring.at(ring.side[edge], 0.0)));
    let zone = PitZone {
        corners,
        centre: axes::stored_vector(middle.at(middle.side_line, 0.0)),
        height: Fx::nearest(8),
        size: Fx::nearest(80),
    };
    Pits { zones: List(vec![zone]), repair_seconds: Fx::nearest(3.5) }
}

/// Each driver's call sign, temper and favourite moves as kind and place.
const DRIVERS: [(&str, i32, &[[i32; 2]]); 7] = [
    ("Flint", 2, &[[2, 1], [5, 8]]),
    ("Bulwark", 3, &[[12, 4], [13, 2], [8, 1]]),
    ("Static", 1, &[[3, 1], [10, 8]]),
    ("Moss", 1, &[[2, 1], [15, 8]]),
    ("Voltage", 3, &[[3, 1], [1, 8]]),
    ("Ash", 2, &[[7, 8], [6, 8]]),
    ("Nobody", 1, &[[2, 1], [3, 1]]),
];

/// What each driver adds to a difficulty's skill. The better the car, the less, so that any can win.
const TALENTS: [i32; 7] = [1, -1, 2, 1, 2, 2, 2];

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
