use bevy::prelude::*;
use podium_view::View;

use crate::input::{Inputs, Shaking};

/// Someone at the screen, who drives a car or watches one.
#[derive(Component, Debug)]
#[require(Inputs, Shaking)]
#[non_exhaustive]
pub struct Player {
    /// The one that is followed, and driven unless the computer has it.
    pub car: Entity,
    /// The entity with the player's `CameraRig`.
    pub camera: Entity,
    /// The one that the player chose.
    pub view: View,
    /// Whether the director picks the car and the view.
    pub(crate) is_directed: bool,
    /// Whether the lab's panel is open, and has the pad's buttons.
    pub(crate) is_tuning: bool,
    /// `None` follows the settings.
    pub(crate) manual_gears: Option<bool>,
}

impl Player {
    pub(super) fn new(car: Entity, camera: Entity, manual_gears: Option<bool>) -> Self {
        Self { car, camera, view: View::Chase, is_directed: false, is_tuning: false, manual_gears }
    }
}

/// The car that the lab edits.
#[derive(Component)]
pub(crate) struct LabCar;
