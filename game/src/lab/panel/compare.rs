//! Two tunes or laps side by side: the map, the time gained, both speeds, and each corner.

use anyhow::{Context, Result};
use bevy::math::Vec2;
use bevy_egui::egui::{Align2, Button, FontId, Grid, Sense, Stroke, Ui, vec2};
use egui_plot::{Line, Plot};
use podium_catalog::Location;
use podium_model::car::Spec;
use podium_sim::trial::{LapComparison, LapPoint, LapTimes, TimeTrial};
use podium_sim::{Edits, Ghost};
use podium_storage::mods::Mods;
use podium_storage::{SavedGhost, Store};

use super::cursor;
use super::plots::scaled;
use crate::common::background::Background;
use crate::common::text::{clock, plain};
use crate::lab::bench::Bench;
use crate::lab::laps::LapLog;
use crate::session::Session;
use crate::ui::theme::{AMBER, GREEN, GREY, RED, WHITE, gain_colour};

const MAP_HEIGHT: f32 = 150.0;
const CHART_HEIGHT: f32 = 70.0;

/// One side of a comparison. The computer drives the first three.
enum Source<'a> {
    Stock,
    Edit,
    Tune(&'a Location),
    Lap(&'a Ghost, Option<&'a Spec>),
}

pub struct Compare {
    /// By their names, which outlast a change to the list.
    chosen: [String; 2],
    /// Those of this track, which are read when the tab first shows.
    saved: Option<Vec<SavedGhost>>,
    /// With the names of what was compared.
    result: Option<([String; 2], Background<Result<LapComparison>>)>,
}

impl Default for Compare {
    fn default() -> Self {
        Self { chosen: ["The stock car", "This edit"].map(String::from), saved: None, result: None }
    }
}

fn saved_ghosts(session: &Session, store: &Store) -> Vec<SavedGhost> {
    let (track, reverse) = (&session.lineup.race.track, session.plan.rules.reverse);
    let read = store
        .list(SavedGhost::FOLDER, "json")
        .into_iter()
        .filter_map(|path| SavedGhost::read(&path).ok());
    let mut all =
        Vec::from_iter(read.chain(session.ghosts.iter().map(|own| SavedGhost::clone(own))));
    all.iter_mut().for_each(|ghost| ghost.recognize(track));
    all.retain(|ghost| ghost.is_for(&track.fingerprint(), reverse));
    all
}

impl Source<'_> {
    /// The car, and the lap if it has been driven already.
    fn read(&self, bench: &Bench) -> Result<(Spec, Option<Ghost>)> {
        let stock = bench.car.spec(&bench.stock);
        Ok(match *self {
            Self::Stock => (stock, None),
            Self::Edit => (bench.car.spec(bench.setup()), None),
            Self::Tune(file) => {
                let edits = Edits { tune: Some(file.clone()), sets: Vec::new() };
                (bench.car.spec(&edits.apply(&bench.car, &bench.stock)?), None)
            }
            Self::Lap(lap, spec) => (spec.cloned().unwrap_or(stock), Some(lap.clone())),
        })
    }
}

fn start(
    sides: [Result<(Spec, Option<Ghost>)>; 2],
    trial: TimeTrial,
) -> Background<Result<LapComparison>> {
    Background::start(move || {
        let [a, b] = sides.map(|side| match side? {
            (spec, Some(lap)) => Ok(LapTimes::of_one(lap, &spec)),
            (spec, None) => {
                trial.measure(&[spec]).remove(0).context("The computer does not get that car round")
            }
        });
        Ok(LapComparison::new([a?, b?]))
    })
}

impl Compare {
    /// Returns a ghost that was asked for, with its name.
    pub fn draw(
        &mut self,
        ui: &mut Ui,
        bench: &Bench,
        session: &Session,
        log: &LapLog,
        (mods, store): (&Mods, &Store),
    ) -> Option<(String, Ghost)> {
        let saved = &*self.saved.get_or_insert_with(|| saved_ghosts(session, store));
        let mut all =
            vec![("The stock car".to_owned(), Source::Stock), ("This edit".into(), Source::Edit)];
        all.extend(log.done.iter().rev().map(|own| {
            let edited = if own.conditions.was_edited { ", edited" } else { "" };
            (
                format!("Lap {}, {}{edited}", own.number, clock(own.ghost.seconds().into())),
                Source::Lap(&own.ghost, Some(&own.spec)),
            )
        }));
        all.extend(
            mods.tunes
                .iter()
                .map(|own| (format!("Tune {}", plain(&own.name)), Source::Tune(&own.location))),
        );
        all.extend(
            saved.iter().map(|own| (format!("Ghost {}", own.label()), Source::Lap(&own.lap, None))),
        );
        let chosen = [("A", WHITE, 0), ("B", AMBER, 1)].map(|(label, colour, side)| {
            let present = all.iter().position(|own| own.0 == self.chosen[side]).unwrap_or(side);
            let at = ui.horizontal(|ui| {
                ui.colored_label(colour, label);
                cursor::step_through(ui, present, all.len(), &all[present].0)
            });
            self.chosen[side].clone_from(&all[at.inner].0);
            &all[at.inner].1
        });
        let is_busy = self.result.as_ref().is_some_and(|own| own.1.get().is_none());
        let mut raced = None;
        ui.horizontal(|ui| {
            if cursor::is_pressed(&ui.add_enabled(!is_busy, Button::new("Compare"))) {
                let job =
                    start(chosen.map(|own| own.read(bench)), TimeTrial::of(&session.lineup.race));
                self.result = Some((self.chosen.clone(), job));
            }
            let Some((names, Some(Ok(comparison)))) =
                self.result.as_ref().map(|own| (&own.0, own.1.get()))
            else {
                return;
            };
            for (side, label) in ["Drive against A", "Drive against B"].into_iter().enumerate() {
                if cursor::is_pressed(&ui.button(label)) {
                    raced = Some((names[side].clone(), comparison.laps[side].typical().clone()));
                }
            }
        });
        match self.result.as_ref().map(|own| own.1.get()) {
            Some(Some(Ok(comparison))) => show(ui, comparison),
            Some(Some(Err(error))) => drop(ui.colored_label(RED, plain(format_args!("{error:#}")))),
            Some(None) => drop(ui.spinner()),
            None => drop(ui.label("The computer drives a car or a tune. Your own laps are offered as you finish them.")),
        }
        raced
    }
}

fn show(ui: &mut Ui, comparison: &LapComparison) {
    let [a, b] = &comparison.laps;
    ui.colored_label(WHITE, format!("{a} s and {b} s: B is {}", b.verdict(a)));
    map(ui, comparison);
    let trace = |value: &dyn Fn(&LapPoint) -> f32| {
        Vec::from_iter(
            comparison.points.iter().map(|own| [own.distance, value(own)].map(f64::from)),
        )
    };
    let most = comparison.points.iter().fold(0.1, |most: f32, own| most.max(own.gain.abs()));
    let most = (f64::from(most) * 10.0).ceil() / 10.0;
    ui.label("Seconds that B is ahead by, and both speeds in km/h");
    scaled(Plot::new("gain"), vec![-most, 0.0, most], 1000.0, "")
        .height(CHART_HEIGHT)
        .show(ui, |plot| plot.line(Line::new("", trace(&|own| own.gain)).color(GREEN)));
    scaled(Plot::new("speeds"), vec![150.0, 300.0], 1000.0, "").height(CHART_HEIGHT).show(
        ui,
        |plot| {
            for (car, colour) in [WHITE, AMBER].into_iter().enumerate() {
                plot.line(Line::new("", trace(&|own| own.kmh[car])).color(colour));
            }
        },
    );
    Grid::new("corners").min_col_width(90.0).striped(true).show(ui, |ui| {
        for own in &comparison.sections {
            cursor::stop(&ui.label(&own.name));
            match own.significant {
                true => ui.colored_label(
                    if own.difference_s < 0.0 { GREEN } else { RED },
                    format!("{:+.2} s", own.difference_s),
                ),
                false => ui.colored_label(GREY, "within the spread"),
            };
            ui.label(format!("at least {:.0} and {:.0} km/h", own.a_min_kmh, own.b_min_kmh));
            ui.end_row();
        }
    });
}

/// Green where the second gains, and red where it loses.
fn map(ui: &mut Ui, comparison: &LapComparison) {
    let (response, painter) =
        ui.allocate_painter(vec2(ui.available_width(), MAP_HEIGHT), Sense::hover());
    let from_middle = comparison.map(Vec2::new(response.rect.width(), MAP_HEIGHT) - 30.0);
    let on_map = |place| response.rect.center() + from_middle(place).to_array().into();
    for (pair, rate) in comparison.points.windows(2).zip(comparison.gain_rates()) {
        painter.line_segment(
            [on_map(pair[0].position), on_map(pair[1].position)],
            Stroke::new(5.0, gain_colour(rate)),
        );
    }
    painter.circle_filled(on_map(comparison.points[0].position), 4.0, WHITE);
    for (number, own) in (1..).zip(&comparison.sections) {
        painter.text(
            on_map(own.apex) + vec2(4.0, 2.0),
            Align2::LEFT_TOP,
            number,
            FontId::proportional(12.0),
            WHITE,
        );
    }
}
