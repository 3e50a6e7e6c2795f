//! The land around the road, as a grid of heights.

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};
use podium_builder::noise::{blotches, hash, ramp};
use podium_builder::shape::{Shape, Skin, UPRIGHT};
use podium_formats::mesh::Face;
use podium_model::Powers;
use podium_model::guesses::OFF_ROAD;
use podium_model::polygon;

use super::design::Design;
use super::layout::Layout;
use super::places::Lake;
use super::skins::{GROUND, LAKE, ROCK};

pub const STREET_LEVEL: f32 = -24.0;
/// The land reaches this far from the road.
const REACH: f32 = 420.0;
/// The rock's picture is laid on by height, so that its strata are level.
/// It repeats twice down its tile, once in this height.
const STRATA: f32 = 60.0;

/// Of ground that can be driven on, slowly.
pub const OFF_ROAD_FLAGS: u32 = Face::ROAD | (OFF_ROAD as u32) << Face::SURFACE_SHIFT;

fn cell_size(design: &Design) -> f32 {
    if design.place.is_city() { 110.0 } else { 30.0 }
}

/// The ground's height, and how far the point is from the road.
pub fn height(design: &Design, layout: &Layout, point: Vec2) -> (f32, f32) {
    let (mut clearance, mut under_road, mut level) = (f32::INFINITY, f32::INFINITY, Vec2::ZERO);
    for ring in layout.rings.iter().filter(|ring| !ring.in_loop) {
        let apart = ring.clearance(point);
        clearance = clearance.min(apart);
        level += Vec2::new(ring.centre.y, 1.0) / (apart.max(0.0) + 20.0).squared().squared();
        // No cell that reaches under the road may have a corner above it.
        if apart < 1.2 * cell_size(design) {
            let lower_edge = ring.at(ring.main[0], 0.0).y.min(ring.at(ring.side[1], 0.0).y);
            under_road =
                under_road.min(lower_edge - if ring.from_jump.abs() < 12.0 { 26.0 } else { 1.0 });
        }
    }
    let Some(relief) = design.place.relief else { return (STREET_LEVEL, clearance) };
    let land = level.x / level.y + relief(clearance, point)
        - 120.0 * ramp(REACH - 110.0, REACH, clearance);
    let Some(lake) = design.place.lake else { return (land.min(under_road), clearance) };
    let share = if lake == Lake::Water { 0.62 } else { 0.52 };
    let basin = ramp(share + 0.05, share - 0.05, blotches(point / 4096.0, [16; 2], 2, 28));
    let sunk = basin * ramp(-12.0, 14.0, clearance) * ramp(300.0, 220.0, clearance);
    (land.lerp(layout.lake_level - 4.0, sunk).min(under_road), clearance)
}

pub fn raise(shape: &mut Shape, design: &Design, layout: &Layout) {
    let size = cell_size(design);
    let (low, high) =
        polygon::bounds(layout.rings.iter().map(|ring| ring.centre)).unwrap_or_default();
    let (origin, cells) =
        (low.xz() - REACH, (((high - low).xz() + 2.0 * REACH) / size).ceil().as_uvec2());
    let (columns, rows) = (cells.x as usize, cells.y as usize);
    let vertex = |index: usize| {
        let (x, z) = ((index % (columns + 1)) as i32, (index / (columns + 1)) as i32);
        let jitter = Vec2::new(hash(x, z, 1), hash(x, z, 2))
            * if design.place.is_city() { 0.0 } else { 0.25 };
        let point = origin + (Vec2::new(x as f32, z as f32) + jitter) * size;
        let (y, clearance) = height(design, layout, point);
        (Vec3::new(point.x, y, point.y), clearance)
    };
    let level = layout.lake_level;
    let vertices: Vec<_> = (0..(columns + 1) * (rows + 1)).map(vertex).collect();
    for (x, z) in (0..rows).flat_map(|z| (0..columns).map(move |x| (x, z))) {
        let corners = [(0, 1), (1, 1), (1, 0), (0, 0)]
            .map(|(right, down)| vertices[(z + down) * (columns + 1) + x + right]);
        if corners.iter().all(|(_, clearance)| *clearance > REACH) {
            continue;
        }
        let points = corners.map(|(point, _)| point);
        if let Some(lake) = design.place.lake.filter(|_| points.iter().any(|point| point.y < level))
        {
            let skin = Skin {
                glows: lake == Lake::Lava,
                mirrors: lake != Lake::Lava,
                ..LAKE.cell(x, 4, z, 4)
            };
            shape.quad(points.map(|point| point.with_y(level)), skin);
            if points.iter().all(|point| point.y < level) {
                continue;
            }
        }
        let flags = if design.place.is_open { OFF_ROAD_FLAGS } else { 0 };
        let normal = (points[2] - points[0]).cross(points[3] - points[1]).normalize();
        if normal.y > 0.86 {
            shape.quad(
                points,
                if design.place.is_city() { GROUND } else { GROUND.cell(x, 2, z, 2).with(flags) },
            );
        } else {
            let (along, cell) = if normal.z.abs() > normal.x.abs() { (0, x) } else { (1, z) };
            let top = (points.iter().map(|point| point.y).fold(f32::MIN, f32::max) / STRATA).ceil()
                * STRATA;
            let uv = std::array::from_fn(|at| {
                Vec2::new(UPRIGHT[at][along], (top - points[at].y) / STRATA / 2.0)
            });
            shape.mapped_quad(points, uv, ROCK.cell(cell, 4, 0, 1).with(flags));
        }
    }
}
