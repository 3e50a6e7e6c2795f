use bevy::prelude::*;

use crate::{Laps, Progress, Race, Racer};

/// The first passing is noted at about this spacing, and is interpolated between.
const MARK_SPACING: f64 = 25.0;

/// A car's place in the race.
#[derive(Component, Debug, Clone, Copy, Default)]
pub struct Standing {
    /// From 1.
    pub position: usize,
    /// Seconds behind the leader. It grows while a car stands, and never shrinks down the order.
    pub gap: f64,
}

/// Distances, each with when a car first got there. The last is the furthest that any has got.
#[derive(Resource, Default, Clone)]
pub(crate) struct FirstPassings(Vec<[f64; 2]>);

impl FirstPassings {
    fn note(&mut self, distance: f64, time: f64) {
        match &mut self.0[..] {
            [.., last] if distance <= last[0] => {}
            [.., before, last] if last[0] - before[0] < MARK_SPACING => *last = [distance, time],
            _ => self.0.push([distance, time]),
        }
    }

    fn time_at(&self, distance: f64) -> f64 {
        let next = self.0.partition_point(|mark| mark[0] < distance);
        match (self.0[..next].last(), self.0.get(next)) {
            (Some(before), Some(after)) => {
                before[1].lerp(after[1], (distance - before[0]) / (after[0] - before[0]))
            }
            (before, after) => before.or(after).map_or(0.0, |mark| mark[1]),
        }
    }
}

pub(crate) fn rank(
    race: Res<Race>,
    mut first: ResMut<FirstPassings>,
    mut cars: Query<(&Racer, &Progress, &Laps, &mut Standing)>,
) {
    if race.time() < 0.0 {
        return;
    }
    let mut order: Vec<_> = cars.iter_mut().collect();
    order.sort_by(|(a, a_progress, a_laps, _), (b, b_progress, b_laps, _)| {
        let by_finish = a_laps
            .finished
            .unwrap_or(f64::INFINITY)
            .total_cmp(&b_laps.finished.unwrap_or(f64::INFINITY));
        by_finish
            .then(b_progress.reached().total_cmp(&a_progress.reached()))
            .then(a.number.cmp(&b.number))
    });
    let Some((_, leader, laps, _)) = order.first() else { return };
    if laps.finished.is_none() {
        first.note(leader.reached(), race.time());
    }
    // Until it has finished, the leader may be behind where it or another car has been.
    let (winner, lead) = (laps.finished, race.time() - first.time_at(leader.reached()));
    let mut ahead = 0.0;
    for (index, (_, progress, laps, standing)) in order.iter_mut().enumerate() {
        let gap = match (laps.finished, winner) {
            (Some(own), Some(winner)) => own - winner,
            (_, Some(_)) => race.time() - first.time_at(progress.reached()),
            _ => race.time() - first.time_at(progress.reached()) - lead,
        };
        ahead = gap.max(ahead);
        **standing = Standing { position: index + 1, gap: ahead };
    }
}
