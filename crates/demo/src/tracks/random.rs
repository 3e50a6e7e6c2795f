//! Designs from a seed.

use std::f32::consts::TAU;
use std::ops::Range;

use fastrand::Rng;
use glam::Vec2;
use podium_builder::noise::between;
use podium_model::Powers;

use super::design::{Conventions, Design, Leap, Turn};
use super::layout::{JUMP_STRAIGHT, Layout, straight_length};
use super::places::{CANYON, CITY, ICE};
use super::ring::{Ring, SPLIT_REACH};

/// What sets one family of generated tracks apart.
pub struct Style {
    pub name: &'static str,
    pub widths: Range<f32>,
    pub strides: Range<f32>,
    pub least_radius: f32,
}

pub fn random(seed: u64) -> Design {
    styled(
        seed,
        &Style { name: "Random", widths: 30.0..46.0, strides: 25.0..36.0, least_radius: 42.0 },
    )
}

/// Draws designs until one can be built.
pub fn styled(seed: u64, style: &Style) -> Design {
    let mut random = Rng::with_seed(seed).fork();
    let crosses_itself = random.u8(..5) < 2;
    loop {
        if let Some(design) = draw(&mut random, seed, crosses_itself, style)
            .filter(|design| is_valid(&Layout::new(design)))
        {
            return design;
        }
    }
}

fn draw(random: &mut Rng, seed: u64, crosses_itself: bool, style: &Style) -> Option<Design> {
    let (count, hills) = (random.usize(8..14), between(random, 15.0, 70.0));
    let size = Vec2::new(between(random, 800.0, 1400.0), between(random, 600.0, 1000.0))
        * Vec2::new(1.0, if random.bool() { 1.0 } else { -1.0 });
    let turn = |turn: usize| -> Turn {
        let angle = (turn as f32 + 0.5 + between(random, -0.35, 0.35)) / count as f32 * TAU;
        let (outline, rise) = if crosses_itself {
            (Vec2::new(libm::sinf(angle), libm::sinf(2.0 * angle)), 26.0 * libm::cosf(angle))
        } else {
            (Vec2::from_angle(angle), 0.0)
        };
        let point = outline * size * between(random, if crosses_itself { 0.65 } else { 0.3 }, 1.0);
        [
            point.x,
            point.y,
            rise + hills * random.f32(),
            style.least_radius + 190.0 * random.f32().squared(),
        ]
    };
    let mut turns: Vec<_> = (0..count).map(turn).collect();
    let longest = (0..count).max_by_key(|&from| straight_length(&turns, from) as i32)?;
    turns.rotate_left(longest);
    turns[1][2] = turns[0][2];
    if straight_length(&turns, 0) < 2.0 * SPLIT_REACH
        || (0..count).any(|from| straight_length(&turns, from) < 30.0)
    {
        return None;
    }
    let fork = (1..count).find(|&from| straight_length(&turns, from) > 2.0 * SPLIT_REACH);
    let jump = (1..count)
        .rfind(|&from| Some(from) != fork && straight_length(&turns, from) > JUMP_STRAIGHT);
    let [tunnel, slippery] =
        [(); 2].map(|()| between(random, 0.1, 0.85)).map(|from| from..from + 0.05);
    Some(Design {
        name: format!("{}{seed}", style.name),
        place: [&CANYON, &CITY, &ICE][random.usize(..3)],
        turns,
        width: between(random, style.widths.start, style.widths.end),
        stride: between(random, style.strides.start, style.strides.end),
        bends: Vec::new(),
        pits: 0,
        fork,
        shortcut: None,
        jump,
        leap: Leap::SMALL,
        features: Vec::new(),
        tunnel,
        slippery,
        conventions: conventions(random),
        seed,
    })
}

fn conventions(random: &mut Rng) -> Conventions {
    Conventions {
        list_base: random.i32(0..=1),
        graph_closes: random.bool(),
        trails_meet: random.bool(),
        trail_height: [0.0, 0.45, 2.0, 5.0][random.usize(..4)],
        trail_spacing: between(random, 20.0, 65.0),
        grid_height: [0.0, 0.45, 3.0][random.usize(..3)],
        finish_beacon: random.u8(..5) > 0,
        walls_are_road: random.bool(),
        named_faces: random.bool(),
        add_on_key: random.bool(),
    }
}

/// No slope is too steep, and the road keeps clear of itself.
fn is_valid(layout: &Layout) -> bool {
    layout.pairs().all(|(_, ring, next)| {
        layout.keeps_clear(ring, Ring::is_plain) && !layout.is_steep(ring, next)
    })
}
