//! Times the player's laps for the records, and records the ghost.

use bevy::prelude::*;
use podium_driver::Autopilot;
use podium_race::{Laps, Progress, Race};
use podium_vehicle::{Motion, RaceStep, StepPhase};

use super::{Frame, Mode, Notices, Pace, Session};
use crate::lab::Lab;
use crate::store::{Ghost, GhostFrame, RecordKey, Records, Store};

const STEPS_PER_FRAME: u64 = 6;
/// Ten minutes.
const MOST_FRAMES: usize = 12_000;

#[derive(Resource)]
pub struct Timekeeper {
    pub key: RecordKey,
    /// The best lap, in time attack.
    pub ghost: Option<Ghost>,
    /// Seconds behind it.
    pub gap: Option<f32>,
    pub set_lap_record: bool,
    pub set_race_record: bool,
    /// Whether the lap in hand, and the whole race, were driven by hand in the file's car at full speed.
    pub lap_counts: bool,
    race_counts: bool,
    laps_seen: usize,
    lap: Ghost,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, begin.in_set(Frame::Show).run_if(resource_added::<Session>))
        .add_systems(
            RaceStep,
            time_lap.after(StepPhase::Judge).run_if(resource_exists::<Timekeeper>),
        );
}

fn begin(session: Res<Session>, mut store: ResMut<Store>, mut commands: Commands) {
    if !matches!(session.mode, Mode::Race | Mode::TimeAttack) {
        return commands.remove_resource::<Timekeeper>();
    }
    let key =
        RecordKey::new(&session.lineup.race.track, session.plan.rules.reverse, &session.lineup.car);
    // Loaded in any mode, so that a file which cannot be read is known before it would be replaced.
    let ghost = store.load(&key.ghost_file()).filter(|_| session.mode == Mode::TimeAttack);
    commands.insert_resource(Timekeeper {
        key,
        ghost,
        gap: None,
        set_lap_record: false,
        set_race_record: false,
        lap_counts: true,
        race_counts: true,
        laps_seen: 0,
        lap: default(),
    });
}

fn time_lap(
    (race, session, lab, pace): (Res<Race>, Res<Session>, Res<Lab>, Res<Pace>),
    cars: Query<(&Laps, &Progress, &Motion, Has<Autopilot>)>,
    mut keeper: ResMut<Timekeeper>,
    mut records: ResMut<Records>,
    mut store: ResMut<Store>,
    mut notices: ResMut<Notices>,
) {
    let (keeper, Ok((laps, progress, motion, is_computer))) =
        (&mut *keeper, cars.get(session.cars[0]))
    else {
        return;
    };
    if let Some(&time) = laps.times.get(keeper.laps_seen) {
        let lap = std::mem::take(&mut keeper.lap);
        let is_best_lap = keeper.lap_counts && records.offer_lap(&keeper.key, time);
        keeper.set_race_record = keeper.race_counts
            && laps
                .finished
                .is_some_and(|total| records.offer_race(&keeper.key, race.rules.laps, total));
        if is_best_lap {
            store.save(&keeper.key.ghost_file(), &lap);
            notices.show(format!("Lap record: {}", crate::clock(time)));
            (keeper.ghost, keeper.set_lap_record) =
                ((session.mode == Mode::TimeAttack).then_some(lap), true);
        }
        if is_best_lap || keeper.set_race_record {
            store.save(Records::FILE, &*records);
        }
        (keeper.laps_seen, keeper.lap_counts) = (keeper.laps_seen + 1, true);
    }
    if laps.finished.is_some() || race.time() < 0.0 {
        return;
    }
    let is_stock = lab.bench.as_ref().is_some_and(|bench| *bench.setup() == session.lineup.stock);
    keeper.lap_counts &= is_stock && !is_computer && pace.speed == 1.0 && !pace.is_frozen;
    keeper.race_counts &= keeper.lap_counts;
    let lap_length = race.course().route.as_ref().map_or(0.0, |route| f64::from(route.length));
    let (time, distance) = (
        (race.time() - laps.started) as f32,
        (progress.distance - lap_length * laps.times.len() as f64) as f32,
    );
    keeper.gap = keeper
        .ghost
        .as_ref()
        .filter(|_| lap_length > 0.0)
        .and_then(|ghost| ghost.time_at(distance))
        .map(|then| time - then);
    let frames = &mut keeper.lap.frames;
    if (race.steps.is_multiple_of(STEPS_PER_FRAME) || frames.is_empty())
        && frames.len() < MOST_FRAMES
    {
        let distance = frames.last().map_or(distance, |last| last.distance.max(distance));
        frames.push(GhostFrame {
            time,
            distance,
            position: motion.position.into(),
            rotation: motion.rotation.into(),
        });
    }
}
