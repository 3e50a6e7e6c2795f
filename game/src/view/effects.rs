//! Skid marks, tyre smoke and sparks. They advance with the race's steps, so they pause and slow with it.

use std::collections::{HashMap, VecDeque};

use bevy::prelude::*;
use podium_race::Race;
use podium_vehicle::{Damage, Impacts, Motion, RaceStep, STEP, StepPhase, Vehicle};

use super::sprites::{Blend, Sprites};
use super::{Rig, Stage};
use crate::session::Session;

const MOST_MARKS: usize = 1500;
const MOST_PARTICLES: usize = 500;
const STEPS_PER_MARK: u64 = 4;
/// A tread that slides faster than this, in m/s, marks the road.
const SKID: f32 = 2.0;
const VISIBLE_FROM: f32 = 300.0;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Smoke,
    Soot,
    Spark,
}

struct Particle {
    kind: Kind,
    position: Vec3,
    velocity: Vec3,
    /// From 0 to 1.
    age: f32,
    strength: f32,
}

#[derive(Resource)]
struct Effects {
    /// Each with its darkness.
    marks: VecDeque<([Vec3; 4], f32)>,
    /// Where each sliding wheel's mark ends.
    mark_ends: HashMap<(Entity, usize), [Vec3; 2]>,
    particles: VecDeque<Particle>,
    random: fastrand::Rng,
}

impl Default for Effects {
    fn default() -> Self {
        Self {
            marks: default(),
            mark_ends: default(),
            particles: default(),
            random: fastrand::Rng::with_seed(0),
        }
    }
}

impl Effects {
    fn emit(&mut self, kind: Kind, position: Vec3, velocity: Vec3, scatter: f32, strength: f32) {
        let kick = Vec3::from_array([-0.5, 0.0, -0.5].map(|least| least + self.random.f32()));
        self.particles.push_back(Particle {
            kind,
            position,
            velocity: velocity + kick * scatter,
            age: 0.0,
            strength,
        });
    }

    fn skid(&mut self, car: Entity, vehicle: &Vehicle, motion: &Motion) {
        for (number, wheel) in vehicle.wheels.iter().enumerate() {
            let before = self.mark_ends.remove(&(car, number));
            let Some(ground) = wheel.ground.filter(|_| wheel.slide > SKID) else { continue };
            let strength = ((wheel.slide - SKID) / 8.0 + 0.3).min(1.0);
            let ends = [-0.32, 0.32].map(|side| {
                ground.point
                    + ground.normal * 0.05
                    + motion.right().reject_from_normalized(ground.normal) * side
            });
            self.marks.extend(
                before
                    .filter(|before| before[0].distance(ends[0]) < 10.0)
                    .map(|before| ([before[0], before[1], ends[1], ends[0]], strength)),
            );
            self.mark_ends.insert((car, number), ends);
            if self.random.f32() < 0.6 * strength {
                self.emit(
                    Kind::Smoke,
                    ground.point + Vec3::Y * 0.4,
                    motion.velocity * 0.55,
                    5.0,
                    strength,
                );
            }
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    let clear = |mut effects: ResMut<Effects>| *effects = default();
    app.init_resource::<Effects>()
        .add_systems(RaceStep, advance.after(StepPhase::Judge))
        .add_systems(
            Update,
            (
                clear.in_set(Stage::Spawn).run_if(resource_added::<Session>),
                draw_marks.in_set(Stage::Marks),
                draw_particles.in_set(Stage::Air),
            ),
        );
}

fn advance(
    race: Res<Race>,
    cars: Query<(Entity, &Vehicle, &Motion, &Impacts, &Damage)>,
    mut effects: ResMut<Effects>,
) {
    effects.particles.retain_mut(|particle| {
        let (seconds, drag, lift) =
            if particle.kind == Kind::Spark { (0.45, 1.5, -45.0) } else { (0.9, 3.5, 7.0) };
        particle.velocity += (Vec3::Y * lift - particle.velocity * drag) * STEP;
        particle.position += particle.velocity * STEP;
        particle.age += STEP / seconds;
        particle.age < 1.0
    });
    for (car, vehicle, motion, impacts, damage) in &cars {
        if race.steps.is_multiple_of(STEPS_PER_MARK) {
            effects.skid(car, vehicle, motion);
            if effects.random.f32() < 2.0 * (damage.overall() - 0.35) {
                effects.emit(
                    Kind::Soot,
                    motion.point(Vec3::new(-2.0, 0.9, 0.0)),
                    motion.velocity * 0.6,
                    4.0,
                    1.0,
                );
            }
        }
        let scrape = impacts
            .touch
            .filter(|_| motion.velocity.length() > 12.0)
            .map(|point| point.with_y(0.3));
        if let Some(point) =
            scrape.or((vehicle.landing() > 2.0).then_some(Vec3::new(-2.0, -0.2, 0.0)))
        {
            let count = 1 + impacts.hardest().max(vehicle.landing()).min(20.0) as usize;
            (0..count).for_each(|_| {
                effects.emit(Kind::Spark, motion.point(point), motion.velocity * 0.75, 18.0, 1.0)
            });
        }
    }
    let excess = (
        effects.marks.len().saturating_sub(MOST_MARKS),
        effects.particles.len().saturating_sub(MOST_PARTICLES),
    );
    effects.marks.drain(..excess.0);
    effects.particles.drain(..excess.1);
}

fn draw_marks(effects: Res<Effects>, rig: Res<Rig>, mut sprites: ResMut<Sprites>) {
    for (corners, darkness) in &effects.marks {
        let nearness = 1.0 - corners[0].distance(rig.eye.translation) / VISIBLE_FROM;
        if nearness > 0.0 {
            sprites.flat(*corners, Blend::Cover(Vec3::ZERO, 0.6 * darkness * nearness));
        }
    }
}

fn draw_particles(
    effects: Res<Effects>,
    rig: Res<Rig>,
    session: Res<Session>,
    mut sprites: ResMut<Sprites>,
) {
    let air = session.environment.atmosphere;
    let smoke = air.fog_colour.lerp(Vec3::ONE, 0.6).powf(2.2) * air.ambient;
    for Particle { kind, position, velocity, age, strength } in &effects.particles {
        // Smoke on the lens would hide the road.
        let fade = (1.0 - age)
            * strength
            * ((position.distance(rig.eye.translation) - 4.0) / 6.0).min(1.0);
        match kind {
            _ if fade <= 0.0 => {}
            Kind::Spark => sprites.streak(
                *position,
                *position - velocity * 0.03,
                0.045,
                Blend::Glow(Vec3::new(3.0, 1.5 - age, 0.3) * fade),
            ),
            Kind::Smoke => {
                sprites.puff(*position, 0.8 + 2.8 * age, Blend::Cover(smoke, 0.25 * fade))
            }
            Kind::Soot => sprites.puff(
                *position,
                0.6 + 2.2 * age,
                Blend::Cover(Vec3::splat(0.01), 0.55 * fade),
            ),
        }
    }
}
