//! Designs from a seed that are as rough as the real tracks.

use fastrand::Rng;
use podium_builder::noise::between;

use super::design::{Design, Leap};
use super::features::{Feature, LOOP_REACH, TWIST_LENGTH};
use super::layout::{Layout, Stretch};
use super::random::{self, Style};
use super::ring::SPLIT_REACH;

const STYLE: Style =
    Style { name: "Rough", widths: 41.0..56.0, strides: 25.0..45.0, least_radius: 31.0 };
/// The road that a loop or a jump gets to itself on each side.
const RUN_UP: f32 = 330.0;

/// The stretches of the lap that are taken, each as its middle and its reach.
struct Taken(Vec<(f32, f32)>);

impl Taken {
    fn claim(&mut self, at: f32, reach: f32) -> bool {
        let is_free =
            self.0.iter().all(|(other, others_reach)| (at - other).abs() > reach + others_reach);
        if is_free {
            self.0.push((at, reach));
        }
        is_free
    }
}

pub fn rough(seed: u64) -> Design {
    let mut design = random::styled(seed, &STYLE);
    let random = &mut Rng::with_seed(seed ^ 0x5EED).fork();
    // A straight is either the fork's or free for something rougher.
    design.fork = design.fork.filter(|_| random.u8(..3) == 0);
    design.leap =
        Leap { half_gap: between(random, 20.0, 38.0), height: between(random, 17.0, 23.0) };
    let layout = Layout::new(&design);
    let mut taken = Taken(vec![(0.0, SPLIT_REACH + 20.0), (layout.length, SPLIT_REACH + 20.0)]);
    taken.0.extend(design.fork.map(|fork| (layout.straights[fork].middle, SPLIT_REACH + 20.0)));
    taken.0.extend(design.jump.map(|jump| (layout.straights[jump].middle, RUN_UP)));
    // Nothing is raised where the road passes over or under itself.
    let crossings = layout.rings.iter().filter(|ring| !layout.is_alone(ring, 70.0));
    taken.0.extend(crossings.map(|ring| (ring.distance, 30.0)));

    let mut straights = layout.straights.clone();
    random.shuffle(&mut straights);
    let mut bends = layout.bends.clone();
    random.shuffle(&mut bends);
    let features = &mut design.features;
    features.extend(
        straights.iter().find_map(|straight| a_loop(straight, &layout, &mut taken, random)),
    );
    features.extend(bends.iter().find_map(|bend| wall_ride(bend, &layout, &mut taken, random)));
    let mut on_straights = |kind: usize, random: &mut Rng| {
        (0..40).find_map(|_| {
            let straight = straights[random.usize(..straights.len())];
            let feature = obstacle(
                kind,
                (straight.middle + between(random, -1.0, 1.0) * straight.reach).abs(),
                design.width,
                random,
            );
            let (at, reach) = feature.extent();
            let fits = (at - straight.middle).abs() + reach < straight.reach;
            (fits && taken.claim(at, reach + 35.0)).then_some(feature)
        })
    };
    features.extend((0..6).filter_map(|kind| on_straights(kind, random)));
    let in_bends = bends.iter().step_by(2).map(|bend| bend.middle);
    let anywhere: Vec<_> = (0..40).map(|_| between(random, 0.0, layout.length)).collect();
    let crests = in_bends.chain(anywhere).filter_map(|at| {
        let (height, slope) = (between(random, 3.0, 8.0), between(random, 0.09, 0.17));
        taken.claim(at, height / slope).then_some(Feature::Crest {
            at,
            height,
            reach: height / slope,
        })
    });
    features.extend(crests.take(14));
    design.tunnel = 0.0..0.0;
    design.slippery = 0.0..0.0;
    design
}

fn a_loop(
    straight: &Stretch,
    layout: &Layout,
    taken: &mut Taken,
    random: &mut Rng,
) -> Option<Feature> {
    let at = straight.middle;
    let slope =
        (layout.ring_near(at + 60.0).centre.y - layout.ring_near(at - 60.0).centre.y) / 120.0;
    (straight.reach > LOOP_REACH - 30.0 && slope.abs() < 0.1 && taken.claim(at, RUN_UP)).then(
        || Feature::Loop { at, radius: between(random, 26.0, 90.0), faces: random.usize(14..28) },
    )
}

fn wall_ride(
    bend: &Stretch,
    layout: &Layout,
    taken: &mut Taken,
    random: &mut Rng,
) -> Option<Feature> {
    let (at, reach) = (bend.middle, bend.reach);
    let curvature = layout.ring_near(at).curvature;
    let angle = between(random, 65.0, 88.0).to_radians().copysign(curvature);
    ((0.004..0.013).contains(&curvature.abs()) && taken.claim(at, reach + TWIST_LENGTH))
        .then_some(Feature::WallRide { at, reach, angle })
}

fn obstacle(kind: usize, at: f32, width: f32, random: &mut Rng) -> Feature {
    let right = between(random, -0.2, 0.2) * width;
    match kind {
        0 => Feature::Stairs {
            at,
            reach: between(random, 25.0, 45.0),
            steps: random.usize(10..26),
            rise: 0.64,
        },
        1 => Feature::Stairs { at, reach: between(random, 3.0, 20.0), steps: 1, rise: 0.8 },
        2 => Feature::Barrier { at, right },
        _ => Feature::Post { at, right, thickness: between(random, 1.0, 2.5) },
    }
}
