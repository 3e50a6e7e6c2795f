//! From what a player asks for to the car that the server grants.

use std::collections::HashMap;
use std::sync::Arc;

use podium_catalog::{Catalog, Entry, LoadError, Location};
use podium_model::car::{Car, GARAGE_BUDGET, is_legal_garage};
use podium_sim::{Edits, Participant, PlanError, Role};

use super::options::GameSettings;
use crate::limits::MAX_OFFERED_CARS;
use crate::protocol::{Name, Seat};

/// What a car gets whose file has more points than the rules allow.
const EVEN_GARAGE: [u8; 5] = [60; 5];

/// The server's cars, each read once.
#[derive(Default)]
pub(super) struct Cars(HashMap<Location, Arc<Car>>);

/// A player's car.
#[derive(Clone)]
pub(super) struct Granted {
    pub participant: Participant,
    pub is_tuned: bool,
    /// What was asked for, and not granted.
    pub refusals: Vec<String>,
}

/// The host's choice comes first.
pub(super) fn offered<'a>(
    settings: &'a GameSettings,
    catalog: &'a Catalog,
) -> impl Iterator<Item = &'a Entry> {
    let others = catalog.cars.iter().filter(|car| car.location != settings.car.location);
    [&settings.car].into_iter().chain(others).take(MAX_OFFERED_CARS)
}

impl Cars {
    pub fn read(&mut self, file: &Location) -> Result<Arc<Car>, LoadError> {
        if !self.0.contains_key(file) {
            self.0.insert(file.clone(), Arc::new(file.car()?));
        }
        Ok(self.0[file].clone())
    }

    /// It fails only if the host's own car or edits do.
    pub fn grant(
        &mut self,
        seat: &Seat,
        settings: &GameSettings,
        catalog: &Catalog,
    ) -> Result<Granted, PlanError> {
        let mut refusals = Vec::new();
        // Never as a path, which `Catalog::car` would take it for.
        let is_named = |car: &&Entry| {
            let names = [Name::new(&car.name), Name::new(car.location.stem())];
            names.iter().any(|name| name.to_lowercase() == seat.car.to_lowercase())
        };
        let named = offered(settings, catalog).find(is_named);
        let named = named.filter(|car| self.read(&car.location).is_ok());
        if named.is_none() && !seat.car.is_empty() {
            refusals
                .push(format!("The host has no {}, so you drive {}", seat.car, settings.car.name));
        }
        let entry = named.unwrap_or(&settings.car);
        let car = self.read(&entry.location)?;
        let mut participant = Participant::new(Role::Player, entry.clone());

        participant.garage = seat.garage.filter(is_legal_garage);
        if participant.garage != seat.garage {
            refusals.push(format!("Your garage is past the limit of {GARAGE_BUDGET} points"));
        }
        if participant.stock(&car).garage_total() > GARAGE_BUDGET {
            participant.garage = Some(EVEN_GARAGE);
        }

        let stock = participant.stock(&car);
        participant.edits = settings.edits.clone();
        if let Some(tune) = &seat.tune {
            let file = Location::Memory(Arc::new(("your tune".into(), tune.clone().into())));
            let edits = Edits { tune: Some(file), ..settings.edits.clone() };
            match settings.allows_tunes.then(|| edits.apply(&car, &stock)) {
                Some(Ok(_)) => participant.edits = edits,
                Some(Err(error)) => refusals.push(error.to_string()),
                None => refusals.push("The host allows no tunes, so yours is left off".into()),
            }
        }
        let is_tuned = participant.edits.apply(&car, &stock)? != stock;
        Ok(Granted { participant, is_tuned, refusals })
    }
}

#[cfg(test)]
mod test {
    use super::*;

    #[test]
    fn a_player_gets_only_what_the_host_allows() {
        let catalog = Catalog::built_in();
        let mut settings = GameSettings::new(&catalog);
        let greedy = Seat {
            car: Name::new("Cargo.toml"),
            garage: Some([100, 100, 100, 1, 0]),
            tune: Some("body_mass = 300".into()),
            ..Seat::default()
        };
        let held = Cars::default().grant(&greedy, &settings, &catalog).unwrap();
        assert_eq!((held.refusals.len(), held.is_tuned, held.participant.garage), (3, false, None));
        assert_eq!(held.participant.car, catalog.cars[0]);

        settings.allows_tunes = true;
        let fair = Seat { car: Name::new("sliver"), garage: Some([100, 100, 100, 0, 0]), ..greedy };
        let own = Cars::default().grant(&fair, &settings, &catalog).unwrap();
        assert!(own.refusals.is_empty() && own.is_tuned && own.participant.garage == fair.garage);
        assert_eq!(own.participant.car.name, "Sliver");
    }
}
