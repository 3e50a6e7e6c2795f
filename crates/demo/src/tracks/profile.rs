//! How wide the road is along the lap, and how it is banked.

use glam::FloatExt;
use podium_builder::noise::ramp;

use super::design::Design;
use super::layout::{Stretch, bend};

/// The road takes on a bend's own banking over this distance before it.
const BANKING_LEAD: f32 = 90.0;
/// It changes its width over no less than this.
const MIN_TAPER: f32 = 60.0;

/// Each bend keeps its width, which changes along the straights.
pub fn width_at(design: &Design, straights: &[Stretch], lap: f32, distance: f32) -> f32 {
    let of_turn = |turn: usize| {
        let own = design.bends.get(turn % straights.len());
        own.and_then(|own| own.width).unwrap_or(design.width)
    };
    let beyond = |own: &Stretch| own.past(distance, lap).abs() - own.reach;
    let nearest = straights.iter().enumerate().min_by(|a, b| beyond(a.1).total_cmp(&beyond(b.1)));
    nearest.map_or(design.width, |(turn, straight)| {
        let reach = straight.reach.max(MIN_TAPER / 2.0);
        of_turn(turn).lerp(of_turn(turn + 1), ramp(-reach, reach, straight.past(distance, lap)))
    })
}

/// How much the road falls for each unit to the right.
pub fn banking_at(
    design: &Design,
    bends: &[Stretch],
    lap: f32,
    distance: f32,
    curvature: f32,
) -> f32 {
    let mut slope = 0.19 * libm::tanhf(curvature * 130.0);
    for (turn, (own, stretch)) in design.bends.iter().zip(bends).enumerate() {
        let Some(angle) = own.banking else { continue };
        let (_, into, out, _) = bend(&design.turns, turn);
        let share =
            ramp(stretch.reach + BANKING_LEAD, stretch.reach, stretch.past(distance, lap).abs());
        slope = slope.lerp(libm::tanf(angle).copysign(into.angle_to(out)), share);
    }
    slope
}
