//! Draws the HUD, the menus and the lab with egui, on a screen that is always about 720 points high.

mod gauges;
mod hud;
mod lab;
mod map;
mod menu;
mod panels;
mod spectator;
mod status;
mod theme;

use bevy::asset::AssetEventSystems;
use bevy::prelude::*;
use bevy_egui::{EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass};

use crate::lab::Lab;
use crate::menu::Menu;
use crate::session::{Mode, Session};

pub(crate) fn plugin(app: &mut App) {
    let is_racing = |session: Option<Res<Session>>, menu: Res<Menu>| {
        menu.page().is_none() && session.is_some_and(|session| session.mode != Mode::Attract)
    };
    let race = (
        spectator::draw_intents,
        hud::draw,
        spectator::draw_tower,
        spectator::draw_hints,
        lab::draw.run_if(|lab: Res<Lab>| lab.is_open),
    )
        .chain()
        .run_if(is_racing);
    app.add_systems(Update, lab::centre_view);
    // Or else a letter is missing from the first frame that it appears in.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
    let screens = (
        race,
        menu::draw,
        panels::draw_cards,
        panels::draw_results.run_if(resource_exists::<Session>),
        status::draw,
    )
        .chain();
    app.add_plugins(EguiPlugin::default()).add_systems(
        EguiPrimaryContextPass,
        (screens.run_if(resource_exists::<theme::Applied>), theme::apply).chain_ignore_deferred(),
    );
}
