//! Finding a way among the other cars.

use bevy::prelude::*;
use podium_model::Powers;
use podium_race::Block;
use podium_vehicle::{Motion, Vehicle};

use crate::cockpit::Cockpit;
use crate::line::{Line, Place};
use crate::tuning::TRAFFIC;

/// What every driver can see of a car.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Sighting {
    pub number: usize,
    pub position: Vec3,
    pub velocity: Vec3,
    pub is_braking: bool,
    /// The room that it takes up, if a player has left it standing.
    pub parked: Option<Block>,
}

impl Sighting {
    pub fn of(number: usize, motion: &Motion, vehicle: &Vehicle, may_be_parked: bool) -> Self {
        let parked = (may_be_parked && motion.velocity.length() < TRAFFIC.parked[0]).then(|| {
            let half = vehicle.spec.hull.half_extents + TRAFFIC.berth;
            let mut block = Block::standing(motion.position, half);
            block.half_axes = block.half_axes.map(|axis| motion.rotation * axis);
            block
        });
        let is_braking = vehicle.brake_force > 0.0;
        Self { number, position: motion.position, velocity: motion.velocity, is_braking, parked }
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
    /// How fast it moves to the right across the line.
    pub across: f32,
    /// By a measure on which both agree, whichever lines they follow.
    pub leads: bool,
    pub is_braking: bool,
}

impl Neighbour {
    /// `None` for a car that is far off, or on another road.
    fn of(other: &Sighting, line: &Line, own: &Motion, place: Place) -> Option<Self> {
        let distance = other.position.distance(own.position);
        if distance > TRAFFIC.sight {
            return None;
        }
        let found = line.place(other.position, 1.6 * distance + 12.0);
        let node = &line.nodes[found.node];
        let apart = other.position - node.point;
        let ([height, reach], [seconds, furthest]) = (TRAFFIC.same_road, TRAFFIC.drift);
        let across = other.velocity.dot(node.right());
        let drift = (seconds * across).clamp(-furthest, furthest);
        (apart.dot(node.station.up).abs() < height && apart.length() < reach).then(|| Self {
            ahead: found.ahead - place.ahead,
            right: found.right,
            soon_right: found.right + drift,
            speed: other.velocity.dot(node.direction),
            across,
            leads: (other.position - own.position).dot(other.velocity + own.velocity) > 0.0,
            is_braking: other.is_braking,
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

/// Where the road ahead has no room beside the line, as at the nose of a fork.
#[derive(Clone, Copy)]
pub(crate) struct Narrowing {
    /// How far the car must move to the right.
    shift: f32,
    /// How long it can put that off, in seconds.
    spare: f32,
}

/// A driver's view of the road around it.
pub(crate) struct Scene {
    pub neighbours: Vec<Neighbour>,
    pub own_right: f32,
    pub speed: f32,
    pub planned_speed: f32,
    /// The offsets that stay on the road for the next moments.
    pub room: (f32, f32),
    /// Whether the way divides ahead, at a fork or round a prop that stands.
    pub is_at_fork: bool,
    pub narrowing: Option<Narrowing>,
    pub braking: f32,
}

impl Scene {
    pub fn new(line: &Line, cockpit: &Cockpit, place: Place, traffic: &[Sighting]) -> Self {
        let (position, speed) = (cockpit.motion.position, cockpit.motion.forward_speed());
        let mut room = (-TRAFFIC.most_room, TRAFFIC.most_room);
        let [seen, counted] = TRAFFIC.room_seconds;
        let (mut seconds, mut narrowing, mut is_at_fork) = (0.0, None::<Narrowing>, false);
        let ahead = line.stretch(TRAFFIC.room_distance + seen * speed);
        let is_in_sight = |block: &&Block| {
            !block.is_loose && block.centre.distance_squared(position) < TRAFFIC.sight.squared()
        };
        let props = Vec::from_iter(cockpit.blocks.iter().filter(is_in_sight));
        for node in ahead.filter(|node| !node.station.is_gap()) {
            let slack = TRAFFIC.room_slack * (seconds - counted).max(0.0);
            let share = if node.is_flown { TRAFFIC.room_in_flight } else { 1.0 };
            room.0 = room.0.max(share * node.room().0 - slack);
            room.1 = room.1.min(share * node.room().1 + slack);
            let shift = place.right.clamp(node.room().0, node.room().1) - place.right;
            let spare = seconds - shift.abs() / TRAFFIC.sure_sidestep[0];
            if shift.abs() > TRAFFIC.least_narrowing
                && narrowing.is_none_or(|own| spare < own.spare)
            {
                narrowing = Some(Narrowing { shift, spare });
            }
            is_at_fork |= node.terms.is_branch
                || props.iter().any(|prop| {
                    prop.centre.distance_squared(node.point) < TRAFFIC.beside_prop.squared()
                });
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
                .filter_map(|other| Neighbour::of(other, line, cockpit.motion, place))
                .collect(),
            own_right: place.right,
            speed,
            planned_speed: line.ahead(0.0).speed,
            room,
            is_at_fork,
            narrowing,
            braking: cockpit.vehicle.braking(1.0),
        }
    }

    /// How much another car matters, from 0 to 1.
    fn urgency(&self, other: &Neighbour) -> f32 {
        let gap = other.ahead.abs() - TRAFFIC.car_length;
        let (closing, notice);
        if other.ahead > 0.0 {
            let [distance, seconds] = TRAFFIC.notice_ahead;
            closing = self.planned_speed.max(self.speed) - other.speed;
            notice = distance + seconds * closing + closing.squared() / self.braking.max(1.0) / 2.0;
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
        let speeds =
            self.neighbours.iter().map(|other| behind(other).min(self.filing_speed(other)));
        speeds.fold(f32::INFINITY, f32::min).max(TRAFFIC.creep)
    }

    /// How long it can stay beside a car that keeps it from its side of a narrowing.
    fn time_to_narrowing(&self, other: &Neighbour) -> Option<f32> {
        let Narrowing { shift, spare } = self.narrowing?;
        let beside = (other.right - self.own_right) * shift.signum();
        // The one behind gives way first. If it does not, it is on its own line and has no need to.
        let [seconds, dropping] = TRAFFIC.giving_up;
        let is_dropping = other.is_braking || other.speed <= self.speed - dropping;
        let stays = other.is_alongside() && spare < seconds && !is_dropping;
        let is_in_the_way = (0.0..shift.abs() + TRAFFIC.car_width).contains(&beside);
        (is_in_the_way && (other.leads || stays)).then_some(spare)
    }

    /// How long it can stay beside a car in front that is coming across.
    fn time_to_crossing(&self, other: &Neighbour) -> Option<f32> {
        let (beside, [slowest, furthest]) = (other.right - self.own_right, TRAFFIC.crossing);
        let closing = -other.across * beside.signum();
        let seconds = (beside.abs() - TRAFFIC.car_width) / closing;
        (other.leads && closing > slowest && seconds < furthest).then_some(seconds)
    }

    /// The speed at which it drops behind a car in time. Two cars that cross for different sides of
    /// a fork would otherwise hold each other to its middle.
    fn filing_speed(&self, other: &Neighbour) -> f32 {
        let overrun = (self.speed - other.speed).max(0.0).squared() / self.braking.max(1.0);
        let overlap = TRAFFIC.car_length + TRAFFIC.nearness - other.ahead + overrun;
        let times = [self.time_to_narrowing(other), self.time_to_crossing(other)];
        let soonest = times
            .into_iter()
            .flatten()
            .reduce(f32::min)
            .filter(|_| self.is_at_fork && overlap > 0.0);
        soonest.map_or(f32::INFINITY, |seconds| {
            other.speed - overlap / seconds.max(overlap / TRAFFIC.hardest_yielding)
        })
    }
}
