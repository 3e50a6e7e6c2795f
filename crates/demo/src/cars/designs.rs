//! What makes each car its own. Lengths are in track units, with the origin 0.45 above the road.

/// A cross-section: how far forward it is, its half width, and the heights of its floor and its top.
pub type Rib = [f32; 4];

/// A part of the body. Those off the centre line come in mirrored pairs.
#[derive(Clone, Copy)]
pub enum Part {
    /// Painted, with a stripe along its top. Ribs run from the tail to the nose.
    Hull { side: f32, ribs: &'static [Rib] },
    /// Its rear end, its length, half width and height.
    Canopy(f32, f32, f32, f32),
    /// Its trailing edge, height, half span and chord.
    Wing(f32, f32, f32, f32),
    /// Its trailing edge, side, height and outward lean.
    Fin(f32, f32, f32, f32),
    /// Its nozzle's position, and its radius.
    Turbine([f32; 3], f32),
    /// A mudguard over the front or the rear wheels.
    Guard { front: bool },
}

pub struct Design {
    pub name: &'static str,
    pub number: &'static str,
    /// Paint, stripes and glass.
    pub colours: [u32; 3],
    pub parts: &'static [Part],
    pub mass: f32,
    /// 1 all four wheels, 2 the front, 3 the rear.
    pub drive: i32,
    /// How far the centre of mass is ahead of the origin.
    pub balance: f32,
    /// Of the wheels, front and rear.
    pub radii: [f32; 2],
    pub wheelbase: f32,
    /// Acceleration, brakes, grip, steering and speed.
    pub garage: [i32; 5],
}

use Part::{Canopy, Fin, Guard, Turbine, Wing};

const fn hull(ribs: &'static [Rib]) -> Part {
    Part::Hull { side: 0.0, ribs }
}

const fn pods(side: f32, ribs: &'static [Rib]) -> Part {
    Part::Hull { side, ribs }
}

#[rustfmt::skip]
pub static DESIGNS: [Design; 8] = [
    Design { name: "Talon", number: "1", colours: [0xD8261C, 0xF4EFE6, 0x16283C], mass: 540.0, drive: 1, balance: -0.05, radii: [0.52, 0.58], wheelbase: 3.8, garage: [60, 60, 60, 60, 60], parts: &[
        hull(&[[-3.1, 0.8, 0.0, 0.5], [-1.9, 0.85, -0.2, 0.68], [-0.3, 0.9, -0.2, 0.58], [1.6, 0.62, -0.2, 0.42], [2.8, 0.42, -0.18, 0.16], [3.5, 0.16, -0.15, -0.04]]),
        pods(1.2, &[[-1.25, 0.5, -0.2, 0.52], [-0.2, 0.56, -0.2, 0.42], [1.1, 0.3, -0.2, 0.06]]),
        Canopy(-1.3, 2.6, 0.52, 0.95), Wing(-3.35, 0.95, 1.7, 0.8), Wing(2.65, -0.12, 1.65, 0.6), Turbine([-3.35, 0.22, 0.42], 0.24)] },
    Design { name: "Manta", number: "7", colours: [0x1467D8, 0x7FE8FF, 0x0A1420], mass: 560.0, drive: 1, balance: 0.0, radii: [0.5, 0.54], wheelbase: 3.7, garage: [50, 55, 85, 65, 45], parts: &[
        hull(&[[-3.2, 1.1, 0.05, 0.38], [-2.0, 0.95, -0.2, 0.56], [0.0, 1.9, -0.2, 0.5], [1.7, 0.95, -0.2, 0.4], [2.8, 1.5, -0.18, 0.12], [3.3, 1.1, -0.16, -0.06]]),
        Guard { front: true }, Guard { front: false }, Canopy(-1.5, 3.0, 0.66, 0.88), Fin(-3.35, 1.15, 1.05, 0.45), Turbine([-3.35, 0.2, 0.0], 0.26)] },
    Design { name: "Anvil", number: "44", colours: [0xE8A512, 0x23211F, 0x1E2A22], mass: 760.0, drive: 1, balance: 0.05, radii: [0.59, 0.59], wheelbase: 3.9, garage: [55, 85, 55, 45, 60], parts: &[
        hull(&[[-3.2, 1.35, 0.0, 0.66], [-2.6, 1.0, -0.2, 0.78], [0.4, 1.1, -0.2, 0.7], [2.6, 1.0, -0.2, 0.55], [3.0, 1.75, -0.2, 0.4], [3.35, 1.6, -0.2, 0.15]]),
        pods(1.4, &[[-1.25, 0.5, -0.2, 0.55], [1.0, 0.5, -0.2, 0.55], [1.3, 0.4, -0.2, 0.3]]),
        Canopy(-0.4, 2.0, 0.8, 1.0), Turbine([-3.3, 0.82, 0.72], 0.27)] },
    Design { name: "Sliver", number: "9", colours: [0xD9DEE4, 0xE8321E, 0x401414], mass: 470.0, drive: 3, balance: -0.15, radii: [0.49, 0.59], wheelbase: 3.9, garage: [60, 45, 55, 50, 90], parts: &[
        hull(&[[-3.2, 0.6, 0.05, 0.62], [-1.9, 0.8, -0.2, 0.7], [0.0, 0.62, -0.2, 0.5], [2.0, 0.4, -0.2, 0.28], [3.8, 0.06, -0.12, -0.04]]),
        Guard { front: false }, Canopy(-2.0, 2.6, 0.42, 0.95), Fin(-3.4, 0.0, 1.35, 0.0), Wing(-0.9, 0.05, 1.7, 0.9), Wing(1.75, 0.05, 0.85, 0.35), Turbine([-3.45, 0.3, 0.0], 0.38)] },
    Design { name: "Scarab", number: "23", colours: [0x1FA045, 0xE6F23A, 0x10261A], mass: 590.0, drive: 2, balance: 0.15, radii: [0.56, 0.52], wheelbase: 3.3, garage: [75, 60, 60, 65, 40], parts: &[
        hull(&[[-3.1, 0.9, 0.0, 0.34], [-2.3, 1.15, -0.2, 0.7], [-0.8, 1.3, -0.2, 0.86], [0.4, 1.45, -0.2, 0.74], [1.8, 0.95, -0.2, 0.5], [2.7, 0.6, -0.18, 0.14]]),
        pods(1.2, &[[2.3, 0.42, -0.2, 0.3], [2.9, 0.3, -0.2, 0.12], [3.4, 0.06, -0.15, -0.05]]),
        Guard { front: true }, Canopy(-0.2, 2.3, 0.7, 0.95), Turbine([-3.2, 0.2, 0.55], 0.2), Fin(-2.9, 0.6, 1.05, 0.2)] },
    Design { name: "Trident", number: "3", colours: [0x7A2FD0, 0xFFC93C, 0x1A1030], mass: 550.0, drive: 1, balance: -0.1, radii: [0.5, 0.56], wheelbase: 3.6, garage: [85, 50, 50, 50, 65], parts: &[
        hull(&[[-3.0, 0.7, 0.0, 0.5], [-1.6, 0.8, -0.2, 0.66], [0.6, 0.7, -0.2, 0.48], [3.0, 0.1, -0.15, 0.0]]),
        pods(1.3, &[[-3.3, 0.36, 0.2, 0.5], [-1.8, 0.55, 0.3, 0.82], [-0.6, 0.5, -0.2, 0.6], [0.7, 0.5, -0.2, 0.55], [1.8, 0.52, 0.25, 0.72], [2.7, 0.4, -0.18, 0.3], [3.6, 0.05, -0.15, -0.06]]),
        Canopy(-1.6, 2.7, 0.48, 0.94), Wing(-3.2, 0.62, 1.1, 0.6), Wing(2.2, 0.0, 1.0, 0.4), Turbine([-3.25, 0.2, 0.0], 0.3)] },
    Design { name: "Ember", number: "86", colours: [0xF2621A, 0x1B1B22, 0x20202C], mass: 510.0, drive: 3, balance: -0.1, radii: [0.5, 0.59], wheelbase: 3.5, garage: [70, 55, 60, 55, 60], parts: &[
        hull(&[[-2.9, 0.85, -0.05, 0.52], [-1.7, 0.85, -0.2, 0.62], [0.0, 0.8, -0.2, 0.62], [2.4, 0.68, -0.2, 0.52], [3.2, 0.55, -0.15, 0.3]]),
        Canopy(-2.3, 2.3, 0.62, 1.0), Turbine([0.5, 0.62, 0.0], 0.26), Turbine([-1.0, 0.02, 1.2], 0.24), Turbine([-3.2, 0.12, 0.45], 0.17), Wing(-3.4, 1.1, 1.45, 0.65)] },
    Design { name: "Wraith", number: "13", colours: [0x30343E, 0x19E6C8, 0x0C3A38], mass: 520.0, drive: 1, balance: -0.05, radii: [0.5, 0.55], wheelbase: 3.4, garage: [50, 55, 65, 70, 60], parts: &[
        hull(&[[-3.1, 1.75, 0.1, 0.5], [-2.4, 1.2, -0.1, 0.62], [-0.8, 1.6, -0.2, 0.62], [1.0, 1.15, -0.2, 0.42], [3.6, 0.12, -0.16, -0.06]]),
        Guard { front: false }, Canopy(-1.0, 2.8, 0.46, 0.84), Fin(-3.3, 1.3, 1.15, -0.5), Wing(2.3, -0.1, 1.6, 0.5), Turbine([-3.3, 0.3, 0.32], 0.2)] },
];
