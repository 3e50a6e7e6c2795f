//! A wheel's suspension, tyre and brake. Every force is solved for the speed at the end of the step,
//! so no spring, grip or mass can make it unstable.

use bevy::prelude::*;
use podium_model::car::{Spec, WheelSpec};
use podium_model::track::{Ground, GroundHit};

use crate::chassis::{Axis, Chassis};
use crate::{Motion, STEP};

/// In newtons.
const STRONGEST_SPRING: f32 = 500_000.0;
/// The ray starts this far above the wheel, so that a hard landing cannot leave it under the road.
const RAY_LIFT: f32 = 2.0;
/// The slip angles at which a tyre gives three quarters of its grip. Stiffer at the rear keeps the
/// car straight at speed.
pub(crate) const FRONT_SLIP: f32 = 0.06;
const REAR_SLIP: f32 = 0.04;
/// How much of the side grip's square a spinning or locked wheel loses. More spins the car sooner.
const SLIDE_LOSS: f32 = 0.7;
/// Under this share of its load at rest, a tyre loses grip.
const LIGHT_LOAD: f32 = 0.15;
/// The shares of the centre of mass's height by which side and driving forces lever the body.
/// At the full height, POD's grips would tip a car over.
const ROLL_LEVER: f32 = 0.2;
const PITCH_LEVER: f32 = 0.6;

/// A wheel after the last step.
#[derive(Debug, Clone, Copy, Default)]
pub struct Wheel {
    /// Of its centre, over the car's origin.
    pub height: f32,
    /// Of its tread, in track units a second.
    pub tread_speed: f32,
    /// How far it has rolled, in radians.
    pub angle: f32,
    pub ground: Option<GroundHit>,
    /// What carries the car, in newtons.
    pub load: f32,
    /// What the tyre does to the car, in newtons and in the world's axes.
    pub force: Vec3,
    /// The shares of the side and the traction grip in use, to the right and forwards.
    pub grip_used: Vec2,
    /// How fast the tread slides over the road, in m/s.
    pub slide: f32,
    impulses: Impulses,
}

#[derive(Debug, Clone, Copy, Default)]
struct Impulses {
    spring: f32,
    stop: f32,
    side: f32,
    traction: f32,
}

/// What the car asks of a wheel, in newtons and radians.
pub(crate) struct Demand {
    pub drive: f32,
    pub brake: f32,
    pub steer: f32,
    /// The share of its side grip that it may use.
    pub side_share: f32,
}

/// A wheel on the road or about to land, for the length of one step. All in track units.
pub(crate) struct Contact {
    ground: GroundHit,
    up: Axis,
    side: Axis,
    forward: Axis,
    height: f32,
    gap_to_stop: f32,
    spring_push: f32,
    spring_drag: f32,
    strongest_spring: f32,
    side_limit: f32,
    side_softness: f32,
    traction_limit: f32,
    brake_limit: f32,
    rolling_mass: f32,
    /// The tread's speed if neither road nor brake held it.
    free_speed: f32,
    tread_speed: f32,
    impulses: Impulses,
}

impl Wheel {
    pub(crate) fn at_rest(spec: &WheelSpec) -> Self {
        Self { height: spec.rest.clamp(spec.travel_min, spec.travel_max), ..default() }
    }

    pub(crate) fn stop_impulse(&self) -> f32 {
        self.impulses.stop
    }

    pub(crate) fn touch(
        &self,
        car: &Spec,
        spec: &WheelSpec,
        demand: &Demand,
        motion: &Motion,
        chassis: &Chassis,
        ground: &Ground,
    ) -> Option<Contact> {
        let (car_up, lift) = (motion.up(), RAY_LIFT + spec.travel_max.max(0.0));
        let reach = lift - spec.travel_min + spec.radius + motion.velocity.length() * STEP;
        let origin = motion.point(spec.mount) + car_up * lift;
        let hit = ground
            .cast_floor(origin, -car_up, reach)
            .filter(|hit| hit.normal.y > 0.0 && hit.normal.dot(car_up) > 0.3)?;
        let height = lift - hit.distance + spec.radius;

        let heading = motion.rotation * Vec3::new(demand.steer.cos(), 0.0, demand.steer.sin());
        let ahead = heading.reject_from_normalized(hit.normal).normalize_or(heading);
        let drop = (chassis.centre_of_mass - hit.point).dot(hit.normal);
        let levered = |share: f32, base: f32, grip: f32| {
            hit.point + hit.normal * (drop - (drop * share).min(0.5 * base.abs() / grip.max(0.1)))
        };
        let side = chassis
            .axis(levered(ROLL_LEVER, spec.mount.z, spec.side_grip), ahead.cross(hit.normal));
        let forward = chassis.axis(levered(PITCH_LEVER, spec.mount.x, spec.traction_grip), ahead);

        let per_newton = car.step_scale * STEP;
        let touches = f32::from(height >= spec.travel_min);
        let quarter = car.weight() / 4.0;
        let hold = touches
            * (self.load / (LIGHT_LOAD * quarter)).min(1.0)
            * hit.grip
            * quarter
            * per_newton;
        let side_limit = spec.side_grip * demand.side_share * hold;
        // The side force is its limit × tanh(slip angle / knee), taken as a line through that point.
        let knee_speed =
            if spec.is_front { FRONT_SLIP } else { REAR_SLIP } * chassis.speed(&forward).abs();
        let slip = chassis.speed(&side).abs().max(1e-4 * knee_speed).max(1e-6);
        Some(Contact {
            ground: hit,
            up: chassis.axis(hit.point, hit.normal),
            side,
            forward,
            height,
            gap_to_stop: spec.travel_max - height,
            spring_push: touches * spec.spring * (height - spec.rest) * per_newton,
            spring_drag: touches * (spec.damper + spec.spring * STEP) * per_newton,
            strongest_spring: STRONGEST_SPRING * per_newton,
            side_limit,
            side_softness: slip / (slip / knee_speed.max(1e-9)).tanh() / side_limit.max(1e-6),
            traction_limit: spec.traction_grip * hold,
            brake_limit: demand.brake * per_newton,
            rolling_mass: spec.rolling_mass,
            free_speed: self.tread_speed + demand.drive * per_newton / spec.rolling_mass,
            tread_speed: self.tread_speed,
            impulses: Impulses::default(),
        })
    }

    /// Takes over the outcome of a step. `fastest` is the tread's speed at the engine's limit.
    pub(crate) fn settle(
        &mut self,
        car: &Spec,
        spec: &WheelSpec,
        demand: &Demand,
        contact: Option<&Contact>,
        chassis: &Chassis,
        fastest: f32,
    ) {
        let per_newton = car.step_scale * STEP;
        let road_speed = contact.map_or(0.0, |contact| chassis.speed(&contact.forward));
        let unhindered = || {
            let driven = self.tread_speed + demand.drive * per_newton / spec.rolling_mass;
            driven
                .abs()
                .min((driven.abs() - demand.brake * per_newton / spec.rolling_mass).max(0.0))
                .copysign(driven)
        };
        let limit = if demand.drive == 0.0 { f32::INFINITY } else { fastest.max(road_speed.abs()) };
        let tread_speed =
            contact.map_or_else(unhindered, |contact| contact.tread_speed).clamp(-limit, limit);
        let angle = (self.angle + tread_speed * STEP / spec.radius) % std::f32::consts::TAU;
        let hanging = Self::at_rest(spec).height;
        *self = Self { height: self.height.lerp(hanging, 0.2), tread_speed, angle, ..default() };
        let Some(contact) = contact.filter(|contact| contact.height >= spec.travel_min) else {
            return;
        };
        let impulses = contact.impulses;
        let share = |impulse: f32, limit: f32| if limit > 0.0 { impulse / limit } else { 0.0 };
        let side_slide =
            (chassis.speed(&contact.side).abs() - 1.5 * FRONT_SLIP * road_speed.abs()).max(0.0);
        self.impulses = impulses;
        self.ground = Some(contact.ground);
        self.height = contact.height.clamp(hanging, spec.travel_max);
        self.load = (impulses.spring + impulses.stop) / per_newton;
        self.force = (contact.side.direction * impulses.side
            + contact.forward.direction * impulses.traction)
            / per_newton;
        self.grip_used = Vec2::new(
            share(impulses.side, contact.side_limit),
            share(impulses.traction, contact.traction_limit),
        );
        self.slide = side_slide.hypot(tread_speed - road_speed) / car.step_scale;
    }
}

impl Contact {
    pub fn ground(&self) -> &GroundHit {
        &self.ground
    }

    /// Begins with the last step's impulses, without which a car would creep on a slope.
    pub fn resume(&mut self, wheel: &Wheel, chassis: &mut Chassis) {
        let last = wheel.impulses;
        chassis.push(&self.up, &mut self.impulses.spring, last.spring);
        chassis.push(&self.side, &mut self.impulses.side, last.side);
        chassis.push(&self.forward, &mut self.impulses.traction, last.traction);
    }

    /// One round of bringing this wheel's impulses in line with the others'.
    pub fn solve(&mut self, chassis: &mut Chassis) {
        self.solve_suspension(chassis);
        self.solve_traction(chassis);
        self.solve_side(chassis);
    }

    fn solve_suspension(&mut self, chassis: &mut Chassis) {
        let applied = self.impulses.spring;
        let missing = self.spring_push - self.spring_drag * chassis.speed(&self.up) - applied;
        let wanted = applied + missing / (1.0 + self.spring_drag * self.up.give);
        chassis.push(&self.up, &mut self.impulses.spring, wanted.clamp(0.0, self.strongest_spring));
        chassis.stop_at(&self.up, &mut self.impulses.stop, self.gap_to_stop);
    }

    /// Tries the wheel held still, and lets it turn if that is more than the brake can do.
    fn solve_traction(&mut self, chassis: &mut Chassis) {
        let (give, limit) = (self.forward.give, self.traction_limit);
        let road_speed = chassis.speed(&self.forward) - give * self.impulses.traction;
        let when_held = (-road_speed / give).clamp(-limit, limit);
        let brake = (when_held - self.rolling_mass * self.free_speed)
            .clamp(-self.brake_limit, self.brake_limit);
        let braked_speed = self.free_speed + brake / self.rolling_mass;
        let traction =
            ((braked_speed - road_speed) / (give + 1.0 / self.rolling_mass)).clamp(-limit, limit);
        self.tread_speed = braked_speed - traction / self.rolling_mass;
        chassis.push(&self.forward, &mut self.impulses.traction, traction);
    }

    fn solve_side(&mut self, chassis: &mut Chassis) {
        let traction_used = self.impulses.traction / self.traction_limit.max(1e-6);
        let limit = self.side_limit * (1.0 - SLIDE_LOSS * traction_used.powi(2).min(1.0)).sqrt();
        let applied = self.impulses.side;
        let wanted = applied
            - (chassis.speed(&self.side) + self.side_softness * applied)
                / (self.side.give + self.side_softness);
        chassis.push(&self.side, &mut self.impulses.side, wanted.clamp(-limit, limit));
    }
}
