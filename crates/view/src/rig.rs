//! A camera that follows a car, and its five views. "Up" is the road's, in a loop as on the level.

use bevy::prelude::*;
use podium_assets::Environment;
use podium_model::Powers;
use podium_race::{Progress, Race};
use podium_vehicle::{Motion, Vehicle};
use strum::VariantArray;

/// The camera keeps this far from what it would pass through.
const CLEARANCE: f32 = 1.2;
/// With less room than this behind the car, the chase camera rises.
const NEAREST_CHASE: f32 = 7.5;
/// The chase camera turns about a point this high over a car, or about the roof of a taller one.
const LOWEST_PIVOT: f32 = 1.7;
/// A car that moves this far in a frame has been put somewhere else.
const JUMP: f32 = 50.0;

/// Where a camera is, for the car that it follows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum View {
    /// Behind it.
    Chase,
    /// On it.
    Bonnet,
    /// At posts beside the road.
    Trackside,
    /// High over it.
    Overhead,
    /// Wherever it is [flown](Flying).
    Free,
}

/// How the free camera is to move.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Flying {
    /// Forwards and upwards, each from −1 to 1.
    pub thrust: Vec2,
    /// To the right and downwards, in radians in this frame.
    pub turn: Vec2,
}

/// A camera that follows a car. Any number may show one race, each in its own viewport.
#[derive(Component, Debug, Clone)]
#[require(Camera3d)]
pub struct CameraRig {
    /// The car in view.
    pub car: Entity,
    /// From where.
    pub view: View,
    /// In the chase and bonnet views.
    pub looks_back: bool,
    /// Vertical, in degrees and at rest.
    pub field_of_view: f32,
    /// In the free view.
    pub flying: Flying,
    /// How much it pulls back and widens with speed, from 0 to 1.
    pub motion: f32,
    /// How far the chase view has swung round the car, in radians.
    pub swing: f32,
    /// How much further off it is than usual, in track units.
    pub pull_back: f32,
    /// The way that the car has lately been going, and the road's normal there.
    heading: Vec3,
    up: Vec3,
    rush: f32,
    /// How far the chase camera has risen from behind the car, in radians.
    rise: f32,
    last_seen: Option<(Entity, Vec3)>,
    post: Option<Vec3>,
}

/// Makes a rig a rear-view mirror, which draws only what is near.
#[derive(Component)]
pub struct RearView;

impl RearView {
    /// In track units.
    pub(crate) const REACH: f32 = 90.0;
}

/// The car in view.
pub(crate) struct Subject<'a> {
    pub pose: Transform,
    pub motion: &'a Motion,
    pub vehicle: &'a Vehicle,
    pub progress: &'a Progress,
    pub race: &'a Race,
    pub environment: &'a Environment,
}

impl CameraRig {
    /// From behind.
    pub fn following(car: Entity) -> Self {
        Self {
            car,
            view: View::Chase,
            looks_back: false,
            field_of_view: 65.0,
            flying: default(),
            motion: 1.0,
            swing: 0.0,
            pull_back: 0.0,
            heading: Vec3::X,
            up: Vec3::Y,
            rush: 0.0,
            rise: 0.0,
            last_seen: None,
            post: None,
        }
    }

    /// Whether it is inside a car, which is then not drawn for it.
    pub(crate) fn is_inside(&self, car: Entity) -> bool {
        self.view == View::Bonnet && self.car == car
    }

    /// How much of the car's speed it shows, from 0 to about 1.
    pub(crate) fn rush(&self) -> f32 {
        match self.view {
            View::Chase | View::Bonnet => self.rush.min(1.2) * self.motion,
            _ => 0.0,
        }
    }

    /// Where it goes from `eye`, and its field of view in degrees. `seconds` are the race's and
    /// `real_seconds` the clock's.
    pub(crate) fn aim(
        &mut self,
        subject: &Subject,
        eye: Transform,
        seconds: f32,
        real_seconds: f32,
    ) -> (Transform, f32) {
        let before = self.last_seen.replace((self.car, subject.motion.position));
        let is_cut = before.is_none_or(|(car, place)| {
            car != self.car || place.distance(subject.motion.position) > JUMP
        });
        let seconds = if is_cut || real_seconds == 0.0 { 100.0 } else { seconds };
        self.follow(subject, seconds);
        let facing = if self.looks_back { -1.0 } else { 1.0 };
        let car = subject.pose.translation;
        let eye = match self.view {
            View::Chase => self.chase(subject, facing, seconds),
            View::Bonnet => {
                let hull = subject.vehicle.spec.hull;
                Transform::from_translation(
                    subject.pose * (hull.centre + Vec3::Y * (hull.half_extents.y + 0.75)),
                )
                .looking_to(subject.pose.rotation * Vec3::X * facing, subject.pose.up())
            }
            View::Trackside => self.trackside(subject, is_cut),
            View::Overhead => {
                let heading = self.heading.with_y(0.0).normalize_or(Vec3::X);
                Transform::from_translation(car + Vec3::Y * 190.0 - heading * 50.0)
                    .looking_at(car + heading * 25.0, Vec3::Y)
            }
            View::Free if before.is_none() || real_seconds == 0.0 => {
                self.chase(subject, 1.0, seconds)
            }
            View::Free => fly(eye, self.flying, real_seconds.min(0.25)),
        };
        let degrees = match self.view {
            View::Chase | View::Bonnet => self.field_of_view * (1.0 + 0.24 * self.rush()),
            View::Trackside => {
                let framed = 2.0 * ops::atan(13.0 / eye.translation.distance(car)).to_degrees();
                framed.min(self.field_of_view).max(12.0)
            }
            _ => self.field_of_view,
        };
        (eye, degrees)
    }

    fn follow(&mut self, subject: &Subject, seconds: f32) {
        let (motion, ease) = (subject.motion, |rate: f32| 1.0 - ops::exp(-rate * seconds));
        // It leans a little with a road that leans a little, and goes all the way round a loop.
        let road = if subject.vehicle.wheels_down() > 0 {
            subject.vehicle.road_normal()
        } else {
            motion.up()
        };
        let is_tumbling =
            subject.vehicle.wheels_down() == 0 && subject.vehicle.road_normal().dot(road) < 0.5;
        let steepness = if is_tumbling { 0.0 } else { ((0.92 - road.y) / 0.3).clamp(0.0, 1.0) };
        let up = Vec3::Y.lerp(road, 0.35.lerp(1.0, steepness)).normalize_or(road);
        self.up = self.up.slerp(up, ease(7.0 + 9.0 * steepness)).normalize_or(up);
        // Between the nose and the way it is going, so that a slide is seen from the side.
        let travel = if motion.forward_speed() > 0.0 {
            (motion.velocity / 90.0).clamp_length_max(0.7)
        } else {
            Vec3::ZERO
        };
        let flattened = Vec3::new(1.0, 0.7.lerp(1.0, steepness), 1.0);
        let heading =
            ((subject.pose.rotation * Vec3::X + travel) * flattened).normalize_or(self.heading);
        self.heading =
            self.heading.slerp(heading, ease(7.0 + 9.0 * steepness)).normalize_or(heading);
        self.rush =
            self.rush.lerp((motion.velocity.length() / 110.0).min(1.3).squared(), ease(2.5));
    }

    fn chase(&mut self, subject: &Subject, facing: f32, seconds: f32) -> Transform {
        let hull = subject.vehicle.spec.hull;
        let height = (hull.centre.y + hull.half_extents.y).max(LOWEST_PIVOT);
        let pivot = subject.pose.translation + self.up * height;
        let heading = Quat::from_axis_angle(self.up, self.swing) * self.heading * facing;
        // A narrow view would cut the car off.
        let narrowness = (65.0 / self.field_of_view).max(1.0).sqrt();
        let (behind, wanted) = (self.up * (2.3 + 0.22 * self.pull_back)
            - heading * (11.5 * narrowness + 2.8 * self.rush() + self.pull_back))
            .normalize_and_length();
        let way = |rise: f32| behind.rotate_towards(self.up, rise);
        let room =
            |rise: f32| subject.environment.sight(pivot, way(rise), wanted + CLEARANCE) - CLEARANCE;
        let rises = || (0..7).map(|step| 0.22 * step as f32);
        let roomiest = || rises().max_by(|a, b| room(*a).total_cmp(&room(*b))).unwrap_or(0.0);
        let rise = rises().find(|&rise| room(rise) >= NEAREST_CHASE).unwrap_or_else(roomiest);
        let rise = self.rise.lerp(rise, 1.0 - ops::exp(-9.0 * seconds));
        let eye = pivot + way(rise) * room(rise).max(0.0);
        self.rise = rise;
        let ahead = (heading * 14.0 + self.up * (1.2 - 0.6 * self.rush()))
            * (1.0 - self.swing.abs()).max(0.0);
        Transform::from_translation(eye).looking_at(pivot + ahead * (1.0 - 0.65 * rise), self.up)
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
        match self.post {
            Some(post) => Transform::from_translation(post).looking_at(car, Vec3::Y),
            None => self.chase(subject, 1.0, 100.0),
        }
    }
}

fn fly(eye: Transform, flying: Flying, seconds: f32) -> Transform {
    let (yaw, pitch, _) = eye.rotation.to_euler(EulerRot::YXZ);
    let rotation = Quat::from_euler(
        EulerRot::YXZ,
        yaw - flying.turn.x,
        (pitch - flying.turn.y).clamp(-1.5, 1.5),
        0.0,
    );
    let velocity =
        rotation * Vec3::NEG_Z * 170.0 * flying.thrust.x + Vec3::Y * 80.0 * flying.thrust.y;
    Transform::from_translation(eye.translation + velocity * seconds).with_rotation(rotation)
}
