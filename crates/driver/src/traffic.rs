//! Finding a way among the other cars.

use bevy::prelude::*;
use podium_vehicle::Motion;

use crate::cockpit::Cockpit;
use crate::line::{Line, Place};
use crate::tuning::TRAFFIC;

/// What every driver can see of a car.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Sighting {
    pub number: usize,
    pub position: Vec3,
    pub velocity: Vec3,
}

impl Sighting {
    pub fn of(number: usize, motion: &Motion) -> Self {
        Self { number, position: motion.position, velocity: motion.velocity }
    }
}

/// Another car, measured along one's own line.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Neighbour {
    pub ahead: f32,
    /// Of the line, now and in a moment.
    pub right: f32,
    pub soon_right: f32,
    pub speed: f32,
}

impl Neighbour {
    /// `None` for a car that is far off, or on another road.
    fn of(other: &Sighting, line: &Line, own: Vec3, place: Place) -> Option<Self> {
        let distance = other.position.distance(own);
        if distance > TRAFFIC.sight {
            return None;
        }
        let found = line.place(other.position, 1.6 * distance + 12.0);
        let node = &line.nodes[found.node];
        let apart = other.position - node.point;
        let ([height, reach], [seconds, furthest]) = (TRAFFIC.same_road, TRAFFIC.drift);
        let drift = (seconds * other.velocity.dot(node.right())).clamp(-furthest, furthest);
        (apart.dot(node.station.up).abs() < height && apart.length() < reach).then(|| Self {
            ahead: found.ahead - place.ahead,
            right: found.right,
            soon_right: found.right + drift,
            speed: other.velocity.dot(node.direction),
        })
    }

    pub fn is_alongside(&self) -> bool {
        self.ahead.abs() < TRAFFIC.car_length
    }

    /// How deep a car at this offset would cut into its path, from 0 to 1.
    fn overlap(&self, offset: f32, width: f32) -> f32 {
        let nearest =
            offset.clamp(self.right.min(self.soon_right), self.right.max(self.soon_right));
        (1.0 - (offset - nearest).abs() / width).max(0.0)
    }
}

/// A driver's view of the road around it.
pub(crate) struct Scene {
    pub neighbours: Vec<Neighbour>,
    pub own_right: f32,
    pub speed: f32,
    /// The planned speed.
    pub action: f32,
    /// The offsets that stay on the road for the next moments.
    pub room: (f32, f32),
    pub braking: f32,
}

impl Scene {
    pub fn new(line: &Line, cockpit: &Cockpit, place: Place, traffic: &[Sighting]) -> Self {
        let (position, speed) = (cockpit.motion.position, cockpit.motion.forward_speed());
        let mut room = (-TRAFFIC.most_room, TRAFFIC.most_room);
        let [seen, counted] = TRAFFIC.room_seconds;
        let mut seconds = 0.0;
        let ahead = line.stretch(TRAFFIC.room_distance + seen * speed);
        for node in ahead.filter(|node| !node.station.is_gap()) {
            let slack = TRAFFIC.room_slack * (seconds - counted).max(0.0);
            let share = if node.is_flown { TRAFFIC.room_in_flight } else { 1.0 };
            room.0 = room.0.max(share * node.room().0 - slack);
            room.1 = room.1.min(share * node.room().1 + slack);
            // It cannot move over in the air.
            seconds +=
                if node.is_flown { 0.0 } else { node.length / speed.max(TRAFFIC.room_speed) };
        }
        let mut others =
            Vec::from_iter(traffic.iter().filter(|other| other.number != cockpit.number));
        if others.len() > TRAFFIC.most_neighbours {
            let distance = |other: &Sighting| other.position.distance_squared(position);
            others.select_nth_unstable_by(TRAFFIC.most_neighbours, |a, b| {
                distance(a).total_cmp(&distance(b))
            });
            others.truncate(TRAFFIC.most_neighbours);
        }
        Self {
            neighbours: others
                .into_iter()
                .filter_map(|other| Neighbour::of(other, line, position, place))
                .collect(),
            own_right: place.right,
            speed,
            action: line.ahead(0.0).speed,
            room,
            braking: cockpit.vehicle.braking(1.0),
        }
    }

    /// How much another car matters, from 0 to 1.
    fn urgency(&self, other: &Neighbour) -> f32 {
        let gap = other.ahead.abs() - TRAFFIC.car_length;
        let (closing, notice);
        if other.ahead > 0.0 {
            let [distance, seconds] = TRAFFIC.notice_ahead;
            closing = self.action.max(self.speed) - other.speed;
            notice = distance + seconds * closing + closing.powi(2) / self.braking.max(1.0) / 2.0;
        } else {
            let [distance, seconds] = TRAFFIC.notice_behind;
            closing = other.speed - self.speed;
            notice = distance + seconds * closing;
        }
        if gap < 0.0 {
            1.0
        } else if closing > 0.0 {
            (TRAFFIC.urgency * (1.0 - gap / notice)).clamp(0.0, 1.0)
        } else {
            0.0
        }
    }

    /// The offset with the least trouble, near the one that the driver would like.
    pub fn best_offset(&self, liked: f32, present: f32) -> f32 {
        let is_near = |other: &Neighbour| other.ahead.abs() < TRAFFIC.car_length + TRAFFIC.nearness;
        let mattering: Vec<_> = (self.neighbours.iter().map(|other| (other, self.urgency(other))))
            .filter(|(other, urgency)| *urgency > 0.0 || is_near(other))
            .collect();
        let trouble = |offset: f32| {
            let mut trouble = TRAFFIC.lane_costs[0] * (offset - liked).abs()
                + TRAFFIC.lane_costs[1] * (offset - present).abs();
            for (other, urgency) in &mattering {
                let [by_depth, at_all] = TRAFFIC.overlap_costs;
                let overlap = other.overlap(offset, TRAFFIC.car_width + 1.0);
                let at_all = if overlap > TRAFFIC.least_overlap { at_all } else { 0.0 };
                trouble += urgency * (by_depth * overlap + at_all);
                if is_near(other) && (offset - other.right) * (self.own_right - other.right) < 0.0 {
                    trouble += TRAFFIC.crossing_cost;
                }
            }
            trouble
        };
        let lanes = (self.room.0.ceil() as i32..=self.room.1 as i32).map(|lane| lane as f32);
        let scored = lanes.map(|offset| (offset, trouble(offset)));
        scored.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0.0, |(offset, _)| offset)
    }

    /// The most speed at which it will not run into another car, on its way to `offset`.
    pub fn safe_speed(&self, offset: f32) -> f32 {
        let behind = |other: &Neighbour| {
            let width = TRAFFIC.car_width - TRAFFIC.squeeze;
            let gap = other.ahead - TRAFFIC.car_length;
            if other.ahead > 0.0 && gap < 0.0 && other.overlap(offset, width) > 0.0 {
                return other.speed - TRAFFIC.yielding;
            }
            let [rate, reaction] = TRAFFIC.sure_sidestep;
            let seconds = gap.max(0.0) / (self.speed - other.speed).max(1.0);
            let sidestep = rate * (seconds - reaction).max(0.0);
            let then = self.own_right + (offset - self.own_right).clamp(-sidestep, sidestep);
            if other.ahead < 2.0 || other.overlap(then, width) == 0.0 {
                return f32::INFINITY;
            }
            let margin = gap - TRAFFIC.following[0] - TRAFFIC.following[1] * self.speed;
            let closing = if margin > 0.0 { (self.braking * margin).sqrt() } else { margin };
            other.speed + closing.max(-TRAFFIC.yielding)
        };
        self.neighbours.iter().map(behind).fold(f32::INFINITY, f32::min).max(TRAFFIC.creep)
    }
}
