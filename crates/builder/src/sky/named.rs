//! The built-in skies.

use glam::Vec2;
use podium_model::Powers;
use serde::{Deserialize, Serialize};

use super::SkyDesign;
use crate::noise::{blotches, hash, ramp};

/// A built-in sky.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[allow(missing_docs, reason = "each is that of the place of its name")]
pub enum SkyName {
    #[default]
    Day,
    Canyon,
    City,
    Ice,
    Caldera,
    Swamp,
    Spaceport,
    Dunes,
    Forest,
}

fn ridge(round: f32, row: u32) -> f32 {
    blotches(Vec2::new(round, 0.0), [16, 1], 4, 20 + row * 9)
}

impl SkyName {
    /// What it is painted from.
    pub fn design(self) -> SkyDesign {
        match self {
            Self::Day => SkyDesign {
                colours: [0xC8DCEC, 0x3C74C4, 0xF4F4F8, 0x5C7C98],
                skyline: |round, row| {
                    0.04 + 0.3 * blotches(Vec2::new(round, 0.0), [16, 1], 4, 20 + row)
                },
                sun_colour: crate::import::DAYLIGHT.sun_colour,
                fog_distance: 2200.0,
            },
            Self::Canyon => SkyDesign {
                colours: [0xF6A45C, 0x6A3A62, 0xE07A5C, 0x8A4448],
                skyline: |round, row| {
                    0.12 + 0.2 * ramp(0.45, 0.56, ridge(round, row)) + 0.1 * ridge(round, 2)
                },
                sun_colour: 0xFFD0A0,
                fog_distance: 1500.0,
            },
            Self::City => SkyDesign {
                colours: [0x6A2C78, 0x0A0C26, 0x2A2258, 0x221844],
                skyline: |round, row| {
                    0.12 + 0.5 * hash((round * (150.0 + 37.0 * row as f32)) as i32, 0, row).cubed()
                },
                sun_colour: 0xB8C4FF,
                fog_distance: 1300.0,
            },
            Self::Ice => SkyDesign {
                colours: [0xD4E8F0, 0x3C74B4, 0xE4EEF8, 0x8CB0D4],
                skyline: |round, row| {
                    0.62 - 1.1 * (ridge(round, row) - 0.62).abs() - 0.12 * row as f32
                },
                sun_colour: 0xFFFFF4,
                fog_distance: 1400.0,
            },
            Self::Caldera => SkyDesign {
                colours: [0xC8401C, 0x1C0C18, 0x6A2420, 0x2A1018],
                skyline: |round, row| {
                    0.66 - 1.7 * (ridge(round, row) - 0.64).abs().max(0.03) - 0.1 * row as f32
                },
                sun_colour: 0xFFA070,
                fog_distance: 1350.0,
            },
            Self::Swamp => SkyDesign {
                colours: [0xB4CC7C, 0x1E4A4A, 0x6C9C74, 0x2C5444],
                skyline: |round, row| {
                    0.16 + 0.26 * ridge(round, row)
                        + 0.1 * blotches(Vec2::X * round, [128, 1], 2, row)
                },
                sun_colour: 0xF4FFC8,
                fog_distance: 1000.0,
            },
            Self::Spaceport => SkyDesign {
                colours: [0xF8D8BC, 0x2C64B8, 0xF4D4D0, 0xB498A8],
                skyline: |round, row| 0.1 + 0.16 * ramp(0.52, 0.6, ridge(round, row)),
                sun_colour: 0xFFF0DC,
                fog_distance: 1700.0,
            },
            Self::Dunes => SkyDesign {
                colours: [0xF4DCA8, 0x2C84C8, 0x9CC4E0, 0xD09858],
                skyline: |round, row| 0.06 + 0.2 * blotches(Vec2::X * round, [24, 1], 1, 40 + row),
                sun_colour: 0xFFF0C8,
                fog_distance: 1300.0,
            },
            Self::Forest => SkyDesign {
                colours: [0xC8CCC4, 0x64809C, 0xD8D4CC, 0x2C4840],
                skyline: |round, row| {
                    0.14 + 0.34 * ridge(round, row) + 0.05 * hash((round * 700.0) as i32, 0, row)
                },
                sun_colour: 0xFFE8C0,
                fog_distance: 800.0,
            },
        }
    }
}
