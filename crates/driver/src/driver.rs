use bevy::prelude::*;
use podium_model::guesses;
use podium_model::track::{Opponent, Paths, TrailKind};
use podium_race::{Laps, Progress, Race, Racer};
use podium_vehicle::{Controls, Damage, Motion, STEP, Vehicle};

use crate::character::Character;
use crate::lanes::{Lanes, Station};
use crate::line::{Line, Place};
use crate::plan::{self, Abilities};
use crate::routing::{self, Wishes};
use crate::stuck::{Remedy, StuckWatch};
use crate::tactics::Tactician;
use crate::traffic::{self, Scene, Sighting};
use crate::{pedals, wheel};

/// Steps between two plans of the speed, and between two looks at the traffic.
const PLANNING_STEPS: u64 = 40;
const LOOKING_STEPS: u64 = 8;
/// Further than this from its line, a driver finds a new one.
const LOST: f32 = 40.0;
/// This far outside its line, it begins to slow down.
const RUNNING_WIDE: f32 = 1.0;
/// How fast it changes lane, in track units a second.
const SIDESTEP: f32 = 11.0;
/// The overall damage at which a stop pays.
const WORTH_A_STOP: f32 = 0.25;
/// Trails taken in one step at most, however short they are.
const MOST_TRAILS_AT_ONCE: usize = 200;

/// What a driver is doing, in words.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Intent {
    #[default]
    Waiting,
    Racing,
    Braking,
    Following,
    Overtaking,
    Defending,
    Shoving,
    Pushing,
    #[strum(to_string = "running wide")]
    Mistake,
    #[strum(to_string = "heading for the pits")]
    Pitting,
    #[strum(to_string = "backing out")]
    Reversing,
}

/// While a car has this, its [`Driver`] works its controls.
#[derive(Component)]
pub struct Autopilot;

#[derive(Component)]
pub struct Driver {
    pub intent: Intent,
    /// The point that it steers for.
    pub aim: Vec3,
    character: Character,
    random: fastrand::Rng,
    line: Line,
    last_trail: usize,
    /// The step on which it last drove, and where it was then.
    last_seen: (u64, Vec3),
    offset: f32,
    wanted_offset: f32,
    safe_speed: f32,
    pace: f32,
    tactician: Tactician,
    stuck: StuckWatch,
}

/// One car as its driver knows it.
struct Cockpit<'a> {
    race: &'a Race,
    paths: &'a Paths,
    lanes: &'a Lanes,
    number: usize,
    vehicle: &'a Vehicle,
    motion: &'a Motion,
    progress: &'a Progress,
    needs_pit: bool,
    is_damaged: bool,
}

/// Readies the present race's paths. Call it once, before any step.
pub fn prepare(world: &mut World) {
    let race = world.resource::<Race>();
    world.insert_resource(Lanes::new(race.course().paths(race.rules.difficulty).ok()));
}

impl Driver {
    pub fn new(race: &Race, number: usize, roster: Opponent) -> Self {
        let mut random = race.random_for(number, 1);
        Self {
            intent: Intent::Waiting,
            aim: Vec3::ZERO,
            character: Character::new(roster, race.rules.difficulty, &mut random),
            random,
            line: Line::default(),
            last_trail: 0,
            last_seen: (0, Vec3::INFINITY),
            offset: 0.0,
            wanted_offset: 0.0,
            safe_speed: f32::INFINITY,
            pace: 1.0,
            tactician: Tactician::default(),
            stuck: StuckWatch::default(),
        }
    }

    /// The line ahead, with the planned speed at each point in track units a second.
    pub fn plan(&self) -> impl Iterator<Item = (Vec3, f32)> {
        self.line.nodes.iter().skip(self.line.at).map(|node| (node.point, node.speed))
    }

    fn abilities(&self, cockpit: &Cockpit) -> Abilities {
        let (vehicle, spec) = (cockpit.vehicle, &cockpit.vehicle.spec);
        let top_speed = (spec.top_speed() * spec.step_scale).min(400.0);
        Abilities {
            top_speed,
            cruise: top_speed
                * self.character.pace
                * if self.character.pace > 0.98 { 1.2 } else { 1.0 },
            cornering: vehicle.cornering() * self.character.cornering,
            braking: [1.0, guesses::surface_grip(3)]
                .map(|grip| vehicle.braking(grip) * self.character.braking),
            gravity: spec.gravity * spec.step_scale,
            off_line: self.offset.abs().max(self.wanted_offset.abs()),
            stops_in_pit: cockpit.is_damaged,
        }
    }

    /// Begins a line where the car is, on the trail that goes the race's way there.
    fn find_line(&mut self, cockpit: &Cockpit) {
        let (track, position) = (&cockpit.race.track, cockpit.motion.position);
        let direction = cockpit.progress.fix.map_or(cockpit.motion.forward(), |fix| fix.direction);
        self.last_trail = cockpit.paths.nearest_trail(position, direction).unwrap_or(0);
        self.line = Line::starting_at(Station::survey(track, position, direction));
        self.take_trail(cockpit);
        (self.offset, self.wanted_offset) = (0.0, 0.0);
        self.extend_and_plan(cockpit, 1);
    }

    fn take_trail(&mut self, cockpit: &Cockpit) {
        let (track, trail) = (&cockpit.race.track, self.last_trail);
        let allows_attacks =
            matches!(cockpit.paths.trails[trail].kind, TrailKind::Plain | TrailKind::SpeedLimit);
        self.line.append(
            track,
            cockpit.lanes.stations(track, cockpit.paths, trail),
            self.character.freedom,
            allows_attacks,
        );
    }

    /// The nodes before `smooth_up_to` have been smoothed already.
    fn extend_and_plan(&mut self, cockpit: &Cockpit, smooth_up_to: usize) {
        let abilities = self.abilities(cockpit);
        let wishes = Wishes { skill: self.character.roster.skill, pit: cockpit.needs_pit };
        for _ in 0..MOST_TRAILS_AT_ONCE {
            if self.line.length_ahead() >= abilities.horizon() {
                break;
            }
            self.last_trail = routing::next_trail(
                &cockpit.race.track,
                cockpit.paths,
                self.last_trail,
                &wishes,
                &mut self.random,
            );
            self.take_trail(cockpit);
        }
        if self.line.nodes.len() > smooth_up_to {
            self.line.smooth(smooth_up_to);
        }
        let from = self.line.at.saturating_sub(2);
        plan::plan(&mut self.line.nodes.make_contiguous()[from..], &abilities);
    }

    fn look_around(&mut self, cockpit: &Cockpit, place: Place, traffic: &[Sighting]) {
        let (motion, speed) = (cockpit.motion, cockpit.motion.forward_speed());
        let own = Sighting {
            number: cockpit.number,
            position: motion.position,
            velocity: motion.velocity,
        };
        // Room further on counts for less, because there is time to move over.
        let room = self.line.stretch(12.0 + speed).enumerate().fold(
            (-30.0_f32, 30.0_f32),
            |room, (index, node)| {
                let slack = (index as f32 - 4.0).max(0.0) * 0.35;
                (room.0.max(node.room().0 - slack), room.1.min(node.room().1 + slack))
            },
        );
        let neighbours = traffic::neighbours(&self.line, &own, place, traffic);
        let scene = Scene {
            neighbours,
            own_right: place.right,
            speed,
            wish: self.line.ahead(0.0).speed,
            room,
            braking: cockpit.vehicle.braking(1.0),
        };

        let gentle = 0.35 * cockpit.vehicle.cornering() / speed.powi(2).max(1.0);
        let is_calm = |node: &crate::line::Node| {
            node.allows_attacks
                && !node.station.is_gap()
                && node.curvature.abs() < gentle
                && node.speed > 0.95 * speed
        };
        let is_safe = speed > 30.0 && self.line.stretch(1.8 * speed).all(is_calm);
        let urge = self.tactician.think(
            LOOKING_STEPS as f32 * STEP,
            &self.character.roster,
            &scene,
            is_safe,
            &mut self.random,
        );
        self.pace = urge.pace;
        (self.wanted_offset, self.safe_speed) = if urge.shoves {
            (urge.offset.clamp(room.0, room.1), f32::INFINITY)
        } else {
            let offset = scene.best_offset(urge.offset, self.wanted_offset);
            (offset, scene.safe_speed(offset))
        };
        // Too slow into a jump is worse than a nudge.
        if self.line.is_gap_near(speed) {
            self.safe_speed = self.safe_speed.max(speed);
        }
        let is_passing = self.wanted_offset.abs() > 1.5
            && scene.neighbours.iter().any(|other| (0.0..60.0).contains(&other.ahead));
        self.intent = match urge.intent {
            Intent::Racing
                if cockpit.needs_pit
                    && self.line.stretch(600.0).any(|node| node.station.in_pit) =>
            {
                Intent::Pitting
            }
            Intent::Racing if self.safe_speed < scene.wish.min(speed + 2.0) => Intent::Following,
            Intent::Racing if is_passing => Intent::Overtaking,
            Intent::Racing if scene.wish < speed - 1.0 => Intent::Braking,
            intent => intent,
        };
    }

    fn wanted_speed(&self, motion: &Motion, place: Place, steer: f32) -> f32 {
        let (node, speed) = (self.line.ahead(0.0), motion.forward_speed());
        let planned = node.speed.min(self.line.ahead(6.0 + 0.08 * speed.max(0.0)).speed);
        let mut wanted = (planned * self.pace).min(self.safe_speed);
        // Facing well away from the line, it turns round slowly.
        if motion.forward().dot(node.direction) < 0.5 {
            wanted = wanted.min(16.0);
        }
        // At full lock and still running wide, only less speed will turn the car.
        let wide = (self.offset - place.right) * steer - RUNNING_WIDE;
        let is_ploughing = steer.abs() >= 1.0 && wide > 0.0 && speed > 30.0;
        if is_ploughing && !self.line.is_gap_near(speed) {
            wanted = wanted.min(speed - 2.0 * wide);
        }
        wanted
    }

    fn drive(&mut self, cockpit: &Cockpit, traffic: &[Sighting]) -> Controls {
        let Cockpit { race, vehicle, motion, .. } = *cockpit;
        let (last_step, last_position) =
            std::mem::replace(&mut self.last_seen, (race.steps, motion.position));
        let was_moved = race.steps > last_step + 1 || last_position != motion.before.position;
        if was_moved {
            self.stuck = StuckWatch::from(cockpit.progress.distance as f32);
            self.find_line(cockpit);
        }
        let mut place = self.line.follow(motion.position);
        let beat = race.steps + 5 * cockpit.number as u64;
        if beat.is_multiple_of(PLANNING_STEPS) {
            if vehicle.wheels_down() > 0
                && self.line.ahead(0.0).point.distance(motion.position) > LOST
            {
                self.find_line(cockpit);
                place = self.line.follow(motion.position);
            }
            self.extend_and_plan(cockpit, self.line.nodes.len());
        }
        if race.time() < 0.0 {
            self.aim = motion.position;
            return Controls { throttle: if race.time() > -1.5 { 0.7 } else { 0.0 }, ..default() };
        }
        if beat.is_multiple_of(LOOKING_STEPS) {
            self.look_around(cockpit, place, traffic);
        }

        let speed = motion.forward_speed();
        self.offset += (self.wanted_offset - self.offset).clamp(-SIDESTEP * STEP, SIDESTEP * STEP);
        let aimed = self.line.ahead(wheel::aim_distance(speed.max(0.0)));
        self.aim = aimed.point + aimed.right() * self.offset;
        let steer = wheel::steer(&self.line, place, self.offset, vehicle, motion);
        let (throttle, brake) =
            pedals::pedals(self.wanted_speed(motion, place, steer), vehicle, motion);
        match self.stuck.watch(cockpit.progress.distance as f32, motion.velocity.length()) {
            Remedy::None => Controls { throttle, brake, steer, ..default() },
            Remedy::Respawn => Controls { respawn: true, ..default() },
            Remedy::Reverse => {
                self.intent = Intent::Reversing;
                let rolling_forwards = speed > 2.0;
                Controls {
                    throttle: f32::from(!rolling_forwards && speed > -12.0) * 0.6,
                    brake: f32::from(rolling_forwards),
                    steer: -steer,
                    reverse: true,
                    ..default()
                }
            }
        }
    }
}

pub(crate) fn drive(
    race: Res<Race>,
    lanes: Res<Lanes>,
    all: Query<(&Racer, &Motion)>,
    mut cars: Query<
        (&mut Driver, &mut Controls, &Racer, &Vehicle, &Motion, &Progress, &Laps, &Damage),
        With<Autopilot>,
    >,
) {
    let Ok(paths) = race.course().paths(race.rules.difficulty) else { return };
    let mut traffic: Vec<_> = all
        .iter()
        .map(|(racer, motion)| Sighting {
            number: racer.number,
            position: motion.position,
            velocity: motion.velocity,
        })
        .collect();
    traffic.sort_by_key(|car| car.number);
    let lap = race.course().route.as_ref().map_or(0.0, |route| f64::from(route.length));
    for (mut driver, mut controls, racer, vehicle, motion, progress, laps, damage) in &mut cars {
        let has_far_to_go =
            laps.finished.is_none() && progress.distance < lap * (f64::from(race.rules.laps) - 0.8);
        let needs_pit = has_far_to_go && damage.overall() > WORTH_A_STOP;
        let is_damaged = has_far_to_go
            && damage.overall()
                > if motion.velocity.length() < podium_race::PIT_SPEED {
                    0.01
                } else {
                    WORTH_A_STOP
                };
        let cockpit = Cockpit {
            race: &race,
            paths,
            lanes: &lanes,
            number: racer.number,
            vehicle,
            motion,
            progress,
            needs_pit,
            is_damaged,
        };
        *controls = driver.drive(&cockpit, &traffic);
    }
}
