//! The lab's panel.

mod compare;
mod cursor;
mod engine;
mod fields;
mod files;
mod ghosts;
mod labels;
mod plots;
mod search;
mod trial;

use bevy::camera::SubCameraView;
use bevy::prelude::{
    Camera, Commands, DetectChanges, Local, MessageReader, Query, Res, ResMut, Result, Single,
    State, Vec2, Window, With, World,
};
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Align2, Button, Key, Modifiers, Ui, vec2};
use podium_model::car::Group;
use podium_storage::Store;
use podium_storage::mods::Mods;
use strum::VariantArray;

use super::bench::Bench;
use super::ghost::{self, Clock};
use super::laps::LapLog;
use super::rewind::{Rewinds, rewind};
use super::skid_pad;
use super::state::Lab;
use super::traces::Traces;
use crate::app::screen::Screen;
use crate::common::shortcuts::is_struck;
use crate::common::text::plain;
use crate::input::{Nav, PadStep};
use crate::session::{Data, Pace, Player, Request, ScreenCamera, Session};

use crate::ui::theme::{self, AMBER, RED, pane};
use fields::Fields;

/// What the lab takes of the screen, at its right and at its bottom.
pub const WIDTH: f32 = 420.0;
pub const PLOTS_HEIGHT: f32 = 215.0;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::Display, VariantArray)]
enum Tab {
    #[default]
    Engine,
    Wheels,
    Body,
    Controls,
    Garage,
    Compare,
    Search,
    Ghosts,
    Save,
}

#[derive(Default)]
pub struct Panel {
    tab: Tab,
    link: fields::Link,
    curve: engine::CurveEditor,
    files: files::Files,
    ghosts: ghosts::Ghosts,
    compare: compare::Compare,
    choices: search::Choices,
}

pub fn draw(
    mut contexts: EguiContexts,
    lab: ResMut<Lab>,
    session: Res<Session>,
    mut pace: ResMut<Pace>,
    (traces, laps, rewinds): (Res<Traces>, Res<LapLog>, Res<Rewinds>),
    (mods, data, store): (Res<Mods>, Res<Data>, Res<Store>),
    mut commands: Commands,
    mut steps: MessageReader<PadStep>,
    mut panel: Local<Panel>,
) -> Result {
    let (context, Lab { bench: Some(bench), trial, search, shows_forces, is_open, before_pad, .. }) =
        (contexts.ctx_mut()?, lab.into_inner())
    else {
        return Ok(());
    };
    if session.is_changed() && !session.is_restart {
        panel.compare = Default::default();
    }
    let step = steps.read().next().map(|step| step.0);
    *is_open &= step != Some(Nav::Back);
    cursor::begin_frame(context, step);
    let screen = context.viewport_rect().size();
    pane(context, "plots", Align2::LEFT_BOTTOM, vec2(screen.x - WIDTH, PLOTS_HEIGHT), |ui| {
        plots::draw(ui, &traces, &laps, bench.car.spec(bench.setup()).kmh(1.0))
    });
    pane(context, "lab", Align2::RIGHT_TOP, vec2(WIDTH, screen.y), |ui| {
        history(ui, bench, &session.own().car.name);
        clock(ui, &mut pace, shows_forces);
        rewind_and_pad(ui, &rewinds, before_pad.as_ref(), &mut commands);
        trial::draw(ui, trial, bench, &session);
        ui.separator();
        cursor::choose(ui, &mut panel.tab, Tab::VARIANTS, |tab| tab.to_string());
        if cursor::is_in_use(ui.ctx()) {
            ui.label("D-pad: up and down move, left and right change. Accept presses or resets.");
        }
        for warning in bench.setup().warnings(&bench.stock) {
            ui.colored_label(RED, warning);
        }
        let mut fields = Fields { setup: bench.setup().clone(), stock: &bench.stock };
        egui::ScrollArea::vertical().id_salt(panel.tab as usize).auto_shrink(false).show(
            ui,
            |ui| match panel.tab {
                Tab::Engine => {
                    panel.curve.draw(ui, &mut fields);
                    engine::gear_chart(ui, &bench.car.spec(&fields.setup), traces.back());
                    fields.groups(ui, &[Group::Gears, Group::Engine]);
                }
                Tab::Wheels => fields.wheels(ui, &mut panel.link),
                Tab::Body => fields.groups(ui, &[Group::Body, Group::Units]),
                Tab::Controls => fields.groups(ui, &[Group::Brakes, Group::Steering]),
                Tab::Garage => fields.garage(ui),
                Tab::Compare => {
                    if let Some((name, lap)) =
                        panel.compare.draw(ui, bench, &session, &laps, (&mods, &store))
                    {
                        commands.queue(move |world: &mut World| {
                            ghost::set(world, &name, lap, Clock::Lap)
                        });
                    }
                }
                Tab::Search => panel.choices.draw(ui, search, bench, &session.lineup.race),
                Tab::Ghosts => panel.ghosts.draw(
                    ui,
                    &mut fields.setup,
                    bench,
                    &session.lineup.race.track,
                    &data,
                    &store,
                ),
                Tab::Save => {
                    if let Some(action) = panel.files.draw(ui, bench, session.own(), &mods, &data) {
                        commands.queue(|world: &mut World| action.apply(world));
                    }
                }
            },
        );
        let setup = fields.setup;
        bench.edit(setup, ui.input(|input| input.pointer.any_down()));
    });
    Ok(())
}

/// Fits the usual view into what the lab leaves of the screen.
pub fn centre_view(
    players: Query<&Player>,
    screen: Res<State<Screen>>,
    window: Single<&Window>,
    mut camera: Single<&mut Camera, With<ScreenCamera>>,
) {
    let size = window.size().max(Vec2::ONE);
    let covered = Vec2::new(WIDTH, PLOTS_HEIGHT) * theme::zoom(&window);
    let view = SubCameraView {
        full_size: (size - covered).max(Vec2::ONE).as_uvec2(),
        offset: Vec2::ZERO,
        size: size.as_uvec2(),
    };
    camera.sub_camera_view =
        (players.iter().any(|player| player.is_tuning) && **screen == Screen::Race).then_some(view);
}

fn history(ui: &mut Ui, bench: &mut Bench, name: &str) {
    ui.horizontal(|ui| {
        ui.label(
            egui::RichText::new(format!("LAB: {}", name.to_uppercase())).heading().color(AMBER),
        );
        for (label, key, step) in [("Undo", Key::Z, -1), ("Redo", Key::Y, 1)] {
            let button = ui.add_enabled(bench.can_go(step), Button::new(label));
            if cursor::is_pressed(&button.on_hover_text(format!("Ctrl+{}", key.name())))
                || (!ui.ctx().egui_wants_keyboard_input()
                    && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, key)))
            {
                bench.go(step);
            }
        }
        let changes = bench.setup().changes(&bench.stock).count();
        if cursor::is_pressed(
            &ui.add_enabled(changes > 0, Button::new(format!("Reset all ({changes})"))),
        ) {
            bench.edit(bench.stock.clone(), false);
        }
    });
}

fn clock(ui: &mut Ui, pace: &mut Pace, shows_forces: &mut bool) {
    ui.horizontal(|ui| {
        pace.is_frozen ^= cursor::is_pressed(&ui.selectable_label(pace.is_frozen, "Pause"));
        if cursor::is_pressed(&ui.button("Step").on_hover_text("Advances by 1/120 s")) {
            pace.is_frozen = true;
            pace.extra_steps = 1;
        }
        cursor::choose(ui, &mut pace.speed, &[0.25, 0.5, 1.0], |speed| format!("{speed}×"));
        let legend = "Green: load. Orange: the tyre's force, red when it slides. Blue: velocity. Magenta: a contact.";
        *shows_forces ^= cursor::is_pressed(&ui.checkbox(&mut shows_forces.clone(), "Forces").on_hover_text(legend));
    });
}

fn rewind_and_pad(
    ui: &mut Ui,
    rewinds: &Rewinds,
    before_pad: Option<&Request>,
    commands: &mut Commands,
) {
    ui.horizontal(|ui| {
        let buttons = [
            (
                "Rewind",
                Key::Backspace,
                false,
                "Goes back three seconds, and shows this try as a ghost",
            ),
            ("Try again", Key::Home, true, "Goes back to where the last rewind went"),
        ];
        for (label, key, is_again, help) in buttons {
            let button = ui.add_enabled(rewinds.can_go(is_again), Button::new(label));
            let button =
                button.on_hover_text(format!("{}. {help}. The throttle drives on.", key.name()));
            if cursor::is_pressed(&button) || (button.enabled() && is_struck(ui, key)) {
                commands.queue(move |world: &mut World| rewind(world, is_again));
            }
        }
        let label = before_pad.map_or("Skid pad".into(), |own| {
            format!("Back to {:.16}", plain(&own.plan.track.name))
        });
        if cursor::is_pressed(&ui.button(label)) {
            commands.queue(skid_pad::go_or_return);
        }
    });
}
