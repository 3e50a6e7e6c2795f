use super::*;

/// What a driver who always makes this move does about a car that is so far ahead and to the right.
fn urge(tactic: Tactic, when: i32, [ahead, right]: [f32; 2], is_safe: bool) -> Urge {
    let manoeuvres = vec![Manoeuvre { tactic, when, chance: 1.0 }];
    let roster = Opponent { manoeuvres, temper: Temper::Passive, ..Opponent::default() };
    let scene = Scene {
        neighbours: vec![Neighbour {
            is_braking: false,
            ahead,
            right,
            soon_right: right,
            speed: 80.0,
            across: 0.0,
            leads: ahead > 0.0,
        }],
        is_at_fork: false,
        narrowing: None,
        own_right: 0.0,
        speed: 80.0,
        planned_speed: 90.0,
        room: (-10.0, 10.0),
        braking: 30.0,
    };
    let (seconds, random) = (TACTICS.thinking_seconds + 0.1, &mut fastrand::Rng::with_seed(1));
    Tactician::default().think(seconds, &roster, &scene, is_safe, random)
}

#[test]
fn a_pass_goes_by_on_its_side_where_the_road_allows() {
    let pass = |place, is_safe| urge(Tactic::Pass(Side::Left), Manoeuvre::AHEAD, place, is_safe);
    assert!(pass([20.0, 1.0], true).offset < 1.0 - TRAFFIC.car_width);
    assert_eq!(pass([20.0, 1.0], false).intent, Intent::Racing);
    assert_eq!(pass([-20.0, 1.0], true).intent, Intent::Racing);
}

#[test]
fn a_block_covers_its_own_side_and_leaves_time_to_react() {
    let block = |place| urge(Tactic::Block(Side::Right), Manoeuvre::BEHIND, place, true);
    assert_eq!((block([-25.0, 4.0]).intent, block([-25.0, 4.0]).offset), (Intent::Defending, 4.0));
    assert_eq!(block([-25.0, -4.0]).intent, Intent::Racing);
    assert_eq!(block([-9.0, 4.0]).intent, Intent::Racing);
}
