//! The turning cars of the menus. Each is a small model close to the lens, so that it shows over any race.

use bevy::prelude::*;
use podium_assets::{CarAsset, Mounts, light_tag, repainted};
use podium_catalog::Location;
use podium_view::{Blend, Sprites, Stage};

use crate::app::screen::Screen;
use crate::session::{Frame, ScreenCamera};

const DISTANCE: f32 = 0.4;
/// In radians. The race's camera zooms, and the model's perspective must not.
const FIELD_OF_VIEW: f32 = 0.7;
/// In track units.
const CAR_LENGTH: f32 = 7.0;

#[derive(Resource, Default)]
pub struct Showroom {
    /// Each with the number of its earlier twins, which picks its paint.
    pub cars: Vec<(Location, usize)>,
    /// For each: the middle of its place on a screen from −1 to 1, and its length in those heights.
    pub places: Vec<(Vec2, f32)>,
    /// Each with its entities, once it has loaded.
    shown: Vec<((Location, usize), Handle<CarAsset>, Vec<Entity>)>,
}

impl Showroom {
    pub fn show_one(&mut self, car: Location, place: Vec2) {
        (self.cars, self.places) = (vec![(car, 0)], vec![(place, 1.0)]);
    }
}

/// With its number in the showroom.
#[derive(Component)]
struct Model(usize);

pub fn plugin(app: &mut App) {
    app.init_resource::<Showroom>().add_systems(
        Update,
        (
            change_models.in_set(Frame::Load),
            turn.in_set(Stage::Place),
            dim_the_race.in_set(Stage::Lens),
        ),
    );
}

fn change_models(world: &mut World) {
    world.resource_scope(|world, mut room: Mut<Showroom>| {
        if !room.cars.iter().eq(room.shown.iter().map(|(car, ..)| car)) {
            for part in room.shown.drain(..).flat_map(|(.., parts)| parts) {
                world.despawn(part);
            }
            let load = |car: &(Location, usize)| {
                let handle =
                    world.resource::<AssetServer>().load(world.resource::<Mounts>().path(&car.0));
                (car.clone(), handle, Vec::new())
            };
            room.shown = room.cars.iter().map(load).collect();
        }
        for (number, ((_, earlier_twins), handle, parts)) in room.shown.iter_mut().enumerate() {
            let loaded = world.resource::<Assets<CarAsset>>().get(&*handle);
            if let Some(scene) =
                loaded.filter(|_| parts.is_empty()).map(|asset| asset.scene.clone())
            {
                *parts = podium_assets::spawn(world, &scene);
                for &root in parts.iter() {
                    world.entity_mut(root).insert(Model(number));
                    let tag = repainted(light_tag(1.0, 0.0), *earlier_twins);
                    world.entity_mut(root).insert_recursive::<Children>(tag);
                }
            }
        }
    });
}

fn turn(
    room: Res<Showroom>,
    time: Res<Time<Real>>,
    camera: Single<(&Transform, &mut Projection), With<ScreenCamera>>,
    mut models: Query<(&Model, &mut Transform), Without<ScreenCamera>>,
) {
    let (eye, lens) = camera.into_inner();
    let (false, Projection::Perspective(lens)) = (room.cars.is_empty(), lens.into_inner()) else {
        return;
    };
    lens.fov = FIELD_OF_VIEW;
    let half_view = Vec2::new(lens.aspect_ratio, 1.0) * ops::tan(lens.fov / 2.0) * DISTANCE;
    for (&Model(number), mut transform) in &mut models {
        let (place, length) = room.places.get(number).copied().unwrap_or_default();
        let translation = (half_view * place).extend(-DISTANCE);
        // Those at the top of the screen would be seen from below.
        let tilt = 0.2 + translation.y.max(0.0) / DISTANCE;
        *transform = *eye
            * Transform {
                translation,
                rotation: Quat::from_rotation_x(tilt)
                    * Quat::from_rotation_y(3.8 + 0.7 * time.elapsed_secs_wrapped()),
                scale: Vec3::splat(length * half_view.y.min(half_view.x / 1.6) / CAR_LENGTH),
            };
    }
}

/// Where a track is being chosen, only behind the car.
fn dim_the_race(
    room: Res<Showroom>,
    screen: Res<State<Screen>>,
    mut sprites: Single<&mut Sprites, With<ScreenCamera>>,
) {
    let (Some((place, _)), false) = (room.places.first(), room.cars.is_empty()) else { return };
    let (eye, dark) = (sprites.eye(), Vec3::new(0.012, 0.014, 0.028));
    if matches!(**screen, Screen::Setup(_) | Screen::Championship | Screen::Cups) {
        let half = ops::tan(FIELD_OF_VIEW / 2.0) * 1.5 * DISTANCE;
        let behind = eye * (*place * Vec2::new(1.7, 1.2) * half).extend(-1.5 * DISTANCE);
        sprites.puff(behind, 1.3 * half, Blend::Cover(dark, 0.97));
    } else {
        let corners = [(-4.0, -1.0), (4.0, -1.0), (4.0, 1.0), (-4.0, 1.0)];
        sprites.flat(
            corners.map(|(x, y)| eye * Vec3::new(x, y, -1.5 * DISTANCE)),
            Blend::Cover(dark, 0.93),
        );
    }
}
