//! The turning car of the menus. It is a small model close to the lens, so that it shows over any race.

use bevy::prelude::*;
use podium_assets::{CarAsset, Location, Mounts};

use super::sprites::{Blend, Sprites};
use super::{Rig, Stage};
use crate::session::Frame;

const DISTANCE: f32 = 0.4;

#[derive(Resource, Default)]
pub struct Showroom {
    /// The car to show, and the middle of its place on a screen from −1 to 1.
    pub wanted: Option<(Location, Vec2)>,
    shown: Option<(Location, Handle<CarAsset>)>,
    model: Vec<Entity>,
}

#[derive(Component)]
struct Model;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Showroom>().add_systems(
        Update,
        (
            change_model.in_set(Frame::Load),
            turn.after(Stage::Camera).after(Frame::Load),
            dim_the_race.in_set(Stage::Lens),
        ),
    );
}

fn change_model(world: &mut World) {
    world.resource_scope(|world, mut room: Mut<Showroom>| {
        let wanted = room.wanted.clone().map(|(file, _)| file);
        if wanted.as_ref() != room.shown.as_ref().map(|(file, _)| file) {
            room.model.drain(..).for_each(|part| _ = world.despawn(part));
            room.shown = wanted.map(|file| {
                (
                    file.clone(),
                    world.resource::<AssetServer>().load(world.resource::<Mounts>().path(&file)),
                )
            });
        }
        let loaded = room
            .shown
            .as_ref()
            .and_then(|(_, handle)| world.resource::<Assets<CarAsset>>().get(handle));
        if let Some(scene) =
            loaded.filter(|_| room.model.is_empty()).map(|asset| asset.scene.clone())
        {
            room.model = podium_assets::spawn(world, &scene);
            room.model.iter().for_each(|&root| _ = world.entity_mut(root).insert(Model));
        }
    });
}

fn turn(
    room: Res<Showroom>,
    rig: Res<Rig>,
    time: Res<Time<Real>>,
    mut lens: Single<&mut Projection>,
    mut model: Single<&mut Transform, With<Model>>,
) {
    let (Some((_, place)), Projection::Perspective(lens)) = (&room.wanted, &mut **lens) else {
        return;
    };
    // The race's camera zooms, and the model's perspective must not.
    lens.fov = 0.7;
    let half_view = Vec2::new(lens.aspect_ratio, 1.0) * (lens.fov / 2.0).tan() * DISTANCE;
    **model = rig.eye
        * Transform {
            translation: (half_view * place).extend(-DISTANCE),
            rotation: Quat::from_rotation_x(0.2)
                * Quat::from_rotation_y(3.8 + 0.7 * time.elapsed_secs_wrapped()),
            scale: Vec3::splat(half_view.y.min(half_view.x / 1.6) / 7.0),
        };
}

fn dim_the_race(room: Res<Showroom>, rig: Res<Rig>, mut sprites: ResMut<Sprites>) {
    if room.wanted.is_some() {
        let corners = [(-4.0, -1.0), (4.0, -1.0), (4.0, 1.0), (-4.0, 1.0)]
            .map(|(x, y)| rig.eye * Vec3::new(x, y, -1.5 * DISTANCE));
        sprites.flat(corners, Blend::Cover(Vec3::new(0.012, 0.014, 0.028), 0.93));
    }
}
