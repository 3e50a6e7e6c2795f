//! A car: its file, the values that can be tuned, and the physics that follow from them.

mod assignment;
mod body;
mod error;
mod hull;
mod key;
mod nearest;
mod parameters;
mod setup;
mod spec;
mod tune;
mod units;

pub use assignment::Assignment;
pub use error::TuneError;
pub use hull::Hull;
pub use key::Key;
pub use parameters::{
    CORNERS, GARAGE, GARAGE_BUDGET, Group, PARAMETERS, Parameter, is_legal_garage,
};
pub use setup::{SaveError, Setup};
pub use spec::{
    ENGINE_IDLE, ENGINE_LIMIT, GRAVITY, RPM_PER_POINT, RPM_PER_RADIAN, Spec, WheelSpec,
};
pub use tune::Tune;
pub use units::UnitReading;

use std::borrow::Cow;

use glam::{Affine3A, Vec3};
use podium_formats::Offset;
use podium_formats::car::CarFile;
use podium_formats::mesh::Object;

use crate::polygon::Polygon;
use crate::{Findings, Lamp, polygon};

/// Why a car cannot be driven at all.
#[derive(Debug, thiserror::Error)]
#[error("car > parameters, at offset {offset:#x}: {fault}")]
pub struct CarError {
    offset: u32,
    fault: String,
}

/// A car that can be driven.
#[derive(Debug, Clone)]
pub struct Car {
    /// As it was read.
    pub file: CarFile,
    /// The file's values, with the unit rule and its tune applied.
    pub setup: Setup,
    /// Of its intact body.
    pub hull: Hull,
    /// Whether the meshes are stored with z down. [`Self::upright`] turns them over.
    pub upside_down: bool,
    /// What is odd about the file.
    pub findings: Findings,
}

impl Car {
    /// `companion` is the tune beside a file of format version 1, which could not hold one.
    pub fn new(file: CarFile, companion: Option<&Tune>) -> Result<Self, CarError> {
        let mut findings = Findings::default();
        let car = &file.car;
        let parts = car.pieces.iter().flatten().chain(&car.wheels).map(|part| &part.object);
        for object in parts.chain(&car.shadows) {
            polygon::check(object, car.textures.pages.len(), "car > meshes", &mut findings);
        }
        let (hull, upside_down) = (body::hull(car), body::is_upside_down(car));

        let failed = |fault: String| CarError { offset: car.parameters_at.0, fault };
        let mut setup = Setup::read(car);
        check_limits(&setup, car.parameters_at, &mut findings).map_err(failed)?;
        units::apply_rule(&mut setup, &mut findings);
        if let Some(text) = &file.tune {
            Tune::parse(text)
                .and_then(|tune| tune.apply(&mut setup, ""))
                .map_err(|error| failed(format!("the tune in it: {error}")))?;
        }
        if let Some(tune) = companion {
            tune.apply(&mut setup, "")
                .map_err(|error| failed(format!("its companion tune: {error}")))?;
        }
        Ok(Self { file, setup, hull, upside_down, findings })
    }

    /// The name inside the file.
    pub fn name(&self) -> String {
        self.file.car.name.to_string()
    }

    /// Its physics with these values.
    pub fn spec(&self, setup: &Setup) -> Spec {
        Spec::new(setup, self.hull)
    }

    /// One of its meshes, the right way up and with left and right in their places.
    pub fn upright<'a>(&self, object: &'a Object) -> Cow<'a, Object> {
        body::upright(&self.file.car, object)
    }

    /// In the car's own frame.
    pub fn headlight(&self) -> Lamp {
        Lamp::new(&self.file.car.headlight).moved(Affine3A::from_scale(body::turn(&self.file.car)))
    }

    /// The faces of the intact body in the car's own frame, each with its normal. A triangle
    /// has its last corner twice.
    pub fn body_faces(&self) -> Vec<([Vec3; 4], Vec3)> {
        let pieces = self.file.car.pieces[0].each_ref().map(|piece| self.upright(&piece.object));
        let face = |polygon: Polygon| {
            (
                [0, 1, 2, 3].map(|corner| polygon.position(corner.min(polygon.corners() - 1))),
                polygon.normal(0),
            )
        };
        pieces.iter().flat_map(|piece| Polygon::all(piece, usize::MAX)).map(face).collect()
    }

    /// The bytes of the file, with only the words changed that `setup` changes. What those cannot
    /// say goes into its [tune](CarFile::tune).
    pub fn save(&self, setup: &Setup) -> Result<Vec<u8>, SaveError> {
        let mut file = CarFile { tune: None, ..self.file.clone() };
        setup.write_changes(&self.setup, &mut file.car)?;
        let Self { mut file, setup: read_back, .. } =
            Self::new(file, None).map_err(|error| SaveError::Undrivable(error.fault))?;
        let rest = Tune::difference(&read_back, setup);
        file.tune = (!rest.is_empty()).then(|| rest.to_string().into_bytes());
        Ok(file.write()?)
    }
}

fn check_limits(setup: &Setup, at: Offset, findings: &mut Findings) -> Result<(), String> {
    for (parameter, value) in setup.iter() {
        if let Err(error) = parameter.check(value) {
            if parameter.essential {
                return Err(error.to_string());
            }
            findings.fault("car > parameters", at, format!("{error}; it is driven at the limit"));
        }
    }
    if let Some(excess) = setup.garage_excess() {
        findings.warn(excess);
    }
    Ok(())
}
