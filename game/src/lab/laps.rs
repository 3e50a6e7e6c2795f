//! The speed round this lap, beside the stock car's.

use bevy::prelude::*;
use podium_model::track::Difficulty;
use podium_race::Race;
use podium_sim::Sim;
use podium_sim::{CarSample, Samples, Sampling};
use podium_vehicle::RaceStep;

use super::state::{Lab, take_car};
use crate::common::background::Background;
use crate::session::{Frame, LabCar, Session};

/// Between samples, in track units.
const SPACING: f64 = 8.0;

/// Track units from the finish line, and km/h.
pub type Speeds = Vec<[f64; 2]>;

#[derive(Resource, Default)]
pub struct LapTraces {
    pub this_lap: Speeds,
    /// The player's last whole lap with no edit.
    own_stock: Option<Speeds>,
    /// The computer's second lap, which is driven when the lab opens.
    computers: Option<Background<Speeds>>,
    has_come_round: bool,
    was_edited: bool,
}

impl LapTraces {
    /// With who drove it.
    pub fn stock(&self) -> Option<(&Speeds, &'static str)> {
        let own = self.own_stock.as_ref().map(|speeds| (speeds, "you"));
        own.or_else(|| Some((self.computers.as_ref()?.get()?, "the computer")))
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LapTraces>()
        .add_systems(Update, prepare.in_set(Frame::Show).after(take_car))
        .add_systems(RaceStep, sample.after(Sampling));
}

fn note(speeds: &mut Speeds, car: &CarSample) {
    let Some(along) = car.along.map(f64::from).filter(|_| car.distance >= 0.0) else { return };
    // After a respawn or a spin the stretch is driven again.
    while speeds.pop_if(|last| last[0] > along).is_some() {}
    if speeds.last().is_none_or(|last| along > last[0] + SPACING) {
        speeds.push([along, car.kmh.into()]);
    }
}

fn prepare(session: Res<Session>, lab: Res<Lab>, mut traces: ResMut<LapTraces>) {
    if session.is_added() {
        *traces = LapTraces::default();
    }
    if let Some(bench) = lab.bench.as_ref().filter(|_| lab.is_open && traces.computers.is_none()) {
        let race = session.lineup.race.alone(
            session.own_car(),
            bench.car.spec(&bench.stock),
            2,
            Difficulty::Hard,
        );
        traces.computers = Some(Background::start(move || {
            let (mut speeds, mut longest) = (Speeds::new(), Speeds::new());
            Sim::new(&race).run(|sim| {
                for car in sim.samples().iter().filter(|car| car.lap == 2 && car.finished.is_none())
                {
                    note(&mut speeds, car);
                    if speeds.len() > longest.len() {
                        longest.clone_from(&speeds);
                    }
                }
            });
            longest
        }));
    }
}

fn sample(
    race: Res<Race>,
    samples: Res<Samples>,
    car: Single<Entity, With<LabCar>>,
    lab: Res<Lab>,
    mut traces: ResMut<LapTraces>,
) {
    let Some(car) = samples.of(*car) else { return };
    let length = race.course().route.as_ref().map_or(0.0, |route| f64::from(route.length));
    // The route comes round to 0 a step before or after the lap is counted.
    let has_come_round = traces
        .this_lap
        .last()
        .zip(car.along)
        .is_some_and(|(last, along)| last[0] - f64::from(along) > length / 2.0);
    if has_come_round {
        let speeds = std::mem::take(&mut traces.this_lap);
        let is_whole = traces.has_come_round && speeds[0][0] < 4.0 * SPACING;
        if is_whole && !traces.was_edited {
            traces.own_stock = Some(speeds);
        }
        traces.was_edited = false;
        traces.has_come_round = true;
    }
    traces.was_edited |= lab.bench.as_ref().is_some_and(|bench| *bench.setup() != bench.stock);
    note(&mut traces.this_lap, car);
}
