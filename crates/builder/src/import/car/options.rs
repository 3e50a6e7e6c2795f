//! What a user may choose in place of the importer of cars.

use glam::Vec3;

/// The model's own glTF axis that its nose points along.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantArray,
)]
#[strum(ascii_case_insensitive)]
#[allow(missing_docs, reason = "their names say it")]
pub enum Front {
    #[strum(to_string = "+x", serialize = "x")]
    PlusX,
    #[strum(to_string = "-x")]
    MinusX,
    #[strum(to_string = "+z", serialize = "z")]
    PlusZ,
    #[strum(to_string = "-z")]
    MinusZ,
}

impl Front {
    pub(super) fn direction(self) -> Vec3 {
        [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z][self as usize]
    }

    pub(super) fn nearest(way: Vec3) -> Self {
        let all = <Self as strum::VariantArray>::VARIANTS.iter().copied();
        all.max_by(|a, b| a.direction().dot(way).total_cmp(&b.direction().dot(way)))
            .unwrap_or(Self::PlusX)
    }
}

/// Whatever is left out is chosen from the model.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct CarOptions {
    /// As it is shown.
    pub name: Option<String>,
    /// The object that is the car, with those inside it.
    pub node: Option<String>,
    /// Where its nose points.
    pub front: Option<Front>,
    /// Track units in one of the model's.
    pub scale: Option<f32>,
    /// Whether the physics that an export holds give way to those of the car that it is to be like.
    pub ignores_own_physics: bool,
}
