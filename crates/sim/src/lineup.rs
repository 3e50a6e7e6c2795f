//! From a plan to a race that can start.

use std::sync::Arc;

use podium_catalog::{Catalog, Entry, LoadError, Location};
use podium_driver::LapModel;
use podium_model::car::{Car, Setup};
use podium_model::track::{Opponent, Track};

use crate::plan::{MAX_CARS, Participant, PlanError, RacePlan, Role};
use crate::setup::{Entrant, RaceSetup};

/// What an [`Entrant`] was made from.
#[derive(Clone)]
pub struct LinedUpCar {
    /// Its file.
    pub file: Location,
    /// As that has it.
    pub model: Arc<Car>,
    /// Its values as it leaves the garage.
    pub stock: Setup,
    /// Its values with the edits.
    pub edited: Setup,
}

/// A race that is ready to start.
#[derive(Clone)]
pub struct Lineup {
    /// All that stepping it takes.
    pub race: RaceSetup,
    /// In order of car number.
    pub cars: Vec<LinedUpCar>,
    /// What is odd about the files and the edits.
    pub warnings: Vec<String>,
    /// How the race differs from the plan.
    pub changes: Vec<String>,
}

impl RacePlan {
    /// Reads the files at once, without an asset server.
    pub fn read(&self, catalog: &Catalog) -> Result<Lineup, PlanError> {
        self.line_up(catalog, Arc::new(catalog.read_track(&self.track.location)?), |file| {
            Ok(Arc::new(file.car()?))
        })
    }

    /// A rival whose car does not load takes the first participant's.
    pub fn line_up(
        &self,
        catalog: &Catalog,
        track: Arc<Track>,
        load: impl Fn(&Location) -> Result<Arc<Car>, LoadError>,
    ) -> Result<Lineup, PlanError> {
        let (file, rules, spare) = (
            &self.track.location,
            self.rules,
            &self.participants.first().ok_or(PlanError::Empty)?.car,
        );
        let course = track.course(rules.reverse).map_err(|reason| PlanError::NoReverse {
            track: file.clone(),
            reason: reason.into(),
        })?;
        let (mut warnings, mut changes) =
            (Vec::from_iter(file.name_findings(&track.findings)), Vec::new());
        let mut opponents = self.opponents.min(MAX_CARS.saturating_sub(self.participants.len()));
        if let Err(reason) = course.paths(rules.difficulty) {
            changes.push(format!(
                "{}: it can only be driven alone, by a player, because {reason}",
                self.track.name
            ));
            opponents = 0;
        }
        let (mut field, mut cars) = (self.field(catalog, &track, opponents), Vec::new());
        for (own, driver) in &mut field {
            let model = match load(&own.car.location) {
                Err(error) if own.role == Role::Rival => {
                    changes.push(format!("{error}; {} drives {} instead", driver.name, spare.name));
                    own.car = spare.clone();
                    load(&spare.location)?
                }
                model => model?,
            };
            let stock = own.stock(&model);
            let edited = own.edits.apply(&model, &stock)?;
            let odd =
                own.car.location.name_findings(&model.findings).chain(edited.warnings(&stock));
            warnings.extend(Vec::from_iter(
                odd.filter(|warning| own.role != Role::Rival && !warnings.contains(warning)),
            ));
            cars.push(LinedUpCar { file: own.car.location.clone(), model, stock, edited });
        }
        // The search for the rivals' garages is a third of a race's loading.
        let lap = LapModel::of(course).filter(|_| field.len() > 1);
        std::thread::scope(|scope| {
            let Some(lap) = &lap else { return };
            for (car, _) in
                cars.iter_mut().zip(&field).filter(|(_, (own, _))| own.role == Role::Rival)
            {
                scope.spawn(|| {
                    car.stock = lap.best_garage(&car.model);
                    car.edited = car.stock.clone();
                });
            }
        });
        let entrant = |((own, driver), car): ((Participant, Opponent), &LinedUpCar)| Entrant {
            driver,
            car: own.car.name,
            spec: car.model.spec(&car.edited),
            slot: own.slot,
            is_human: own.role == Role::Player,
        };
        let entrants = field.into_iter().zip(&cars).map(entrant).collect();
        Ok(Lineup {
            race: RaceSetup { track_name: self.track.name.clone(), track, rules, entrants },
            cars,
            warnings,
            changes,
        })
    }

    /// The cars that [`Self::line_up`] may ask for.
    pub fn cars_on(&self, catalog: &Catalog, track: &Track) -> Vec<Location> {
        let field = self.field(catalog, track, self.opponents.min(MAX_CARS));
        field.into_iter().map(|(own, _)| own.car.location).collect()
    }

    /// The participants and then so many opponents, each with its driver. The seed draws the opponents' slots.
    fn field(
        &self,
        catalog: &Catalog,
        track: &Track,
        opponents: usize,
    ) -> Vec<(Participant, Opponent)> {
        let is_free = |slot: &usize| self.participants.iter().all(|own| own.slot != *slot);
        let mut free: Vec<_> = (0..).filter(is_free).take(opponents).collect();
        fastrand::Rng::with_seed(self.rules.seed).fork().shuffle(&mut free);
        let (mut roster, mut field) = (track.roster(self.rules.difficulty).into_iter(), Vec::new());
        let unlisted = |number: usize| Opponent {
            name: format!("Driver {number}"),
            skill: 2,
            ..Opponent::default()
        };
        for own in &self.participants {
            let listed =
                (own.role == Role::Rival).then(|| roster.next()).flatten().unwrap_or_default();
            let by_role = || if own.role == Role::Player { "Player" } else { "Pilot" }.into();
            field.push((
                own.clone(),
                Opponent {
                    name: own.name.clone().unwrap_or_else(by_role),
                    skill: own.skill,
                    ..listed
                },
            ));
        }
        for (number, slot) in (field.len()..).zip(free) {
            let driver = roster.next().unwrap_or_else(|| unlisted(number));
            let is_named = |car: &&Entry| {
                driver.car_name.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(&car.name))
            };
            let listed = &catalog.race_cars[driver.car.unwrap_or(number) % catalog.race_cars.len()];
            let chosen =
                self.opponents_cars.get(number - self.participants.len()).and_then(Option::as_ref);
            let car = chosen.or(catalog.cars.iter().find(is_named)).unwrap_or(listed);
            field
                .push((Participant { slot, ..Participant::new(Role::Rival, car.clone()) }, driver));
        }
        field
    }
}
