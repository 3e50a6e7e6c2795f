//! What grows or lies in the open country.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Vec2, Vec3};
use podium_builder::noise::between;
use podium_builder::shape::Shape;

use super::landmarks::{FOOT, Landmark};
use super::skins::{FOLIAGE, ROCK, TIMBER};

/// So many of a thing within a radius, each of its own size.
fn cluster(
    random: &mut Rng,
    count: usize,
    radius: f32,
    add: fn(&mut Shape, Vec3, f32),
) -> Landmark {
    let mut shape = Shape::default();
    for number in 0..count {
        let way = Vec2::from_angle(TAU * (number as f32 + 0.6 * random.f32()) / count as f32);
        let out = way * radius * between(random, 0.3, 0.9);
        add(&mut shape, Vec3::new(out.x, 0.0, out.y), between(random, 0.6, 1.3));
    }
    Landmark { shape, radius, machine: None }
}

pub fn pines(random: &mut Rng) -> Landmark {
    cluster(random, 4, 17.0, |shape, foot, size| {
        let outline = [(0.9, FOOT), (0.7, 9.0), (7.5, 8.0), (2.8, 20.0), (5.2, 19.5), (0.0, 38.0)];
        let outline = outline.map(|(out, up)| (out * size, if up < 0.0 { up } else { up * size }));
        shape.lathe(foot, 5, &outline, |tier, _| if tier == 0 { TIMBER } else { FOLIAGE });
    })
}

pub fn cacti(random: &mut Rng) -> Landmark {
    cluster(random, 2, 9.0, |shape, foot, size| {
        let mut limb = |from: Vec3, to: Vec3| {
            shape.pipe(foot + from * size, foot + to * size, 0.8 * size, 5, FOLIAGE)
        };
        limb(Vec3::Y * FOOT, Vec3::Y * 13.0);
        for elbow in [Vec3::new(0.0, 5.0, 3.0), Vec3::new(0.0, 7.0, -3.0)] {
            limb(elbow.with_z(0.0), elbow);
            limb(elbow - Vec3::Y * 0.6, elbow + Vec3::Y * 4.0);
        }
    })
}

pub fn boulders(random: &mut Rng) -> Landmark {
    cluster(random, 3, 10.0, |shape, foot, size| {
        let outline = [(4.0, FOOT), (5.0 * size, 2.0), (3.2 * size, 6.0 * size), (0.0, 7.0 * size)];
        shape.lathe(foot, 5, &outline, |tier, side| ROCK.cell(side, 5, tier, 6));
    })
}

pub fn mesa(random: &mut Rng) -> Landmark {
    let (mut shape, size) = (Shape::default(), between(random, 14.0, 30.0));
    let outline = [(1.0, FOOT / size), (0.62, 0.7), (0.55, 2.0), (0.66, 2.2), (0.0, 2.3)];
    shape.lathe(Vec3::ZERO, 7, &outline.map(|(out, up)| (out * size, up * size)), |tier, side| {
        ROCK.cell(side, 7, tier, 3)
    });
    Landmark { shape, radius: size, machine: None }
}
