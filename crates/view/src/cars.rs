//! The cars' looks: wheels, dents, brake lights and ghosts.

use std::sync::Arc;

use bevy::prelude::*;
use podium_assets::{BodyPiece, CarAsset, WheelLook};
use podium_model::car::{CORNERS, Car};
use podium_vehicle::{Damage, Vehicle};

use crate::layers::{OwnLayer, SeenBy};
use crate::rig::CameraRig;
use crate::roots::{CarLook, CarRoot};
use crate::sprites::{Blend, Sprites};
use crate::stage::Stage;

/// A car of light, which is drawn at its `Transform` while it is visible and touches nothing.
#[derive(Component, Clone)]
#[require(Transform, Visibility)]
pub struct GhostCar {
    faces: Arc<[([Vec3; 4], Vec3)]>,
    colour: Vec3,
}

impl GhostCar {
    /// With the body of a car, in a linear colour.
    pub fn new(car: &Car, colour: Vec3) -> Self {
        Self { faces: car.body_faces().into(), colour }
    }

    /// Linear.
    pub fn colour(&self) -> Vec3 {
        self.colour
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (pose_parts, hide_from_inside).in_set(Stage::Place),
            (draw_brake_lights, draw_ghosts).chain().in_set(Stage::Air),
        ),
    );
}

fn pose_parts(
    cars: Query<(&CarRoot, &Vehicle, &Damage)>,
    looks: Query<(&ChildOf, &Children), With<CarLook>>,
    mut wheels: Query<(&WheelLook, &mut Transform)>,
    mut pieces: Query<(&BodyPiece, &mut Visibility)>,
    assets: Res<Assets<CarAsset>>,
) {
    for (car, parts) in &looks {
        let Ok((root, vehicle, damage)) = cars.get(car.parent()) else { continue };
        let Some(asset) = assets.get(&root.0) else { continue };
        for &part in parts {
            if let Ok((&WheelLook(number), mut transform)) = wheels.get_mut(part) {
                let modelled = asset.car.setup[format!("{}.radius", CORNERS[number]).as_str()];
                *transform = wheel_pose(vehicle, number, modelled as f32);
            }
            if let Ok((piece, mut visibility)) = pieces.get_mut(part) {
                let is_shown = damage.state(piece.zone) == piece.state;
                visibility.set_if_neq(if is_shown {
                    Visibility::Inherited
                } else {
                    Visibility::Hidden
                });
            }
        }
    }
}

fn wheel_pose(vehicle: &Vehicle, number: usize, modelled_radius: f32) -> Transform {
    let (wheel, spec) = (&vehicle.wheels[number], &vehicle.spec.wheels[number]);
    // At speed the true angle is too small to see.
    let most = if spec.is_front { vehicle.spec.steering_max } else { 0.0 };
    let steering = (2.0 * vehicle.steering).clamp(-most, most);
    Transform {
        translation: spec.mount + Vec3::Y * wheel.height,
        rotation: Quat::from_rotation_y(-steering) * Quat::from_rotation_z(-wheel.angle),
        scale: Vec2::splat(spec.radius / modelled_radius).extend(1.0),
    }
}

fn hide_from_inside(
    cameras: Query<(Option<&CameraRig>, &OwnLayer)>,
    mut looks: Query<(&ChildOf, &mut SeenBy), With<CarLook>>,
) {
    for (car, mut seen_by) in &mut looks {
        seen_by.set_if_neq(SeenBy::those(
            cameras
                .iter()
                .map(|(rig, layer)| (*layer, !rig.is_some_and(|rig| rig.is_inside(car.parent())))),
        ));
    }
}

fn draw_brake_lights(
    cars: Query<(Entity, &Transform, &Vehicle), With<CarRoot>>,
    mut cameras: Query<(&CameraRig, &mut Sprites)>,
) {
    for (car, transform, vehicle) in cars.iter().filter(|(.., vehicle)| vehicle.brake_force > 0.0) {
        let hull = vehicle.spec.hull;
        let strength = 0.4 + 0.6 * vehicle.brake_force / vehicle.spec.brake_max;
        for (_, mut sprites) in cameras.iter_mut().filter(|(rig, _)| !rig.is_inside(car)) {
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
}

fn draw_ghosts(
    ghosts: Query<(&GhostCar, &Transform, &Visibility)>,
    mut cameras: Query<&mut Sprites>,
) {
    for (ghost, pose, _) in
        ghosts.iter().filter(|(.., visibility)| **visibility != Visibility::Hidden)
    {
        for mut sprites in &mut cameras {
            // It must not hide the road from a car that drives through it.
            let eye = sprites.eye().translation;
            let opacity = ((eye.distance(pose.translation) - 8.0) / 15.0).clamp(0.15, 0.7);
            for (corners, normal) in ghost.faces.iter() {
                let corners = corners.map(|corner| *pose * corner);
                if (pose.rotation * *normal).dot(eye - corners[0]) > 0.0 {
                    sprites.flat(
                        corners,
                        Blend::Cover(ghost.colour * (0.7 + 0.45 * normal.y), opacity),
                    );
                }
            }
        }
    }
}
