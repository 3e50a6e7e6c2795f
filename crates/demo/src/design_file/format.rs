//! What a design may say, and the range of each number.

#![allow(missing_docs, reason = "docs/designs.md describes each key")]

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

pub(super) const VERSION: i64 = 1;

/// A number that is refused outside its range.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Within<const MIN: i32, const MAX: i32>(pub f64);

impl<const MIN: i32, const MAX: i32> Within<MIN, MAX> {
    pub const RANGE: RangeInclusive<f64> = MIN as f64..=MAX as f64;

    pub fn clamped(value: f64) -> Self {
        Self(value.clamp(MIN.into(), MAX.into()))
    }

    pub fn get(self) -> f32 {
        self.0 as f32
    }
}

impl<const MIN: i32, const MAX: i32> TryFrom<f64> for Within<MIN, MAX> {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        let is_within = Self::RANGE.contains(&value);
        is_within.then_some(Self(value)).ok_or(format!("{value} is not from {MIN} to {MAX}"))
    }
}

type Coordinate = Within<-3000, 3000>;
/// Along a straight, from its middle.
type Offset = Within<-3000, 3000>;

/// Lengths are in track units, of which a car is 7 long.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DesignFile {
    pub version: i64,
    pub name: String,
    #[serde(default)]
    pub place: PlaceName,
    #[serde(default)]
    pub seed: u32,
    #[serde(default = "usual_width")]
    pub width: Within<24, 56>,
    pub tunnel: Option<[Within<0, 1>; 2]>,
    pub ice: Option<[Within<0, 1>; 2]>,
    #[serde(rename = "turn")]
    pub turns: Vec<Turn>,
}

fn usual_width() -> Within<24, 56> {
    Within(40.0)
}

#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
pub enum PlaceName {
    #[default]
    Canyon,
    City,
    Ice,
    Caldera,
    Swamp,
    Spaceport,
    Dunes,
    Forest,
}

/// A bend, and the straight that follows it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Turn {
    pub x: Coordinate,
    pub y: Coordinate,
    #[serde(default)]
    pub height: Within<0, 300>,
    pub radius: Within<30, 1000>,
    pub width: Option<Within<24, 56>>,
    pub banking: Option<Within<0, 20>>,
    pub wall_ride: Option<Within<10, 88>>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub shortcut: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub fork: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub pits: bool,
    pub boost: Option<Boost>,
    pub jump: Option<Jump>,
    pub r#loop: Option<Loop>,
    pub stairs: Option<Stairs>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub crests: Vec<Crest>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub posts: Vec<Post>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub barriers: Vec<Barrier>,
}

/// A part of a turn, each of whose keys has a default.
macro_rules! feature {
    ($name:ident { $($key:ident: $kind:ty = $default:expr),* }) => {
        #[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {
            $(pub $key: $kind),*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: Within($default)),* }
            }
        }
    };
}

feature!(Jump { gap: Within<22, 76> = 22.0, height: Within<5, 23> = 5.0 });
feature!(Boost { offset: Offset = 0.0, length: Within<30, 200> = 60.0 });
feature!(Loop { offset: Offset = 0.0, radius: Within<26, 90> = 55.0 });
feature!(Stairs { offset: Offset = 0.0, length: Within<10, 300> = 80.0, steps: Within<1, 25> = 10.0 });
feature!(Crest { offset: Offset = 0.0, height: Within<1, 8> = 4.0, length: Within<40, 300> = 80.0 });
feature!(Post { offset: Offset = 0.0, right: Within<-15, 15> = 0.0 });
feature!(Barrier { offset: Offset = 0.0, right: Within<-15, 15> = 10.0 });

impl DesignFile {
    /// In characters.
    pub const MAX_NAME: usize = 20;

    /// A small loop to start from.
    pub fn new(name: &str) -> Self {
        let corners = [(-400, -300), (400, -300), (560, 60), (240, 340), (-560, 260)];
        let turn = |(x, y): (i32, i32)| Turn {
            x: Within(x.into()),
            y: Within(y.into()),
            radius: Within(100.0),
            ..Turn::default()
        };
        Self {
            version: VERSION,
            name: name.into(),
            place: PlaceName::default(),
            seed: 0,
            width: usual_width(),
            tunnel: None,
            ice: None,
            turns: corners.map(turn).into(),
        }
    }
}
