//! The cars' looks: wheels, dents, light, shadows, brake lights and the ghost.

use bevy::mesh::MeshTag;
use bevy::prelude::*;
use podium_assets::{BodyPiece, CarAsset, WheelLook, light_tag};
use podium_model::polygon::Polygon;
use podium_race::{InRace, Laps, Race, Surroundings};
use podium_vehicle::{Damage, Motion, Vehicle};

use super::sprites::{Blend, Sprites};
use super::{Rig, Stage, View, interpolate};
use crate::session::{Session, Timekeeper};

/// The share of the daylight that is left out of the sun.
const SHADE: f32 = 0.35;
const SHADOWS_WITHIN: f32 = 400.0;

/// The visible car is apart from its body, so that interpolation never feeds back into the physics.
#[derive(Component)]
struct CarLook {
    car: Entity,
    asset: Handle<CarAsset>,
}

/// Its meshes are lit by the light where it is.
#[derive(Component)]
pub(super) struct Lit {
    daylight: Option<f32>,
    /// The car whose beacons say whether it is in a tunnel.
    car: Option<Entity>,
}

impl Lit {
    pub const PROP: Self = Self { daylight: None, car: None };
}

pub(super) fn plugin(app: &mut App) {
    let systems = (
        spawn.in_set(Stage::Spawn).run_if(resource_added::<Session>),
        (place, light).chain().in_set(Stage::Place),
        draw_shadows.in_set(Stage::Marks),
        (draw_brake_lights, draw_ghost.run_if(resource_exists::<Timekeeper>)).in_set(Stage::Air),
    );
    app.add_systems(Update, systems);
}

fn spawn(world: &mut World) {
    let session = world.resource::<Session>();
    for (car, asset) in session.cars.clone().into_iter().zip(session.looks.clone()) {
        let scene = world
            .resource::<Assets<CarAsset>>()
            .get(&asset)
            .map(|asset| asset.scene.clone())
            .unwrap_or_default();
        for root in podium_assets::spawn(world, &scene) {
            world.entity_mut(root).insert((
                CarLook { car, asset: asset.clone() },
                Lit { daylight: None, car: Some(car) },
                InRace,
            ));
        }
    }
}

fn place(
    (time, rig, session): (Res<Time<Fixed>>, Res<Rig>, Res<Session>),
    cars: Query<(&Motion, &Vehicle, &Damage)>,
    mut looks: Query<(&CarLook, &Children, &mut Transform, &mut Visibility)>,
    mut parts: Query<
        (AnyOf<(&WheelLook, &BodyPiece)>, &mut Transform, &mut Visibility),
        Without<CarLook>,
    >,
    assets: Res<Assets<CarAsset>>,
) {
    let shown = |is_shown: bool| if is_shown { Visibility::Inherited } else { Visibility::Hidden };
    for (look, children, mut transform, mut visibility) in &mut looks {
        let (Ok((motion, vehicle, damage)), Some(asset)) =
            (cars.get(look.car), assets.get(&look.asset))
        else {
            continue;
        };
        *transform = interpolate(motion, &time);
        visibility.set_if_neq(shown(rig.view != View::Bonnet || look.car != session.watched()));
        let mut parts = parts.iter_many_mut(children);
        while let Some(((wheel, piece), mut transform, mut visibility)) = parts.fetch_next() {
            if let Some(&WheelLook(number)) = wheel {
                let (wheel, spec) = (&vehicle.wheels[number], &vehicle.spec.wheels[number]);
                // At speed the true angle is too small to see.
                let steering = if spec.is_front {
                    (2.0 * vehicle.steering)
                        .clamp(-vehicle.spec.steering_max, vehicle.spec.steering_max)
                } else {
                    0.0
                };
                transform.translation = spec.mount + Vec3::Y * wheel.height;
                transform.rotation =
                    Quat::from_rotation_y(-steering) * Quat::from_rotation_z(-wheel.angle);
                transform.scale = Vec2::splat(
                    spec.radius / asset.car.file.car.parameters.wheels[number].radius.to_f32(),
                )
                .extend(1.0);
            }
            if let Some(piece) = piece {
                visibility.set_if_neq(shown(damage.state(piece.zone) == piece.state));
            }
        }
    }
}

fn light(
    (session, time): (Res<Session>, Res<Time<Real>>),
    mut lit: Query<(Entity, &Transform, &mut Lit), Changed<Transform>>,
    surroundings: Query<&Surroundings>,
    children: Query<&Children>,
    mut tags: Query<&mut MeshTag>,
) {
    for (entity, transform, mut lit) in &mut lit {
        let point = transform.translation + Vec3::Y * 1.5;
        let in_tunnel = lit
            .car
            .and_then(|car| surroundings.get(car).ok())
            .is_some_and(|around| around.in_tunnel);
        let wanted =
            if in_tunnel { 0.0 } else { SHADE.max(session.environment.sun_reaches(point).into()) };
        let daylight = lit
            .daylight
            .filter(|_| time.delta_secs() > 0.0)
            .map_or(wanted, |before| before.lerp(wanted, (9.0 * time.delta_secs()).min(1.0)));
        lit.daylight = Some(daylight);
        let (tag, mut tags) = (
            light_tag(daylight, session.environment.lamplight(point)),
            tags.iter_many_mut(children.iter_descendants(entity)),
        );
        while let Some(mut old) = tags.fetch_next() {
            old.set_if_neq(tag.clone());
        }
    }
}

fn draw_shadows(
    race: Res<Race>,
    rig: Res<Rig>,
    assets: Res<Assets<CarAsset>>,
    looks: Query<(&CarLook, &Transform, &Visibility)>,
    damages: Query<&Damage>,
    mut sprites: ResMut<Sprites>,
) {
    for (look, transform, visibility) in &looks {
        if visibility == Visibility::Hidden
            || transform.translation.distance(rig.eye.translation) > SHADOWS_WITHIN
        {
            continue;
        }
        let (Some(asset), Ok(damage)) = (assets.get(&look.asset), damages.get(look.car)) else {
            continue;
        };
        let on_road = |corner: Vec3| {
            race.track
                .ground
                .floor_at(*transform * corner, 1.5, 25.0)
                .map(|hit| hit.point + hit.normal * 0.07)
        };
        let halves = [(0, 0), (1, 4)].map(|(half, zone)| {
            &asset.shadows
                [half + if damage.state(zone).max(damage.state(zone + 1)) == 2 { 2 } else { 0 }]
        });
        // Twice, for a soft edge.
        for (triangle, scale) in
            halves.into_iter().flatten().flat_map(|triangle| [(triangle, 0.88), (triangle, 1.0)])
        {
            if let [Some(a), Some(b), Some(c)] = triangle.map(|corner| on_road(corner * scale)) {
                sprites.flat([a, b, c, c], Blend::Cover(Vec3::ZERO, 0.62));
            }
        }
    }
}

fn draw_brake_lights(
    looks: Query<(&CarLook, &Transform, &Visibility)>,
    cars: Query<&Vehicle>,
    mut sprites: ResMut<Sprites>,
) {
    for (look, transform, _) in
        looks.iter().filter(|(.., visibility)| **visibility != Visibility::Hidden)
    {
        let Some(vehicle) = cars.get(look.car).ok().filter(|vehicle| vehicle.brake_force > 0.0)
        else {
            continue;
        };
        let (hull, strength) =
            (vehicle.spec.hull, 0.4 + 0.6 * vehicle.brake_force / vehicle.spec.brake_max);
        for side in [-0.38, 0.38] {
            let lamp = *transform
                * Vec3::new(
                    hull.centre.x - hull.half_extents.x - 0.05,
                    0.35,
                    side * hull.half_extents.z,
                );
            sprites.puff(lamp, 0.8, Blend::Glow(Vec3::new(0.9, 0.02, 0.01) * strength));
            sprites.puff(lamp, 0.25, Blend::Glow(Vec3::new(1.0, 0.4, 0.3) * strength));
        }
    }
}

fn draw_ghost(
    (keeper, session, race): (Res<Timekeeper>, Res<Session>, Res<Race>),
    time: Res<Time<Fixed>>,
    laps: Query<&Laps>,
    mut sprites: ResMut<Sprites>,
) {
    let (Some(ghost), Ok(laps)) = (&keeper.ghost, laps.get(session.cars[0])) else { return };
    let now =
        (race.time() - laps.started) as f32 + time.overstep().as_secs_f32() - podium_vehicle::STEP;
    let Some(mut pose) = ghost.pose_at(now).filter(|_| now > 0.0) else { return };
    let car = &session.lineup.car;
    pose.rotate_local_x(if car.upside_down { std::f32::consts::PI } else { 0.0 });
    for polygon in
        car.file.car.pieces[0].iter().flat_map(|piece| Polygon::all(&piece.object, usize::MAX))
    {
        let corners = [0, 1, 2, 3]
            .map(|corner: usize| pose * polygon.position(corner.min(polygon.corners() - 1)));
        sprites.flat(
            corners,
            Blend::Glow(Vec3::new(0.02, 0.09, 0.15) * (1.0 + 0.6 * polygon.normal(0).y)),
        );
    }
}
