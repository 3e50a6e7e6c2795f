//! Draws the HUD and the menus with egui, on a screen that is always about 720 points high.

mod awareness;
mod cards;
mod devices;
mod gauges;
mod hints;
mod hud;
mod intents;
mod lobby;
mod map;
pub mod menu;
mod model;
mod name_tags;
mod results;
mod rows;
mod sheet;
pub(crate) mod showroom;
mod spectator;
mod standings;
mod status;
mod table;
pub(crate) mod theme;
mod timing;
mod titles;
mod track_card;
mod trophy;

use bevy::asset::AssetEventSystems;
use bevy::prelude::*;
use bevy_egui::{EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass};
use podium_sim::replay::Playing;
use podium_storage::Championship;

use crate::app::screen::Screen;
use crate::common::mode::Mode;
use crate::designer;
use crate::editor;
use crate::lab;
use crate::session::outcome::Outcome;
use crate::session::{Network, Player, Session};
use crate::ui::menu::ModelChoices;

pub(crate) fn plugin(app: &mut App) {
    let has_race = |session: Option<Res<Session>>| {
        session.is_some_and(|session| session.mode != Mode::Attract)
    };
    let is_tuning = |players: Query<&Player>| players.iter().any(|player| player.is_tuning);
    let has_rows = |screen: Res<State<Screen>>| {
        !matches!(**screen, Screen::Race | Screen::Editor | Screen::Designer)
    };
    let race = (
        intents::draw,
        name_tags::draw,
        awareness::draw,
        hud::draw,
        spectator::draw_legend,
        spectator::draw_timeline.run_if(resource_exists::<Playing>),
        hints::draw,
        lab::panel::draw.run_if(is_tuning),
    );
    let screens = (
        hud::draw_dividers,
        race.chain().run_if(has_race.and_then(in_state(Screen::Race))),
        rows::draw.run_if(has_rows),
        designer::draw.run_if(in_state(Screen::Designer)),
        editor::draw.run_if(editor::is_editing),
        cards::draw,
        model::draw.run_if(in_state(Screen::Model).and_then(resource_exists::<ModelChoices>)),
        devices::draw,
        lobby::draw.run_if(resource_exists::<Network>),
        results::draw.run_if(in_state(Screen::Results).and_then(resource_exists::<Outcome>)),
        table::draw.run_if(in_state(Screen::Table).and_then(resource_exists::<Championship>)),
        status::draw,
    );
    app.add_plugins(EguiPlugin::default())
        .add_systems(Update, (lab::panel::centre_view, crate::app::screenshot::shoot_at_key))
        // Or else a letter is missing from the first frame that it appears in.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems))
        .add_systems(
            EguiPrimaryContextPass,
            (screens.chain().run_if(resource_exists::<theme::Applied>), theme::apply)
                .chain_ignore_deferred(),
        );
}
