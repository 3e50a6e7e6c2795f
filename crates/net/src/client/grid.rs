//! A race that the server has announced, with this machine's files for it.

use bevy::prelude::*;
use podium_catalog::{Catalog, Entry, Location};
use podium_model::car::{Hull, PARAMETERS, Spec};
use podium_sim::{Lineup, Participant, RacePlan, Role};

use crate::protocol::{Entrant, Start};

/// No car's body reaches further from its origin, in track units.
const MAX_REACH: f32 = 100.0;

/// Line up its [`plan`](Self::plan), [`adjust`](Self::adjust) the line-up, put that in a world,
/// and hand the world to [`Client::enter`](crate::Client::enter).
#[derive(Debug, Clone)]
pub struct Grid {
    pub(super) number: u8,
    /// This machine's players have [`Role::Player`], and all others are rivals.
    pub plan: RacePlan,
    /// The numbers of this machine's cars, by seat. None if it watches.
    pub own_cars: Vec<usize>,
    /// In order of car number.
    pub entrants: Vec<Entrant>,
}

impl Grid {
    /// A car that this machine lacks is drawn as a built-in one.
    pub(super) fn new(
        start: Start,
        entrants: Vec<Entrant>,
        track: Location,
        cars: Vec<Option<Location>>,
    ) -> Self {
        let own_cars: Vec<usize> = start.own_cars.into_iter().map(usize::from).collect();
        let spares = Catalog::built_in().cars;
        let participant = |(number, (entrant, file)): (usize, (&Entrant, Option<Location>))| {
            let location = file.unwrap_or_else(|| spares[number % spares.len()].location.clone());
            let role = if own_cars.contains(&number) { Role::Player } else { Role::Rival };
            Participant {
                name: Some(entrant.driver.to_string()),
                slot: entrant.slot.into(),
                ..Participant::new(role, Entry { name: entrant.car.name.to_string(), location })
            }
        };
        let plan = RacePlan {
            track: Entry { name: start.track.name.to_string(), location: track },
            rules: start.rules,
            participants: entrants.iter().zip(cars).enumerate().map(participant).collect(),
            opponents: 0,
            opponents_cars: Vec::new(),
        };
        Self { number: start.race, plan, own_cars, entrants }
    }

    /// Gives each car the server's figures, within the limits that any edit has.
    pub fn adjust(&self, lineup: &mut Lineup) {
        let own = lineup.race.entrants.iter_mut().zip(&mut lineup.cars);
        for ((entrant, car), sent) in own.zip(&self.entrants) {
            for (parameter, &value) in PARAMETERS.iter().zip(&sent.values) {
                car.edited.set_nearest(&parameter.key, value);
            }
            let [centre, half] = sent
                .hull
                .map(|own| Vec3::from(own).clamp(Vec3::splat(-MAX_REACH), Vec3::splat(MAX_REACH)));
            entrant.spec =
                Spec::new(&car.edited, Hull { centre, half_extents: half.max(Vec3::splat(0.1)) });
            entrant.car = if sent.is_tuned {
                format!("{} (tuned)", sent.car.name)
            } else {
                sent.car.name.to_string()
            };
        }
    }
}
