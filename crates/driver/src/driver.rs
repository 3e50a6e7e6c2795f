use bevy::prelude::*;
use podium_model::Powers;
use podium_model::track::Opponent;
use podium_race::Race;
use podium_vehicle::{Controls, STEP};

use crate::character::Character;
use crate::cockpit::Cockpit;
use crate::intent::Intent;
use crate::line::Place;
use crate::mistakes::Mistake;
use crate::navigator::Navigator;
use crate::node::Node;
use crate::random::RandomStreams;
use crate::stuck::{Remedy, StuckWatch};
use crate::tactics::{Tactician, Urge};
use crate::traffic::{Scene, Sighting};
use crate::tuning::{PEDALS, PLAN, RECOVERY, TACTICS, TRAFFIC};
use crate::{pedals, steering};

/// A computer driver. It drives while its car has an [`Autopilot`](crate::Autopilot).
#[derive(Component, Clone)]
pub struct Driver {
    /// What it is doing.
    pub intent: Intent,
    /// The point that it steers for.
    pub aim: Vec3,
    character: Character,
    random: RandomStreams,
    navigator: Navigator,
    /// The step on which it last drove, and where it was then.
    last_seen: (u64, Vec3),
    /// To the right of the line.
    offset: f32,
    wanted_offset: f32,
    /// The step on which it last bent its line.
    bent_at: u64,
    safe_speed: f32,
    pace: f32,
    tactician: Tactician,
    mistake: Option<Mistake>,
    stuck: StuckWatch,
    /// Whether it has found no way back to the course.
    is_stranded: bool,
}

impl Driver {
    /// For the car of this number, with the skill, temper and moves of `roster`.
    pub fn new(race: &Race, number: usize, roster: Opponent) -> Self {
        let mut random = RandomStreams::new(race, number);
        Self {
            intent: Intent::Waiting,
            aim: Vec3::ZERO,
            character: Character::new(roster, race.rules.difficulty, &mut random.form),
            random,
            navigator: Navigator::default(),
            last_seen: (0, Vec3::INFINITY),
            offset: 0.0,
            wanted_offset: 0.0,
            bent_at: 0,
            safe_speed: f32::INFINITY,
            pace: 1.0,
            tactician: Tactician::default(),
            mistake: None,
            stuck: StuckWatch::default(),
            is_stranded: false,
        }
    }

    /// The line ahead, with the planned speed at each point in track units a second.
    pub fn plan(&self) -> impl Iterator<Item = (Vec3, f32)> {
        let line = &self.navigator.line;
        line.nodes.iter().skip(line.at).map(|node| (node.point, node.speed))
    }

    /// From now on it makes no mistakes, always has the same form and always takes the best trail.
    /// Its laps then measure the car.
    pub fn steady(&mut self) {
        self.character.steady();
        self.random.routing = None;
    }

    /// Has it look again at what stands on the road.
    pub(crate) fn notice_blocks(&mut self) {
        self.navigator.line.unshape();
    }

    fn start_afresh(&mut self, cockpit: &Cockpit) {
        self.is_stranded = !self.navigator.find_line(cockpit, &self.character);
        self.offset = 0.0;
        self.wanted_offset = 0.0;
        self.stuck.take_new_line();
        self.replan(cockpit);
    }

    fn replan(&mut self, cockpit: &Cockpit) {
        let further = self.wanted_offset.abs() > self.offset.abs();
        let off_line = if further { self.wanted_offset } else { self.offset };
        self.character.find_form(cockpit.laps.times.len(), &mut self.random.form);
        self.navigator.plan(cockpit, &self.character, off_line, &mut self.random.routing);
    }

    /// The way back to the old line may lead through a post, or need less speed than was planned.
    fn bend_line_if_thrown(&mut self, cockpit: &Cockpit, place: Place) -> bool {
        let (node, velocity) = (self.navigator.line.ahead(0.0), cockpit.motion.velocity);
        let (along, across) = (velocity.dot(node.direction), velocity.dot(node.right()));
        let error = place.right + across * RECOVERY.thrown_seconds - self.offset;
        let is_thrown = error.abs() > RECOVERY.thrown[usize::from(self.offset != 0.0)]
            && along > RECOVERY.turning_speed.max(2.0 * across.abs())
            && cockpit.vehicle.wheels_down() > 1
            && !node.station.is_steep()
            && cockpit.race.steps >= self.bent_at + RECOVERY.bending_steps;
        if is_thrown {
            self.bent_at = cockpit.race.steps;
            self.navigator.line.bend_to(place.right, across / along);
            self.offset = 0.0;
            self.wanted_offset = 0.0;
            self.replan(cockpit);
        }
        is_thrown
    }

    /// Whether the car has come down, or been pushed, where its line cannot be reached.
    fn is_lost(&self, cockpit: &Cockpit) -> bool {
        let (motion, node) = (cockpit.motion, self.navigator.line.ahead(0.0));
        let apart = motion.position - node.point;
        let lift = node.station.up * 1.2;
        let is_cut_off = motion.velocity.length() < RECOVERY.turning_speed
            && cockpit.race.track.ground.is_walled_off(motion.position + lift, node.point + lift);
        cockpit.vehicle.wheels_down() > 1
            && (apart.length() > RECOVERY.lost[0]
                || apart.dot(node.station.up).abs() > RECOVERY.lost[1]
                || is_cut_off)
    }

    /// Whether the road ahead allows games: straight, whole and open to attacks.
    fn is_calm(&self, cockpit: &Cockpit) -> bool {
        let speed = cockpit.motion.forward_speed();
        let gentle =
            TACTICS.calm_cornering * cockpit.vehicle.cornering() / speed.squared().max(1.0);
        let is_calm = |node: &Node| {
            node.terms.allows_attacks
                && !node.is_flown
                && node.needed == 0.0
                && node.curvature.abs() < gentle
                && node.speed > TACTICS.paces[1] * speed
        };
        speed > TACTICS.least_speed
            && self.navigator.line.stretch(TACTICS.calm_seconds * speed).all(is_calm)
    }

    fn look_around(&mut self, cockpit: &Cockpit, place: Place, traffic: &[Sighting]) {
        let line = &self.navigator.line;
        let scene = Scene::new(line, cockpit, place, traffic);
        let is_calm = !scene.neighbours.is_empty() && self.is_calm(cockpit);
        let seconds = TRAFFIC.steps as f32 * STEP;
        let mut urge = self.tactician.think(
            seconds,
            &self.character.roster,
            &scene,
            is_calm,
            &mut self.random.tactics,
        );
        self.mistake = (self.mistake.filter(|mistake| cockpit.race.time() < mistake.ends))
            .or_else(|| Mistake::risk(line, cockpit, &self.character, &self.random));
        if let Some(mistake) = self.mistake {
            let offset = if mistake.side < 0.0 { scene.room.0 } else { scene.room.1 };
            urge = Urge { offset, intent: Intent::Mistake, ..Urge::NONE };
        }
        self.pace = urge.pace;
        if scene.speed > TRAFFIC.filing_speed && line.is_wall_ride_ahead() {
            // Beside the line, a road that twists throws a car about.
            self.wanted_offset = 0.0;
        } else if line.is_flight_near(scene.speed) {
            // A car that takes off on its way across the road flies off it.
            self.wanted_offset = self.offset.clamp(scene.room.0, scene.room.1);
        } else if urge.shoves {
            self.wanted_offset = urge.offset.clamp(scene.room.0, scene.room.1);
        } else {
            self.wanted_offset = scene.best_offset(urge.offset, self.wanted_offset);
        }
        // Too slow into a jump is worse than a nudge.
        let followed =
            if urge.shoves { f32::INFINITY } else { scene.safe_speed(self.wanted_offset) };
        let needed = line.ahead(0.0).needed;
        let must_slow = followed < TRAFFIC.dawdling * needed
            && (followed < TRAFFIC.steep_dawdling * needed || !line.is_steep_road_near());
        self.safe_speed = if must_slow { followed } else { followed.max(needed) };

        let [aside, range] = TRAFFIC.passing;
        let is_passing = self.wanted_offset.abs() > aside
            && scene.neighbours.iter().any(|other| (0.0..range).contains(&other.ahead));
        let is_pitting = || {
            cockpit.needs_pit() && line.stretch(PLAN.pit_approach).any(|node| node.station.in_pit)
        };
        self.intent = match urge.intent {
            Intent::Racing if is_pitting() => Intent::Pitting,
            Intent::Racing if self.safe_speed < scene.planned_speed.min(scene.speed + 2.0) => {
                Intent::Following
            }
            Intent::Racing if is_passing => Intent::Overtaking,
            Intent::Racing if scene.planned_speed < scene.speed - 1.0 => Intent::Braking,
            intent => intent,
        };
    }

    fn is_about_to_brake(&self, speed: f32) -> bool {
        let line = &self.navigator.line;
        line.ahead(0.0).needed == 0.0
            && line
                .stretch(PEDALS.lifting * speed.max(0.0))
                .any(|node| node.speed * self.pace < speed - PEDALS.cruising * PEDALS.band)
    }

    fn wanted_speed(&self, cockpit: &Cockpit, place: Place, steer: f32) -> f32 {
        let (line, motion) = (&self.navigator.line, cockpit.motion);
        let (node, speed) = (line.ahead(0.0), motion.forward_speed());
        let ahead = line.stretch(PEDALS.lead * speed.max(0.0));
        // What is planned past the lip of a jump says nothing about the ramp.
        let planned = ahead
            .take_while(|node| !node.station.is_gap())
            .map(|node| node.speed)
            .fold(node.speed, f32::min);
        let mut wanted = (planned * self.pace).min(self.safe_speed);
        if let Some(mistake) = self.mistake {
            wanted = wanted.min(mistake.speed);
        }
        if motion.forward().dot(node.direction) < RECOVERY.askew
            && cockpit.vehicle.wheels_down() > 0
        {
            wanted = wanted.min(RECOVERY.turning_speed);
        }
        if speed < RECOVERY.wary_of_walls * RECOVERY.turning_speed {
            wanted = wanted.min(speed_towards_wall(cockpit, 1.0));
        }
        // At full lock and still running wide, only less speed will turn the car.
        let wide = (self.offset - place.right) * steer - PEDALS.running_wide;
        if steer.abs() >= 1.0 && wide > 0.0 && speed > PEDALS.ploughing_speed {
            wanted = wanted.min((speed - PEDALS.wide_slowing * wide).max(node.needed.min(speed)));
        }
        wanted
    }

    pub(crate) fn drive(&mut self, cockpit: &Cockpit, traffic: &[Sighting]) -> Controls {
        let Cockpit { race, vehicle, motion, progress, .. } = *cockpit;
        // On the grid they take turns to survey the road, or the first step would bear it all.
        if race.time() < 0.0 && race.steps < cockpit.number as u64 {
            self.aim = motion.position;
            return Controls::default();
        }
        let (last_step, last_position) =
            std::mem::replace(&mut self.last_seen, (race.steps, motion.position));
        let was_moved = race.steps > last_step + 1 || last_position != motion.before.position;
        if was_moved {
            self.stuck = StuckWatch::from(progress.distance);
            self.start_afresh(cockpit);
        }
        // Each driver thinks on other steps, so that no step bears them all.
        let beat = race.steps + 5 * cockpit.number as u64;
        if beat.is_multiple_of(PLAN.steps) && !was_moved {
            self.navigator.line.follow(motion.position);
            if self.is_stranded || self.is_lost(cockpit) {
                self.start_afresh(cockpit)
            } else {
                self.replan(cockpit)
            }
        }
        let parked = traffic.iter().filter_map(|other| other.parked);
        if beat.is_multiple_of(TRAFFIC.steps) && self.navigator.notice_parked(parked) {
            // A slow car can still change what it was about to drive.
            if motion.velocity.length() < TRAFFIC.filing_speed {
                let right = self.navigator.line.follow(motion.position).right;
                self.navigator.line.bend_to(right, 0.0);
                (self.offset, self.wanted_offset) = (0.0, 0.0);
            }
            self.replan(cockpit);
        }
        let mut place = self.navigator.line.follow(motion.position);
        if beat.is_multiple_of(TRAFFIC.steps) && self.bend_line_if_thrown(cockpit, place) {
            place = self.navigator.line.follow(motion.position);
        }
        if race.time() < 0.0 {
            self.aim = motion.position;
            let [seconds, throttle] = PEDALS.revving;
            let throttle = if race.time() > -f64::from(seconds) { throttle } else { 0.0 };
            return Controls { throttle, ..default() };
        }
        if beat.is_multiple_of(TRAFFIC.steps) {
            self.look_around(cockpit, place, traffic);
        }

        let line = &self.navigator.line;
        let sidestep = TRAFFIC.sidestep * STEP;
        self.offset += (self.wanted_offset - self.offset).clamp(-sidestep, sidestep);
        let aimed = line.ahead(steering::aim_distance(motion.forward_speed().max(0.0)));
        self.aim = aimed.point + aimed.right() * self.offset;
        let steer = steering::steer(line, place, self.offset, vehicle, motion);
        let (throttle, brake) =
            pedals::pedals(self.wanted_speed(cockpit, place, steer), vehicle, motion);
        let throttle = if self.is_about_to_brake(motion.forward_speed()) { 0.0 } else { throttle };
        let racing = Controls { throttle, brake, steer, ..default() };
        match self.stuck.watch(line.travelled(), progress.distance, motion.velocity.length()) {
            Remedy::Respawn => Controls { respawn: true, ..default() },
            // A car that is still under way may see a way on in a moment.
            _ if self.is_stranded && motion.forward_speed() < RECOVERY.turning_speed => {
                Controls { respawn: true, ..default() }
            }
            Remedy::None => racing,
            Remedy::StartAfresh => {
                self.start_afresh(cockpit);
                Controls { brake: 1.0, ..default() }
            }
            Remedy::BeginReversing => {
                let nose = motion.point(Vec3::X * (vehicle.spec.hull.half_extents.x + 2.0));
                let is_by_a_car = traffic.iter().any(|other| {
                    other.number != cockpit.number
                        && other.position.distance(nose) < TRAFFIC.car_length
                });
                if !is_by_a_car && throttle > 0.5 {
                    self.navigator.remember(nose);
                }
                self.back_out(cockpit, steer)
            }
            Remedy::Reverse => self.back_out(cockpit, steer),
        }
    }

    fn back_out(&mut self, cockpit: &Cockpit, steer: f32) -> Controls {
        self.intent = Intent::Reversing;
        let [_, fastest, throttle] = RECOVERY.reversing;
        let (speed, allowed) = (cockpit.motion.forward_speed(), speed_towards_wall(cockpit, -1.0));
        if allowed == 0.0 && speed < 0.0 {
            self.stuck.stop_reversing();
        }
        let must_slow = speed > RECOVERY.standstill || -speed > allowed;
        Controls {
            throttle: if must_slow || -speed > fastest { 0.0 } else { throttle },
            brake: f32::from(must_slow),
            steer: -steer,
            reverse: true,
            ..default()
        }
    }
}

/// The most speed from which the car stops short of the wall ahead (`way` 1) or behind (−1).
fn speed_towards_wall(cockpit: &Cockpit, way: f32) -> f32 {
    let (motion, ground) = (cockpit.motion, &cockpit.race.track.ground);
    let distances = [-1.8, -0.9, 0.0, 0.9, 1.8].into_iter().filter_map(|right| {
        ground.cast_wall(motion.point(Vec3::new(0.0, 0.7, right)), motion.forward() * way, 30.0)
    });
    let room = distances.fold(f32::INFINITY, f32::min) - RECOVERY.wall_distance;
    (cockpit.vehicle.braking(1.0) * room.max(0.0)).sqrt()
}
