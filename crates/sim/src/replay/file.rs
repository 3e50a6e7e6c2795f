//! The replay's file: gzipped JSON, in which each number is stored as its change from the last.

use std::io::Read;

use bevy::math::Vec3;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use podium_model::Fingerprint;
use podium_model::track::{SAME_ROUTE, Track};
use podium_vehicle::STEP;
use serde::{Deserialize, Serialize};

use super::ReplayError;
use super::limits::MAX_UNPACKED_BYTES;
use super::moment::{FIRST_COUNT, POSE_NUMBERS, SCALES};
use crate::Report;
use crate::STEPS_PER_SAMPLE;

const VERSION: u32 = 2;
/// A move of so many track units in a moment may be a respawn, if it is so many times its neighbours.
const CUT: [f32; 2] = [14.0, 2.5];
const MAX_CARS: usize = 64;

/// A track's or a car's file, as it is looked for when a replay is shown.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Source {
    /// Without its folder and its extension.
    pub name: String,
    /// Only for a file that was named by its path. Version 1 stored it, and no file does now.
    #[serde(skip_serializing)]
    pub path: Option<String>,
}

impl Source {
    /// `path` is for a file that lies outside the catalog.
    pub fn new(name: String, path: Option<String>) -> Self {
        Self { name, path }
    }
}

/// A column for each number of a moment.
pub(super) type Columns = Vec<Vec<i32>>;

/// A race as it happened.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    version: u32,
    /// The track's file.
    pub track: Source,
    /// Of the track's geometry then.
    pub fingerprint: Fingerprint,
    /// Each car's file, in order of car number.
    pub cars: Vec<Source>,
    /// Whether the track was raced the other way round.
    pub reverse: bool,
    /// How it ended.
    pub report: Report,
    /// It is more than the usual only in a very long race. Version 1 has no other.
    #[serde(default = "usual_steps")]
    pub(super) steps_per_moment: u64,
    pub(super) car_moments: Vec<Columns>,
    /// The loose props, each with its number.
    pub(super) prop_moments: Vec<(usize, Columns)>,
}

fn usual_steps() -> u64 {
    STEPS_PER_SAMPLE
}

impl Replay {
    pub(super) fn new(
        track: Source,
        fingerprint: Fingerprint,
        cars: Vec<Source>,
        reverse: bool,
        report: Report,
    ) -> Self {
        let (car_moments, prop_moments) = Default::default();
        Self {
            version: VERSION,
            track,
            fingerprint,
            cars,
            reverse,
            report,
            steps_per_moment: STEPS_PER_SAMPLE,
            car_moments,
            prop_moments,
        }
    }

    fn columns(&mut self) -> impl Iterator<Item = &mut Vec<i32>> {
        let props = self.prop_moments.iter_mut().map(|(_, columns)| columns);
        self.car_moments.iter_mut().chain(props).flatten()
    }

    /// The bytes of its file.
    pub fn write(&self) -> std::io::Result<Vec<u8>> {
        let mut changes = self.clone();
        for column in changes.columns() {
            let mut last = 0;
            for number in column {
                *number = number.wrapping_sub(std::mem::replace(&mut last, *number));
            }
        }
        let mut packed = GzEncoder::new(Vec::new(), Compression::default());
        std::io::Write::write_all(&mut packed, &serde_json::to_vec(&changes)?)?;
        packed.finish()
    }

    /// From the bytes of its file.
    pub fn read(bytes: &[u8]) -> Result<Self, ReplayError> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }
        let mut text = Vec::new();
        if GzDecoder::new(bytes).take(MAX_UNPACKED_BYTES + 1).read_to_end(&mut text)? as u64
            > MAX_UNPACKED_BYTES
        {
            return Err(ReplayError::TooLarge);
        }
        super::limits::check(&text)?;
        let Header { version } = serde_json::from_slice(&text)?;
        if version > VERSION {
            return Err(ReplayError::Newer(version));
        }
        let mut replay: Self = serde_json::from_slice(&text)?;
        let (cars, moments) = (replay.cars.len(), replay.moments());
        let is_whole = (1..=MAX_CARS).contains(&cars)
            && (1..=1 << 24).contains(&replay.steps_per_moment)
            && replay.car_moments.len() == cars
            && replay.report.cars.len() == cars
            && replay.car_moments.iter().all(|columns| columns.len() == SCALES.len())
            && replay.prop_moments.iter().all(|(_, columns)| columns.len() == POSE_NUMBERS)
            && replay.columns().all(|column| moments > 0 && column.len() == moments);
        if !is_whole {
            return Err(ReplayError::Mismatch);
        }
        for column in replay.columns() {
            for index in 1..column.len() {
                column[index] = column[index].wrapping_add(column[index - 1]);
            }
        }
        Ok(replay)
    }

    fn moments(&self) -> usize {
        self.car_moments.first().and_then(|columns| columns.first()).map_or(0, Vec::len)
    }

    /// Whether it was driven on a track as that is now. Version 1 knew a built-in one by bits that
    /// followed the platform's maths, so there the cars' distances along the route decide.
    pub fn is_of(&self, track: &Track) -> bool {
        let route = track.course(self.reverse).ok().and_then(|course| course.route.as_ref());
        let point = |columns: &Columns, moment: usize| {
            let number = |index: usize| columns[index][moment] as f32 / SCALES[index];
            (Vec3::from_array([0, 1, 2].map(number)), number(POSE_NUMBERS))
        };
        let points = (0..self.moments()).map(|moment| point(&self.car_moments[0], moment));
        let may_be_foreign =
            self.version == 1 && self.track.path.is_none() && track.identity.is_some();
        self.fingerprint == track.fingerprint()
            || (may_be_foreign && route.is_some_and(|route| route.fits(points, SAME_ROUTE)))
    }

    /// The last step of the race that it holds.
    pub fn last_step(&self) -> u64 {
        self.moments().saturating_sub(1) as u64 * self.steps_per_moment
    }

    /// The moments round a step, and how far it is between them.
    fn around(&self, step: u64) -> ([usize; 2], f32) {
        let (step, each) = (step.min(self.last_step()), self.steps_per_moment);
        let before = (step / each) as usize;
        ([before, (before + 1).min(self.moments() - 1)], (step % each) as f32 / each as f32)
    }

    /// How far a body goes from one moment to the next.
    fn travel(&self, columns: &Columns, moment: usize) -> Vec3 {
        let [from, to] = [moment, moment + 1].map(|own| own.min(self.moments() - 1));
        Vec3::from_array(
            [0, 1, 2]
                .map(|axis| (columns[axis][to] as f32 - columns[axis][from] as f32) / SCALES[axis]),
        )
    }

    /// A respawn is a cut, and not a flight.
    fn is_cut(&self, columns: &Columns, moment: usize) -> bool {
        let [before, own, after] = [moment.saturating_sub(1), moment, moment + 1]
            .map(|own| self.travel(columns, own).length());
        own > CUT[0] && own > CUT[1] * before.max(after)
    }

    /// In track units a second. `None` at a cut.
    pub(super) fn velocity(&self, columns: &Columns, step: u64) -> Option<Vec3> {
        let ([moment, _], _) = self.around(step.saturating_sub(1));
        (!self.is_cut(columns, moment))
            .then(|| self.travel(columns, moment) / (self.steps_per_moment as f32 * STEP))
    }

    /// A body's numbers at a step, unscaled.
    pub(super) fn numbers(&self, columns: &Columns, step: u64) -> Vec<f32> {
        let ([before, after], share) = self.around(step);
        // A rotation is not blended with its own negative.
        let flips = (3..POSE_NUMBERS)
            .any(|at| columns[at][before].abs_diff(columns[at][after]) as f32 > 0.9 * SCALES[at]);
        let share = if flips || self.is_cut(columns, before) { 0.0 } else { share };
        let number = |(index, column): (usize, &Vec<i32>)| {
            let (from, to) = (column[before] as f32, column[after] as f32);
            (from + (to - from) * if index < FIRST_COUNT { share } else { 0.0 }) / SCALES[index]
        };
        let mut numbers = Vec::from_iter(columns.iter().enumerate().map(number));
        for (number, bow) in numbers.iter_mut().zip(self.bow(columns, before, share).to_array()) {
            *number += bow;
        }
        numbers
    }

    /// From the straight line between two moments to a curve through their neighbours. Moments that
    /// have been thinned out would otherwise cut the corners.
    fn bow(&self, columns: &Columns, moment: usize, share: f32) -> Vec3 {
        let has_neighbours = moment > 0 && moment + 2 < self.moments();
        if !has_neighbours || (moment - 1..=moment + 1).any(|own| self.is_cut(columns, own)) {
            return Vec3::ZERO;
        }
        let [before, now, after] =
            [moment - 1, moment, moment + 1].map(|own| self.travel(columns, own));
        (before - now).lerp(now - after, share) * share * (1.0 - share) / 2.0
    }
}
