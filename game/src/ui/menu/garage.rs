//! A car's five settings.

use std::collections::BTreeMap;

use bevy::prelude::*;
use podium_model::car::{GARAGE, GARAGE_BUDGET};
use podium_storage::{Settings, stored_name};

use super::cards::Cards;
use super::row::Row;
use super::setup;
use super::stack::Menu;
use crate::app::screen::Screen;

const STRIDE: i32 = 5;
/// In the order of [`GARAGE`].
const HELP: [&str; 5] = [
    "More power out of slow bends and up hills.",
    "A shorter stop before each slow bend. Below 45 the brakes fade fast.",
    "More speed through every bend, and less wheelspin.",
    "More lock, and a quicker answer. Below 45 the nose runs wide in bends.",
    "Longer gears: a higher top speed, and a little less acceleration.",
];

fn garages(world: &mut World, seat: Option<usize>) -> &mut BTreeMap<String, [u8; 5]> {
    match seat {
        Some(seat) => &mut world.resource_mut::<Settings>().into_inner().players[seat].garages,
        None => &mut world.resource_mut::<Settings>().into_inner().garages,
    }
}

pub(super) fn rows(world: &World, seat: Option<usize>) -> Vec<Row> {
    let is_in_championship =
        world.resource::<Menu>().screens().any(|screen| *screen == Screen::Table);
    let mut rows = Vec::from_iter((!is_in_championship).then(|| setup::car(world, seat)));
    let cards = world.resource::<Cards>();
    if let (Some(own), Some(Ok(car))) = (cards.participant(), cards.car()) {
        let (name, stock) = (stored_name(&own.car), own.stock(car));
        let values = GARAGE.map(|key| stock[key].clamp(0.0, 100.0) as u8);
        let spare = (GARAGE_BUDGET - stock.garage_total()) as i32;
        for (index, key) in GARAGE.into_iter().enumerate() {
            let name = name.clone();
            let change = move |world: &mut World, step: i32| {
                let mut changed = values;
                changed[index] =
                    (i32::from(values[index]) + (step * STRIDE).min(spare)).clamp(0, 100) as u8;
                garages(world, seat).insert(name.clone(), changed);
            };
            let row = Row::wide_choice(key.trim_start_matches("garage."), values[index], change);
            rows.push(row.with_share(f32::from(values[index]) / 100.0).with_help(HELP[index]));
        }
        let reset = Row::button("Reset", move |world| {
            garages(world, seat).remove(&name);
        });
        rows.push(reset.with_help("Back to the settings that the car came with."));
    }
    rows.push(Row::back("Back").with_value(setup::unspent(world, seat).unwrap_or_default()));
    rows
}
