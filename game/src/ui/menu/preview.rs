//! The computer's race behind the menus, on the track that they are about.

use bevy::prelude::*;
use podium_catalog::Location;

use super::cards::Cards;
use super::choices;
use super::stack::Menu;
use crate::app::screen::{Backdrop, Screen};
use crate::common::mode::Mode;
use crate::session::{self, Loading, Session};

/// A track that is passed more quickly than this, in seconds, is not loaded.
const DWELL: f32 = 0.3;

pub(super) fn race_behind_menus(world: &mut World, mut wanted: Local<Option<(Location, f32)>>) {
    let menu = world.resource::<Menu>();
    if menu.backdrop() != Backdrop::Title || world.contains_resource::<Loading>() {
        return;
    }
    let mut plan = choices::plan(world, Mode::Attract);
    let carded = world.resource::<Cards>().plan.as_ref().map(|plan| &plan.track);
    let continued = menu
        .rows
        .first()
        .filter(|_| *menu.screen() == Screen::Title)
        .and_then(|row| row.tracks.first());
    let is_idle = !world.contains_resource::<Session>();
    match carded.or(continued) {
        Some(track) => plan.track = track.clone(),
        None if is_idle && menu.previewed.is_none() => {}
        None => return,
    }
    let (file, now) = (plan.track.location.clone(), world.resource::<Time<Real>>().elapsed_secs());
    wanted.take_if(|(earlier, _)| *earlier != file);
    let since = wanted.get_or_insert((file.clone(), now)).1;
    if menu.previewed.as_ref() != Some(&file) && (is_idle || now > since + DWELL) {
        world.resource_mut::<Menu>().previewed = Some(file);
        session::request(world, Mode::Attract, plan);
    }
}
