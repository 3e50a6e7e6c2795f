use bevy::prelude::*;
use podium_race::{Prop, Race};
use podium_vehicle::{Motion, STEP_RATE};

use super::file::{Columns, Replay, Source};
use super::moment::{self, SCALES, STEPS_PER_MOMENT};
use crate::Report;

/// A longer race is recorded only this far.
const MOST_STEPS: u64 = 3600 * STEP_RATE as u64;

/// While it is a resource, the race is recorded. Insert it before the first step.
#[derive(Resource)]
pub struct Recording {
    cars: Vec<(Entity, Columns)>,
    props: Vec<(Entity, usize, Columns)>,
}

impl Recording {
    /// Of these cars, and of the loose props.
    pub fn new(world: &mut World, cars: &[Entity]) -> Self {
        let mut props = world.query_filtered::<(Entity, &Prop), With<Motion>>();
        let mut recording = Self {
            cars: cars.iter().map(|&car| (car, Columns::new())).collect(),
            props: props
                .iter(world)
                .map(|(entity, prop)| (entity, prop.number, Columns::new()))
                .collect(),
        };
        recording.note(world);
        recording
    }

    fn note(&mut self, world: &World) {
        let cars = self.cars.iter_mut().map(|(car, columns)| (*car, columns));
        for (body, columns) in
            cars.chain(self.props.iter_mut().map(|(prop, _, columns)| (*prop, columns)))
        {
            let numbers = world.get_entity(body).map(moment::read).unwrap_or_default();
            columns.resize(columns.len().max(numbers.len()), Vec::new());
            for (index, column) in columns.iter_mut().enumerate() {
                // A body that has been despawned stays where it was.
                let scaled =
                    numbers.get(index).map(|number| (number * SCALES[index]).round() as i32);
                column.push(scaled.or(column.last().copied()).unwrap_or(0));
            }
        }
    }

    /// The race so far, with the files to show it by.
    pub fn replay(&self, race: &Race, report: Report, track: Source, cars: Vec<Source>) -> Replay {
        let mut replay =
            Replay::new(track, race.track.fingerprint(), cars, race.rules.reverse, report);
        replay.car_moments = self.cars.iter().map(|(_, columns)| columns.clone()).collect();
        let has_moved =
            |columns: &Columns| columns.iter().any(|column| column.first() != column.last());
        let moved = self.props.iter().filter(|(.., columns)| has_moved(columns));
        replay.prop_moments =
            moved.map(|(_, number, columns)| (*number, columns.clone())).collect();
        replay
    }
}

pub(super) fn record(world: &mut World) {
    let steps = world.resource::<Race>().steps;
    if steps.is_multiple_of(STEPS_PER_MOMENT) && steps <= MOST_STEPS {
        world.resource_scope(|world, mut recording: Mut<Recording>| recording.note(world));
    }
}
