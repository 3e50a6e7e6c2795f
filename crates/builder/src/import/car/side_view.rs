//! A body that lies along X, seen from its side.

use glam::{Vec2, Vec3};

use super::pieces::{Piece, bounds};

pub(super) const COLUMNS: usize = 120;
pub(super) const ROWS: usize = 60;

/// Of one value for each column.
pub(super) fn median(mut values: Vec<f32>) -> f32 {
    *values.select_nth_unstable_by(COLUMNS / 2, f32::total_cmp).1
}

/// How far out the side reaches, by column and from the bottom up. It is 0 where there is nothing.
pub(super) fn side_view(pieces: &[Piece], low: Vec3, high: Vec3) -> Vec<[f32; ROWS]> {
    let (mut view, cells) =
        (vec![[0.0_f32; ROWS]; COLUMNS], Vec2::new(COLUMNS as f32, ROWS as f32));
    for triangle in pieces.iter().flat_map(|own| &own.triangles) {
        let corners = triangle.corners.map(|own| own.position);
        let [a, b, c] = corners.map(|own| ((own - low) / (high - low)).truncate() * cells - 0.5);
        let [from, to] = [a.min(b).min(c).ceil(), a.max(b).max(c).floor() + 1.0]
            .map(|own| own.as_uvec2().min(cells.as_uvec2()));
        for (column, row) in
            (from.x..to.x).flat_map(|column| (from.y..to.y).map(move |row| (column, row)))
        {
            let at = Vec2::new(column as f32, row as f32);
            let shares = Vec3::new(
                (b - at).perp_dot(c - at),
                (c - at).perp_dot(a - at),
                (a - at).perp_dot(b - at),
            );
            let shares = shares / shares.element_sum();
            if shares.cmpge(Vec3::splat(-1e-4)).all() {
                let side = shares.dot(corners.map(|own| own.z).into()) - low.z.midpoint(high.z);
                let cell = &mut view[column as usize][row as usize];
                *cell = cell.max(side.abs());
            }
        }
    }
    view
}

/// How high each column begins over the lowest point.
pub(super) fn undersides(pieces: &[Piece]) -> Vec<f32> {
    let (low, high) = bounds(pieces);
    let row = |column: &[f32; ROWS]| column.iter().position(|&own| own > 0.0).unwrap_or(ROWS);
    let height = |column| (high.y - low.y) * row(column) as f32 / ROWS as f32;
    side_view(pieces, low, high).iter().map(height).collect()
}
