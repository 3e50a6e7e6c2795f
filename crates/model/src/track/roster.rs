//! The opponents that a track names.

use podium_formats::course::Driver;

use crate::guesses;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Temper {
    #[default]
    Passive,
    Defensive,
    Aggressive,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    /// Right is positive.
    pub fn sign(self) -> f32 {
        if self == Self::Right { 1.0 } else { -1.0 }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tactic {
    BreakAway,
    Pass(Side),
    Block(Side),
    Zigzag,
    RamAhead,
    SpeedUp,
    Brake,
    Ram(Side),
    Mistake,
}

/// A tactic, with when a driver thinks of it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Manoeuvre {
    pub tactic: Tactic,
    /// A mask of where the other car must be.
    pub when: i32,
    /// From 0 to 1.
    pub chance: f32,
}

impl Manoeuvre {
    pub const AHEAD: i32 = 1;
    pub const LEFT: i32 = 2;
    pub const RIGHT: i32 = 4;
    pub const BEHIND: i32 = 8;
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Opponent {
    pub name: String,
    pub skill: i32,
    pub temper: Temper,
    /// An index into the race list.
    pub car: Option<usize>,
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
            manoeuvres: manoeuvres.collect(),
        }
    }
}
