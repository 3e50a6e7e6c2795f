//! From the spots of a lap and its forks to smooth trails in sections.

use glam::Vec3;
use podium_model::Powers;
use podium_model::track::{Ground, PitZone, STEEP_ROAD};

use super::forks::Fork;
use super::lattice::Lattice;
use super::pit_lanes;
use super::search::Step;
use crate::graph::{Line, MIN_SPEED, PIT, SHORTCUT};

const SMOOTHING_PASSES: usize = 40;
/// Smoothing keeps this far from the road's edge.
const CLEARANCE: f32 = 9.0;
const SECTION_LENGTH: f32 = 230.0;
const POINT_SPACING: f32 = 14.0;
/// Trails lie this far over the road.
const HEIGHT: f32 = 0.5;
/// No section ends within this many spots of a jump.
const JUMP_MARGIN: usize = 8;
/// A branch with less room than this to each side, on the mean, is for skilled drivers.
const SHORTCUT_ROOM: f32 = 9.0;
/// Where the lap meets itself head on, each way keeps this far from the other's line.
const ONCOMING_GAP: f32 = 38.0;

#[derive(Clone, Copy)]
struct Knot {
    point: Vec3,
    normal: Vec3,
    /// Where it began, and how far it may go from there.
    anchor: Vec3,
    slack: f32,
    room: f32,
    /// The sides of the gap before it.
    gap: Option<[Vec3; 2]>,
}

fn knots(lattice: &Lattice, steps: &[Step]) -> Vec<Knot> {
    let mut knots: Vec<Knot> = Vec::new();
    for step in steps {
        let spot = &lattice.spots[step.spot];
        let (point, normal, room) = (spot.point, spot.normal, spot.room);
        let slack = (room - CLEARANCE).max(0.6 * lattice.spacing);
        let mut knot = Knot { point, normal, anchor: point, slack, room, gap: None };
        if let Some((jump, before)) = step.jump.zip(knots.last_mut()) {
            knot.gap = Some(jump.sides);
            let aside = (jump.sides[1] - jump.sides[0]).cross(Vec3::Y).normalize_or_zero();
            for end in [before, &mut knot] {
                end.anchor -= aside * (end.anchor - jump.sides[0]).dot(aside);
                end.point = end.anchor;
                end.slack = 0.0;
            }
        }
        knots.push(knot);
    }
    knots
}

/// Moves apart the two ways of a road that the lap takes both ways.
fn keep_from_oncoming(knots: &mut [Knot], ground: &Ground) {
    let count = knots.len();
    let ways: Vec<_> = (0..count)
        .map(|at| {
            (knots[(at + 3) % count].point - knots[(at + count - 3) % count].point)
                .normalize_or_zero()
        })
        .collect();
    let mut meetings = Vec::new();
    for (at, knot) in knots.iter().enumerate() {
        let apart = |other: usize| knots[other].point - knot.point;
        let is_oncoming = |&other: &usize| {
            apart(other).length_squared() < ONCOMING_GAP.squared()
                && apart(other).y.abs() < 4.0
                && ways[at].dot(ways[other]) < -0.7
                && !ground.is_walled_off(knot.point + Vec3::Y, knots[other].point + Vec3::Y)
        };
        let nearest = (0..count)
            .filter(is_oncoming)
            .min_by(|&a, &b| apart(a).length().total_cmp(&apart(b).length()));
        meetings.extend(nearest.map(|other| (at, apart(other).dot(ways[at].cross(Vec3::Y)))));
    }
    // All keep to the side that most are on already.
    let side = if meetings.iter().map(|meeting| meeting.1).sum::<f32>() > 0.0 { -1.0 } else { 1.0 };
    for (at, rightwards) in meetings {
        let knot = &mut knots[at];
        let shift = ((ONCOMING_GAP + side * rightwards) / 2.0).min(knot.slack);
        knot.anchor += ways[at].cross(knot.normal) * side * shift;
        knot.point = knot.anchor;
        knot.slack = knot.slack.min(3.0);
    }
}

/// The first and the last are neighbours.
fn smooth(knots: &mut [Knot], ground: &Ground) {
    let count = knots.len();
    for _ in 0..SMOOTHING_PASSES {
        let points: Vec<_> = knots.iter().map(|knot| knot.point).collect();
        for (at, knot) in knots.iter_mut().enumerate() {
            let between = points[(at + count - 1) % count].midpoint(points[(at + 1) % count]);
            let off =
                (knot.point.midpoint(between) - knot.anchor).reject_from_normalized(knot.normal);
            knot.point = knot.anchor + off.clamp_length_max(knot.slack);
        }
    }
    for knot in knots {
        let reach = 2.0 + 0.5 * knot.point.distance(knot.anchor);
        let on_road = |reach: f32| ground.floor_under(knot.point, knot.normal, reach, reach);
        knot.point = on_road(2.0).or_else(|| on_road(reach)).map_or(knot.anchor, |road| road.point);
    }
}

fn line(knots: &[Knot], next: Vec<usize>) -> Line {
    let mut points: Vec<Vec3> = Vec::new();
    for (at, knot) in knots.iter().enumerate() {
        if let Some([near, far]) = knot.gap.filter(|_| at > 0) {
            let count = (near.distance(far) / POINT_SPACING).ceil().max(1.0);
            points.extend(
                (0..=count as usize)
                    .map(|step| near.lerp(far, step as f32 / count) + Vec3::Y * HEIGHT),
            );
        }
        let point = knot.point + knot.normal * HEIGHT;
        let spacing = if knot.normal.y < 0.95 { POINT_SPACING / 2.0 } else { POINT_SPACING };
        let is_far_enough = points.last().is_none_or(|last| last.distance(point) > spacing);
        let ends_a_run = knots.get(at + 1).is_none_or(|next| next.gap.is_some());
        let is_crowded = knots.iter().skip(at + 1).take(2).count() < 2;
        if ends_a_run || at == 0 || knot.gap.is_some() || (is_far_enough && !is_crowded) {
            points.push(point);
        }
    }
    let has_gap = knots[1..].iter().any(|knot| knot.gap.is_some());
    Line { points, skill: 2, constraint: if has_gap { MIN_SPEED } else { 0 }, next }
}

/// The places in the lap where a section ends. The last is the lap's length.
fn cuts(knots: &[Knot], forks: &[Fork], spacing: f32) -> Vec<usize> {
    let longest = ((SECTION_LENGTH / spacing) as usize).min(knots.len() / 4).max(4);
    let (mut cuts, mut last) = (Vec::new(), 0);
    for at in 1..knots.len() {
        let around = &knots[at.saturating_sub(JUMP_MARGIN)..(at + JUMP_MARGIN).min(knots.len())];
        let is_plain = around.iter().all(|knot| knot.gap.is_none() && knot.normal.y > STEEP_ROAD)
            && at + longest / 3 < knots.len()
            && forks.iter().all(|fork| at + longest / 3 < fork.ends[0] || at > fork.ends[1]);
        if forks.iter().any(|fork| fork.ends.contains(&at)) || (at - last >= longest && is_plain) {
            cuts.push(at);
            last = at;
        }
    }
    cuts.push(knots.len());
    cuts
}

/// A fork's branch is the section after that of the stretch which it replaces, or if it leads
/// through the pits a second trail of that section.
pub(super) fn sections(
    lattice: &Lattice,
    lap: &[Step],
    forks: &[Fork],
    pits: &[PitZone],
) -> Vec<Vec<Line>> {
    let mut main = knots(lattice, lap);
    keep_from_oncoming(&mut main, lattice.ground);
    smooth(&mut main, lattice.ground);
    let cuts = cuts(&main, forks, lattice.spacing);
    main.push(main[0]);

    let fork_from = |start: usize| forks.iter().find(|fork| fork.ends[0] == start);
    let is_in_pit = |step: &Step| pit_lanes::is_in_pit(lattice, pits, step.spot);
    let is_road = |fork: &&Fork| !fork.branch.iter().any(is_in_pit);
    let (mut sections, mut start) = (Vec::new(), 0);
    for end in cuts {
        let after = sections.len() + 1 + usize::from(fork_from(start).filter(is_road).is_some());
        let next = match fork_from(end).filter(is_road) {
            _ if end == lap.len() => vec![0],
            Some(_) => vec![after, after + 1],
            None => vec![after],
        };
        let own = sections.len();
        sections.push(vec![line(&main[start..=end], next.clone())]);
        if let Some(fork) = fork_from(start) {
            let pinned = |at: usize| Knot { anchor: main[at].point, slack: 0.0, ..main[at] };
            let mut branch = knots(lattice, &fork.branch);
            let last = branch.len() - 1;
            // Or smoothing would pull it out of a lay-by.
            for (knot, _) in branch.iter_mut().zip(&fork.branch).filter(|(_, step)| is_in_pit(step))
            {
                knot.slack = knot.slack.min(lattice.spacing / 2.0);
            }
            branch[0] = pinned(start);
            branch[last] = pinned(end);
            smooth(&mut branch, lattice.ground);
            let room = branch.iter().map(|knot| knot.room).sum::<f32>() / branch.len() as f32;
            let constraint = if room < SHORTCUT_ROOM { SHORTCUT } else { 0 };
            match is_road(&fork) {
                true => sections.push(vec![Line { constraint, ..line(&branch, next) }]),
                false => sections[own].push(Line { constraint: PIT, ..line(&branch, next) }),
            }
        }
        start = end;
    }
    sections
}
