//! Buildings and formations.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Affine3A, Quat, Vec3, Vec3Swizzles};
use podium_builder::noise::between;
use podium_builder::shape::{Shape, Skin};

use super::machines::AnimatedObject;
use super::skins::{ADVERTS, CONCRETE, FACADES, LAMP, MELT, NEON, PLATES, ROCK, STEEL, STRIPED};
use super::truss::truss;

/// Foundations reach this far down, for uneven ground.
pub const FOOT: f32 = -9.0;

/// It stands on its origin, and shows its −x side to the road.
pub struct Landmark {
    pub shape: Shape,
    pub radius: f32,
    pub machine: Option<(AnimatedObject, Vec3)>,
}

pub type Builder = fn(&mut Rng) -> Landmark;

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
    Landmark { shape, radius: 17.0, machine: Some((AnimatedObject::Pump, Vec3::Y * 24.0)) }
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
        machine: Some((AnimatedObject::Rotor, Vec3::new(-5.0, 63.0, 0.0))),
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
    Landmark {
        shape,
        radius: 32.0,
        machine: Some((AnimatedObject::Rotor, Vec3::new(-15.0, 55.0, 0.0))),
    }
}

/// A cluster of basalt columns.
pub fn columns(random: &mut Rng) -> Landmark {
    let (mut shape, tallest) = (Shape::default(), between(random, 22.0, 64.0));
    for count in 0..7 {
        let out = Quat::from_rotation_y(count as f32 * TAU / 6.0) * Vec3::X * 7.0;
        let (base, height) = match count {
            0 => (Vec3::ZERO, tallest),
            _ => (out, tallest * between(random, 0.25, 0.85)),
        };
        shape.lathe(base, 6, &[(4.0, FOOT), (4.0, height), (0.0, height + 0.4)], |tier, side| {
            ROCK.cell(side, 6, count + tier, 2)
        });
    }
    Landmark { shape, radius: 11.0, machine: None }
}

/// A small cone with lava in its mouth.
pub fn vent(random: &mut Rng) -> Landmark {
    let size = between(random, 12.0, 30.0);
    let outline = [(1.2, FOOT / size), (0.62, 0.45), (0.4, 0.8), (0.3, 1.05), (0.0, 0.95)]
        .map(|(out, up)| (out * size, up * size));
    turned(&outline, 10, |tier| [ROCK, ROCK, MELT, MELT][tier])
}

/// A growth on a stalk, which glows under its cap.
pub fn fungus(random: &mut Rng) -> Landmark {
    let (height, cap) = (between(random, 22.0, 78.0), between(random, 0.26, 0.42));
    let outline = [
        (0.13, FOOT / height),
        (0.06, 0.3),
        (0.05, 0.86),
        (cap, 0.8),
        (0.85 * cap, 0.93),
        (0.45 * cap, 1.03),
        (0.0, 1.06),
    ]
    .map(|(out, up)| (out * height, up * height));
    let skin = |tier| match tier {
        0 | 1 => CONCRETE.smooth(),
        2 => MELT,
        _ => ROCK.smooth(),
    };
    Landmark { radius: cap * height, ..turned(&outline, 12, skin) }
}

/// A ship on its launch pad.
pub fn rocket(random: &mut Rng) -> Landmark {
    let height = between(random, 90.0, 150.0);
    let outline = [
        (0.13, FOOT / height),
        (0.07, 0.14),
        (0.07, 0.55),
        (0.055, 0.62),
        (0.055, 0.82),
        (0.0, 1.0),
    ]
    .map(|(out, up)| (out * height, up * height));
    let mut landmark = turned(&outline, 12, |tier| [STEEL, PLATES, NEON, PLATES, STRIPED][tier]);
    truss(
        &mut landmark.shape,
        Vec3::new(0.14 * height, FOOT, 0.0),
        Vec3::Y * 0.09 * height,
        10,
        0.3,
    );
    Landmark { radius: 0.19 * height, ..landmark }
}
