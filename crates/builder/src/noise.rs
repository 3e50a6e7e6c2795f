//! Repeatable irregularity, for textures, hills and dents.

use glam::{FloatExt, Vec2};

/// From 0 to 1, and unrelated for any two cells.
pub fn hash(x: i32, y: i32, seed: u32) -> f32 {
    let mixed = (x as u32).wrapping_mul(0x9E37_79B1)
        ^ (y as u32).wrapping_mul(0x85EB_CA6B)
        ^ seed.wrapping_mul(0xC2B2_AE35);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2C1B_3C6D);
    ((mixed ^ mixed >> 13).wrapping_mul(0x297A_2D39) >> 8) as f32 / (1 << 24) as f32
}

/// Smooth from 0 at `from` to 1 at `to`.
pub fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Blotches from 0 to 1 that repeat with the unit square. `cells` of the coarsest fit across and
/// down it, and are powers of two.
pub fn blotches(point: Vec2, cells: [i32; 2], octaves: u32, seed: u32) -> f32 {
    let octave = |octave: u32| {
        let [across, down] = cells.map(|count| count << octave);
        let scaled = point * Vec2::new(across as f32, down as f32);
        let (cell, within) =
            (scaled.floor().as_ivec2(), scaled.fract_gl().map(|share| ramp(0.0, 1.0, share)));
        let at = |x: i32, y: i32| {
            hash((cell.x + x) & (across - 1), (cell.y + y) & (down - 1), seed + octave)
        };
        (at(0, 0).lerp(at(1, 0), within.x).lerp(at(0, 1).lerp(at(1, 1), within.x), within.y) - 0.5)
            * (0..octave).fold(1.0, |weight, _| 0.58 * weight)
    };
    (0.5 + 0.7 * (0..octaves).map(octave).sum::<f32>()).clamp(0.0, 1.0)
}

/// A random number in a range.
pub fn between(random: &mut fastrand::Rng, least: f32, most: f32) -> f32 {
    least + (most - least) * random.f32()
}
