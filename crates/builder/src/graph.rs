//! Trails, and the graph that joins them.

use glam::Vec3;
use podium_formats::course::{Fork, Graph, Link, Node, Paths, Trail, Trails};
use podium_formats::{Fx, List, Section};
use podium_model::axes;
use serde::{Deserialize, Serialize};

/// The constraint of a trail over a jump.
pub const MIN_SPEED: u32 = 1;
/// The constraint of a trail through the pits.
pub const PIT: u32 = 5;
/// The constraint of a trail that only skilled drivers like.
pub const SHORTCUT: u32 = 0x40;

pub(crate) const DIFFICULTIES: [&str; 3] = ["EASY", "MEDIUM", "HARD"];

/// A trail, before it is stored.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Line {
    /// In the order of driving.
    pub points: Vec<Vec3>,
    /// Of the drivers who like it best.
    pub skill: i32,
    /// Such as [`PIT`], or 0.
    pub constraint: u32,
    /// The sections that it leads to.
    pub next: Vec<usize>,
}

pub(crate) fn length(points: &[Vec3]) -> f32 {
    points.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

/// From each section's lines, in the order of driving.
pub fn paths(difficulty: &str, sections: &[Vec<Line>]) -> Paths {
    let (starts, lap_length) = starts(sections);
    let mut trails = Trails { constraints_name: "NEANT".into(), ..Trails::default() };
    let mut graph = Graph { lap_length: Fx::nearest(lap_length), ..Graph::default() };
    for (lines, start) in sections.iter().zip(starts) {
        let mut section = List::default();
        for line in lines {
            section.push(Trail {
                skill: line.skill,
                constraint: line.constraint,
                first_point: trails.points.len() as i32,
                point_count: line.points.len() as i32,
                ..Trail::default()
            });
            trails.points.extend(line.points.iter().copied().map(axes::stored_vector));
        }
        trails.sections.push(section);
        let first = lines.first().and_then(|line| line.points.first());
        graph.nodes.push(Node {
            position: axes::stored_vector(first.copied().unwrap_or_default()),
            distance_left: Fx::nearest(lap_length - start),
            fork: -1,
            ..Node::default()
        });
    }
    for (from, lines) in sections.iter().enumerate() {
        let mut onward: Vec<_> = lines.iter().flat_map(|line| line.next.iter().copied()).collect();
        onward.retain(|&to| to < sections.len());
        onward.sort_unstable();
        onward.dedup();
        for &to in &onward {
            let leading: Vec<_> =
                (0..lines.len()).filter(|&line| lines[line].next.contains(&to)).collect();
            link(&mut graph, &trails, [from, to], &leading, 1);
        }
        if let [first, _, ..] = onward[..] {
            for &branch in &onward {
                graph.nodes[branch].fork = graph.forks.len() as i32;
            }
            let joint =
                sections[first].first().and_then(|line| line.next.first()).unwrap_or(&first);
            graph.forks.push(Fork {
                first_node: from as i32 + 1,
                last_node: *joint as i32 + 1,
                parent: -1,
            });
        }
    }
    Paths {
        difficulty: difficulty.into(),
        trails: Section::new("TRAILS", trails),
        graph: Section::new("GRAPH", graph),
    }
}

/// How far round the lap each section starts, and the lap's length.
fn starts(sections: &[Vec<Line>]) -> (Vec<f32>, f32) {
    let mut starts = vec![0.0_f32; sections.len()];
    let mut lap_length = 0.0_f32;
    for (from, lines) in sections.iter().enumerate() {
        for line in lines {
            let end = starts[from] + length(&line.points);
            lap_length = lap_length.max(end);
            for &to in line.next.iter().filter(|&&to| to > from && to < sections.len()) {
                starts[to] = starts[to].max(end);
            }
        }
    }
    (starts, lap_length)
}

/// Joins two sections by some of the first one's trails. `base` is what the lists count from.
pub fn link(
    graph: &mut Graph,
    trails: &Trails,
    [from, to]: [usize; 2],
    leading: &[usize],
    base: i32,
) {
    let Some(&measured) = leading.first() else { return };
    let trail = &trails.sections[from][measured];
    let mut last = axes::vector(&graph.nodes[from].position);
    let mut left = graph.nodes[from].distance_left.to_f32();
    let mut distances = List::default();
    for point in
        trails.points.iter().skip(trail.first_point as usize).take(trail.point_count as usize)
    {
        left -= last.distance(axes::vector(point));
        last = axes::vector(point);
        distances.push(Fx::nearest(left));
    }
    let number = graph.links.len() as i32 + base;
    graph.nodes[from].links_out.push(number);
    graph.nodes[to].links_in.push(number);
    graph.total_words += (2 + leading.len() + distances.len()) as i32;
    graph.links.push(Link {
        from: from as i32 + 1,
        to: to as i32 + 1,
        trails: leading.iter().map(|&trail| trail as i32 + base).collect(),
        measured_trail: measured as i32 + base,
        distances,
    });
}
