//! What stands beside a menu's rows: the track, the car, and what a folder holds.

use bevy::math::ops;
use bevy::prelude::{Res, Result, State};
use bevy_egui::EguiContexts;
use bevy_egui::egui::{Align2, Pos2, Rect, pos2, vec2};
use podium_catalog::{Catalog, Entry};
use podium_model::car::{GARAGE, GARAGE_BUDGET, GRAVITY, Key, Spec};
use podium_storage::{Calendar, Records, Settings};
use podium_vehicle::Vehicle;

use super::rows::beside_rows;
use super::{gauges, track_card};
use crate::app::screen::Screen;
use crate::common::text::plain;
use crate::session::Data;
use crate::ui::menu::{Cards, JoinedPlayers, Menu};
use crate::ui::theme::{AMBER, Brush, GREEN, GREY, PLATE, RED, WHITE, rect};

pub fn draw(
    mut contexts: EguiContexts,
    screen: Res<State<Screen>>,
    (cards, party, data): (Res<Cards>, Res<JoinedPlayers>, Res<Data>),
    (records, settings, menu): (Res<Records>, Res<Settings>, Res<Menu>),
) -> Result {
    let brush = Brush::new(contexts.ctx_mut()?);
    let room = beside_rows(&screen, brush.screen);
    let (upper, lower) =
        (room.with_max_y(room.center().y - 20.0), room.with_min_y(room.center().y + 10.0));
    match **screen {
        Screen::Setup(_) | Screen::Championship | Screen::Cups => {
            let is_new = menu.focused().is_some_and(|row| row.tracks.is_empty());
            match **screen {
                Screen::Setup(_) => track_card::draw(&brush, upper, &cards, &records),
                Screen::Cups => track_card::draw_calendar(&brush, upper, &cards, false),
                _ => track_card::draw_calendar(
                    &brush,
                    upper,
                    &cards,
                    is_new && settings.calendar == Calendar::Random,
                ),
            }
            if party.0.len() < 2 {
                car_card(&brush, lower, &cards, settings.miles, false);
            }
        }
        Screen::Ghosts
        | Screen::NextRace
        | Screen::Browse(None)
        | Screen::Editable
        | Screen::Medals
        | Screen::TrackList => track_card::draw(&brush, upper, &cards, &records),
        Screen::Seat(_) => car_card(&brush, room, &cards, settings.miles, false),
        Screen::Garage(_) => car_card(&brush, room, &cards, settings.miles, true),
        Screen::Found => found(&brush, room, &data),
        _ => {}
    }
    Ok(())
}

fn figure(brush: &Brush, at: Pos2, name: &str, value: &str) {
    brush.text(at, Align2::LEFT_TOP, 13.0, GREY, name);
    brush.text(at + vec2(0.0, 16.0), Align2::LEFT_TOP, 22.0, WHITE, value);
}

pub fn unreadable(brush: &Brush, room: Rect, error: &str) {
    brush.paragraph(room.min + vec2(0.0, 56.0), Align2::LEFT_TOP, room.width(), RED, error);
}

pub fn heading(brush: &Brush, room: Rect, name: &str) {
    brush.fitted(room.min, Align2::LEFT_TOP, 36.0, room.width(), AMBER, &name.to_uppercase());
}

fn car_card(brush: &Brush, room: Rect, cards: &Cards, miles: bool, is_in_garage: bool) {
    let (Some(plan), Some(own), Some(card)) = (&cards.plan, cards.participant(), cards.car())
    else {
        return;
    };
    brush.tag(room.min, 30.0, AMBER, &format!("{:.22}", plain(&own.car.name)).to_uppercase());
    let car = match card {
        Ok(car) => car,
        Err(error) => return unreadable(brush, room, error),
    };
    let setup = own.stock(car);
    if !is_in_garage {
        brush.painter.rect_filled(room.with_min_y(room.bottom() - 26.0).expand(8.0), 4.0, PLATE);
        for (index, key) in GARAGE.into_iter().enumerate() {
            let at = room.left_bottom() + vec2(room.width() / 5.0 * index as f32, -14.0);
            brush.text(
                at,
                Align2::LEFT_BOTTOM,
                12.0,
                GREY,
                key.trim_start_matches("garage.").to_uppercase(),
            );
            brush.bar(
                rect(at + vec2(0.0, 4.0), room.width() / 5.0 - 14.0, 8.0),
                setup[key] as f32 / 100.0,
                AMBER,
            );
        }
        return;
    }
    let spare = GARAGE_BUDGET - setup.garage_total();
    let points = if spare > 0.0 {
        format!("{spare} POINTS TO SPEND")
    } else {
        "LOWER ONE SETTING TO RAISE ANOTHER".into()
    };
    brush.text(
        room.min + vec2(0.0, 46.0),
        Align2::LEFT_TOP,
        16.0,
        if spare > 0.0 { GREEN } else { GREY },
        points,
    );
    let drive =
        ["ALL FOUR WHEELS", "THE FRONT WHEELS", "THE REAR WHEELS"][setup[Key::Drive] as usize - 1];
    brush.text(
        room.min + vec2(0.0, 70.0),
        Align2::LEFT_TOP,
        13.0,
        GREY,
        format!("{:.0} KG, DRIVING {drive}", setup[Key::BodyMass]),
    );
    let [now, stock] = [&setup, &car.setup].map(|setup| abilities(car.spec(setup), miles));
    let mut figures: Vec<_> = now
        .into_iter()
        .zip(stock)
        .map(|(now, stock)| {
            (now.name.into(), now.text, now.value / stock.value - 1.0, now.more_is_better)
        })
        .collect();
    let [came, now] = cards.estimate().map_or([None; 2], |both| both.map(Some));
    let lap = now.map_or("…".into(), |own| format!("{own} s"));
    let change = now.zip(came).filter(|(now, came)| now.differs_from(came));
    let change = change.map_or(0.0, |(now, came)| (now.seconds / came.seconds - 1.0) as f32);
    figures.push((format!("A LAP OF {:.14}", plan.track.name.to_uppercase()), lap, change, false));
    for (index, (name, text, change, more_is_better)) in figures.iter().enumerate() {
        let at = room.left_bottom()
            + vec2(room.width() / 3.0 * (index % 3) as f32, -128.0 + 68.0 * (index / 3) as f32);
        figure(brush, at, name, text);
        if change.abs() >= 0.0005 {
            let colour = if (*change > 0.0) == *more_is_better { GREEN } else { RED };
            brush.text(
                at + vec2(0.0, 42.0),
                Align2::LEFT_TOP,
                15.0,
                colour,
                format!("{:+.1}%", 100.0 * change),
            );
        } else if index + 1 == figures.len() && now.is_some() && setup != car.setup {
            brush.text(at + vec2(0.0, 42.0), Align2::LEFT_TOP, 15.0, GREY, "within the spread");
        }
    }
}

struct Ability {
    name: &'static str,
    value: f32,
    text: String,
    more_is_better: bool,
}

/// One for each of the garage's settings, in their order.
fn abilities(spec: Spec, miles: bool) -> [Ability; 5] {
    let (vehicle, in_g) =
        (Vehicle::new(spec.clone()), |acceleration: f32| acceleration / spec.step_scale / GRAVITY);
    let in_gravities = |name, value: f32| Ability {
        name,
        value,
        text: format!("{value:.2} g"),
        more_is_better: true,
    };
    let pull = (1..=20).map(|step| spec.best_pull(3.0 * step as f32)).sum::<f32>() / 20.0;
    let circle = 2.0 * spec.wheelbase() / ops::sin(spec.steering_max).max(0.01) / spec.step_scale;
    let (speed, unit) = gauges::shown_speed(spec.top_speed() * 3.6, miles);
    [
        in_gravities("ACCELERATION", pull / spec.rolling_mass() / GRAVITY),
        in_gravities("BRAKING", in_g(vehicle.braking(1.0))),
        in_gravities("CORNERING", in_g(vehicle.cornering())),
        Ability {
            name: "TURNING CIRCLE",
            value: circle,
            text: format!("{circle:.1} m"),
            more_is_better: false,
        },
        Ability {
            name: "TOP SPEED",
            value: spec.top_speed(),
            text: format!("{speed} {}", unit.to_lowercase()),
            more_is_better: true,
        },
    ]
}

fn found(brush: &Brush, room: Rect, catalog: &Catalog) {
    let list = |entries: &[Entry]| {
        let mut entries = entries.to_vec();
        entries.retain(|entry| catalog.files.contains(&entry.location));
        format!(
            "({}): {}",
            entries.len(),
            entries.iter().take(60).map(|entry| entry.name.as_str()).collect::<Vec<_>>().join(", ")
        )
    };
    let folder = catalog
        .folder
        .as_ref()
        .map_or("The built-in content".into(), |folder| folder.display().to_string());
    let text = format!(
        "{folder}\n\nTracks {}\n\nCars {}\n\nMusic: {}",
        list(&catalog.tracks),
        list(&catalog.cars),
        if catalog.music.is_some() { "found" } else { "none" }
    );
    brush.paragraph(pos2(room.left(), 156.0), Align2::LEFT_TOP, room.width(), WHITE, &text);
}
