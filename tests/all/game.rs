//! The whole game, without a window.

use bevy::prelude::*;
use podium::session::{Data, Notices, Session};
use podium::ui::menu::Menu;
use podium::{Mode, Screen};
use podium_assets::PodMaterial;
use podium_catalog::Catalog;
use podium_driver::Autopilot;
use podium_race::Human;
use podium_race::Tally;
use podium_race::{Prop, Race};
use podium_sim::Role;
use podium_sim::Sim;
use podium_vehicle::Controls;
use podium_vehicle::Motion;
use podium_vehicle::RaceStep;
use podium_vehicle::StepPhase;

use crate::support::{DEMO, Game, Sandbox, TRACK, race_on};

/// The cars in order, and then the loose props in order.
fn bodies(world: &mut World, cars: &[Entity]) -> Vec<Motion> {
    let props = world
        .query::<(&Prop, &Motion)>()
        .iter(world)
        .sort_by_key::<&Prop, _>(|prop| prop.number)
        .map(|(_, motion)| *motion)
        .collect::<Vec<_>>();
    cars.iter().map(|&car| *world.get::<Motion>(car).unwrap()).chain(props).collect()
}

/// A player whose controls depend on the step alone.
fn swerve(race: Res<Race>, mut controls: Single<&mut Controls, With<Human>>) {
    let steer = fastrand::Rng::with_seed(race.steps / 100).f32() - 0.5;
    **controls = Controls { throttle: 1.0, steer, respawn: race.steps % 1300 == 1299, ..default() };
}

#[test]
fn the_race_is_the_same_at_any_frame_rate_and_without_a_window() {
    let sandbox = Sandbox::new();
    let mut file = TRACK.file.clone();
    // In the way, so that some are scattered.
    for (count, prop) in file.world.props.placed[0].iter_mut().take(20).enumerate() {
        let pole = TRACK.forward().grid[0];
        prop.position = podium_model::axes::stored_vector(
            pole.position + pole.rotation * Vec3::new(90.0, 0.05, 1.9 * count as f32 - 11.0),
        );
    }
    let track = Catalog::built_in()
        .track(sandbox.put("props.bl4", file.write().unwrap()).to_str().unwrap())
        .unwrap();
    for rate in [30.0, 60.0, 144.0] {
        let mut game = Game::racing(Sandbox::new(), Mode::Race, |plan| plan.track = track.clone());
        game.app.add_systems(RaceStep, swerve.after(StepPhase::Decide).before(StepPhase::Move));
        let mut sim = Sim::new(&race_on(game.get::<Race>().track.clone(), |plan| {
            plan.participants[0].role = Role::Player
        }));
        sim.world
            .resource_mut::<Schedules>()
            .add_systems(RaceStep, swerve.after(StepPhase::Decide).before(StepPhase::Move));
        for _ in 0..(45.0 * rate) as usize {
            game.frame(1.0 / rate);
        }
        sim.step();
        let at_first = bodies(&mut sim.world, &[]);
        for _ in 1..game.steps() {
            sim.step();
        }
        let (cars, expected) =
            (game.get::<Session>().cars.clone(), bodies(&mut sim.world, &sim.cars));
        let (props, tally) = (bodies(&mut sim.world, &[]), sim.get::<Tally>(0));
        assert!(game.steps() > 5300 && tally.respawns > 1 && tally.wall_hits > 1, "{tally:?}");
        assert!(
            props
                .iter()
                .zip(&at_first)
                .any(|(now, then)| now.position.distance(then.position) > 5.0)
        );
        assert!(bodies(game.app.world_mut(), &cars) == expected, "at {rate} frames a second");
    }
}

#[test]
fn a_stall_is_not_caught_up() {
    let mut game = Game::solo();
    let before = game.steps();
    game.frame(8.0);
    game.frame(1.0 / 60.0);
    assert!((30..=33).contains(&(game.steps() - before)));
}

#[test]
fn twenty_races_leave_nothing_behind() {
    let mut game = Game::at_title(Sandbox::new());
    let mut census = Vec::new();
    for _ in 0..20 {
        game.choose("Single Race");
        game.choose("Track");
        game.choose("Start");
        game.run(0.3);
        game.tap("Start");
        game.choose("Main menu");
        game.settle();
        let assets = [
            game.get::<Assets<Mesh>>().len(),
            game.get::<Assets<Image>>().len(),
            game.get::<Assets<PodMaterial>>().len(),
            game.get::<Assets<AnimationClip>>().len(),
        ];
        census.push((game.app.world().iter_entities().count(), assets));
    }
    // The eight tracks take turns.
    assert_eq!(census[12..], census[4..12]);
}

#[test]
fn a_spectator_changes_car_and_speed_and_takes_over() {
    let mut game = Game::racing(Sandbox::new(), Mode::Watch, |_| {});
    for _ in 0..5 {
        game.tap("DPadUp");
    }
    let before = game.steps();
    game.run(1.0);
    assert!((959..=961).contains(&(game.steps() - before)));
    game.tap("DPadRight");
    let watched = game.player::<podium::session::Player>().car;
    assert_ne!(watched, game.get::<Session>().cars[0]);
    for is_computer in [false, true] {
        game.tap("LeftThumb");
        assert_eq!(game.app.world().entity(watched).contains::<Autopilot>(), is_computer);
    }
}

#[test]
fn saving_the_track_restarts_the_race_and_a_bad_save_does_not() {
    let (home, mut file) = (Sandbox::new(), TRACK.file.clone());
    let path = home.put("live.bl4", file.write().unwrap());
    let mut game = Game::racing(home, Mode::Race, |plan| {
        plan.track.location = (&path).into();
        plan.opponents = 0;
    });
    game.run(3.0);
    game.home.put("live.bl4", "half");
    game.run(0.5);
    game.settle();
    assert!(
        game.steps() > 400
            && game.get::<Notices>().iter().any(|notice| notice.contains("live.bl4"))
    );
    file.world.props.placed[0].truncate(1);
    game.home.put("live.bl4", file.write().unwrap());
    game.run(0.5);
    game.settle();
    assert!(game.steps() < 100 && game.get::<Race>().track.props.len() == 1);
}

#[test]
fn a_folder_is_picked_shown_and_remembered_and_a_bad_track_returns_to_the_menu() {
    let mut game = Game::at_title(Sandbox::new());
    game.home.put("games/pod/BAD.BL4", "<html>");
    std::fs::copy(
        DEMO.join("DATA/BINARY/VOITURES/MANTA.BV4"),
        game.home.path("games/pod/MINE.BV4"),
    )
    .unwrap();
    let start = Screen::Folder(game.home.path("games"));
    game.get_mut::<Menu>().open(start);
    game.frame(0.0);
    game.choose("pod/");
    game.choose("Use this folder");
    assert_eq!((game.screen(), game.get::<Data>().cars[0].name.as_str()), (Screen::Found, "MINE"));
    assert!(
        game.home
            .command("dyno mine", &[])
            .env_remove("PODIUM_DATA")
            .output()
            .unwrap()
            .status
            .success()
    );
    for row in ["Continue", "Single Race", "Start"] {
        game.choose(row);
    }
    assert_eq!(game.screen(), Screen::Setup(Mode::Race));
    assert!(game.get::<Notices>().iter().any(|notice| notice.contains("BAD.BL4: not a POD file")));
}

#[test]
fn another_folder_may_be_picked_while_the_title_race_loads() {
    let mut game = Game::at_title(Sandbox::new());
    let other = game.home.put("pod/MINE.BV4", crate::support::CAR.file.write().unwrap());
    let plan = game.get::<Session>().plan.clone();
    podium::session::request(game.app.world_mut(), Mode::Attract, plan);
    game.app.insert_resource(Data(Catalog::open(other.parent().unwrap()).unwrap()));
    game.settle();
    assert_eq!(game.get::<Session>().cars.len(), 8);
}

#[test]
fn no_view_or_overlay_outlives_its_race() {
    use podium_view::{Overlay, ShowsForces, View};
    let mut game = Game::racing(Sandbox::new(), Mode::Watch, |_| {});
    for button in ["North", "North", "RightThumb"] {
        game.tap(button);
    }
    let car = game.get::<Session>().cars[0];
    game.app.world_mut().entity_mut(car).insert(ShowsForces);
    let view = |game: &Game| game.player::<podium::session::Player>().view;
    assert!(view(&game) == View::Trackside && *game.get::<Overlay>() != Overlay::Off);
    game.tap("Start");
    for row in ["Main menu", "Single Race", "Start"] {
        game.choose(row);
        let world = game.app.world_mut();
        assert_eq!(world.query::<&ShowsForces>().iter(world).count(), 0);
    }
    assert_eq!((view(&game), *game.get::<Overlay>()), (View::Chase, Overlay::Off));
}
