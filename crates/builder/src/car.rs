//! A car's file, from its meshes and its numbers.

use glam::Vec3;
use podium_formats::car::{Car, CarFile, Part, StandIn};
use podium_formats::mesh::Light;
use podium_formats::parameters::Parameters;
use podium_formats::texture::TextureBlock;
use podium_formats::{Fx, List};
use podium_model::axes;

use crate::shape::Shape;

/// All that a car is made of. Its nose is at +X.
pub struct CarParts {
    /// As it is shown.
    pub name: String,
    /// The 0x558-byte block.
    pub parameters: Parameters,
    /// A point for every 256 rpm.
    pub torque_curve: List<Fx>,
    /// Acceleration, brakes, grip, steering and speed.
    pub garage: [i32; 5],
    /// Its pages.
    pub textures: TextureBlock,
    /// In the order of [`Car::pieces`].
    pub pieces: [[Shape; 6]; 3],
    /// In the order of [`Car::wheels`], each round its own centre.
    pub wheels: [Shape; 4],
    /// In the order of [`Car::shadows`].
    pub shadows: [Shape; 4],
    /// A simpler model of the whole car.
    pub stand_in: Shape,
    /// Where its headlight is.
    pub nose: Vec3,
}

impl CarParts {
    /// A `.BV4` with no sounds of its own.
    pub fn build(self) -> CarFile {
        let part = |shape: Shape| Part { object: shape.object(), prism: shape.prism() };
        let stand_in = StandIn {
            name: "HULL".into(),
            body: self.stand_in.body(self.parameters.body_mass.to_f32() as i32),
        };
        CarFile::new(Car {
            name: self.name.as_str().into(),
            parameters: self.parameters,
            torque_curve: self.torque_curve,
            texture_name: self.name.as_str().into(),
            textures: self.textures,
            pieces: self.pieces.map(|pieces| pieces.map(part)),
            wheels: self.wheels.map(part),
            shadows: self.shadows.map(|shadow| shadow.object()),
            stand_ins: [stand_in.clone(), stand_in],
            sounds: [-1; 15],
            garage: self.garage,
            headlight: Light {
                kind: 2,
                position: axes::stored_vector(self.nose),
                radius: Fx::nearest(60.0),
                intensity: Fx::nearest(1.0),
                ..Light::default()
            },
            ..Car::default()
        })
    }
}
