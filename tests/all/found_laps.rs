//! Racing lines from the road alone.

use podium_builder::FoundLaps;
use podium_catalog::{Catalog, Location};
use podium_formats::mesh::Face;
use podium_formats::track::TrackFile;
use podium_model::axes;
use podium_model::track::{Difficulty, Track, TrailKind};

use crate::corpus::{assert_ubipod_agrees, corpus};
use crate::support::{Sandbox, TRACK, assert_near, assert_races_well};

fn bare(mut file: TrackFile) -> TrackFile {
    file.world.course.easy_paths = Default::default();
    file.forward_paths = Default::default();
    if let Ok(course) = &mut file.reverse_course {
        course.easy_paths = Default::default();
    }
    file.reverse_paths = [Ok(Default::default()), Ok(Default::default())];
    file.opponents = Default::default();
    file
}

fn found(file: TrackFile) -> Track {
    let mut track = Track::new(bare(file)).unwrap();
    FoundLaps::of(&track).lend_to(&mut track);
    track
}

fn lap_length(track: &Track, reverse: bool) -> f32 {
    track.course(reverse).unwrap().route.as_ref().unwrap().length
}

#[test]
fn every_built_in_track_gets_its_lap_back_with_or_without_checkpoints() {
    for entry in Catalog::built_in().tracks {
        let own = entry.location.track().unwrap();
        let mut unmarked = own.file.clone();
        unmarked.world.course.beacons = Default::default();
        for track in [found(own.file.clone()), found(unmarked)] {
            for reverse in [false, true] {
                assert_near(lap_length(&track, reverse), lap_length(&own, reverse), 0.06);
            }
        }
    }
}

#[test]
fn the_lap_takes_the_jump_and_both_sides_of_the_fork() {
    let track = found(TRACK.file.clone());
    let trails = &track.forward().paths(Difficulty::Hard).unwrap().trails;
    assert_eq!(trails.iter().filter(|trail| trail.kind == TrailKind::LeastSpeed).count(), 1);
    assert_eq!(trails.iter().filter(|trail| trail.next.len() == 2).count(), 1);
    assert_eq!(track.roster(Difficulty::Easy).len(), 7);
    assert!(track.file == bare(TRACK.file.clone()));
}

#[test]
fn a_rough_track_without_trails_races_on_loading_and_its_lap_is_kept() {
    let sandbox = Sandbox::new();
    let file = TrackFile::read(podium_demo::rough_track(7002).bytes(), Default::default()).unwrap();
    let path = sandbox.put("bare.bl4", bare(file).write().unwrap());
    assert_races_well(&sandbox, &path, "--difficulty hard");

    let kept = sandbox.path("found-laps").read_dir().unwrap().next().unwrap().unwrap().path();
    std::fs::write(&kept, include_bytes!("../samples/3/found-laps.json")).unwrap();
    let said = sandbox.ok("check bare.bl4", &[]);
    assert!(said.contains("the road from the start ends at (10, -30, 20)"), "{said}");
    // Those of an earlier version are found again.
    for earlier in
        [include_str!("../samples/1/found-laps.json"), include_str!("../samples/2/found-laps.json")]
    {
        std::fs::write(&kept, earlier).unwrap();
        assert!(!sandbox.ok("check bare.bl4", &[]).contains("the road from the start ends"));
    }
    std::fs::write(&kept, "{").unwrap();
    assert_races_well(&sandbox, &path, "--reverse");
}

#[test]
fn find_paths_writes_lines_and_opponents_only_where_there_are_none() {
    let sandbox = Sandbox::new();
    sandbox.put("bare.bl4", bare(TRACK.file.clone()).write().unwrap());
    sandbox.ok("edit bare.bl4 --find-paths -o lined.bl4", &[]);
    let info = sandbox.json("info lined.bl4", &[]);
    assert!(info["reverse"]["hard"]["trails"].as_u64().unwrap() > 10);
    assert_eq!(info["opponents"]["medium"].as_array().unwrap().len(), 7);
    assert_eq!(
        Location::from(&sandbox.path("lined.bl4")).track().unwrap().fingerprint(),
        TRACK.fingerprint()
    );

    sandbox.ok("edit cinder --find-paths -o same.bl4", &[]);
    assert!(sandbox.read("same.bl4") == TRACK.file.write().unwrap());
}

#[test]
fn where_the_road_is_gone_it_says_where_it_ends() {
    let mut file = bare(TRACK.file.clone());
    let hole = TRACK.forward().route.as_ref().unwrap().lanes_at(700.0).next().unwrap().point;
    for sector in file.world.sectors.iter_mut() {
        let positions = &sector.object.positions;
        for face in &mut sector.object.faces {
            if axes::vector(&positions[face.corners.indices[0] as usize]).distance(hole) < 180.0 {
                face.flags &= !(Face::ROAD | Face::WALL);
            }
        }
    }
    let track = found(file.clone());
    let (finding, place) = track
        .findings
        .with_places()
        .find(|(finding, _)| finding.message.contains("forward"))
        .unwrap();
    assert!(
        finding.message.contains("the road from the start to checkpoint 1 ends at"),
        "{finding:?}"
    );
    assert_near(place.unwrap().distance(hole), 180.0, 0.2);

    let sandbox = Sandbox::new();
    sandbox.put("broken.bl4", file.write().unwrap());
    assert!(
        sandbox
            .refusal("edit broken.bl4 --find-paths -o out.bl4", &[])
            .contains(&axes::place(place.unwrap()))
    );
    assert!(!sandbox.path("out.bl4").exists());
}

#[test]
#[ignore = "needs the corpus"]
fn the_corpus_races_on_found_laps() {
    let sandbox = Sandbox::new();
    let garden = corpus("add-ons/DATA/BINARY/CIRCUITS/GARDEN.BL4");
    for flags in ["", "--reverse"] {
        assert_races_well(&sandbox, &garden, flags);
    }
    sandbox.ok("edit {} --find-paths -o LINED.BL4", &[&garden]);
    assert_ubipod_agrees(&sandbox, &sandbox.path("LINED.BL4"));
    for name in [
        "game/DATA/BINARY/CIRCUITS/VIADUCT.BL4",
        "add-ons/DATA/BINARY/CIRCUITS/COIL.BL4",
        "add-ons/DATA/BINARY/CIRCUITS/LEAP.BL4",
    ] {
        let own = Location::from(&corpus(name)).track().unwrap();
        assert_near(lap_length(&found(own.file.clone()), false), lap_length(&own, false), 0.05);
        assert_races_well(&sandbox, &sandbox.put("bare.bl4", bare(own.file).write().unwrap()), "");
    }
}

#[test]
fn only_found_laps_are_pruned() {
    let sandbox = Sandbox::new();
    let mine =
        ["notes.txt", "laps.json"].map(|name| sandbox.put(&format!("found-laps/{name}"), "mine"));
    for path in &mine {
        std::fs::File::options()
            .write(true)
            .open(path)
            .unwrap()
            .set_modified(std::time::UNIX_EPOCH)
            .unwrap();
    }
    for number in 0..700 {
        sandbox.put(&format!("found-laps/{number:032x}.json"), "{}");
    }
    sandbox.ok("check {}", &[&sandbox.put("bare.bl4", bare(TRACK.file.clone()).write().unwrap())]);
    assert!(mine.iter().all(|path| path.exists()));
    assert_eq!(sandbox.path("found-laps").read_dir().unwrap().count(), 603);
}
