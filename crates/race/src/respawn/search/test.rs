use std::sync::LazyLock;

use podium_formats::Depth;
use podium_formats::track::TrackFile;
use podium_model::track::{Pose, Track};

use super::*;

/// The first built-in track, which has one jump.
static TRACK: LazyLock<Track> = LazyLock::new(|| {
    Track::new(TrackFile::read(podium_demo::install()[0].bytes(), Depth::HighColour).unwrap())
        .unwrap()
});

fn search() -> Search<'static> {
    let route = TRACK.forward().route.as_ref().unwrap();
    Search { ground: &TRACK.ground, route, blocks: &[], traffic: &[], run_up: 400.0, attempt: 0 }
}

#[test]
fn a_car_is_never_put_ahead_and_gets_its_run_up_to_a_gap() {
    let search = search();
    let places = || (100..search.route.length as usize).map(|along| along as f32);
    let gap = places().find(|&along| search.needs_speed(along)).unwrap();
    for along in places().step_by(97).chain([gap + 5.0]) {
        let put = search.behind(along).unwrap().along;
        assert!(put <= along + 0.01 && !(gap - 390.0..gap).contains(&put), "{along}: {put}");
        assert!(along - put < 15.0 || (along - gap).abs() < 420.0, "{along}: {put}");
    }
    assert!(search.beyond(gap - 50.0).unwrap().along > gap + 20.0);
}

#[test]
fn a_car_is_put_clear_of_traffic_and_of_props() {
    let usual = search().behind(400.0).unwrap().point;
    let traffic = [Motion::at_rest(Pose { position: usual, ..default() })];
    let blocks = [Block::standing(usual, Vec3::splat(6.0))];
    for search in [Search { traffic: &traffic, ..search() }, Search { blocks: &blocks, ..search() }]
    {
        assert!(search.behind(400.0).unwrap().point.distance(usual) >= TRAFFIC_ROOM);
    }
}
