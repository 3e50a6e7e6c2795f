//! Puts back cars that have overturned, fallen, strayed, or asked for it.
//!
//! A respawn gains nothing: the car goes behind the last place where it stood on the route. Asking
//! again loses nothing more.

mod search;

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use podium_model::track::{Fix, Pose, Route};
use podium_vehicle::{Controls, Motion, STEP, Vehicle};

use crate::{Blocks, Human, Laps, Progress, Race, RaceEvent, RaceNews, Surroundings, Tally};
use search::Search;

/// In seconds.
const MAX_OVERTURNED: f32 = 2.0;
const MAX_FLIGHT: f32 = 6.0;
const MAX_ASTRAY: f32 = 2.0;
/// A car is overturned when its roof and the road's normal have less than this cosine.
const OVERTURNED: f32 = 0.35;
/// A car goes this far behind its trouble.
const SETBACK: f64 = 15.0;
/// Until it has driven this far, it goes back to the same place.
const FRESH_START: f64 = 30.0;
/// Trouble within this distance of the last trouble is the same trap.
const SAME_TRAP: f64 = 120.0;
/// A computer driver that has failed this often in one trap is put past it, so that the race ends.
const MAX_FAILURES: usize = 4;
const STEPS_PER_POSE: u64 = 90;

#[derive(Component, Clone)]
pub(crate) struct Recovery {
    overturned_seconds: f32,
    flight_seconds: f32,
    /// The last two places where it stood well, for a track with no route.
    poses_on_road: [Pose; 2],
    last: Option<Respawn>,
}

/// Distances are as in [`Progress::distance`].
#[derive(Clone, Copy)]
struct Respawn {
    trouble: f64,
    /// Where the search for a place began, and what it found.
    wanted: f64,
    place: f64,
    failures: usize,
    /// Those of the failures before which it had driven off.
    attempts: u8,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Car {
    entity: Entity,
    vehicle: &'static mut Vehicle,
    motion: &'static mut Motion,
    controls: &'static mut Controls,
    progress: &'static mut Progress,
    recovery: &'static mut Recovery,
    tally: &'static mut Tally,
    surroundings: &'static mut Surroundings,
    laps: &'static Laps,
    is_human: Has<Human>,
}

impl Recovery {
    pub fn new(grid: Pose) -> Self {
        Self { overturned_seconds: 0.0, flight_seconds: 0.0, poses_on_road: [grid; 2], last: None }
    }

    fn is_lost(
        &mut self,
        race: &Race,
        vehicle: &Vehicle,
        motion: &Motion,
        progress: &Progress,
    ) -> bool {
        let ground = &race.track.ground;
        let count = |seconds: f32, still: bool| if still { seconds + STEP } else { 0.0 };
        let road = if vehicle.wheels_down() > 0 { vehicle.road_normal() } else { Vec3::Y };
        self.overturned_seconds =
            count(self.overturned_seconds, motion.up().dot(road) < OVERTURNED);
        self.flight_seconds = count(self.flight_seconds, vehicle.wheels_down() == 0);
        if vehicle.wheels_down() == 4 && road.y > 0.9 && race.steps.is_multiple_of(STEPS_PER_POSE) {
            self.poses_on_road =
                [self.poses_on_road[1], Pose::on_ground(ground, motion.position, motion.forward())];
        }
        let far_below = self.flight_seconds > 1.0
            && progress.fix.is_some_and(|fix| motion.position.y < fix.point.y - 40.0);
        self.overturned_seconds > MAX_OVERTURNED
            || self.flight_seconds > MAX_FLIGHT
            || progress.astray_seconds > MAX_ASTRAY
            || motion.position.y < ground.lowest - 25.0
            || (far_below && ground.floor_at(motion.position, 0.0, 500.0).is_none())
            || !motion.position.is_finite()
    }

    /// Decides how far back a car goes that last stood on the route at `trouble`.
    fn next_respawn(&self, trouble: f64) -> Respawn {
        let first = Respawn {
            trouble,
            wanted: trouble - SETBACK,
            place: trouble,
            failures: 0,
            attempts: 0,
        };
        match self.last {
            Some(last) if (-FRESH_START..FRESH_START).contains(&(trouble - last.place)) => {
                // Not `trouble` alone, or the rounding of each place would add up.
                let wanted = if trouble > last.place - 0.5 { last.place } else { trouble };
                Respawn { wanted, failures: last.failures + 1, ..last }
            }
            Some(last) if (trouble - last.trouble).abs() < SAME_TRAP => Respawn {
                failures: last.failures + 1,
                attempts: last.attempts.saturating_add(1),
                ..first
            },
            _ => first,
        }
    }
}

impl CarItem<'_, '_> {
    fn find_place(
        &mut self,
        race: &Race,
        route: &Route,
        blocks: &Blocks,
        traffic: &[Motion],
    ) -> Option<Fix> {
        let mut respawn = self.recovery.next_respawn(self.progress.last_on_road);
        let along = |distance: f64| distance.rem_euclid(route.length.into()) as f32;
        // Who has failed with a run-up gets a longer one.
        let run_up =
            search::run_up(&self.vehicle.spec) * if respawn.attempts > 0 { 1.6 } else { 1.0 };
        let search = Search {
            ground: &race.track.ground,
            route,
            blocks,
            traffic,
            run_up,
            attempt: respawn.failures,
        };
        let fix = if respawn.failures >= MAX_FAILURES && !self.is_human {
            respawn.failures = 0;
            search.beyond(along(respawn.trouble))?
        } else {
            search.behind(along(respawn.wanted))?
        };
        self.progress.put_at(route, fix);
        respawn.place = self.progress.distance;
        self.recovery.last = Some(respawn);
        Some(fix)
    }

    fn put_back(&mut self, race: &Race, blocks: &Blocks, traffic: &[Motion]) {
        let ground = &race.track.ground;
        let route = race.course().route.as_ref().filter(|_| self.progress.fix.is_some());
        let pose = match route.and_then(|route| self.find_place(race, route, blocks, traffic)) {
            Some(fix) => Pose::on_ground(ground, fix.point, fix.direction),
            None => self.recovery.poses_on_road[0],
        };
        podium_vehicle::place(&mut self.vehicle, &mut self.motion, pose);
        *self.recovery = Recovery { last: self.recovery.last, ..Recovery::new(pose) };
        self.progress.wrong_way = false;
        self.progress.astray_seconds = 0.0;
        self.surroundings.in_tunnel &= ground.is_roofed(pose.position);
        self.surroundings.echoes &= self.surroundings.in_tunnel;
        self.tally.respawns += u32::from(self.laps.finished.is_none());
    }
}

pub(crate) fn respawn(
    race: Res<Race>,
    blocks: Res<Blocks>,
    mut cars: Query<Car>,
    mut news: MessageWriter<RaceNews>,
) {
    let mut lost = Vec::new();
    for mut car in &mut cars {
        let asked = std::mem::take(&mut car.controls.respawn) && race.time() > 0.0;
        if car.recovery.is_lost(&race, &car.vehicle, &car.motion, &car.progress) || asked {
            lost.push((car.progress.distance, car.entity));
        }
    }
    lost.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (_, entity) in lost {
        let others = cars.iter().filter(|car| car.entity != entity);
        let traffic: Vec<_> = others.map(|car| *car.motion).collect();
        if let Ok(mut car) = cars.get_mut(entity) {
            car.put_back(&race, &blocks, &traffic);
            news.write(RaceNews { car: entity, what: RaceEvent::Respawn });
        }
    }
}
