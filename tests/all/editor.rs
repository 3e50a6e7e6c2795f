use bevy::math::{Affine3A, Vec3};
use podium::Screen;
use podium::editor::{self, Document};
use podium_builder::editing::{self, Edit, NewBeacon, Rival, TrackItem};
use podium_builder::sky::{SkyChoice, SkyName};
use podium_catalog::{Catalog, Entry, Location};
use podium_formats::container;
use podium_formats::mesh::Face;
use podium_formats::track::TrackFile;
use podium_model::track::{Pose, Surface, Track};
use podium_storage::Store;
use podium_vehicle::Motion;

use crate::corpus::{assert_ubipod_agrees, corpus};
use crate::support::{DATA, Game, Sandbox, TRACK, assert_near, bytes_of};

pub fn open(home: &Sandbox, file: &Location) -> Document {
    Document::open(
        &Entry { name: "Mine".into(), location: file.clone() },
        false,
        &Store::at(&home.path("")),
    )
    .unwrap()
}

pub fn on_road(track: &Track, along: f32) -> Pose {
    let fix = track.forward().route.as_ref().unwrap().lanes_at(along).next().unwrap();
    Pose::on_ground(&track.ground, fix.point, fix.direction)
}

fn lift(height: f32) -> Affine3A {
    Affine3A::from_translation(Vec3::Y * height)
}

/// One of each kind.
fn edits(track: &Track) -> Vec<Edit> {
    let pose = on_road(track, 400.0);
    let (face, _) =
        editing::face_along(&track.file, pose.position + Vec3::Y, Vec3::NEG_Y, false).unwrap();
    let vertex = editing::outlines(&track.file, &[face])[0][0];
    vec![
        Edit::Move(TrackItem::Prop(0), Affine3A::from_rotation_y(0.01), 0.0),
        Edit::Move(TrackItem::Slot(false, 1), lift(0.2), 0.0),
        Edit::Move(TrackItem::Beacon(false, 1), lift(1.0), 0.0),
        Edit::Move(TrackItem::Vertex(vertex), lift(3.0), 70.0),
        Edit::SetFlags(vec![face], Edit::SURFACE, 2 << Face::SURFACE_SHIFT),
        Edit::AddProp(Box::new(TRACK.file.world.props.types[1].clone()), pose),
        Edit::AddSlot(false, pose),
        Edit::AddBeacon(NewBeacon::across(track, false, pose, false).unwrap()),
        Edit::SetSurface(vec![face], Surface::BOOST),
        Edit::AddPit(vec![face]),
        Edit::AddFace(
            vec![face],
            [Vec3::ZERO, Vec3::Z, Vec3::X].map(|own| vertex + Vec3::Y * 40.0 + own).into(),
        ),
        Edit::Move(
            TrackItem::Group(vec![TrackItem::Prop(0), TrackItem::Slot(false, 2)]),
            lift(0.1),
            0.0,
        ),
        Edit::SetFog(900.0, 200),
        Edit::SetSky(SkyChoice::Named(SkyName::Day)),
        Edit::SetRivals(
            1,
            vec![Rival { name: "Mine".into(), skill: 4, temper: 3, car: "Sliver".into() }],
        ),
        Edit::Delete(TrackItem::Faces(vec![(0, 0)])),
        Edit::Delete(TrackItem::Prop(1)),
        Edit::Delete(TrackItem::Beacon(false, 1)),
    ]
}

#[test]
fn what_is_undone_or_never_edited_is_saved_byte_for_byte() {
    for entry in
        DATA.tracks.iter().filter(|entry| !entry.location.track().unwrap().props.is_empty()).take(3)
    {
        let home = Sandbox::new();
        let (mut document, edits) =
            (open(&home, &entry.location), edits(&entry.location.track().unwrap()));
        for edit in &edits {
            let before = document.file().clone();
            document.edit(edit.clone()).unwrap();
            assert!(*document.file() != before, "{edit:?}");
        }
        let edited = document.file().clone();
        for step in [-1, 1, -1] {
            for _ in &edits {
                document.go(step).unwrap();
            }
            assert_eq!((document.is_changed(), *document.file() == edited), (step == 1, step == 1));
        }
        document.save().unwrap();
        assert!(document.path.starts_with(home.path("mods").to_str().unwrap()));
        assert!(std::fs::read(&document.path).unwrap() == bytes_of(&entry.location));
    }
}

#[test]
fn moving_a_prop_changes_only_its_height() {
    let mut file = TRACK.file.clone();
    Edit::Move(TrackItem::Prop(3), lift(2.0), 0.0).apply(&mut file).unwrap();
    let [before, after] =
        [&TRACK.file, &file].map(|file| container::unpack(&file.write().unwrap()).unwrap().1);
    assert_eq!(
        (before.len(), (0..before.len()).filter(|&at| before[at] != after[at]).count()),
        (after.len(), 1)
    );
}

#[test]
fn raised_road_takes_its_trails_along_and_beacons_keep_their_numbers() {
    let mut file = TRACK.file.clone();
    let edits = edits(&TRACK);
    let Edit::Move(TrackItem::Vertex(vertex), ..) = edits[3] else { panic!() };
    for edit in &edits {
        edit.apply(&mut file).unwrap();
    }
    let track = Track::new(TrackFile::read(&file.write().unwrap(), file.depth).unwrap()).unwrap();
    assert_eq!(track.findings.all(), []);
    assert_near(track.ground.floor_at(vertex, 9.0, 9.0).unwrap().point.y - vertex.y, 3.0, 0.01);
    let trail =
        track.forward().route.as_ref().unwrap().locate(vertex + Vec3::Y * 3.0).unwrap().point;
    assert!((0.2..0.8).contains(&track.ground.floor_at(trail, 0.0, 9.0).unwrap().distance));
    let beacons = &track.file.world.course.beacons;
    let timed: Vec<_> =
        beacons.checkpoints.iter().map(|checkpoint| checkpoint.beacon as usize).collect();
    assert_eq!(timed, [0, beacons.planes.len() - 1, 1, 2]);
    assert_near(track.forward().route.as_ref().unwrap().splits[0], 400.0, 0.03);

    while file.world.course.grid.len() > 1 {
        Edit::Delete(TrackItem::Slot(false, 0)).apply(&mut file).unwrap();
    }
    assert!(Edit::Delete(TrackItem::Slot(false, 0)).apply(&mut file).is_err());
}

#[test]
fn edits_that_were_never_saved_can_be_restored() {
    let (home, file) = (Sandbox::new(), &Catalog::built_in().tracks[0].location);
    let mut first = open(&home, file);
    first.edit(Edit::Delete(TrackItem::Prop(0))).unwrap();
    let mut second = open(&home, file);
    second.restore().unwrap();
    assert!(second.is_changed() && second.file().world == first.file().world);
}

#[test]
fn the_editor_opens_from_the_menu_and_a_test_drive_comes_back_to_it() {
    let mut game = Game::at_title(Sandbox::new());
    for label in ["Workshop", "Track editor", "Cinder"] {
        game.choose(label);
    }
    assert_eq!(game.screen(), Screen::Editor);
    game.get_mut::<Document>().edit(Edit::Delete(TrackItem::Prop(0))).unwrap();
    let pose = on_road(&TRACK, 2000.0);
    editor::test_drive(game.app.world_mut(), pose).unwrap();
    game.settle();
    assert_eq!(
        (game.screen(), game.get::<podium_race::Race>().track.props.len()),
        (Screen::Race, TRACK.props.len() - 1)
    );
    assert!(game.car::<Motion>().position.distance(pose.position) < 2.0);
    game.button("RightTrigger2", 1.0);
    game.run(2.0);
    assert!(game.car::<Motion>().forward_speed() > 20.0);
    game.tap("Start");
    game.choose("Back to the editor");
    assert!(game.screen() == Screen::Editor && game.get::<Document>().is_changed());
}

#[test]
#[ignore = "needs the corpus"]
fn ubipod_reads_an_edited_track_of_each_depth() {
    let home = Sandbox::new();
    for name in ["RIDGE.BL4", "RIDGE.BL3"] {
        let file = Location::from(&corpus("game/DATA/BINARY/CIRCUITS").join(name));
        let mut document = open(&home, &file);
        for edit in edits(&file.track().unwrap()) {
            document.edit(edit).unwrap();
        }
        document.save().unwrap();
        assert_ubipod_agrees(&home, document.path.as_ref());
    }
}

fn props(document: &Document) -> usize {
    Track::new(document.file().clone()).unwrap().props.len()
}

fn with_props_deleted(home: &Sandbox, file: &Location, count: usize) -> Document {
    let mut document = open(home, file);
    (0..count).for_each(|_| _ = document.edit(Edit::Delete(TrackItem::Prop(0))).unwrap());
    document
}

#[test]
fn edits_after_a_save_are_offered_and_an_offer_outlasts_new_work() {
    let home = Sandbox::new();
    let file = Location::from(&home.put("mods/a.bl4", TRACK.file.write().unwrap()));
    let mut killed = with_props_deleted(&home, &file, 1);
    killed.save().unwrap();
    (0..3).for_each(|_| _ = killed.edit(Edit::Delete(TrackItem::Prop(0))).unwrap());
    with_props_deleted(&home, &file, 1).save().unwrap();

    let mut last = with_props_deleted(&home, &file, 1);
    assert_eq!(last.offers(), 1);
    last.restore().unwrap();
    assert_eq!(props(&last), TRACK.props.len() - 4);
    last.go(-1).unwrap();
    assert_eq!(props(&last), TRACK.props.len() - 3);
    assert!(killed.save().unwrap_err().to_string().contains("would be lost"));
}

#[test]
fn a_repainted_track_is_not_offered_the_work_on_the_first_in_either_format_version() {
    let (home, mut repainted) = (Sandbox::new(), TRACK.file.clone());
    repainted.world.textures.block.pages[0].pixels.fill(7);
    let [first, second] = [("mods/a.bl4", &TRACK.file), ("mods/b.bl4", &repainted)]
        .map(|(name, file)| Location::from(&home.put(name, file.write().unwrap())));
    let edited = with_props_deleted(&home, &first, 1).file().write().unwrap();
    home.put(&format!("editor/{}.BL4", TRACK.fingerprint()), edited);
    assert_eq!([&first, &second].map(|file| open(&home, file).offers()), [2, 0]);
}

#[test]
fn edits_and_test_drives_go_on_when_nothing_can_be_written() {
    let home = Sandbox::new();
    home.put("editor", "a file, where the folder should be");
    let mut game = Game::at_title(home);
    for label in ["Workshop", "Track editor", "Cinder"] {
        game.choose(label);
    }
    game.get_mut::<Document>().edit(Edit::Delete(TrackItem::Prop(0))).unwrap();
    editor::test_drive(game.app.world_mut(), on_road(&TRACK, 2000.0)).unwrap();
    game.settle();
    assert_eq!(game.get::<podium_race::Race>().track.props.len(), TRACK.props.len() - 1);
}
