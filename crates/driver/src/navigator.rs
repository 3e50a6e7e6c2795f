//! Keeps a line ahead of the car: along the file's trails, and back to them after trouble.

use bevy::prelude::*;
use podium_model::Powers;
use podium_model::track::{Fix, STEEP_ROAD, TrailKind};
use podium_race::Block;

use crate::character::Character;
use crate::cockpit::Cockpit;
use crate::line::Line;
use crate::node::{Node, Terms};
use crate::plan::Abilities;
use crate::routing::{self, Preferences};
use crate::survey::{self, Station};
use crate::tuning::{FLIGHT, LINE, PLAN, RECOVERY, SURVEY, TRAFFIC};
use crate::wayfinding::{Goal, Terrain};

/// Trails taken in one step at most, however short they are.
const MAX_TRAILS_AT_ONCE: usize = 200;
/// Between the places on the route that a way back may lead to.
const GOAL_SPACING: f32 = 14.0;

#[derive(Default, Clone)]
pub(crate) struct Navigator {
    pub line: Line,
    last_trail: usize,
    /// Whether the line has yet to join a trail.
    is_adrift: bool,
    /// Where it has been stuck.
    remembered: Vec<Block>,
    /// The players' cars that stand on the road.
    parked: Vec<Block>,
    /// Whether it has looked for a way round the jump ahead.
    has_weighed_jump: bool,
}

impl Navigator {
    /// From now on it steers round this point.
    pub fn remember(&mut self, point: Vec3) {
        if self.remembered.len() == LINE.most_remembered {
            self.remembered.remove(0);
        }
        // Like a loose prop, it is driven through where there is no way round.
        let mut block = Block::standing(point, Vec3::splat(LINE.remembered_size));
        block.is_loose = true;
        self.remembered.push(block);
    }

    /// Returns whether the line has to be laid again for them.
    pub fn notice_parked(&mut self, cars: impl Iterator<Item = Block> + Clone) -> bool {
        let is_known =
            |(now, known): (Block, &Block)| now.centre.distance(known.centre) < TRAFFIC.berth;
        if cars.clone().count() == self.parked.len() && cars.clone().zip(&self.parked).all(is_known)
        {
            return false;
        }
        self.parked = cars.collect();
        self.line.unshape();
        true
    }

    /// Begins a line where the car is, to the part of the course where the race has it. False if
    /// there is no way there.
    pub fn find_line(&mut self, cockpit: &Cockpit, character: &Character) -> bool {
        let (track, motion) = (&cockpit.race.track, cockpit.motion);
        let fix = cockpit.progress.fix.unwrap_or(Fix {
            along: 0.0,
            point: motion.position,
            direction: motion.forward(),
            distance: 0.0,
        });
        let here = Station::near(track, motion.position, fix.direction);
        let goals = goals(cockpit, fix.along + GOAL_SPACING);
        let is_beside_route = here.is_steep()
            || here.is_gap()
            || goals.iter().take(3).any(|goal| {
                goal.ahead <= 2.0 * GOAL_SPACING
                    && goal.fix.point.distance(here.point) < RECOVERY.lost[0]
                    && terrain(cockpit).is_open(here.point, goal.fix.point)
            });
        if !is_beside_route && let Some((stations, goal)) = detour(cockpit, here.point, &goals) {
            self.line = Line::starting_at(stations[0]);
            self.take_detour(cockpit, character, &stations, goal);
            return true;
        }
        self.line = Line::starting_at(here);
        self.join(
            cockpit,
            character,
            fix.point.lerp(here.point, f32::from(is_beside_route)),
            fix.direction,
        );
        is_beside_route || fix.distance < RECOVERY.lost[1]
    }

    fn take_detour(
        &mut self,
        cockpit: &Cockpit,
        character: &Character,
        stations: &[Station],
        goal: Fix,
    ) {
        self.line.append(&cockpit.race.track, stations, Terms::OPEN, false);
        self.join(cockpit, character, goal.point, goal.direction);
    }

    fn join(&mut self, cockpit: &Cockpit, character: &Character, point: Vec3, direction: Vec3) {
        self.last_trail = cockpit.paths.nearest_trail(point, direction).unwrap_or(0);
        self.is_adrift = true;
        self.take_trail(cockpit, character, false);
    }

    fn take_trail(&mut self, cockpit: &Cockpit, character: &Character, is_branch: bool) {
        let (race, trail) = (cockpit.race, self.last_trail);
        let spec = &cockpit.vehicle.spec;
        let top_speed = spec.top_speed() * spec.step_scale;
        let named =
            race.course().trail_speed(race.rules.difficulty, trail).map(|kmh| kmh / spec.kmh(1.0));
        let kind = cockpit.paths.trails[trail].kind;
        let mut terms = Terms {
            allows_attacks: matches!(kind, TrailKind::Plain | TrailKind::SpeedLimit),
            is_branch,
            follows_trail: true,
            freedom: character.freedom,
            ..Terms::OPEN
        };
        match kind {
            TrailKind::LeastSpeed => terms.least_speed = named.unwrap_or(top_speed),
            TrailKind::SpeedLimit => {
                terms.speed_limit = named.unwrap_or(PLAN.unnamed_limit * top_speed)
            }
            _ => {}
        }
        let before = self.line.nodes.len();
        let stations = cockpit.surveys.stations(&race.track, cockpit.paths, trail);
        self.line.append(&race.track, stations, terms, self.is_adrift);
        self.is_adrift &= self.line.nodes.len() == before;
    }

    /// Takes more trails until the line is long enough, and plans its speeds.
    pub fn plan(
        &mut self,
        cockpit: &Cockpit,
        character: &Character,
        off_line: f32,
        random: &mut Option<fastrand::Rng>,
    ) {
        let mut abilities = Abilities::new(cockpit.vehicle, cockpit.damage);
        abilities.off_line = off_line;
        abilities.boost = podium_vehicle::boost_reach(&cockpit.race.track.ground);
        abilities.stops_in_pit = cockpit.stops_in_pit();
        self.extend(cockpit, character, &abilities, random);
        let lip = abilities.hopeless_jump(self.line.onward(), cockpit.motion.forward_speed());
        let is_at_hand = |lip: &usize| {
            let speed = cockpit.motion.forward_speed();
            let stopping = speed.squared() / cockpit.vehicle.braking(1.0).max(1.0) / 2.0;
            let [seconds, distance] = FLIGHT.deciding;
            *lip as f32 * SURVEY.spacing < stopping + seconds * speed + distance
        };
        match lip.filter(is_at_hand) {
            Some(lip) if !self.has_weighed_jump && cockpit.vehicle.wheels_down() > 0 => {
                self.has_weighed_jump = true;
                if self.go_round_jump(cockpit, character, lip) {
                    self.extend(cockpit, character, &abilities, random);
                }
            }
            Some(_) => {}
            None => self.has_weighed_jump &= lip.is_some(),
        }
    }

    fn extend(
        &mut self,
        cockpit: &Cockpit,
        character: &Character,
        abilities: &Abilities,
        random: &mut Option<fastrand::Rng>,
    ) {
        let preferences = Preferences { skill: character.roster.skill, pit: cockpit.needs_pit() };
        // In one piece for a moving car that has none, and on the grid, where there is time.
        let is_moving = cockpit.motion.velocity.length() >= RECOVERY.standstill;
        let is_whole = cockpit.race.time() < 0.0 || (self.line.is_new() && is_moving);
        let reach = if is_whole { f32::INFINITY } else { PLAN.laid_at_once };
        let laid = if self.line.is_new() { 0.0 } else { self.line.length_ahead() };
        let horizon = abilities.horizon().min(laid + reach);
        for _ in 0..MAX_TRAILS_AT_ONCE {
            if self.line.length_ahead() >= horizon {
                break;
            }
            let is_branch = cockpit.paths.trails[self.last_trail].next.len() > 1;
            self.last_trail = routing::next_trail(
                &cockpit.race.track,
                cockpit.paths,
                self.last_trail,
                &preferences,
                random,
            );
            self.take_trail(cockpit, character, is_branch);
        }
        self.line.shape(
            &cockpit.race.track.ground,
            cockpit.blocks.iter().chain(&self.remembered).chain(&self.parked),
            cockpit.gravity(),
        );
        abilities.plan(self.line.onward(), character.effort);
    }

    /// Looks for a way to the far side of the gap after the node that is `lip` ahead.
    fn go_round_jump(&mut self, cockpit: &Cockpit, character: &Character, lip: usize) -> bool {
        let Some(fix) = cockpit.progress.fix else { return false };
        let onward = self.line.onward();
        let gap = onward[lip + 1..].iter().take_while(|node| node.station.is_gap()).count();
        let goals = goals(cockpit, fix.along + (lip + gap + 4) as f32 * SURVEY.spacing);
        // It jumps short, onto the first clear floor under the gap.
        let terrain = terrain(cockpit);
        let clear_floor =
            |node: &Node| terrain.clear_floor_under(node.point.with_y(onward[lip].point.y));
        let floors: Vec<_> = onward[lip + 1..][..gap].iter().map(clear_floor).collect();
        let Some((before, floor)) = (floors.windows(2).enumerate())
            .find_map(|(at, pair)| Some((at, pair[0].and(pair[1])?)))
        else {
            return false;
        };
        let landing = Station::near(&cockpit.race.track, floor, onward[lip].direction);
        let run_out = floor + landing.forward() * RECOVERY.run_out;
        let start = cockpit.race.track.ground.floor_at(run_out, 3.0, 3.0).map(|road| road.point);
        let start = start.filter(|&start| terrain.is_open(floor, start)).unwrap_or(floor);
        let Some((stations, goal)) = detour(cockpit, start, &goals) else { return false };
        self.line.land_after(lip + 1 + before, landing);
        self.take_detour(cockpit, character, &stations, goal);
        true
    }
}

/// The stations of a way over the floor to one of the goals, and that goal. Never empty.
fn detour(cockpit: &Cockpit, start: Vec3, goals: &[Goal]) -> Option<(Vec<Station>, Fix)> {
    let terrain = terrain(cockpit);
    let (mut way, goal) = terrain.find_way(start, goals)?;
    way.push(goal.fix.point + goal.fix.direction * SURVEY.spacing);
    let stations = survey::survey(&cockpit.race.track, &terrain.eased(way));
    (!stations.is_empty()).then_some((stations, goal.fix))
}

fn terrain<'a>(cockpit: &Cockpit<'a>) -> Terrain<'a> {
    let is_in_reach = |block: &&Block| {
        !block.is_loose && block.is_within(RECOVERY.furthest_goal, cockpit.motion.position)
    };
    Terrain {
        ground: &cockpit.race.track.ground,
        blocks: cockpit.blocks.iter().filter(is_in_reach).copied().collect(),
    }
}

/// The places on the road from `along` on where a slow car can take up the race again.
fn goals(cockpit: &Cockpit, along: f32) -> Vec<Goal> {
    let Some(route) = &cockpit.race.course().route else { return Vec::new() };
    let mut goals = Vec::new();
    for step in 0..(RECOVERY.furthest_goal / GOAL_SPACING) as usize {
        let ahead = step as f32 * GOAL_SPACING;
        let on_road = |lane: Fix| {
            let road = cockpit.race.track.ground.road_near(lane.point)?;
            (road.normal.y > STEEP_ROAD).then_some(Fix { point: road.point, ..lane })
        };
        let lanes = route.lanes_at(along + ahead).filter_map(on_road);
        let distance = |lane: &Fix| lane.point.distance(cockpit.motion.position);
        let nearest = lanes.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        goals.extend(nearest.map(|fix| Goal { fix, ahead }));
    }
    goals
}
