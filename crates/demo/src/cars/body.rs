//! A car's meshes.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Affine3A, Quat, Vec2, Vec3};
use podium_builder::noise::hash;
use podium_builder::shape::{Shape, Skin, weld_key};
use podium_formats::mesh::Face;

use super::designs::{Design, Part, Rib};
use super::livery::{
    BLACK, GLASS, METAL, NOZZLE, NUMBER, PAINT, PANEL_PAGES, RIM, STRIPE, TAIL, TREAD, WING,
};
use super::physics::HALF_TRACK;
use super::unwrap::{Panel, unwrap};

/// Half a rib, from the top down: shares of its half width and of its height.
const OUTLINE: [(f32, f32); 6] =
    [(0.0, 1.0), (0.2, 0.99), (0.62, 0.9), (0.92, 0.64), (1.0, 0.34), (0.82, 0.0)];
const TYRE_WIDTH: f32 = 0.74;

/// Without dents, and with its unwrapped panels.
pub fn whole(design: &Design, wear: usize) -> (Shape, Vec<Panel>) {
    let (mut body, mut panels) = (Shape::default(), Vec::new());
    let is_torn_off = |part: &Part| wear == 2 && matches!(part, Part::Fin(..) | Part::Guard { .. });
    for part in design.parts.iter().filter(|part| !is_torn_off(part)) {
        let mut shape = Shape::default();
        add_part(&mut shape, design, part);
        // The rest would hide the body behind it on the pages.
        if matches!(part, Part::Hull { .. } | Part::Guard { .. } | Part::Canopy(..)) {
            panels.extend(unwrap(&mut shape));
        }
        body.0.extend(shape.0);
    }
    (body, panels)
}

/// The six zones in a file's order, at a wear from 0 to 2.
pub fn pieces(design: &Design, wear: usize) -> [Shape; 6] {
    let (mut body, _) = whole(design, wear);
    for facet in &mut body.0 {
        for corner in &mut facet.corners {
            corner.position = dented(corner.position, wear as f32);
        }
        facet.skin.smooth &= wear == 0;
        if facet.skin.tile.page < PANEL_PAGES {
            facet.skin.tile.page += wear * PANEL_PAGES;
            facet.skin.flags &= if wear == 2 { !Face::CHROME } else { !0 };
        }
    }
    let mut zones: [Shape; 6] = Default::default();
    for facet in body.with_normals().0 {
        let middle = facet.middle();
        zones[2 * (usize::from(middle.x > -1.3) + usize::from(middle.x > 1.3))
            + usize::from(middle.z < 0.0)]
        .0
        .push(facet);
    }
    zones
}

/// The centre line stays, so that a dented side still meets a sound one.
fn dented(point: Vec3, wear: f32) -> Vec3 {
    let key = weld_key(point);
    let push = Vec3::from_array([1, 2, 3].map(|axis| hash(key.x + 7 * key.y, key.z, axis)))
        - Vec3::new(0.5, 0.7, 0.5);
    point + push * 0.13 * wear * point.z.abs().min(1.0)
}

fn add_part(body: &mut Shape, design: &Design, part: &Part) {
    let mut shape = Shape::default();
    let side = match *part {
        Part::Hull { side, ribs } => {
            loft(
                &mut shape,
                ribs,
                [STRIPE, PAINT, PAINT, if side == 0.0 { PAINT } else { STRIPE }, METAL],
                if side == 0.0 { TAIL } else { METAL },
            );
            side
        }
        Part::Canopy(rear, length, width, top) => {
            let ribs = [
                (0.0, 0.4, 0.6),
                (0.25, 0.9, 0.97),
                (0.5, 1.0, 1.0),
                (0.78, 0.85, 0.78),
                (1.0, 0.4, 0.36),
            ];
            loft(
                &mut shape,
                &ribs.map(|(along, wide, high)| {
                    [rear + along * length, wide * width, 0.2, high * top]
                }),
                [GLASS, GLASS, GLASS, PAINT, PAINT],
                METAL,
            );
            0.0
        }
        Part::Guard { front } => {
            let (axle, top) = if front {
                (design.wheelbase / 2.0, design.radii[0])
            } else {
                (-design.wheelbase / 2.0, design.radii[1])
            };
            let ribs = [
                (-1.15, 0.1, 0.65),
                (-0.5, 0.4, 1.35),
                (0.35, 0.4, 1.4),
                (0.8, 0.0, 0.95),
                (1.25, -0.2, -0.1),
            ];
            loft(
                &mut shape,
                &ribs.map(|(along, floor, high)| [axle + along, 0.5, floor, high * top]),
                [STRIPE, PAINT, PAINT, PAINT, PAINT],
                if front { METAL } else { TAIL },
            );
            HALF_TRACK
        }
        Part::Wing(rear, height, span, chord) => {
            wing(&mut shape, Vec3::new(rear, height, 0.0), span, chord);
            0.0
        }
        Part::Fin(rear, side, top, lean) => {
            let outline = [
                (rear + 0.2, 0.35, 0.0),
                (rear + 1.7, 0.35, 0.0),
                (rear + 0.55, top, lean),
                (rear, top, lean),
            ];
            shape.quad(
                outline.map(Vec3::from),
                Skin { smooth: false, ..STRIPE }.with(Face::TWO_SIDED),
            );
            side
        }
        Part::Turbine([x, y, side], radius) => {
            let mut barrel = Shape::default();
            let outline = [
                (0.0, 0.12),
                (0.8 * radius, 0.0),
                (radius, 0.02),
                (1.1 * radius, 0.5),
                (1.1 * radius, 1.1),
                (0.0, 1.5),
            ];
            barrel.lathe(Vec3::ZERO, 10, &outline, |tier, _| {
                [NOZZLE, METAL, METAL.smooth(), STRIPE, METAL][tier]
            });
            // The glow is at the nozzle's centre, which is the bottom of its tier.
            for corner in barrel.0.iter_mut().take(10).flat_map(|facet| &mut facet.corners) {
                corner.uv.y = 1.0 - corner.uv.y;
            }
            shape.add(
                &barrel,
                Affine3A::from_rotation_translation(
                    Quat::from_rotation_z(-FRAC_PI_2),
                    Vec3::new(x, y, 0.0),
                ),
            );
            side
        }
    };
    body.add_at(&shape, Vec3::Z * side);
    if side != 0.0 {
        body.add(
            &shape,
            Affine3A::from_scale_rotation_translation(
                Vec3::new(1.0, 1.0, -1.0),
                Quat::IDENTITY,
                Vec3::NEG_Z * side,
            ),
        );
    }
}

/// `bands` run from the top down each side.
fn loft(shape: &mut Shape, ribs: &[Rib], bands: [Skin; 5], tail: Skin) {
    let ring = |&[x, width, floor, top]: &Rib| {
        OUTLINE.map(|(out, up)| Vec3::new(x, floor + up * (top - floor), out * width))
    };
    let spine = |ring: [Vec3; 6]| ring.map(|point| point.with_z(0.0));
    let mut half = Shape::default();
    for pair in ribs.windows(2) {
        let (rear, front) = (ring(&pair[0]), ring(&pair[1]));
        half.strip(&rear, &front, |band| bands[band]);
        half.quad([rear[5], rear[5].with_z(0.0), front[5].with_z(0.0), front[5]], BLACK);
    }
    let (rear, nose) = (ring(&ribs[0]), ring(&ribs[ribs.len() - 1]));
    half.strip(&nose, &spine(nose), |_| METAL);
    for band in 0..5 {
        let corners = [band, band + 1, band + 1, band];
        let points = [spine(rear)[band], spine(rear)[band + 1], rear[band + 1], rear[band]];
        half.mapped_quad(
            points,
            std::array::from_fn(|at| {
                Vec2::new(
                    0.5 + if at < 2 { 0.0 } else { OUTLINE[corners[at]].0 / 2.0 },
                    1.0 - OUTLINE[corners[at]].1,
                )
            }),
            tail,
        );
    }
    shape.add_at(&half, Vec3::ZERO);
    shape.add(&half, Affine3A::from_scale(Vec3::new(1.0, 1.0, -1.0)));
}

/// A high wing carries the car's name, and stands on struts between numbered end plates.
fn wing(shape: &mut Shape, rear: Vec3, span: f32, chord: f32) {
    let is_high = rear.y > 0.8;
    for (half, side) in [(0, -1.0), (1, 1.0)] {
        let middle = rear + Vec3::new(chord / 2.0, -0.07, side * span / 2.0);
        let top = if is_high { WING.cell(half, 2, 0, 1) } else { Skin { smooth: false, ..STRIPE } };
        // Dents push its top through the face above, so that is painted too.
        shape.block(middle, Vec3::new(chord, 0.06, span), METAL, PAINT);
        shape.quad(
            [(0.0, -1.0), (0.0, 1.0), (chord, 1.0), (chord, -1.0)]
                .map(|(x, z)| rear + Vec3::new(x, 0.0, (side + z) * span / 2.0)),
            top,
        );
        if is_high {
            shape.block(
                middle.with_y(0.4).with_z(side * 0.55),
                Vec3::new(0.35, rear.y - 0.45, 0.07),
                METAL,
                METAL,
            );
            shape.block(
                middle.with_z(side * span) - Vec3::Y * 0.3,
                Vec3::new(chord, 0.52, 0.05),
                NUMBER,
                STRIPE,
            );
        }
    }
}

pub fn wheel(radius: f32) -> Shape {
    const SIDES: usize = 14;
    let (mut upright, half) = (Shape::default(), TYRE_WIDTH / 2.0);
    upright.lathe(
        Vec3::ZERO,
        SIDES,
        &[
            (0.88 * radius, -half),
            (radius, 0.1 - half),
            (radius, half - 0.1),
            (0.88 * radius, half),
        ],
        |_, _| TREAD,
    );
    for side in 0..SIDES {
        let [from, to] =
            [side, side + 1].map(|side| Vec2::from_angle(side as f32 / SIDES as f32 * TAU));
        for (out, [from, to]) in [(1.0, [from, to]), (-1.0, [to, from])] {
            let edge =
                |turn: Vec2| Vec3::new(turn.y * 0.88 * radius, out * half, turn.x * 0.88 * radius);
            let hub = Vec3::Y * out * (half - 0.08);
            upright.mapped_quad(
                [hub, edge(from), edge(to), hub],
                [Vec2::ZERO, from, to, Vec2::ZERO].map(|turn| 0.5 + turn / 2.0),
                RIM,
            );
        }
    }
    let mut wheel = Shape::default();
    wheel.add(&upright, Affine3A::from_rotation_x(FRAC_PI_2));
    wheel.with_normals()
}

/// The rear half for −1, and the front half for 1.
pub fn shadow(end: f32) -> Shape {
    let mut half = Shape::default();
    half.strip(
        &[0.0, 2.5, 3.3].map(|x| Vec3::new(x, 0.0, if x > 3.0 { 1.1 } else { 1.75 })),
        &[0.0, 2.5, 3.3].map(|x| Vec3::new(x, 0.0, if x > 3.0 { -1.1 } else { -1.75 })),
        |_| BLACK,
    );
    let mut shadow = Shape::default();
    shadow.add(&half, Affine3A::from_scale(Vec3::new(end, 1.0, 1.0)));
    shadow
}
