//! The last seconds of the lab's car, for the plots.

use std::collections::VecDeque;

use bevy::prelude::*;
use podium_sim::{CarSample, Samples, Sampling};
use podium_vehicle::RaceStep;

use crate::session::{Frame, LabCar, Session};

/// The latest samples, oldest first.
#[derive(Resource, Default, Deref)]
pub struct Traces(VecDeque<CarSample>);

impl Traces {
    /// How far back they go.
    pub const SECONDS: f64 = 8.0;

    /// Forgets what came after a time.
    pub(super) fn rewind(&mut self, time: f64) {
        self.0.retain(|own| own.time <= time);
    }
}

pub(super) fn plugin(app: &mut App) {
    let clear = |mut traces: ResMut<Traces>| *traces = Traces::default();
    app.init_resource::<Traces>()
        .add_systems(Update, clear.in_set(Frame::Show).run_if(resource_added::<Session>))
        .add_systems(RaceStep, sample.after(Sampling));
}

fn sample(samples: Res<Samples>, car: Single<Entity, With<LabCar>>, mut traces: ResMut<Traces>) {
    if let Some(&now) = samples.of(*car) {
        traces.0.push_back(now);
        traces.0.pop_front_if(|oldest| oldest.time < now.time - Traces::SECONDS);
    }
}
