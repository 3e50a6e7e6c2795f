//! The camera behind each player's rear-view mirror.

use bevy::camera::RenderTarget;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use podium_race::InRace;
use podium_storage::Settings;
use podium_view::{CameraRig, Quality, RearView, View};

use super::current::{Frame, Session};
use super::player::Player;
use crate::common::mode::Mode;

/// Its width as a share of the window's height, and against its own height.
const WIDTH: f32 = 0.4;
const ASPECT: f32 = 4.0;
/// Vertical, in degrees.
const FIELD_OF_VIEW: f32 = 24.0;

/// On a player who has a mirror.
#[derive(Component)]
pub(crate) struct RearPicture {
    pub picture: Handle<Image>,
    camera: Entity,
    width: u32,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, fit.in_set(Frame::Show));
}

fn fit(
    (session, settings, quality): (Res<Session>, Res<Settings>, Res<Quality>),
    window: Single<&Window>,
    players: Query<(Entity, &Player, Option<&RearPicture>)>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    let is_wanted = settings.rear_view
        && quality.has_extras()
        && session.mode == Mode::Race
        && session.cars.len() > 1;
    // Narrower than a seat's half of the window, by which the reflections tell the two apart.
    let side = window.physical_height().min(window.physical_width()) as f32;
    let width = (side * WIDTH / (players.count() as f32).sqrt()).max(ASPECT) as u32;
    for (entity, player, present) in &players {
        match present {
            Some(present) if !is_wanted || present.width != width => {
                commands.entity(present.camera).despawn();
                commands.entity(entity).remove::<RearPicture>();
            }
            None if is_wanted => {
                let height = (width as f32 / ASPECT) as u32;
                let mut picture =
                    Image::new_target_texture(width, height, TextureFormat::Rgba8UnormSrgb, None);
                picture.sampler = ImageSampler::linear();
                let (picture, mut rig) = (images.add(picture), CameraRig::following(player.car));
                (rig.view, rig.looks_back, rig.field_of_view, rig.motion) =
                    (View::Bonnet, true, FIELD_OF_VIEW, 0.0);
                let lens =
                    (Camera { order: -50, ..default() }, RenderTarget::from(picture.clone()));
                let camera =
                    commands.spawn((Name::new("Rear view"), rig, RearView, lens, InRace)).id();
                commands.entity(entity).insert(RearPicture { picture, camera, width });
            }
            _ => {}
        }
    }
}
