//! Barrels and cones that scatter, and crates that stand.

use fastrand::Rng;
use glam::{Mat3, Vec3};
use podium_builder::canvas::{Canvas, Tile, band, rgb};
use podium_builder::noise::blotches;
use podium_builder::shape::{Shape, Skin};
use podium_formats::List;
use podium_formats::scenery::{PlacedProp, PropType, Props};
use podium_model::axes;

use super::design::Design;
use super::features::Feature;
use super::layout::Layout;
use super::ring::Ring;

const SIDES: Skin = Skin::of(Tile::new(0, 0, 0, 256, 192));
const ENDS: Skin = Skin::of(Tile::new(0, 0, 192, 64, 64));
const CRATE: i32 = 2;
const BARRIER: i32 = 3;

fn kind(name: &str, colour: u32, mass: i32, model: impl Fn(&mut Shape)) -> PropType {
    let (mut shape, mut canvas) = (Shape::default(), Canvas::new(128, 1));
    model(&mut shape);
    canvas.fill(SIDES.tile, |at| {
        rgb(colour).lerp(rgb(0xF0ECE0), band(at.y, 0.45, 0.1))
            * (0.75 + 0.4 * blotches(at, [8, 2], 3, 40)
                - 0.3 * band((at.y - 0.5).abs(), 0.3, 0.015))
    });
    canvas.fill(ENDS.tile, |_| rgb(colour) * 0.6);
    PropType {
        file_name: name.into(),
        textures: canvas.named(name),
        body: shape.with_normals().body(mass),
    }
}

pub fn scatter(design: &Design, layout: &Layout, sectors: usize, random: &mut Rng) -> Props {
    let round = |tier: usize, side: usize| {
        if tier == 1 { SIDES.smooth().cell(side, 10, 0, 1) } else { ENDS }
    };
    let mut types = vec![
        kind("BARREL", design.place.accent, 20, |shape| {
            shape.lathe(Vec3::ZERO, 10, &[(0.0, 0.0), (0.9, 0.0), (0.9, 2.4), (0.0, 2.4)], round)
        }),
        kind("CONE", 0xFF7A14, 5, |shape| {
            shape.lathe(Vec3::ZERO, 10, &[(0.0, 0.0), (0.7, 0.0), (0.12, 1.7), (0.0, 1.7)], round)
        }),
        kind("CRATE", 0x3C7A5A, 3000, |shape| {
            shape.block(Vec3::ZERO, Vec3::new(5.0, 3.0, 2.6), SIDES, ENDS)
        }),
    ];
    let prop = |kind: i32, ring: &Ring, right: f32, ahead: f32| {
        let across = (ring.at(1.0, 0.0) - ring.centre).normalize();
        let slope = (layout.ring_near(ring.distance + 30.0).centre
            - layout.ring_near(ring.distance - 30.0).centre)
            .normalize();
        let up = across.cross(slope).normalize();
        let rotation = Mat3::from_cols(up.cross(across), up, across);
        PlacedProp {
            kind,
            position: axes::stored_vector(ring.at(right, 0.03) + rotation.x_axis * ahead),
            rotation: axes::stored_matrix(rotation),
            ..PlacedProp::default()
        }
    };
    let mut placed = vec![List::default(); sectors + 1];
    let straight: Vec<_> = layout
        .rings
        .iter()
        .filter(|ring| ring.is_plain() && ring.curvature.abs() < 0.002)
        .collect();
    for (group, ring) in (0..).zip(straight.iter().skip(3).step_by(straight.len() / 6 + 1)) {
        let edge = ring.main[random.usize(..2)];
        placed[0].extend((0..4).map(|count| {
            prop(
                group % 2,
                ring,
                edge - edge.signum() * (1.4 + 1.2 * (count % 2) as f32),
                3.2 * (count as f32 - 1.5),
            )
        }));
    }
    placed[0].extend(
        [-30.0, 30.0]
            .map(|distance| layout.ring_near(distance))
            .map(|ring| prop(CRATE, ring, ring.side[1] - 1.4, 0.0))
            .into_iter()
            .filter(|_| !design.place.is_open),
    );
    for feature in &design.features {
        if let Feature::Barrier { at, right } = *feature {
            types.truncate(BARRIER as usize);
            types.push(kind("BARRIER", design.place.accent, 3000, |shape| {
                shape.block(Vec3::ZERO, Vec3::new(3.0, 3.0, 15.0), SIDES, ENDS)
            }));
            placed[0].push(prop(BARRIER, layout.ring_near(at), right, 0.0));
        }
    }
    Props { types: List(types), placed, ..Props::default() }
}
