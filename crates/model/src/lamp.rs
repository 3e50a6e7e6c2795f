//! The lights that fall on cars and props.

use glam::{Affine3A, Vec3};
use podium_formats::mesh::Light;

use crate::{axes, guesses};

/// A track's lamp, or a car's headlight.
#[derive(Debug, Clone, Copy)]
pub struct Lamp {
    position: Vec3,
    radius: f32,
    intensity: f32,
    falloff: i32,
    shape: Shape,
}

#[derive(Debug, Clone, Copy)]
enum Shape {
    Column,
    Sphere,
    /// Its axis, and the angle from that to its side.
    Cone(Vec3, f32),
}

impl Lamp {
    /// In its owner's frame.
    pub fn new(light: &Light) -> Self {
        let placement = axes::placement(&light.rotation, &light.position);
        Self {
            position: placement.translation.into(),
            radius: light.radius.to_f32().max(0.1),
            intensity: light.intensity.to_f32().clamp(0.0, 1.0),
            falloff: light.falloff.clamp(0, 2),
            shape: match light.kind {
                0 => Shape::Column,
                2 => Shape::Cone(
                    guesses::cone_axis(placement),
                    guesses::cone_angle(light.angle.to_f32()),
                ),
                _ => Shape::Sphere,
            },
        }
    }

    /// The same lamp, carried somewhere.
    pub fn moved(self, by: Affine3A) -> Self {
        let shape = match self.shape {
            Shape::Cone(axis, angle) => {
                Shape::Cone(by.transform_vector3(axis).normalize_or(axis), angle)
            }
            other => other,
        };
        Self { position: by.transform_point3(self.position), shape, ..self }
    }

    /// How much of it reaches a point, from 0 to 1.
    pub fn light_at(&self, point: Vec3) -> f32 {
        let apart = point - self.position;
        let nearness = 1.0
            - if matches!(self.shape, Shape::Column) { apart.with_y(0.0) } else { apart }.length()
                / self.radius;
        if nearness <= 0.0 {
            return 0.0;
        }
        let within = match self.shape {
            // Its edge is soft, so that a car does not flicker there.
            Shape::Cone(axis, angle) if apart != Vec3::ZERO => {
                (4.0 * (1.0 - axis.angle_between(apart) / angle)).clamp(0.0, 1.0)
            }
            _ => 1.0,
        };
        self.intensity * libm::powf(nearness, self.falloff as f32) * within
    }
}

#[cfg(test)]
mod test {
    use podium_formats::Fx;

    use super::*;

    #[test]
    fn a_cone_lights_only_what_is_before_it_and_a_sphere_all_round() {
        let light = |kind| {
            Lamp::new(&Light {
                kind,
                radius: Fx::nearest(60),
                intensity: Fx::nearest(1),
                angle: Fx::nearest(0.5),
                ..Light::default()
            })
        };
        let points = [
            Vec3::new(30.0, 0.0, 5.0),
            Vec3::new(30.0, 0.0, 25.0),
            Vec3::NEG_X * 30.0,
            Vec3::X * 70.0,
        ];
        assert_eq!(points.map(|point| light(2).light_at(point)), [1.0, 0.0, 0.0, 0.0]);
        assert_eq!(points.map(|point| light(1).light_at(point)), [1.0, 1.0, 1.0, 0.0]);
        assert_eq!(
            light(2).moved(Affine3A::from_rotation_y(std::f32::consts::PI)).light_at(points[2]),
            1.0
        );
    }
}
