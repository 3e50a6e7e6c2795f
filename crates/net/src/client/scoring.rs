//! What the server has counted, written into the race that is shown.

use bevy::prelude::*;
use podium_race::{Laps, RaceEvent, RaceNews, Standing, Tally};
use podium_sim::Report;

use super::remote::RemoteRace;
use crate::limits::MAX_LAPS;
use crate::protocol::News;

/// No lap has more.
const MAX_SPLITS: usize = 256;

fn car_of(world: &World, number: u8) -> Option<Entity> {
    world.get_resource::<RemoteRace>()?.cars.get(usize::from(number)).copied()
}

pub(super) fn set_laps(world: &mut World, car: u8, times: Vec<f64>, finished: Option<f64>) {
    if let Some(mut laps) = car_of(world, car).and_then(|car| world.get_mut::<Laps>(car)) {
        (laps.started, laps.finished) = (times.iter().sum(), finished);
        laps.times = times;
    }
}

pub(super) fn add_news(world: &mut World, car: u8, news: News) {
    let Some(car) = car_of(world, car) else { return };
    let Some(mut laps) = world.get_mut::<Laps>(car) else { return };
    let event = match news {
        News::Lap(time) if laps.times.len() < MAX_LAPS as usize => {
            laps.times.push(time);
            laps.splits.clear();
            laps.started += time;
            RaceEvent::Lap { number: laps.times.len(), time }
        }
        News::Split(time) if laps.splits.len() < MAX_SPLITS => {
            laps.splits.push(time);
            RaceEvent::Split { number: laps.splits.len(), time }
        }
        News::Finish(time) => {
            laps.finished = Some(time);
            RaceEvent::Finish { time }
        }
        News::Respawn => RaceEvent::Respawn,
        News::Lap(_) | News::Split(_) => return,
    };
    let is_counted = event == RaceEvent::Respawn && laps.finished.is_none();
    if let Some(mut tally) = world.get_mut::<Tally>(car).filter(|_| is_counted) {
        tally.respawns = tally.respawns.saturating_add(1);
    }
    world.write_message(RaceNews::new(car, event));
}

/// So that a report or a replay of the world says what the server's does.
pub(super) fn set_results(world: &mut World, report: &Report) {
    for (number, result) in (0..).zip(&report.cars) {
        set_laps(world, number, result.lap_times.clone(), result.total_time);
        let Some(car) = car_of(world, number) else { continue };
        let mut car = world.entity_mut(car);
        if let Ok((mut standing, mut tally)) =
            car.get_components_mut::<(&mut Standing, &mut Tally)>()
        {
            standing.position = result.position;
            (tally.top_speed_kmh, tally.is_final) = (result.top_speed_kmh, true);
            (tally.respawns, tally.pit_stops) = (result.respawns, result.pit_stops);
            (tally.wall_hits, tally.knocks) = (result.wall_hits, result.knocks);
        }
    }
}
