//! Cutting a face along a line.

use super::scene::Vertex;

/// The part of a convex outline where `depth` is not negative.
pub(super) fn clipped(outline: &[Vertex], depth: impl Fn(&Vertex) -> f32) -> Vec<Vertex> {
    let mut kept = Vec::new();
    for (at, from) in outline.iter().enumerate() {
        let to = &outline[(at + 1) % outline.len()];
        if depth(from) >= 0.0 {
            kept.push(*from);
        }
        if depth(from) * depth(to) < 0.0 {
            let share = depth(from) / (depth(from) - depth(to));
            kept.push(Vertex {
                position: from.position.lerp(to.position, share),
                normal: from.normal.lerp(to.normal, share),
                uv: from.uv.lerp(to.uv, share),
                colour: from.colour.lerp(to.colour, share),
            });
        }
    }
    kept
}
