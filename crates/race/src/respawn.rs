//! Puts back cars that have overturned, fallen, strayed, or asked for it.

use bevy::prelude::*;
use podium_model::guesses::HIGHEST_ABOVE_ROAD;
use podium_model::track::{Fix, Pose, Route, Track};
use podium_vehicle::{Controls, Motion, STEP, Vehicle};

use crate::{Laps, Progress, Race, Surroundings, Tally};

/// In seconds.
const LONGEST_OVERTURNED: f32 = 2.0;
const LONGEST_FLIGHT: f32 = 6.0;
const LONGEST_ASTRAY: f32 = 2.0;
/// A second request within this time means that the first place was no trap.
const SHORTEST_ATTEMPT: f64 = 3.0;
/// Trouble within this distance of the last trouble is the same trap.
const SAME_TRAP: f64 = 90.0;
/// The road that a car needs before a gap.
const RUN_UP: f32 = 320.0;
const SEARCH_STRIDE: f32 = 10.0;

#[derive(Component)]
pub(crate) struct Recovery {
    overturned_seconds: f32,
    flight_seconds: f32,
    /// The last two places where it stood well, for a track with no route.
    footholds: [Pose; 2],
    trap: Option<Trap>,
}

#[derive(Clone, Copy)]
struct Trap {
    distance: f64,
    time: f64,
    attempts: u32,
}

impl Recovery {
    pub fn new(grid: Pose) -> Self {
        Self { overturned_seconds: 0.0, flight_seconds: 0.0, footholds: [grid; 2], trap: None }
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
        self.overturned_seconds = count(self.overturned_seconds, motion.up().y < 0.35);
        self.flight_seconds = count(self.flight_seconds, vehicle.wheels_down() == 0);
        if vehicle.wheels_down() == 4 && race.steps.is_multiple_of(90) {
            self.footholds =
                [self.footholds[1], Pose::on_ground(ground, motion.position, motion.forward())];
        }
        let far_below = self.flight_seconds > 1.0
            && progress.fix.is_some_and(|fix| motion.position.y < fix.point.y - 40.0);
        self.overturned_seconds > LONGEST_OVERTURNED
            || self.flight_seconds > LONGEST_FLIGHT
            || progress.astray_seconds > LONGEST_ASTRAY
            || motion.position.y < ground.lowest - 25.0
            || (far_below && ground.floor_at(motion.position, 0.0, 500.0).is_none())
            || !motion.position.is_finite()
    }

    /// How many times in a row the car has failed here.
    fn note_trouble(&mut self, distance: f64, time: f64) -> u32 {
        let again = self.trap.filter(|trap| (distance - trap.distance).abs() < SAME_TRAP);
        let attempts =
            again.map_or(0, |trap| trap.attempts + u32::from(time - trap.time > SHORTEST_ATTEMPT));
        self.trap = Some(Trap {
            distance: again.map_or(distance, |trap| trap.distance.max(distance)),
            time,
            attempts,
        });
        attempts
    }
}

fn has_floor(track: &Track, fix: &Fix) -> bool {
    track.ground.floor_at(fix.point, 2.5, HIGHEST_ABOVE_ROAD).is_some()
}

/// The first try is just behind the trouble and the second further back in another lane. After that
/// the car is put past it, which costs more time than it gains.
fn find_place(
    track: &Track,
    route: &Route,
    trouble: f32,
    attempts: u32,
    traffic: &[Motion],
) -> Option<Fix> {
    let (start, stride) = match attempts {
        0 => (trouble - 15.0, -SEARCH_STRIDE),
        1 => (trouble - 70.0, -SEARCH_STRIDE),
        more => (trouble + 30.0 * more.min(6) as f32, SEARCH_STRIDE),
    };
    let is_road = |along: f32| {
        route.lanes_at(along).next().is_none()
            || route.lanes_at(along).any(|lane| has_floor(track, &lane))
    };
    let has_run_up =
        |along: f32| (-1..(RUN_UP / 6.0) as i32).all(|step| is_road(along + step as f32 * 6.0));
    let is_clear = |fix: &Fix| {
        let in_the_way = |other: &Motion| {
            (0..=6).any(|tick| {
                (other.position + other.velocity * (0.25 * tick as f32)).distance(fix.point) < 9.0
            })
        };
        let by_a_prop = track
            .props
            .iter()
            .any(|prop| prop.blocks_cars && prop.middle().distance(fix.point) < prop.reach() + 5.0);
        has_floor(track, fix) && !by_a_prop && !traffic.iter().any(in_the_way)
    };
    let places = || (0..70).map(|step| start + stride * step as f32);
    let in_a_lane = |along: f32| {
        let lanes: Vec<_> = route.lanes_at(along).filter(is_clear).collect();
        lanes.get(attempts as usize % lanes.len().max(1)).copied()
    };
    places()
        .filter(|&along| has_run_up(along))
        .find_map(in_a_lane)
        .or_else(|| places().find_map(in_a_lane))
}

pub(crate) fn respawn(
    race: Res<Race>,
    mut cars: Query<(
        Entity,
        &mut Vehicle,
        &mut Motion,
        &mut Controls,
        &mut Progress,
        &mut Recovery,
        &mut Tally,
        &mut Surroundings,
        &Laps,
    )>,
) {
    let mut lost = Vec::new();
    for (entity, vehicle, motion, mut controls, progress, mut recovery, ..) in &mut cars {
        let asked = std::mem::take(&mut controls.respawn) && race.time() > 0.0;
        if recovery.is_lost(&race, &vehicle, &motion, &progress) || asked {
            lost.push((progress.distance, entity));
        }
    }
    lost.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (_, entity) in lost {
        let traffic: Vec<_> = cars.iter().filter(|car| car.0 != entity).map(|car| *car.2).collect();
        let Ok((
            _,
            mut vehicle,
            mut motion,
            _,
            mut progress,
            mut recovery,
            mut tally,
            mut surroundings,
            laps,
        )) = cars.get_mut(entity)
        else {
            continue;
        };
        let attempts = recovery.note_trouble(progress.distance, race.time());
        let mut pose = recovery.footholds[0];
        if let (Some(route), Some(trouble)) = (&race.course().route, progress.fix)
            && let Some(fix) = find_place(&race.track, route, trouble.along, attempts, &traffic)
        {
            pose = Pose::on_ground(&race.track.ground, fix.point, fix.direction);
            progress.move_to(route, fix);
        }
        podium_vehicle::place(&mut vehicle, &mut motion, pose);
        *recovery = Recovery { trap: recovery.trap, ..Recovery::new(pose) };
        (progress.wrong_way, progress.astray_seconds) = (false, 0.0);
        surroundings.in_tunnel &= race.track.ground.is_roofed(pose.position);
        surroundings.echoes &= surroundings.in_tunnel;
        tally.respawns += u32::from(laps.finished.is_none());
    }
}
