//! A level field with circles painted on it, to try a car's balance on.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};
use podium_builder::canvas::{Canvas, Tile, band, rgb};
use podium_builder::graph::{self, Line};
use podium_builder::noise::blotches;
use podium_builder::shape::{Shape, Skin};
use podium_builder::sky::{self, SkyName};
use podium_builder::{beacons, roster, sectors};
use podium_formats::Section;
use podium_formats::container::Cipher;
use podium_formats::course::{Beacons, Course};
use podium_formats::mesh::Face;
use podium_formats::track::{TrackFile, World};
use podium_model::track::Pose;

/// Of each band of the floor. A circle is painted between two.
const BAND: f32 = 30.0;
const BANDS: usize = 24;
/// Of the marked lane, which a lap follows.
const RADIUS: f32 = 4.5 * BAND;
const SIDES: usize = 64;
const FLOOR: Skin = Skin::of(Tile::new(0, 0, 0, 128, 256)).with(Face::ROAD);
const LANE: Skin = Skin::of(Tile::new(0, 128, 0, 96, 256)).with(Face::ROAD);
const WALL: Skin = Skin::of(Tile::new(0, 224, 0, 32, 256)).with(Face::WALL);

fn point(radius: f32, share: f32) -> Vec3 {
    Quat::from_rotation_y(share * TAU) * Vec3::Z * radius
}

fn floor() -> Shape {
    let (mut shape, edge) = (Shape::default(), BANDS as f32 * BAND);
    for side in 0..SIDES {
        let [from, to] = [side, side + 1].map(|own| own as f32 / SIDES as f32);
        for inner in (0..BANDS).map(|band| band as f32 * BAND) {
            let skin = if (inner..inner + BAND).contains(&RADIUS) { LANE } else { FLOOR };
            shape.quad(
                [
                    point(inner, from),
                    point(inner + BAND, from),
                    point(inner + BAND, to),
                    point(inner, to),
                ],
                skin,
            );
        }
        let [left, right] = [to, from].map(|share| point(edge, share));
        shape.quad([left, right, right + Vec3::Y * 12.0, left + Vec3::Y * 12.0], WALL);
    }
    shape.with_normals()
}

fn pages() -> Canvas {
    let mut canvas = Canvas::new(256, 1);
    for (skin, paving, paint) in [(FLOOR, 0x6C6E74, 0xC8C8C8), (LANE, 0x484A52, 0xFFB21E)] {
        canvas.fill(skin.tile, |at| {
            let paving = rgb(paving)
                * (0.85 + 0.3 * blotches(at, [8, 8], 4, 3) - 0.15 * band(at.y, 0.0, 0.01));
            paving.lerp(rgb(paint), band((at.x - 0.5).abs(), 0.5, 0.015))
        });
    }
    canvas.fill(WALL.tile, |at| rgb(if at.x < 0.5 { 0xE03A1A } else { 0xF0F0F0 }));
    canvas
}

/// Anticlockwise, or with a `way` of −1 clockwise.
fn course(way: f32) -> Course {
    let mut all = Beacons::default();
    let corners = [(BAND, -3.0), (3.0 * RADIUS, -3.0), (3.0 * RADIUS, 18.0), (BAND, 18.0)];
    let corners = corners.map(|(radius, up)| point(radius, 0.0) + Vec3::Y * up);
    beacons::add(&mut beacons::event_types(), &mut all, corners, Vec3::X * way, beacons::FINISH);
    let slot = |slot: usize| {
        let place = point(RADIUS + [-6.0, 6.0][slot % 2], -way * (0.02 + 0.012 * slot as f32));
        beacons::slot(Pose::facing(place + Vec3::Y * 0.5, Vec3::Y.cross(place) * way, Vec3::Y))
    };
    let quarter = |quarter: usize| {
        let share = |step: usize| way * (quarter * SIDES / 4 + step) as f32 / SIDES as f32;
        let points = (0..=SIDES / 4).map(|step| point(RADIUS, share(step)) + Vec3::Y * 0.5);
        vec![Line {
            points: points.collect(),
            skill: 1,
            constraint: 0,
            next: vec![(quarter + 1) % 4],
        }]
    };
    Course {
        beacons: Section::new("BEACONS", all),
        grid: (0..8).map(slot).collect(),
        easy_paths: graph::paths("EASY", &[0, 1, 2, 3].map(quarter)),
        ..Course::default()
    }
}

pub fn build() -> TrackFile {
    let [forward, reverse] = [1.0, -1.0].map(course);
    let [forward_paths, reverse_paths] =
        [&forward, &reverse].map(|own| [(); 2].map(|()| own.easy_paths.clone()));
    let world = World {
        version: 3,
        event_total: 240,
        event_types: beacons::event_types(),
        project: "Skid pad".into(),
        textures: pages().named("SKIDPAD"),
        sectors: [floor().sector()].into_iter().collect(),
        visibility: sectors::visibility(1, |_, _| true),
        sky: sky::paint(&SkyName::Day.design()),
        course: forward,
        ..World::default()
    };
    TrackFile {
        forward_paths,
        reverse_course: Ok(reverse),
        reverse_paths: reverse_paths.map(Ok),
        opponents: roster::rosters(),
        ..TrackFile::new(Cipher::TRACK, world)
    }
}
