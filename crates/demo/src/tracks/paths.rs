//! The trails and their graph.

use glam::Vec3;
use podium_builder::graph::{MIN_SPEED, PIT, SHORTCUT, link};
use podium_formats::course::{Fork, Graph, Node, Paths, Trail, Trails};
use podium_formats::{Fx, List, Section};
use podium_model::axes;

use super::design::{Conventions, Design};
use super::layout::Layout;
use super::ring::{Ring, SPLIT_REACH, Split};

const STRETCH_LENGTH: f32 = 230.0;

/// The lap in the order of driving, from plain road just before the start on. A stretch ends on the ring where
/// the next begins, and a pit lane, a fork or a jump is never cut.
pub fn stretches(layout: &Layout, reverse: bool) -> Vec<Vec<&Ring>> {
    let way = if reverse { -1 } else { 1 };
    let entry = (1..).find(|back| layout.ring(-way * back).split.is_none()).unwrap_or(0);
    let ring = |step: isize| layout.ring(way * (step - entry));
    let (mut stretches, mut length) = (vec![vec![ring(0)]], 0.0);
    for step in 1..=layout.rings.len() as isize {
        if let Some(stretch) = stretches.last_mut() {
            stretch.push(ring(step));
        }
        length += ring(step).centre.distance(ring(step - 1).centre);
        let borders_split = ring(step - 1).split.is_some() || ring(step + 1).split.is_some();
        let is_clear = (1..4).all(|ahead| ring(step + ahead).split.is_none())
            && !ring(step).has_feature
            && ring(step).from_jump.abs() > SPLIT_REACH / 2.0;
        if step < layout.rings.len() as isize
            && ring(step).split.is_none()
            && (borders_split || (length > STRETCH_LENGTH && is_clear))
        {
            stretches.push(vec![ring(step)]);
            length = 0.0;
        }
    }
    stretches
}

fn points(stretch: &[&Ring], conventions: &Conventions, right: impl Fn(&Ring) -> f32) -> Vec<Vec3> {
    let mut points: Vec<Vec3> = Vec::new();
    for (index, ring) in stretch.iter().enumerate() {
        let point = ring.at(right(ring), conventions.trail_height);
        let is_due =
            points.last().is_none_or(|last| last.distance(point) > 0.9 * conventions.trail_spacing);
        let is_last = index + 1 == stretch.len();
        if if is_last {
            conventions.trails_meet || points.len() < 2
        } else {
            let is_steep = ring.up.y < 0.95 || ring.in_loop || stretch[index + 1].in_loop;
            is_due || ring.is_on_jump() || is_steep
        } {
            points.push(point);
        }
    }
    points
}

pub fn paths(design: &Design, layout: &Layout, reverse: bool, difficulty: &str) -> Paths {
    let (conventions, mut trails) =
        (&design.conventions, Trails { constraints_name: "NEANT".into(), ..Trails::default() });
    let mut graph = Graph { lap_length: Fx::nearest(layout.length), ..Graph::default() };
    let (mut stages, mut driven) = (Vec::new(), 0.0);
    for stretch in stretches(layout, reverse) {
        let (split, first_node) = (stretch[1].split, graph.nodes.len());
        let constraint = if stretch.iter().any(|ring| ring.is_lip()) { MIN_SPEED } else { 0 };
        let is_fork = matches!(split, Some(Split::Fork | Split::Shortcut));
        for takes_side_road in [false, true].into_iter().take(1 + usize::from(is_fork)) {
            let mut add = |skill: i32, constraint: u32, right: &dyn Fn(&Ring) -> f32| {
                let (first_point, points) =
                    (trails.points.len() as i32, points(&stretch, conventions, right));
                trails.points.extend(points.iter().copied().map(axes::stored_vector));
                Trail {
                    skill,
                    constraint,
                    first_point,
                    point_count: points.len() as i32,
                    ..Trail::default()
                }
            };
            let middle = |ring: &Ring| {
                if takes_side_road { ring.side_line } else { ring.main[0].midpoint(ring.main[1]) }
            };
            let mut section = List::default();
            if takes_side_road && split == Some(Split::Shortcut) {
                section.push(add(3, SHORTCUT, &middle));
            } else {
                for (skill, lane) in [(3, 0.0), (1, -0.16), (2, 0.16)] {
                    section.push(add(skill, constraint, &|ring| middle(ring) + lane * ring.width));
                }
            }
            if split == Some(Split::Pit) {
                section.push(add(1, PIT, &|ring| ring.side_line));
            }
            trails.sections.push(section);
            let fork = if is_fork { 0 } else { -1 };
            graph.nodes.push(Node {
                position: axes::stored_vector(stretch[0].centre),
                distance_left: Fx::nearest(layout.length - driven),
                fork,
                ..Node::default()
            });
        }
        if is_fork {
            graph.forks.push(Fork {
                first_node: first_node as i32,
                last_node: graph.nodes.len() as i32 + 1,
                parent: -1,
            });
        }
        stages.push(first_node..graph.nodes.len());
        driven +=
            stretch.windows(2).map(|pair| pair[0].centre.distance(pair[1].centre)).sum::<f32>();
    }
    if conventions.graph_closes {
        stages.push(stages[0].clone());
    }
    for (from, to) in stages
        .windows(2)
        .flat_map(|pair| pair[0].clone().flat_map(|from| pair[1].clone().map(move |to| (from, to))))
    {
        let all: Vec<_> = (0..trails.sections[from].len()).collect();
        link(&mut graph, &trails, [from, to], &all, conventions.list_base);
    }
    Paths {
        difficulty: difficulty.into(),
        trails: Section::new("TRAILS", trails),
        graph: Section::new("GRAPH", graph),
    }
}
