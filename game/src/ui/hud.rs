//! What each driver needs to know, in that driver's part of the screen.

use bevy::ecs::query::QueryData;
use bevy::prelude::{
    DetectChanges, Entity, Local, Query, Res, Result, Transform, Vec3Swizzles, Visibility, With,
};
use bevy_egui::EguiContexts;
use bevy_egui::egui::{Color32, Rect, Stroke, pos2, vec2};
use podium_race::DamageMode;
use podium_race::{Laps, Progress, Race, Racer, Standing, Tally};
use podium_sim::MAX_CARS;
use podium_storage::{Championship, Records, Settings};
use podium_vehicle::{Damage, Motion, Vehicle};
use podium_view::GhostCar;

use super::{gauges, map, standings, timing, titles};
use crate::common::mode::Mode;
use crate::common::text::clock;
use crate::input::PlayerDevices;
use crate::lab::panel;
use crate::session::{FLYOVER_ENDS, Medals, Player, RacedGhost, Session, Stopwatch, viewport};
use crate::ui::menu::Outline;
use crate::ui::theme::{
    AMBER, Brush, GREEN, INK, RED, SEAT_COLOURS, WHITE, rect, rival_colour, screen_colour,
};

const MARGIN: f32 = 28.0;
/// A split or a lap time shows for this long, in seconds.
const ANNOUNCED: f64 = 3.0;
/// Of the HUD, by the number of players.
const SCALES: [f32; 4] = [1.0, 0.7, 0.58, 0.58];
/// In a small window a seat's HUD grows so that its letters can be read, until its parts would meet.
const MIN_PIXELS_PER_POINT: f32 = 0.55;
const MAX_ENLARGED: f32 = 0.76;

#[derive(QueryData)]
pub struct Car {
    entity: Entity,
    racer: &'static Racer,
    motion: &'static Motion,
    vehicle: &'static Vehicle,
    laps: &'static Laps,
    standing: &'static Standing,
    damage: &'static Damage,
    tally: &'static Tally,
    progress: &'static Progress,
}

/// A seat's part of the screen, and the scale to draw at in it.
pub fn part(whole: &Brush, seat: usize, seats: usize) -> (Rect, f32) {
    let shares = viewport(seat, seats);
    let [from, to] =
        [shares.min, shares.max].map(|share| whole.screen.lerp_inside(vec2(share.x, share.y)));
    let readable = (MIN_PIXELS_PER_POINT / whole.painter.pixels_per_point()).min(MAX_ENLARGED);
    (Rect::from_min_max(from, to), SCALES[seats.clamp(1, SCALES.len()) - 1].max(readable))
}

pub fn draw_dividers(mut contexts: EguiContexts, players: Query<(), With<Player>>) -> Result {
    let (brush, seats) = (Brush::new(contexts.ctx_mut()?), players.count());
    if seats > 1 {
        brush.painter.hline(brush.screen.x_range(), brush.screen.center().y, Stroke::new(3.0, INK));
    }
    if seats > 2 {
        brush.painter.vline(brush.screen.center().x, brush.screen.y_range(), Stroke::new(3.0, INK));
    }
    Ok(())
}

pub fn draw(
    mut contexts: EguiContexts,
    session: Res<Session>,
    race: Res<Race>,
    settings: Res<Settings>,
    records: Res<Records>,
    (medals, championship): (Option<Res<Medals>>, Option<Res<Championship>>),
    players: Query<(Entity, &Player, &PlayerDevices, Option<&Stopwatch>)>,
    raced_ghosts: Query<(&RacedGhost, &GhostCar)>,
    ghosts: Query<(&GhostCar, &Transform, &Visibility)>,
    cars: Query<Car>,
    mut outline: Local<Outline>,
) -> Result {
    let (whole, seats) = (Brush::new(contexts.ctx_mut()?), players.count());
    if session.is_added() || outline.lines.is_empty() {
        *outline = Outline::of(race.course());
    }
    let seat_colour = |car: Entity| {
        players
            .iter()
            .find(|(_, player, ..)| player.car == car)
            .map(|(_, _, player_devices, _)| SEAT_COLOURS[player_devices.seat])
    };
    let dot = |car: CarItem| {
        seat_colour(car.entity)
            .map_or((car.motion.position.xz(), rival_colour(car.racer.number), 4.5), |colour| {
                (car.motion.position.xz(), colour, 6.5)
            })
    };
    let mut dots: Vec<(_, _, f32)> = cars.iter().map(dot).collect();
    let shown = ghosts.iter().filter(|own| *own.2 != Visibility::Hidden);
    dots.extend(
        shown.map(|(ghost, pose, _)| (pose.translation.xz(), screen_colour(ghost.colour()), 5.0)),
    );
    let order = || {
        Vec::from_iter(cars.iter().map(|car| (car.racer, car.standing, seat_colour(car.entity))))
    };
    dots.sort_by(|a, b| a.2.total_cmp(&b.2));
    for (entity, player, player_devices, watch) in &players {
        let car = cars.get(player.car)?;
        let (mut place, scale) = part(&whole, player_devices.seat, seats);
        if player.is_tuning {
            place.max -= vec2(panel::WIDTH, panel::PLOTS_HEIGHT);
        }
        whole.within(place, scale, |brush| {
            let screen = brush.screen.shrink(MARGIN);
            if session.mode == Mode::Race
                && !session.is_restart
                && race.time() < FLYOVER_ENDS.into()
            {
                return titles::opening(&brush, &session, championship.as_deref());
            }
            if let Some(time) = car.laps.finished.filter(|_| session.mode == Mode::Race) {
                return titles::finish(
                    &brush,
                    car.standing.position,
                    session.cars.len(),
                    &clock(time),
                );
            }
            timing::place_and_lap(
                &brush,
                screen.left_top(),
                &race,
                car.laps,
                car.standing,
                session.cars.len(),
            );
            timing::times(
                &brush,
                screen.right_top(),
                &race,
                car.laps,
                watch.and_then(|watch| records.best_lap(&watch.key)),
            );
            let kmh = car.vehicle.spec.kmh(car.motion.forward_speed().abs());
            gauges::rev_counter(
                &brush,
                screen.right_bottom() - vec2(88.0, 84.0),
                car.vehicle,
                kmh,
                settings.miles,
            );
            if race.rules.damage != DamageMode::Off {
                let aside = if player.is_tuning { vec2(20.0, 225.0) } else { vec2(218.0, 32.0) };
                gauges::damage(&brush, screen.right_bottom() - aside, car.damage);
            }
            map::draw(
                &brush,
                rect(screen.left_bottom() - vec2(0.0, 150.0), 190.0, 150.0),
                &outline,
                3.0,
                &dots,
            );
            let mut corner = screen.left_top() + vec2(4.0, 80.0);
            if seats > 1 {
                let name = car.racer.driver.to_uppercase();
                corner.y =
                    brush.tag(corner, 26.0, SEAT_COLOURS[player_devices.seat], &name).bottom()
                        + 4.0;
            }
            if session.cars.len() > 1 && !player.is_tuning {
                let from = if session.mode.has_player() { car.standing.position } else { 1 };
                standings::draw(
                    &brush,
                    corner,
                    order(),
                    from,
                    if seats > 1 { 3 } else { MAX_CARS },
                );
            }
            let medals = medals
                .iter()
                .flat_map(|medals| medals.all())
                .map(|(metal, time)| (metal.to_string(), clock(time), timing::medal_colour(metal)));
            let ghosts = raced_ghosts.iter().filter(|own| own.0.player == entity).filter_map(
                |(raced, ghost)| {
                    let saved = raced.saved()?;
                    let lap = saved.lap_beside(car.laps.times.len());
                    let gap = watch?
                        .gap_to(lap)
                        .map_or_else(|| clock(lap.seconds().into()), |gap| timing::gap(gap).1);
                    Some((
                        crate::common::text::plain(&saved.driver),
                        gap,
                        screen_colour(ghost.colour()),
                    ))
                },
            );
            timing::list(&brush, corner, medals.chain(ghosts));

            let top = pos2(screen.center().x, screen.top());
            // Low down, where no banner over the start can be.
            timing::countdown(&brush, screen.center_bottom() - vec2(0.0, 44.0), race.time());
            if let Some((colour, gap)) = watch
                .and_then(|watch| watch.gap)
                .filter(|_| session.mode == Mode::TimeAttack)
                .map(timing::gap)
            {
                brush.banner(top + vec2(0.0, 22.0), 30.0, screen.width(), colour, &gap);
            }
            if let Some((colour, text)) = news(&race, &car, watch.and_then(|watch| watch.last_gap))
            {
                brush.banner(top + vec2(0.0, 110.0), 30.0, screen.width(), colour, &text);
            }
        });
    }
    if seats == 3 {
        let (spare, _) = part(&whole, 3, seats);
        whole.painter.rect_filled(spare, 0.0, INK);
        let (list, map) = spare.shrink(24.0).split_left_right_at_x(spare.left() + 250.0);
        let corner = pos2(list.left(), spare.center().y - 12.0 * session.cars.len() as f32);
        standings::draw(&whole, corner, order(), 1, MAX_CARS);
        map::draw(&whole, map, &outline, 4.0, &dots);
    }
    Ok(())
}

/// `gap` is to the best lap, at the last split or at the line.
fn news(race: &Race, car: &CarItem, gap: Option<f32>) -> Option<(Color32, String)> {
    let (laps, in_lap) = (car.laps, race.time() - car.laps.started);
    let timed = |plain: Color32, words: String| match gap.map(timing::gap) {
        Some((colour, gap)) => (colour, format!("{words}   {gap}")),
        None => (plain, words),
    };
    let is_in_pit = || race.track.pits.iter().any(|pit| pit.contains(car.motion.position));
    Some(match (laps.finished, laps.splits.last(), laps.times.last()) {
        (Some(_), ..) => (AMBER, "FINISH".into()),
        _ if car.progress.wrong_way && !race.track.has_wrong_way_sign() => {
            (RED, "WRONG WAY".into())
        }
        _ if car.tally.is_being_repaired => (GREEN, "REPAIRING".into()),
        _ if car.damage.overall() > 0.0 && is_in_pit() => (GREEN, "SLOW DOWN TO REPAIR".into()),
        (_, Some(&split), _) if in_lap - split < ANNOUNCED => {
            timed(WHITE, format!("SPLIT {}   {}", laps.splits.len(), clock(split)))
        }
        (_, _, Some(&lap)) if in_lap < ANNOUNCED => {
            let words =
                if laps.current() == race.rules.laps as usize { "FINAL LAP" } else { "LAP" };
            timed(AMBER, format!("{words}   {}", clock(lap)))
        }
        _ => return None,
    })
}
