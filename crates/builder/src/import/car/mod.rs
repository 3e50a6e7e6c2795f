//! A glTF model as a complete car.

mod arches;
mod front;
mod layout;
mod looks;
mod moulded;
mod options;
mod physics;
mod pieces;
mod resting;
mod side_view;
mod thinning;
mod wheels;

use std::path::Path;

use glam::Vec3;
use podium_model::car::{Car, GARAGE, GARAGE_BUDGET};

use super::{ImportError, ImportOptions, reading};
use crate::car::CarParts;
use layout::{Layout, WheelSource};
use looks::Looks;
pub use options::{CarOptions, Front};

/// In track units.
const LENGTHS: std::ops::RangeInclusive<f32> = 2.5..=15.0;
/// In letters.
pub const MAX_CAR_NAME: usize = 32;

/// A car made from a model, and what was chosen on the way.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ImportedCar {
    /// Those of a `.BV4`.
    pub bytes: Vec<u8>,
    /// Track units in one of the model's.
    pub scale: f32,
    /// Where its nose points in the model.
    pub front: Front,
    /// 4, or 0 for a body that was given wheels.
    pub wheels_found: usize,
    /// Whether the model holds nothing much larger, as a track with a parked car does.
    pub is_the_subject: bool,
    /// What its maker should know.
    pub notes: Vec<String>,
}

/// Reads a `.glb` or a `.gltf`, and gives it the handling of `like`. With a `root`, it reads no file
/// outside that folder.
pub fn import_car(
    path: &Path,
    options: &CarOptions,
    like: &Car,
    root: Option<&Path>,
) -> Result<ImportedCar, ImportError> {
    let failed = |problem: &dyn std::fmt::Display| ImportError::of_model(problem.to_string());
    if let Some(scale) = options.scale.filter(|own| !ImportOptions::SCALES.contains(own)) {
        return Err(failed(&format!("a scale of {scale} is outside {:?}", ImportOptions::SCALES)));
    }
    let scene = reading::read(path, root)?;
    let exported = physics::exported(&scene, &like.setup)?;
    let own = exported.as_ref().map(|_| (Some(Front::PlusX), Some(1.0))).unwrap_or_default();
    let chosen = CarOptions {
        front: options.front.or(own.0),
        scale: options.scale.or(own.1),
        ..options.clone()
    };
    let mut layout = Layout::find(&scene, &chosen)?;
    check_length(&layout)?;
    let triangles = thinning::triangles(&layout.pieces);
    if triangles > thinning::MAX_TRIANGLES {
        layout.pieces = thinning::thinned(&layout.pieces);
        let left = thinning::triangles(&layout.pieces);
        layout.notes.push(format!("its {triangles} triangles were thinned out to {left}"));
    }
    let exported = exported.filter(|_| !options.ignores_own_physics);
    if let Some((origin, _)) = exported {
        layout.put_origin_at(
            layout.placement.transform_point3(scene.objects[origin].world.translation.into()),
        );
    }
    let mut setup =
        physics::fit(like, exported.map_or(like.setup.clone(), |own| own.1), &layout.wheels);
    if setup.garage_total() > GARAGE_BUDGET {
        GARAGE.iter().for_each(|key| setup.set_nearest(key, GARAGE_BUDGET / 5.0));
    }
    let looks = Looks::of(&scene, &layout, like.spec(&setup).ride_height());
    let stem = || path.file_stem().unwrap_or_default().to_string_lossy().replace('_', " ");
    let parts = CarParts {
        name: podium_model::text::plain(options.name.clone().unwrap_or_else(stem))
            .chars()
            .take(MAX_CAR_NAME)
            .collect(),
        parameters: like.file.car.parameters.clone(),
        torque_curve: like.file.car.torque_curve.clone(),
        garage: like.file.car.garage,
        stand_in: looks.stand_in(),
        nose: Vec3::X * (looks.bounds.1.x - 0.4),
        textures: looks.textures,
        pieces: looks.pieces,
        wheels: looks.wheels,
        shadows: looks.shadows,
    };
    let car = Car::new(parts.build(), None).map_err(|error| failed(&error))?;
    Ok(ImportedCar {
        bytes: car.save(&setup).map_err(|error| failed(&error))?,
        scale: layout.scale,
        front: layout.front,
        wheels_found: if layout.source == WheelSource::None { 0 } else { 4 },
        is_the_subject: layout.is_the_subject,
        notes: layout.notes,
    })
}

fn check_length(layout: &Layout) -> Result<(), ImportError> {
    let (low, high) = pieces::bounds(&layout.pieces);
    let length = high.x - low.x;
    LENGTHS.contains(&length).then_some(()).ok_or_else(|| {
        ImportError::of_model(format!(
            "the car would be {length:.1} long, and must be from {} to {}; change --scale",
            LENGTHS.start(),
            LENGTHS.end()
        ))
    })
}
