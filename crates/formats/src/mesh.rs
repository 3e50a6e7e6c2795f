//! Meshes, and the bodies and lights that tracks and cars share.

use std::io::{Read, Seek, Write};

use binrw::{BinRead, BinResult, BinWrite, Endian, binrw};

use crate::primitives::counted;
use crate::{Fx, Layout, Leftover, List, Matrix, Offset, Text, Vector};

#[binrw]
#[brw(import_raw(layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Object {
    pub positions: List<Vector>,
    #[br(temp)]
    #[bw(calc = faces.len() as i32)]
    face_count: i32,
    /// As stored: the faces themselves are what counts.
    pub triangle_count: i32,
    pub quad_count: i32,
    #[br(parse_with = counted(face_count))]
    #[brw(args_raw = layout)]
    pub faces: Vec<Face>,
    /// One for each position.
    #[br(parse_with = counted(positions.len()))]
    pub normals: Vec<Vector>,
    pub radius: Fx,
}

#[binrw]
#[brw(import_raw(layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Face {
    pub at: Offset,
    #[brw(if(layout.named_faces))]
    pub name: Text,
    #[brw(args_raw = layout)]
    // The length of the record depends on the count, so nothing after a wrong one can be trusted.
    #[br(assert(matches!(corners.count, 3 | 4), "a face has {} corners, not 3 or 4", corners.count))]
    pub corners: Corners,
    pub normal: Vector,
    /// `FLAT`, `GOURAUD`, `TEXTURE` or `TEXGOU`.
    pub kind: Text,
    /// The page of a textured face, or else a colour 0x00RRGGBB.
    pub paint: i32,
    /// On a grid of 256, from the top left.
    pub uv: [[i32; 2]; 4],
    pub leftover: i32,
    #[brw(if(corners.count == 4))]
    pub quad_leftover: Leftover<12>,
    /// The low byte numbers a reflecting plane.
    #[brw(if(layout.in_sector && layout.high_colour() && normal.iter().any(|axis| axis.0 != 0)))]
    pub mirror_group: i32,
    pub flags: u32,
}

impl Face {
    pub const VISIBLE: u32 = 0x1;
    pub const ROAD: u32 = 0x8;
    pub const WALL: u32 = 0x20;
    pub const DETAIL_SHIFT: u32 = 6;
    pub const BLACK_IS_CLEAR: u32 = 0x100;
    pub const TWO_SIDED: u32 = 0x400;
    pub const CHROME: u32 = 0x2000;
    pub const SURFACE_SHIFT: u32 = 16;

    pub fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    /// 0 is plain road.
    pub fn surface(&self) -> u8 {
        (self.flags >> Self::SURFACE_SHIFT) as u8
    }

    /// From 0, always drawn, to 3.
    pub fn detail_level(&self) -> u8 {
        (self.flags >> Self::DETAIL_SHIFT) as u8 & 3
    }

    pub fn is_textured(&self) -> bool {
        self.kind.is("TEXGOU") || self.kind.is("TEXTURE")
    }

    /// Whether the light varies between the corners.
    pub fn is_smooth(&self) -> bool {
        self.kind.is("TEXGOU") || self.kind.is("GOURAUD")
    }
}

/// Counter-clockwise. A triangle's fourth index is a leftover.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Corners {
    pub count: i32,
    pub indices: [i32; 4],
}

impl Corners {
    /// Which stored word holds the count, and each index.
    fn order(layout: Layout) -> [usize; 5] {
        if layout.add_on { [2, 1, 4, 3, 0] } else { [0, 1, 2, 3, 4] }
    }

    /// The indices in use.
    pub fn used(&self) -> &[i32] {
        &self.indices[..self.count.clamp(0, 4) as usize]
    }
}

impl BinRead for Corners {
    type Args<'a> = Layout;

    fn read_options<R: Read + Seek>(
        reader: &mut R,
        endian: Endian,
        layout: Layout,
    ) -> BinResult<Self> {
        let words = <[i32; 5]>::read_options(reader, endian, ())?;
        let [count, indices @ ..] = Self::order(layout).map(|word| words[word]);
        Ok(Self { count, indices })
    }
}

impl BinWrite for Corners {
    type Args<'a> = Layout;

    fn write_options<W: Write + Seek>(
        &self,
        writer: &mut W,
        endian: Endian,
        layout: Layout,
    ) -> BinResult<()> {
        let [count, indices @ ..] = Self::order(layout);
        let mut words = [0; 5];
        words[count] = self.count;
        indices.into_iter().zip(self.indices).for_each(|(word, index)| words[word] = index);
        words.write_options(writer, endian, ())
    }
}

/// A bounding box.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Prism {
    pub half_extents: Vector,
    pub radius: Fx,
    pub centre: Vector,
}

/// A mesh with what it takes to collide.
#[binrw]
#[brw(import_raw(layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Body {
    pub faces_named: i32,
    #[brw(args_raw = layout.named(faces_named))]
    pub object: Object,
    pub prism: Prism,
    pub mass: i32,
    pub inertia: Vector,
    pub resistance: i32,
    pub friction: i32,
    pub contacts: List<Contact>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Contact {
    pub radius: Fx,
    pub centre: Vector,
    pub leftover: Leftover<12>,
    pub mass: i32,
    pub state: Leftover<32>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Light {
    /// 0 cylinder, 1 sphere, 2 cone.
    pub kind: i32,
    pub position: Vector,
    pub rotation: Matrix,
    pub radius: Fx,
    pub intensity: Fx,
    /// 0 none, 1 linear, 2 square.
    pub falloff: i32,
    pub angle: Fx,
}
