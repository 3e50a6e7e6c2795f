//! What a face is like to drive on.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::guesses::{self, OFF_ROAD};

/// The surfaces that every track has, by the names that Podium gives them.
pub const NAMED_SURFACES: [(&str, u8); 5] =
    [("road", 0), ("dust", 1), ("dirt", 2), ("ice", 3), ("grass", OFF_ROAD)];

/// What a surface number stands for.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Surface {
    /// 1 on plain road.
    pub grip: f32,
    /// Whether it pushes a car on.
    pub boost: bool,
}

impl Default for Surface {
    fn default() -> Self {
        Self { grip: 1.0, boost: false }
    }
}

impl Surface {
    /// On less no car climbs a hill.
    pub const GRIPS: RangeInclusive<f32> = 0.2..=2.0;
    /// A boost strip with the road's own grip.
    pub const BOOST: Self = Self { grip: 1.0, boost: true };

    /// That of a number to which a track gives no meaning of its own.
    pub fn usual(number: u8) -> Self {
        Self { grip: guesses::surface_grip(number), boost: false }
    }
}
