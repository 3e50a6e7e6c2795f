//! A car's laps, each as a ghost.

use bevy::math::Vec3;
use podium_race::{Laps, Progress, Race};
use podium_vehicle::{Motion, STEP};

use crate::{Ghost, GhostFrame, Samples};

/// Ten minutes.
const MAX_FRAMES: usize = 12_000;
/// In track units. No car gains so much between two frames by driving.
const MIN_LEAP: f32 = 30.0;

/// Follows one car from step to step.
#[derive(Debug, Clone, Default)]
pub struct LapRecorder {
    /// The lap in hand, so far.
    pub lap: Ghost,
    /// How many came before it.
    pub laps_done: usize,
}

impl LapRecorder {
    /// For each step, after its [`Sampling`](crate::Sampling). Returns the lap that it completed.
    pub fn follow(
        &mut self,
        race: &Race,
        samples: &Samples,
        (laps, progress, motion): (&Laps, &Progress, &Motion),
    ) -> Option<Ghost> {
        let length = race.course().route.as_ref().map_or(0.0, |route| f64::from(route.length));
        let distance = |laps_done: usize| progress.distance - length * laps_done as f64;
        // A lap also has a frame at each of its ends, which fall between the samples.
        let completed = laps.times.get(self.laps_done).map(|&time| {
            let past = motion.velocity * (race.time() - laps.started) as f32;
            let at_line = Motion { position: motion.position - past, ..*motion };
            // Two frames that are any closer give no true speed.
            self.lap.frames.retain(|frame| f64::from(frame.time + STEP) < time);
            self.lap.push(time, distance(self.laps_done) - f64::from(past.length()), &at_line);
            self.laps_done += 1;
            std::mem::take(&mut self.lap)
        });
        let frames = self.lap.frames.len();
        let is_due = frames == 0 || (!samples.is_empty() && frames < MAX_FRAMES);
        if is_due && race.time() >= 0.0 && laps.finished.is_none() {
            self.lap.push(race.time() - laps.started, distance(self.laps_done), motion);
            share_out_leap(&mut self.lap.frames);
        }
        completed
    }
}

/// A car that flies high loses the route, and its distance leaps when it lands. The frames of the
/// flight each get their share, or the time would seem to be lost before the jump and won after it.
fn share_out_leap(frames: &mut [GhostFrame]) {
    let [.., stalled, landed] = *frames else { return };
    let leap = landed.distance - stalled.distance;
    if leap < MIN_LEAP {
        return;
    }
    let first = frames.partition_point(|own| own.distance < stalled.distance);
    let (mut flown, flight) = (0.0, &mut frames[first..]);
    let paths = Vec::from_iter(flight.windows(2).map(|pair| {
        flown += Vec3::from(pair[0].position).distance(pair[1].position.into());
        flown
    }));
    for (frame, path) in flight[1..].iter_mut().zip(paths).filter(|_| flown > 0.0) {
        frame.distance = stalled.distance + leap * (path / flown);
    }
}
