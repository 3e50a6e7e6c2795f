//! The cars' shadows, which lie on the road at whatever angle it has.

use bevy::prelude::*;
use podium_assets::CarAsset;
use podium_vehicle::{Damage, Road, Vehicle};

use crate::rig::CameraRig;
use crate::roots::CarRoot;
use crate::sprites::{Blend, Sprites};
use crate::stage::Stage;

const DRAWN_WITHIN: f32 = 400.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, draw.in_set(Stage::Marks).run_if(resource_exists::<Road>));
}

fn draw(
    road: Res<Road>,
    assets: Res<Assets<CarAsset>>,
    cars: Query<(Entity, &CarRoot, &Transform, &Vehicle, &Damage)>,
    mut cameras: Query<(&CameraRig, &mut Sprites)>,
) {
    for (car, root, transform, vehicle, damage) in &cars {
        let sees = |rig: &CameraRig, sprites: &Sprites| {
            !rig.is_inside(car)
                && sprites.eye().translation.distance(transform.translation) < DRAWN_WITHIN
        };
        let Some(asset) =
            assets.get(&root.0).filter(|_| cameras.iter().any(|(rig, sprites)| sees(rig, sprites)))
        else {
            continue;
        };
        let up = if vehicle.wheels_down() > 0 { vehicle.road_normal() } else { Vec3::Y };
        let on_road = |corner: Vec3| {
            road.floor_under(*transform * corner, up, 1.5, 25.0)
                .map(|hit| hit.point + hit.normal * 0.07)
        };
        let mut triangles = Vec::new();
        for (half, zone) in [(0, 0), (1, 4)] {
            let is_ruined = damage.state(zone).max(damage.state(zone + 1)) == 2;
            for triangle in &asset.shadows[half + 2 * usize::from(is_ruined)] {
                // Twice, for a soft edge.
                for scale in [0.88, 1.0] {
                    if let [Some(a), Some(b), Some(c)] =
                        triangle.map(|corner| on_road(corner * scale))
                    {
                        triangles.push([a, b, c, c]);
                    }
                }
            }
        }
        for (_, mut sprites) in cameras.iter_mut().filter(|(rig, sprites)| sees(rig, sprites)) {
            for &corners in &triangles {
                sprites.flat(corners, Blend::Cover(Vec3::ZERO, 0.62));
            }
        }
    }
}
