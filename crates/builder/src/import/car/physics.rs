//! A parameter block that fits a model's wheels, with another car's handling.

use podium_model::axes;
use podium_model::car::{CORNERS, Car, Key, PARAMETERS, Setup};

use super::wheels::Wheel;
use crate::import::ImportError;
use crate::import::scene::Scene;
use crate::names::{self, Words};

/// A wheel that is found within this of where the physics have it is left there, in track units.
const UNMOVED: f32 = 0.03;

/// The object that an export keeps its physics in, with those physics.
pub(super) fn exported(scene: &Scene, base: &Setup) -> Result<Option<(usize, Setup)>, ImportError> {
    let Some(root) = scene.objects.iter().position(|own| Words::of(&own.name).are(names::PHYSICS))
    else {
        return Ok(None);
    };
    let mut setup = base.clone();
    for object in scene.objects[root].children.iter().map(|&child| &scene.objects[child]) {
        // Whole, since the digits after a point are no count of Blender's here.
        let pair = object
            .name
            .split_once('=')
            .and_then(|(key, value)| Some((key.trim(), value.trim().parse().ok()?)));
        let (key, value) = pair.ok_or_else(|| scene.fault(object, "its name is not KEY=NUMBER"))?;
        match PARAMETERS.iter().any(|own| own.key == key) {
            true => setup.set_nearest(key, value),
            false => {
                setup.set(key, value).map_err(|error| scene.fault(object, error.to_string()))?
            }
        }
    }
    Ok(Some((root, setup)))
}

/// The ride height, the springs' travel, the top speed and the pull at the road all stay.
pub(super) fn fit(like: &Car, mut setup: Setup, wheels: &[Wheel; 4]) -> Setup {
    let before = like.spec(&setup);
    let rear = (before.wheels[1].mount + before.wheels[3].mount) / 2.0;
    let is_unmoved = |(wheel, old): (&Wheel, &podium_model::car::WheelSpec)| {
        (wheel.centre - old.mount).with_y(0.0).length() < UNMOVED
            && (wheel.radius - old.radius).abs() < UNMOVED
    };
    if wheels.iter().zip(&before.wheels).all(is_unmoved) {
        return setup;
    }
    for ((corner, wheel), old) in CORNERS.iter().zip(wheels).zip(before.wheels) {
        let (place, growth) = (axes::to_file(wheel.centre), wheel.radius - old.radius);
        let values = [
            ("x", place.x),
            ("y", place.y),
            ("radius", wheel.radius),
            ("rest", old.rest + growth),
            ("travel_min", old.travel_min + growth),
            ("travel_max", old.travel_max + growth),
        ];
        for (field, value) in values {
            setup.set_nearest(&format!("{corner}.{field}"), value.into());
        }
    }
    let after = like.spec(&setup);
    let balance = (before.centre_of_mass.x - rear.x) / before.wheelbase();
    let centre = (wheels[1].centre.x + wheels[3].centre.x) / 2.0 + balance * after.wheelbase();
    setup.set_nearest(Key::ChassisX.as_ref(), centre.into());
    let gears = (1..=before.gears.len())
        .map(|gear| format!("gears.{gear}"))
        .chain([Key::ReverseGear.as_ref().into()]);
    for key in gears {
        setup.set_nearest(
            &key,
            setup[&key] * f64::from(after.drive_radius() / before.drive_radius()),
        );
    }
    setup
}
