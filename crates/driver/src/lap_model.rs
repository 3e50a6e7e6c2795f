//! A lap's time by arithmetic, which is quick enough to try a hundred garages before a race.

use std::cell::RefCell;
use std::collections::HashMap;

use bevy::prelude::*;
use podium_model::Powers;
use podium_model::car::{Car, GARAGE, GARAGE_BUDGET, Setup, Spec};
use podium_model::track::Course;
use podium_vehicle::{Damage, Vehicle};

use crate::plan::Abilities;
use crate::tuning::{GARAGE_SEARCH, LEVELS};

/// A course as the bends and the slopes of a line round it.
#[derive(Debug, Clone)]
pub struct LapModel {
    /// The curvature and the rise at each point.
    points: Vec<(f32, f32)>,
    spacing: f32,
}

impl LapModel {
    /// `None` for a course with no trails.
    pub fn of(course: &Course) -> Option<Self> {
        let route = course.route.as_ref()?;
        let count =
            (route.length / GARAGE_SEARCH.spacing).clamp(8.0, GARAGE_SEARCH.most_points) as usize;
        let spacing = route.length / count as f32;
        let mut trail: Vec<Vec3> = Vec::new();
        for index in 0..count {
            let last = trail.last().copied();
            let lanes = route.lanes_at(index as f32 * spacing).map(|fix| fix.point);
            let away = |point: &Vec3| last.map_or(0.0, |last| point.distance(last));
            trail.extend(lanes.min_by(|a, b| away(a).total_cmp(&away(b))).or(last));
        }
        let (mut line, count) = (trail.clone(), trail.len());
        let around = |line: &[Vec3], index: usize| {
            [count - 1, 0, 1].map(|step| line[(index + step) % count])
        };
        for _ in 0..GARAGE_SEARCH.smoothing_rounds {
            for index in 0..count {
                let [before, here, after] = around(&line, index);
                let eased = here.midpoint(before.midpoint(after));
                line[index] =
                    trail[index] + (eased - trail[index]).clamp_length_max(GARAGE_SEARCH.freedom);
            }
        }
        let point = |index: usize| {
            let [before, here, after] = around(&line, index);
            let (into, out) = (here - before, after - here);
            // Seen from above, a loop doubles back.
            let is_level = into.y.abs().max(out.y.abs()) < 0.4 * spacing
                && into.xz().length().min(out.xz().length()) > 0.4 * spacing;
            (if is_level { into.xz().angle_to(out.xz()).abs() / spacing } else { 0.0 }, out.y)
        };
        (count > 2).then(|| Self { points: (0..count).map(point).collect(), spacing })
    }

    /// A flying lap by a hard driver on an empty track.
    pub fn seconds(&self, spec: &Spec) -> f32 {
        let vehicle = Vehicle::new(spec.clone());
        let (car, gravity) =
            (Abilities::new(&vehicle, &Damage::default()), spec.gravity * spec.step_scale);
        let [.., cornering] = LEVELS.cornering;
        let [.., braking] = LEVELS.braking;
        // The squares of the speeds.
        let (grip, top) = (car.bend_speed(1.0, cornering, 0.0).squared(), car.top_speed.squared());
        let mut squares: Vec<_> = self
            .points
            .iter()
            .map(|(curvature, _)| (grip / curvature.max(1e-6)).min(top).max(1.0))
            .collect();
        let (count, slowing) = (squares.len(), 2.0 * braking * vehicle.braking(1.0) * self.spacing);
        // The lap's end bears on its start, so each pass goes on into a second lap while that changes anything.
        for (step, (index, next)) in
            (0..count).zip((1..count).chain([0])).cycle().take(2 * count).enumerate()
        {
            let pull = if squares[index] < top { car.pull(squares[index].sqrt()) } else { 0.0 };
            let reached = (squares[index]
                + 2.0 * (pull * self.spacing - gravity * self.points[index].1))
                .max(1.0);
            if reached < squares[next] {
                squares[next] = reached;
            } else if step >= count {
                break;
            }
        }
        let mut allowed = f32::INFINITY;
        for _ in 0..2 {
            for square in squares.iter_mut().rev() {
                *square = square.min(allowed);
                allowed = *square + slowing;
            }
        }
        squares.iter().map(|square| self.spacing / square.sqrt()).sum()
    }

    /// The car with the garage settings that this finds fastest.
    pub fn best_garage(&self, car: &Car) -> Setup {
        let with = |garage: [f64; 5]| {
            let mut setup = car.setup.clone();
            for (key, setting) in GARAGE.into_iter().zip(garage) {
                setup.set_nearest(key, setting);
            }
            setup
        };
        // Neighbouring garages have many neighbours in common.
        let known = RefCell::new(HashMap::new());
        let seconds = |garage: [f64; 5]| {
            *known
                .borrow_mut()
                .entry(garage.map(f64::to_bits))
                .or_insert_with(|| self.seconds(&car.spec(&with(garage))))
        };
        let mut best = [GARAGE_BUDGET / 5.0; 5];
        for _ in 0..GARAGE_SEARCH.most_moves {
            // Points go from where they are missed least to where they gain most.
            let moved = |setting: usize, way: f64| {
                let mut garage = best;
                garage[setting] += way * GARAGE_SEARCH.stride;
                if (GARAGE_SEARCH.least..=100.0).contains(&garage[setting]) {
                    seconds(garage)
                } else {
                    f32::INFINITY
                }
            };
            let [less, more] =
                [-1.0, 1.0].map(|way| [0, 1, 2, 3, 4].map(|setting| moved(setting, way)));
            let pairs = (0..5)
                .flat_map(|from| (0..5).map(move |to| (from, to)))
                .filter(|(from, to)| from != to);
            let Some((from, to)) =
                pairs.min_by(|a, b| (less[a.0] + more[a.1]).total_cmp(&(less[b.0] + more[b.1])))
            else {
                break;
            };
            let mut next = best;
            next[from] -= GARAGE_SEARCH.stride;
            next[to] += GARAGE_SEARCH.stride;
            if !(less[from] + more[to]).is_finite() || seconds(next) >= seconds(best) {
                break;
            }
            best = next;
        }
        with(best)
    }
}
