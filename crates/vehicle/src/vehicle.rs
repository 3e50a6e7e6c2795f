use bevy::prelude::*;
use podium_model::Powers;
use podium_model::car::{ENGINE_LIMIT, Spec};
use podium_model::track::Ground;

use crate::chassis::Chassis;
use crate::tuning::{DRIVETRAIN, SUSPENSION, TYRES};
use crate::underside::Scrape;
use crate::wheel::{Contact, Demand};
use crate::{Controls, Damage, Engine, Impacts, Motion, STEP, Wheel, boost, holding, steering};

/// A car's physics and their state.
#[derive(Component, Debug, Clone)]
#[require(Controls, Damage, Impacts, Motion)]
pub struct Vehicle {
    /// May be replaced between any two steps.
    pub spec: Spec,
    /// In the order of [`Spec::wheels`].
    pub wheels: [Wheel; 4],
    /// With the gearbox.
    pub engine: Engine,
    /// Of the front wheels, in radians to the right.
    pub steering: f32,
    /// Of the whole car, in newtons.
    pub brake_force: f32,
    /// Out of gear and on its brakes, as on the grid.
    pub held: bool,
}

impl Vehicle {
    /// At rest.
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

    /// Takes all but its spec from another.
    pub fn copy_state(&mut self, other: &Self) {
        let &Self { spec: _, wheels, engine, steering, brake_force, held } = other;
        (self.wheels, self.engine, self.steering) = (wheels, engine, steering);
        (self.brake_force, self.held) = (brake_force, held);
    }

    /// How many are on the road.
    pub fn wheels_down(&self) -> usize {
        self.wheels.iter().filter(|wheel| wheel.ground.is_some()).count()
    }

    /// The normal of the road that it is on, or was last on.
    pub fn road_normal(&self) -> Vec3 {
        self.wheels.iter().map(|wheel| wheel.last_road).sum::<Vec3>().normalize_or(Vec3::Y)
    }

    /// Rolls the wheels over the road under a car that is moved by something other than
    /// [`Self::step`], such as a replay.
    pub fn stand_on(&mut self, ground: &Ground, motion: &Motion) {
        for (wheel, spec) in self.wheels.iter_mut().zip(&self.spec.wheels) {
            wheel.follow(spec, ground, motion);
        }
    }

    /// The speed that the bump stops took out of the last step, in m/s.
    pub fn landing(&self) -> f32 {
        self.wheels.iter().map(Wheel::stop_impulse).sum::<f32>()
            / self.spec.mass
            / self.spec.step_scale
    }

    fn front_side_share(&self) -> f32 {
        let front = self.spec.front_load();
        (TYRES.front_margin * front / (1.0 - front)).min(1.0)
    }

    /// The most sideways acceleration on plain road, in track units.
    pub fn cornering(&self) -> f32 {
        let [front_right, rear_right, front_left, rear_left] =
            self.spec.wheels.each_ref().map(|wheel| wheel.side_grip / 4.0);
        let load = self.spec.front_load();
        let weaker_axle = ((front_right + front_left) * self.front_side_share() / load)
            .min((rear_right + rear_left) / (1.0 - load));
        weaker_axle * self.spec.gravity * self.spec.step_scale
    }

    /// The most deceleration on a level road of this grip, in track units.
    pub fn braking(&self, surface_grip: f32) -> f32 {
        let spec = &self.spec;
        let forces = spec.wheels.each_ref().map(|wheel| {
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

    /// The share of its wheels that are on the ground beside the road.
    pub fn share_off_road(&self) -> f32 {
        let is_off = |wheel: &&Wheel| wheel.ground.is_some_and(|ground| ground.is_off_road);
        self.wheels.iter().filter(is_off).count() as f32 / 4.0
    }

    /// The slip angle at which the front tyres give this share of their grip.
    pub fn front_slip_for(share: f32) -> f32 {
        TYRES.front_slip * ops::atanh(share.clamp(-0.97, 0.97))
    }

    /// Applies one step of gravity and of the road's forces to the velocities in `motion`, and lifts
    /// it out of any step that it has run into.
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

        let mut chassis = Chassis::new(&self.spec, motion);
        let mut contacts: [_; 4] = std::array::from_fn(|at| {
            let (wheel, spec) = (&self.wheels[at], &self.spec);
            wheel.touch(spec, &spec.wheels[at], &demands[at], motion, &chassis, ground)
        });
        for (wheel, contact) in self.wheels.iter_mut().zip(&contacts) {
            if let Some(contact) = contact {
                wheel.roll_onto(contact, motion.velocity);
            }
        }
        let road = if contacts.iter().any(Option::is_some) {
            Some(self.road_normal())
        } else {
            holding::nearby_road(motion, ground)
        };
        let up = road.unwrap_or(Vec3::Y);
        let mut velocity = motion.velocity;
        velocity += holding::gravity(&self.spec, up, motion.velocity.length()) * STEP;
        if ground.has_boost() && !self.held && controls.brake == 0.0 {
            velocity += boost::push(&self.spec, &self.wheels, motion);
        }
        if self.wheels_down() < 4 {
            velocity += holding::suction(&self.spec, up, motion.velocity) * STEP;
        }

        // At the centre of mass, so that two wheels on the grass do not spin the car.
        let drag = TYRES.off_road_drag * self.share_off_road() * STEP;
        chassis.velocity = (velocity - velocity.reject_from_normalized(up) * drag).into();

        let unsupported = chassis.velocity;
        let mut scrapes = Scrape::find(&self.spec, motion, &chassis, &contacts, ground);
        self.solve(&mut chassis, &mut contacts, &mut scrapes);
        self.carry_speed_over_creases(&mut chassis, &contacts, unsupported);
        self.settle_wheels(&chassis, &contacts, &demands);
        if self.wheels_down() == 0 && scrapes.is_empty() {
            let road = road.unwrap_or_else(|| holding::landing_road(&self.spec, motion, ground));
            chassis.spin = holding::levelled(chassis.spin.into(), motion, road).into();
        }
        chassis.lift(motion, contacts.each_ref().map(|contact| contact.as_ref()?.overshoot()));
        motion.velocity = chassis.velocity.into();
        let crease = self.wheels[0].last_road.distance(self.wheels[1].last_road).min(1.0);
        let road_pitch = crease * motion.velocity.length() / self.spec.wheelbase();
        motion.spin = holding::steadied(chassis.spin.into(), motion, road_pitch);
    }

    fn solve(
        &self,
        chassis: &mut Chassis,
        contacts: &mut [Option<Contact>],
        scrapes: &mut [Scrape],
    ) {
        for (contact, wheel) in contacts.iter_mut().zip(&self.wheels) {
            if let Some(contact) = contact {
                contact.resume(wheel, chassis);
            }
        }
        // A car at rest gets every round, so that it does not creep.
        let tolerance = SUSPENSION.settled.squared() * chassis.velocity.length_squared();
        for _ in 0..SUSPENSION.solver_rounds {
            let (velocity, spin) = (chassis.velocity, chassis.spin);
            for contact in contacts.iter_mut().flatten() {
                contact.solve(chassis);
            }
            for scrape in scrapes.iter_mut() {
                scrape.solve(chassis);
            }
            let turned =
                spin.distance_squared(chassis.spin) * self.spec.hull.half_extents.x.squared();
            if velocity.distance_squared(chassis.velocity) + turned < tolerance {
                break;
            }
        }
    }

    /// A road of flat faces stands for a curved one, which would turn the car and not slow it.
    fn carry_speed_over_creases(
        &mut self,
        chassis: &mut Chassis,
        contacts: &[Option<Contact>],
        unsupported: Vec3A,
    ) {
        let credit = self.wheels.iter().map(|wheel| wheel.crease_credit).sum::<f32>() / 2.0;
        let by_tyres = contacts.iter().flatten().map(Contact::tyre_impulse).sum::<Vec3A>();
        let supported = chassis.velocity - by_tyres / self.spec.mass;
        let owed = (unsupported.length_squared() - supported.length_squared()).min(credit);
        if owed > 0.0 {
            chassis.velocity =
                holding::repaid(chassis.velocity.into(), self.road_normal(), owed).into();
            for wheel in &mut self.wheels {
                wheel.crease_credit *= 1.0 - owed / credit;
            }
        }
    }

    fn settle_wheels(
        &mut self,
        chassis: &Chassis,
        contacts: &[Option<Contact>],
        demands: &[Demand],
    ) {
        let spec = &self.spec;
        let fastest_spin =
            DRIVETRAIN.overspin * ENGINE_LIMIT / self.engine.ratio(spec).abs().max(1e-3);
        for (at, wheel) in self.wheels.iter_mut().enumerate() {
            let fastest = fastest_spin * spec.wheels[at].radius * spec.step_scale;
            let contact = contacts[at].as_ref();
            wheel.settle(spec, &spec.wheels[at], &demands[at], contact, chassis, fastest);
        }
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
            (torque * damage.torque_left(), DRIVETRAIN.engine_drag * revs.min(2.0).squared())
        };
        let lifted = (1.0 - controls.throttle / DRIVETRAIN.lifted_throttle).max(0.0);
        let drag = spec.weight()
            * if self.held {
                DRIVETRAIN.holding_brake
            } else {
                lifted * (DRIVETRAIN.rolling_drag + engine_drag)
            };
        let spinning = holding::ramp(TYRES.spin_angles, motion.slip_angle().abs())
            * holding::ramp(TYRES.spin_speeds, motion.velocity.length() / spec.step_scale);
        let front_side_share = self.front_side_share() * (1.0 - TYRES.spin_relief * spinning);
        let way = Vec2::from_angle(self.steering);
        spec.wheels.each_ref().map(|wheel| Demand {
            drive: torque * wheel.drive_share / wheel.radius,
            brake: self.brake_force * wheel.brake_share + drag / 4.0,
            steer: if wheel.is_front {
                steering::of_wheel(spec, way, wheel.mount.z)
            } else {
                Vec2::X
            },
            side_share: if wheel.is_front { front_side_share } else { 1.0 },
        })
    }
}
