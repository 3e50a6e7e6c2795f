//! Where the body itself meets the floor: the chassis sphere, and the corners of a car that has tipped.

use bevy::prelude::*;
use podium_model::car::Spec;
use podium_model::track::Ground;

use crate::chassis::{Axis, Chassis};
use crate::wheel::Contact;
use crate::{Motion, STEP};

/// The chassis sphere's, in the original.
const GRIP: f32 = 0.61;
/// The upward share of a car's up below which its corners are tested.
const TIPPED: f32 = 0.8;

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
            let (up, (first, second)) =
                (chassis.axis(point, normal), normal.any_orthonormal_pair());
            (gap < 0.05 - chassis.speed(&up).min(0.0) * STEP).then(|| Self {
                up,
                gap,
                along: [first, second].map(|direction| chassis.axis(point, direction)),
                most_friction: GRIP * spec.weight() * spec.step_scale * STEP,
                pressure: 0.0,
                friction: [0.0; 2],
            })
        };
        let centre = chassis.centre_of_mass;
        let floors = wheels.iter().flatten().map(Contact::ground);
        let clearances = floors.map(|floor| {
            ((centre - floor.point).dot(floor.normal) - spec.chassis_radius, floor.normal)
        });
        let sphere = clearances
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .and_then(|(gap, normal)| scrape(centre, normal, gap));

        let tipped = motion.up().y < TIPPED && wheels.iter().flatten().count() < 4;
        let corners = (0..if tipped { 8 } else { 0 }).filter_map(|corner| {
            let signs =
                Vec3::from_array([1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 }));
            let point = motion.point(spec.hull.centre + spec.hull.half_extents * signs);
            let floor = ground.floor_at(point, 3.0, 3.0)?;
            scrape(point, floor.normal, (point - floor.point).dot(floor.normal))
        });
        sphere.into_iter().chain(corners).collect()
    }

    pub fn solve(&mut self, chassis: &mut Chassis) {
        chassis.stop_at(&self.up, &mut self.pressure, self.gap);
        let stopping = Vec2::from_array([0, 1].map(|index| {
            self.friction[index] - chassis.speed(&self.along[index]) / self.along[index].give
        }));
        let wanted = stopping.clamp_length_max((GRIP * self.pressure).min(self.most_friction));
        for index in 0..2 {
            chassis.push(&self.along[index], &mut self.friction[index], wanted[index]);
        }
    }
}
