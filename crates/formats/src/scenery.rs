//! What stands in a track: sectors, props, lights, the sky and the pits.

use std::io::Cursor;

use binrw::{BinRead, binrw};

use crate::course::Event;
use crate::entries::write_entry;
use crate::mesh::{Body, Light, Object};
use crate::primitives::{bytes, counted};
use crate::texture::NamedTextures;
use crate::{Error, Fx, Layout, Leftover, List, Matrix, Offset, Text, Vector};

/// A part of a track's geometry.
#[binrw]
#[brw(import_raw(layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sector {
    /// In the world.
    #[brw(args_raw = layout)]
    pub object: Object,
    /// One for each position, clamped to 0–127.
    #[br(parse_with = bytes(object.positions.len()))]
    pub brightness: Vec<u8>,
    /// A corner of its box.
    pub low: Vector,
    /// The opposite one.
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
    /// Their numbers.
    #[br(parse_with = counted(count.max(0)))]
    pub sectors: Vec<i32>,
}

/// The objects that stand on a track.
#[binrw]
#[brw(import_raw(layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Props {
    /// The chains that they run.
    pub events: List<Event>,
    /// What can be placed.
    #[brw(args_raw = layout)]
    pub types: List<PropType>,
    /// The global list, and then one for each sector.
    #[br(parse_with = counted(layout.sectors + 1))]
    pub placed: Vec<List<PlacedProp>>,
}

/// A kind of prop.
#[binrw]
#[brw(import_raw(layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct PropType {
    /// Of the file that it was made from.
    pub file_name: Text,
    /// Its own pages.
    #[brw(args_raw = layout.small_pages())]
    pub textures: NamedTextures,
    /// Its mesh and its mass.
    #[brw(args_raw = layout)]
    pub body: Body,
}

impl PropType {
    /// As a `.BL4` holds it.
    pub fn write(&self) -> Result<Vec<u8>, Error> {
        write_entry(self, Layout::default())
    }

    /// From what [`Self::write`] gave.
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        Self::read_le_args(&mut Cursor::new(bytes), Layout::default())
            .map_err(|error| Error::from_parser("prop", bytes.len(), &error))
    }
}

/// A prop in the world.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct PlacedProp {
    /// Where it was read.
    pub at: Offset,
    /// An index into the types.
    pub kind: i32,
    /// One source reads single words here, and three read pairs.
    pub events: List<[i32; 2]>,
    /// In the world.
    pub position: Vector,
    /// In the same frame as `position`.
    pub rotation: Matrix,
}

/// The light that falls on cars and props.
#[binrw]
#[brw(import_raw(layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Lighting {
    #[br(temp)]
    #[bw(calc = lights.len() as i32 - 1)]
    sector_count: i32,
    /// In the shade.
    pub object_ambient: i32,
    /// The way that the light travels.
    pub sun_direction: Vector,
    /// A level of brightness.
    pub light: i32,
    /// Another.
    pub dark: i32,
    /// Kept and not used.
    pub tunnel: i32,
    /// Kept and not used.
    pub shadow: i32,
    /// Red, green and blue in 8.8. The first OEM edition has none.
    #[brw(if(!layout.is_oem()))]
    pub colour: [i32; 3],
    /// The global list first.
    #[br(parse_with = counted(i64::from(sector_count) + 1))]
    pub lights: Vec<List<Light>>,
}

/// A sound in the world.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Speaker {
    /// Zero in a slot that holds no speaker.
    pub used: i32,
    /// In the world.
    pub position: Vector,
    /// Kept as it is.
    pub leftover: Leftover<36>,
    /// Its number in the track's bank, or −1.
    pub sound: i16,
    /// Kept as it is.
    pub padding: Leftover<2>,
}

/// Fog, horizon, clouds and sun.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sky {
    /// Where it is full.
    pub fog_distance: Fx,
    /// 0 for none.
    pub fog_strength: i32,
    /// Of the mist's top.
    pub mist_height: Fx,
    /// 0 for none.
    pub mist_strength: i32,
    /// Not 0 if the panorama shows.
    pub horizon_on: i32,
    /// Bits 0–2 each switch a channel on.
    pub background: i32,
    /// A panorama of 1024 × 64 folded into one page.
    pub horizon: NamedTextures,
    /// Those that bound it.
    pub horizon_heights: [Fx; 2],
    /// 0 for no clouds.
    pub kind: i32,
    /// Over the camera.
    pub cloud_height: Fx,
    /// The size of their tiles.
    pub cloud_zoom: i32,
    /// Kept and not used.
    pub glow: [i32; 2],
    /// Of the clouds.
    pub scroll_speed: i32,
    /// They tile.
    pub clouds: NamedTextures,
    /// Four flares on a sheet 128 pixels square, in RGB565. Empty in a `.BL3`.
    pub flares: Vec<u8>,
    /// 0x00RRGGBB.
    pub sun_colour: i32,
    /// Only in the arcade edition.
    pub arcade_word: i32,
}

/// Where cars are repaired.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Pits {
    /// The places.
    pub zones: List<PitZone>,
    /// For a whole repair.
    pub repair_seconds: Fx,
}

/// One of those places.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct PitZone {
    /// On the road. The first OEM edition has only the centre.
    pub corners: [Vector; 4],
    /// Of those.
    pub centre: Vector,
    /// Over the road.
    pub height: Fx,
    /// Kept and not used.
    pub size: Fx,
}
