//! The eight built-in cars.

mod body;
mod designs;
mod livery;
mod physics;
mod unwrap;

use glam::Vec3;
use podium_builder::shape::Shape;
use podium_formats::Fx;
use podium_formats::car::{Car, CarFile, Part, StandIn};
use podium_formats::mesh::Light;
use podium_model::axes;

pub use designs::{DESIGNS, Design};

pub fn build(design: &Design) -> CarFile {
    let part = |shape: Shape| Part { object: shape.object(), prism: shape.prism() };
    let mut block = Shape::default();
    block.block(Vec3::NEG_Y * 0.2, Vec3::new(6.8, 1.1, 3.4), livery::PAINT, livery::PAINT);
    let stand_in =
        StandIn { name: "HULL".into(), body: block.with_normals().body(design.mass as i32) };
    CarFile::new(Car {
        name: design.name.into(),
        parameters: physics::parameters(design),
        torque_curve: physics::torque_curve(design),
        texture_name: design.name.into(),
        textures: livery::paint(design, body::whole(design, 0).1).block(),
        pieces: [0, 1, 2].map(|wear| body::pieces(design, wear).map(part)),
        wheels: [0, 1, 2, 3].map(|wheel| part(body::wheel(design.radii[wheel % 2]))),
        shadows: [-1.0, 1.0, -1.0, 1.0].map(|end| body::shadow(end).object()),
        stand_ins: [stand_in.clone(), stand_in],
        sounds: [-1; 15],
        garage: design.garage,
        headlight: Light {
            kind: 2,
            position: axes::stored_vector(Vec3::X * 3.0),
            radius: Fx::nearest(60.0),
            intensity: Fx::nearest(1.0),
            ..Light::default()
        },
        ..Car::default()
    })
}
