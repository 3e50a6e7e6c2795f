//! Where the body itself meets the floor: the chassis sphere, and the corners of a car that has tipped.

use bevy::prelude::*;
use podium_model::car::Spec;
use podium_model::track::{Ground, GroundHit};

use crate::chassis::{Axis, Chassis};
use crate::tuning::SUSPENSION;
use crate::wheel::Contact;
use crate::{Motion, STEP};

pub(crate) struct Scrape {
    up: Axis,
    gap: f32,
    along: [Axis; 2],
    /// Capped at the weight, so that bottoming out at speed does not stop the car.
    most_friction: f32,
    pressure: f32,
    friction: [f32; 2],
}

impl Scrape {
    pub fn find(
        spec: &Spec,
        motion: &Motion,
        chassis: &Chassis,
        wheels: &[Option<Contact>],
        ground: &Ground,
    ) -> Vec<Self> {
        let scrape = |point: Vec3, normal: Vec3, gap: f32| {
            let (point, normal) = (Vec3A::from(point), Vec3A::from(normal));
            let up = chassis.axis(point, normal);
            (gap < 0.05 - chassis.speed(&up).min(0.0) * STEP).then(|| Self {
                up,
                gap,
                along: <[Vec3A; 2]>::from(normal.any_orthonormal_pair())
                    .map(|direction| chassis.axis(point, direction)),
                most_friction: SUSPENSION.underside_grip * spec.weight() * spec.step_scale * STEP,
                pressure: 0.0,
                friction: [0.0; 2],
            })
        };
        let centre = Vec3::from(chassis.centre_of_mass);
        let floors = wheels.iter().flatten().map(Contact::ground);
        let clearances = floors.map(|floor| {
            ((centre - floor.point).dot(floor.normal) - spec.chassis_radius, floor.normal)
        });
        let sphere = clearances
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .and_then(|(gap, normal)| scrape(centre, normal, gap));

        let middle = motion.point(spec.hull.centre);
        let is_in_the_way = |floor: &GroundHit| floor.normal.dot(motion.up()) < SUSPENSION.tipped;
        let steep_road_ahead = || {
            let (way, speed) = motion.velocity.normalize_and_length();
            let reach = spec.hull.half_extents.length() + 2.0 * speed * STEP;
            ground.cast_floor(middle, way, reach).is_some_and(|floor| is_in_the_way(&floor))
        };
        let may_touch =
            wheels.iter().flatten().count() < 4 || (ground.has_steep_road() && steep_road_ahead());
        let corners = (0..if may_touch { 8 } else { 0 }).filter_map(|corner| {
            let signs =
                Vec3::from_array([1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 }));
            let point = motion.point(spec.hull.centre + spec.hull.half_extents * signs);
            let (way, reach) =
                (point + Vec3::from(chassis.velocity) * 2.0 * STEP - middle).normalize_and_length();
            let floor = ground.cast_floor(middle, way, reach + 1.0).filter(is_in_the_way)?;
            scrape(point, floor.normal, (point - floor.point).dot(floor.normal))
        });
        sphere.into_iter().chain(corners).collect()
    }

    pub fn solve(&mut self, chassis: &mut Chassis) {
        chassis.stop_at(&self.up, &mut self.pressure, self.gap);
        let stopping = Vec2::from_array([0, 1].map(|index| {
            self.friction[index] - chassis.speed(&self.along[index]) / self.along[index].give
        }));
        let wanted = stopping
            .clamp_length_max((SUSPENSION.underside_grip * self.pressure).min(self.most_friction));
        for index in 0..2 {
            chassis.push(&self.along[index], &mut self.friction[index], wanted[index]);
        }
    }
}
