//! The 0x558-byte block that describes a car's physics. Fields named `state` are the original's
//! run-time memory; the number is their offset.

use binrw::binrw;

use crate::{Fx, Leftover, Vector};

/// A wheel, or the chassis point.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Point {
    pub state_00: Leftover<0x3C>,
    pub suspension: Fx,
    pub mass: Fx,
    pub state_44: Leftover<4>,
    pub position: Vector,
    pub radius: Fx,
    pub state_58: Leftover<0x38>,
    pub friction: Fx,
    pub side_grip: Fx,
    pub traction_grip: Fx,
    pub vertical_grip: Fx,
    pub state_a0: Leftover<12>,
    pub spring: Fx,
    pub damper: Fx,
    pub rest: Fx,
    pub travel_max: Fx,
    pub travel_min: Fx,
    pub state_c0: Leftover<0x18>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Parameters {
    /// Front right, rear right, front left, rear left.
    pub wheels: [Point; 4],
    pub chassis: Point,
    pub state_438: Leftover<0x13>,
    pub forward_gears: u8,
    /// Neutral, 1 to 6, unused, reverse.
    pub gear_ratios: [Fx; 9],
    pub state_470: Leftover<0x14>,
    pub steering_max: Fx,
    pub steering_speed: Fx,
    pub steering_return: Fx,
    pub state_490: Leftover<0x78>,
    pub inertia: Vector,
    pub state_514: Leftover<4>,
    pub rev_up: Fx,
    pub rev_down: Fx,
    pub body_mass: Fx,
    pub state_524: Leftover<4>,
    pub gravity_scale: Fx,
    pub state_52c: Leftover<4>,
    pub fins: [Fx; 2],
    pub front_brake_share: Fx,
    pub step_scale: Fx,
    pub viscous_friction: Fx,
    pub brake_rate: Fx,
    pub brake_max: Fx,
    /// 1 all four wheels, 2 the front, anything else the rear.
    pub drive: i32,
    pub state_550: Leftover<8>,
}
