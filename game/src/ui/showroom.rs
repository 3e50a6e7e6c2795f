//! The turning car of the menus. It is a small model close to the lens, so that it shows over any race.

use bevy::prelude::*;
use podium_assets::{CarAsset, Mounts};
use podium_catalog::Location;
use podium_view::{Blend, Sprites, Stage};

use crate::session::{Frame, ScreenCamera};

const DISTANCE: f32 = 0.4;
/// In radians. The race's camera zooms, and the model's perspective must not.
const FIELD_OF_VIEW: f32 = 0.7;

#[derive(Resource, Default)]
pub struct Showroom {
    /// The car to show, and the middle of its place on a screen from −1 to 1.
    pub wanted: Option<(Location, Vec2)>,
    shown: Option<(Location, Handle<CarAsset>)>,
    model: Vec<Entity>,
}

#[derive(Component)]
struct Model;

pub fn plugin(app: &mut App) {
    app.init_resource::<Showroom>().add_systems(
        Update,
        (
            change_model.in_set(Frame::Load),
            turn.in_set(Stage::Place),
            dim_the_race.in_set(Stage::Lens),
        ),
    );
}

fn change_model(world: &mut World) {
    world.resource_scope(|world, mut room: Mut<Showroom>| {
        let wanted = room.wanted.clone().map(|(file, _)| file);
        if wanted.as_ref() != room.shown.as_ref().map(|(file, _)| file) {
            for part in room.model.drain(..) {
                world.despawn(part);
            }
            let load = |file: &Location| {
                world.resource::<AssetServer>().load(world.resource::<Mounts>().path(file))
            };
            room.shown = wanted.map(|file| (file.clone(), load(&file)));
        }
        let loaded = room
            .shown
            .as_ref()
            .and_then(|(_, handle)| world.resource::<Assets<CarAsset>>().get(handle));
        if let Some(scene) =
            loaded.filter(|_| room.model.is_empty()).map(|asset| asset.scene.clone())
        {
            room.model = podium_assets::spawn(world, &scene);
            for &root in &room.model {
                world.entity_mut(root).insert(Model);
            }
        }
    });
}

fn turn(
    room: Res<Showroom>,
    time: Res<Time<Real>>,
    camera: Single<(&Transform, &mut Projection), With<ScreenCamera>>,
    mut model: Single<&mut Transform, (With<Model>, Without<ScreenCamera>)>,
) {
    let (eye, lens) = camera.into_inner();
    let (Some((_, place)), Projection::Perspective(lens)) = (&room.wanted, lens.into_inner())
    else {
        return;
    };
    lens.fov = FIELD_OF_VIEW;
    let half_view = Vec2::new(lens.aspect_ratio, 1.0) * ops::tan(lens.fov / 2.0) * DISTANCE;
    **model = *eye
        * Transform {
            translation: (half_view * place).extend(-DISTANCE),
            rotation: Quat::from_rotation_x(0.2)
                * Quat::from_rotation_y(3.8 + 0.7 * time.elapsed_secs_wrapped()),
            scale: Vec3::splat(half_view.y.min(half_view.x / 1.6) / 7.0),
        };
}

fn dim_the_race(room: Res<Showroom>, mut sprites: Single<&mut Sprites, With<ScreenCamera>>) {
    if room.wanted.is_some() {
        let corners = [(-4.0, -1.0), (4.0, -1.0), (4.0, 1.0), (-4.0, 1.0)]
            .map(|(x, y)| sprites.eye() * Vec3::new(x, y, -1.5 * DISTANCE));
        sprites.flat(corners, Blend::Cover(Vec3::new(0.012, 0.014, 0.028), 0.93));
    }
}
