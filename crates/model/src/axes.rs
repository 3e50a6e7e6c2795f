//! The one place where POD's axes (z up) and 16.16 numbers become Bevy's (y up).
//!
//! The change is a quarter turn about x, so nothing is mirrored. A car's nose stays at +x, and its
//! right side becomes +z.

use glam::{Affine3A, Mat3, Vec3};
use podium_formats::{Fx, Matrix, Vector};

use crate::guesses;

/// From a file's axes to Bevy's.
pub fn from_file(vector: Vec3) -> Vec3 {
    Vec3::new(vector.x, vector.z, -vector.y)
}

/// From Bevy's axes to a file's.
pub fn to_file(vector: Vec3) -> Vec3 {
    Vec3::new(vector.x, -vector.z, vector.y)
}

/// A stored position or direction.
pub fn vector(stored: &Vector) -> Vec3 {
    from_file(Vec3::from_array(stored.map(Fx::to_f32)))
}

/// The inverse of [`vector`].
pub fn stored_vector(vector: Vec3) -> Vector {
    to_file(vector).to_array().map(Fx::nearest)
}

/// A stored matrix and position. A matrix that flattens space is taken as no rotation.
pub fn placement(rotation: &Matrix, position: &Vector) -> Affine3A {
    let in_file = guesses::matrix_from_rows(rotation.map(|row| row.map(Fx::to_f32)));
    let [x, y, z] = Vec3::AXES.map(|axis| from_file(in_file * to_file(axis)));
    let matrix = Some(Mat3::from_cols(x, y, z)).filter(|matrix| matrix.determinant().abs() > 1e-6);
    Affine3A::from_mat3_translation(matrix.unwrap_or(Mat3::IDENTITY), vector(position))
}

/// The inverse of the rotation in [`placement`].
pub fn stored_matrix(rotation: Mat3) -> Matrix {
    let [x, y, z] = Vec3::AXES.map(|axis| to_file(rotation * from_file(axis)));
    Mat3::from_cols(x, y, z).transpose().to_cols_array_2d().map(|row| row.map(Fx::nearest))
}

/// A point for a message, in a file's axes.
pub fn place(point: Vec3) -> String {
    let [x, y, z] = to_file(point).round().as_ivec3().to_array();
    format!("({x}, {y}, {z})")
}
