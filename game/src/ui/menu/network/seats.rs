//! The cars that this machine's players ask for.

use bevy::prelude::*;
use podium_net::limits::MAX_TUNE;
use podium_net::protocol::{Name, Seat};
use podium_storage::{Settings, key_of};

use super::form::Form;
use crate::session::{Data, Network};
use crate::ui::menu::choices;
use crate::ui::menu::row::{Row, turned};

/// As the server last had them.
#[derive(Resource, Default)]
pub(super) struct SentSeats(pub Vec<Seat>);

pub(super) fn wanted(world: &World) -> Vec<Seat> {
    let (seats, form) = (choices::seats(world), world.resource::<Form>());
    let chosen = || Some(choices::tune(world)?.location.tune().ok()?.to_string());
    let tune =
        form.tune.clone().or_else(chosen).filter(|text| seats.len() == 1 && text.len() <= MAX_TUNE);
    let seat = |(&seat, foreign): (&Option<usize>, &Option<Name>)| {
        let own = choices::participant(world, seat, choices::car_of(world, seat));
        Seat {
            name: Name::new(own.name.unwrap_or_default()),
            car: foreign.clone().unwrap_or_else(|| Name::new(&own.car.name)),
            garage: own.garage.filter(|_| foreign.is_none()),
            tune: tune.clone(),
        }
    };
    seats.iter().zip(&form.foreign_cars).map(seat).collect()
}

pub(super) fn send_changes(world: &mut World) {
    let seats = wanted(world);
    if world.resource::<SentSeats>().0 != seats {
        world.resource::<Network>().client.set_seats(seats.clone());
        world.insert_resource(SentSeats(seats));
    }
}

/// One that this machine has too becomes the player's choice in every menu, with its garage.
pub(super) fn choose(world: &mut World, number: usize, car: &Name) {
    let cars = &world.resource::<Data>().cars;
    let key = cars
        .iter()
        .find(|own| Name::new(&own.name).eq_ignore_ascii_case(car))
        .map(|own| key_of(cars, own));
    world.resource_mut::<Form>().foreign_cars[number] = key.is_none().then(|| car.clone());
    match (key, choices::seats(world)[number]) {
        (Some(key), Some(seat)) => world.resource_mut::<Settings>().players[seat].car = key,
        (Some(key), None) => world.resource_mut::<Settings>().race.car = key,
        (None, _) => {}
    }
}

/// Each player's car, among the host's, and its garage.
pub(super) fn rows(world: &World, offered: &[Name]) -> Vec<Row> {
    let (mut rows, sent) = (Vec::new(), &world.resource::<SentSeats>().0);
    for (number, (seat, own)) in choices::seats(world).into_iter().zip(sent).enumerate() {
        let at = offered.iter().position(|car| car.eq_ignore_ascii_case(&own.car));
        let (label, cars) =
            (if seat.is_some() { own.name.as_str() } else { "Car" }, offered.to_vec());
        let turn = move |world: &mut World, step| {
            choose(world, number, &cars[turned(at.unwrap_or(0), step, cars.len())])
        };
        rows.push(
            Row::wide_choice(label, &offered[at.unwrap_or(0)], turn)
                .with_help("The cars are the host's."),
        );
        if at.is_some() && world.resource::<Form>().foreign_cars[number].is_none() {
            rows.push(crate::ui::menu::setup::garage(world, seat));
        }
    }
    rows
}
