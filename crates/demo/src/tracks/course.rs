//! The beacons, the grid and the pits.

use glam::Vec3;
use podium_builder::beacons;
use podium_formats::course::{Beacons, Checkpoint, Course, GridSlot};
use podium_formats::scenery::{PitZone, Pits};
use podium_formats::{Fx, List, Section};
use podium_model::axes;

use super::design::Design;
use super::layout::Layout;
use super::paths;
use super::ring::Ring;

pub const SPLITS: usize = 3;

const ENTER_TUNNEL: &[&str] = &["Tunnel Entree", "Reverb Voiture"];
const LEAVE_TUNNEL: &[&str] = &["Tunnel Sortie", "Reset Reverb Voit"];

fn add_beacon(
    design: &Design,
    beacons: &mut Beacons,
    ring: &Ring,
    normal: Vec3,
    chains: [&[&str]; 2],
) {
    // A car on the verge must not miss it.
    let (aside, below) = if design.place.is_open { (40.0, -14.0) } else { (2.0, -3.0) };
    let (left, right) = (ring.main[0] - aside, ring.side[1] + aside);
    let corners = [(left, below), (right, below), (right, 18.0), (left, 18.0)]
        .map(|(right, up)| ring.at(right, up));
    beacons::add(&mut beacons::event_types(), beacons, corners, normal, chains);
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
            0 if design.conventions.finish_beacon => beacons::FINISH,
            0 => [&[], &[]],
            _ => beacons::SPLIT,
        };
        add_beacon(design, &mut beacons, ring, ring.forward * way, chains);
    }
    for ring in paths::stretches(layout, reverse).iter().map(|stretch| stretch[0]) {
        add_beacon(design, &mut beacons, ring, ring.forward * way, beacons::NEW_SECTION);
    }
    for (_, from, to) in layout.pairs().filter(|(_, from, to)| from.in_tunnel != to.in_tunnel) {
        let (ring, inwards) = if to.in_tunnel { (to, to.forward) } else { (from, -from.forward) };
        add_beacon(design, &mut beacons, ring, inwards, [ENTER_TUNNEL, LEAVE_TUNNEL]);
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

pub fn pits(design: &Design, layout: &Layout) -> Pits {
    let lane = layout.straights[design.pits].middle;
    let [from, middle, to] = [-80.0, 0.0, 80.0].map(|distance| layout.ring_near(lane + distance));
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
