//! The simple solids that everything is assembled from.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec3};

use crate::shape::{Shape, Skin};

impl Shape {
    /// A box that stands on `base`.
    pub fn block(&mut self, base: Vec3, size: Vec3, sides: Skin, ends: Skin) {
        let ring = |y: f32| {
            [(-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)]
                .map(|(x, z)| base + Vec3::new(x / 2.0, y, z / 2.0) * size)
        };
        let (low, high) = (ring(0.0), ring(1.0));
        self.strip(&low, &high, |_| sides);
        self.quad([high[0], high[1], high[2], high[3]], ends);
        self.quad([low[3], low[2], low[1], low[0]], ends);
    }

    /// Turns an outline of radii and heights, from the bottom up, about the vertical through `base`.
    pub fn lathe(
        &mut self,
        base: Vec3,
        sides: usize,
        outline: &[(f32, f32)],
        skin: impl Fn(usize, usize) -> Skin,
    ) {
        let ring = |(radius, height): (f32, f32)| -> Vec<Vec3> {
            (0..=sides)
                .map(|side| {
                    base + Quat::from_rotation_y((side % sides) as f32 / sides as f32 * TAU)
                        * Vec3::new(0.0, height, radius)
                })
                .collect()
        };
        for (tier, pair) in outline.windows(2).enumerate() {
            self.strip(&ring(pair[0]), &ring(pair[1]), |side| skin(tier, side));
        }
    }

    /// A tube, with the tile repeated along it.
    pub fn pipe(&mut self, from: Vec3, to: Vec3, radius: f32, sides: usize, skin: Skin) {
        let length = from.distance(to);
        let pieces = (length / (8.0 * radius).max(12.0)).ceil();
        let outline: Vec<_> =
            (0..=pieces as usize).map(|piece| (radius, length * piece as f32 / pieces)).collect();
        let mut tube = Self::default();
        tube.lathe(Vec3::ZERO, sides, &outline, |_, side| skin.cell(side, sides, 0, 1));
        self.add(
            &tube,
            Affine3A::from_rotation_translation(
                Quat::from_rotation_arc(Vec3::Y, (to - from) / length),
                from,
            ),
        );
    }

    /// A picture that faces −x, and so a car that comes along +x. `base` is under its middle.
    pub fn board(&mut self, base: Vec3, width: f32, height: f32, skin: Skin) {
        self.quad(
            [(-0.5, 0.0), (0.5, 0.0), (0.5, 1.0), (-0.5, 1.0)]
                .map(|(z, y)| base + Vec3::new(0.0, y * height, z * width)),
            skin,
        );
    }

    /// Two pictures back to back, so that both read the right way round.
    pub fn sign(&mut self, base: Vec3, width: f32, height: f32, skin: Skin) {
        self.board(base - Vec3::X * 0.3, width, height, skin);
        self.board(base + Vec3::X * 0.3, -width, height, skin);
    }
}
