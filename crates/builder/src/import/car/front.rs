//! Which end of a car is its front.

use glam::Vec3;
use heck::ToSnakeCase;
use podium_model::polygon;

use super::pieces::{Piece, bounds};
use super::wheels::Wheel;
use crate::import::scene::Scene;

const FRONT: [&str; 15] = [
    "front",
    "fl",
    "fr",
    "lf",
    "rf",
    "head",
    "headlight",
    "headlights",
    "headlamp",
    "grille",
    "grill",
    "hood",
    "bonnet",
    "windshield",
    "windscreen",
];
const REAR: [&str; 15] = [
    "rear",
    "back",
    "bl",
    "br",
    "rl",
    "rr",
    "lr",
    "lb",
    "rb",
    "tail",
    "taillight",
    "taillights",
    "spoiler",
    "exhaust",
    "trunk",
];
/// Less evidence than this is a guess.
pub(super) const SURE: f32 = 0.3;

/// 1 for a name that speaks of the front, and −1 for the rear.
fn end_named(name: &str) -> f32 {
    let snake = name.to_snake_case();
    let words =
        snake.split('_').map(|word| word.trim_end_matches(|letter: char| letter.is_ascii_digit()));
    words
        .map(|word| f32::from(FRONT.contains(&word)) - f32::from(REAR.contains(&word)))
        .sum::<f32>()
        .clamp(-1.0, 1.0)
}

/// Positive if a car that lies along X faces +X.
pub(super) fn evidence(scene: &Scene, pieces: &[Piece], wheels: &[Wheel; 4]) -> f32 {
    let (low, high) = bounds(pieces);
    let (size, middle) = (high - low, low.midpoint(high));
    let (mut named, mut lean, mut tops) = ([0.0_f32; 2], 0.0, [low.y; 2]);
    for piece in pieces {
        let by_object = scene
            .lineage(piece.object)
            .map(|own| end_named(&scene.objects[own].name))
            .find(|own| *own != 0.0);
        let end = by_object
            .unwrap_or_else(|| end_named(&scene.materials[piece.triangles[0].material].name));
        let place = (piece.low.midpoint(piece.high).x - middle.x) / size.x;
        if end != 0.0 && place.abs() > 0.1 {
            named[usize::from(end * place > 0.0)] += 1.0;
        }
        for [a, b, c] in piece.triangles.iter().map(|own| own.corners.map(|corner| corner.position))
        {
            // A bonnet and a windscreen slope, where a tail drops.
            let area: Vec3 = (b - a).cross(c - a) / 2.0;
            lean += if area.y > 0.25 * area.length() { area.x } else { 0.0 };
        }
        for point in piece.points().filter(|own| (own.x - middle.x).abs() > 0.35 * size.x) {
            let top = &mut tops[usize::from(point.x > middle.x)];
            *top = top.max(point.y);
        }
    }
    let larger_behind: f32 =
        wheels.iter().map(|own| (middle.x - own.centre.x).signum() * own.radius).sum();
    4.0 * (named[1] - named[0]) / (named[0] + named[1]).max(1.0)
        + (4.0 * lean / (size.y * size.z)).clamp(-1.0, 1.0)
        + (2.0 * (tops[0] - tops[1]) / size.y).clamp(-1.0, 1.0)
        + (3.0 * larger_behind / wheels[0].radius).clamp(-1.0, 1.0)
        + by_the_cabin(pieces, low, high)
}

/// Of a saloon, whose two ends are equally low: its mirrors are ahead of its roof, and its bonnet
/// is longer than its boot.
fn by_the_cabin(pieces: &[Piece], low: Vec3, high: Vec3) -> f32 {
    let (size, middle) = (high - low, low.midpoint(high));
    let those = |is_one: &dyn Fn(&Vec3) -> bool| {
        polygon::bounds(pieces.iter().flat_map(Piece::points).filter(is_one))
    };
    let Some(roof) = those(&|own| own.y > high.y - 0.1 * size.y) else { return 0.0 };
    let roof = roof.0.midpoint(roof.1).x;
    let mirrors = those(&|own| (own.z - middle.z).abs() > 0.49 * size.z)
        .filter(|(from, to)| to.x - from.x < 0.1 * size.x && from.y > low.y + 0.3 * size.y)
        .map(|(from, to)| from.midpoint(to).x);
    // What sticks out at an end is a wing.
    let ahead = mirrors.filter(|own| (own - middle.x).abs() < 0.3 * size.x).unwrap_or(roof) - roof;
    (20.0 * ahead / size.x).clamp(-1.5, 1.5) + (4.0 * (middle.x - roof) / size.x).clamp(-0.3, 0.3)
}
