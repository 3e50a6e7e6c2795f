//! How a race ended.

use bevy::prelude::{Res, Result};
use bevy_egui::EguiContexts;
use podium_storage::Championship;

use super::rows::beside_rows;
use super::sheet::Sheet;
use super::timing::medal_colour;
use crate::app::screen::Screen;
use crate::common::mode::Mode;
use crate::common::text::clock;
use crate::session::outcome::Outcome;
use crate::ui::theme::{AMBER, Brush, GREEN, GREY, SEAT_COLOURS};

/// Of a time attack, the last so many laps are listed.
const MAX_LAPS: usize = 8;

pub fn draw(mut contexts: EguiContexts, outcome: Res<Outcome>) -> Result {
    let (brush, request) = (Brush::new(contexts.ctx_mut()?), &outcome.request);
    let note = match request.replay {
        Some(_) => "replay".into(),
        None if request.mode == Mode::TimeAttack => request.own().car.name.clone(),
        None => match request.round {
            Some(round) => format!("race {}, {}", round + 1, request.plan.rules.difficulty),
            None => request.plan.rules.difficulty.to_string(),
        },
    };
    let columns = match request.round {
        Some(_) => &[0.025, 0.08, 0.3, 0.48, 0.68, 0.88][..],
        None => &[0.025, 0.09, 0.36, 0.58, 0.8],
    };
    let room = beside_rows(&Screen::Results, brush.screen);
    let mut sheet = Sheet::new(&brush, room, &outcome.report.track, &note, columns);
    if request.mode == Mode::TimeAttack {
        laps(&mut sheet, &outcome)
    } else {
        places(&mut sheet, &outcome)
    }
    sheet.take(12.0);
    for (is_good, verdict) in &outcome.verdicts {
        sheet.remark(if *is_good { GREEN } else { GREY }, verdict);
    }
    for (metal, time) in outcome.medals.iter().flat_map(|medals| medals.all()) {
        let is_won =
            outcome.ghost.as_ref().is_some_and(|ghost| f64::from(ghost.lap.seconds()) <= time);
        sheet.remark(
            medal_colour(metal),
            &format!(
                "{} {}{}",
                metal.to_string().to_uppercase(),
                clock(time),
                if is_won { "   won" } else { "" }
            ),
        );
    }
    Ok(())
}

fn places(sheet: &mut Sheet, outcome: &Outcome) {
    let mut cars: Vec<_> = outcome.report.cars.iter().enumerate().collect();
    cars.sort_by_key(|(_, car)| car.position);
    let winner = cars.first().and_then(|(_, car)| car.total_time);
    sheet.header(&["", "driver", "car", "time", "best lap", "points"]);
    for (number, car) in cars.into_iter().take(podium_sim::MAX_CARS) {
        let time = match car.total_time.zip(winner) {
            None => format!("on lap {}", car.lap_times.len() + 1),
            Some((time, _)) if car.position == 1 => clock(time),
            Some((time, winner)) => format!("+{:.3}", time - winner),
        };
        let best = car.lap_times.iter().copied().reduce(f64::min).map_or("-".into(), clock);
        let mark =
            outcome.players.contains(&number).then(|| SEAT_COLOURS[number % SEAT_COLOURS.len()]);
        sheet.line(
            mark,
            &[
                car.position.to_string(),
                car.driver.clone(),
                car.car.clone(),
                time,
                best,
                format!("+{}", Championship::points_for(car.position)),
            ],
        );
    }
}

fn laps(sheet: &mut Sheet, outcome: &Outcome) {
    let times =
        outcome.report.cars.get(outcome.request.own_car()).map_or(&[][..], |car| &car.lap_times);
    let best = times.iter().copied().fold(f64::INFINITY, f64::min);
    sheet.header(&["lap", "time", "from", "to the best", "medal"]);
    for (lap, &time) in times.iter().enumerate().skip(times.len().saturating_sub(MAX_LAPS)) {
        let counts = outcome
            .ghost
            .as_ref()
            .is_some_and(|ghost| time > f64::from(ghost.lap.seconds()) - 1e-3);
        let medal = outcome
            .medals
            .as_ref()
            .filter(|_| counts)
            .and_then(|medals| medals.won_by(time))
            .map_or(String::new(), |medal| medal.to_string());
        let gap = if time > best { format!("+{:.3}", time - best) } else { String::new() };
        let start = if lap == 0 { "rest" } else { "speed" };
        sheet.line(
            (time == best).then_some(AMBER),
            &[(lap + 1).to_string(), clock(time), start.into(), gap, medal],
        );
    }
}
