//! Each place's lamps and arches, in a frame with x along the road and z to its right.

use std::f32::consts::PI;

use glam::{Vec3, Vec3Swizzles};
use podium_builder::noise::hash;
use podium_builder::shape::{Shape, Skin};
use podium_formats::mesh::Face;

use super::roadside::{GANTRY_HEIGHT, GIRDER, frame};
use super::skins::{CONCRETE, LAMP, MELT, NEON, PLATES, ROCK, STEEL, STRIPED, TIMBER};

/// For the left (−1) or the right of the road. It also gives where its light is.
pub type Lamp = fn(f32) -> (Shape, Vec3);
/// Over a road that reaches so far each way.
pub type Arch = fn(f32) -> Shape;

pub fn street_lamp(side: f32) -> (Shape, Vec3) {
    let (mut post, top, head) =
        (Shape::default(), Vec3::Y * 15.0, Vec3::new(0.0, 17.0, -side * 6.0));
    post.pipe(Vec3::ZERO, top, 0.35, 4, STEEL);
    post.pipe(top, head, 0.3, 4, STEEL);
    post.block(head - Vec3::new(0.0, 0.3, side * 1.5), Vec3::new(1.3, 0.6, 4.0), LAMP, LAMP);
    (post, head - Vec3::new(0.0, 2.0, side * 4.0))
}

pub fn power_pole(side: f32) -> (Shape, Vec3) {
    let (mut pole, light) = (Shape::default(), Vec3::new(0.0, 12.0, -side * 1.4));
    pole.pipe(Vec3::Y * -4.0, Vec3::Y * 19.0, 0.4, 5, TIMBER);
    for height in [15.5, 17.5] {
        pole.pipe(Vec3::new(0.0, height, -3.2), Vec3::new(0.0, height, 3.2), 0.22, 4, TIMBER);
    }
    pole.block(light, Vec3::new(0.9, 0.5, 1.6), LAMP, STEEL);
    (pole, light)
}

pub fn beacon(_: f32) -> (Shape, Vec3) {
    let mut pole = Shape::default();
    pole.pipe(Vec3::Y * -3.0, Vec3::Y * 8.0, 0.3, 4, STRIPED);
    pole.block(Vec3::Y * 8.0, Vec3::new(0.8, 1.2, 0.8), NEON, STEEL);
    (pole, Vec3::Y * 8.0)
}

pub fn brazier(_: f32) -> (Shape, Vec3) {
    let mut pillar = Shape::default();
    let outline = [(1.1, -4.0), (0.7, 5.0), (1.7, 6.4), (1.2, 6.5), (0.5, 8.6), (0.0, 10.0)];
    pillar.lathe(Vec3::ZERO, 6, &outline, |tier, _| [CONCRETE, STEEL, MELT, LAMP, NEON][tier]);
    (pillar, Vec3::Y * 9.0)
}

pub fn lantern(side: f32) -> (Shape, Vec3) {
    let mut post = Shape::default();
    let route = [(-6.0, 0.6), (6.0, 0.0), (10.0, -1.2), (10.6, -3.6)]
        .map(|(y, z)| Vec3::new(0.0, y, z * side));
    route.windows(2).for_each(|leg| post.pipe(leg[0], leg[1], 0.3, 4, TIMBER));
    post.block(route[3] - Vec3::Y * 1.7, Vec3::new(1.0, 1.4, 1.0), LAMP, TIMBER);
    (post, route[3] - Vec3::Y * 2.0)
}

pub fn floodlight(side: f32) -> (Shape, Vec3) {
    let mut mast = Shape::default();
    mast.pipe(Vec3::Y * -3.0, Vec3::Y * 24.0, 0.45, 6, CONCRETE);
    for ahead in [-1.6, 0.0, 1.6] {
        mast.block(Vec3::new(ahead, 23.0, -side * 0.6), Vec3::new(1.2, 2.2, 0.7), LAMP, STEEL);
    }
    (mast, Vec3::new(0.0, 16.0, -side * 5.0))
}

pub fn marker_flag(side: f32) -> (Shape, Vec3) {
    let mut pole = Shape::default();
    pole.pipe(Vec3::Y * -3.0, Vec3::Y * 7.0, 0.12, 3, TIMBER);
    let corners = [(5.0, 0.0), (6.0, 3.0), (6.0, 3.0), (7.0, 0.0)];
    pole.quad(
        corners.map(|(y, z)| Vec3::new(0.0, y, z * side)),
        STRIPED.cell(0, 1, 0, 4).with(Face::TWO_SIDED),
    );
    (pole, Vec3::Y * 6.0)
}

pub fn pipe_bridge(span: f32) -> Shape {
    let mut shape = frame(span);
    for (ahead, radius, skin) in
        [(-3.0, 2.2, PLATES), (1.5, 1.3, STEEL.smooth()), (4.5, 1.0, STEEL.smooth())]
    {
        let (height, reach) = (GANTRY_HEIGHT + GIRDER + radius, span + 8.0);
        let route =
            [(-14.0, -reach - 14.0), (height, -reach), (height, reach), (-14.0, reach + 14.0)]
                .map(|(y, z)| Vec3::new(ahead, y, z));
        for leg in route.windows(2) {
            shape.pipe(
                leg[0] - (leg[1] - leg[0]).normalize() * radius * 0.6,
                leg[1] + (leg[1] - leg[0]).normalize() * radius * 0.6,
                radius,
                8,
                skin,
            );
        }
    }
    shape
}

pub fn hoops(span: f32) -> Shape {
    let mut shape = Shape::default();
    for ahead in [-9.0, 0.0, 9.0] {
        let route =
            [(-3.0, -0.92), (12.0, -1.1), (22.0, -0.65), (22.0, 0.65), (12.0, 1.1), (-3.0, 0.92)]
                .map(|(y, z)| Vec3::new(ahead, y, z * span));
        for leg in route.windows(2) {
            shape.pipe(leg[0], leg[1], 0.45, 4, if ahead == 0.0 { LAMP } else { NEON });
        }
    }
    shape
}

/// A rough bow that is thickest at its feet.
fn bow(shape: &mut Shape, span: f32, ahead: f32, thickness: f32, skin: Skin) {
    let point = |step: i32| {
        let way = glam::Vec2::from_angle(PI * (step as f32 - 1.0) / 8.0);
        let wander = 3.0 * (hash(step, ahead as i32, 7) - 0.5);
        (way * glam::Vec2::new(1.25 * span + 2.0 * thickness, 24.0 + thickness + wander))
            .extend(ahead + wander)
            .zyx()
    };
    for step in 0..10 {
        let (from, to) = (point(step), point(step + 1));
        let radius = thickness * (0.7 + 0.1 * (step as f32 - 4.5).abs());
        shape.pipe(
            from.lerp(to, -0.12),
            to.lerp(from, -0.12),
            radius,
            6,
            skin.cell(step as usize, 4, 0, 2),
        );
    }
}

pub fn rock_arch(span: f32) -> Shape {
    let mut shape = Shape::default();
    bow(&mut shape, span, 0.0, 5.0, ROCK);
    shape
}

pub fn ice_arches(span: f32) -> Shape {
    let mut shape = Shape::default();
    for ahead in [-14.0, 0.0, 14.0] {
        bow(&mut shape, span, ahead, 2.6, ROCK.with(Face::CHROME));
    }
    shape
}

pub fn roots(span: f32) -> Shape {
    let mut shape = Shape::default();
    for (ahead, thickness) in [(-11.0, 1.0), (-3.0, 1.8), (8.0, 1.2)] {
        bow(&mut shape, span, ahead, thickness, TIMBER);
    }
    shape
}

pub fn walkway(span: f32) -> Shape {
    let mut shape = frame(span);
    shape.block(
        Vec3::Y * (GANTRY_HEIGHT + GIRDER),
        Vec3::new(7.0, 5.0, 2.0 * span + 8.0),
        PLATES,
        CONCRETE,
    );
    shape
}
