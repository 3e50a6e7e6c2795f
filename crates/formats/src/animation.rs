//! Moving objects, and the animations of a track's own surfaces.

use binrw::binrw;

use crate::course::Event;
use crate::mesh::Object;
use crate::primitives::counted;
use crate::texture::NamedTextures;
use crate::{Fx, Layout, List, Matrix, Offset, Text, Vector};

/// A track's moving objects.
#[binrw]
#[brw(import_raw(layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Animations {
    /// The chains that their frames run.
    pub events: List<Event>,
    /// What can be placed.
    #[brw(args_raw = layout)]
    pub library: List<Animation>,
    /// As stored.
    pub total_instances: i32,
    /// The global group, and then one for each sector.
    #[br(parse_with = counted(layout.sectors + 1))]
    pub placed: Vec<InstanceGroup>,
}

/// One entry of the library.
#[binrw]
#[brw(import_raw(layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Animation {
    /// Its file's name.
    pub name: Text,
    /// Only in the wrong-way sign: in their low halves, the first and the last frame of its loop.
    #[brw(if(name.is(Animation::WRONG_WAY)))]
    pub wrong_way_words: [i32; 2],
    #[br(temp)]
    #[bw(calc = sprite_parts.len() as i32)]
    sprite_part_count: i32,
    #[br(temp)]
    #[bw(calc = mesh_parts.len() as i32)]
    mesh_part_count: i32,
    /// Its length.
    pub frames: i32,
    /// Its meshes.
    #[br(parse_with = counted(mesh_part_count))]
    #[brw(args_raw = layout)]
    pub mesh_parts: Vec<MeshPart>,
    /// Its sprites.
    #[br(parse_with = counted(sprite_part_count))]
    #[brw(args_raw = layout)]
    pub sprite_parts: Vec<SpritePart>,
}

impl Animation {
    /// The name of the sign that is shown to a player who drives the wrong way.
    pub const WRONG_WAY: &str = "wrongway.ani";
}

/// Meshes, and their poses in each frame.
#[binrw]
#[brw(import_raw(layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct MeshPart {
    /// Of the animation, at which it begins.
    pub first_frame: i32,
    /// Its length.
    pub frames: i32,
    /// Not 0 if its faces have names.
    pub faces_named: i32,
    #[br(temp)]
    #[bw(calc = objects.len() as i32)]
    object_count: i32,
    /// The block whose pages it uses.
    pub texture_name: Text,
    /// Its meshes.
    #[br(parse_with = counted(object_count))]
    #[brw(args_raw = layout.named(faces_named))]
    pub objects: Vec<Object>,
    /// Frame by frame, one for each object.
    #[br(parse_with = counted(i64::from(frames) * i64::from(object_count)))]
    pub poses: Vec<Pose>,
}

/// One object in one frame.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Pose {
    /// 0 if it is hidden, and then the rest is absent.
    pub shown: i32,
    /// In the animation's frame.
    #[brw(if(shown.ne(&0)))]
    pub rotation: Matrix,
    /// In the same frame as `rotation`.
    #[brw(if(shown.ne(&0)))]
    pub position: Vector,
}

/// Sprites, which no shipped track is known to have.
#[binrw]
#[brw(import_raw(layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct SpritePart {
    /// Of the animation, at which it begins.
    pub first_frame: i32,
    #[br(temp)]
    #[bw(calc = frames.len() as i32)]
    frame_count: i32,
    #[br(temp)]
    #[bw(calc = sprites.len() as i32)]
    sprite_count: i32,
    /// Kept as it is.
    pub unknown: i32,
    /// Its own pages.
    #[brw(args_raw = layout)]
    pub textures: NamedTextures,
    /// Kept as they are.
    #[br(parse_with = counted(sprite_count))]
    pub sprites: Vec<[i32; 5]>,
    /// Each with its position.
    #[br(parse_with = counted(frame_count))]
    pub frames: Vec<(Vector, List<[i32; 5]>)>,
}

/// The animations placed in one sector, or in none.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct InstanceGroup {
    #[br(temp)]
    #[bw(calc = instances.len() as i32)]
    count: i32,
    /// As stored.
    pub event_count: i32,
    /// Those placed.
    #[br(parse_with = counted(count))]
    pub instances: Vec<Instance>,
}

/// An animation in the world. Of its four words of state, only the low halves count.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Instance {
    /// Where it was read.
    pub at: Offset,
    /// An index into the library.
    pub animation: i32,
    /// Kept as it is.
    pub trigger: i32,
    /// Not 0 if it waits for an event.
    pub paused: i32,
    /// Kept as it is.
    pub fixed: i32,
    /// Taken to be frames a second.
    pub speed: i32,
    /// Event and frame.
    pub events: List<[i32; 2]>,
    /// In the world.
    pub position: Vector,
    /// In the same frame as `position`.
    pub rotation: Matrix,
}

/// Sector animations or texture animations, as the name decides.
#[binrw]
#[brw(import_raw(layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct SurfaceAnimations {
    /// It decides which of the two is present.
    pub name: Text,
    /// Present under [`Self::SECTORS`].
    #[brw(if(name.is(SurfaceAnimations::SECTORS)), args_raw = layout)]
    pub sectors: List<SectorAnimation>,
    /// Present under any other name.
    #[brw(if(!name.is(SurfaceAnimations::SECTORS)))]
    pub textures: TextureAnimations,
}

impl SurfaceAnimations {
    /// The name that announces sector animations.
    pub const SECTORS: &str = "ANIME SECTEUR";
}

/// A sector whose mesh changes. No shipped track is known to have one.
#[binrw]
#[brw(import_raw(layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct SectorAnimation {
    /// Its number.
    pub sector: i32,
    /// Not 0 if its faces have names.
    pub faces_named: i32,
    /// One for each frame.
    #[brw(args_raw = layout.named(faces_named))]
    pub objects: List<Object>,
    #[br(temp)]
    #[bw(calc = keys.len() as i32)]
    key_count: i32,
    /// In seconds.
    pub period: Fx,
    /// When each frame shows.
    #[br(parse_with = counted(key_count))]
    pub keys: Vec<Key>,
}

/// The frame to show from a time on, in seconds.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Key {
    /// The first may be negative.
    pub time: Fx,
    /// Its number.
    pub frame: i32,
}

/// Faces whose picture changes.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct TextureAnimations {
    /// The sequences.
    pub library: List<TextureAnimation>,
    /// Wrong in some real tracks.
    pub total_faces: i32,
    /// Which faces show them.
    pub uses: List<TextureAnimationUse>,
}

/// One sequence of pictures.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct TextureAnimation {
    /// Its file's name.
    pub name: Text,
    /// The pictures.
    pub frames: List<TextureFrame>,
    /// In seconds.
    pub period: Fx,
    /// When each shows.
    pub keys: List<Key>,
}

/// One picture of a sequence.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct TextureFrame {
    /// Of the track's own.
    pub page: i32,
    /// As a face's.
    pub uv: [[i32; 2]; 4],
}

/// The faces that show one sequence.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct TextureAnimationUse {
    /// An index into the library.
    pub animation: i32,
    /// Each sector's number, with its faces.
    pub sectors: List<(i32, List<AnimatedFace>)>,
}

/// One of those faces.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct AnimatedFace {
    /// Whether it repeats.
    pub looping: i32,
    /// 3 or 4.
    pub corners: i32,
    /// Counts only the sector's faces that have that many corners.
    pub index: i32,
}
