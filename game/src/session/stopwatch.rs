//! Follows a player's laps step by step: their ghosts, their gaps, and whether they count.

use std::collections::VecDeque;
use std::sync::Arc;

use bevy::prelude::*;
use podium_model::Fingerprint;
use podium_model::car::Spec;
use podium_race::{Human, Laps, Progress, Race, Racer};
use podium_sim::{Ghost, LapRecorder, RaceSetup, Samples, Sampling};
use podium_storage::{RecordKey, SavedGhost};
use podium_vehicle::{Motion, RaceStep, Vehicle};

use super::pace::Pace;
use super::player::Player;

/// Why a lap sets no record.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
pub(crate) enum InvalidLapReason {
    #[strum(to_string = "the car's physics were edited")]
    Edited,
    #[strum(to_string = "the computer drove")]
    Computer,
    #[strum(to_string = "time was slowed or stopped")]
    Pace,
    #[strum(to_string = "the race was rewound")]
    Rewound,
}

/// A lap that has been completed.
#[derive(Debug, Clone)]
pub(crate) struct DrivenLap {
    pub ghost: Arc<Ghost>,
    pub time: f64,
    pub invalid_reason: Option<InvalidLapReason>,
}

/// A player's laps against the records.
#[derive(Component, Clone)]
pub struct Stopwatch {
    /// Of the track and the player's car.
    pub key: RecordKey,
    /// Seconds behind the best lap that began as the one in hand did.
    pub gap: Option<f32>,
    /// Whether it has been beaten in this race.
    pub set_lap_record: bool,
    /// Whether this race has beaten the record for its laps.
    pub set_race_record: bool,
    /// The gap as it was at the last split, or at the line.
    pub(crate) last_gap: Option<f32>,
    /// The best lap from rest and the best at speed.
    pub(super) standing: Option<Arc<Ghost>>,
    pub(super) flying: Option<Arc<Ghost>>,
    /// The lap record as it stood before this race, however it began.
    pub(super) record: Option<Arc<Ghost>>,
    /// The best of this race that counts.
    pub(crate) best: Option<DrivenLap>,
    /// Of the lap in hand, and of any lap so far.
    pub(crate) invalid_lap: Option<InvalidLapReason>,
    pub(crate) invalid_race: Option<InvalidLapReason>,
    /// Those that have not been offered to the records yet.
    pub(super) completed: VecDeque<DrivenLap>,
    /// How far round the lap its slot of the grid is.
    pub(super) start: f32,
    pub(super) is_on_pole: bool,
    /// A car with any other physics sets no record.
    stock: Spec,
    /// The track's, which a record of format version 1 may not have in its key.
    fingerprint: Fingerprint,
    recorder: LapRecorder,
}

impl Stopwatch {
    pub(super) fn new(
        key: RecordKey,
        fingerprint: Fingerprint,
        stock: Spec,
        start: f32,
        is_on_pole: bool,
    ) -> Self {
        Self {
            key,
            gap: None,
            set_lap_record: false,
            set_race_record: false,
            last_gap: None,
            standing: None,
            flying: None,
            record: None,
            best: None,
            invalid_lap: None,
            invalid_race: None,
            completed: VecDeque::new(),
            start,
            is_on_pole,
            stock,
            fingerprint,
            recorder: LapRecorder::default(),
        }
    }

    /// All tries of a time attack have one best lap, unless the track or the car has changed.
    pub(super) fn carry_on_from(&mut self, earlier: &Self) {
        if earlier.key == self.key {
            self.best = earlier.best.clone();
            self.set_lap_record = earlier.set_lap_record;
        }
    }

    /// For a race that has gone back to when so many laps were done.
    pub(crate) fn rewind(&mut self, laps_done: usize) {
        (self.recorder, self.gap) = (LapRecorder { laps_done, ..default() }, None);
        self.invalid_lap = Some(InvalidLapReason::Rewound);
        self.invalid_race = self.invalid_lap;
    }

    /// One of its laps, as it is stored.
    pub(super) fn as_ghost(&self, lap: &DrivenLap, racer: &Racer, race: &RaceSetup) -> SavedGhost {
        SavedGhost {
            driver: racer.driver.clone(),
            track: race.track_name.clone(),
            car: racer.car.clone(),
            fingerprint: Some(self.fingerprint.clone()),
            reverse: race.rules.reverse,
            lap: Ghost::clone(&lap.ghost),
            ..default()
        }
    }

    /// Whether a ghost set off as the lap in hand did.
    pub(crate) fn is_like(&self, ghost: &Ghost) -> bool {
        ghost.starts_like((self.recorder.laps_done == 0).then_some(self.start))
    }

    /// The best lap of those, or if there is none the record.
    pub(crate) fn rival(&self) -> Option<&Arc<Ghost>> {
        let best = if self.recorder.laps_done == 0 { &self.standing } else { &self.flying };
        best.as_ref().filter(|ghost| self.is_like(ghost)).or(self.record.as_ref())
    }

    /// Seconds behind a ghost that set off as the lap in hand did.
    pub(crate) fn gap_to(&self, ghost: &Ghost) -> Option<f32> {
        self.behind(ghost).filter(|_| self.is_like(ghost))
    }

    fn behind(&self, ghost: &Ghost) -> Option<f32> {
        let now = self.recorder.lap.frames.last().filter(|now| now.distance != 0.0)?;
        Some(now.time - ghost.time_at(now.distance)?)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(RaceStep, follow_laps.after(Sampling));
}

fn follow_laps(
    race: Res<Race>,
    pace: Res<Pace>,
    samples: Res<Samples>,
    cars: Query<(&Laps, &Progress, &Motion, Has<Human>, &Vehicle)>,
    mut players: Query<(&Player, &mut Stopwatch)>,
) {
    for (player, mut watch) in &mut players {
        let Ok((laps, progress, motion, is_human, vehicle)) = cars.get(player.car) else {
            continue;
        };
        let to_beat = watch.rival().map(|rival| rival.seconds());
        if let Some(ghost) = watch.recorder.follow(&race, &samples, (laps, progress, motion)) {
            let time = laps.times[watch.recorder.laps_done - 1];
            watch.last_gap = to_beat.map(|seconds| time as f32 - seconds);
            let invalid_reason = watch.invalid_lap.take();
            watch.completed.push_back(DrivenLap { ghost: Arc::new(ghost), time, invalid_reason });
        }
        if laps.finished.is_some() || race.time() < 0.0 {
            watch.gap = None;
            continue;
        }
        let faults = [
            (vehicle.spec != watch.stock, InvalidLapReason::Edited),
            (!is_human, InvalidLapReason::Computer),
            (pace.speed != 1.0 || pace.is_frozen, InvalidLapReason::Pace),
        ];
        watch.invalid_lap = watch
            .invalid_lap
            .or(faults.into_iter().find_map(|(is_so, reason)| is_so.then_some(reason)));
        watch.invalid_race = watch.invalid_race.or(watch.invalid_lap);
        watch.gap = watch.rival().and_then(|rival| watch.behind(rival));
    }
}
