//! The parameters that every car has just one of.

/// Indexes a [`Setup`](super::Setup), as in `setup[Key::BodyMass]`, and cannot be misspelt.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::AsRefStr, strum::VariantArray)]
#[non_exhaustive]
pub enum Key {
    /// `body_mass`
    #[strum(serialize = "body_mass")]
    BodyMass,
    /// `gravity_scale`
    #[strum(serialize = "gravity_scale")]
    GravityScale,
    /// `step_scale`
    #[strum(serialize = "step_scale")]
    StepScale,
    /// `drive`
    #[strum(serialize = "drive")]
    Drive,
    /// `chassis.x`
    #[strum(serialize = "chassis.x")]
    ChassisX,
    /// `chassis.y`
    #[strum(serialize = "chassis.y")]
    ChassisY,
    /// `chassis.z`
    #[strum(serialize = "chassis.z")]
    ChassisZ,
    /// `chassis.radius`
    #[strum(serialize = "chassis.radius")]
    ChassisRadius,
    /// `gears.count`
    #[strum(serialize = "gears.count")]
    GearCount,
    /// `gears.1`
    #[strum(serialize = "gears.1")]
    FirstGear,
    /// `gears.reverse`
    #[strum(serialize = "gears.reverse")]
    ReverseGear,
    /// `engine.rev_up`
    #[strum(serialize = "engine.rev_up")]
    RevUp,
    /// `engine.rev_down`
    #[strum(serialize = "engine.rev_down")]
    RevDown,
    /// `brakes.max`
    #[strum(serialize = "brakes.max")]
    BrakeMax,
    /// `brakes.rate`
    #[strum(serialize = "brakes.rate")]
    BrakeRate,
    /// `brakes.front_share`
    #[strum(serialize = "brakes.front_share")]
    FrontBrakeShare,
    /// `steering.max`
    #[strum(serialize = "steering.max")]
    SteeringMax,
    /// `steering.speed`
    #[strum(serialize = "steering.speed")]
    SteeringSpeed,
    /// `steering.return`
    #[strum(serialize = "steering.return")]
    SteeringReturn,
    /// `garage.acceleration`
    #[strum(serialize = "garage.acceleration")]
    GarageAcceleration,
    /// `garage.brakes`
    #[strum(serialize = "garage.brakes")]
    GarageBrakes,
    /// `garage.grip`
    #[strum(serialize = "garage.grip")]
    GarageGrip,
    /// `garage.steering`
    #[strum(serialize = "garage.steering")]
    GarageSteering,
    /// `garage.speed`
    #[strum(serialize = "garage.speed")]
    GarageSpeed,
    /// `garage.sets_grip`
    #[strum(serialize = "garage.sets_grip")]
    GarageSetsGrip,
    /// `units.suspension`
    #[strum(serialize = "units.suspension")]
    SuspensionUnits,
    /// `units.dampers`
    #[strum(serialize = "units.dampers")]
    DamperUnits,
    /// `units.engine`
    #[strum(serialize = "units.engine")]
    EngineUnits,
    /// `units.brakes`
    #[strum(serialize = "units.brakes")]
    BrakeUnits,
}
