//! Flying laps by a steady driver.

use std::sync::{Arc, LazyLock};

use bevy::tasks::TaskPool;
use podium_driver::Driver;
use podium_model::Powers;
use podium_model::car::Spec;
use podium_model::track::{Difficulty, Opponent, Track};
use podium_race::{DamageMode, Rules};

use crate::plan::STAND_IN_SKILL;
use crate::{CarReport, Entrant, Ghost, LapRecorder, RaceSetup, Sim};

/// Each starts from another slot, so that its laps meet the road on other steps.
const RUNS: usize = 4;
const FLYING_LAPS: u32 = 2;
/// Laps that agree better than this, in seconds, do so by chance.
const MIN_SPREAD: f64 = 0.02;

/// One thread for each core. A frame's own threads must not wait for a lap.
static THREADS: LazyLock<TaskPool> = LazyLock::new(TaskPool::new);

pub(super) fn on_all_cores<J: Sync, T: Send + 'static>(
    jobs: &[J],
    work: impl Fn(&J) -> T + Sync,
) -> Vec<T> {
    THREADS.scope_with_executor(false, None, |scope| {
        jobs.iter().for_each(|job| scope.spawn(async { work(job) }))
    })
}

/// Where a car is timed. The computer drives it alone, with no damage, no mistakes and no chance.
#[derive(Clone)]
pub struct TimeTrial {
    /// Where.
    pub track: Arc<Track>,
    /// Which way round.
    pub reverse: bool,
    /// How hard the computer tries.
    pub difficulty: Difficulty,
}

/// Some laps of one car.
#[derive(Debug, Clone)]
pub struct LapTimes {
    /// Their mean.
    pub seconds: f64,
    /// Their standard deviation.
    pub spread: f64,
    /// From the fastest.
    pub(super) laps: Vec<Ghost>,
    /// For a speed of one track unit a second.
    pub(super) kmh: f32,
}

impl TimeTrial {
    /// Of a race's track and direction, at the computer's best.
    pub fn of(race: &RaceSetup) -> Self {
        Self {
            track: race.track.clone(),
            reverse: race.rules.reverse,
            difficulty: Difficulty::Hard,
        }
    }

    /// A standing lap and then flying ones. Gives all that were completed.
    pub fn drive(&self, spec: &Spec, slot: usize, laps: u32) -> (Vec<Ghost>, CarReport) {
        let Self { reverse, difficulty, .. } = *self;
        let driver = Opponent { skill: STAND_IN_SKILL, ..Opponent::default() };
        let mut sim = Sim::new(&RaceSetup {
            track_name: String::new(),
            track: self.track.clone(),
            rules: Rules { laps, reverse, difficulty, damage: DamageMode::Off, seed: 0 },
            entrants: vec![Entrant {
                driver,
                car: String::new(),
                spec: spec.clone(),
                slot,
                is_human: false,
            }],
        });
        sim.get_mut::<Driver>(0).steady();
        let (mut done, mut recorder) = (Vec::new(), LapRecorder::default());
        let mut report = sim.run(|sim| {
            let car = (sim.get(0), sim.get(0), sim.get(0));
            done.extend(recorder.follow(sim.race(), sim.samples(), car));
        });
        (done, report.cars.remove(0))
    }

    /// Eight flying laps of each car, on all cores, of which the best and the worst are dropped.
    /// `None` for a car that does not get round.
    pub fn measure(&self, cars: &[Spec]) -> Vec<Option<LapTimes>> {
        let runs =
            Vec::from_iter(cars.iter().flat_map(|spec| (0..RUNS).map(move |slot| (spec, slot))));
        let laps = on_all_cores(&runs, |&(spec, slot)| self.drive(spec, slot, 1 + FLYING_LAPS).0);
        let times = |(spec, runs): (&Spec, &[Vec<Ghost>])| {
            let mut laps = Vec::from_iter(runs.iter().flat_map(|run| run.iter().skip(1).cloned()));
            laps.sort_by(|a, b| a.seconds().total_cmp(&b.seconds()));
            (laps.len() > RUNS).then(|| LapTimes::of(laps[1..laps.len() - 1].into(), spec))
        };
        cars.iter().zip(laps.chunks(RUNS)).map(times).collect()
    }
}

pub(super) fn mean_and_spread(values: impl Iterator<Item = f64> + Clone) -> (f64, f64) {
    let count = values.clone().count() as f64;
    let mean = values.clone().sum::<f64>() / count;
    let squares: f64 = values.map(|own| (own - mean).squared()).sum();
    (mean, (squares / (count - 1.0).max(1.0)).sqrt())
}

impl LapTimes {
    fn of(laps: Vec<Ghost>, spec: &Spec) -> Self {
        let (seconds, spread) = mean_and_spread(laps.iter().map(|lap| lap.seconds().into()));
        Self { seconds, spread: spread.max(MIN_SPREAD), laps, kmh: spec.kmh(1.0) }
    }

    /// Of a lap that someone has driven in a car.
    pub fn of_one(lap: Ghost, spec: &Spec) -> Self {
        Self::of(vec![lap], spec)
    }

    /// Whether the two are further apart than their spreads together.
    pub fn differs_from(&self, other: &Self) -> bool {
        (self.seconds - other.seconds).abs() > self.spread + other.spread
    }

    /// The one in the middle.
    pub fn typical(&self) -> &Ghost {
        &self.laps[self.laps.len() / 2]
    }

    /// How it compares with an earlier one, in words.
    pub fn verdict(&self, earlier: &Self) -> String {
        let difference = self.seconds - earlier.seconds;
        match self.differs_from(earlier) {
            true if difference < 0.0 => format!("{:.2} s faster", -difference),
            true => format!("{difference:.2} s slower"),
            false => "within the spread".into(),
        }
    }
}

/// As in `68.56 ± 0.02`.
impl std::fmt::Display for LapTimes {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{:.2} ± {:.2}", self.seconds, self.spread)
    }
}
