//! The times to beat in time attack: the computer's laps in the same car.

use std::sync::Arc;

use bevy::prelude::*;
use podium_model::car::Car;
use podium_model::track::{Difficulty, Track};
use podium_sim::trial::TimeTrial;
use podium_sim::{Ghost, Lineup};
use podium_storage::{Medal, Store, Trophies, key_of};

use super::current::{Data, Frame, Session};
use super::stopwatch::Stopwatch;
use crate::common::background::Background;
use crate::common::notices::Notices;

/// A medal's time, and the laps that it comes from: one from rest, and one at speed.
struct Target(f64, Vec<Ghost>);

/// They are driven in the background.
#[derive(Resource, Clone)]
pub(crate) struct Medals {
    track: Arc<Track>,
    targets: Background<Vec<Target>>,
}

impl Medals {
    pub fn measure(track: Arc<Track>, reverse: bool, car: &Car) -> Self {
        let (own, spec) = (track.clone(), car.spec(&car.setup));
        let targets = Background::start(move || {
            let target = |difficulty| {
                let (laps, report) =
                    TimeTrial { track: own.clone(), reverse, difficulty }.drive(&spec, 0, 2);
                let best = report.lap_times.into_iter().reduce(f64::min)?;
                Some(Target((best * 10.0).ceil() / 10.0, laps))
            };
            let levels = [Difficulty::Hard, Difficulty::Medium, Difficulty::Easy];
            let mut targets = Vec::from_iter(levels.into_iter().filter_map(target));
            targets.sort_by(|a, b| a.0.total_cmp(&b.0));
            targets
        });
        Self { track, targets }
    }

    pub(super) fn are_for(&self, lineup: &Lineup) -> bool {
        Arc::ptr_eq(&self.track, &lineup.race.track)
    }

    pub fn are_driven(&self) -> bool {
        self.targets.get().is_some()
    }

    fn targets(&self) -> impl Iterator<Item = (Medal, &Target)> {
        Medal::ALL.into_iter().zip(self.targets.get().into_iter().flatten())
    }

    /// From gold to bronze. There are none until they have been driven, nor where the computer cannot drive.
    pub fn all(&self) -> impl Iterator<Item = (Medal, f64)> {
        self.targets().map(|(medal, target)| (medal, target.0))
    }

    pub fn won_by(&self, lap: f64) -> Option<Medal> {
        self.all().find(|(_, time)| lap <= *time).map(|(medal, _)| medal)
    }

    /// The lowest that a lap does not win, or else gold.
    pub(super) fn next_after(&self, lap: Option<f64>) -> Medal {
        let unwon = self.all().filter(|(_, time)| lap.is_none_or(|lap| lap > *time));
        unwon.last().map_or(Medal::Gold, |(medal, _)| medal)
    }

    /// The lap of a medal that sets off as a player's does after so many laps.
    pub(super) fn ghost(&self, medal: Medal, laps_done: usize) -> Option<&Ghost> {
        self.targets().find(|own| own.0 == medal)?.1.1.get(laps_done.min(1))
    }
}

pub(super) fn plugin(app: &mut App) {
    let is_attack = resource_exists::<Medals>;
    app.init_resource::<Trophies>()
        .add_systems(Update, award.in_set(Frame::Show).run_if(is_attack));
}

/// A lap may be over before the medals' times are known, so this looks in every frame.
fn award(
    (medals, session, data): (Res<Medals>, Res<Session>, Res<Data>),
    watches: Query<&Stopwatch>,
    (mut trophies, mut store, mut notices): (ResMut<Trophies>, ResMut<Store>, ResMut<Notices>),
) {
    for medal in watches.iter().filter_map(|watch| medals.won_by(watch.best.as_ref()?.time)) {
        let (track, reverse) =
            (key_of(&data.tracks, &session.plan.track), session.plan.rules.reverse);
        if trophies.offer_medal(&track, reverse, medal) {
            notices.show(format!("You have won {medal}"));
            let offer = move |stored: &mut Trophies| _ = stored.offer_medal(&track, reverse, medal);
            store.update_later(Trophies::FILE, offer);
        }
    }
}
