//! What nobody has confirmed about POD's data. Each guess is made here and nowhere else, so that
//! real files can settle it with one change. `docs/guesses.md` lists them.

use std::ops::Range;

use glam::{Affine3A, Mat3, Vec3};
use podium_formats::Text;
use podium_formats::animation::Instance;
use podium_formats::bank::Variant;
use podium_formats::course::EventType;
use podium_formats::list::ListedTrack;
use podium_formats::mesh::Face;
use podium_formats::scenery::Sky;
use podium_formats::scenery::Visibility;

/// Road whose normal has less than this upward share (50°) is steep: a loop or a wall ride.
pub const STEEP_ROAD: f32 = 0.64;

/// Podium's own surface number, for the ground beside a road: it is slow, and no part of a lap.
pub const OFF_ROAD: u8 = 254;

/// How fast an animation plays when its instance does not say.
pub const ANIMATION_FRAMES_PER_SECOND: f32 = 20.0;

/// Props up to this mass scatter. Heavier ones, and those with no mass, stand.
pub const HEAVIEST_LOOSE_PROP: i32 = 200;

/// A standing prop wider than this is taken for an arch or a building, and only its look is used.
pub const WIDEST_SOLID_PROP: f32 = 20.0;

/// How far above the road a trail's points or a grid slot may lie.
pub const HIGHEST_ABOVE_ROAD: f32 = 12.0;

/// The objects' ambient light that leaves a colour as it is.
pub const FULL_AMBIENT: f32 = 16384.0;

/// The game's clock shows this much of each real second.
pub const GAME_SECOND: f32 = 0.99182;
/// How far a car's body may reach past its wheels' centres: forwards, upwards and sideways. The original
/// Bakar has a piece that stands further apart.
pub(crate) const BODY_PAST_WHEELS: Vec3 = Vec3::new(2.3, 2.5, 1.4);
/// To each side of its centre, of a pit of the first OEM edition, which has no corners.
pub(crate) const OEM_PIT_REACH: f32 = 15.0;

/// world = M × local, with M stored row by row.
pub(crate) fn matrix_from_rows(rows: [[f32; 3]; 3]) -> Mat3 {
    Mat3::from_cols_array_2d(&rows).transpose()
}

/// The grip of a surface number. The original's table is unknown, so none is undrivable.
pub fn surface_grip(surface: u8) -> f32 {
    match surface {
        0 => 1.0,
        1 => 0.9,
        2 => 0.8,
        3 => 0.65,
        OFF_ROAD => 0.75,
        _ => 0.85,
    }
}

/// A face that is neither road nor wall is scenery that nothing hits.
pub(crate) fn is_solid(face: &Face) -> bool {
    face.has(Face::ROAD | Face::WALL)
}

/// Chrome faces and the members of a mirror group both shine.
pub(crate) fn is_shiny(face: &Face) -> bool {
    face.has(Face::CHROME) || is_mirror(face)
}

/// A face of a mirror group reflects in its own plane, and shows the more the flatter it is seen.
pub fn is_mirror(face: &Face) -> bool {
    face.mirror_group & 0xFF != 0
}

/// A count of −1 marks a sector that cars are never in, such as a backdrop.
pub fn cars_can_enter(visibility: &Visibility) -> bool {
    visibility.count >= 0
}

/// A car's body lies mostly above its origin. If it lies below, its z axis points down.
pub(crate) fn is_upside_down(low: Vec3, high: Vec3) -> bool {
    low.y + high.y < 0.0
}

/// A driver's car is a decimal index into the race list, from 0.
pub(crate) fn roster_car(text: &str) -> Option<usize> {
    text.trim().parse().ok()
}

/// Either of a listed track's names may be its file's: the pairs of file name and shown name to try.
pub fn track_names(listed: &ListedTrack) -> [(String, String); 2] {
    let (short, long) = (listed.short_name.to_string(), listed.long_name.to_string());
    [(long.clone(), short.clone()), (short, long)]
}

/// The first word of an event's instance holds its lap, its percentage, its speaker or its sound.
pub(crate) fn event_argument(kind: &EventType, instance: i32) -> Option<i32> {
    let start = usize::try_from(instance).ok()?.checked_mul(usize::try_from(kind.size).ok()?)?;
    kind.data.get(start..)?.first_chunk().map(|word| i32::from_le_bytes(*word))
}

/// An instance of 44 bytes names an animation by its first text, with another extension.
pub(crate) fn event_animation(kind: &EventType, instance: i32) -> Option<String> {
    let bytes = kind.data.as_chunks::<44>().0.get(usize::try_from(instance).ok()?)?;
    let text = bytes.split(|&byte| byte < b' ').find(|text| text.len() > 1)?;
    Some(animation_stem(&Text(text.to_vec())))
}

pub(crate) fn animation_stem(name: &Text) -> String {
    name.to_string().trim().to_lowercase().split('.').next().unwrap_or_default().into()
}

/// An instance's speed is in frames a second.
pub fn animation_speed(stored: i32) -> f32 {
    let stored = stored as i16;
    if (1..=120).contains(&stored) { f32::from(stored) / ANIMATION_FRAMES_PER_SECOND } else { 1.0 }
}

/// How much of a colour the fog has taken at its distance, or the mist at its thickest.
pub fn fog_strength(stored: i32) -> f32 {
    (stored as f32 / 255.0).clamp(0.0, 1.0)
}

/// The lower and the upper edge of the panorama, as slopes from the eye. Its stored heights are
/// taken to be at the fog's distance, and without them its pixels are square.
pub fn horizon_slopes(sky: &Sky) -> [f32; 2] {
    let [a, b] =
        sky.horizon_heights.map(|height| height.to_f32() / sky.fog_distance.to_f32().max(1.0));
    if (0.1..0.8).contains(&(a - b).abs()) && a.min(b).abs() < 0.2 {
        [a.min(b), a.max(b)]
    } else {
        [-0.02, 0.37]
    }
}

/// An instance runs from the start unless it is marked as paused.
pub fn animation_waits(instance: &Instance) -> bool {
    instance.paused as i16 != 0
}

/// The parameter of a least-speed or speed-limit trail is in km/h, if it can be.
pub(crate) fn trail_speed(parameter: u32) -> Option<f32> {
    (30..=400).contains(&parameter).then_some(parameter as f32)
}

/// With no flags to say, a face is seen, and is road or wall by its slope.
pub(crate) fn flags_by_slope(normal: Vec3) -> u32 {
    Face::VISIBLE | if normal.y > STEEP_ROAD { Face::ROAD } else { Face::WALL }
}

/// A cone of light points along its own x, as a headlight must.
pub(crate) fn cone_axis(placement: Affine3A) -> Vec3 {
    placement.transform_vector3(Vec3::X).normalize_or(Vec3::X)
}

/// Its stored angle is in radians from its axis to its side, if it can be.
pub(crate) fn cone_angle(stored: f32) -> f32 {
    if (0.01..=std::f32::consts::PI).contains(&stored) { stored } else { 0.5 }
}

/// A car's or an event's sound is in its owner's bank, whatever its top bit says.
pub(crate) fn sound_event(number: i16) -> Option<u16> {
    (number != -1).then_some(number as u16 & 0x7FFF)
}

/// 127 is full.
pub(crate) fn sound_volume(stored: u16) -> f32 {
    (f32::from(stored) / 127.0).min(1.0)
}

/// A loop is in bytes if it can only be that, and else in samples. One that does not fit is the whole clip.
pub(crate) fn sound_loop(variant: &Variant, samples: usize) -> Range<usize> {
    let (start, end) =
        (variant.loop_start as usize, variant.loop_start as usize + variant.loop_length as usize);
    let width = if end > samples { (variant.length as usize / samples).max(1) } else { 1 };
    Some(start / width..end / width)
        .filter(|range| range.len() > 1 && range.end <= samples)
        .unwrap_or(0..samples)
}

/// An engine's sample plays at its own pitch at half the rev limit, and follows the revs from there.
pub(crate) fn engine_pitch(share_of_limit: f32) -> f32 {
    (2.0 * share_of_limit).max(0.1)
}
