//! Pit zones from the faces of a pit lane.

use glam::{Vec2, Vec3, Vec3Swizzles};
use podium_formats::Fx;
use podium_formats::scenery::PitZone;
use podium_formats::track::World;
use podium_model::axes;

/// A rectangle stands for faces that fill this share of it.
const MIN_FILL: f32 = 0.88;
/// Every car is tested against every zone, so a lane is halved no more often.
const MAX_HALVINGS: usize = 6;
const HEIGHT: f32 = 8.0;
const REPAIR_SECONDS: f32 = 3.5;

pub(crate) fn zone(corners: [Vec3; 4], height: f32) -> PitZone {
    PitZone {
        corners: corners.map(axes::stored_vector),
        centre: axes::stored_vector(corners.iter().sum::<Vec3>() / 4.0),
        height: Fx::nearest(height),
        size: Fx::nearest(corners[0].distance(corners[2]) / 2.0),
    }
}

/// Adds zones that cover some triangles, seen from above.
pub(crate) fn add(world: &mut World, mut triangles: Vec<[Vec3; 3]>) {
    triangles.retain(|own| area(own) > 1e-3);
    if triangles.is_empty() {
        return;
    }
    if !world.pits.is_present() {
        world.pits.name = "PITS".into();
        world.pits.repair_seconds = Fx::nearest(REPAIR_SECONDS);
    }
    cover(&mut triangles, MAX_HALVINGS, &mut world.pits.zones);
}

fn area([a, b, c]: &[Vec3; 3]) -> f32 {
    (*b - *a).xz().perp_dot((*c - *a).xz()).abs() / 2.0
}

/// The low and the high corner of their box, in axes whose first is `way`.
fn extent(triangles: &[[Vec3; 3]], way: Vec2) -> (Vec2, Vec2) {
    let points =
        triangles.iter().flatten().map(|own| Vec2::new(own.xz().dot(way), way.perp_dot(own.xz())));
    points.fold((Vec2::INFINITY, Vec2::NEG_INFINITY), |(low, high), own| {
        (low.min(own), high.max(own))
    })
}

fn cover(triangles: &mut [[Vec3; 3]], halvings: usize, zones: &mut Vec<PitZone>) {
    let sampled = triangles.iter().step_by(triangles.len().div_ceil(16));
    let edges = sampled.flat_map(|&[a, b, c]| [b - a, c - b, a - c]);
    let size = |way: Vec2| {
        let (low, high) = extent(triangles, way);
        high - low
    };
    let ways = edges.filter_map(|edge| edge.xz().try_normalize());
    let way = ways.min_by_key(|&way| size(way).element_product().to_bits()).unwrap_or(Vec2::X);
    let ((low, high), size) = (extent(triangles, way), size(way));
    let is_filled = triangles.iter().map(area).sum::<f32>() >= MIN_FILL * size.element_product();
    if let [[a, b, c]] = *triangles {
        zones.push(zone([a, b, c, c.midpoint(a)], HEIGHT));
    } else if is_filled || halvings == 0 {
        let corner = |own: Vec2| {
            let place = way.rotate(own);
            let points = triangles.iter().flatten();
            let nearest = points.min_by_key(|point| point.xz().distance(place).to_bits());
            Vec3::new(place.x, nearest.map_or(0.0, |point| point.y), place.y)
        };
        let corners = [low, Vec2::new(high.x, low.y), high, Vec2::new(low.x, high.y)];
        zones.push(zone(corners.map(corner), HEIGHT));
    } else {
        let along = if size.x > size.y { way } else { way.perp() };
        let place = |own: &[Vec3; 3]| own.iter().sum::<Vec3>().xz().dot(along);
        triangles.sort_by(|a, b| place(a).total_cmp(&place(b)));
        // An even count keeps the two triangles of a quad together.
        let half = (triangles.len() / 4 * 2).max(1);
        let (first, second) = triangles.split_at_mut(half);
        cover(first, halvings - 1, zones);
        cover(second, halvings - 1, zones);
    }
}
