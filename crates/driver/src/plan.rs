//! The speed at each node of the line.

use podium_model::Powers;
use podium_model::car::Spec;
use podium_model::guesses;
use podium_race::PIT_SPEED;
use podium_vehicle::{Damage, Vehicle};

use crate::flight::Launch;
use crate::node::Node;
use crate::tuning::{FLIGHT, LEVELS, PLAN};

/// How many speeds the engine's pull is known at.
const PULL_POINTS: usize = 24;

/// The shares of what the car can do that a driver asks for.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Effort {
    /// How much it slows on the way into a bend that it could take flat out.
    pub timidity: f32,
    pub cornering: f32,
    pub braking: f32,
}

impl Effort {
    pub const UTMOST: Self = Self { timidity: 0.0, cornering: PLAN.utmost, braking: PLAN.utmost };
}

/// What a car can do, in track units.
pub(crate) struct Abilities<'a> {
    spec: &'a Spec,
    pub top_speed: f32,
    cornering: f32,
    /// On plain road and on ice.
    braking: [f32; 2],
    /// From rest to the top speed.
    pull: [f32; PULL_POINTS],
    gravity: f32,
    /// How far it is to the right of its line, which may tighten the corners.
    pub off_line: f32,
    pub stops_in_pit: bool,
    /// How many times its top speed it may have after a boost strip.
    pub boost: f32,
}

impl<'a> Abilities<'a> {
    pub fn new(vehicle: &'a Vehicle, damage: &Damage) -> Self {
        let spec = &vehicle.spec;
        let top_speed = (spec.top_speed() * spec.step_scale * damage.revs_left()).min(PLAN.fastest);
        let traction: f32 = (spec.wheels.iter().filter(|wheel| wheel.drive_share > 0.0))
            .map(|wheel| wheel.traction_grip * spec.weight() / 4.0)
            .sum();
        let pull = std::array::from_fn(|point| {
            let speed = spec.top_speed() * (point as f32 + 0.5) / PULL_POINTS as f32;

            (spec.best_pull(speed) * damage.torque_left()).min(traction) / spec.rolling_mass()
                * spec.step_scale
        });
        Self {
            spec,
            top_speed,
            cornering: vehicle.cornering(),
            braking: [1.0, guesses::surface_grip(3)].map(|grip| vehicle.braking(grip)),
            pull,
            gravity: spec.gravity * spec.step_scale,
            off_line: 0.0,
            stops_in_pit: false,
            boost: 1.0,
        }
    }

    /// The length of line that it needs to see.
    pub fn horizon(&self) -> f32 {
        let stopping = (self.boost * self.top_speed).squared() / self.braking[0].max(1.0) / 2.0;
        (stopping + PLAN.spare_horizon).clamp(PLAN.horizons[0], PLAN.horizons[1])
    }

    pub fn pull(&self, speed: f32) -> f32 {
        let point = speed / self.top_speed * PULL_POINTS as f32;
        self.pull.get(point as usize).copied().unwrap_or(0.0)
    }

    /// What the slope adds to the square of the speed from one node to the next.
    fn downhill(&self, node: &Node, next: &Node, speed: f32) -> f32 {
        2.0 * podium_vehicle::gravity(self.spec, node.station.up, speed).dot(node.direction)
            * node.length.min(node.point.distance(next.point))
    }

    fn corner_speed(&self, node: &Node, effort: Effort) -> f32 {
        if node.station.is_gap() {
            return f32::INFINITY;
        }
        let tightening = 1.0 - (self.off_line * node.curvature).abs().min(PLAN.most_tightening);
        // Banking helps when the road rises to the outside. On steep road a fast car does not feel it.
        let gravity = podium_vehicle::gravity(self.spec, node.station.up, self.top_speed);
        let banking = gravity.dot(node.right()) * node.curvature.signum();
        let sideways = self.cornering * effort.cornering * node.station.grip + banking;
        (sideways.max(1.0) * tightening / node.curvature.abs().max(1e-6)).sqrt()
    }

    /// The speed in a bend, for a share of the car's grip and an acceleration that the banking adds.
    pub fn bend_speed(&self, curvature: f32, share: f32, banking: f32) -> f32 {
        ((self.cornering * share + banking).max(1.0) / curvature.abs().max(1e-6)).sqrt()
    }

    /// The speed that it likes to have on steep road.
    fn clinging_speed(&self) -> f32 {
        PLAN.loop_margin * podium_vehicle::clinging_speed(self.spec)
    }

    /// The most speed at which it is held to a banked road that bulges under its line.
    fn bulge_speed(&self, nodes: &[Node], index: usize) -> f32 {
        let node = &nodes[index];
        let Some(after) = nodes.get(index + PLAN.bulge_nodes).filter(|_| node.station.is_banked())
        else {
            return f32::INFINITY;
        };
        let before = &nodes[index.saturating_sub(PLAN.bulge_nodes)];
        let (behind, ahead) = (node.point - before.point, after.point - node.point);
        let fall = (behind.normalize_or_zero() - ahead.normalize_or_zero()).dot(node.station.up);
        let bulge = 2.0 * fall / (behind.length() + ahead.length()).max(1.0);
        (PLAN.bank_hold * self.gravity / bulge.max(1e-6)).sqrt().max(self.clinging_speed())
    }

    /// The most speed at the first node, whatever must be braked for later.
    fn limit(&self, onward: &[Node], effort: Effort) -> f32 {
        let node = &onward[0];
        if node.station.in_pit && self.stops_in_pit {
            return PLAN.pit_pace * PIT_SPEED;
        }
        // A timid driver brakes for what it sees coming, and is on the throttle again in the bend.
        let coming = onward[LEVELS.dread_nodes.min(onward.len() - 1)].curvature.abs();
        let tightening = (coming - node.curvature.abs()).max(0.0);
        let bend = (tightening * self.top_speed.squared() / self.cornering.max(1.0)).min(1.0);
        let dread = effort.timidity * bend;
        let boost = if dread < PLAN.least_dread { self.boost } else { 1.0 };
        let cruise = PLAN.flat_out * boost * self.top_speed / (1.0 + dread).sqrt();
        let cruise = cruise.max(node.terms.least_speed);
        cruise.min(node.terms.speed_limit).min(self.corner_speed(node, effort)).max(PLAN.slowest)
    }

    /// Whether a car that takes off at `speed` can do what is planned where it lands.
    fn lands_well(&self, nodes: &[Node], launch: &Launch, speed: f32, effort: Effort) -> bool {
        launch.landing(nodes, speed, self.gravity).is_none_or(|landing| {
            landing.is_short
                || (landing.speed.min(speed) * FLIGHT.speed_step <= nodes[landing.node].speed
                    && launch.has_room(
                        nodes,
                        &landing,
                        self.off_line,
                        self.cornering * effort.cornering,
                    ))
        })
    }

    /// The fastest take-off, from `speed` down to `slowest`, that lands well.
    fn greatest_speed(
        &self,
        nodes: &[Node],
        launch: &Launch,
        speed: f32,
        slowest: f32,
        effort: Effort,
    ) -> f32 {
        let mut tried = speed.min(FLIGHT.first_try * self.boost * self.top_speed);
        if self.lands_well(nodes, launch, tried, effort) {
            return speed;
        }
        while tried > slowest && !self.lands_well(nodes, launch, tried, effort) {
            tried *= FLIGHT.speed_step;
        }
        tried.max(slowest)
    }

    fn least_speed(&self, nodes: &[Node], launch: &Launch) -> f32 {
        launch.least_speed(nodes, 2.0 * self.top_speed, self.gravity)
    }

    /// Plans the fastest speeds from which all that follows can be done.
    fn brake_for_what_follows(&self, nodes: &mut [Node], effort: Effort) {
        for index in (0..nodes.len()).rev() {
            let node = &nodes[index];
            let mut speed = self.limit(&nodes[index..], effort).min(self.bulge_speed(nodes, index));
            match (nodes.get(index + 1), Launch::at(nodes, index)) {
                (None, _) => speed = speed.min(PLAN.speed_at_end),
                (Some(_), Some(launch)) if launch.is_jump => {
                    let least =
                        (self.least_speed(nodes, &launch) * FLIGHT.least_margin).max(PLAN.slowest);
                    speed = self.greatest_speed(nodes, &launch, speed.max(least), least, effort);
                }
                (Some(_), _) if node.station.is_gap() => {}
                (Some(next), launch) => {
                    let brakes = self.braking[usize::from(node.station.grip < 1.0)]
                        * effort.braking
                        * (node.station.grip / guesses::surface_grip(3)).min(1.0);
                    let slowing = (2.0 * brakes * node.length
                        - self.downhill(node, next, next.speed))
                    .max(2.0 * PLAN.least_braking * brakes * node.length);
                    speed = speed.min((next.speed.squared() + slowing).sqrt());
                    if let Some(launch) = launch {
                        // A hop does less harm than falling off a loop for want of speed.
                        let is_run_up = is_before_loop(&nodes[index..]);
                        let slowest = if is_run_up { self.clinging_speed() } else { PLAN.slowest };
                        speed =
                            speed.min(self.greatest_speed(nodes, &launch, speed, slowest, effort));
                    }
                }
            }
            nodes[index].speed = speed;
        }
    }

    /// Sets the speeds from which the engine can still reach what jumps and loops ask for.
    fn speed_up_for_what_follows(&self, nodes: &mut [Node]) {
        let mut needed = 0.0_f32;
        for index in (0..nodes.len().saturating_sub(1)).rev() {
            let (node, next) = (&nodes[index], &nodes[index + 1]);
            if let Some(launch) = Launch::of_jump(nodes, index) {
                needed = self.least_speed(nodes, &launch) * FLIGHT.safe_margin;
            } else if needed > 0.0 && !node.station.is_gap() {
                let pull =
                    PLAN.run_up_pull * self.pull(needed.min(PLAN.run_up_speed * self.top_speed));
                needed = (needed.squared()
                    - 2.0 * pull * node.length
                    - self.downhill(node, next, needed))
                .max(0.0)
                .sqrt();
            }
            if node.station.is_steep() && is_before_loop(&nodes[index..]) {
                needed = needed.max(self.clinging_speed());
            }
            nodes[index].needed = needed;
        }
    }

    fn mark_flights(&self, nodes: &mut [Node]) {
        let mut down_at = 0;
        for index in 0..nodes.len() {
            nodes[index].is_flown = index < down_at || nodes[index].station.is_gap();
            let speed = nodes[index].speed.min(self.top_speed);
            let landing = Launch::at(nodes, index)
                .and_then(|launch| launch.landing(nodes, speed, self.gravity));
            down_at = down_at.max(landing.map_or(0, |landing| landing.node));
        }
    }

    /// Plans the nodes' speeds. They begin at the car.
    pub fn plan(&self, nodes: &mut [Node], effort: Effort) {
        self.speed_up_for_what_follows(nodes);
        let is_pressed = nodes.iter().any(|node| node.needed > 0.0);
        if is_pressed {
            self.brake_for_what_follows(nodes, Effort::UTMOST);
            for node in nodes.iter_mut() {
                node.needed = node.needed.min(node.speed);
            }
        }
        self.brake_for_what_follows(nodes, effort);
        for node in nodes.iter_mut() {
            node.speed = node.speed.max(node.needed);
        }
        self.mark_flights(nodes);
    }

    /// The lip of the first jump, if a car at `speed` on the first node has no hope of clearing it.
    pub fn hopeless_jump(&self, nodes: &[Node], mut speed: f32) -> Option<usize> {
        nodes.iter().find(|node| node.station.is_gap())?;
        for (index, pair) in nodes.windows(2).enumerate() {
            let (node, next) = (&pair[0], &pair[1]);
            if let Some(launch) = Launch::of_jump(nodes, index) {
                return (speed < FLIGHT.hopeless * self.least_speed(nodes, &launch))
                    .then_some(index);
            }
            let gain = 2.0 * self.pull(speed) * node.length + self.downhill(node, next, speed);
            speed = (speed.max(0.0).squared() + gain).max(1.0).sqrt().min(next.speed);
        }
        None
    }
}

/// Whether the first node is on a loop or a wall ride, or just before one.
fn is_before_loop(onward: &[Node]) -> bool {
    onward.iter().take(PLAN.loop_approach).any(|node| node.station.up.y < PLAN.loop_steepness)
}
