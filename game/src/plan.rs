//! From what a user chose to a race that can start.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use podium_catalog::{Catalog, Entry, Location};
use podium_driver::LapModel;
use podium_model::Findings;
use podium_model::car::{Assignment, Car, GARAGE, Setup};
use podium_model::track::{Opponent, Track};
use podium_race::Rules;
use podium_sim::{Entrant, RaceSetup};

/// The skill of the computer in the player's car.
const STAND_IN_SKILL: i32 = 3;
/// As many as a grid holds.
pub(crate) const MOST_CARS: usize = 8;
pub(crate) const ENDLESS_LAPS: u32 = 9999;

/// Changes to a car, applied in this order.
#[derive(Debug, Clone, Default)]
pub struct Edits {
    /// A tune's file.
    pub tune: Option<Location>,
    /// Those of `--set`.
    pub sets: Vec<Assignment>,
}

impl Edits {
    /// The values of `base`, changed.
    pub fn apply(&self, car: &Car, base: &Setup) -> Result<Setup> {
        let mut setup = base.clone();
        if let Some(file) = &self.tune {
            file.tune()?.apply(&mut setup, &car.name()).with_context(|| file.to_string())?;
        }
        for set in &self.sets {
            set.apply(&mut setup).context("--set")?;
        }
        Ok(setup)
    }
}

/// What a user chose to race.
#[derive(Debug, Clone)]
pub struct RacePlan {
    /// Where.
    pub track: Entry,
    /// Car 0.
    pub car: Entry,
    /// The player's five settings, when they are not the file's.
    pub garage: Option<[u8; 5]>,
    /// Of car 0.
    pub edits: Edits,
    /// Car 0's, from 0.
    pub slot: usize,
    /// How many, at most.
    pub opponents: usize,
    /// Laps, direction, difficulty, damage and seed.
    pub rules: Rules,
    /// Whether a player drives car 0.
    pub is_human: bool,
}

/// A car of a race whose driver does not come from the track's roster.
#[derive(Debug, Clone)]
pub(crate) struct Member {
    pub name: String,
    pub car: Entry,
    pub garage: Option<[u8; 5]>,
    pub is_human: bool,
    pub skill: i32,
}

impl Member {
    pub fn player(name: String, car: Entry, garage: Option<[u8; 5]>) -> Self {
        Self { name, car, garage, is_human: true, skill: STAND_IN_SKILL }
    }
}

/// Who takes part besides the plan's opponents.
#[derive(Debug, Clone, Default)]
pub(crate) struct Field {
    /// In order of car number. The first drives the plan's car.
    pub members: Vec<Member>,
    /// Their slots. Without it they start side by side, from the plan's slot back.
    pub grid: Option<Vec<usize>>,
}

pub(crate) fn with_garage(car: &Car, garage: Option<[u8; 5]>) -> Setup {
    let mut setup = car.setup.clone();
    for (key, setting) in GARAGE.iter().zip(garage.into_iter().flatten()) {
        setup.set_nearest(key, setting.into());
    }
    setup
}

/// Short enough to be read off the results and typed after `--seed`.
pub(crate) fn new_seed() -> u64 {
    fastrand::u64(1..1_000_000)
}

/// What stored files know a track or a car by.
pub(crate) fn stored_name(entry: &Entry) -> String {
    entry.location.stem().to_uppercase()
}

/// The same, and for a later one of the same name also its file.
pub(crate) fn key_of(entries: &[Entry], entry: &Entry) -> String {
    let name = stored_name(entry);
    match position_of(entries, &name) {
        Some(first) if entries[first].location != entry.location => {
            format!("{name}|{}", entry.location)
        }
        _ => name,
    }
}

/// The entry with a key, or else the first of its name.
pub(crate) fn position_of(entries: &[Entry], key: &str) -> Option<usize> {
    let (name, file) = key.split_once('|').unwrap_or((key, ""));
    let mut namesakes = (0..entries.len()).filter(|&at| stored_name(&entries[at]) == name);
    let first = namesakes.next()?;
    Some(if file.is_empty() {
        first
    } else {
        namesakes.find(|&at| entries[at].location.to_string() == file).unwrap_or(first)
    })
}

/// A race that is ready to start.
#[derive(Clone)]
pub struct Lineup {
    /// All that stepping it takes.
    pub race: RaceSetup,
    /// Each car's file, in order of car number.
    pub files: Vec<Location>,
    /// Car 0.
    pub car: Arc<Car>,
    /// Its values as it leaves the garage.
    pub stock: Setup,
    /// Its values with the edits.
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
        self.line_up(catalog, Arc::new(catalog.read_track(&self.track.location)?), |file| {
            Ok(Arc::new(file.car()?))
        })
    }

    /// The car's values as it leaves the garage.
    pub fn stock(&self, car: &Car) -> Setup {
        with_garage(car, self.garage)
    }

    /// An opponent whose car does not load takes the player's.
    pub fn line_up(
        &self,
        catalog: &Catalog,
        track: Arc<Track>,
        load: impl Fn(&Location) -> Result<Arc<Car>>,
    ) -> Result<Lineup> {
        self.line_up_field(&Field::default(), catalog, track, load)
    }

    pub(crate) fn line_up_field(
        &self,
        field: &Field,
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
        let warnings = findings_of(file, &track.findings)
            .chain(findings_of(&self.car.location, &car.findings))
            .chain(edited.warnings(&stock))
            .collect();
        let mut members = field.members.clone();
        if members.is_empty() {
            let name = if self.is_human { "Player" } else { "Stand-in" };
            members.push(Member {
                is_human: self.is_human,
                ..Member::player(name.into(), self.car.clone(), self.garage)
            });
        }
        let named = members.len();
        let (mut count, mut changes) =
            ((named + self.opponents).min(MOST_CARS).max(named), Vec::new());
        if let Err(reason) = course.paths(rules.difficulty) {
            changes.push(format!(
                "{}: it can only be driven alone, by a player, because {reason}",
                self.track.name
            ));
            count = named;
        }
        let mut roster = track.roster(rules.difficulty).into_iter();
        let lap = LapModel::of(course).filter(|_| count > 1);
        let (mut entered, mut files) = (Vec::new(), Vec::new());
        for (number, slot) in self.slots(field, named, count).into_iter().enumerate() {
            let member = members.get(number);
            let is_human = member.is_some_and(|member| member.is_human);
            let listed = if number == 0 || is_human { None } else { roster.next() };
            let mut driver = listed.unwrap_or_else(|| Opponent {
                name: format!("Driver {number}"),
                skill: 2,
                ..Opponent::default()
            });
            let mut entry =
                &catalog.race_cars[driver.car.unwrap_or(number) % catalog.race_cars.len()];
            if let Some(member) = member {
                driver.name = member.name.clone();
                driver.skill = member.skill;
                entry = if number == 0 { &self.car } else { &member.car };
            }
            let own = match load(&entry.location) {
                Err(error) if !is_human => {
                    changes.push(format!(
                        "{error:#}; {} drives {} instead",
                        driver.name, self.car.name
                    ));
                    entry = &self.car;
                    car.clone()
                }
                own => own?,
            };
            let chosen = match member {
                _ if number == 0 => Some(edited.clone()),
                Some(member) if is_human => Some(with_garage(&own, member.garage)),
                _ => None,
            };
            let entrant =
                move |spec| Entrant { driver, car: entry.name.clone(), spec, slot, is_human };
            entered.push((own, chosen, entrant));
            files.push(entry.location.clone());
        }
        // The search for the opponents' garages is a third of a race's loading.
        std::thread::scope(|scope| {
            let Some(lap) = &lap else { return };
            for (car, chosen, _) in entered.iter_mut().filter(|(_, chosen, _)| chosen.is_none()) {
                scope.spawn(|| *chosen = Some(lap.best_garage(car)));
            }
        });
        let entrants = entered
            .into_iter()
            .map(|(car, chosen, entrant)| entrant(car.spec(chosen.as_ref().unwrap_or(&car.setup))))
            .collect();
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

    /// Each car's slot, of which the first `named` are the field's. The seed draws the others.
    fn slots(&self, field: &Field, named: usize, count: usize) -> Vec<usize> {
        let first = self.slot.min(MOST_CARS.saturating_sub(named));
        let mut slots = field
            .grid
            .clone()
            .filter(|grid| grid.len() == named)
            .unwrap_or_else(|| (first..first + named).collect());
        let mut free: Vec<_> =
            (0..).filter(|slot| !slots.contains(slot)).take(count - named).collect();
        fastrand::Rng::with_seed(self.rules.seed).fork().shuffle(&mut free);
        slots.extend(free);
        slots
    }
}
