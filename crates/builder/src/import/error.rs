//! Why a model cannot be imported.

use glam::Vec3;
use podium_model::axes;

/// What is wrong with a model. The caller adds the file's name.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ImportError {
    /// With the file or the model as a whole, in words for its maker.
    #[error("{0}")]
    Model(String),
    /// With one object, which an editor can point at.
    #[error("object {name:?}, at {}: {problem}", axes::place(*place))]
    Object {
        /// The object's name in the model.
        name: String,
        /// Where it is, in the model's own units.
        place: Vec3,
        /// What is wrong, in words for its maker.
        problem: String,
    },
}

impl ImportError {
    pub(super) fn of_model(problem: impl Into<String>) -> Self {
        Self::Model(problem.into())
    }

    pub(super) fn of_object(name: &str, place: Vec3, problem: impl Into<String>) -> Self {
        Self::Object { name: name.into(), place, problem: problem.into() }
    }
}
