//! The track's reflecting planes. Each camera's nearest is drawn by a second camera behind it.

use std::collections::BTreeMap;

use bevy::camera::{CameraOutputMode, MsaaWriteback, RenderTarget, SubCameraView, Viewport};
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use bevy::window::PrimaryWindow;
use podium_assets::{FrameLight, Reflection};
use podium_model::guesses;
use podium_model::polygon::Polygon;
use podium_model::track::Track;
use podium_race::{InRace, Race};

use crate::cameras::FAR;
use crate::rig::{CameraRig, RearView};
use crate::roots::Scenery;
use crate::scenery::Quality;
use crate::stage::Stage;

/// A reflection has a pixel for so many of the window's, each way.
const COARSENESS: u32 = 4;
/// A mirror that is further off only shines, and one that is nearer shows the sectors within this.
pub(crate) const REFLECTS_WITHIN: f32 = 240.0;

/// The faces of a mirror group that lie in one plane.
struct Mirror {
    /// Its normal, and then the distance of the origin in front of it.
    plane: Vec4,
    /// Each one's middle and radius.
    faces: Vec<(Vec3, f32)>,
}

impl Mirror {
    fn all(track: &Track) -> Vec<Self> {
        let mut mirrors = BTreeMap::new();
        let faces =
            track.file.world.sectors.iter().flat_map(|own| {
                Polygon::all(&own.object, track.file.world.textures.block.pages.len())
            });
        for face in faces.filter(|own| guesses::is_mirror(own.face)) {
            let [a, b, c] = [0, 1, 2].map(|corner| face.position(corner));
            let Some(normal) = (b - a).cross(c - a).try_normalize() else { continue };
            let plane = normal.extend(-normal.dot(a));
            let key = (plane * Vec4::new(200.0, 200.0, 200.0, 4.0)).round().as_ivec4().to_array();
            let mirror = mirrors.entry(key).or_insert(Self { plane, faces: Vec::new() });
            mirror.faces.push((a.midpoint(c), a.distance(c).max(a.distance(b)) / 2.0));
        }
        mirrors.into_values().collect()
    }

    /// From an eye that it faces, to the nearest face that is not behind that.
    fn distance(&self, eye: &Transform) -> Option<f32> {
        let faces = self.faces.iter().map(|(middle, radius)| (*middle - eye.translation, radius));
        let ahead = faces
            .filter(|(apart, radius)| apart.dot(*eye.forward()) > 0.5 * apart.length() - **radius);
        let nearest = ahead.map(|(apart, radius)| apart.length() - radius).reduce(f32::min)?;
        (nearest < REFLECTS_WITHIN && self.plane.dot(eye.translation.extend(1.0)) > 0.1)
            .then_some(nearest)
    }
}

/// Where a camera sees what a plane shows an eye, but flipped from left to right. A camera that is
/// itself mirrored would turn every face inside out.
fn behind(plane: Vec4, eye: &Transform) -> Transform {
    let normal = plane.truncate();
    Transform::from_translation(
        eye.translation - 2.0 * plane.dot(eye.translation.extend(1.0)) * normal,
    )
    .looking_to(eye.forward().reflect(normal), eye.up().reflect(normal))
}

#[derive(Resource, Default)]
struct Mirrors(Vec<Mirror>);

/// Draws the reflection for another camera.
#[derive(Component)]
pub(crate) struct MirrorCamera(Entity);

pub(crate) fn plugin(app: &mut App) {
    let find = |race: Res<Race>, mut mirrors: ResMut<Mirrors>| mirrors.0 = Mirror::all(&race.track);
    let systems = (find.run_if(resource_exists_and_changed::<Scenery>), size_picture, aim);
    let aiming = systems.chain().after(Stage::Camera).before(Stage::Place);
    // A camera must be set up before it first draws.
    app.init_resource::<Mirrors>()
        .add_systems(Update, spawn_cameras.before(Stage::Spawn).run_if(resource_exists::<Scenery>))
        .add_systems(Update, aiming.run_if(resource_exists::<Scenery>));
}

fn size_picture(
    window: Single<&Window, With<PrimaryWindow>>,
    mirrors: Res<Mirrors>,
    mut reflection: ResMut<Reflection>,
    mut images: ResMut<Assets<Image>>,
) {
    let size = (window.physical_size() / COARSENESS).max(UVec2::splat(2));
    let present = reflection.0.as_ref().and_then(|picture| images.get(picture));
    if !mirrors.0.is_empty() && present.is_none_or(|picture| picture.size() != size) {
        let mut picture =
            Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
        picture.sampler = ImageSampler::linear();
        reflection.0 = Some(images.add(picture));
    }
}

fn spawn_cameras(
    mirrors: Res<Mirrors>,
    eyes: Query<(Entity, &RenderTarget), (With<CameraRig>, Without<RearView>)>,
    cameras: Query<&MirrorCamera>,
    mut commands: Commands,
) {
    for (eye, target) in eyes.iter().filter(|_| !mirrors.0.is_empty()) {
        if matches!(target, RenderTarget::Window(_)) && cameras.iter().all(|own| own.0 != eye) {
            // They share one picture, so none may clear it.
            let output_mode =
                CameraOutputMode::Write { blend_state: None, clear_color: ClearColorConfig::None };
            let camera = Camera {
                is_active: false,
                output_mode,
                msaa_writeback: MsaaWriteback::Off,
                ..default()
            };
            let parts = (MirrorCamera(eye), Camera3d::default(), camera);
            commands.spawn((Name::new("Mirror"), parts, InRace));
        }
    }
}

fn aim(
    (mirrors, quality, reflection): (Res<Mirrors>, Res<Quality>, Res<Reflection>),
    window: Single<&Window, With<PrimaryWindow>>,
    eyes: Query<(&Camera, &Transform, &Projection), Without<MirrorCamera>>,
    mut cameras: Query<(
        &MirrorCamera,
        &mut Camera,
        &mut Transform,
        &mut Projection,
        &mut RenderTarget,
    )>,
    mut light: ResMut<FrameLight>,
) {
    let size = window.physical_size().max(UVec2::splat(2 * COARSENESS));
    (light.mirrors, light.size) = ([Vec4::ZERO; 4], size.as_vec2());
    for (owner, mut camera, mut place, mut projection, mut target) in &mut cameras {
        camera.is_active = false;
        let (Ok((own, eye, Projection::Perspective(lens))), Some(picture)) =
            (eyes.get(owner.0), reflection.0.as_ref().filter(|_| quality.has_extras()))
        else {
            continue;
        };
        let near = mirrors.0.iter().filter_map(|own| Some((own.distance(eye)?, own.plane)));
        let Some((_, plane)) = near.min_by(|a, b| a.0.total_cmp(&b.0)) else { continue };
        let (corner, extent) = own
            .viewport
            .as_ref()
            .map_or((UVec2::ZERO, size), |own| (own.physical_position, own.physical_size));
        let quarter = (corner.as_vec2() + 1.5).cmpge(size.as_vec2() / 2.0).bitmask();
        light.mirrors[quarter as usize] = plane;
        *place = behind(plane, eye);
        // What lies behind the mirror must not hide what it shows.
        let normal = place.rotation.inverse() * plane.truncate();
        let near_clip_plane = normal.extend(plane.dot(place.translation.extend(1.0)) - 0.05);
        *projection = Projection::Perspective(PerspectiveProjection {
            near_clip_plane,
            far: FAR,
            ..lens.clone()
        });
        if target.as_image() != Some(picture) {
            *target = picture.clone().into();
        }
        camera.viewport = Some(Viewport {
            physical_position: corner / COARSENESS,
            physical_size: (extent / COARSENESS).max(UVec2::ONE),
            ..default()
        });
        camera.sub_camera_view = own.sub_camera_view.map(|part| {
            let right = part.full_size.x as f32 - part.size.x as f32 - part.offset.x;
            SubCameraView { offset: part.offset.with_x(right), ..part }
        });
        camera.is_active = true;
        camera.order = quarter as isize - 100;
    }
}

#[cfg(test)]
mod test {
    use super::*;

    #[test]
    fn the_camera_behind_a_mirror_sees_a_point_where_the_eye_sees_its_image_but_flipped() {
        let floor = Vec4::new(0.0, 1.0, 0.0, -2.0);
        let eye = Transform::from_xyz(1.0, 6.0, 3.0).looking_at(Vec3::new(20.0, 2.0, 0.0), Vec3::Y);
        let (point, image) = (Vec3::new(30.0, 9.0, 5.0), Vec3::new(30.0, -5.0, 5.0));
        let seen =
            |camera: Transform, point| camera.compute_affine().inverse().transform_point3(point);
        let expected = seen(eye, image) * Vec3::new(-1.0, 1.0, 1.0);
        assert!(seen(behind(floor, &eye), point).abs_diff_eq(expected, 1e-3));
    }
}
