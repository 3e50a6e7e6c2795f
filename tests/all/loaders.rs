use bevy::animation::AnimatedBy;
use bevy::prelude::*;
use podium::Mode;
use podium::session::Session;
use podium_assets::{
    AnimatedObject, BodyPiece, CarAsset, Flipbook, Label, Mounts, SectorLook, WheelLook,
};
use podium_catalog::Location;
use podium_formats::animation::Animation;
use podium_formats::mesh::Face;
use podium_race::{PlacedBeacon, Prop};
use podium_vehicle::Damage;

use crate::support::{DATA, Game, Sandbox, TRACK};

fn count<T: Component>(game: &mut Game) -> usize {
    game.app.world_mut().query::<&T>().iter(game.app.world()).count()
}

fn labelled<A: Asset>(game: &Game, file: &Location, label: Label) -> Option<Handle<A>> {
    game.get::<AssetServer>()
        .get_handle(game.get::<Mounts>().path(file).with_label(label.to_string()))
}

#[test]
fn every_track_spawns_what_its_file_holds() {
    for entry in &DATA.tracks {
        let mut game = Game::racing(Sandbox::new(), Mode::Watch, |plan| {
            plan.track = entry.clone();
            plan.opponents = 0;
        });
        let track = game.get::<Session>().lineup.race.track.clone();
        let world = &track.file.world;
        let is_machine = |animation: i32| {
            !world.animations.library[animation as usize].name.is(Animation::WRONG_WAY)
        };
        let machines = world
            .animations
            .placed
            .iter()
            .flat_map(|group| &group.instances)
            .filter(|instance| is_machine(instance.animation))
            .count();
        let spawned = [
            count::<SectorLook>(&mut game),
            count::<PlacedBeacon>(&mut game),
            count::<Prop>(&mut game),
            count::<AnimatedObject>(&mut game),
        ];
        assert_eq!(
            spawned,
            [world.sectors.len(), world.course.beacons.planes.len(), track.props.len(), machines],
            "{}",
            entry.name
        );
        let page = labelled(&game, &entry.location, Label::Page(0)).unwrap();
        assert_eq!(
            game.get::<Assets<Image>>().get(&page).unwrap().texture_descriptor.mip_level_count,
            9
        );
        assert!(labelled::<Mesh>(&game, &entry.location, Label::Mesh(0)).is_some());
        for (number, animation) in world.animations.library.iter().enumerate() {
            let clip = game
                .get::<Assets<AnimationClip>>()
                .get(&labelled(&game, &entry.location, Label::Clip(number)).unwrap())
                .unwrap();
            assert_eq!(
                clip.curves().len(),
                animation.mesh_parts.iter().map(|part| part.objects.len()).sum::<usize>()
            );
            assert!(clip.duration() >= animation.frames as f32 / 20.0);
        }
    }
}

#[test]
fn faces_are_batched_as_their_flags_say() {
    let mut object = TRACK.file.world.sectors[0].object.clone();
    object.faces.truncate(4);
    let flags = [
        Face::ROAD,
        Face::VISIBLE,
        Face::VISIBLE | Face::TWO_SIDED | Face::BLACK_IS_CLEAR,
        Face::VISIBLE,
    ];
    object.faces = flags.map(|flags| Face { flags, ..object.faces[0].clone() }).into();
    object.faces[3].kind = "FLAT".into();
    object.faces[3].paint = 0xFF_0000;
    let batches = podium_assets::geometry::Geometry::of(&object, 9).0;
    let found: Vec<_> = batches
        .iter()
        .map(|(coat, batch)| {
            (
                coat.page.is_some(),
                coat.black_is_clear,
                batch.indices.len(),
                batch.vertices[0].colour,
            )
        })
        .collect();
    assert_eq!(
        found,
        [(false, false, 6, Vec3::X), (true, false, 6, Vec3::ONE), (true, true, 12, Vec3::ONE)]
    );
}

#[test]
fn machines_move_and_textures_change() {
    let mut game = Game::racing(Sandbox::new(), Mode::Watch, |plan| plan.opponents = 0);
    let state = |game: &mut Game| {
        game.run(2.1);
        let world = game.app.world_mut();
        let poses: Vec<_> =
            world.query_filtered::<&Transform, With<AnimatedBy>>().iter(world).copied().collect();
        let frames: Vec<_> = world
            .query_filtered::<&Children, With<Flipbook>>()
            .iter(world)
            .flatten()
            .map(|&frame| *world.get::<Visibility>(frame).unwrap())
            .collect();
        (poses, frames)
    };
    let (first, second) = (state(&mut game), state(&mut game));
    assert!(first.0 != second.0 && first.1 != second.1);
    assert_eq!(
        3 * first.1.iter().filter(|&&frame| frame != Visibility::Hidden).count(),
        first.1.len()
    );
}

#[test]
fn every_car_shows_its_wheels_and_the_pieces_for_its_damage() {
    for entry in &DATA.cars {
        let mut game = Game::racing(Sandbox::new(), Mode::Race, |plan| {
            plan.participants[0].car = entry.clone();
            plan.opponents = 0;
        });
        let car = game.get::<Session>().cars[0];
        game.app.world_mut().entity_mut(car).insert(Damage([0.0, 0.5, 1.0, 0.0, 0.0, 0.0]));
        game.frame(0.0);
        let model = &game.app.world().get::<podium_view::CarRoot>(car).unwrap().0;
        assert!(!game.get::<Assets<CarAsset>>().get(model).unwrap().shadows[0].is_empty());
        assert_eq!(count::<WheelLook>(&mut game), 4);
        let world = game.app.world_mut();
        let mut shown: Vec<_> = world
            .query::<(&BodyPiece, &Visibility)>()
            .iter(world)
            .filter(|(_, shown)| **shown != Visibility::Hidden)
            .map(|(piece, _)| (piece.zone, piece.state))
            .collect();
        shown.sort_unstable();
        assert_eq!(shown, [(0, 0), (1, 1), (2, 2), (3, 0), (4, 0), (5, 0)]);
    }
}
