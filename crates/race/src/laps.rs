//! When a lap counts.

use bevy::prelude::*;
use podium_vehicle::STEP;

use crate::{Progress, Race, RaceEvent};

/// The finish beacon counts within this distance of where the route has the line.
const LINE_TOLERANCE: f64 = 120.0;
/// The least that is driven between two splits, or for a lap on a track with no route.
const MIN_SPLIT: f64 = 80.0;
const MIN_LAP: f64 = 300.0;

/// Times are in seconds.
#[derive(Component, Debug, Clone, Default)]
pub struct Laps {
    /// Of each completed lap.
    pub times: Vec<f64>,
    /// Of the lap in hand, from its start.
    pub splits: Vec<f64>,
    /// The race's time when the lap in hand began.
    pub started: f64,
    /// The total time, once all laps are done.
    pub finished: Option<f64>,
    /// When the route's measure passed the line, in case no beacon tells.
    passed_line: Option<f64>,
    last_split_at: Option<f64>,
    driven_at_start: f64,
    /// Crossings of the line backwards that are still to be made up.
    owed: u32,
}

impl Laps {
    /// The lap in hand, from 1.
    pub fn current(&self) -> usize {
        self.times.len() + usize::from(self.finished.is_none())
    }

    /// The fastest of those.
    pub fn best(&self) -> Option<f64> {
        self.times.iter().copied().reduce(f64::min)
    }

    /// What has happened since it had done so many laps and splits.
    pub(crate) fn news_since(&self, laps: usize, splits: usize) -> impl Iterator<Item = RaceEvent> {
        let lap = self.times.get(laps).map(|&time| RaceEvent::Lap { number: laps + 1, time });
        let split =
            self.splits.get(splits).map(|&time| RaceEvent::Split { number: splits + 1, time });
        let finish = lap.and(self.finished).map(|time| RaceEvent::Finish { time });
        [split, lap, finish].into_iter().flatten()
    }

    fn line(&self, race: &Race) -> Option<f64> {
        race.course()
            .route
            .as_ref()
            .map(|route| f64::from(route.length) * (self.times.len() + 1) as f64)
    }

    pub(crate) fn cross_line(
        &mut self,
        race: &Race,
        progress: &Progress,
        forwards: bool,
        time: f64,
    ) {
        match (self.line(race), forwards) {
            (Some(line), true) if (progress.distance - line).abs() < LINE_TOLERANCE => {
                self.complete(race, progress, time)
            }
            (Some(_), _) => {}
            (None, false) => self.owed += 1,
            (None, true) if self.owed > 0 => self.owed -= 1,
            (None, true) => {
                let by_the_splits = !self.splits.is_empty() || !race.course().has_split_beacon();
                if by_the_splits && progress.driven - self.driven_at_start > MIN_LAP {
                    self.complete(race, progress, time);
                }
            }
        }
    }

    pub(crate) fn cross_split(&mut self, progress: &Progress, time: f64) {
        let here = if progress.fix.is_some() { progress.distance } else { progress.driven };
        if self.finished.is_none() && self.last_split_at.is_none_or(|last| here > last + MIN_SPLIT)
        {
            self.last_split_at = Some(here);
            self.splits.push(time - self.started);
        }
    }

    /// Counts the lap by the route when the track has no finish beacon, or the car went round it.
    pub(crate) fn fall_back_on_route(&mut self, race: &Race, progress: &Progress) {
        let Some(line) = self.line(race).filter(|&line| progress.distance >= line) else {
            self.passed_line = None;
            return;
        };
        let late =
            ((progress.distance - line) / (progress.distance - progress.before).max(1e-6)).min(1.0);
        let time = *self.passed_line.get_or_insert(race.time() - late * f64::from(STEP));
        if progress.distance > line + LINE_TOLERANCE || !race.course().has_finish_beacon() {
            self.complete(race, progress, time);
        }
    }

    fn complete(&mut self, race: &Race, progress: &Progress, time: f64) {
        if self.finished.is_some() {
            return;
        }
        self.times.push(time - self.started);
        self.splits.clear();
        self.started = time;
        self.passed_line = None;
        self.driven_at_start = progress.driven;
        self.finished = (self.times.len() >= race.rules.laps as usize).then_some(time);
    }
}
