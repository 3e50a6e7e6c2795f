//! Notices files that another program has saved.
//!
//! It polls, because there are only three, and watchers miss changes on network drives and under WSL.

use std::time::{Duration, SystemTime};

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;
use podium_catalog::Location;

use super::state::Lab;
use crate::common::mode::Mode;
use crate::common::notices::Notices;
use crate::session::{self, Frame, Session};

type Stamp = [Option<(SystemTime, u64)>; 2];

/// The track, the car and the tune, as they were last seen.
#[derive(Resource, Default)]
struct Seen([Option<(Location, Stamp)>; 3]);

pub(super) fn plugin(app: &mut App) {
    let is_due = on_real_timer(Duration::from_millis(300)).or_eager(resource_added::<Session>);
    app.init_resource::<Seen>()
        .add_systems(Update, look_for_changes.in_set(Frame::Show).run_if(is_due));
}

fn look_for_changes(
    session: Res<Session>,
    mut seen: ResMut<Seen>,
    mut lab: ResMut<Lab>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let (plan, own) = (&session.plan, session.own());
    let now = [Some(&plan.track.location), Some(&own.car.location), own.edits.tune.as_ref()]
        .map(|file| file.map(|file| (file.clone(), file.stamp())));
    let before = std::mem::replace(&mut seen.0, now);
    let [track, car, tune] = [0, 1, 2].map(|at| matches!((&before[at], &seen.0[at]), (Some(old), Some(new)) if old.0 == new.0 && old.1 != new.1));
    if session.is_added() || session.mode == Mode::Attract || session.grid.is_some() {
        return;
    }
    if track {
        commands.queue(session::restart);
    }
    if let Some(bench) = lab.bench.as_mut().filter(|_| car || tune) {
        match bench.reload(own) {
            Ok(true) => notices.show(format!("Reloaded {}", own.car.name)),
            Ok(false) => {}
            Err(error) => notices.warn(format!("{error:#}; the car stays as it was")),
        }
    }
}
