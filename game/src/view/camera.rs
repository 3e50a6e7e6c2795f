//! The camera and its five views.

use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::light::cluster::{ClusterConfig, GlobalClusterSettings};
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::render::view::NoIndirectDrawing;
use podium_assets::Environment;
use podium_driver::Autopilot;
use podium_race::{Progress, Race};
use podium_vehicle::{Motion, Vehicle};
use strum::VariantArray;

use super::{Stage, interpolate};
use crate::input::{Action, Actions};
use crate::session::{Frame, Mode, Session};
use crate::store::Settings;

/// The camera keeps this far from what it would pass through.
const CLEARANCE: f32 = 1.2;
/// A car that moves this far in a frame has been put somewhere else.
const JUMP: f32 = 50.0;
/// Behind the title, the view changes this often, in seconds.
const SHOT_SECONDS: f64 = 7.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum View {
    Chase,
    Bonnet,
    Trackside,
    Overhead,
    Free,
}

#[derive(Resource)]
pub struct Rig {
    /// The one in use, and the one that the player chose.
    pub view: View,
    chosen: View,
    pub eye: Transform,
    /// The way that the car has lately been going.
    heading: Vec3,
    rush: f32,
    last_seen: Vec3,
    post: Option<Vec3>,
}

/// The car in view.
struct Subject<'a> {
    pose: Transform,
    motion: &'a Motion,
    progress: &'a Progress,
    race: &'a Race,
    environment: &'a Environment,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(
        Update,
        (choose_view.in_set(Frame::RaceInput), (direct, aim).chain().in_set(Stage::Camera)),
    );
}

fn spawn(
    adapter: Option<Res<RenderAdapterInfo>>,
    clusters: Option<ResMut<GlobalClusterSettings>>,
    mut commands: Commands,
) {
    // There are no lights of Bevy's to sort into clusters.
    clusters.into_iter().for_each(|mut clusters| clusters.gpu_clustering = None);
    let is_software = adapter.is_none_or(|adapter| format!("{:?}", adapter.device_type) == "Cpu");
    let camera = Camera { clear_color: Color::srgb_u8(10, 11, 18).into(), ..default() };
    let lean =
        (Tonemapping::None, DebandDither::Disabled, ClusterConfig::Single, NoIndirectDrawing);
    commands.spawn((
        Camera3d::default(),
        camera,
        lean,
        if is_software { Msaa::Off } else { Msaa::Sample4 },
    ));
}

fn choose_view(
    actions: Res<Actions>,
    session: Res<Session>,
    computers: Query<(), With<Autopilot>>,
    mut rig: ResMut<Rig>,
) {
    // The free camera needs the keys that drive.
    let on_offer = match computers.contains(session.watched()) {
        true => 5,
        false if session.mode == Mode::Lab => 4,
        false => 2,
    };
    if actions.began(Action::Camera) || (rig.chosen == View::Free && on_offer < 5) {
        rig.chosen =
            *View::VARIANTS[..on_offer].get(rig.chosen as usize + 1).unwrap_or(&View::Chase);
    }
}

fn direct(race: Res<Race>, mut session: ResMut<Session>, mut rig: ResMut<Rig>) {
    rig.view = rig.chosen;
    if session.mode == Mode::Attract {
        let shot = (race.time().max(0.0) / SHOT_SECONDS) as usize;
        (rig.view, session.focus) =
            ([View::Chase, View::Trackside][shot % 2], (5 + 3 * shot) % session.cars.len());
    }
}

fn aim(
    (session, race, settings, actions): (Res<Session>, Res<Race>, Res<Settings>, Res<Actions>),
    (time, fixed, real): (Res<Time>, Res<Time<Fixed>>, Res<Time<Real>>),
    (mouse, buttons): (Res<AccumulatedMouseMotion>, Res<ButtonInput<MouseButton>>),
    cars: Query<(&Motion, &Progress, &Vehicle)>,
    mut rig: ResMut<Rig>,
    camera: Single<(&mut Transform, &mut Projection)>,
) {
    let Ok((motion, progress, vehicle)) = cars.get(session.watched()) else { return };
    let subject = Subject {
        pose: interpolate(motion, &fixed),
        motion,
        progress,
        race: &race,
        environment: &session.environment,
    };
    let is_cut = session.is_added() || rig.last_seen.distance(motion.position) > JUMP;
    rig.follow(
        &subject,
        if is_cut || real.delta_secs() == 0.0 { 100.0 } else { time.delta_secs() },
    );
    let facing = if actions.value(Action::LookBack) > 0.5 { -1.0 } else { 1.0 };
    let mut degrees = f32::from(settings.field_of_view.clamp(30, 100));
    rig.eye = match rig.view {
        View::Chase => rig.chase(&subject, facing),
        View::Bonnet => {
            let hull = vehicle.spec.hull;
            Transform::from_translation(
                subject.pose * (hull.centre + Vec3::new(0.0, hull.half_extents.y + 0.75, 0.0)),
            )
            .looking_to(subject.pose.rotation * Vec3::X * facing, subject.pose.up())
        }
        View::Trackside => rig.trackside(&subject, is_cut),
        View::Overhead => Transform::from_translation(
            subject.pose.translation + Vec3::Y * 190.0 - rig.heading * 50.0,
        )
        .looking_at(subject.pose.translation + rig.heading * 25.0, Vec3::Y),
        View::Free if session.is_added() || real.delta_secs() == 0.0 => rig.chase(&subject, 1.0),
        View::Free => fly(
            rig.eye,
            &actions,
            if buttons.get_pressed().next().is_some() { mouse.delta } else { Vec2::ZERO },
            real.delta_secs().min(0.25),
        ),
    };
    match rig.view {
        View::Chase | View::Bonnet => degrees += 10.0 * rig.rush,
        View::Trackside => {
            degrees = (2.0
                * (13.0 / rig.eye.translation.distance(subject.pose.translation))
                    .atan()
                    .to_degrees())
            .clamp(12.0, degrees)
        }
        _ => {}
    }
    let (mut transform, mut projection) = camera.into_inner();
    *transform = rig.eye;
    if let Projection::Perspective(lens) = &mut *projection {
        (lens.fov, lens.far) = (degrees.to_radians(), 20_000.0);
    }
}

impl Rig {
    pub fn new(view: View) -> Self {
        Self {
            view,
            chosen: view,
            eye: default(),
            heading: Vec3::X,
            rush: 0.0,
            last_seen: Vec3::ZERO,
            post: None,
        }
    }

    fn follow(&mut self, subject: &Subject, seconds: f32) {
        let (motion, ease) = (subject.motion, |rate: f32| 1.0 - (-rate * seconds).exp());
        // Between the nose and the way it is going, so that a slide is seen from the side.
        let travel = if motion.forward_speed() > 0.0 {
            (motion.velocity / 90.0).clamp_length_max(0.7)
        } else {
            Vec3::ZERO
        };
        let wanted = ((subject.pose.rotation * Vec3::X + travel) * Vec3::new(1.0, 0.7, 1.0))
            .normalize_or(self.heading);
        self.heading = self.heading.slerp(wanted, ease(7.0)).normalize_or(wanted);
        self.rush = self.rush.lerp((motion.velocity.length() / 110.0).min(1.3).powi(2), ease(2.5));
        self.last_seen = motion.position;
    }

    fn chase(&self, subject: &Subject, facing: f32) -> Transform {
        let (pivot, heading) = (subject.pose.translation + Vec3::Y * 1.7, self.heading * facing);
        let (way, wanted) =
            (Vec3::Y * 2.3 - heading * (12.5 - 3.2 * self.rush.min(1.0))).normalize_and_length();
        let free = subject.environment.sight(pivot, way, wanted + CLEARANCE);
        let up = Vec3::Y.lerp(*subject.pose.up(), 0.35 * subject.pose.up().y.max(0.0));
        Transform::from_translation(pivot + way * (free - CLEARANCE).max(0.0))
            .looking_at(pivot + heading * 14.0 + Vec3::Y * (1.6 - 1.8 * self.rush.min(1.0)), up)
    }

    fn trackside(&mut self, subject: &Subject, is_cut: bool) -> Transform {
        let car = subject.pose.translation + Vec3::Y;
        let sees = |post: &Vec3| {
            let (way, distance) = (*post - car).normalize_and_length();
            subject.environment.sight(car, way, distance + CLEARANCE) > distance
                && (distance < 110.0 || (distance < 220.0 && way.dot(self.heading) > 0.0))
        };
        let post = |ahead: f32| {
            let lane = subject
                .race
                .course()
                .route
                .as_ref()
                .zip(subject.progress.fix)
                .and_then(|(route, fix)| route.lanes_at(fix.along + ahead).next());
            let (road, direction) = lane
                .map_or((car + self.heading * ahead, self.heading), |fix| {
                    (fix.point, fix.direction)
                });
            let (above, side) =
                (road + Vec3::Y * 6.5, direction.cross(Vec3::Y).normalize_or(Vec3::Z));
            above + side * (subject.environment.sight(above, side, 16.0) - 2.0 * CLEARANCE)
        };
        self.post = self
            .post
            .filter(|post| !is_cut && sees(post))
            .or_else(|| [170.0, 110.0, 60.0, 25.0].map(post).into_iter().find(sees));
        self.post.map_or_else(
            || self.chase(subject, 1.0),
            |post| Transform::from_translation(post).looking_at(car, Vec3::Y),
        )
    }
}

fn fly(eye: Transform, actions: &Actions, dragged: Vec2, seconds: f32) -> Transform {
    let (yaw, pitch, _) = eye.rotation.to_euler(EulerRot::YXZ);
    let yaw = yaw
        - 1.6 * seconds * actions.axis(Action::SteerLeft, Action::SteerRight)
        - 0.004 * dragged.x;
    let rotation =
        Quat::from_euler(EulerRot::YXZ, yaw, (pitch - 0.004 * dragged.y).clamp(-1.5, 1.5), 0.0);
    let velocity = rotation * Vec3::NEG_Z * 170.0 * actions.axis(Action::Brake, Action::Throttle)
        + Vec3::Y * 80.0 * actions.axis(Action::GearDown, Action::GearUp);
    Transform::from_translation(eye.translation + velocity * seconds).with_rotation(rotation)
}
