//! Which sections each trail leads to.
//!
//! The file's links decide. Geometry fills in for a trail that no link names, as at the end of a
//! graph that does not close, and for one whose links cannot be driven.

use std::collections::HashMap;

use glam::Vec3;
use podium_formats::course::Link;

use super::trail::weighted_distance;
use super::{Ground, Trail};

/// A trail that ends further than this from every section is a dead end.
const WIDEST_JOIN: f32 = 250.0;
/// Sections that start about as near as the nearest one are the branches of a fork.
const FORK_TOLERANCE: f32 = 6.0;
/// A link across more than this is believed only if no wall is in the way.
const SHORT_JOIN: f32 = 40.0;

/// `numbers` holds each trail's place among the records of its section.
pub(super) fn join(trails: &mut [Trail], numbers: &[usize], links: &[Link], ground: &Ground) {
    // Nobody knows whether the lists count from 0 or from 1, but some link takes a first trail.
    let base =
        links.iter().flat_map(|link| link.trails.iter()).min().map_or(1, |&least| least.min(1));
    let mut linked: HashMap<(i64, i64), Vec<usize>> = HashMap::new();
    for link in links {
        for &trail in link.trails.iter() {
            let from = (i64::from(link.from) - 1, i64::from(trail) - i64::from(base));
            linked.entry(from).or_default().push((link.to as usize).wrapping_sub(1));
        }
    }
    let is_one_section = trails.iter().all(|trail| trail.section == trails[0].section);
    for index in 0..trails.len() {
        let trail = &trails[index];
        let near: Vec<_> = (trails.iter())
            .filter(|other| is_one_section || other.section != trail.section)
            .map(|other| (other, gap(trail, other)))
            .filter(|&(_, gap)| gap < WIDEST_JOIN)
            .collect();
        let named = linked.get(&(trail.section as i64, numbers[index] as i64));
        let mut next: Vec<_> = (near.iter())
            .filter(|(other, _)| named.is_some_and(|named| named.contains(&other.section)))
            .filter(|(other, gap)| *gap < SHORT_JOIN || can_be_driven(trail, other, ground))
            .map(|(other, _)| other.section)
            .collect();
        if next.is_empty() {
            let nearest = near.iter().map(|&(_, gap)| gap).fold(f32::INFINITY, f32::min);
            let branches = near.iter().filter(|&&(_, gap)| gap <= nearest + FORK_TOLERANCE);
            next.extend(branches.map(|(other, _)| other.section));
        }
        next.dedup();
        trails[index].next = next;
    }
}

/// Where a trail ends, and which way.
fn end(trail: &Trail) -> (Vec3, Vec3) {
    let [before, end] = *trail.points.last_chunk().unwrap_or(&[Vec3::ZERO; 2]);
    (end, (end - before).normalize())
}

fn gap(from: &Trail, to: &Trail) -> f32 {
    let (end, way) = end(from);
    let turns_back = way.dot((to.points[1] - to.points[0]).normalize()) < -0.5;
    weighted_distance(end, to.points[0]) + if turns_back { 100.0 } else { 0.0 }
}

fn can_be_driven(from: &Trail, to: &Trail, ground: &Ground) -> bool {
    let ((end, way), start) = (end(from), to.points[0]);
    let goes_on = |point: Vec3| (point - end).dot(way) > 0.0;
    // A trail may begin before the end of the last one, as long as it reaches past it.
    let leads_on = goes_on(start) || to.points.last().is_some_and(|&last| goes_on(last));
    leads_on && !ground.is_walled_off(end + Vec3::Y * 1.5, start + Vec3::Y * 1.5)
}
