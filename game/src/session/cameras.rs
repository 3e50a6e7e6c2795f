//! Each player's camera, and its part of the window.
//!
//! One camera covers the window and carries the menus and the HUD. It is also a lone player's.
//! In a split screen it sees nothing, and only finishes the picture that the players' cameras drew.

use bevy::camera::visibility::RenderLayers;
use bevy::camera::{CameraOutputMode, MsaaWriteback, Viewport};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::light::cluster::{ClusterConfig, GlobalClusterSettings};
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::render::view::NoIndirectDrawing;
use podium_driver::Autopilot;
use podium_race::InRace;
use podium_sound::Hearing;
use podium_storage::Settings;
use podium_view::{CameraRig, Quality, View};
use strum::VariantArray;

use super::current::{Frame, Session};
use super::player::Player;
use crate::app::screen::Screen;
use crate::common::mode::Mode;
use crate::input::{Action, Inputs, PlayerDevices};

const BACKGROUND: Color = Color::srgb_u8(10, 11, 18);
/// Half a window is so wide that the usual field of view would stretch its sides.
const NARROWING: f32 = 0.72;
/// Of the free camera: in radians for each pixel that the mouse is dragged, and in radians a second.
const MOUSE_TURN: f32 = 0.004;
const STEERED_TURN: f32 = 1.8;

#[derive(Component)]
pub(crate) struct ScreenCamera;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_screen_camera)
        .add_systems(
            Update,
            (choose_view.in_set(Frame::RaceInput), (aim, place_viewports).in_set(Frame::Show)),
        )
        .add_systems(Update, set_quality.run_if(resource_changed::<Settings>));
}

/// A seat's part of the window, in shares of it from its top left corner.
pub(crate) fn viewport(seat: usize, seats: usize) -> Rect {
    let parts = UVec2::new(if seats > 2 { 2 } else { 1 }, if seats > 1 { 2 } else { 1 });
    let corner = UVec2::new(seat as u32 % parts.x, seat as u32 / parts.x).as_vec2();
    Rect::from_corners(corner / parts.as_vec2(), (corner + 1.0) / parts.as_vec2())
}

fn spawn_screen_camera(clusters: Option<ResMut<GlobalClusterSettings>>, mut commands: Commands) {
    // There are no lights of Bevy's to sort into clusters.
    if let Some(mut clusters) = clusters {
        clusters.gpu_clustering = None;
    }
    commands.spawn((
        (ScreenCamera, Name::new("Screen"), Camera3d::default(), RenderLayers::default()),
        Camera { clear_color: BACKGROUND.into(), msaa_writeback: MsaaWriteback::Off, ..default() },
        (Tonemapping::None, DebandDither::Disabled, ClusterConfig::Single, NoIndirectDrawing),
    ));
}

fn screen_camera(world: &mut World) -> Option<Entity> {
    world.query_filtered::<Entity, With<ScreenCamera>>().single(world).ok()
}

fn set_screen(
    world: &mut World,
    screen: Entity,
    layers: RenderLayers,
    clear_color: ClearColorConfig,
) {
    let mut screen = world.entity_mut(screen);
    screen.insert(layers);
    if let Some(mut camera) = screen.get_mut::<Camera>() {
        camera.clear_color = clear_color;
    }
}

/// A camera for one of so many seats.
pub(super) fn take(world: &mut World, car: Entity, seat: usize, seats: usize) -> Entity {
    let rig = (CameraRig::following(car), Hearing::on_board(car));
    let Some(screen) = screen_camera(world) else { return world.spawn((rig, InRace)).id() };
    if seats == 1 {
        return world.entity_mut(screen).insert(rig).id();
    }
    set_screen(world, screen, RenderLayers::none(), ClearColorConfig::None);
    let camera = Camera {
        order: seat as isize - seats as isize,
        clear_color: if seat == 0 { BACKGROUND.into() } else { ClearColorConfig::None },
        output_mode: CameraOutputMode::Skip,
        msaa_writeback: MsaaWriteback::Off,
        ..default()
    };

    world.spawn((Name::new("Seat"), rig, camera, InRace)).id()
}

/// Gives the window back to the menus.
pub(super) fn release(world: &mut World) {
    if let Some(screen) = screen_camera(world) {
        world.entity_mut(screen).remove::<(CameraRig, Hearing)>();
        set_screen(world, screen, RenderLayers::default(), BACKGROUND.into());
    }
}

fn choose_view(
    session: Res<Session>,
    computers: Query<(), With<Autopilot>>,
    mut players: Query<(&mut Player, &Inputs)>,
) {
    for (mut player, inputs) in &mut players {
        // The free camera needs the keys that drive.
        let is_watching =
            computers.contains(player.car) && matches!(session.mode, Mode::Watch | Mode::Lab);
        let on_offer = match session.mode {
            _ if is_watching => View::VARIANTS,
            Mode::Lab => &View::VARIANTS[..View::Free as usize],
            _ => &View::VARIANTS[..View::Trackside as usize],
        };
        if inputs.began(Action::Camera) || (player.view == View::Free && !is_watching) {
            let next = on_offer.get(player.view as usize + 1).filter(|_| !player.is_directed);
            player.is_directed =
                next.is_none() && !player.is_directed && is_watching && session.mode == Mode::Watch;
            player.view = next.copied().unwrap_or(View::Chase);
        }
    }
}

pub(super) fn aim(
    players: Query<(&Player, &Inputs)>,
    settings: Res<Settings>,
    screen: Res<State<Screen>>,
    mouse: Res<AccumulatedMouseMotion>,
    buttons: Res<ButtonInput<MouseButton>>,
    time: Res<Time<Real>>,
    mut cameras: Query<(&mut CameraRig, &mut Hearing)>,
) {
    let (narrowing, idle) = (if players.count() == 2 { NARROWING } else { 1.0 }, Inputs::default());
    for (player, inputs) in &players {
        let Ok((mut rig, mut hearing)) = cameras.get_mut(player.camera) else { continue };
        let inputs = if **screen == Screen::Race { inputs } else { &idle };
        rig.car = player.car;
        rig.view = player.view;
        rig.looks_back = inputs.value(Action::LookBack) > 0.5;
        rig.field_of_view = f32::from(settings.field_of_view.clamp(30, 100)) * narrowing;
        rig.motion = f32::from(settings.camera_motion.min(100)) / 100.0;
        let climb = inputs.axis(Action::GearDown, Action::GearUp);
        rig.flying.thrust = Vec2::new(inputs.axis(Action::Brake, Action::Throttle), climb);
        let steered = inputs.axis(Action::SteerLeft, Action::SteerRight)
            * STEERED_TURN
            * time.delta_secs().min(0.25);
        rig.flying.turn = Vec2::X * steered
            + mouse.delta * MOUSE_TURN * f32::from(buttons.get_pressed().next().is_some());
        hearing.car = player.car;
        hearing.is_on_board = !matches!(player.view, View::Trackside | View::Free);
    }
}

fn place_viewports(
    window: Single<&Window>,
    players: Query<(&Player, &PlayerDevices)>,
    mut cameras: Query<&mut Camera, Without<ScreenCamera>>,
) {
    let size = window.physical_size().max(UVec2::splat(2)).as_vec2();
    for (player, player_devices) in &players {
        if let Ok(mut camera) = cameras.get_mut(player.camera) {
            let part = viewport(player_devices.seat, players.count());
            let [from, to] = [part.min, part.max].map(|share| (share * size).as_uvec2());
            camera.viewport =
                Some(Viewport { physical_position: from, physical_size: to - from, ..default() });
        }
    }
}

fn set_quality(
    settings: Res<Settings>,
    adapter: Option<Res<RenderAdapterInfo>>,
    mut quality: ResMut<Quality>,
    mut cameras: Query<&mut Msaa, With<Camera3d>>,
) {
    quality.sharp_textures = settings.sharp_textures;
    quality.detail = settings.detail;
    quality.multisampling = settings.multisampling;
    for mut samples in &mut cameras {
        samples.set_if_neq(quality.samples(adapter.as_deref()));
    }
}

#[cfg(test)]
mod test {
    use super::*;

    #[test]
    fn viewports_share_the_window_without_overlapping() {
        assert_eq!(viewport(0, 1), Rect::new(0.0, 0.0, 1.0, 1.0));
        assert_eq!(viewport(1, 2), Rect::new(0.0, 0.5, 1.0, 1.0));
        assert_eq!(viewport(1, 3), Rect::new(0.5, 0.0, 1.0, 0.5));
        assert_eq!(viewport(3, 4), Rect::new(0.5, 0.5, 1.0, 1.0));
    }
}
