//! Chevrons round the hard corners, and boards that count down to them, both ways round the lap.

use glam::Vec3;
use podium_builder::shape::{Shape, Skin};

use super::design::Design;
use super::layout::{Layout, bend};
use super::roadside::beside;
use super::skins::{BRAKING_BOARDS, CHEVRONS, STEEL};

/// A corner is hard if it is tighter than this and turns by more than so many radians.
const HARD: (f32, f32) = (125.0, 0.85);
/// In track units.
const BOARD_SPACING: f32 = 55.0;
const CHEVRON_SPACING: f32 = 26.0;

pub fn add_boards(shape: &mut Shape, design: &Design, layout: &Layout) {
    for (turn, stretch) in layout.bends.iter().enumerate() {
        let (_, into, out, _) = bend(&design.turns, turn);
        let angle = into.angle_to(out);
        if design.turns[turn][3] > HARD.0 || angle.abs() < HARD.1 {
            continue;
        }
        let outside = -angle.signum();
        let count = (stretch.reach / CHEVRON_SPACING).ceil() as i32;
        for way in [1.0, -1.0] {
            let mut stand = |past: f32, size: [f32; 2], turned: f32, skin: Skin| {
                let ring = layout.ring_near(stretch.middle + way * past);
                if ring.up == Vec3::Y && !ring.in_tunnel && !ring.is_on_jump() {
                    let right = ring.middle() + outside * (ring.half_width() + 2.0 + 0.4 * size[0]);
                    shape.add(&board(size, way, turned * outside, skin), beside(ring, right));
                }
            };
            let pointing = usize::from(way * outside > 0.0);
            for chevron in 0..=count {
                stand(
                    (chevron as f32 - 0.4) * CHEVRON_SPACING,
                    [7.0, 5.0],
                    0.55,
                    CHEVRONS.cell(pointing, 2, 0, 1),
                );
            }
            let straight = layout.straights
                [if way > 0.0 { turn + layout.bends.len() - 1 } else { turn } % layout.bends.len()];
            for number in
                (0..3).filter(|number| (*number + 1) as f32 * BOARD_SPACING < 2.0 * straight.reach)
            {
                let before = stretch.reach + (number + 1) as f32 * BOARD_SPACING;
                stand(-before, [4.6, 4.6], 0.0, BRAKING_BOARDS.cell(number, 3, 0, 1));
            }
        }
    }
}

/// It faces those who come along the road one way, and is turned towards the road by an angle.
fn board([width, height]: [f32; 2], way: f32, turned: f32, skin: Skin) -> Shape {
    let mut shape = Shape::default();
    let across = Vec3::new(-libm::sinf(turned), 0.0, way * libm::cosf(turned)) * width / 2.0;
    let corners = [(-1.0, 0.0), (1.0, 0.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|(right, up)| across * right + Vec3::Y * (3.4 + height * up));
    shape.quad(corners, skin);
    // The two ways' chevrons stand among each other, and their backs would hide half of them.
    if turned == 0.0 {
        shape.quad([1, 0, 3, 2].map(|corner| corners[corner]), STEEL);
    }
    shape.pipe(Vec3::Y * -8.0, Vec3::Y * 3.4, 0.25, 3, STEEL);
    shape
}
