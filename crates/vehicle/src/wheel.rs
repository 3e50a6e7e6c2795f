//! A wheel's suspension, tyre and brake. Every force is solved for the speed at the end of the step,
//! so no spring, grip or mass can make it unstable.

use std::f32::consts::TAU;

use bevy::prelude::*;
use podium_model::Powers;
use podium_model::car::{Spec, WheelSpec};
use podium_model::track::{Ground, GroundHit};

use crate::chassis::{Axis, Chassis};
use crate::tuning::{ROAD_HOLDING, SUSPENSION, TYRES};
use crate::{Motion, STEP, STEP_RATE, holding};

/// A wheel after the last step.
#[derive(Debug, Clone, Copy, Default)]
pub struct Wheel {
    /// Of its centre, over the car's origin.
    pub height: f32,
    /// Of its tread, in track units a second.
    pub tread_speed: f32,
    /// How far it has rolled, in radians.
    pub angle: f32,
    /// `None` in the air.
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
    /// The normal of the last road that it touched, or zero.
    pub(crate) last_road: Vec3,
    /// The square of the speed that the last creases may still take, and that is to be given back.
    pub(crate) crease_credit: f32,
}

#[derive(Debug, Clone, Copy, Default)]
struct Impulses {
    spring: f32,
    stop: f32,
    side: f32,
    traction: f32,
}

/// What the car asks of a wheel, in newtons.
pub(crate) struct Demand {
    pub drive: f32,
    pub brake: f32,
    /// Forwards and to the right, of length 1.
    pub steer: Vec2,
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
    /// Those of the solver's divisors, which it would otherwise wait for in every round.
    inverses: Inverses,
    traction_limit: f32,
    brake_limit: f32,
    rolling_mass: f32,
    /// The tread's speed if neither road nor brake held it.
    free_speed: f32,
    tread_speed: f32,
    impulses: Impulses,
}

#[derive(Default)]
struct Inverses {
    spring: f32,
    up: f32,
    forward: f32,
    rolling_mass: f32,
    rolling: f32,
    traction_limit: f32,
    side: f32,
}

impl Wheel {
    pub(crate) fn at_rest(spec: &WheelSpec) -> Self {
        Self { height: spec.rest.clamp(spec.travel_min, spec.travel_max), ..default() }
    }

    pub(crate) fn stop_impulse(&self) -> f32 {
        self.impulses.stop
    }

    pub(crate) fn follow(&mut self, spec: &WheelSpec, ground: &Ground, motion: &Motion) {
        let lift = SUSPENSION.ray_lift;
        let reach = lift - spec.travel_min + spec.radius;
        self.ground =
            ground.cast_floor(motion.point(spec.mount + Vec3::Y * lift), -motion.up(), reach);
        self.height = self.ground.map_or(Self::at_rest(spec).height, |hit| {
            (lift - hit.distance + spec.radius).min(spec.travel_max)
        });
        self.last_road = self.ground.map_or(self.last_road, |hit| hit.normal);
        self.angle = self.rolled(motion.forward_speed(), spec);
    }

    fn rolled(&self, tread_speed: f32, spec: &WheelSpec) -> f32 {
        let angle = self.angle + tread_speed * STEP / spec.radius;
        // A remainder is slow, and most steps need none.
        if angle.abs() < TAU { angle } else { angle % TAU }
    }

    /// Notes the face that it has come onto.
    pub(crate) fn roll_onto(&mut self, contact: &Contact, velocity: Vec3) {
        let road = contact.ground.normal;
        self.crease_credit += holding::crease_loss(self.last_road, road, velocity);
        self.last_road = road;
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
        let (car_up, lift) =
            (chassis.rotation.y_axis, SUSPENSION.ray_lift + spec.travel_max.max(0.0));
        let reach = lift - spec.travel_min + spec.radius + motion.velocity.length() * STEP;
        let origin = motion.position + chassis.rotation * (spec.mount + Vec3::Y * lift);
        let hit = ground.cast_wheel(origin, (-car_up).into(), reach, motion.velocity)?;
        let (point, normal) = (Vec3A::from(hit.point), Vec3A::from(hit.normal));
        let facing = Some(normal.dot(car_up)).filter(|&own| own > SUSPENSION.least_facing)?;
        let height = lift - hit.distance + spec.radius;

        let heading =
            chassis.rotation.x_axis * demand.steer.x + chassis.rotation.z_axis * demand.steer.y;
        let ahead = heading.reject_from_normalized(normal).normalize_or(heading);
        let drop = (chassis.centre_of_mass - point).dot(normal);
        let levered = |share: f32, base: f32, grip: f32| {
            point + normal * (drop - (drop * share).min(0.5 * base.abs() / grip.max(0.1)))
        };
        let side = chassis
            .axis(levered(TYRES.roll_lever, spec.mount.z, spec.side_grip), ahead.cross(normal));
        let forward =
            chassis.axis(levered(TYRES.pitch_lever, spec.mount.x, spec.traction_grip), ahead);

        let per_newton = car.step_scale * STEP;
        let touches = f32::from(height >= spec.travel_min);
        let quarter = car.weight() / 4.0;
        let hold = touches
            * (self.load / (TYRES.light_load * quarter)).min(1.0)
            * hit.grip
            * quarter
            * per_newton;
        let side_limit = spec.side_grip * demand.side_share * hold;
        // The side force is its limit × tanh(slip angle / knee), taken as a line through that point.
        let knee_speed = if spec.is_front { TYRES.front_slip } else { TYRES.rear_slip }
            * chassis.speed(&forward).abs();
        let slip = chassis.speed(&side).abs().max(1e-4 * knee_speed).max(1e-6);
        let contact = Contact {
            inverses: Inverses::default(),
            ground: hit,
            up: chassis.axis(point, normal),
            side,
            forward,
            height,
            gap_to_stop: (spec.travel_max - height) * facing,
            spring_push: touches * spec.spring * (height - spec.rest) * per_newton,
            spring_drag: touches * (spec.damper + spec.spring * STEP) * per_newton,
            strongest_spring: SUSPENSION.strongest_spring * per_newton,
            side_limit,
            side_softness: secant_speed(slip, knee_speed) / side_limit.max(1e-6),
            traction_limit: spec.traction_grip * hold,
            brake_limit: demand.brake * per_newton,
            rolling_mass: spec.rolling_mass,
            free_speed: self.tread_speed + demand.drive * per_newton / spec.rolling_mass,
            tread_speed: self.tread_speed,
            impulses: Impulses::default(),
        };
        Some(Contact { inverses: contact.inverses(), ..contact })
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
        let angle = self.rolled(tread_speed, spec);
        let hanging = Self::at_rest(spec).height;
        *self = Self {
            height: self.height.lerp(hanging, SUSPENSION.droop_rate),
            tread_speed,
            angle,
            last_road: self.last_road,
            crease_credit: self.crease_credit * (1.0 - STEP / ROAD_HOLDING.crease_seconds),
            ..default()
        };
        let Some(contact) = contact.filter(|contact| contact.height >= spec.travel_min) else {
            return;
        };
        let impulses = contact.impulses;
        let share = |impulse: f32, limit: f32| if limit > 0.0 { impulse / limit } else { 0.0 };
        let side_slide = (chassis.speed(&contact.side).abs()
            - TYRES.skid_slip * TYRES.front_slip * road_speed.abs())
        .max(0.0);
        self.impulses = impulses;
        self.ground = Some(contact.ground);
        self.height = contact.height.clamp(hanging, spec.travel_max);
        self.load = (impulses.spring + impulses.stop) / per_newton;
        self.force = (contact.tyre_impulse() / per_newton).into();
        self.grip_used = Vec2::new(
            share(impulses.side, contact.side_limit),
            share(impulses.traction, contact.traction_limit),
        );
        self.slide = Vec2::new(side_slide, tread_speed - road_speed).length() / car.step_scale;
    }
}

/// `slip / tanh(slip / knee)`, by its continued fraction, which takes a fifth of the time.
fn secant_speed(slip: f32, knee: f32) -> f32 {
    let square = (slip / knee.max(1e-9)).min(4.0).squared();
    let above = 10_395.0 + square * (4725.0 + square * (210.0 + square));
    (knee * above / (10_395.0 + square * (1260.0 + 21.0 * square))).max(slip)
}

impl Contact {
    fn inverses(&self) -> Inverses {
        Inverses {
            spring: (1.0 + self.spring_drag * self.up.give).recip(),
            up: self.up.give.recip(),
            forward: self.forward.give.recip(),
            rolling_mass: self.rolling_mass.recip(),
            rolling: (self.forward.give + self.rolling_mass.recip()).recip(),
            traction_limit: self.traction_limit.max(1e-6).recip(),
            side: (self.side.give + self.side_softness).recip(),
        }
    }

    pub fn ground(&self) -> &GroundHit {
        &self.ground
    }

    /// What its tyre has done to the car's momentum.
    pub fn tyre_impulse(&self) -> Vec3A {
        self.side.direction * self.impulses.side + self.forward.direction * self.impulses.traction
    }

    /// Along which the body must be lifted for the wheel to be back at its stop, and how far.
    pub fn overshoot(&self) -> Option<(Axis, f32)> {
        let depth = -self.gap_to_stop - SUSPENSION.slack;
        (depth > 0.0).then_some((self.up, depth * SUSPENSION.lift_rate))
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
        let (Impulses { spring, stop, .. }, speed) = (self.impulses, chassis.speed(&self.up));
        let missing = self.spring_push - self.spring_drag * speed - spring;
        self.impulses.spring =
            (spring + missing * self.inverses.spring).clamp(0.0, self.strongest_spring);
        // The stop keeps the wheel from closing more than its gap in this step, and never bounces.
        let by_spring = self.impulses.spring - spring;
        let too_fast = -self.gap_to_stop.max(0.0) * STEP_RATE as f32 - speed;
        self.impulses.stop = (stop - by_spring + too_fast * self.inverses.up).max(0.0);
        chassis.apply(&self.up, by_spring + self.impulses.stop - stop);
    }

    /// Tries the wheel held still, and lets it turn if that is more than the brake can do.
    fn solve_traction(&mut self, chassis: &mut Chassis) {
        let (give, limit) = (self.forward.give, self.traction_limit);
        let road_speed = chassis.speed(&self.forward) - give * self.impulses.traction;
        let when_held = (-road_speed * self.inverses.forward).clamp(-limit, limit);
        let brake = (when_held - self.rolling_mass * self.free_speed)
            .clamp(-self.brake_limit, self.brake_limit);
        let braked_speed = self.free_speed + brake * self.inverses.rolling_mass;
        let traction = ((braked_speed - road_speed) * self.inverses.rolling).clamp(-limit, limit);
        self.tread_speed = braked_speed - traction * self.inverses.rolling_mass;
        chassis.push(&self.forward, &mut self.impulses.traction, traction);
    }

    fn solve_side(&mut self, chassis: &mut Chassis) {
        let traction_used = self.impulses.traction * self.inverses.traction_limit;
        let limit =
            self.side_limit * (1.0 - TYRES.slide_loss * traction_used.squared().min(1.0)).sqrt();
        let applied = self.impulses.side;
        let wanted = applied
            - (chassis.speed(&self.side) + self.side_softness * applied) * self.inverses.side;
        chassis.push(&self.side, &mut self.impulses.side, wanted.clamp(-limit, limit));
    }
}

#[cfg(test)]
mod test {
    use super::*;

    #[test]
    fn the_tyres_curve_is_tanh() {
        for slip in (1..2000).map(|step| step as f32 / 100.0) {
            assert!(
                (slip / secant_speed(slip, 2.0) - ops::tanh(slip / 2.0)).abs() < 1e-3,
                "{slip}"
            );
        }
        assert_eq!(secant_speed(3.0, 0.0), 3.0);
    }
}
