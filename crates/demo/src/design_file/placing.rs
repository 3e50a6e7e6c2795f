//! From what a design's file says to the generator's [`Design`].

use super::format::{DesignFile, PlaceName, Turn, Within};
use crate::tracks::design::{self, Bend, Design, Leap, PLAIN};
use crate::tracks::features::Feature;
use crate::tracks::layout::{Layout, bend};
use crate::tracks::places::{CALDERA, CANYON, CITY, DUNES, FOREST, ICE, SPACEPORT, SWAMP};

/// The length of the road's faces.
const STRIDE: f32 = 14.0;
const LOOP_FACES: usize = 32;
/// As on the real tracks.
const STEP_RISE: f32 = 0.64;
const POST_THICKNESS: f32 = 2.5;

/// In radians, and positive to the right.
pub(super) fn angle_of(turns: &[design::Turn], turn: usize) -> f32 {
    let (_, into, out, _) = bend(turns, turn);
    into.angle_to(out)
}

impl DesignFile {
    /// Without the features, which are placed by distances that only its layout knows.
    pub(super) fn plain(&self) -> Design {
        let corner =
            |turn: &Turn| [turn.x.get(), 0.0 - turn.y.get(), turn.height.get(), turn.radius.get()];
        let bend = |turn: &Turn| Bend {
            width: turn.width.map(Within::get),
            banking: turn.banking.map(|degrees| degrees.get().to_radians()),
        };
        let first = |has: fn(&Turn) -> bool| self.turns.iter().position(has);
        let shares = |own: Option<[Within<0, 1>; 2]>| {
            own.map_or(0.0..0.0, |[from, to]| from.get()..to.get())
        };
        let jump = self.turns.iter().find_map(|turn| turn.jump).unwrap_or_default();
        Design {
            name: self.name.clone(),
            place: match self.place {
                PlaceName::Canyon => &CANYON,
                PlaceName::City => &CITY,
                PlaceName::Ice => &ICE,
                PlaceName::Caldera => &CALDERA,
                PlaceName::Swamp => &SWAMP,
                PlaceName::Spaceport => &SPACEPORT,
                PlaceName::Dunes => &DUNES,
                PlaceName::Forest => &FOREST,
            },
            turns: self.turns.iter().map(corner).collect(),
            width: self.width.get(),
            bends: self.turns.iter().map(bend).collect(),
            stride: STRIDE,
            pits: first(|turn| turn.pits).unwrap_or(0),
            fork: first(|turn| turn.fork),
            jump: first(|turn| turn.jump.is_some()),
            shortcut: first(|turn| turn.shortcut),
            leap: Leap { half_gap: jump.gap.get() / 2.0, height: jump.height.get() },
            features: Vec::new(),
            tunnel: shares(self.tunnel),
            slippery: shares(self.ice),
            conventions: PLAIN,
            seed: self.seed.into(),
        }
    }
}

/// Those of one turn, each with its key.
pub(super) fn features(
    (number, turn): (usize, &Turn),
    design: &Design,
    layout: &Layout,
) -> Vec<(&'static str, Feature)> {
    let (bend, middle) = (layout.bends[number], layout.straights[number].middle);
    let mut all = Vec::new();
    all.extend(turn.wall_ride.map(|degrees| {
        let angle = (degrees.0.to_radians() as f32).copysign(angle_of(&design.turns, number));
        ("wall ride", Feature::WallRide { at: bend.middle, reach: bend.reach, angle })
    }));
    // What lies before the start line is at the end of the lap.
    let at = |offset: Within<-3000, 3000>| (middle + offset.get()).rem_euclid(layout.length);
    all.extend(turn.r#loop.map(|own| {
        ("loop", Feature::Loop { at: at(own.offset), radius: own.radius.get(), faces: LOOP_FACES })
    }));
    all.extend(turn.boost.map(|own| {
        ("boost", Feature::Boost { at: at(own.offset), reach: own.length.get() / 2.0 })
    }));
    all.extend(turn.stairs.map(|own| {
        let (reach, steps) = (own.length.get() / 2.0, own.steps.0.round() as usize);
        ("stairs", Feature::Stairs { at: at(own.offset), reach, steps, rise: STEP_RISE })
    }));
    all.extend(turn.crests.iter().map(|own| {
        let (height, reach) = (own.height.get(), own.length.get() / 2.0);
        ("crest", Feature::Crest { at: at(own.offset), height, reach })
    }));
    all.extend(turn.posts.iter().map(|own| {
        (
            "post",
            Feature::Post { at: at(own.offset), right: own.right.get(), thickness: POST_THICKNESS },
        )
    }));
    all.extend(
        turn.barriers.iter().map(|own| {
            ("barrier", Feature::Barrier { at: at(own.offset), right: own.right.get() })
        }),
    );
    all
}
