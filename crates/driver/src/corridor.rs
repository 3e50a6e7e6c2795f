//! Which side of each thing on the road a line passes.
//!
//! Every node has a few openings. The cheapest chain of openings that overlap is found by dynamic
//! programming, so a line never changes sides halfway along a wall.

use podium_model::Powers;
use podium_race::Block;

use crate::node::Node;
use crate::openings::Openings;
use crate::tuning::{LINE, SURVEY};

/// One way past a node.
#[derive(Clone, Copy)]
struct Way {
    /// For a car's centre.
    span: (f32, f32),
    /// Of the cheapest chain that ends here, and the way before this one in it.
    cost: f32,
    from: usize,
}

/// Sets the corridors of all nodes but the first `fixed`.
pub(crate) fn fit<'a>(nodes: &mut [Node], fixed: usize, blocks: impl Iterator<Item = &'a Block>) {
    let fixed = fixed.max(1);
    if nodes.len() <= fixed {
        return;
    }
    let blocks = near_line(nodes, blocks);
    let start = nodes[fixed - 1].offset;
    let mut rows = vec![vec![Way { span: (start, start), cost: 0.0, from: 0 }]];
    for index in fixed..nodes.len() {
        let shift = shift(&nodes[index - 1], &nodes[index]);
        let mut row = ways(&nodes[index], &blocks);
        for way in &mut row {
            let before = rows[rows.len() - 1].iter().enumerate();
            let chains = before.map(|(from, before)| {
                let apart =
                    (way.span.0 + shift - before.span.1).max(before.span.0 - way.span.1 - shift);
                (from, before.cost + LINE.swerve_cost * apart.max(0.0).squared())
            });
            let (from, cost) = chains.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
            way.from = from;
            way.cost += cost;
        }
        rows.push(row);
    }
    let last = &rows[rows.len() - 1];
    let mut chosen =
        (0..last.len()).min_by(|&a, &b| last[a].cost.total_cmp(&last[b].cost)).unwrap_or(0);
    for (node, row) in nodes[fixed..].iter_mut().zip(&rows[1..]).rev() {
        node.corridor = row[chosen].span;
        chosen = row[chosen].from;
    }
    allow_for_length(nodes, fixed);
    keep_apart(nodes, fixed);
}

/// How far to the right of one station's trail the next one's lies. It jumps where trails join.
fn shift(before: &Node, node: &Node) -> f32 {
    let right = (before.station.right + node.station.right).normalize_or_zero();
    (node.station.point - before.station.point).dot(right)
}

fn near_line<'a>(nodes: &[Node], blocks: impl Iterator<Item = &'a Block>) -> Vec<Block> {
    let is_near = |block: &&Block| {
        nodes.iter().step_by(4).any(|node| block.is_within(45.0, node.station.point))
    };
    blocks.filter(is_near).copied().collect()
}

fn ways(node: &Node, blocks: &[Block]) -> Vec<Way> {
    let way = |span: (f32, f32), cost: f32| {
        let off_trail = (node.offset.clamp(span.0, span.1) - node.offset).abs();
        Way { span, cost: cost + off_trail, from: 0 }
    };
    let mut ways = Vec::new();
    // Loose props are steered round where that is easy, and else driven through.
    for (minds_loose, cost) in [(true, 0.0), (false, 2.0 * LINE.clearance)] {
        for &(left, right) in without(node, blocks, minds_loose).spans() {
            let lacking = (2.0 * LINE.clearance - (right - left)).max(0.0);
            let margin = LINE.clearance - lacking / 2.0;
            if right - left >= LINE.narrowest {
                let span = (left + margin, (right - margin).max(left + margin));
                ways.push(way(span, cost + LINE.narrowness_cost * lacking));
            }
        }
        if !blocks.iter().any(|block| block.is_loose) {
            break;
        }
    }
    ways.push(way((node.lean - LINE.clearance, node.lean + LINE.clearance), LINE.blockage_cost));
    ways
}

/// A node's openings, less the blocks that stand in them.
fn without(node: &Node, blocks: &[Block], minds_loose: bool) -> Openings {
    let station = &node.station;
    let mut openings = station.openings;
    for block in blocks.iter().filter(|block| minds_loose || !block.is_loose) {
        let apart = block.centre - station.point;
        let is_beside = apart.dot(station.forward()).abs()
            < block.reach(station.forward()) + 0.55 * SURVEY.spacing;
        let is_level = (apart.dot(station.up) - 1.0).abs() < block.reach(station.up) + 2.0;
        if is_beside && is_level {
            let (across, reach) = (apart.dot(station.right), block.reach(station.right));
            openings.close(across - reach, across + reach);
        }
    }
    openings
}

/// A car is longer than the spacing of the nodes, so each keeps clear of what its neighbours do.
fn allow_for_length(nodes: &mut [Node], fixed: usize) {
    let corridors: Vec<_> = nodes.iter().map(|node| node.corridor).collect();
    for index in fixed..nodes.len() {
        for other in [index - 1, index + 1] {
            if other < fixed || other >= nodes.len() {
                continue;
            }
            let shift = shift(&nodes[index], &nodes[other]);
            let (least, most) = nodes[index].corridor;
            let within = |edge: f32| (edge + shift).clamp(least, most);
            nodes[index].corridor = (within(corridors[other].0), within(corridors[other].1));
        }
    }
}

/// Inside a sharp corner of a trail, the nodes would run together and make a corner of their own.
fn keep_apart(nodes: &mut [Node], fixed: usize) {
    for index in fixed..nodes.len() {
        let before = nodes[index - 1].station;
        let Node { station, corridor, .. } = &mut nodes[index];
        let meeting = (before.point - station.point).dot(before.forward())
            / station.right.dot(before.forward());
        match LINE.most_crowding * meeting {
            limit if limit > 0.0 => corridor.1 = corridor.1.min(limit.max(corridor.0)),
            limit if limit < 0.0 => corridor.0 = corridor.0.max(limit.min(corridor.1)),
            _ => {}
        }
    }
}
