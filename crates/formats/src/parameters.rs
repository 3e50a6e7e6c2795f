//! The 0x558-byte block that describes a car's physics. Fields named `state` are the original's
//! run-time memory; the number is their offset.

use binrw::binrw;

use crate::{Fx, Leftover, Vector};

/// A wheel, or the chassis point.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Point {
    /// Running state, kept as it is.
    pub state_00: Leftover<0x3C>,
    /// Its present compression.
    pub suspension: Fx,
    /// In kilograms.
    pub mass: Fx,
    /// Running state, kept as it is.
    pub state_44: Leftover<4>,
    /// In the car's frame.
    pub position: Vector,
    /// In track units.
    pub radius: Fx,
    /// Running state, kept as it is.
    pub state_58: Leftover<0x38>,
    /// Kept and not used.
    pub friction: Fx,
    /// Against sliding sideways.
    pub side_grip: Fx,
    /// Against spinning and locking.
    pub traction_grip: Fx,
    /// Kept and not used.
    pub vertical_grip: Fx,
    /// Running state, kept as it is.
    pub state_a0: Leftover<12>,
    /// Force for each unit of compression.
    pub spring: Fx,
    /// Force for each unit of its rate.
    pub damper: Fx,
    /// The height at which the spring is slack.
    pub rest: Fx,
    /// The upper stop.
    pub travel_max: Fx,
    /// The lower stop.
    pub travel_min: Fx,
    /// Running state, kept as it is.
    pub state_c0: Leftover<0x18>,
}

/// A car's 0x558-byte block.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Parameters {
    /// Front right, rear right, front left, rear left.
    pub wheels: [Point; 4],
    /// The centre of mass, and a sphere that meets the ground.
    pub chassis: Point,
    /// Running state, kept as it is.
    pub state_438: Leftover<0x13>,
    /// How many it has.
    pub forward_gears: u8,
    /// Neutral, 1 to 6, unused, reverse.
    pub gear_ratios: [Fx; 9],
    /// Running state, kept as it is.
    pub state_470: Leftover<0x14>,
    /// In radians.
    pub steering_max: Fx,
    /// In radians a second.
    pub steering_speed: Fx,
    /// Multiplies that speed when the wheels centre.
    pub steering_return: Fx,
    /// Running state, kept as it is.
    pub state_490: Leftover<0x78>,
    /// Kept and not used.
    pub inertia: Vector,
    /// Running state, kept as it is.
    pub state_514: Leftover<4>,
    /// Out of gear, in rad/s².
    pub rev_up: Fx,
    /// How fast the engine slows out of gear, in rad/s².
    pub rev_down: Fx,
    /// In kilograms.
    pub body_mass: Fx,
    /// Running state, kept as it is.
    pub state_524: Leftover<4>,
    /// Multiplies 9.81 m/s².
    pub gravity_scale: Fx,
    /// Running state, kept as it is.
    pub state_52c: Leftover<4>,
    /// Kept and not used.
    pub fins: [Fx; 2],
    /// From 0 to 1.
    pub front_brake_share: Fx,
    /// Taken to be track units in a metre.
    pub step_scale: Fx,
    /// Kept and not used.
    pub viscous_friction: Fx,
    /// How fast a key builds the brakes' force.
    pub brake_rate: Fx,
    /// The most of that force.
    pub brake_max: Fx,
    /// 1 all four wheels, 2 the front, anything else the rear.
    pub drive: i32,
    /// Running state, kept as it is.
    pub state_550: Leftover<8>,
}
