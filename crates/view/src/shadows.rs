//! The cars' shadows, which have each car's outline and lie on the road at whatever angle it has.

use std::f32::consts::TAU;

use bevy::prelude::*;
use podium_assets::CarAsset;
use podium_model::Powers;
use podium_vehicle::{Damage, Road, Vehicle};

use crate::rig::CameraRig;
use crate::roots::CarRoot;
use crate::sprites::Sprites;
use crate::stage::Stage;

const DRAWN_WITHIN: f32 = 400.0;
const SPOKES: usize = 28;
/// From the inside out: how far past the outline each ring is, and how dark.
const RINGS: [(f32, f32); 4] = [(-0.45, 0.93), (-0.05, 0.76), (0.35, 0.3), (0.9, 0.0)];
/// A car that is this high over the road casts none.
const GONE_AT: f32 = 22.0;

/// A car's outline from above.
#[derive(Component)]
struct Outline {
    /// Whether its rear and its front were ruined when this was found.
    ruined: [bool; 2],
    /// How far it reaches along each spoke.
    reaches: [f32; SPOKES],
}

fn spoke(number: usize) -> Vec2 {
    Vec2::from_angle(TAU * number as f32 / SPOKES as f32)
}

/// How far the furthest of some edges is along a ray from the origin.
fn reach(way: Vec2, edges: &[[Vec2; 2]]) -> f32 {
    let crossing = |&[from, to]: &[Vec2; 2]| {
        let share = from.perp_dot(way) / (from - to).perp_dot(way);
        (0.0..=1.0).contains(&share).then(|| from.lerp(to, share).dot(way))
    };
    edges.iter().filter_map(crossing).fold(0.5, f32::max)
}

impl Outline {
    /// Of the shadow in its file and its wheels, and of its body while that is whole.
    fn new(asset: &CarAsset, vehicle: &Vehicle, ruined: [bool; 2]) -> Self {
        let mut edges = Vec::new();
        let mut add = |corners: &[Vec3]| {
            let next = corners.iter().cycle().skip(1);
            edges.extend(corners.iter().zip(next).map(|(from, to)| [from.xz(), to.xz()]));
        };
        for (half, is_ruined) in ruined.into_iter().enumerate() {
            asset.shadows[half + 2 * usize::from(is_ruined)].iter().for_each(|own| add(own));
        }
        if ruined == [false; 2] {
            asset.car.body_faces().iter().for_each(|(corners, _)| add(corners));
        }
        for wheel in vehicle.spec.wheels {
            let corners = [(1.0, 0.3), (1.0, -0.3), (-1.0, -0.3), (-1.0, 0.3)];
            add(&corners.map(|(x, z)| wheel.mount + Vec3::new(x * wheel.radius, 0.0, z)));
        }
        Self { ruined, reaches: std::array::from_fn(|number| reach(spoke(number), &edges)) }
    }
}

pub(crate) fn plugin(app: &mut App) {
    let systems = (find_outlines, draw).chain();
    app.add_systems(Update, systems.in_set(Stage::Marks).run_if(resource_exists::<Road>));
}

fn find_outlines(
    assets: Res<Assets<CarAsset>>,
    cars: Query<(Entity, &CarRoot, &Vehicle, &Damage, Option<&Outline>)>,
    mut commands: Commands,
) {
    for (car, root, vehicle, damage, outline) in &cars {
        let ruined = [0, 4].map(|zone| damage.state(zone).max(damage.state(zone + 1)) == 2);
        if let Some(asset) =
            assets.get(&root.0).filter(|_| outline.is_none_or(|own| own.ruined != ruined))
        {
            commands.entity(car).try_insert(Outline::new(asset, vehicle, ruined));
        }
    }
}

fn draw(
    road: Res<Road>,
    cars: Query<(Entity, &Outline, &Transform, &Vehicle)>,
    mut cameras: Query<(&CameraRig, &mut Sprites)>,
) {
    for (car, outline, transform, vehicle) in &cars {
        let sees = |rig: &CameraRig, sprites: &Sprites| {
            !rig.is_inside(car)
                && sprites.eye().translation.distance(transform.translation) < DRAWN_WITHIN
        };
        let up = if vehicle.wheels_down() > 0 { vehicle.road_normal() } else { Vec3::Y };
        let on_road = |point: Vec2| {
            road.floor_under(*transform * Vec3::new(point.x, 0.0, point.y), up, 1.5, GONE_AT)
                .map(|hit| hit.point + hit.normal * 0.07)
        };
        let is_seen = cameras.iter().any(|(rig, sprites)| sees(rig, sprites));
        let Some(middle) = on_road(Vec2::ZERO).filter(|_| is_seen) else { continue };
        let height = middle.distance(transform.translation);
        let strength = (1.05 - height / GONE_AT).min(1.0).squared();
        let rings_along = |number: usize| {
            let furthest = outline.reaches[number] + RINGS[RINGS.len() - 1].0;
            let end = on_road(spoke(number) * furthest)
                .filter(|end| (*end - middle).dot(up).abs() < 2.5)?;
            Some(
                RINGS
                    .map(|(past, _)| middle.lerp(end, (outline.reaches[number] + past) / furthest)),
            )
        };
        let spokes: [_; SPOKES] = std::array::from_fn(rings_along);
        let dark = RINGS.map(|(_, darkness)| darkness * strength);
        for (_, mut sprites) in cameras.iter_mut().filter(|(rig, sprites)| sees(rig, sprites)) {
            for number in 0..SPOKES {
                let (Some(own), Some(next)) = (spokes[number], spokes[(number + 1) % SPOKES])
                else {
                    continue;
                };
                sprites.shade([middle, own[0], next[0], middle], [dark[0]; 4]);
                for (inner, outer) in (0..).zip(1..RINGS.len()) {
                    let corners = [own[inner], own[outer], next[outer], next[inner]];
                    sprites.shade(corners, [inner, outer, outer, inner].map(|ring| dark[ring]));
                }
            }
        }
    }
}

#[cfg(test)]
mod test {
    use super::*;

    #[test]
    fn an_outline_reaches_the_furthest_edge_each_way() {
        let body = [Vec2::new(3.0, -1.0), Vec2::new(3.0, 1.0)];
        let wing = [Vec2::new(4.0, -0.5), Vec2::new(4.0, 0.5)];
        assert_eq!(reach(Vec2::X, &[body, wing]), 4.0);
        assert_eq!(reach(Vec2::NEG_X, &[body, wing]), 0.5);
    }
}
