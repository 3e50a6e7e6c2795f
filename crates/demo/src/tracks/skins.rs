//! Where each picture is on a track's pages.

use podium_builder::canvas::Tile;
use podium_builder::shape::Skin;

const fn skin(page: usize, x: u16, y: u16, width: u16, height: u16) -> Skin {
    Skin::of(Tile::new(page, x, y, width, height))
}

pub const ROAD: Skin = skin(0, 0, 0, 256, 256).smooth();
pub const SLIPPERY: Skin = skin(1, 0, 0, 256, 256).smooth();
pub const GROUND: Skin = skin(2, 0, 0, 256, 256).smooth();
pub const ROCK: Skin = skin(3, 0, 0, 256, 256);
/// Four facades, two by two.
pub const FACADES: Skin = skin(4, 0, 0, 256, 256).glowing();
pub const WALL: Skin = skin(5, 0, 0, 128, 64);
pub const CORNER_WALL: Skin = skin(5, 128, 0, 128, 64);
pub const LINING: Skin = skin(5, 0, 64, 128, 64);
pub const CONCRETE: Skin = skin(5, 128, 64, 64, 64);
pub const LAMP: Skin = skin(5, 192, 64, 32, 64).glowing();
pub const NEON: Skin = skin(5, 224, 64, 32, 64).glowing();
pub const PIT: Skin = skin(5, 0, 128, 128, 128).smooth();
pub const MELT: Skin = skin(5, 128, 128, 128, 128).glowing();
pub const PLATES: Skin = skin(6, 0, 0, 256, 128).smooth();
pub const LATTICE: Skin = skin(6, 0, 128, 128, 128).cut_out();
pub const STRIPED: Skin = skin(6, 128, 128, 64, 128).smooth();
pub const STEEL: Skin = skin(6, 192, 128, 64, 128);
pub const BANNER: Skin = skin(7, 0, 0, 256, 64).glowing();
/// Three advertisements, one under the other.
pub const ADVERTS: Skin = skin(7, 0, 64, 256, 192).glowing();
/// The letters of the wrong-way sign, four by two.
pub const LETTERS: Skin = skin(8, 0, 0, 256, 128).cut_out();
pub const CHEQUERS: Skin = skin(8, 0, 128, 256, 32);
pub const BOOST: Skin = skin(8, 128, 160, 128, 96).glowing();
pub const PIT_SIGN: Skin = skin(8, 0, 192, 128, 64).glowing();
pub const EDGE: Skin = skin(9, 0, 0, 256, 64).cut_out();
pub const BEND_EDGE: Skin = skin(9, 0, 64, 256, 64).cut_out();
/// To the right, and to the left.
pub const CHEVRONS: Skin = skin(9, 0, 128, 128, 64).glowing();
pub const FOLIAGE: Skin = skin(9, 128, 128, 64, 64);
pub const TIMBER: Skin = skin(9, 192, 128, 64, 128);
/// From the nearest to the corner.
pub const BRAKING_BOARDS: Skin = skin(9, 0, 192, 192, 64).glowing();
pub const LAKE: Skin = skin(10, 0, 0, 256, 256);
