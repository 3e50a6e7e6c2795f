//! The loader of cars.

use std::sync::Arc;

use bevy::asset::LoadContext;
use bevy::prelude::*;
use bevy::world_serialization::WorldAsset;
use podium_catalog::parse_car;
use podium_formats::Edition;
use podium_formats::mesh::Object;
use podium_model::car::{CORNERS, Car};
use podium_model::polygon::Polygon;

use crate::geometry::Geometry;
use crate::loader::{PodAsset, Source};
use crate::looks::Looks;
use crate::{Cause, Label};

/// What a `.BV3` or `.BV4` loads as.
#[derive(Asset, TypePath)]
pub struct CarAsset {
    /// Its physics and its file.
    pub car: Arc<Car>,
    /// One root, with the pieces and the wheels as its children.
    pub scene: Handle<WorldAsset>,
    /// Triangles in the car's own frame: intact rear, intact front, ruined rear, ruined front.
    pub shadows: [Vec<[Vec3; 3]>; 4],
}

/// One of the body's six zones in one of its three states.
#[derive(Component, Reflect, Clone, Copy)]
#[reflect(Component)]
pub struct BodyPiece {
    /// From 0 to 5, as in a car's damage.
    pub zone: usize,
    /// 0 is intact, 1 damaged and 2 ruined.
    pub state: usize,
}

/// Its transform is the wheel's hub.
#[derive(Component, Reflect, Clone, Copy)]
#[reflect(Component)]
pub struct WheelLook(pub usize);

impl PodAsset for CarAsset {
    const EXTENSIONS: &[&str] = &[
        "bv3", "Bv3", "BV3", "bv4", "Bv4", "BV4", "bv6", "Bv6", "BV6", "bv7", "Bv7", "BV7", "bv8",
        "Bv8", "BV8", "bv9", "Bv9", "BV9", "bV3", "bV4",
    ];
    const HAS_COMPANION: bool = true;

    fn load(source: Source, context: &mut LoadContext) -> Result<Self, Cause> {
        let car = parse_car(context.path().path(), &source.bytes, source.companion)?;
        Ok(build(car, &mut Looks::new(context)))
    }
}

fn build(car: Car, looks: &mut Looks) -> CarAsset {
    let (stored, mut world) = (&car.file.car, World::new());
    let pages = looks.pages(&stored.textures);
    let root =
        world.spawn((Name::new(car.name()), Transform::default(), Visibility::default())).id();
    let mut look =
        |object: &Object| looks.look(Geometry::of(&car.upright(object), pages.count), pages, true);
    for (state, pieces) in stored.pieces.iter().enumerate() {
        for (zone, piece) in pieces.iter().enumerate() {
            let visibility = if state == 0 { Visibility::Inherited } else { Visibility::Hidden };
            look(&piece.object).spawn(
                &mut world,
                (
                    BodyPiece { zone, state },
                    Name::new(format!("Zone {zone}, state {state}")),
                    visibility,
                    ChildOf(root),
                ),
            );
        }
    }
    let spec = car.spec(&car.setup);
    for (number, (wheel, mount)) in stored.wheels.iter().zip(spec.wheels).enumerate() {
        let hub = Transform::from_translation(
            mount.mount + Vec3::Y * (mount.radius - spec.ride_height()),
        );
        let hub = world
            .spawn((
                WheelLook(number),
                Name::new(CORNERS[number]),
                hub,
                Visibility::default(),
                ChildOf(root),
            ))
            .id();
        look(&wheel.object).spawn(&mut world, ChildOf(hub));
    }
    let shadows = [0, 1, 2, 3].map(|part| {
        // The first OEM edition has one shadow, for the whole car in any state.
        let object = &stored.shadows
            [if car.file.envelope.edition == Edition::FirstOem { part % 2 } else { part }];
        Polygon::all(&car.upright(object), pages.count)
            .flat_map(|polygon| polygon.triangle_positions())
            .collect()
    });
    CarAsset { scene: looks.add(Label::Scene, WorldAsset::new(world)), shadows, car: Arc::new(car) }
}
