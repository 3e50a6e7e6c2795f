//! A car that has just landed cannot turn round, even where the cheapest way on lies behind it.

use super::gate::{Gate, road_at};
use super::lattice::Lattice;
use super::search::{Goal, Limits, Step, Tree};

/// In track units: a way that gets this far behind a landing, within the second distance, turns round.
const TURNING_ROUND: [f32; 2] = [12.0, 80.0];
/// How much longer a way may be that does not.
const MAX_DETOUR: f32 = 600.0;

/// The way to a goal, going on from each landing wherever the road does.
pub(super) fn led_onwards(
    lattice: &Lattice,
    mut way: Vec<Step>,
    limits: Limits,
    goal: Goal,
) -> Vec<Step> {
    let mut at = 0;
    while at < way.len() {
        if let Some(rest) = detour(lattice, &way[at..], limits, goal) {
            way.splice(at + 1.., rest.into_iter().skip(1));
        }
        at += 1;
    }
    way
}

/// `None` unless the way begins with a landing, turns round, and need not.
fn detour(lattice: &Lattice, way: &[Step], limits: Limits, goal: Goal) -> Option<Vec<Step>> {
    let [near, far] = way[0].jump?.sides;
    let (flight, landing) =
        ((far - near).with_y(0.0).try_normalize()?, lattice.spots[way[0].spot].point);
    let mut soon = way.iter().take((TURNING_ROUND[1] / lattice.spacing) as usize);
    soon.find(|step| (landing - lattice.spots[step.spot].point).dot(flight) > TURNING_ROUND[0])?;

    let behind =
        Gate::across(lattice, &road_at(lattice, landing - flight * lattice.spacing)?, flight);
    let limits = Limits { closed: &[limits.closed, &[behind]].concat(), ..limits };
    let onwards = Tree::by_cost(lattice, [way[0].spot].into_iter(), limits, goal).way(limits)?;
    (onwards.len().saturating_sub(way.len()) as f32 * lattice.spacing < MAX_DETOUR)
        .then_some(onwards)
}

#[cfg(test)]
mod test {
    use glam::{Vec3, vec3};
    use podium_model::track::{Ground, SolidTriangle};

    use super::super::jumps::Jump;
    use super::*;

    /// The sides of a square ring, each by its least and greatest x and z.
    const SIDES: [[f32; 4]; 4] = [
        [0.0, 200.0, 0.0, 40.0],
        [0.0, 40.0, 40.0, 160.0],
        [160.0, 200.0, 40.0, 160.0],
        [0.0, 200.0, 160.0, 200.0],
    ];

    /// How far along x the way gets, from a landing along x to a goal behind it.
    fn furthest(sides: &[[f32; 4]]) -> f32 {
        let triangles = sides.iter().flat_map(|&[left, right, near, far]| {
            let [a, b, c, d] = [(left, near), (left, far), (right, far), (right, near)]
                .map(|(x, z)| vec3(x, 0.0, z));
            [[a, b, c], [a, c, d]].map(|corners| SolidTriangle {
                corners,
                is_wall: false,
                surface: 0,
                sector: 0,
            })
        });
        let ground = Ground::new(triangles).unwrap();
        let mut lattice = Lattice::new(&ground, &[]);
        let [landing, end] = [vec3(70.0, 0.0, 20.0), vec3(20.0, 0.0, 100.0)]
            .map(|point| lattice.grow(&road_at(&lattice, point).unwrap()).unwrap());
        lattice.measure_room();
        let (limits, goal) = (Limits::default(), Goal::Spot(end));
        let mut way =
            Tree::by_cost(&lattice, [landing].into_iter(), limits, goal).way(limits).unwrap();
        way[0].jump =
            Some(Jump { from: landing, to: landing, sides: [Vec3::ZERO, Vec3::X], risk: 0.0 });
        let way = led_onwards(&lattice, way, limits, goal);
        assert_eq!(way.last().unwrap().spot, end);
        way.iter().map(|step| lattice.spots[step.spot].point.x).fold(0.0, f32::max)
    }

    #[test]
    fn a_way_turns_round_after_a_landing_only_at_a_dead_end() {
        assert!(furthest(&SIDES) > 160.0);
        assert!(furthest(&SIDES[..3]) < 80.0);
    }
}
