use bevy::prelude::*;
use podium_vehicle::{RaceStep, StepPhase, Vehicle};
use podium_view::ShowsForces;

use super::bench::Bench;
use super::drafts::Draft;
use super::search::Searching;
use super::trial::Trial;
use crate::app::screen::Backdrop;
use crate::input::{Action, Inputs};
use crate::session::{Frame, LabCar, Player, Request, Session};

/// What the lab is doing.
#[derive(Resource, Default)]
pub struct Lab {
    /// Whether its panel shows.
    pub is_open: bool,
    /// Whether arrows are drawn on its car.
    pub shows_forces: bool,
    /// The plan's car, from the first race on.
    pub bench: Option<Bench>,
    /// The last "Test this edit".
    pub trial: Option<Trial>,
    /// The last search for a faster tune.
    pub search: Option<Searching>,
    /// The race that was left for the skid pad.
    pub(super) before_pad: Option<Request>,
    pub(super) draft: Option<Draft>,
}

pub(super) fn plugin(app: &mut App) {
    let showing = (take_car.run_if(resource_added::<Session>), mark_car, take_found_tune).chain();
    app.init_resource::<Lab>()
        .add_systems(Update, (toggle.in_set(Frame::RaceInput), showing.in_set(Frame::Show)))
        .add_systems(OnEnter(Backdrop::Title), close)
        .add_systems(RaceStep, apply_edits.before(StepPhase::Decide));
}

fn toggle(inputs: Single<&Inputs>, _: Single<&LabCar>, mut lab: ResMut<Lab>) {
    lab.is_open ^= inputs.began(Action::Lab);
}

fn close(mut lab: ResMut<Lab>) {
    lab.is_open = false;
    lab.shows_forces = false;
    lab.search = None;
    lab.before_pad = None;
}

/// A restart keeps the edits and their history.
pub(super) fn take_car(session: Res<Session>, mut lab: ResMut<Lab>) {
    match &mut lab.bench {
        Some(bench) if session.is_restart => bench.is_applied = false,
        _ => {
            lab.bench = Some(Bench::new(&session.lineup.cars[session.own_car()]));
            lab.trial = None;
            lab.search = None;
            lab.draft = None;
        }
    }
}

fn mark_car(
    lab: Res<Lab>,
    lab_car: Option<Single<Entity, With<LabCar>>>,
    mut players: Query<&mut Player>,
    mut commands: Commands,
) {
    for mut player in &mut players {
        player.is_tuning = lab.is_open && lab_car.is_some();
    }
    match lab_car {
        Some(car) if lab.shows_forces => _ = commands.entity(*car).insert_if_new(ShowsForces),
        Some(car) => _ = commands.entity(*car).remove::<ShowsForces>(),
        None => {}
    }
}

fn take_found_tune(lab: ResMut<Lab>) {
    if let Lab { search: Some(search), bench: Some(bench), .. } = lab.into_inner() {
        search.hand_over(bench);
    }
}

fn apply_edits(mut lab: ResMut<Lab>, mut vehicle: Single<&mut Vehicle, With<LabCar>>) {
    if let Some(bench) = lab.bench.as_mut().filter(|bench| !bench.is_applied) {
        vehicle.spec = bench.car.spec(bench.setup());
        bench.is_applied = true;
    }
}
