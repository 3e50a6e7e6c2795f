//! The opponents that a track names.

use podium_formats::course::Driver;

use crate::guesses;

/// How a driver treats other cars.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Temper {
    /// It leaves them alone.
    #[default]
    Passive,
    /// It blocks.
    Defensive,
    /// It shoves.
    Aggressive,
}

/// Of a car or of the road.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    /// The driver's left.
    Left,
    /// The driver's right.
    Right,
}

impl Side {
    /// Right is positive.
    pub fn sign(self) -> f32 {
        if self == Self::Right { 1.0 } else { -1.0 }
    }
}

/// A move that a driver may make.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tactic {
    /// Pull away from a car behind.
    BreakAway,
    /// Go by on a side.
    Pass(Side),
    /// Cover a side.
    Block(Side),
    /// Weave.
    Zigzag,
    /// Nudge the car ahead.
    RamAhead,
    /// Push for a moment.
    SpeedUp,
    /// Lift in front of a car behind.
    Brake,
    /// Shove a car alongside.
    Ram(Side),
    /// Run wide.
    Mistake,
}

/// A tactic, with when a driver thinks of it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Manoeuvre {
    /// What is tried.
    pub tactic: Tactic,
    /// A mask of where the other car must be.
    pub when: i32,
    /// From 0 to 1.
    pub chance: f32,
}

impl Manoeuvre {
    /// The other car is ahead.
    pub const AHEAD: i32 = 1;
    /// It is to the left.
    pub const LEFT: i32 = 2;
    /// It is to the right.
    pub const RIGHT: i32 = 4;
    /// It is behind.
    pub const BEHIND: i32 = 8;
}

/// A computer driver, as a roster lists it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Opponent {
    /// As it is shown.
    pub name: String,
    /// Compared with a trail's.
    pub skill: i32,
    /// How it treats other cars.
    pub temper: Temper,
    /// An index into the race list.
    pub car: Option<usize>,
    /// It takes the place of that index where there is such a car.
    pub car_name: Option<String>,
    /// What it may try.
    pub manoeuvres: Vec<Manoeuvre>,
}

impl Opponent {
    pub(super) fn new(driver: &Driver) -> Self {
        let manoeuvres = driver.moves.iter().filter_map(|stored| {
            let tactic = match stored.kind {
                1 => Tactic::BreakAway,
                2 => Tactic::Pass(Side::Right),
                3 => Tactic::Pass(Side::Left),
                5 => Tactic::Block(Side::Right),
                6 => Tactic::Block(Side::Left),
                7 => Tactic::Zigzag,
                8 => Tactic::RamAhead,
                10 => Tactic::SpeedUp,
                11 => Tactic::Brake,
                12 => Tactic::Ram(Side::Right),
                13 => Tactic::Ram(Side::Left),
                15 => Tactic::Mistake,
                _ => return None,
            };
            Some(Manoeuvre {
                tactic,
                when: stored.when,
                chance: stored.percent.clamp(0, 100) as f32 / 100.0,
            })
        });
        Self {
            name: driver.name.to_string().replace(char::is_control, " "),
            skill: driver.skill,
            temper: match driver.temper {
                2 => Temper::Defensive,
                3 => Temper::Aggressive,
                _ => Temper::Passive,
            },
            car: guesses::roster_car(&driver.car.to_string()),
            car_name: None,
            manoeuvres: manoeuvres.collect(),
        }
    }
}
