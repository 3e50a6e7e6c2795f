//! Offers the players' laps to the records, and keeps the best as ghosts.

use std::sync::Arc;

use bevy::prelude::*;
use podium_race::{Progress, Race, RaceEvent, RaceNews, Racer};
use podium_sim::Ghost;
use podium_storage::{RecordKeys, RecordNote, Records, SavedGhost, Store};

use super::current::{Frame, Session};
use super::player::Player;
use super::stopwatch::{DrivenLap, Stopwatch};
use crate::common::mode::Mode;
use crate::common::notices::Notices;
use crate::common::text::clock;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, keep_laps.in_set(Frame::Show));
}

pub(super) fn insert_stopwatch(
    world: &mut World,
    player: Entity,
    session: &Session,
    number: usize,
) {
    // A record is for a lap that this machine has counted.
    if !matches!(session.mode, Mode::Race | Mode::TimeAttack) || session.grid.is_some() {
        return;
    }
    let (race, car) = (&session.lineup.race, &session.lineup.cars[number]);
    let keys = RecordKeys::new(&race.track, race.rules.reverse, &car.model);
    let key = world.resource_mut::<Records>().claim(
        &keys,
        &session.plan.track.name,
        &race.entrants[number].car,
    );
    let start = world
        .get::<Progress>(session.cars[number])
        .map_or(0.0, |progress| progress.distance as f32);
    let mut watch = Stopwatch::new(
        key.clone(),
        keys.fingerprint(),
        car.model.spec(&car.stock),
        start,
        race.entrants[number].slot == 0,
    );
    for file in [key.ghost_file_of_kind(true), key.ghost_file_of_kind(false), key.ghost_file()] {
        if let Some(ghost) = world.resource_mut::<Store>().load::<SavedGhost>(&file) {
            let lap = Arc::new(ghost.lap);
            offer_ghost(&mut watch, &lap);
            watch.record = Some(lap).filter(|_| session.mode == Mode::TimeAttack);
        }
    }
    world.entity_mut(player).insert(watch);
}

/// Returns whether it is the best of its kind.
fn offer_ghost(watch: &mut Stopwatch, ghost: &Arc<Ghost>) -> bool {
    let best = match ghost.is_standing() {
        true if ghost.starts_like(Some(watch.start)) => &mut watch.standing,
        true => return false,
        false => &mut watch.flying,
    };
    let is_better = best.as_ref().is_none_or(|best| ghost.seconds() < best.seconds());
    if is_better {
        *best = Some(ghost.clone());
    }
    is_better
}

fn keep_laps(
    mut news: MessageReader<RaceNews>,
    race: Res<Race>,
    session: Res<Session>,
    racers: Query<&Racer>,
    mut players: Query<(&Player, &mut Stopwatch)>,
    mut records: ResMut<Records>,
    mut store: ResMut<Store>,
    mut notices: ResMut<Notices>,
) {
    for news in news.read() {
        let own = players.iter_mut().find(|(player, _)| player.car == news.car);
        let (Some((_, mut watch)), Ok(racer)) = (own, racers.get(news.car)) else { continue };
        let is_record = match news.what {
            RaceEvent::Split { .. } => {
                watch.last_gap = watch.gap;
                false
            }
            RaceEvent::Lap { .. } => {
                let Some(lap) =
                    watch.completed.pop_front().filter(|lap| lap.invalid_reason.is_none())
                else {
                    continue;
                };
                let (ghost, track) =
                    (watch.as_ghost(&lap, racer, &session.lineup.race), &session.plan.track.name);
                let is_record = records.offer_lap(&watch.key, lap.time);
                if is_record {
                    watch.set_lap_record = true;
                    notices.show(format!("Lap record: {}", clock(lap.time)));
                    store.keep_if_faster(&watch.key.ghost_file(), ghost.clone());
                    records.offer_note(&watch.key, note(&lap, racer, track));
                }
                keep_ghost(&mut store, &mut watch, lap, ghost);
                is_record
            }
            RaceEvent::Finish { time } if watch.invalid_race.is_none() => {
                watch.set_race_record = records.offer_race(&watch.key, race.rules.laps, time);
                watch.set_race_record
            }
            _ => false,
        };
        if is_record {
            let own = records.clone();
            store.update_later(Records::FILE, move |stored: &mut Records| stored.merge(&own));
        }
    }
}

fn note(lap: &DrivenLap, racer: &Racer, track: &str) -> RecordNote {
    RecordNote {
        track: track.into(),
        car: racer.car.clone(),
        driver: racer.driver.clone(),
        date: jiff::Zoned::now().date().to_string(),
        best_lap: lap.time,
    }
}

fn keep_ghost(store: &mut Store, watch: &mut Stopwatch, lap: DrivenLap, ghost: SavedGhost) {
    let is_standing = lap.ghost.is_standing();
    // Time attack starts from the pole, so no other standing lap can be raced there.
    if offer_ghost(watch, &lap.ghost) && (watch.is_on_pole || !is_standing) {
        store.keep_if_faster(&watch.key.ghost_file_of_kind(is_standing), ghost);
    }
    if watch.best.as_ref().is_none_or(|best| lap.time < best.time) {
        watch.best = Some(lap);
    }
}
