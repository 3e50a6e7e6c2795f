//! What a race needs of a track: events, beacons, the grid, paths and opponents.

use binrw::binrw;

use crate::primitives::{bytes, counted};
use crate::{Fx, Layout, List, Offset, Section, Text, Vector};

/// A kind of event, with the arguments of its instances.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct EventType {
    /// In French. It is what tells the kind.
    pub name: Text,
    /// Of one instance, in bytes.
    pub size: i32,
    /// How many there are.
    pub instances: i32,
    /// All of them, one after the other.
    #[br(parse_with = bytes(i64::from(size) * i64::from(instances)))]
    pub data: Vec<u8>,
}

/// One link of a chain.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Event {
    /// Where it was read.
    pub at: Offset,
    /// An index into the track's event types.
    pub kind: i32,
    /// Which of that type's instances.
    pub parameter: i32,
    /// −1 ends the chain.
    pub next: i32,
}

/// One direction of a track.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Course {
    /// Not 0 if the two that follow are set.
    pub has_lap_times: i32,
    /// Least and usual.
    pub lap_times: [Fx; 2],
    /// Not 0 if the ten that follow are set.
    pub has_split_times: i32,
    /// Least and usual.
    pub split_times: [[Fx; 5]; 2],
    /// What cars set off.
    pub beacons: Section<Beacons>,
    /// Pole first.
    pub grid: List<GridSlot>,
    /// The other difficulties have entries of their own.
    pub easy_paths: Paths,
}

/// What sets off a course's events.
#[binrw]
#[brw(import_raw(layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Beacons {
    /// The beacons' chains.
    pub events: List<Event>,
    /// The beacons.
    pub planes: List<Beacon>,
    /// Those that time a lap.
    #[brw(if(!layout.is_oem()))]
    pub checkpoints: List<Checkpoint>,
    /// The phases' chains.
    pub phase_events: List<Event>,
    /// A phase's name, and its chain.
    pub phases: List<(Text, i32)>,
}

/// A quad that runs events when a car crosses it.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Beacon {
    /// Where it was read.
    pub at: Offset,
    /// In the world.
    pub corners: [Vector; 4],
    /// It tells the two ways of crossing apart.
    pub normal: Vector,
    /// The chain run by a car that crosses along the normal, or −1.
    pub along: i32,
    /// The chain run by one that crosses against it, or −1.
    pub against: i32,
}

/// A beacon that times a lap.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Checkpoint {
    /// Its number.
    pub beacon: i32,
    /// 1 when racing crosses it along its normal.
    pub along: i16,
    /// In track units.
    pub distance_to_next: i16,
    /// Its two ends on the map.
    pub map_line: [Vector; 2],
}

/// Where a car starts.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct GridSlot {
    /// At an unknown height over the road.
    pub position: Vector,
    /// Of length 1.
    pub forward: Vector,
    /// Of length 1.
    pub left: Vector,
}

/// The racing lines of one difficulty.
#[binrw]
#[brw(import_raw(layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Paths {
    /// Its name.
    pub difficulty: Text,
    /// The lines.
    pub trails: Section<Trails>,
    /// How they join.
    #[brw(args_raw = layout)]
    pub graph: Section<Graph>,
}

/// The racing lines, by section.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Trails {
    /// Shared by all trails.
    pub points: List<Vector>,
    /// One list for each node of the graph.
    pub sections: List<List<Trail>>,
    /// It decides whether the list that follows is present.
    pub constraints_name: Text,
    /// Beacon, an unknown word, and constraint.
    #[brw(if(constraints_name.is("PLANS CONTRAINTES")))]
    pub constraint_planes: List<[i32; 3]>,
}

/// One racing line through a section.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Trail {
    /// Where it was read.
    pub at: Offset,
    /// The level of driver that it is for.
    pub skill: i32,
    /// How many points it has.
    pub point_count: i32,
    /// From 0.
    pub first_point: i32,
    /// Its kind, role and parameter, as bits.
    pub constraint: u32,
}

/// How the sections join.
#[binrw]
#[brw(import_raw(layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Graph {
    /// In track units.
    pub lap_length: Fx,
    #[br(temp)]
    #[bw(calc = [nodes.len(), links.len()].map(|count| count as i32))]
    counts: [i32; 2],
    #[br(temp)]
    #[brw(if(!layout.is_oem()))]
    #[bw(calc = forks.len() as i32)]
    fork_count: i32,
    /// In the lists that follow, as stored.
    #[brw(if(!layout.is_oem()))]
    pub total_words: i32,
    /// One for each section.
    #[br(parse_with = counted(counts[0]))]
    #[brw(args_raw = layout)]
    pub nodes: Vec<Node>,
    /// From one section to the next.
    #[br(parse_with = counted(counts[1]))]
    pub links: Vec<Link>,
    /// Where the road divides.
    #[br(parse_with = counted(fork_count))]
    pub forks: Vec<Fork>,
}

/// The start of a section.
#[binrw]
#[brw(import_raw(layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Node {
    /// In the world.
    pub position: Vector,
    /// To the finish.
    pub distance_left: Fx,
    /// The fork that it is in, or −1.
    #[br(if(!layout.is_oem(), -1))]
    #[bw(if(!layout.is_oem()))]
    pub fork: i32,
    /// Numbers of links.
    pub links_out: List<i32>,
    /// Numbers of links.
    pub links_in: List<i32>,
}

/// A way from one section to the next.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Link {
    /// Nodes count from 1.
    pub from: i32,
    /// The node that it leads to.
    pub to: i32,
    /// The trails of the first node's section that lead to the second.
    pub trails: List<i32>,
    /// One of those trails.
    pub measured_trail: i32,
    /// One for each point of that trail.
    pub distances: List<Fx>,
}

/// A stretch where the road is divided.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Fork {
    /// Where it begins.
    pub first_node: i32,
    /// Where it ends.
    pub last_node: i32,
    /// The fork that it is in, or −1.
    pub parent: i32,
}

/// The roster of one difficulty.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Opponents {
    /// Its name.
    pub difficulty: Text,
    /// Seven on the shipped tracks.
    pub drivers: Section<List<Driver>>,
}

/// An opponent.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Driver {
    /// As it is shown.
    pub name: Text,
    /// Compared with a trail's.
    pub skill: i32,
    /// 1 passive, 2 defensive, 3 aggressive.
    pub temper: i32,
    /// A decimal index into the race list.
    pub car: Text,
    /// What it may try.
    pub moves: List<Move>,
}

/// Something that a driver may try.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Move {
    /// Which move it is.
    pub kind: i32,
    /// Where the other car must be: 1 ahead, 2 left, 4 right, 8 behind.
    pub when: i32,
    /// Its chance.
    pub percent: i32,
}
