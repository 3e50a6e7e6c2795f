//! Damage, its repair in the pits, and the figures that results report.

use bevy::prelude::*;
use podium_vehicle::{Damage, Impacts, Motion, STEP, Vehicle};

use crate::{DamageMode, Laps, Race, RaceEvent, RaceNews, RemoteRules, Surroundings};

/// A car is repaired in a pit zone below this speed, in track units a second.
pub const PIT_SPEED: f32 = 45.0;
/// In m/s along the normal.
const WALL_HIT: f32 = 3.0;
const SOFTEST_NEWS: f32 = 1.0;

/// Counted until the car finishes.
#[derive(Component, Debug, Clone, Default)]
pub struct Tally {
    /// With a wheel on the road.
    pub top_speed_kmh: f32,
    /// Asked for or not.
    pub respawns: u32,
    /// At over 3 m/s along the normal, and at most one a second.
    pub wall_hits: u32,
    /// Knocks against other cars and loose props, counted like wall hits.
    pub knocks: u32,
    /// Visits in which it was repaired.
    pub pit_stops: u32,
    /// In the last step.
    pub is_being_repaired: bool,
    /// Whether a server has given the final figures, after which nothing more is counted.
    pub is_final: bool,
    last_hits: [Option<f64>; 2],
    served_in_this_visit: bool,
}

impl Tally {
    fn count_hits(&mut self, impacts: &Impacts, time: f64) {
        let counters = [(impacts.wall, &mut self.wall_hits), (impacts.knock, &mut self.knocks)];
        for ((speed, count), last) in counters.into_iter().zip(&mut self.last_hits) {
            if speed > WALL_HIT && last.is_none_or(|last| time - last >= 1.0) {
                *count += 1;
                *last = Some(time);
            }
        }
    }
}

pub(crate) fn wear_and_repair(
    race: Res<Race>,
    mut cars: Query<(
        Entity,
        &Vehicle,
        &Motion,
        &Impacts,
        &Surroundings,
        &Laps,
        &mut Damage,
        &mut Tally,
    )>,
    mut news: MessageWriter<RaceNews>,
    remote: Option<Res<RemoteRules>>,
) {
    for (car, vehicle, motion, impacts, surroundings, laps, mut damage, mut tally) in &mut cars {
        let speed = impacts.hardest().max(vehicle.landing());
        if speed > SOFTEST_NEWS {
            let point = motion.point(impacts.touch.unwrap_or_default());
            news.write(RaceNews { car, what: RaceEvent::Hit { speed, point } });
        }
        if let Some(point) = impacts.touch.filter(|_| {
            race.rules.damage != DamageMode::Off && !surroundings.unbreakable && remote.is_none()
        }) {
            damage.take(&vehicle.spec.hull, point, impacts.hardest());
            if race.rules.damage == DamageMode::Global {
                damage.spread();
            }
        }
        let in_pit = damage.overall() > 0.0
            && race.track.pits.iter().any(|pit| pit.contains(motion.position));
        tally.is_being_repaired = in_pit && motion.velocity.length() < PIT_SPEED;
        if tally.is_being_repaired && remote.is_none() {
            damage.repair(STEP / race.track.repair_seconds);
        }
        if laps.finished.is_none() && !tally.is_final {
            tally.pit_stops += u32::from(tally.is_being_repaired && !tally.served_in_this_visit);
            tally.served_in_this_visit =
                in_pit && (tally.served_in_this_visit || tally.is_being_repaired);
            tally.top_speed_kmh = tally.top_speed_kmh.max(
                vehicle.spec.kmh(motion.forward_speed()) * f32::from(vehicle.wheels_down() > 0),
            );
            tally.count_hits(impacts, race.time());
        }
    }
}
