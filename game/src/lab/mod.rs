//! The physics lab's state: the edited car, its history, its traces and its trials. `ui` draws it.

mod bench;
mod saving;
mod traces;
mod trial;

use bevy::prelude::*;
use podium_vehicle::{RaceStep, StepPhase, Vehicle};

pub use bench::Bench;
pub use saving::{SaveAs, save};
pub use traces::{Sample, Traces};
pub use trial::{Figures, Trial};

use crate::input::{Action, Actions};
use crate::session::{Frame, Session};

#[derive(Resource, Default)]
pub struct Lab {
    pub is_open: bool,
    pub shows_forces: bool,
    /// Car 0, from the first race on.
    pub bench: Option<Bench>,
    pub trial: Option<Trial>,
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Lab>()
        .init_resource::<Traces>()
        .add_systems(
            Update,
            (
                toggle.in_set(Frame::RaceInput),
                take_car.in_set(Frame::Show).run_if(resource_added::<Session>),
            ),
        )
        .add_systems(
            RaceStep,
            (apply_edits.before(StepPhase::Decide), traces::sample.after(StepPhase::Judge)),
        );
}

fn toggle(actions: Res<Actions>, mut lab: ResMut<Lab>) {
    lab.is_open ^= actions.began(Action::Lab);
}

/// A restart keeps the edits and their history.
fn take_car(session: Res<Session>, mut lab: ResMut<Lab>, mut traces: ResMut<Traces>) {
    *traces = default();
    match &mut lab.bench {
        Some(bench) if session.is_restart => bench.is_applied = false,
        _ => (lab.bench, lab.trial) = (Some(Bench::new(&session.lineup)), None),
    }
}

fn apply_edits(session: Res<Session>, mut lab: ResMut<Lab>, mut vehicles: Query<&mut Vehicle>) {
    if let (Some(bench), Ok(mut vehicle)) =
        (lab.bench.as_mut().filter(|bench| !bench.is_applied), vehicles.get_mut(session.cars[0]))
    {
        (vehicle.spec, bench.is_applied) = (bench.car.spec(bench.setup()), true);
    }
}
