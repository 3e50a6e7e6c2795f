//! Meshes, and the bodies and lights that tracks and cars share.

use std::io::{Read, Seek, Write};

use binrw::{BinRead, BinResult, BinWrite, Endian, binrw};

use crate::primitives::counted;
use crate::{Fx, Layout, Leftover, List, Matrix, Offset, Text, Vector};

/// A mesh.
#[binrw]
#[brw(import_raw(layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Object {
    /// Shared by its faces.
    pub positions: List<Vector>,
    #[br(temp)]
    #[bw(calc = faces.len() as i32)]
    face_count: i32,
    /// As stored: the faces themselves are what counts.
    pub triangle_count: i32,
    /// As stored, and not relied on.
    pub quad_count: i32,
    /// Triangles and quads.
    #[br(parse_with = counted(face_count))]
    #[brw(args_raw = layout)]
    pub faces: Vec<Face>,
    /// One for each position.
    #[br(parse_with = counted(positions.len()))]
    pub normals: Vec<Vector>,
    /// Of its bounding sphere.
    pub radius: Fx,
}

/// A triangle or a quad.
#[binrw]
#[brw(import_raw(layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Face {
    /// Where it was read.
    pub at: Offset,
    /// Empty unless its owner names faces.
    #[brw(if(layout.named_faces))]
    pub name: Text,
    #[brw(args_raw = layout)]
    // The length of the record depends on the count, so nothing after a wrong one can be trusted.
    /// Indices of positions.
    #[br(assert(matches!(corners.count, 3 | 4), "a face has {} corners, not 3 or 4", corners.count))]
    pub corners: Corners,
    /// Newell's.
    pub normal: Vector,
    /// `FLAT`, `GOURAUD`, `TEXTURE` or `TEXGOU`.
    pub kind: Text,
    /// The page of a textured face, or else a colour 0x00RRGGBB.
    pub paint: i32,
    /// On a grid of 256, from the top left.
    pub uv: [[i32; 2]; 4],
    /// Kept as it is.
    pub leftover: i32,
    /// Only in a quad.
    #[brw(if(corners.count == 4))]
    pub quad_leftover: Leftover<12>,
    /// The low byte numbers a reflecting plane.
    #[brw(if(layout.has_mirror_groups() && normal.iter().any(|axis| axis.0 != 0)))]
    pub mirror_group: i32,
    /// See the constants. The sectors of a `.BL7` have none.
    #[brw(if(layout.has_flags()))]
    pub flags: u32,
}

impl Face {
    /// It is drawn.
    pub const VISIBLE: u32 = 0x1;
    /// Cars drive on it.
    pub const ROAD: u32 = 0x8;
    /// Cars hit it.
    pub const WALL: u32 = 0x20;
    /// Where the two bits of its detail level begin.
    pub const DETAIL_SHIFT: u32 = 6;
    /// Black pixels are left out.
    pub const BLACK_IS_CLEAR: u32 = 0x100;
    /// It is drawn from behind too.
    pub const TWO_SIDED: u32 = 0x400;
    /// It shines.
    pub const CHROME: u32 = 0x2000;
    /// Where the byte of its surface begins.
    pub const SURFACE_SHIFT: u32 = 16;

    /// Whether a flag is set.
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

    /// Whether its paint is a page.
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
    /// 3 or 4.
    pub count: i32,
    /// Into the mesh's positions.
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
        for (word, index) in indices.into_iter().zip(self.indices) {
            words[word] = index;
        }
        words.write_options(writer, endian, ())
    }
}

/// A bounding box.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Prism {
    /// Along each axis.
    pub half_extents: Vector,
    /// Of its bounding sphere.
    pub radius: Fx,
    /// In the mesh's frame.
    pub centre: Vector,
}

/// A mesh with what it takes to collide.
#[binrw]
#[brw(import_raw(layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Body {
    /// Not 0 if its faces have names.
    pub faces_named: i32,
    /// Its mesh.
    #[brw(args_raw = layout.named(faces_named))]
    pub object: Object,
    /// Its box.
    pub prism: Prism,
    /// It decides whether a prop can be moved.
    pub mass: i32,
    /// Kept and not used.
    pub inertia: Vector,
    /// Kept and not used.
    pub resistance: i32,
    /// Kept and not used.
    pub friction: i32,
    /// Kept and not used.
    pub contacts: List<Contact>,
}

/// A sphere with which a body collides.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Contact {
    /// Of the sphere.
    pub radius: Fx,
    /// In the body's frame.
    pub centre: Vector,
    /// Kept as it is.
    pub leftover: Leftover<12>,
    /// Its share of the body's.
    pub mass: i32,
    /// Kept as it is.
    pub state: Leftover<32>,
}

/// A lamp, or a car's headlight.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Light {
    /// 0 cylinder, 1 sphere, 2 cone.
    pub kind: i32,
    /// In its owner's frame.
    pub position: Vector,
    /// In the same frame as `position`.
    pub rotation: Matrix,
    /// How far it reaches.
    pub radius: Fx,
    /// 1 is neutral.
    pub intensity: Fx,
    /// 0 none, 1 linear, 2 square.
    pub falloff: i32,
    /// Of a cone.
    pub angle: Fx,
}
