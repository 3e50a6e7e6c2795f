//! From what a user chose to a race that can start.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use podium_assets::{Catalog, Entry, Location};
use podium_model::Findings;
use podium_model::car::{Assignment, Car, GARAGE, Setup};
use podium_model::track::{Opponent, Track};
use podium_race::Rules;
use podium_sim::{Entrant, RaceSetup};

/// The skill of the computer in the player's car.
const STAND_IN_SKILL: i32 = 3;

/// Changes to a car, applied in this order.
#[derive(Debug, Clone, Default)]
pub struct Edits {
    pub tune: Option<Location>,
    pub sets: Vec<Assignment>,
}

impl Edits {
    pub fn apply(&self, car: &Car, base: &Setup) -> Result<Setup> {
        let mut setup = base.clone();
        if let Some(file) = &self.tune {
            file.tune()?.apply(&mut setup, &car.name()).with_context(|| file.to_string())?;
        }
        self.sets.iter().try_for_each(|set| set.apply(&mut setup)).context("--set")?;
        Ok(setup)
    }
}

#[derive(Debug, Clone)]
pub struct RacePlan {
    pub track: Entry,
    pub car: Entry,
    /// The player's five settings, when they are not the file's.
    pub garage: Option<[u8; 5]>,
    pub edits: Edits,
    /// Car 0's, from 0.
    pub slot: usize,
    pub opponents: usize,
    pub rules: Rules,
    pub is_human: bool,
}

/// A race that is ready to start.
#[derive(Clone)]
pub struct Lineup {
    pub race: RaceSetup,
    /// Each car's file, in order of car number.
    pub files: Vec<Location>,
    /// Car 0, its values as it leaves the garage, and its values with the edits.
    pub car: Arc<Car>,
    pub stock: Setup,
    pub edited: Setup,
    /// What is odd about the files and the edits.
    pub warnings: Vec<String>,
    /// How the race differs from the plan.
    pub changes: Vec<String>,
}

/// A file's findings, each with the file's name.
pub fn findings_of<'a>(
    file: &'a Location,
    findings: &'a Findings,
) -> impl Iterator<Item = String> + 'a {
    findings.all().iter().map(move |finding| format!("{file}: {}", finding.message))
}

impl RacePlan {
    /// Three laps against seven opponents, on the first track and in the first car.
    pub fn new(catalog: &Catalog) -> Self {
        Self {
            track: catalog.tracks[0].clone(),
            car: catalog.cars[0].clone(),
            garage: None,
            edits: Edits::default(),
            slot: 0,
            opponents: 7,
            rules: Rules::default(),
            is_human: false,
        }
    }

    /// Reads the files at once, without an asset server.
    pub fn read(&self, catalog: &Catalog) -> Result<Lineup> {
        self.line_up(catalog, Arc::new(self.track.location.track()?), |file| {
            Ok(Arc::new(file.car()?))
        })
    }

    /// The car's values as it leaves the garage.
    pub fn stock(&self, car: &Car) -> Setup {
        let mut stock = car.setup.clone();
        GARAGE
            .iter()
            .zip(self.garage.into_iter().flatten())
            .for_each(|(key, setting)| stock.set_nearest(key, setting.into()));
        stock
    }

    /// An opponent whose car does not load takes the player's.
    pub fn line_up(
        &self,
        catalog: &Catalog,
        track: Arc<Track>,
        load: impl Fn(&Location) -> Result<Arc<Car>>,
    ) -> Result<Lineup> {
        let (file, rules) = (&self.track.location, self.rules);
        let course = track
            .course(rules.reverse)
            .map_err(|reason| anyhow!("{file}: the reverse race is unavailable: {reason}"))?;
        let car = load(&self.car.location)?;
        let stock = self.stock(&car);
        let edited = self.edits.apply(&car, &stock)?;
        let warnings: Vec<_> = findings_of(file, &track.findings)
            .chain(findings_of(&self.car.location, &car.findings))
            .chain(edited.warnings(&stock))
            .collect();
        let (mut opponents, mut changes) = (self.opponents, Vec::new());
        if let Err(reason) = course.paths(rules.difficulty) {
            changes.push(format!(
                "{}: it can only be driven alone, by a player, because {reason}",
                self.track.name
            ));
            opponents = 0;
        }

        let driver =
            Opponent { name: "Player".into(), skill: STAND_IN_SKILL, ..Opponent::default() };
        let mut entrants = vec![Entrant {
            driver,
            car: self.car.name.clone(),
            spec: car.spec(&edited),
            slot: self.slot,
            is_human: self.is_human,
        }];
        let (mut files, mut roster) =
            (vec![self.car.location.clone()], track.roster(rules.difficulty).into_iter());
        for (number, slot) in (1..=opponents).zip((0..).filter(|&slot| slot != self.slot)) {
            let driver = roster.next().unwrap_or_else(|| Opponent {
                name: format!("Driver {number}"),
                skill: 2,
                ..Opponent::default()
            });
            let entry = &catalog.race_cars[driver.car.unwrap_or(number) % catalog.race_cars.len()];
            let (entry, car) =
                load(&entry.location).map(|car| (entry, car)).unwrap_or_else(|error| {
                    changes.push(format!(
                        "{error:#}; {} drives {} instead",
                        driver.name, self.car.name
                    ));
                    (&self.car, car.clone())
                });
            entrants.push(Entrant {
                driver,
                car: entry.name.clone(),
                spec: car.spec(&car.setup),
                slot,
                is_human: false,
            });
            files.push(entry.location.clone());
        }
        Ok(Lineup {
            race: RaceSetup { track_name: self.track.name.clone(), track, rules, entrants },
            files,
            car,
            stock,
            edited,
            warnings,
            changes,
        })
    }
}
