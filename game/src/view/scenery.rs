//! The track's looks: its air, which sectors show, its machines and props, and the wrong-way sign.

use bevy::prelude::*;
use podium_assets::{Atmosphere, Machine, SectorLook, TrackAsset};
use podium_model::guesses;
use podium_race::{AnimationCue, AnimationCues, InRace, Progress, Prop, Race};
use podium_vehicle::Motion;

use super::cars::Lit;
use super::{Rig, Stage, View, interpolate};
use crate::session::Session;
use crate::store::Settings;

/// The lists were made for screens of 4:3, and may lack what a much wider one shows.
const WIDEST_FOR_LISTS: f32 = 1.9;

#[derive(Component)]
struct WrongWaySign;

pub(super) fn plugin(app: &mut App) {
    let placing =
        (set_atmosphere, cull_sectors, cue_machines, move_props, show_sign).in_set(Stage::Place);
    app.add_systems(
        Update,
        (spawn.in_set(Stage::Spawn).run_if(resource_added::<Session>), placing),
    );
}

fn spawn(world: &mut World) {
    for prop in world.query_filtered::<Entity, With<Prop>>().iter(world).collect::<Vec<_>>() {
        world.entity_mut(prop).insert(Lit::PROP);
    }
    let sign = world
        .resource::<Assets<TrackAsset>>()
        .get(&world.resource::<Session>().track)
        .and_then(|track| track.wrong_way.clone());
    if let (Some(sign), Ok(camera)) =
        (sign, world.query_filtered::<Entity, With<Camera3d>>().single(world))
    {
        for root in podium_assets::spawn(world, &sign) {
            world.entity_mut(root).insert((
                WrongWaySign,
                InRace,
                Visibility::Hidden,
                ChildOf(camera),
            ));
        }
    }
}

fn set_atmosphere(
    session: Res<Session>,
    settings: Res<Settings>,
    mut atmosphere: ResMut<Atmosphere>,
) {
    atmosphere.set_if_neq(Atmosphere {
        sharpness: settings.sharp_textures.into(),
        detail_level: settings.detail.into(),
        ..session.environment.atmosphere
    });
}

/// Everything shows unless both the camera and its car are just over a road that has a list.
fn cull_sectors(
    (race, rig, session): (Res<Race>, Res<Rig>, Res<Session>),
    lens: Single<&Projection>,
    cars: Query<&Motion>,
    mut sectors: Query<(&SectorLook, &mut Visibility)>,
) {
    let lists = &race.track.file.world.visibility;
    let is_narrow =
        matches!(*lens, Projection::Perspective(lens) if lens.aspect_ratio < WIDEST_FOR_LISTS);
    let list_at = |point: Vec3| {
        let sector = race
            .track
            .ground
            .floor_at(point, 1.0, 12.0)
            .filter(|_| is_narrow && matches!(rig.view, View::Chase | View::Bonnet))?
            .sector;
        lists.get(sector).filter(|list| list.count > 0).map(|list| (sector, &list.sectors))
    };
    let from = list_at(rig.eye.translation)
        .zip(cars.get(session.watched()).ok().and_then(|car| list_at(car.position)));
    for (&SectorLook(number), mut visibility) in &mut sectors {
        let is_backdrop = lists.get(number).is_none_or(|list| !guesses::cars_can_enter(list));
        let is_listed = from.is_none_or(|(a, b)| {
            [a, b].iter().any(|(own, list)| *own == number || list.contains(&(number as i32)))
        });
        visibility.set_if_neq(if is_backdrop || is_listed {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
    }
}

fn cue_machines(
    mut cues: ResMut<AnimationCues>,
    mut machines: Query<(&Machine, &mut AnimationPlayer)>,
) {
    let cues = std::mem::take(&mut cues.0);
    for (machine, mut player) in &mut machines {
        match cues.get(&machine.0) {
            Some(AnimationCue::Restart) => _ = player.rewind_all().resume_all(),
            Some(AnimationCue::Resume) => _ = player.resume_all(),
            Some(AnimationCue::Stop) => _ = player.pause_all(),
            None => {}
        }
    }
}

fn move_props(time: Res<Time<Fixed>>, mut props: Query<(&Motion, &mut Transform), With<Prop>>) {
    for (motion, mut transform) in
        props.iter_mut().filter(|(motion, _)| motion.velocity != Vec3::ZERO)
    {
        *transform = interpolate(motion, &time).with_scale(transform.scale);
    }
}

fn show_sign(
    session: Res<Session>,
    drivers: Query<&Progress, Without<podium_driver::Autopilot>>,
    sign: Single<(&mut Visibility, &mut AnimationPlayer), With<WrongWaySign>>,
) {
    let (mut visibility, mut player) = sign.into_inner();
    let is_wrong = drivers.get(session.watched()).is_ok_and(|progress| progress.wrong_way);
    if visibility.set_if_neq(if is_wrong { Visibility::Inherited } else { Visibility::Hidden }) {
        player.rewind_all();
    }
}
