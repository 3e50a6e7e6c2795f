//! The search for a faster tune, by the simplex method of Nelder and Mead.

use std::str::FromStr;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use argmin::core::{CostFunction, Error, Executor};
use argmin::solver::neldermead::NelderMead;
use podium_model::car::{Assignment, Car, GARAGE, GARAGE_BUDGET, PARAMETERS, Setup, TuneError};
use podium_model::track::Difficulty;

use super::laps::{TimeTrial, on_all_cores};

/// The search ends when its cars have driven for this many seconds in all.
const BUDGET: u32 = 30_000;
/// The size of each round's first simplex, in shares of the ranges.
const ROUNDS: [f64; 3] = [0.35, 0.2, 0.1];
/// A round ends when its cars differ by less than this many seconds.
const SETTLED: f64 = 0.08;
/// In seconds. In a race they cost damage too.
const WALL_HIT: f64 = 0.5;
const RESPAWN: f64 = 3.0;
const UNFINISHED: f64 = 1e5;
/// What a key with no range is multiplied by.
const FACTORS: [f64; 2] = [0.7, 1.3];

/// A key that the search may change, written as `KEY` or `KEY=FROM..TO`.
#[derive(Debug, Clone, PartialEq)]
pub struct Varied {
    /// As `--set` takes it.
    pub key: String,
    /// Values, or for `torque` and `gears` factors. Without any, a count has all its values, and
    /// anything else is scaled by up to 30%.
    pub range: Option<[f64; 2]>,
}

impl FromStr for Varied {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (key, range) =
            text.split_once('=').map_or((text, None), |(key, range)| (key, Some(range)));
        let number = |text: &str| text.trim().parse().ok().filter(|own: &f64| own.is_finite());
        let ends = |range: &str| {
            let ends =
                range.split_once("..").and_then(|(from, to)| Some([number(from)?, number(to)?]));
            ends.filter(|[from, to]| from < to)
                .ok_or("expected KEY, or KEY=FROM..TO with FROM below TO")
        };
        Ok(Self { key: key.trim().to_lowercase(), range: range.map(ends).transpose()? })
    }
}

impl Varied {
    /// The garage and the final drive.
    pub fn usual() -> Vec<Self> {
        GARAGE
            .into_iter()
            .chain(["gears"])
            .map(|key| Self { key: key.into(), range: None })
            .collect()
    }
}

/// One dimension of the search.
struct Axis {
    change: Assignment,
    range: [f64; 2],
}

impl Axis {
    /// With the share of its range at which the car is now.
    fn of(varied: &Varied, base: &Setup) -> Result<(Self, f64), TuneError> {
        let mut change = Assignment { key: varied.key.clone(), value: 0.0, scales: false };
        let first = change.targets()?[0];
        let limits = PARAMETERS
            .iter()
            .find(|own| own.key == first)
            .map(|own| own.limits.clone().into_inner());
        let (least, most) = limits.unwrap_or_default();
        let range = match varied.range {
            Some(range) => range,
            None if change.is_whole() => [least, most],
            None if base[first] == 0.0 && !Assignment::is_only_scaled(&change.key) => {
                [least / 10.0, most / 10.0]
            }
            None => {
                change.scales = true;
                FACTORS
            }
        };
        change.scales |= Assignment::is_only_scaled(&change.key);
        for value in varied.range.into_iter().flatten() {
            Assignment { value, ..change.clone() }.apply(&mut base.clone())?;
        }
        let now = if change.scales { 1.0 } else { base[first] };
        Ok((Self { change, range }, ((now - range[0]) / (range[1] - range[0])).clamp(0.0, 1.0)))
    }
}

/// How far a search has come. Any thread may read it, or stop it.
#[derive(Default)]
pub struct SearchProgress {
    /// Set it, and the search ends with the best that it has found.
    pub stops: Arc<AtomicBool>,
    driven: AtomicU32,
    /// The cost of the car as it was, and the best since with its cost.
    best: Mutex<Option<(f64, f64, Setup)>>,
}

impl SearchProgress {
    /// From 0 to 1. It may end sooner.
    pub fn share(&self) -> f32 {
        (self.driven.load(Ordering::Relaxed) as f32 / BUDGET as f32).min(1.0)
    }

    /// The share of its time that the best car so far saves.
    pub fn gain(&self) -> f64 {
        let best = self.best.lock().unwrap_or_else(PoisonError::into_inner);
        best.as_ref().map_or(0.0, |(first, best, _)| 1.0 - best / first)
    }
}

/// A car, a track, and what may be changed.
pub struct Search {
    trial: TimeTrial,
    car: Arc<Car>,
    base: Setup,
    axes: Vec<Axis>,
    start: Vec<f64>,
}

struct Problem<'a>(&'a Search, &'a SearchProgress);

impl CostFunction for Problem<'_> {
    type Param = Vec<f64>;
    type Output = f64;

    fn cost(&self, shares: &Vec<f64>) -> Result<f64, Error> {
        // Past the ends nothing changes, so this leads the search back.
        let outside: f64 = shares.iter().map(|own| (own - own.clamp(0.0, 1.0)).abs()).sum();
        let is_over = self.1.share() >= 1.0 || self.1.stops.load(Ordering::Relaxed);
        let setup = self.0.setup_at(shares).filter(|_| !is_over);
        Ok(setup.map_or(UNFINISHED, |setup| self.0.try_out(setup, self.1) + outside))
    }
}

impl Search {
    /// Fails for an unknown key, or a range past a parameter's limits.
    pub fn new(
        trial: TimeTrial,
        car: Arc<Car>,
        base: Setup,
        varied: &[Varied],
    ) -> Result<Self, TuneError> {
        let axes = varied.iter().map(|own| Axis::of(own, &base)).collect::<Result<Vec<_>, _>>()?;
        let (axes, start) = axes.into_iter().unzip();
        Ok(Self { trial, car, base, axes, start })
    }

    /// The same car and track give the same tune, unless it is stopped.
    pub fn run(&self, progress: &SearchProgress) -> Setup {
        self.try_out(self.base.clone(), progress);
        let mut centre = self.start.clone();
        for size in ROUNDS {
            centre = self.round(&centre, size, progress).unwrap_or(centre);
        }
        let best = progress.best.lock().unwrap_or_else(PoisonError::into_inner);
        best.as_ref().map_or(&self.base, |own| &own.2).clone()
    }

    fn round(&self, centre: &[f64], size: f64, progress: &SearchProgress) -> Option<Vec<f64>> {
        let centre = Vec::from_iter(centre.iter().map(|own| own.clamp(0.0, 1.0)));
        let corner = |axis: usize| {
            let mut corner = centre.clone();
            corner[axis] += if corner[axis] + size > 1.0 { -size } else { size };
            corner
        };
        let simplex = (0..centre.len()).map(corner).chain([centre.clone()]).collect();
        let solver = NelderMead::new(simplex).with_sd_tolerance(SETTLED).ok()?;
        let executor = Executor::new(Problem(self, progress), solver).timer(false);
        executor.configure(|state| state.max_iters(500)).run().ok()?.state.best_param
    }

    /// `None` past a parameter's limits.
    fn setup_at(&self, shares: &[f64]) -> Option<Setup> {
        let mut setup = self.base.clone();
        for (Axis { change, range: [from, to] }, share) in self.axes.iter().zip(shares) {
            let value = from + (to - from) * share.clamp(0.0, 1.0);
            Assignment { value, ..change.clone() }.apply(&mut setup).ok()?;
        }
        self.fit_garage(&mut setup);
        Some(setup)
    }

    /// The settings that are varied give up their points in turn, until the garage is within its budget.
    fn fit_garage(&self, setup: &mut Setup) {
        let settings =
            Vec::from_iter(self.axes.iter().filter(|own| GARAGE.contains(&&*own.change.key)));
        for Axis { change, range } in settings.iter().cycle().take(100 * settings.len()) {
            if setup.garage_total() > GARAGE_BUDGET && setup[&change.key] - 1.0 >= range[0] {
                setup.set_nearest(&change.key, setup[&change.key] - 1.0);
            }
        }
    }

    /// A standing and a flying lap by a hard driver and by a medium one, so that the tune suits both.
    fn try_out(&self, setup: Setup, progress: &SearchProgress) -> f64 {
        let spec = self.car.spec(&setup);
        let reports = on_all_cores(&[Difficulty::Hard, Difficulty::Medium], |&difficulty| {
            TimeTrial { difficulty, ..self.trial.clone() }.drive(&spec, 0, 2).1
        });
        let mut cost = if setup.unsavable(&self.base).is_some() { UNFINISHED } else { 0.0 };
        for car in reports {
            let driven = car.total_time.unwrap_or(car.lap_times.iter().sum::<f64>() + 120.0);
            progress.driven.fetch_add(driven as u32, Ordering::Relaxed);
            cost += car.total_time.unwrap_or(UNFINISHED)
                + WALL_HIT * f64::from(car.wall_hits)
                + RESPAWN * f64::from(car.respawns);
        }
        let mut best = progress.best.lock().unwrap_or_else(PoisonError::into_inner);
        if best.as_ref().is_none_or(|own| cost < own.1) {
            *best = Some((best.as_ref().map_or(cost, |own| own.0), cost, setup));
        }
        cost
    }
}
