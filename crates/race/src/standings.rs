use bevy::prelude::*;

use crate::{Laps, Progress, Race, Racer};

/// Gaps are timed at marks this far apart.
const MARK_SPACING: f64 = 150.0;

/// A car's place in the race.
#[derive(Component, Debug, Clone, Copy, Default)]
pub struct Standing {
    /// From 1.
    pub position: usize,
    /// Seconds behind the first car to pass the same place.
    pub gap: f64,
}

/// When the first car passed each mark.
#[derive(Resource, Default)]
pub(crate) struct FirstPassings(Vec<f64>);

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
            .then(b_progress.distance.total_cmp(&a_progress.distance))
            .then(a.number.cmp(&b.number))
    });
    let winning_time = order.first().and_then(|(_, _, laps, _)| laps.finished);
    for (index, (_, progress, laps, standing)) in order.iter_mut().enumerate() {
        standing.position = index + 1;
        let mark = (progress.distance / MARK_SPACING) as usize;
        if let (Some(own), Some(winner)) = (laps.finished, winning_time) {
            standing.gap = own - winner;
        } else if mark > (progress.before / MARK_SPACING) as usize {
            let known = first.0.len().max(mark + 1);
            first.0.resize(known, race.time());
            standing.gap = race.time() - first.0[mark];
        }
    }
}
