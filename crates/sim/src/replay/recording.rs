use bevy::prelude::*;
use podium_race::{Laps, Prop, Race};
use podium_vehicle::Motion;

use super::file::{Columns, Replay, Source};
use super::moment::{self, SCALES};
use crate::Report;
use crate::STEPS_PER_SAMPLE;
use crate::{CarSample, Samples};

/// A little over an hour of eight cars.
const MAX_NUMBERS: usize = 16_000_000;

/// While it is a resource, the race is recorded, until every car has finished. Insert it before
/// the first step.
#[derive(Resource)]
pub struct Recording {
    cars: Vec<(Entity, Columns)>,
    /// One that has not moved has only its first moment.
    props: Vec<(Entity, usize, Columns)>,
    moments: usize,
    steps_per_moment: u64,
    max_numbers: usize,
    /// The step at which it ended.
    end: Option<u64>,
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
            moments: 0,
            steps_per_moment: STEPS_PER_SAMPLE,
            max_numbers: MAX_NUMBERS,
            end: None,
        };
        let first =
            cars.iter().filter_map(|&car| CarSample::now(world.entity(car), world.resource()));
        recording.note(world, &Vec::from_iter(first));
        recording
    }

    /// Whenever it holds more numbers than this, every other moment is dropped.
    pub fn with_limit(self, max_numbers: usize) -> Self {
        Self { max_numbers, ..self }
    }

    /// Ends it at a step, unless it has ended already.
    pub fn stop(&mut self, step: u64) {
        self.end.get_or_insert(step);
    }

    /// Forgets what came after a step, to which the race has gone back.
    pub fn rewind(&mut self, step: u64) {
        self.moments = self.moments.min((step / self.steps_per_moment) as usize + 1);
        self.end = self.end.filter(|&end| end <= step);
        let cars = self.cars.iter_mut().map(|(_, columns)| columns);
        for column in cars.chain(self.props.iter_mut().map(|(.., columns)| columns)).flatten() {
            column.truncate(self.moments);
        }
    }

    fn note(&mut self, world: &World, samples: &[CarSample]) {
        let cars = self.cars.iter_mut().map(|(car, columns)| (*car, columns, false));
        let props = self.props.iter_mut().map(|(prop, _, columns)| (*prop, columns, true));
        let mut total = 0;
        for (body, columns, is_prop) in cars.chain(props) {
            let numbers = match is_prop {
                true => world.get(body).map(moment::of_prop),
                false => samples.iter().find(|own| own.car == body).map(moment::of_car),
            };
            let numbers = numbers.unwrap_or_default();
            columns.resize(columns.len().max(numbers.len()), Vec::new());
            // A body that has been despawned stays where it was.
            let now = |index: usize, column: &[i32]| {
                let scaled =
                    numbers.get(index).map(|number| (number * SCALES[index]).round() as i32);
                scaled.or(column.last().copied()).unwrap_or(0)
            };
            if is_prop
                && columns.iter().enumerate().all(|(index, own)| own[..] == [now(index, own)])
            {
                continue;
            }
            for (index, column) in columns.iter_mut().enumerate() {
                column.resize(self.moments, column.last().copied().unwrap_or(0));
                column.push(now(index, column));
                total += column.len();
            }
        }
        self.moments += 1;
        if total > self.max_numbers && self.moments % 2 == 1 {
            self.thin_out();
        }
    }

    fn thin_out(&mut self) {
        let cars = self.cars.iter_mut().map(|(_, columns)| columns);
        for column in cars.chain(self.props.iter_mut().map(|(.., columns)| columns)).flatten() {
            *column = column.iter().step_by(2).copied().collect();
        }
        self.moments = self.moments.div_ceil(2);
        self.steps_per_moment *= 2;
    }

    /// The race so far, with the files to show it by.
    pub fn replay(
        &self,
        race: &Race,
        mut report: Report,
        track: Source,
        cars: Vec<Source>,
    ) -> Replay {
        report.end_at(self.end.unwrap_or(race.steps));
        let mut replay =
            Replay::new(track, race.track.fingerprint(), cars, race.rules.reverse, report);
        replay.steps_per_moment = self.steps_per_moment;
        replay.car_moments = self.cars.iter().map(|(_, columns)| columns.clone()).collect();
        let moved =
            self.props.iter().filter(|(.., columns)| columns.iter().any(|own| own.len() > 1));
        replay.prop_moments =
            moved.map(|(_, number, columns)| (*number, columns.clone())).collect();
        replay
    }
}

pub(super) fn record(world: &mut World) {
    let steps = world.resource::<Race>().steps;
    world.resource_scope(|world, mut recording: Mut<Recording>| {
        // A race over a network may leap ahead, and its cars then stand for the time between.
        while recording.end.is_none()
            && steps.is_multiple_of(recording.steps_per_moment)
            && recording.moments as u64 * recording.steps_per_moment <= steps
        {
            recording.note(world, world.resource::<Samples>());
        }
        let has_finished = |(car, _): &(Entity, Columns)| {
            world.get::<Laps>(*car).is_some_and(|laps| laps.finished.is_some())
        };
        if recording.cars.iter().all(has_finished) {
            recording.stop(steps);
        }
    });
}
