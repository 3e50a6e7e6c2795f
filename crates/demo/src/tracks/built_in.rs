//! The six built-in tracks. Records go by a track's geometry, so that of a released one stays.

use super::design::{Design, Leap, PLAIN, Turn};
use super::features::Feature::{Barrier, Crest, Loop, Post, Stairs, WallRide};
use super::layout::Layout;
use super::places::{CALDERA, CANYON, CITY, ICE, Place, SPACEPORT, SWAMP};

/// A track's name, and what completes its design.
pub type Listing = (&'static str, fn(&str) -> Design);

pub const BUILT_IN: [Listing; 6] = [
    ("Cinder", cinder),
    ("Meridian", meridian),
    ("Rime", rime),
    ("Basalt", basalt),
    ("Blight", blight),
    ("Zenith", zenith),
];

const BIG_LEAP: Leap = Leap { half_gap: 26.0, height: 12.0 };

fn plain(name: &str, place: &'static Place, seed: u64, turns: &[Turn]) -> Design {
    Design {
        name: name.into(),
        place,
        turns: turns.into(),
        width: 40.0,
        stride: 14.0,
        fork: None,
        jump: None,
        shortcut: None,
        leap: Leap::SMALL,
        features: Vec::new(),
        tunnel: 0.0..0.0,
        slippery: 0.0..0.0,
        conventions: PLAIN,
        seed,
    }
}

#[rustfmt::skip]
fn cinder(name: &str) -> Design {
    let turns = [
        [-520.0, 520.0, 0.0, 130.0], [420.0, 520.0, 0.0, 170.0], [760.0, 240.0, 18.0, 140.0], [520.0, -20.0, 38.0, 110.0], [800.0, -380.0, 52.0, 95.0],
        [520.0, -620.0, 44.0, 150.0], [-380.0, -620.0, 30.0, 110.0], [-380.0, -260.0, 12.0, 100.0], [-900.0, -420.0, 22.0, 100.0], [-900.0, 400.0, 6.0, 150.0],
    ];
    Design { fork: Some(8), jump: Some(5), tunnel: 0.19..0.26, ..plain(name, &CANYON, 11, &turns) }
}

#[rustfmt::skip]
fn meridian(name: &str) -> Design {
    let turns = [
        [-820.0, 420.0, 0.0, 100.0], [60.0, 420.0, 0.0, 110.0], [60.0, -520.0, 0.0, 90.0], [900.0, -520.0, 14.0, 130.0], [900.0, -120.0, 24.0, 90.0], [560.0, -220.0, 30.0, 90.0],
        [420.0, 60.0, 32.0, 110.0], [-330.0, 60.0, 32.0, 85.0], [-330.0, -420.0, 20.0, 80.0], [-820.0, -420.0, 8.0, 140.0],
    ];
    Design { fork: Some(9), jump: Some(2), tunnel: 0.645..0.7, ..plain(name, &CITY, 5, &turns) }
}

#[rustfmt::skip]
fn rime(name: &str) -> Design {
    let turns = [
        [-480.0, -560.0, 0.0, 190.0], [520.0, -560.0, 0.0, 220.0], [940.0, -160.0, 26.0, 200.0], [900.0, 620.0, 58.0, 120.0], [480.0, 640.0, 50.0, 110.0], [380.0, 140.0, 24.0, 90.0],
        [40.0, 200.0, 16.0, 120.0], [-40.0, 620.0, 34.0, 130.0], [-980.0, 560.0, 26.0, 170.0], [-760.0, 40.0, 4.0, 220.0], [-940.0, -400.0, 12.0, 130.0],
    ];
    Design { fork: Some(2), jump: Some(7), tunnel: 0.43..0.5, slippery: 0.785..0.82, ..plain(name, &ICE, 8, &turns) }
}

/// Hairpins up a crater, a shortcut at its top, and a big jump on the way down.
#[rustfmt::skip]
fn basalt(name: &str) -> Design {
    let turns = [
        [-620.0, -520.0, 0.0, 190.0], [480.0, -520.0, 0.0, 30.0], [-20.0, -250.0, 18.0, 30.0], [700.0, -160.0, 40.0, 32.0], [520.0, 760.0, 54.0, 130.0],
        [-330.0, 180.0, 30.0, 30.0], [-330.0, 700.0, 18.0, 30.0], [-640.0, 0.0, 8.0, 110.0], [-1040.0, 90.0, 4.0, 30.0],
    ];
    let design = Design { jump: Some(4), leap: BIG_LEAP, shortcut: Some(4), ..plain(name, &CALDERA, 3, &turns) };
    let Layout { straights, .. } = Layout::new(&design);
    let features = vec![
        Crest { at: straights[2].middle - 60.0, height: 5.0, reach: 45.0 },
        Crest { at: straights[2].middle + 60.0, height: 4.0, reach: 40.0 },
        Crest { at: straights[6].middle - 40.0, height: 6.0, reach: 50.0 },
        Crest { at: straights[8].middle, height: 4.0, reach: 40.0 },
    ];
    Design { features, ..design }
}

/// Stairs, pillars and a wall ride, in a swamp.
#[rustfmt::skip]
fn blight(name: &str) -> Design {
    let turns = [
        [-560.0, 480.0, 0.0, 30.0], [460.0, 480.0, 0.0, 30.0], [120.0, 150.0, 6.0, 30.0], [900.0, 120.0, 10.0, 110.0], [760.0, -640.0, 16.0, 30.0],
        [330.0, -180.0, 10.0, 85.0], [-20.0, -700.0, 16.0, 30.0], [-240.0, 60.0, 8.0, 30.0], [-760.0, -520.0, 4.0, 32.0], [-960.0, -180.0, 2.0, 150.0], [-400.0, 220.0, 0.0, 30.0],
    ];
    let design = plain(name, &SWAMP, 14, &turns);
    let Layout { straights, bends, .. } = Layout::new(&design);
    let features = vec![
        Crest { at: straights[1].middle, height: 3.5, reach: 35.0 },
        WallRide { at: bends[3].middle, reach: bends[3].reach, angle: -1.25 },
        Post { at: straights[4].middle - 70.0, right: 3.2, thickness: 2.5 },
        Post { at: straights[4].middle + 70.0, right: -3.2, thickness: 2.5 },
        Stairs { at: straights[6].middle - 40.0, reach: 60.0, steps: 14, rise: 0.64 },
        Crest { at: straights[7].middle - 50.0, height: 5.0, reach: 45.0 },
        Barrier { at: straights[9].middle, right: 14.5 },
    ];
    Design { features, ..design }
}

/// A loop, a wall ride and a big jump, between the ships that are leaving.
#[rustfmt::skip]
fn zenith(name: &str) -> Design {
    let turns = [
        [-640.0, -600.0, 0.0, 30.0], [520.0, -600.0, 0.0, 30.0], [180.0, -300.0, 4.0, 30.0], [860.0, -260.0, 8.0, 120.0], [800.0, 760.0, 8.0, 30.0],
        [400.0, 160.0, 14.0, 34.0], [140.0, 640.0, 20.0, 140.0], [-860.0, 640.0, 12.0, 30.0], [-300.0, -160.0, 6.0, 190.0],
    ];
    let design = Design { jump: Some(6), leap: BIG_LEAP, ..plain(name, &SPACEPORT, 21, &turns) };
    let Layout { straights, bends, .. } = Layout::new(&design);
    let features = vec![
        WallRide { at: bends[3].middle, reach: bends[3].reach, angle: 1.4 },
        Loop { at: straights[3].middle + 30.0, radius: 55.0, faces: 32 },
        Stairs { at: straights[7].middle - 60.0, reach: 50.0, steps: 10, rise: 0.64 },
    ];
    Design { features, ..design }
}
