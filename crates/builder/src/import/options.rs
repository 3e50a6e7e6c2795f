//! What a user may choose in place of the importer.

use serde::{Deserialize, Serialize};

use crate::editing::KeptEdit;

/// Whatever is left out is chosen from the model.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ImportOptions {
    /// Track units in one of the model's.
    pub scale: Option<f32>,
    /// X and Y of the finish line, in the model's own units and Blender's axes.
    pub start: Option<[f32; 2]>,
    /// Whether the race runs the other way round.
    pub flip: bool,
    /// The names of the road's materials.
    pub road: Vec<String>,
    /// What was changed in the editor, which is done again after each import.
    #[serde(rename = "edit", skip_serializing_if = "Vec::is_empty")]
    pub edits: Vec<KeptEdit>,
}

impl ImportOptions {
    /// The least and the greatest scale.
    pub const SCALES: std::ops::RangeInclusive<f32> = 1e-4..=1e4;

    pub(super) fn changes_the_course(&self) -> bool {
        self.start.is_some() || self.flip || !self.road.is_empty()
    }
}
