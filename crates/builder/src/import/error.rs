//! Why a model cannot be imported.

use glam::Vec3;
use podium_model::axes;

/// What is wrong with a model, with the object and the place where there are any. The caller adds
/// the file's name.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ImportError(String);

impl ImportError {
    pub(super) fn of_model(problem: impl Into<String>) -> Self {
        Self(problem.into())
    }

    /// The place is in the model's own units.
    pub(super) fn of_object(name: &str, place: Vec3, problem: impl Into<String>) -> Self {
        Self(format!("object {name:?}, at {}: {}", axes::place(place), problem.into()))
    }
}
