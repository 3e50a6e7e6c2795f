//! Which trail to take next.

use podium_model::track::{Paths, Track, Trail, TrailKind};

use crate::tuning::ROUTING;

pub(crate) struct Preferences {
    pub skill: i32,
    pub pit: bool,
}

/// Picks among the trails of every section that `from` leads to.
pub(crate) fn next_trail(
    track: &Track,
    paths: &Paths,
    from: usize,
    preferences: &Preferences,
    random: &mut Option<fastrand::Rng>,
) -> usize {
    let from = &paths.trails[from];
    let mut score = |trail: &Trail| {
        let to_pit = serves_pit(track, trail)
            || trail.next.iter().all(|&section| {
                paths.sections[section].iter().all(|&next| serves_pit(track, &paths.trails[next]))
            });
        let standing = match (preferences.pit && to_pit && !trail.disabled, trail.is_racing_line())
        {
            (true, _) => ROUTING.overriding,
            (false, true) => 0.0,
            (false, false) => -ROUTING.overriding,
        };
        // A trail above the driver's skill is a last resort, and one just at it the favourite.
        let skill = if trail.skill > preferences.skill {
            -ROUTING.skill_costs[0]
        } else {
            -ROUTING.skill_costs[1] * preferences.skill.saturating_sub(trail.skill).min(4) as f32
        };
        let role = ROUTING.preferred * f32::from(trail.preferred)
            - ROUTING.ignored * f32::from(trail.ignored)
            - f32::from(trail.shortcut && preferences.skill < ROUTING.shortcut_skill);
        let swerve =
            from.points[from.points.len() - 1].distance(trail.points[0]).min(ROUTING.swerve)
                / ROUTING.swerve;
        // A steady driver must not keep to the lane that it happened to start in.
        let whim = match random {
            Some(random) => ROUTING.chance * random.f32() - swerve,
            None => -ROUTING.steady_swerve * swerve,
        };
        standing + skill + role + whim
    };
    let candidates = from.next.iter().flat_map(|&section| &paths.sections[section]);
    let scored = candidates.map(|&trail| (trail, score(&paths.trails[trail])));
    scored.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(trail, _)| trail)
}

fn serves_pit(track: &Track, trail: &Trail) -> bool {
    trail.kind == TrailKind::Pit
        || trail.points.iter().any(|&point| track.pits.iter().any(|pit| pit.contains(point)))
}
