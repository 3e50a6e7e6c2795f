//! Trying a corner again: the race goes back some seconds, and the earlier try becomes a ghost.

use std::collections::VecDeque;

use bevy::prelude::*;
use podium_race::{Laps, Race};
use podium_sim::replay::Recording;
use podium_sim::{Ghost, Samples, Sampling};
use podium_vehicle::{RaceStep, STEP_RATE, Snapshot};

use super::ghost::{self, Clock};
use super::laps::LapLog;
use super::state::Lab;
use super::traces::Traces;
use crate::common::mode::Mode;
use crate::input::{Action, Inputs};
use crate::session::{Frame, LabCar, Pace, Session, Stopwatch};

/// Between two snapshots, and the least that one rewind goes back, in steps.
const INTERVAL: u64 = STEP_RATE as u64;
const STRIDE: u64 = 3 * INTERVAL;
/// How far back it can go in all.
const SECONDS: usize = 60;

/// Where the race can go back to.
#[derive(Resource, Default)]
pub struct Rewinds {
    /// With their steps, oldest first.
    snapshots: VecDeque<(u64, Snapshot)>,
    /// The lab's car, by the race's clock.
    path: Ghost,
    /// The step that the last rewind went to.
    last: Option<u64>,
}

impl Rewinds {
    /// Whether [`rewind`] has somewhere to go.
    pub fn can_go(&self, is_again: bool) -> bool {
        self.snapshots.iter().any(|own| !is_again || Some(own.0) == self.last)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Rewinds>()
        .add_systems(Update, (take_snapshot.in_set(Frame::Show), drive_on.in_set(Frame::RaceInput)))
        .add_systems(RaceStep, follow.after(Sampling));
}

fn follow(samples: Res<Samples>, car: Single<Entity, With<LabCar>>, mut rewinds: ResMut<Rewinds>) {
    if let Some(now) = samples.of(*car).filter(|_| !rewinds.snapshots.is_empty()) {
        rewinds.path.frames.retain(|frame| f64::from(frame.time) > now.time - SECONDS as f64 - 1.0);
        rewinds.path.push(now.time, now.distance, &now.motion);
    }
}

fn take_snapshot(world: &mut World) {
    let mut cars = world.query_filtered::<&Laps, With<LabCar>>();
    let is_racing = cars.single(world).is_ok_and(|laps| laps.finished.is_none());
    if world.is_resource_added::<Session>() || !is_racing {
        world.insert_resource(Rewinds::default());
    }
    let steps = world.resource::<Race>().steps;
    let is_wanted =
        world.resource::<Lab>().is_open || world.resource::<Session>().mode == Mode::Lab;
    let is_due =
        world.resource::<Rewinds>().snapshots.back().is_none_or(|last| steps >= last.0 + INTERVAL);
    if is_racing && is_wanted && is_due && steps > 0 {
        let snapshot = Snapshot::take(world);
        let snapshots = &mut world.resource_mut::<Rewinds>().snapshots;
        snapshots.push_back((steps, snapshot));
        snapshots.pop_front_if(|oldest| oldest.0 + SECONDS as u64 * INTERVAL < steps);
    }
}

/// Goes back by three or four seconds, or with `is_again` to where it last went. The race then waits,
/// and the lap sets no record.
pub fn rewind(world: &mut World, is_again: bool) {
    let (now, mut cars) =
        (world.resource::<Race>().steps, world.query_filtered::<&Laps, With<LabCar>>());
    let rewinds = world.resource_mut::<Rewinds>().into_inner();
    let wanted = if is_again { rewinds.last.unwrap_or(now) } else { now.saturating_sub(STRIDE) };
    let kept = rewinds.snapshots.partition_point(|own| own.0 <= wanted).max(1);
    rewinds.snapshots.truncate(kept);
    let Some((step, snapshot)) = rewinds.snapshots.back().cloned() else { return };
    // Several rewinds in a row show the one try.
    let earlier = (rewinds.last.replace(step) != Some(now)).then(|| rewinds.path.clone());
    snapshot.restore(world);
    let time = world.resource::<Race>().time();
    world.resource_mut::<Rewinds>().path.frames.retain(|frame| f64::from(frame.time) <= time);
    world.resource_mut::<Traces>().rewind(time);
    if let Ok(laps) = cars.single(world).cloned() {
        world.resource_mut::<LapLog>().rewind(laps.current(), time - laps.started);
        world
            .query::<&mut Stopwatch>()
            .iter_mut(world)
            .for_each(|mut own| own.rewind(laps.times.len()));
    }
    if let Some(mut recording) = world.get_resource_mut::<Recording>() {
        recording.rewind(step);
    }
    if let Some(bench) = &mut world.resource_mut::<Lab>().bench {
        bench.is_applied = false;
    }
    world.resource_mut::<Pace>().is_frozen = true;
    if let Some(earlier) = earlier {
        ghost::set(world, "Last try", earlier, Clock::Race);
    }
}

fn drive_on(
    inputs: Single<&Inputs>,
    race: Res<Race>,
    rewinds: Res<Rewinds>,
    mut pace: ResMut<Pace>,
) {
    if rewinds.last == Some(race.steps) && inputs.began(Action::Throttle) {
        pace.is_frozen = false;
    }
}
