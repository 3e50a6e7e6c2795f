//! The eight built-in cars.

mod body;
mod designs;
mod livery;
mod physics;
mod unwrap;

use glam::Vec3;
use podium_builder::car::CarParts;
use podium_builder::shape::Shape;
use podium_formats::car::CarFile;

pub use designs::{DESIGNS, Design};

pub fn build(design: &Design) -> CarFile {
    let mut block = Shape::default();
    block.block(Vec3::NEG_Y * 0.2, Vec3::new(6.8, 1.1, 3.4), livery::PAINT, livery::PAINT);
    let parts = CarParts {
        name: design.name.into(),
        parameters: physics::parameters(design),
        torque_curve: physics::torque_curve(design),
        garage: design.garage,
        textures: livery::paint(design, body::whole(design, 0).1).block(),
        pieces: [0, 1, 2].map(|wear| body::pieces(design, wear)),
        wheels: [0, 1, 2, 3].map(|wheel| body::wheel(design.radii[wheel % 2])),
        shadows: [-1.0, 1.0, -1.0, 1.0].map(body::shadow),
        stand_in: block.with_normals(),
        nose: Vec3::X * 3.0,
    };
    parts.build()
}
