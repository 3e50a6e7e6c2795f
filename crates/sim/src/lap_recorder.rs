//! A car's laps, each as a ghost.

use podium_race::{Laps, Progress, Race};
use podium_vehicle::{Motion, STEP};

use crate::{Ghost, Samples};

/// Ten minutes.
const MAX_FRAMES: usize = 12_000;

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
        }
        completed
    }
}
