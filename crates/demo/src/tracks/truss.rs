use glam::Vec3;
use podium_builder::shape::Shape;

use super::skins::LATTICE;

/// A square lattice mast from `base` along `step`, which is one bay.
pub fn truss(shape: &mut Shape, base: Vec3, step: Vec3, bays: usize, taper: f32) {
    let (first, second) = if step.y == 0.0 { (Vec3::X, Vec3::Y) } else { (Vec3::X, Vec3::Z) };
    let ring = |bay: usize| {
        let half = step.length() / 2.0 * (1.0 - taper * bay as f32 / bays as f32);
        [(-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)]
            .map(|(a, b)| base + step * bay as f32 + (first * a + second * b) * half)
    };
    for bay in 0..bays {
        shape.strip(&ring(bay), &ring(bay + 1), |_| LATTICE);
    }
}
