//! Buildings and formations, and their places beside the road.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles};

use super::design::Design;
use super::layout::Layout;
use super::machines::{Machine, Placed};
use super::pages::{ADVERTS, CONCRETE, FACADES, LAMP, MELT, NEON, PLATES, ROCK, STEEL, STRIPED};
use super::roadside::truss;
use super::{Site, terrain};
use crate::noise::between;
use crate::shape::{Shape, Skin};

const TRIES: usize = 520;
/// Foundations reach this far down, for uneven ground.
const FOOT: f32 = -9.0;

/// It stands on its origin, and shows its −x side to the road.
pub struct Landmark {
    shape: Shape,
    radius: f32,
    machine: Option<(Machine, Vec3)>,
}

pub type Builder = fn(&mut Rng) -> Landmark;

pub fn scatter(site: &mut Site, design: &Design, layout: &Layout, random: &mut Rng) {
    let mut taken: Vec<(Vec2, f32)> = Vec::new();
    for _ in 0..TRIES {
        let Landmark { shape, radius, machine } =
            design.place.landmarks[random.usize(..design.place.landmarks.len())](random);
        let (ring, side) = (
            &layout.rings[random.usize(..layout.rings.len())],
            if random.bool() { 1.0 } else { -1.0 },
        );
        let point = ring
            .at(
                ring.middle()
                    + side * (ring.half_width() + radius + 8.0 + 210.0 * random.f32().powi(2)),
                0.0,
            )
            .xz();
        let by_tunnel =
            layout.rings.iter().any(|ring| ring.in_tunnel && ring.clearance(point) < radius + 45.0);
        if by_tunnel
            || layout.clearance(point) < radius + 7.0
            || taken.iter().any(|(other, room)| other.distance(point) < radius + room)
        {
            continue;
        }
        let heights = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
            .map(|way| terrain::height(design, layout, point + way * radius).0);
        let (lowest, highest) = (
            heights.into_iter().fold(f32::MAX, f32::min),
            heights.into_iter().fold(f32::MIN, f32::max),
        );
        if highest - lowest > -FOOT {
            continue;
        }
        taken.push((point, radius + if design.place.is_city() { 2.0 } else { 22.0 }));
        let away = ring.forward.cross(Vec3::Y) * side;
        let placement = Affine3A::from_rotation_translation(
            Quat::from_rotation_y(-away.xz().to_angle()),
            Vec3::new(point.x, lowest + 1.0, point.y),
        );
        site.shape.add(&shape, placement);
        site.machines.extend(machine.map(|(machine, at)| Placed {
            machine,
            placement: placement * Affine3A::from_translation(at),
        }));
    }
}

fn turned(outline: &[(f32, f32)], sides: usize, skin: impl Fn(usize) -> Skin) -> Landmark {
    let mut shape = Shape::default();
    shape.lathe(Vec3::ZERO, sides, outline, |tier, side| skin(tier).cell(side, sides / 2, 0, 1));
    Landmark { shape, radius: outline[0].0, machine: None }
}

pub fn tank(random: &mut Rng) -> Landmark {
    let (radius, height) = (between(random, 11.0, 22.0), between(random, 16.0, 30.0));
    turned(
        &[(radius, FOOT), (radius, height), (radius - 0.6, height + 0.1), (0.0, height + 4.0)],
        16,
        |tier| if tier == 0 { PLATES } else { STEEL },
    )
}

pub fn chimney(random: &mut Rng) -> Landmark {
    let tier = between(random, 24.0, 42.0);
    let outline = [
        (7.0, FOOT),
        (5.6, tier),
        (4.6, 2.0 * tier),
        (3.8, 3.0 * tier),
        (4.4, 3.0 * tier + 2.0),
        (0.0, 3.0 * tier + 9.0),
    ];
    turned(&outline, 8, |tier| [CONCRETE.smooth(), CONCRETE.smooth(), STRIPED, STEEL, MELT][tier])
}

pub fn cooling_tower(_: &mut Rng) -> Landmark {
    let outline =
        [(34.0, FOOT), (27.0, 20.0), (21.5, 46.0), (20.0, 68.0), (22.0, 88.0), (0.0, 84.0)];
    turned(&outline, 16, |tier| {
        [CONCRETE.smooth(), CONCRETE.smooth(), CONCRETE.smooth(), STRIPED, STEEL][tier]
    })
}

pub fn dome(random: &mut Rng) -> Landmark {
    let radius = between(random, 14.0, 26.0);
    let outline =
        [(1.0, FOOT / radius), (1.0, 0.3), (0.98, 0.36), (0.86, 0.8), (0.52, 1.16), (0.0, 1.3)]
            .map(|(out, up)| (out * radius, up * radius));
    turned(&outline, 12, |tier| [PLATES, NEON, CONCRETE, CONCRETE, CONCRETE][tier])
}

pub fn refinery(random: &mut Rng) -> Landmark {
    let mut shape = Shape::default();
    shape.block(Vec3::Y * FOOT, Vec3::new(22.0, 19.0, 38.0), PLATES.cell(0, 2, 0, 1), STEEL);
    for z in [-12.0, 0.0, 12.0] {
        let (radius, height) = (between(random, 2.5, 4.5), between(random, 32.0, 70.0));
        let outline = [
            (radius, 10.0),
            (radius, 0.6 * height),
            (radius + 1.8, 0.6 * height),
            (radius + 1.8, 0.6 * height + 1.0),
            (radius, 0.6 * height + 1.0),
            (radius, height),
            (0.0, height + 2.5),
        ];
        shape.lathe(Vec3::Z * z, 8, &outline, |tier, side| {
            [PLATES, STEEL, LAMP, STEEL, PLATES, STEEL][tier].cell(side, 8, 0, 1)
        });
        shape.pipe(Vec3::new(0.0, 0.8 * height, z), Vec3::new(-9.0, 10.0, z + 4.0), 0.7, 4, STEEL);
    }
    shape.pipe(Vec3::new(0.0, 26.0, -12.0), Vec3::new(0.0, 26.0, 12.0), 1.1, 6, STRIPED);
    Landmark { shape, radius: 22.0, machine: None }
}

pub fn derrick(_: &mut Rng) -> Landmark {
    let mut shape = Shape::default();
    truss(&mut shape, Vec3::Y * FOOT, Vec3::Y * 13.0, 6, 0.8);
    shape.block(Vec3::Y * (FOOT + 78.0), Vec3::splat(2.6), NEON, NEON);
    Landmark { shape, radius: 9.0, machine: None }
}

pub fn pump(_: &mut Rng) -> Landmark {
    let mut shape = Shape::default();
    shape.block(Vec3::Y * FOOT, Vec3::new(9.0, 12.0, 30.0), CONCRETE, CONCRETE);
    truss(&mut shape, Vec3::Y * 3.0, Vec3::Y * 7.0, 3, 0.7);
    Landmark { shape, radius: 17.0, machine: Some((Machine::Pump, Vec3::Y * 24.0)) }
}

pub fn turbine(_: &mut Rng) -> Landmark {
    let mut landmark = turned(&[(3.2, FOOT), (2.8, 14.0), (1.5, 62.0)], 8, |tier| {
        [STRIPED, CONCRETE.smooth()][tier]
    });
    landmark.shape.block(
        Vec3::Y * 61.0,
        Vec3::new(9.0, 4.0, 4.0),
        PLATES.cell(0, 4, 0, 2),
        CONCRETE,
    );
    Landmark {
        radius: 8.0,
        machine: Some((Machine::Rotor, Vec3::new(-5.0, 63.0, 0.0))),
        ..landmark
    }
}

pub fn spires(random: &mut Rng) -> Landmark {
    let (mut shape, size) = (Shape::default(), between(random, 0.6, 1.7));
    for count in 0..5 {
        let (mut spire, height) = (Shape::default(), size * between(random, 14.0, 46.0));
        let outline = [(0.1 * height, FOOT), (0.13 * height, 0.7 * height), (0.0, height)];
        spire.lathe(Vec3::ZERO, 5, &outline, |tier, side| {
            ROCK.cell(side, 5, count + tier, 6).with(podium_formats::mesh::Face::CHROME)
        });
        let lean =
            Quat::from_rotation_y(random.f32() * TAU) * Quat::from_rotation_z(0.11 * count as f32);
        shape.add(
            &spire,
            Affine3A::from_rotation_translation(lean, lean * Vec3::NEG_X * count as f32),
        );
    }
    Landmark { shape, radius: 13.0 * size, machine: None }
}

pub fn tower(random: &mut Rng) -> Landmark {
    const STOREY: f32 = 46.0;
    let (mut shape, style, storeys) =
        (Shape::default(), random.usize(..4), random.usize(1..6) + random.usize(..2));
    let mut size = Vec3::new(between(random, 28.0, 44.0), STOREY, between(random, 28.0, 44.0));
    let radius = size.xz().length() / 2.0;
    if random.bool() && storeys > 1 {
        let advert = Skin { animated: random.bool(), ..ADVERTS.cell(0, 1, random.usize(..3), 3) };
        shape.board(
            Vec3::new(-size.x / 2.0 - 0.8, between(random, 44.0, 72.0), 0.0),
            size.z,
            size.z / 4.0,
            advert,
        );
    }
    for storey in 0..storeys {
        let base = Vec3::Y * (storey as f32 * STOREY - 1.0);
        shape.block(base, size, FACADES.cell(style, 2, style / 2, 2), STEEL);
        if storey + 1 == storeys || random.u8(..4) == 0 {
            shape.block(
                base + Vec3::Y * STOREY,
                (size + 0.8).with_y(1.2),
                [NEON, MELT, STEEL, LAMP][style],
                STEEL,
            );
            size *= Vec3::new(0.78, 1.0, 0.78);
        }
    }
    shape.lathe(
        Vec3::Y * storeys as f32 * STOREY,
        3,
        &[(0.9, 0.0), (0.0, between(random, 4.0, 34.0))],
        |_, _| STEEL,
    );
    Landmark { shape, radius, machine: None }
}

/// A ventilation plant with a great fan.
pub fn plant(_: &mut Rng) -> Landmark {
    let (mut shape, mut duct) = (Shape::default(), Shape::default());
    shape.block(Vec3::NEG_Y, Vec3::new(24.0, 84.0, 56.0), FACADES.cell(1, 2, 1, 2), STEEL);
    duct.lathe(
        Vec3::ZERO,
        16,
        &[(26.0, 0.0), (26.0, 5.0), (24.5, 5.0), (24.5, 0.5), (0.0, 0.5)],
        |tier, _| [STEEL, NEON, STEEL, MELT][tier],
    );
    shape.add(
        &duct,
        Affine3A::from_rotation_translation(
            Quat::from_rotation_z(TAU / 4.0),
            Vec3::new(-12.0, 55.0, 0.0),
        ),
    );
    Landmark { shape, radius: 32.0, machine: Some((Machine::Rotor, Vec3::new(-15.0, 55.0, 0.0))) }
}
