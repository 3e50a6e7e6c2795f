//! What nobody has confirmed about POD's data. Each guess is made here and nowhere else, so that
//! real files can settle it with one change. `docs/guesses.md` lists them.

use glam::{Mat3, Vec3};
use podium_formats::animation::Instance;
use podium_formats::course::EventType;
use podium_formats::list::ListedTrack;
use podium_formats::mesh::Face;
use podium_formats::scenery::Sky;
use podium_formats::scenery::Visibility;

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
        _ => 0.85,
    }
}

/// A face that is neither road nor wall is scenery that nothing hits.
pub(crate) fn is_solid(face: &Face) -> bool {
    face.has(Face::ROAD | Face::WALL)
}

/// Chrome faces and the members of a mirror group both shine.
pub(crate) fn is_shiny(face: &Face) -> bool {
    face.has(Face::CHROME) || face.mirror_group & 0xFF != 0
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

/// The first word of an event's instance holds its lap, its percentage or its animation.
pub(crate) fn event_argument(kind: &EventType, instance: i32) -> Option<i32> {
    let start = usize::try_from(instance).ok()?.checked_mul(usize::try_from(kind.size).ok()?)?;
    kind.data.get(start..)?.first_chunk().map(|word| i32::from_le_bytes(*word))
}

/// An instance's speed is in frames a second.
pub fn animation_speed(stored: i32) -> f32 {
    if (1..=120).contains(&stored) { stored as f32 / ANIMATION_FRAMES_PER_SECOND } else { 1.0 }
}

/// How much of a colour the fog has taken at its distance. A strength of 0 still gives some haze.
pub fn fog_strength(stored: i32) -> f32 {
    (stored as f32 / 255.0).clamp(0.35, 1.0)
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
    instance.paused != 0
}

/// The parameter of a least-speed or speed-limit trail is in km/h, if it can be.
pub(crate) fn trail_speed(parameter: u32) -> Option<f32> {
    (30..=400).contains(&parameter).then_some(parameter as f32)
}
