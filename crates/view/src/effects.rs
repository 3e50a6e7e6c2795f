//! What cars leave behind: skid marks, smoke, dust and sparks. They go by the race's clock, so they
//! pause and slow with it.

use std::collections::{HashMap, VecDeque};

use bevy::prelude::*;
use podium_race::{Race, RaceEvent, RaceNews};
use podium_vehicle::{Damage, Impacts, Motion, STEP, Vehicle};

use crate::marks::Marks;
use crate::roots::Scenery;
use crate::sprites::{Blend, Sprites};
use crate::stage::Stage;

const MAX_PARTICLES: usize = 500;
const STEPS_PER_MARK: u64 = 4;
/// A race that jumps further than this, as a replay may, leaves its effects behind.
const MAX_STEPS: u64 = 300;
/// A tread that slides faster than this, in m/s, marks the road.
const SKID: f32 = 2.0;
/// A zone that is worn more than these smokes, and then sparks.
const SMOKES: f32 = 0.3;
const SPARKS: f32 = 0.6;
/// The grips of dust, dirt and grass.
const LOOSE: std::ops::RangeInclusive<f32> = 0.7..=0.9;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Smoke,
    Soot,
    Dust,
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
    marks: Marks,
    /// Where each sliding wheel's mark ends.
    mark_ends: HashMap<(Entity, usize), [Vec3; 2]>,
    particles: VecDeque<Particle>,
    random: fastrand::Rng,
    /// The step of the race that they have come to.
    steps: u64,
}

impl Default for Effects {
    fn default() -> Self {
        Self {
            marks: default(),
            mark_ends: default(),
            particles: default(),
            random: fastrand::Rng::with_seed(0),
            steps: 0,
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

    fn throw_sparks(&mut self, point: Vec3, car: &Motion, count: usize) {
        for _ in (0..count).filter(|_| car.velocity.length() > 12.0) {
            self.emit(Kind::Spark, point, car.velocity * 0.75, 18.0, 1.0);
        }
    }

    /// From the zones that are worn.
    fn smoulder(&mut self, vehicle: &Vehicle, motion: &Motion, damage: &Damage) {
        let hull = vehicle.spec.hull;
        for (zone, wear) in damage.0.into_iter().enumerate() {
            let side = if zone % 2 == 0 { 0.5 } else { -0.5 };
            let within = Vec3::new(0.7 * ((zone / 2) as f32 - 1.0), 0.9, side);
            let point = motion.point(hull.centre + hull.half_extents * within);
            if self.random.f32() < 1.2 * (wear - SMOKES) {
                self.emit(Kind::Soot, point, motion.velocity * 0.8, 4.0, 1.0);
            }
            if self.random.f32() < 0.4 * (wear - SPARKS) {
                self.throw_sparks(point, motion, 6);
            }
        }
    }

    /// Loose ground flies up behind the rear wheels.
    fn raise_dust(&mut self, vehicle: &Vehicle, motion: &Motion) {
        let ground = vehicle.wheels[1 + 2 * self.random.usize(..2)].ground;
        if let Some(ground) = ground.filter(|own| LOOSE.contains(&own.grip)) {
            let strength = (motion.velocity.length() / 70.0).min(1.0);
            self.emit(
                Kind::Dust,
                ground.point + ground.normal * 0.4,
                motion.velocity * 0.6,
                6.0,
                strength,
            );
        }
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
            if let Some(before) = before.filter(|before| before[0].distance(ends[0]) < 25.0) {
                self.marks.add([before[0], before[1], ends[1], ends[0]], strength);
            }
            self.mark_ends.insert((car, number), ends);
            if self.random.f32() < 0.6 * strength {
                self.emit(
                    Kind::Smoke,
                    ground.point + ground.normal * 0.4,
                    motion.velocity * 0.55,
                    5.0,
                    strength,
                );
            }
        }
    }
}

pub(crate) fn plugin(app: &mut App) {
    let systems = (
        advance.in_set(Stage::Place),
        draw_marks.in_set(Stage::Marks),
        draw_particles.in_set(Stage::Air),
    );
    app.init_resource::<Effects>().add_systems(Update, systems.run_if(resource_exists::<Scenery>));
}

fn advance(
    race: Res<Race>,
    cars: Query<(Entity, &Vehicle, &Motion, &Impacts, &Damage)>,
    mut news: MessageReader<RaceNews>,
    mut effects: ResMut<Effects>,
) {
    if race.is_added() || !(effects.steps..effects.steps + MAX_STEPS).contains(&race.steps) {
        *effects = Effects { steps: race.steps, ..default() };
        news.clear();
    }
    let before = std::mem::replace(&mut effects.steps, race.steps);
    let seconds = (race.steps - before) as f32 * STEP;
    effects.particles.retain_mut(|particle| {
        let (life, drag, lift) =
            if particle.kind == Kind::Spark { (0.45, 1.5, -45.0) } else { (0.9, 3.5, 7.0) };
        particle.velocity =
            (particle.velocity + Vec3::Y * lift * seconds) * ops::exp(-drag * seconds);
        particle.position += particle.velocity * seconds;
        particle.age += seconds / life;
        particle.age < 1.0
    });
    if race.steps / STEPS_PER_MARK > before / STEPS_PER_MARK {
        for (car, vehicle, motion, impacts, damage) in &cars {
            effects.skid(car, vehicle, motion);
            effects.smoulder(vehicle, motion, damage);
            effects.raise_dust(vehicle, motion);
            if let Some(point) = impacts.touch {
                effects.throw_sparks(
                    motion.point(point.with_y(0.3)),
                    motion,
                    STEPS_PER_MARK as usize,
                );
            }
        }
    }
    for news in news.read() {
        if let (RaceEvent::Hit { speed, point }, Ok((_, _, motion, ..))) =
            (news.what, cars.get(news.car))
            && speed > 2.0
        {
            effects.throw_sparks(point, motion, speed.min(20.0) as usize);
        }
    }
    let old_particles = effects.particles.len().saturating_sub(MAX_PARTICLES);
    effects.particles.drain(..old_particles);
}

fn draw_marks(effects: Res<Effects>, mut cameras: Query<&mut Sprites>) {
    for mut sprites in &mut cameras {
        effects.marks.draw(&mut sprites);
    }
}

fn draw_particles(effects: Res<Effects>, scenery: Res<Scenery>, mut cameras: Query<&mut Sprites>) {
    let air = scenery.environment.atmosphere;
    let smoke = air.fog_colour.lerp(Vec3::ONE, 0.6).powf(2.2) * air.ambient;
    for mut sprites in &mut cameras {
        for Particle { kind, position, velocity, age, strength } in &effects.particles {
            // Smoke on the lens would hide the road.
            let fade = (1.0 - age)
                * strength
                * ((position.distance(sprites.eye().translation) - 4.0) / 6.0).min(1.0);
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
                Kind::Dust => sprites.puff(
                    *position,
                    0.7 + 2.6 * age,
                    Blend::Cover(Vec3::new(0.5, 0.36, 0.2) * air.ambient, 0.3 * fade),
                ),
                Kind::Soot => sprites.puff(
                    *position,
                    0.6 + 2.2 * age,
                    Blend::Cover(Vec3::splat(0.01), 0.55 * fade),
                ),
            }
        }
    }
}
