//! What a race needs of a track: events, beacons, the grid, paths and opponents.

use binrw::binrw;

use crate::primitives::{bytes, counted};
use crate::{Fx, List, Offset, Section, Text, Vector};

#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct EventType {
    pub name: Text,
    /// Of one instance, in bytes.
    pub size: i32,
    pub instances: i32,
    #[br(parse_with = bytes(i64::from(size) * i64::from(instances)))]
    pub data: Vec<u8>,
}

/// One link of a chain.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Event {
    pub at: Offset,
    /// An index into the track's event types.
    pub kind: i32,
    /// Which of that type's instances.
    pub parameter: i32,
    /// −1 ends the chain.
    pub next: i32,
}

/// One direction of a track.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Course {
    pub has_lap_times: i32,
    /// Least and usual.
    pub lap_times: [Fx; 2],
    pub has_split_times: i32,
    /// Least and usual.
    pub split_times: [[Fx; 5]; 2],
    pub beacons: Section<Beacons>,
    /// Pole first.
    pub grid: List<GridSlot>,
    pub easy_paths: Paths,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Beacons {
    pub events: List<Event>,
    pub planes: List<Beacon>,
    pub checkpoints: List<Checkpoint>,
    pub phase_events: List<Event>,
    /// A phase's name, and its chain.
    pub phases: List<(Text, i32)>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Beacon {
    pub at: Offset,
    pub corners: [Vector; 4],
    pub normal: Vector,
    /// The chain run by a car that crosses along the normal, or −1.
    pub along: i32,
    pub against: i32,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Checkpoint {
    pub beacon: i32,
    /// 1 when racing crosses it along its normal.
    pub along: i16,
    pub distance_to_next: i16,
    pub map_line: [Vector; 2],
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct GridSlot {
    pub position: Vector,
    pub forward: Vector,
    pub left: Vector,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Paths {
    pub difficulty: Text,
    pub trails: Section<Trails>,
    pub graph: Section<Graph>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Trails {
    pub points: List<Vector>,
    /// One list for each node of the graph.
    pub sections: List<List<Trail>>,
    pub constraints_name: Text,
    /// Beacon, an unknown word, and constraint.
    #[brw(if(constraints_name.is("PLANS CONTRAINTES")))]
    pub constraint_planes: List<[i32; 3]>,
}

/// One racing line through a section.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Trail {
    pub at: Offset,
    pub skill: i32,
    pub point_count: i32,
    pub first_point: i32,
    pub constraint: u32,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Graph {
    pub lap_length: Fx,
    #[br(temp)]
    #[bw(calc = [nodes.len(), links.len(), forks.len()].map(|count| count as i32))]
    counts: [i32; 3],
    pub total_words: i32,
    #[br(parse_with = counted(counts[0]))]
    pub nodes: Vec<Node>,
    #[br(parse_with = counted(counts[1]))]
    pub links: Vec<Link>,
    #[br(parse_with = counted(counts[2]))]
    pub forks: Vec<Fork>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Node {
    pub position: Vector,
    pub distance_left: Fx,
    pub fork: i32,
    pub links_out: List<i32>,
    pub links_in: List<i32>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Link {
    /// Nodes count from 1.
    pub from: i32,
    pub to: i32,
    /// The trails of the first node's section that lead to the second.
    pub trails: List<i32>,
    pub measured_trail: i32,
    pub distances: List<Fx>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Fork {
    pub first_node: i32,
    pub last_node: i32,
    pub parent: i32,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Opponents {
    pub difficulty: Text,
    pub drivers: Section<List<Driver>>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Driver {
    pub name: Text,
    pub skill: i32,
    /// 1 passive, 2 defensive, 3 aggressive.
    pub temper: i32,
    /// A decimal index into the race list.
    pub car: Text,
    pub moves: List<Move>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Move {
    pub kind: i32,
    /// Where the other car must be: 1 ahead, 2 left, 4 right, 8 behind.
    pub when: i32,
    pub percent: i32,
}
