//! Beacons, the chains of events that they run, and grid slots.

use glam::Vec3;
use podium_formats::course::{Beacon, Beacons, Checkpoint, Event, EventType, GridSlot};
use podium_formats::{List, Text};
use podium_model::axes;
use podium_model::track::Pose;

/// The names of the events that a car runs which crosses a beacon along its normal, and against it.
pub type Chains<'a> = [&'a [&'a str]; 2];

/// The finish line.
pub const FINISH: Chains = [&["P-Chrono Tour"], &["N-Chrono Tour"]];
/// A split.
pub const SPLIT: Chains = [&["P-Chrono Inter"], &["N-Chrono Inter"]];
/// Where the original's drivers pick a trail.
pub const NEW_SECTION: Chains = [&["Troncon"], &[]];

/// From under the road to over it.
const HEIGHTS: [f32; 2] = [-4.0, 18.0];

/// The types of event that most tracks need.
pub fn event_types() -> Vec<EventType> {
    let places =
        ["Troncon", "Tunnel Entree", "Tunnel Sortie", "Reverb Voiture", "Reset Reverb Voit"];
    let names = [FINISH.concat(), SPLIT.concat(), places.into()].concat();
    names.into_iter().map(|name| EventType { name: name.into(), ..EventType::default() }).collect()
}

/// Adds events, each a name and its instance's bytes, and any type that is new. Returns the first.
pub(crate) fn chain(
    types: &mut Vec<EventType>,
    list: &mut List<Event>,
    events: &[(&str, &[u8])],
) -> i32 {
    let mut next = -1;
    for &(name, bytes) in events.iter().rev() {
        let name = Text::from(name);
        let known = types.iter().position(|kind| kind.name.0.eq_ignore_ascii_case(&name.0));
        let number = known.unwrap_or_else(|| {
            types.push(EventType { name, ..EventType::default() });
            types.len() - 1
        });
        let kind = &mut types[number];
        let mut parameter = 0;
        if !bytes.is_empty() {
            if kind.data.is_empty() {
                kind.size = bytes.len() as i32;
                kind.instances = 0;
            }
            parameter = kind.instances;
            kind.data.extend(bytes.iter().chain(std::iter::repeat(&0)).take(kind.size as usize));
            kind.instances += 1;
        }
        list.push(Event { kind: number as i32, parameter, next, ..Event::default() });
        next = list.len() as i32 - 1;
    }
    next
}

/// Adds a beacon, and to `types` any event of its chains that is not there.
pub fn add(
    types: &mut Vec<EventType>,
    beacons: &mut Beacons,
    corners: [Vec3; 4],
    normal: Vec3,
    chains: Chains,
) {
    let [along, against] = chains.map(|names| {
        let events: Vec<_> = names.iter().map(|&name| (name, &[][..])).collect();
        chain(types, &mut beacons.events, &events)
    });
    beacons.planes.push(Beacon {
        corners: corners.map(axes::stored_vector),
        normal: axes::stored_vector(normal),
        along,
        against,
        ..Beacon::default()
    });
}

/// The corners of an upright beacon between two points of the road, from the bottom left.
pub(crate) fn upright([left, right]: [Vec3; 2]) -> [Vec3; 4] {
    let (low, high) = (left.y.min(right.y) + HEIGHTS[0], left.y.max(right.y) + HEIGHTS[1]);
    [left.with_y(low), right.with_y(low), right.with_y(high), left.with_y(high)]
}

/// The record that has a beacon time the lap.
pub(crate) fn checkpoint(
    beacons: &Beacons,
    beacon: usize,
    along: bool,
    distance_to_next: f32,
) -> Checkpoint {
    let [left, right, ..] = beacons.planes[beacon].corners;
    Checkpoint {
        beacon: beacon as i32,
        along: along.into(),
        distance_to_next: distance_to_next as i16,
        map_line: [left, right],
    }
}

/// A place on the grid.
pub fn slot(pose: Pose) -> GridSlot {
    let left = pose.up().cross(pose.forward());
    let [position, forward, left] = [pose.position, pose.forward(), left].map(axes::stored_vector);
    GridSlot { position, forward, left }
}
