use bevy::prelude::*;

/// All that a player or a computer driver can do to a car.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq)]
pub struct Controls {
    /// From 0 to 1.
    pub throttle: f32,
    /// From 0 to 1.
    pub brake: f32,
    /// From −1, left, to 1, right.
    pub steer: f32,
    /// A key turns the wheels at the car's steering speed, where a stick sets their angle.
    pub steer_by_key: bool,
    /// A key builds the force at the car's brake rate, where a pedal sets it.
    pub brake_by_key: bool,
    /// Asks the automatic gearbox for reverse.
    pub reverse: bool,
    /// Whether only [`Self::shift`] changes gear.
    pub manual_gears: bool,
    /// Gears to go up, or down, by hand. The step that shifts clears it.
    pub shift: i8,
    /// Asks to be put back on the road. The step that does so clears it.
    pub respawn: bool,
}
