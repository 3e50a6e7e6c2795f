//! Moving objects, and the animations of a track's own surfaces.

use binrw::binrw;

use crate::course::Event;
use crate::mesh::Object;
use crate::primitives::counted;
use crate::texture::NamedTextures;
use crate::{Fx, Layout, List, Matrix, Offset, Text, Vector};

#[binrw]
#[brw(import_raw(layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Animations {
    pub events: List<Event>,
    #[brw(args_raw = layout)]
    pub library: List<Animation>,
    pub total_instances: i32,
    /// The global group, and then one for each sector.
    #[br(parse_with = counted(layout.sectors + 1))]
    pub placed: Vec<InstanceGroup>,
}

#[binrw]
#[brw(import_raw(layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Animation {
    pub name: Text,
    #[brw(if(name.is(Animation::WRONG_WAY)))]
    pub wrong_way_words: [i32; 2],
    #[br(temp)]
    #[bw(calc = sprite_parts.len() as i32)]
    sprite_part_count: i32,
    #[br(temp)]
    #[bw(calc = mesh_parts.len() as i32)]
    mesh_part_count: i32,
    pub frames: i32,
    #[br(parse_with = counted(mesh_part_count))]
    #[brw(args_raw = layout)]
    pub mesh_parts: Vec<MeshPart>,
    #[br(parse_with = counted(sprite_part_count))]
    #[brw(args_raw = layout)]
    pub sprite_parts: Vec<SpritePart>,
}

impl Animation {
    /// The name of the sign that is shown to a player who drives the wrong way.
    pub const WRONG_WAY: &str = "wrongway.ani";
}

#[binrw]
#[brw(import_raw(layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct MeshPart {
    pub first_frame: i32,
    pub frames: i32,
    pub faces_named: i32,
    #[br(temp)]
    #[bw(calc = objects.len() as i32)]
    object_count: i32,
    pub texture_name: Text,
    #[br(parse_with = counted(object_count))]
    #[brw(args_raw = layout.named(faces_named))]
    pub objects: Vec<Object>,
    /// Frame by frame, one for each object.
    #[br(parse_with = counted(i64::from(frames) * i64::from(object_count)))]
    pub poses: Vec<Pose>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Pose {
    pub shown: i32,
    #[brw(if(shown.ne(&0)))]
    pub rotation: Matrix,
    #[brw(if(shown.ne(&0)))]
    pub position: Vector,
}

#[binrw]
#[brw(import_raw(layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct SpritePart {
    pub first_frame: i32,
    #[br(temp)]
    #[bw(calc = frames.len() as i32)]
    frame_count: i32,
    #[br(temp)]
    #[bw(calc = sprites.len() as i32)]
    sprite_count: i32,
    pub unknown: i32,
    #[brw(args_raw = layout)]
    pub textures: NamedTextures,
    #[br(parse_with = counted(sprite_count))]
    pub sprites: Vec<[i32; 5]>,
    #[br(parse_with = counted(frame_count))]
    pub frames: Vec<(Vector, List<[i32; 5]>)>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct InstanceGroup {
    #[br(temp)]
    #[bw(calc = instances.len() as i32)]
    count: i32,
    pub event_count: i32,
    #[br(parse_with = counted(count))]
    pub instances: Vec<Instance>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Instance {
    pub at: Offset,
    pub animation: i32,
    pub trigger: i32,
    pub paused: i32,
    pub fixed: i32,
    pub speed: i32,
    /// Event and frame.
    pub events: List<[i32; 2]>,
    pub position: Vector,
    pub rotation: Matrix,
}

/// Sector animations or texture animations, as the name decides.
#[binrw]
#[brw(import_raw(layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct SurfaceAnimations {
    pub name: Text,
    #[brw(if(name.is(SurfaceAnimations::SECTORS)), args_raw = layout)]
    pub sectors: List<SectorAnimation>,
    #[brw(if(!name.is(SurfaceAnimations::SECTORS)))]
    pub textures: TextureAnimations,
}

impl SurfaceAnimations {
    /// The name that announces sector animations.
    pub const SECTORS: &str = "ANIME SECTEUR";
}

#[binrw]
#[brw(import_raw(layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct SectorAnimation {
    pub sector: i32,
    pub faces_named: i32,
    #[brw(args_raw = layout.named(faces_named))]
    pub objects: List<Object>,
    #[br(temp)]
    #[bw(calc = keys.len() as i32)]
    key_count: i32,
    pub period: Fx,
    #[br(parse_with = counted(key_count))]
    pub keys: Vec<Key>,
}

/// The frame to show from a time on, in seconds.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Key {
    pub time: Fx,
    pub frame: i32,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct TextureAnimations {
    pub library: List<TextureAnimation>,
    /// Wrong in some real tracks.
    pub total_faces: i32,
    pub uses: List<TextureAnimationUse>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct TextureAnimation {
    pub name: Text,
    pub frames: List<TextureFrame>,
    pub period: Fx,
    pub keys: List<Key>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct TextureFrame {
    pub page: i32,
    pub uv: [[i32; 2]; 4],
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct TextureAnimationUse {
    pub animation: i32,
    /// Each sector's number, with its faces.
    pub sectors: List<(i32, List<AnimatedFace>)>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct AnimatedFace {
    pub looping: i32,
    pub corners: i32,
    /// Counts only the sector's faces that have that many corners.
    pub index: i32,
}
