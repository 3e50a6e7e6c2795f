use bevy::prelude::*;
use podium_model::car::{ENGINE_LIMIT, Spec};
use podium_model::track::Ground;

use crate::chassis::Chassis;
use crate::underside::Scrape;
use crate::wheel::{Demand, FRONT_SLIP};
use crate::{Controls, Damage, Engine, Impacts, Motion, STEP, Wheel, steering};

const SOLVER_ROUNDS: usize = 5;
/// The front tyres give up at this share of what the rear ones hold, so the limit is a push and not a spin.
const FRONT_MARGIN: f32 = 0.92;
/// Off the throttle, as shares of the weight: rolling, and the engine at its limit.
const ROLLING_DRAG: f32 = 0.01;
const ENGINE_DRAG: f32 = 0.04;
/// In the air, in 1/s² and 1/s. Without them a car that clips a crest lands on its roof.
const AIR_LEVELLING: f32 = 14.0;
const AIR_DAMPING: f32 = 5.0;

#[derive(Component, Debug, Clone)]
#[require(Controls, Damage, Impacts, Motion)]
pub struct Vehicle {
    /// May be replaced between any two steps.
    pub spec: Spec,
    pub wheels: [Wheel; 4],
    pub engine: Engine,
    /// Of the front wheels, in radians to the right.
    pub steering: f32,
    /// Of the whole car, in newtons.
    pub brake_force: f32,
    /// Out of gear and on its brakes, as on the grid.
    pub held: bool,
}

impl Vehicle {
    pub fn new(spec: Spec) -> Self {
        Self {
            wheels: spec.wheels.each_ref().map(Wheel::at_rest),
            engine: default(),
            steering: 0.0,
            brake_force: 0.0,
            held: false,
            spec,
        }
    }

    pub fn wheels_down(&self) -> usize {
        self.wheels.iter().filter(|wheel| wheel.ground.is_some()).count()
    }

    /// The speed that the bump stops took out of the last step, in m/s.
    pub fn landing(&self) -> f32 {
        self.wheels.iter().map(Wheel::stop_impulse).sum::<f32>()
            / self.spec.mass
            / self.spec.step_scale
    }

    fn front_side_share(&self) -> f32 {
        let front = self.spec.front_load();
        (FRONT_MARGIN * front / (1.0 - front)).min(1.0)
    }

    /// The most sideways acceleration on plain road, in track units.
    pub fn cornering(&self) -> f32 {
        let [front_right, rear_right, front_left, rear_left] =
            self.spec.wheels.map(|wheel| wheel.side_grip / 4.0);
        let load = self.spec.front_load();
        let weaker_axle = ((front_right + front_left) * self.front_side_share() / load)
            .min((rear_right + rear_left) / (1.0 - load));
        weaker_axle * self.spec.gravity * self.spec.step_scale
    }

    /// The most deceleration on a level road of this grip, in track units.
    pub fn braking(&self, surface_grip: f32) -> f32 {
        let spec = &self.spec;
        let forces = spec.wheels.map(|wheel| {
            (spec.brake_max * wheel.brake_share)
                .min(wheel.traction_grip * surface_grip * spec.weight() / 4.0)
        });
        forces.iter().sum::<f32>() / spec.rolling_mass() * spec.step_scale
    }

    /// The angle that full steering to one side asks for. The right is positive.
    pub fn steering_lock(&self, motion: &Motion, side: f32) -> f32 {
        let lock = steering::lock(&self.spec, self.cornering(), motion.velocity.length());
        steering::lock_towards(&self.spec, lock, motion.slip_angle(), side)
    }

    /// The slip angle at which the front tyres give this share of their grip.
    pub fn front_slip_for(share: f32) -> f32 {
        FRONT_SLIP * share.clamp(-0.97, 0.97).atanh()
    }

    /// Applies one step of gravity and of the road's forces to the velocities in `motion`.
    pub fn step(
        &mut self,
        controls: &Controls,
        damage: &Damage,
        motion: &mut Motion,
        ground: &Ground,
    ) {
        let controls = &Controls {
            throttle: controls.throttle.clamp(0.0, 1.0),
            brake: controls.brake.clamp(0.0, 1.0),
            steer: controls.steer.clamp(-1.0, 1.0),
            ..*controls
        };
        let side = if controls.steer == 0.0 { self.steering } else { controls.steer };
        self.steering =
            steering::turn(&self.spec, controls, self.steering, self.steering_lock(motion, side));
        let demands = self.demands(controls, damage, motion);
        let spec = &self.spec;

        let mut chassis = Chassis::new(spec, motion);
        let mut contacts: [_; 4] = std::array::from_fn(|at| {
            self.wheels[at].touch(spec, &spec.wheels[at], &demands[at], motion, &chassis, ground)
        });
        chassis.velocity.y -= spec.gravity * spec.step_scale * STEP;
        let mut scrapes = Scrape::find(spec, motion, &chassis, &contacts, ground);
        for (contact, wheel) in contacts.iter_mut().zip(&self.wheels) {
            contact.iter_mut().for_each(|contact| contact.resume(wheel, &mut chassis));
        }
        for _ in 0..SOLVER_ROUNDS {
            contacts.iter_mut().flatten().for_each(|contact| contact.solve(&mut chassis));
            scrapes.iter_mut().for_each(|scrape| scrape.solve(&mut chassis));
        }
        let fastest_spin = ENGINE_LIMIT / self.engine.ratio(spec).abs().max(1e-3);
        for (at, wheel) in self.wheels.iter_mut().enumerate() {
            let fastest = 1.1 * fastest_spin * spec.wheels[at].radius * spec.step_scale;
            wheel.settle(
                spec,
                &spec.wheels[at],
                &demands[at],
                contacts[at].as_ref(),
                &chassis,
                fastest,
            );
        }
        if self.wheels_down() == 0 && scrapes.is_empty() && motion.up().y > 0.0 {
            chassis.spin +=
                (motion.up().cross(Vec3::Y) * AIR_LEVELLING - chassis.spin * AIR_DAMPING) * STEP;
        }
        (motion.velocity, motion.spin) = (chassis.velocity, chassis.spin);
    }

    fn demands(&mut self, controls: &Controls, damage: &Damage, motion: &Motion) -> [Demand; 4] {
        let spec = &self.spec;
        let asked = controls.brake * spec.brake_max;
        self.brake_force = if controls.brake_by_key {
            asked.min(self.brake_force + spec.brake_rate * STEP)
        } else {
            asked
        };
        self.engine.shift(
            spec,
            controls,
            motion.forward_speed() / spec.step_scale,
            damage.revs_left(),
        );

        let spins = self
            .wheels
            .iter()
            .zip(&spec.wheels)
            .map(|(wheel, spec)| wheel.tread_speed / spec.radius * spec.drive_share);
        let wheel_spin = spins.sum::<f32>() / spec.step_scale;
        let (torque, engine_drag) = if self.held || self.engine.gear == 0 {
            self.engine.rev_freely(spec, controls.throttle);
            (0.0, 0.0)
        } else {
            let revs = (self.engine.ratio(spec) * wheel_spin).abs() / ENGINE_LIMIT;
            let torque = self.engine.drive(
                spec,
                controls.throttle,
                wheel_spin,
                ENGINE_LIMIT * damage.revs_left(),
            );
            (torque * damage.torque_left(), ENGINE_DRAG * revs.min(2.0).powi(2))
        };
        let lifted = (1.0 - 10.0 * controls.throttle).max(0.0);
        let drag =
            spec.weight() * if self.held { 4.0 } else { lifted * (ROLLING_DRAG + engine_drag) };
        let front_side_share = self.front_side_share();
        spec.wheels.map(|wheel| Demand {
            drive: torque * wheel.drive_share / wheel.radius,
            brake: self.brake_force * wheel.brake_share + drag / 4.0,
            steer: if wheel.is_front {
                steering::of_wheel(spec, self.steering, wheel.mount.z)
            } else {
                0.0
            },
            side_share: if wheel.is_front { front_side_share } else { 1.0 },
        })
    }
}
