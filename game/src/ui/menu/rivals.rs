//! The cars that the computer drives.

use bevy::prelude::*;
use podium_sim::MAX_CARS;
use podium_storage::{Settings, key_of};

use super::choices::{rival_cars, seats};
use super::row::{Row, turned};
use crate::app::screen::Screen;
use crate::common::text::plain;
use crate::session::Data;

const UNPICKED: &str = "the track's own";

pub(super) fn link(world: &World) -> Row {
    let picked = rival_cars(world).iter().flatten().count();
    Row::link("Rivals' cars", Screen::Rivals)
        .with_value(if picked == 0 { UNPICKED.into() } else { format!("{picked} picked") })
        .with_help("Give any rival any car, the spare ones too.")
}

pub(super) fn rows(world: &World) -> Vec<Row> {
    let (cars, picked) = (&world.resource::<Data>().cars, rival_cars(world));
    let count =
        usize::from(world.resource::<Settings>().race.opponents).min(MAX_CARS - seats(world).len());
    let row = |rival: usize| {
        let own = picked.get(rival).and_then(Option::as_ref);
        // The track's own comes before the first.
        let at = cars.iter().position(|car| Some(car) == own).map_or(0, |at| at + 1);
        let change = move |world: &mut World, step| {
            let cars = &world.resource::<Data>().cars;
            let next = turned(at, step, cars.len() + 1).checked_sub(1);
            let name = next.map(|next| key_of(cars, &cars[next])).unwrap_or_default();
            let names = &mut world.resource_mut::<Settings>().rival_cars;
            names.resize(MAX_CARS - 1, String::new());
            names[rival] = name;
        };
        let value = own.map_or(UNPICKED.into(), |car| plain(&car.name));
        Row::wide_choice(&format!("Rival {}", rival + 1), value, change)
    };
    let reset = Row::button("Reset", |world| world.resource_mut::<Settings>().rival_cars.clear());
    (0..count).map(row).chain([reset, Row::back("Back")]).collect()
}
