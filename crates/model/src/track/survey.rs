//! Measurements of a track that bear on what is still guessed about the formats.

use std::collections::BTreeMap;

use podium_formats::Vector;
use podium_formats::course::{Graph, Paths};
use serde::Serialize;

use super::{Action, Track};
use crate::{axes, guesses};

/// Of the forward course and its easy paths. `None` means that the file gives no evidence.
#[derive(Debug, Clone, Serialize)]
pub struct Survey {
    /// The lowest number in the nodes' lists of links.
    pub link_base: Option<i32>,
    /// The lowest number in the links' lists of trails.
    pub trail_base: Option<i32>,
    /// Whether every node has a way out.
    pub graph_closes: Option<bool>,
    /// Medians, in track units.
    pub grid_height: Option<f32>,
    /// How far trails lie over the road.
    pub trail_height: Option<f32>,
    /// How far apart their points are.
    pub trail_spacing: Option<f32>,
    /// The widest gap between a trail's end and the start of the next section.
    pub widest_join: Option<f32>,
    /// Floor triangles by surface number.
    pub surfaces: BTreeMap<u8, usize>,
    /// Uses in the beacons of both directions, by name.
    pub unknown_events: BTreeMap<String, usize>,
}

impl Survey {
    /// Measures a track.
    pub fn of(track: &Track) -> Self {
        let world = &track.file.world;
        let Paths { trails, graph, .. } = &world.course.easy_paths;
        let Graph { nodes, links, .. } = &graph.content;
        let height = |stored: &Vector| {
            let point = axes::vector(stored);
            track
                .ground
                .floor_at(point, 2.5, guesses::HIGHEST_ABOVE_ROAD)
                .map(|hit| point.y - hit.point.y)
        };
        let paths = track.forward.paths(super::Difficulty::Easy).ok();
        let joins = paths.into_iter().flat_map(|paths| {
            paths.trails.iter().filter_map(|trail| {
                let starts =
                    paths.sections[trail.next[0]].iter().map(|&next| paths.trails[next].points[0]);
                let end = trail.points.last()?;
                starts.map(|start| start.distance(*end)).reduce(f32::min)
            })
        });
        let steps = paths
            .into_iter()
            .flat_map(|paths| &paths.trails)
            .flat_map(|trail| trail.points.windows(2));
        let beacons = [false, true]
            .into_iter()
            .flat_map(|reverse| track.course(reverse))
            .flat_map(|course| &course.beacons);
        let unknown = beacons
            .flat_map(|beacon| beacon.along.iter().chain(&beacon.against))
            .filter_map(|action| match action {
                Action::Unknown(kind) => Some(world.event_types[*kind].name.to_string()),
                _ => None,
            });
        Self {
            link_base: nodes.iter().flat_map(|node| node.links_out.iter().copied()).min(),
            trail_base: links.iter().flat_map(|link| link.trails.iter().copied()).min(),
            graph_closes: (!nodes.is_empty())
                .then(|| nodes.iter().all(|node| !node.links_out.is_empty())),
            grid_height: median(world.course.grid.iter().filter_map(|slot| height(&slot.position))),
            trail_height: median(trails.points.iter().filter_map(height)),
            trail_spacing: median(steps.map(|pair| pair[0].distance(pair[1]))),
            widest_join: joins.reduce(f32::max),
            surfaces: tally(track.ground.surfaces().iter().copied()),
            unknown_events: tally(unknown),
        }
    }
}

fn median(values: impl Iterator<Item = f32>) -> Option<f32> {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied()
}

fn tally<T: Ord>(items: impl Iterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    counts
}
