//! What a driver needs to know.

use bevy::prelude::{DetectChanges, Local, Query, Res, Result, Vec3Swizzles};
use bevy_egui::EguiContexts;
use bevy_egui::egui::{Align2, Pos2, Stroke, pos2, vec2};
use podium_formats::animation::Animation;
use podium_race::{Laps, Progress, Race, Standing, Tally};
use podium_vehicle::{Damage, Motion, Vehicle};

use super::theme::{AMBER, BLUE, Brush, FAINT, GREEN, GREY, INK, PLATE, RED, WHITE, rect};
use super::{gauges, lab, map};
use crate::clock;
use crate::lab::Lab;
use crate::menu::Outline;
use crate::session::{Session, Timekeeper};
use crate::store::{Records, Settings};

const MARGIN: f32 = 28.0;
/// A split or a lap time shows for this long, in seconds.
const ANNOUNCED: f64 = 3.0;
/// A race of more laps has no end worth showing.
const MANY_LAPS: u32 = 999;

pub fn draw(
    mut contexts: EguiContexts,
    (session, race, settings, lab): (Res<Session>, Res<Race>, Res<Settings>, Res<Lab>),
    (keeper, records): (Option<Res<Timekeeper>>, Res<Records>),
    cars: Query<(&Motion, &Vehicle, &Laps, &Standing, &Damage, &Tally, &Progress)>,
    mut outline: Local<Outline>,
) -> Result {
    let mut brush = Brush::new(contexts.ctx_mut()?);
    if session.is_changed() {
        *outline = Outline::of(race.course());
    }
    let (motion, vehicle, laps, standing, damage, tally, progress) = cars.get(session.watched())?;
    if lab.is_open {
        brush.screen.max -= vec2(lab::WIDTH, lab::PLOTS_HEIGHT);
    }
    let screen = brush.screen.shrink(MARGIN);
    place_and_lap(&brush, screen.left_top(), &race, laps, standing, session.cars.len());
    let record = keeper.as_ref().and_then(|keeper| records.best_lap(&keeper.key));
    times(&brush, screen.right_top(), &race, laps, record);
    gauges::rev_counter(
        &brush,
        screen.right_bottom() - vec2(88.0, 84.0),
        vehicle,
        vehicle.spec.kmh(motion.forward_speed().abs()),
        settings.miles,
    );
    if race.rules.damage {
        gauges::damage(
            &brush,
            screen.right_bottom() - if lab.is_open { vec2(20.0, 225.0) } else { vec2(218.0, 32.0) },
            damage,
        );
    }
    let others =
        cars.iter_many(&session.cars).map(|(motion, ..)| (motion.position.xz(), BLUE, 4.0));
    map::draw(
        &brush,
        rect(screen.left_bottom() - vec2(0.0, 150.0), 190.0, 150.0),
        &outline,
        3.0,
        &others.chain([(motion.position.xz(), AMBER, 6.0)]).collect::<Vec<_>>(),
    );

    let top = pos2(screen.center().x, screen.top());
    countdown(&brush, top + vec2(0.0, 110.0), race.time());
    if let Some(gap) = keeper.as_ref().and_then(|keeper| keeper.gap) {
        let colour = if gap > 0.0 { RED } else { GREEN };
        brush.banner(top + vec2(0.0, 22.0), 30.0, screen.width(), colour, &format!("{gap:+.2}"));
    }
    let animations = &race.track.file.world.animations.library;
    let has_sign = || animations.iter().any(|animation| animation.name.is(Animation::WRONG_WAY));
    let in_lap = race.time() - laps.started;
    let news: Option<(_, String)> = match (laps.finished, laps.splits.last(), laps.times.last()) {
        (Some(_), ..) => Some((AMBER, "FINISH".into())),
        _ if progress.wrong_way && !has_sign() => Some((RED, "WRONG WAY".into())),
        _ if tally.is_being_repaired => Some((GREEN, "REPAIRING".into())),
        _ if damage.overall() > 0.0
            && race.track.pits.iter().any(|pit| pit.contains(motion.position)) =>
        {
            Some((GREEN, "SLOW DOWN TO REPAIR".into()))
        }
        (_, Some(&split), _) if in_lap - split < ANNOUNCED => {
            Some((WHITE, format!("SPLIT {}   {}", laps.splits.len(), clock(split))))
        }
        (_, _, Some(&lap)) if in_lap < ANNOUNCED => Some((
            AMBER,
            format!(
                "{}   {}",
                if laps.current() == race.rules.laps as usize { "FINAL LAP" } else { "LAP" },
                clock(lap)
            ),
        )),
        _ => None,
    };
    if let Some((colour, text)) = news {
        brush.banner(top + vec2(0.0, 110.0), 30.0, screen.width(), colour, &text);
    }
    Ok(())
}

fn place_and_lap(
    brush: &Brush,
    corner: Pos2,
    race: &Race,
    laps: &Laps,
    standing: &Standing,
    field: usize,
) {
    let mut corner = corner + vec2(8.0, 0.0);
    if field > 1 {
        brush.plate(rect(corner, 112.0, 70.0), AMBER);
        let figure = brush.text(
            corner + vec2(20.0, 35.0),
            Align2::LEFT_CENTER,
            66.0,
            INK,
            standing.position,
        );
        brush.text(
            pos2(figure.right() + 3.0, corner.y + 48.0),
            Align2::LEFT_CENTER,
            26.0,
            INK,
            format!("/{field}"),
        );
        corner.x += 118.0;
    }
    if race.course().has_laps() {
        let count = if race.rules.laps > MANY_LAPS {
            laps.current().to_string()
        } else {
            format!("{}/{}", laps.current(), race.rules.laps)
        };
        brush.plate(rect(corner, 112.0, 70.0), PLATE);
        brush.text(corner + vec2(58.0, 17.0), Align2::CENTER_CENTER, 14.0, GREY, "LAP");
        brush.fitted(corner + vec2(54.0, 45.0), Align2::CENTER_CENTER, 36.0, 90.0, WHITE, &count);
    }
}

fn times(brush: &Brush, corner: Pos2, race: &Race, laps: &Laps, record: Option<f64>) {
    let now = laps.finished.unwrap_or(race.time());
    let plate = rect(corner - vec2(214.0, 0.0), 208.0, 44.0);
    brush.plate(plate, PLATE);
    brush.text(
        plate.left_center() + vec2(24.0, 0.0),
        Align2::LEFT_CENTER,
        34.0,
        WHITE,
        clock(if laps.finished.is_some() { now } else { now - laps.started }),
    );
    let lines = [
        ("RACE", Some(now).filter(|_| !laps.times.is_empty())),
        ("LAST", laps.times.last().copied()),
        ("BEST", laps.best()),
        ("RECORD", record),
    ];
    for (line, (name, time)) in
        lines.into_iter().filter_map(|(name, time)| Some((name, time?))).enumerate()
    {
        let plate = rect(plate.left_bottom() + vec2(10.0, 3.0 + 25.0 * line as f32), 188.0, 22.0);
        brush.plate(plate, PLATE);
        brush.text(plate.left_center() + vec2(12.0, 0.0), Align2::LEFT_CENTER, 13.0, GREY, name);
        brush.text(
            plate.left_center() + vec2(92.0, 0.0),
            Align2::LEFT_CENTER,
            17.0,
            if name == "BEST" { AMBER } else { WHITE },
            clock(time),
        );
    }
}

fn countdown(brush: &Brush, centre: Pos2, time: f64) {
    if time > 0.9 {
        return;
    }
    brush.plate(rect(centre - vec2(105.0, 33.0), 210.0, 66.0), PLATE);
    for light in 0..3 {
        let colour = if time >= 0.0 {
            GREEN
        } else if time >= f64::from(light - 3) {
            RED
        } else {
            FAINT
        };
        brush.painter.circle(
            centre + vec2(60.0 * (light - 1) as f32, 0.0),
            22.0,
            colour,
            Stroke::new(3.0, INK),
        );
    }
    if time >= -3.0 {
        brush.text(
            centre + vec2(0.0, 95.0),
            Align2::CENTER_CENTER,
            104.0,
            WHITE,
            if time >= 0.0 { "GO".into() } else { (-time).ceil().to_string() },
        );
    }
}
