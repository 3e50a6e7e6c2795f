//! A track's opponents, and the speeds that they keep to.

use podium_formats::Section;
use podium_formats::course::{Driver, Opponents, Paths};
use podium_formats::track::TrackFile;
use podium_model::axes;
use podium_model::track::Supplement;
use serde::{Deserialize, Serialize};

use super::items::{self, TrackItem};
use super::{BAD_SUPPLEMENT, EditError, GONE};
use crate::graph::DIFFICULTIES;
use crate::roster::rosters;

/// A trail's point is this near to the place that was picked.
const SAME: f32 = 0.05;
/// Of a constraint: its kind, and its speed.
const SPEED_BITS: u32 = 0xFFFF_000F;

/// What a section asks of the computer's drivers, in km/h.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TrailSpeed {
    /// Nothing.
    Free,
    /// At 0, all that the car has.
    AtLeast(u16),
    /// At 0, a share of the car's top speed.
    AtMost(u16),
}

impl TrailSpeed {
    /// Of the first section that a trail's point is in.
    pub fn at(file: &TrackFile, point: &TrackItem) -> Option<Self> {
        let &TrackItem::TrailPoint(reverse, _) = point else { return None };
        let (_, paths) = file.direction(reverse).ok()?;
        let mut trails = paths.into_iter().flat_map(|paths| {
            sections_at(paths, point).into_iter().flat_map(|own| paths.trails.sections[own].iter())
        });
        trails.find_map(|trail| Self::of(trail.constraint))
    }

    /// `None` for a trail of another kind, such as a pit's.
    fn of(constraint: u32) -> Option<Self> {
        let kmh = (constraint >> 16) as u16;
        [Self::Free, Self::AtLeast(kmh), Self::AtMost(kmh)].get(constraint as usize & 15).copied()
    }

    fn bits(self) -> u32 {
        match self {
            Self::Free => 0,
            Self::AtLeast(kmh) => 1 | u32::from(kmh) << 16,
            Self::AtMost(kmh) => 2 | u32::from(kmh) << 16,
        }
    }
}

/// A trail's last point belongs to the next section.
fn sections_at(paths: &Paths, point: &TrackItem) -> Vec<usize> {
    let &TrackItem::TrailPoint(_, place) = point else { return Vec::new() };
    let has_it = |&section: &usize| {
        paths.trails.sections[section].iter().any(|trail| {
            let points = paths.trails.points.iter().skip(trail.first_point as usize);
            let count = (trail.point_count as usize).saturating_sub(1);
            points.take(count).any(|own| axes::vector(own).distance(place) < SAME)
        })
    };
    (0..paths.trails.sections.len()).filter(has_it).collect()
}

pub(super) fn set_speed(
    file: &mut TrackFile,
    point: &TrackItem,
    speed: TrailSpeed,
) -> Result<(), EditError> {
    let &TrackItem::TrailPoint(reverse, _) = point else { return Err(GONE) };
    TrailSpeed::at(file, point).ok_or(EditError("no racing line begins or runs there"))?;
    for paths in items::paths_mut(file, reverse) {
        for section in sections_at(paths, point) {
            let trails = paths.trails.sections[section].iter_mut();
            for trail in trails.filter(|own| TrailSpeed::of(own.constraint).is_some()) {
                trail.constraint = trail.constraint & !SPEED_BITS | speed.bits();
            }
        }
    }
    Ok(())
}

/// An opponent, as the editor shows it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Rival {
    /// As it is shown.
    pub name: String,
    /// From 0 to 5.
    pub skill: i32,
    /// 2 blocks, 3 shoves, and any other leaves cars alone.
    pub temper: i32,
    /// The name of its car. Without one, it has the car that its number in the file gives it.
    pub car: String,
}

/// Those that race on a track that names none.
fn drivers(file: &TrackFile, level: usize) -> Vec<Driver> {
    let own = file.opponents.get(level).filter(|own| !own.drivers.is_empty()).cloned();
    own.or_else(|| rosters().into_iter().nth(level))
        .map(|own| own.drivers.content.0)
        .unwrap_or_default()
}

impl Rival {
    /// Those of easy (0), medium or hard.
    pub fn all(file: &TrackFile, level: usize) -> Vec<Self> {
        let cars = Supplement::of(file).unwrap_or_default().cars.into_iter().nth(level);
        let cars = cars.into_iter().flatten().chain(std::iter::repeat(String::new()));
        let rival = |(Driver { name, skill, temper, .. }, car)| Self {
            name: name.to_string(),
            skill,
            temper,
            car,
        };
        drivers(file, level).into_iter().zip(cars).map(rival).collect()
    }
}

/// Each keeps the moves and the car number of the driver whose place it has.
pub(super) fn set_rivals(
    file: &mut TrackFile,
    level: usize,
    rivals: &[Rival],
) -> Result<(), EditError> {
    let difficulty = (*DIFFICULTIES.get(level).ok_or(GONE)?).into();
    let before = drivers(file, level).into_iter().chain(std::iter::repeat(Driver::default()));
    let driver = |(own, before): (&Rival, Driver)| Driver {
        name: own.name.as_str().into(),
        skill: own.skill,
        temper: own.temper,
        ..before
    };
    let all = rivals.iter().zip(before).map(driver).collect();
    let opponents = &mut file.opponents[level];
    match opponents.drivers.is_present() {
        true => opponents.drivers.content = all,
        false => *opponents = Opponents { difficulty, drivers: Section::new("DRIVERS", all) },
    }
    let mut supplement = Supplement::of(file).map_err(|_| BAD_SUPPLEMENT)?;
    let named = rivals.iter().rposition(|own| !own.car.is_empty()).map_or(0, |last| last + 1);
    supplement.cars[level] = rivals[..named].iter().map(|own| own.car.clone()).collect();
    supplement.store(file);
    Ok(())
}
