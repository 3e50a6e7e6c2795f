//! What stands in a track: sectors, props, lights, the sky and the pits.

use binrw::binrw;

use crate::course::Event;
use crate::mesh::{Body, Light, Object};
use crate::primitives::{bytes, counted};
use crate::texture::NamedTextures;
use crate::{Fx, Layout, Leftover, List, Matrix, Offset, Text, Vector};

#[binrw]
#[brw(import_raw(layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sector {
    #[brw(args_raw = layout)]
    pub object: Object,
    /// One for each position, clamped to 0–127.
    #[br(parse_with = bytes(object.positions.len()))]
    pub brightness: Vec<u8>,
    pub low: Vector,
    pub high: Vector,
}

impl Sector {
    /// The brightness that leaves a colour as it is.
    pub const NEUTRAL_BRIGHTNESS: u8 = 65;
}

/// The sectors drawn from one sector.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Visibility {
    /// The length of the list, or −1 for a sector that cars are never in.
    pub count: i32,
    #[br(parse_with = counted(count.max(0)))]
    pub sectors: Vec<i32>,
}

#[binrw]
#[brw(import_raw(layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Props {
    pub events: List<Event>,
    #[brw(args_raw = layout)]
    pub types: List<PropType>,
    /// The global list, and then one for each sector.
    #[br(parse_with = counted(layout.sectors + 1))]
    pub placed: Vec<List<PlacedProp>>,
}

#[binrw]
#[brw(import_raw(layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct PropType {
    pub file_name: Text,
    #[brw(args_raw = layout.small_pages())]
    pub textures: NamedTextures,
    #[brw(args_raw = layout)]
    pub body: Body,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct PlacedProp {
    pub at: Offset,
    pub kind: i32,
    /// One source reads single words here, and three read pairs.
    pub events: List<[i32; 2]>,
    pub position: Vector,
    pub rotation: Matrix,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Lighting {
    #[br(temp)]
    #[bw(calc = lights.len() as i32 - 1)]
    sector_count: i32,
    pub object_ambient: i32,
    pub sun_direction: Vector,
    pub light: i32,
    pub dark: i32,
    pub tunnel: i32,
    pub shadow: i32,
    /// Red, green and blue in 8.8.
    pub colour: [i32; 3],
    /// The global list first.
    #[br(parse_with = counted(i64::from(sector_count) + 1))]
    pub lights: Vec<List<Light>>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Speaker {
    pub used: i32,
    pub position: Vector,
    pub leftover: Leftover<36>,
    pub sound: i16,
    pub padding: Leftover<2>,
}

#[binrw]
#[brw(import_raw(layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sky {
    pub fog_distance: Fx,
    pub fog_strength: i32,
    pub mist_height: Fx,
    pub mist_strength: i32,
    pub horizon_on: i32,
    /// Bits 0–2 each switch a channel on.
    pub background: i32,
    /// A panorama of 1024 × 64 folded into one page.
    #[brw(args_raw = layout)]
    pub horizon: NamedTextures,
    pub horizon_heights: [Fx; 2],
    /// 0 for no clouds.
    pub kind: i32,
    pub cloud_height: Fx,
    pub cloud_zoom: i32,
    pub glow: [i32; 2],
    pub scroll_speed: i32,
    #[brw(args_raw = layout.small_pages())]
    pub clouds: NamedTextures,
    /// Four flares on a sheet 128 pixels square, in RGB565. Empty in a `.BL3`.
    #[br(parse_with = bytes(if layout.high_colour() { 0x8000 } else { 0 }))]
    pub flares: Vec<u8>,
    pub sun_colour: i32,
    #[brw(if(layout.arcade))]
    pub arcade_word: i32,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Pits {
    pub zones: List<PitZone>,
    pub repair_seconds: Fx,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct PitZone {
    pub corners: [Vector; 4],
    pub centre: Vector,
    pub height: Fx,
    pub size: Fx,
}
