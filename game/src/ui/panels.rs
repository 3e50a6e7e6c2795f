//! What stands beside a menu's rows: the track, the car, what a folder holds, and the results.

use bevy::prelude::{Query, Res, Result};
use bevy_egui::EguiContexts;
use bevy_egui::egui::{Align2, Pos2, Rect, pos2, vec2};
use podium_assets::{Catalog, Entry};
use podium_model::car::{GARAGE, GRAVITY};
use podium_race::{Laps, Racer, Standing};
use podium_vehicle::Vehicle;

use super::menu::beside_rows;
use super::theme::{AMBER, Brush, GREEN, GREY, INK, PLATE, RED, WHITE, rect};
use super::{gauges, map};
use crate::clock;
use crate::menu::{Cards, Menu, Page};
use crate::session::{Data, Session, Timekeeper};
use crate::store::{RecordKey, Records, Settings};

pub fn draw_cards(
    mut contexts: EguiContexts,
    menu: Res<Menu>,
    cards: Res<Cards>,
    (data, records, settings): (Res<Data>, Res<Records>, Res<Settings>),
) -> Result {
    let brush = Brush::new(contexts.ctx_mut()?);
    let room = beside_rows(brush.screen);
    match menu.page() {
        Some(Page::Setup(_)) => {
            track_card(&brush, room.with_max_y(room.center().y - 30.0), &cards, &records);
            car_card(&brush, room.with_min_y(room.center().y), &cards, settings.miles, true);
        }
        Some(Page::Garage) => car_card(&brush, room, &cards, settings.miles, false),
        Some(Page::Found) => found(&brush, room, &data),
        _ => {}
    }
    Ok(())
}

fn figure(brush: &Brush, at: Pos2, name: &str, value: &str) {
    brush.text(at, Align2::LEFT_TOP, 13.0, GREY, name);
    brush.text(at + vec2(0.0, 16.0), Align2::LEFT_TOP, 22.0, WHITE, value);
}

fn unreadable(brush: &Brush, room: Rect, error: &str) {
    brush.paragraph(room.min + vec2(0.0, 56.0), Align2::LEFT_TOP, room.width(), RED, error);
}

fn heading(brush: &Brush, room: Rect, name: &str) {
    brush.fitted(room.min, Align2::LEFT_TOP, 36.0, room.width(), AMBER, &name.to_uppercase());
}

fn track_card(brush: &Brush, room: Rect, cards: &Cards, records: &Records) {
    let (Some(plan), Some(card)) = (&cards.plan, cards.track()) else { return };
    heading(brush, room, &plan.track.name);
    let card = match card {
        Ok(card) => card,
        Err(error) => return unreadable(brush, room, error),
    };
    map::draw(
        brush,
        Rect::from_min_max(room.min + vec2(170.0, 44.0), room.max),
        &card.outline,
        5.0,
        &[],
    );
    let car = cards.car().and_then(|car| car.as_ref().ok());
    let kilometres = card
        .length
        .zip(car)
        .map(|(length, car)| f64::from(length) / car.setup["step_scale"] / 1000.0);
    let record = car.and_then(|car| {
        records.records.get(&RecordKey::of(&card.fingerprint, plan.rules.reverse, car))
    });
    let [lap, race] = [
        record.and_then(|record| record.best_lap),
        record.and_then(|record| record.best_races.get(&plan.rules.laps).copied()),
    ]
    .map(|time| time.map_or("-".into(), clock));
    let figures = [
        ("LENGTH", kilometres.map_or("no laps".into(), |length| format!("{length:.2} km"))),
        ("LAP RECORD", lap),
        ("RACE RECORD", race),
    ];
    figures.iter().enumerate().for_each(|(line, (name, value))| {
        figure(brush, room.min + vec2(0.0, 60.0 + 54.0 * line as f32), name, value)
    });
    if card.no_reverse.is_some() && plan.rules.reverse {
        brush.paragraph(
            room.left_bottom(),
            Align2::LEFT_BOTTOM,
            room.width(),
            RED,
            "This track cannot be raced in reverse.",
        );
    }
}

fn car_card(brush: &Brush, room: Rect, cards: &Cards, miles: bool, shows_garage: bool) {
    let (Some(plan), Some(card)) = (&cards.plan, cards.car()) else { return };
    heading(brush, room, &plan.car.name);
    let car = match card {
        Ok(car) => car,
        Err(error) => return unreadable(brush, room, error),
    };
    let setup = plan.stock(car);
    let vehicle = Vehicle::new(car.spec(&setup));
    if shows_garage {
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
    let (spec, drive) = (&vehicle.spec, ["ALL FOUR", "FRONT", "REAR"][setup["drive"] as usize - 1]);
    let (speed, unit) = gauges::shown_speed(spec.top_speed() * 3.6, miles);
    let grip = format!("{:.1} g", vehicle.cornering() / spec.step_scale / GRAVITY);
    let figures = [
        ("TOP SPEED", format!("{speed} {}", unit.to_lowercase())),
        ("CORNERING", grip),
        ("MASS", format!("{:.0} kg", spec.mass)),
        ("DRIVE", drive.into()),
    ];
    figures.iter().enumerate().for_each(|(index, (name, value))| {
        figure(
            brush,
            room.left_bottom() + vec2(room.width() / 4.0 * index as f32, -70.0),
            name,
            value,
        )
    });
}

fn found(brush: &Brush, room: Rect, catalog: &Catalog) {
    let list = |entries: &[Entry]| {
        let source = if entries[0].location.on_disk().is_some() { "" } else { ", built in" };
        format!(
            "({}{source}): {}",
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

pub fn draw_results(
    mut contexts: EguiContexts,
    menu: Res<Menu>,
    session: Res<Session>,
    keeper: Option<Res<Timekeeper>>,
    cars: Query<(&Racer, &Standing, &Laps)>,
) -> Result {
    if menu.page() != Some(&Page::Results) {
        return Ok(());
    }
    let brush = Brush::new(contexts.ctx_mut()?);
    let width = (brush.screen.width() - 112.0).min(820.0);
    let line = |line: usize, ground, ink, cells: [String; 5]| {
        let plate = rect(pos2(56.0, 262.0 + 40.0 * line as f32), width, 35.0);
        brush.plate(plate, ground);
        for (cell, share) in cells.iter().zip([0.025, 0.09, 0.34, 0.58, 0.8]) {
            brush.fitted(
                plate.lerp_inside(vec2(share, 0.5)),
                Align2::LEFT_CENTER,
                if line == 0 { 14.0 } else { 20.0 },
                0.21 * width,
                ink,
                &cell.to_uppercase(),
            );
        }
    };
    line(0, PLATE, GREY, ["", "driver", "car", "time", "best lap"].map(str::to_owned));
    for (racer, standing, laps) in &cars {
        let time = match laps.finished {
            None => format!("on lap {}", laps.current()),
            Some(time) if standing.position == 1 => clock(time),
            Some(_) => format!("+{:.3}", standing.gap),
        };
        let (ground, ink) = if racer.number == 0 && session.mode.has_player() {
            (WHITE, INK)
        } else {
            (PLATE, WHITE)
        };
        line(
            standing.position,
            ground,
            ink,
            [
                standing.position.to_string(),
                racer.driver.clone(),
                racer.car.clone(),
                time,
                laps.best().map_or("-".into(), clock),
            ],
        );
    }
    let records = keeper.iter().flat_map(|keeper| {
        [(keeper.set_lap_record, "NEW LAP RECORD"), (keeper.set_race_record, "NEW RACE RECORD")]
    });
    for (index, (_, text)) in records.filter(|(is_set, _)| *is_set).enumerate() {
        brush.text(
            pos2(520.0, 175.0 + 44.0 * index as f32),
            Align2::LEFT_CENTER,
            26.0,
            GREEN,
            text,
        );
    }
    Ok(())
}
