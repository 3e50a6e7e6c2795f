//! What is wrong with a design, and where.

use glam::{Vec2, Vec3};

use super::format::{DesignFile, Turn};
use super::placing::{angle_of, features};
use crate::tracks::design::Design;
use crate::tracks::features::Feature;
use crate::tracks::layout::{JUMP_STRAIGHT, Layout, straight_length};
use crate::tracks::ring::{GRID_REACH, Ring, SPLIT_REACH};

const MAX_TURNS: usize = 64;
const MAX_LAP: f32 = 20_000.0;
/// Of a bend with a wall ride or a shortcut.
const MIN_WIDE_RADIUS: f32 = 80.0;
/// A loop or a jump has this much road to itself on each side of its middle.
const RUN_UP: f32 = 200.0;

/// Something that keeps a design from being built.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{}{message}", turn.map(|turn| format!("turn {}: ", turn + 1)).unwrap_or_default())]
pub struct Fault {
    /// Counted from 0.
    pub turn: Option<usize>,
    /// For one that is no turn's.
    pub key: Option<&'static str>,
    /// In the design's axes.
    pub place: Option<Vec2>,
    /// What to change.
    pub message: String,
}

/// A cross-section of the road, seen from above in the design's axes.
#[derive(Debug, Clone, Copy)]
pub struct RoadSection {
    /// The edges of the road, and of a pit lane, a fork or a shortcut beside it.
    pub lanes: [[Vec2; 2]; 2],
    /// Of its middle.
    pub height: f32,
    /// What the road has here, such as `jump` or `ice`.
    pub feature: Option<&'static str>,
}

/// A design's road, and its faults.
#[derive(Debug, Clone, Default)]
pub struct Plan {
    /// From the start line on. It is empty if the turns make no road.
    pub road: Vec<RoadSection>,
    /// Of a lap.
    pub length: f32,
    /// A design with none can be built.
    pub faults: Vec<Fault>,
}

/// A stretch of the lap that one thing has to itself.
struct Claim {
    name: &'static str,
    turn: usize,
    middle: f32,
    reach: f32,
}

fn from_above(point: Vec3) -> Vec2 {
    Vec2::new(point.x, -point.z)
}

/// The shorter way round the lap.
fn apart(layout: &Layout, from: f32, to: f32) -> f32 {
    (to - from).abs().min(layout.length - (to - from).abs())
}

struct Checker<'a> {
    file: &'a DesignFile,
    design: Design,
    plan: Plan,
}

impl DesignFile {
    /// Quick enough to call while a turn is dragged.
    pub fn plan(&self) -> Plan {
        Checker::run(self).plan
    }

    pub(super) fn checked(&self) -> Result<Design, Fault> {
        let Checker { design, plan, .. } = Checker::run(self);
        plan.faults.into_iter().next().map_or(Ok(design), Err)
    }
}

impl<'a> Checker<'a> {
    fn run(file: &'a DesignFile) -> Self {
        let mut checker = Self { file, design: file.plain(), plan: Plan::default() };
        if checker.has_road() {
            let layout = Layout::new(&checker.design);
            (0..file.turns.len()).for_each(|turn| checker.check_turn(turn));
            let claims = checker.place_features(&layout);
            checker.check_overlaps(&claims, &layout);
            checker.check_road(&claims, &layout);
        }
        if !(1..=DesignFile::MAX_NAME).contains(&file.name.trim().chars().count()) {
            checker.general(
                "name",
                format!("the name must have 1 to {} characters", DesignFile::MAX_NAME),
            );
        }
        for (key, shares) in [("tunnel", file.tunnel), ("ice", file.ice)] {
            if shares.is_some_and(|[from, to]| from.0 >= to.0) {
                checker.general(key, format!("the {key} must begin before it ends"));
            }
        }
        checker
    }

    fn general(&mut self, key: &'static str, message: String) {
        self.plan.faults.push(Fault { turn: None, key: Some(key), place: None, message });
    }

    fn at_turn(&mut self, turn: usize, message: String) {
        let Turn { x, y, .. } = self.file.turns[turn];
        self.plan.faults.push(Fault {
            turn: Some(turn),
            key: None,
            place: Some(Vec2::new(x.get(), y.get())),
            message,
        });
    }

    fn on_road(&mut self, turn: usize, ring: &Ring, message: String) {
        self.plan.faults.push(Fault {
            turn: Some(turn),
            key: None,
            place: Some(from_above(ring.centre)),
            message,
        });
    }

    fn has_road(&mut self) -> bool {
        let turns = self.design.turns.clone();
        if !(3..=MAX_TURNS).contains(&turns.len()) {
            self.general(
                "turn",
                format!("a track has 3 to {MAX_TURNS} turns, and this has {}", turns.len()),
            );
            return false;
        }
        let mut lap = 0.0;
        for turn in 0..turns.len() {
            let length = straight_length(&turns, turn);
            if length.is_nan() || length < 0.0 {
                let message =
                    "its bend runs into the next; move them apart, or make a radius smaller";
                self.at_turn(turn, message.into());
            }
            lap += length + turns[turn][3] * angle_of(&turns, turn).abs();
        }
        if self.plan.faults.is_empty() && lap > MAX_LAP {
            self.general("turn", format!("the lap is {lap:.0} long, and may be {MAX_LAP}"));
        }
        self.plan.faults.is_empty()
    }

    fn check_turn(&mut self, number: usize) {
        let (turn, design) = (&self.file.turns[number], &self.design);
        let (length, mut messages) = (straight_length(&design.turns, number), Vec::new());
        let straights = [
            ("the start and the pits need", number == 0 && design.pits == 0, 2.0 * SPLIT_REACH),
            ("the start needs", number == 0 && design.pits != 0, 2.0 * GRID_REACH),
            ("the pits need", number != 0 && design.pits == number, 2.0 * SPLIT_REACH),
            ("a fork needs", turn.fork, 2.0 * SPLIT_REACH),
            ("a jump needs", turn.jump.is_some(), JUMP_STRAIGHT),
        ];
        for (what, _, needed) in straights.into_iter().filter(|own| own.1 && length < own.2) {
            messages
                .push(format!("{what} a straight of {needed} after it, and it has {length:.0}"));
        }
        let only_ones = [
            ("pit lane", turn.pits, Some(design.pits)),
            ("fork", turn.fork, design.fork),
            ("jump", turn.jump.is_some(), design.jump),
            ("shortcut", turn.shortcut, design.shortcut),
        ];
        for (what, ..) in only_ones.into_iter().filter(|own| own.1 && own.2 != Some(number)) {
            messages.push(format!("a track has only one {what}"));
        }
        if (turn.shortcut || turn.wall_ride.is_some()) && turn.radius.get() < MIN_WIDE_RADIUS {
            messages.push(format!("a wall ride or a shortcut needs a radius of {MIN_WIDE_RADIUS}"));
        }
        if turn.shortcut && angle_of(&design.turns, number) <= 0.0 {
            messages.push("a shortcut needs a bend to the right".into());
        }
        messages.into_iter().for_each(|message| self.at_turn(number, message));
    }

    fn place_features(&mut self, layout: &Layout) -> Vec<Claim> {
        let Design { pits, fork, jump, shortcut, .. } = self.design;
        let fixed = [
            ("start", (pits != 0).then_some(0), &layout.straights, GRID_REACH),
            ("pit lane", Some(pits), &layout.straights, SPLIT_REACH),
            ("fork", fork, &layout.straights, SPLIT_REACH),
            ("jump", jump, &layout.straights, RUN_UP),
            ("shortcut", shortcut, &layout.bends, SPLIT_REACH),
        ];
        let mut claims =
            Vec::from_iter(fixed.into_iter().filter_map(|(name, turn, stretches, reach)| {
                turn.map(|turn| Claim { name, turn, middle: stretches[turn].middle, reach })
            }));
        for (turn, own) in self.file.turns.iter().enumerate() {
            for (name, feature) in features((turn, own), &self.design, layout) {
                let ((middle, reach), straight) = (feature.extent(), layout.straights[turn]);
                let sticks_out = apart(layout, middle, straight.middle) + reach > straight.reach;
                if sticks_out && !matches!(feature, Feature::WallRide { .. }) {
                    let message = format!("the {name} does not fit on the straight after it");
                    self.on_road(turn, layout.ring_near(middle), message);
                }
                claims.push(Claim { name, turn, middle, reach });
                self.design.features.push(feature);
            }
        }
        self.design.features.sort_by(|a, b| a.extent().0.total_cmp(&b.extent().0));
        claims
    }

    fn check_overlaps(&mut self, claims: &[Claim], layout: &Layout) {
        for (index, claim) in claims.iter().enumerate() {
            let overlaps = |other: &&Claim| {
                apart(layout, claim.middle, other.middle) < claim.reach + other.reach
            };
            if let Some(other) = claims[..index].iter().find(overlaps) {
                let message = format!("the {} is too near the {}", claim.name, other.name);
                self.on_road(claim.turn, layout.ring_near(claim.middle), message);
            }
        }
    }

    /// One fault of each kind for each turn.
    fn check_road(&mut self, claims: &[Claim], layout: &Layout) {
        let mut last = None;
        for (_, ring, next) in layout.pairs() {
            let claim_at = |ring: &Ring| {
                claims.iter().find(|own| apart(layout, ring.distance, own.middle) < own.reach)
            };
            let message = if layout.is_steep(ring, next) {
                Some("the road after it is too steep; bring the heights nearer")
            } else if !layout.keeps_clear(ring, |ring| claim_at(ring).is_none()) {
                Some(
                    "the road after it runs into another; move it, or cross 25 higher on plain road",
                )
            } else {
                None
            };
            let since = |turn: &usize| {
                (ring.distance - layout.bends[*turn].middle).rem_euclid(layout.length) as u32
            };
            let turn = (0..layout.bends.len()).min_by_key(since).unwrap_or_default();
            if let Some(message) =
                message.filter(|&own| last.replace((turn, own)) != Some((turn, own)))
            {
                self.on_road(turn, ring, message.into());
            }
            let surface = ring.in_tunnel.then_some("tunnel").or(ring.slippery.then_some("ice"));
            self.plan.road.push(RoadSection {
                lanes: [ring.main, ring.side]
                    .map(|edges| edges.map(|right| from_above(ring.at(right, 0.0)))),
                height: ring.centre.y,
                feature: surface.or(claim_at(ring).map(|own| own.name)),
            });
        }
        self.plan.length = layout.length;
    }
}
