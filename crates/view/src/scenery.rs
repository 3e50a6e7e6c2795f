//! The track's looks: its air, which sectors show, and the wrong-way sign.

use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use podium_assets::{Atmosphere, Mist, SectorLook, TrackAsset};
use podium_formats::scenery::Sector;
use podium_model::axes;
use podium_race::{Human, InRace, Progress, Race};
use podium_vehicle::Motion;

use crate::layers::{ForOneCamera, OwnLayer, SeenBy};
use crate::mirrors::{MirrorCamera, REFLECTS_WITHIN};
use crate::rig::{CameraRig, RearView, View};
use crate::roots::Scenery;
use crate::stage::Stage;

/// The lists were made for screens of 4:3, and may lack what a much wider one shows.
const WIDEST_FOR_LISTS: f32 = 1.9;

/// On low detail, a fog that hides everything comes this near.
const NEAR_FOG: f32 = 620.0;

/// How tracks and cars are drawn.
#[derive(Resource, Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Quality {
    /// Whether large pixels of a texture stay square.
    pub sharp_textures: bool,
    /// The highest detail level that is drawn in full, from 0 to 3.
    pub detail: u8,
    /// Whether edges are smoothed. `None` has it on for any GPU, and off for software rendering.
    pub multisampling: Option<bool>,
}

impl Quality {
    /// Whether there is time for reflections, headlights, glows and a rear view.
    pub fn has_extras(&self) -> bool {
        self.detail > 1
    }

    /// Past which nothing needs to be drawn.
    fn reach(&self, air: &Atmosphere) -> Option<f32> {
        (!self.has_extras() && air.fog_strength >= 1.0).then(|| air.fog_distance.min(NEAR_FOG))
    }

    /// What a camera gets. All that share a window must have the same.
    pub fn samples(&self, adapter: Option<&RenderAdapterInfo>) -> Msaa {
        let has_gpu =
            || adapter.is_some_and(|adapter| format!("{:?}", adapter.device_type) != "Cpu");
        if self.multisampling.unwrap_or_else(has_gpu) { Msaa::Sample4 } else { Msaa::Off }
    }
}

impl Default for Quality {
    fn default() -> Self {
        Self { sharp_textures: false, detail: 3, multisampling: None }
    }
}

/// A child of the camera that it stands before.
#[derive(Component)]
#[require(ForOneCamera)]
struct WrongWaySign;

pub(crate) fn plugin(app: &mut App) {
    let placing = (set_atmosphere, cull_sectors, (insert_signs, show_signs).chain());
    app.init_resource::<Quality>()
        .register_required_components::<SectorLook, SeenBy>()
        .add_systems(Update, placing.in_set(Stage::Place).run_if(resource_exists::<Scenery>));
}

fn set_atmosphere(
    scenery: Res<Scenery>,
    quality: Res<Quality>,
    mut atmosphere: ResMut<Atmosphere>,
    mut mist: ResMut<Mist>,
) {
    mist.set_if_neq(scenery.environment.mist());
    let air = scenery.environment.atmosphere;
    atmosphere.set_if_neq(Atmosphere {
        fog_distance: quality.reach(&air).unwrap_or(air.fog_distance),
        sharpness: quality.sharp_textures.into(),
        detail_level: quality.detail.into(),
        ..air
    });
}

/// A camera sees everything, unless both it and its car are just over a road that has a list.
fn cull_sectors(
    (race, scenery, quality): (Res<Race>, Res<Scenery>, Res<Quality>),
    cameras: Query<(&CameraRig, &OwnLayer, &Transform, &Projection, Has<RearView>)>,
    mirrors: Query<(&OwnLayer, &Transform), With<MirrorCamera>>,
    cars: Query<&Motion>,
    mut sectors: Query<(&SectorLook, &mut SeenBy)>,
) {
    let near = |eye: &Transform| Some(sectors_near(&race, eye.translation, REFLECTS_WITHIN));
    let mut lists = Vec::from_iter(mirrors.iter().map(|(&layer, eye)| (layer, near(eye))));
    for (rig, &layer, eye, lens, is_rear_view) in &cameras {
        let is_narrow =
            matches!(lens, Projection::Perspective(lens) if lens.aspect_ratio < WIDEST_FOR_LISTS);
        let car = cars
            .get(rig.car)
            .ok()
            .filter(|_| is_narrow && matches!(rig.view, View::Chase | View::Bonnet));
        let listed = |car: &Motion| -> Option<Vec<_>> {
            let from_eye = race.track.sectors_seen_from(eye.translation)?;
            Some(from_eye.chain(race.track.sectors_seen_from(car.position)?).collect())
        };
        let reach = is_rear_view
            .then_some(RearView::REACH)
            .or(quality.reach(&scenery.environment.atmosphere));
        let list = match (
            car.and_then(listed),
            reach.map(|reach| sectors_near(&race, eye.translation, reach)),
        ) {
            (Some(listed), Some(near)) => {
                Some(near.into_iter().filter(|own| listed.contains(own)).collect())
            }
            (listed, near) => listed.or(near),
        };
        lists.push((layer, list));
    }
    for (&SectorLook(number), mut seen_by) in &mut sectors {
        let sees = |list: &Option<Vec<usize>>| {
            race.track.is_backdrop(number)
                || list.as_ref().is_none_or(|list| list.contains(&number))
        };
        seen_by.set_if_neq(SeenBy::those(lists.iter().map(|(layer, list)| (*layer, sees(list)))));
    }
}

fn sectors_near(race: &Race, eye: Vec3, reach: f32) -> Vec<usize> {
    let is_near = |(_, sector): &(usize, &Sector)| {
        let [a, b] = [&sector.low, &sector.high].map(axes::vector);
        eye.clamp(a.min(b), a.max(b)).distance(eye) < reach
    };
    race.track.file.world.sectors.iter().enumerate().filter(is_near).map(|own| own.0).collect()
}

fn insert_signs(world: &mut World) {
    let track = world.resource::<Assets<TrackAsset>>().get(&world.resource::<Scenery>().track);
    let Some(sign) = track.and_then(|track| track.wrong_way.clone()) else { return };
    let served: Vec<_> = world
        .query_filtered::<&ChildOf, With<WrongWaySign>>()
        .iter(world)
        .map(ChildOf::parent)
        .collect();
    let mut cameras =
        world.query_filtered::<(Entity, &OwnLayer), (With<CameraRig>, Without<RearView>)>();
    let cameras: Vec<_> = cameras
        .iter(world)
        .filter(|(camera, _)| !served.contains(camera))
        .map(|(camera, layer)| (camera, *layer))
        .collect();
    for (camera, layer) in cameras {
        for root in podium_assets::spawn(world, &sign) {
            world.entity_mut(root).insert((
                WrongWaySign,
                InRace,
                Visibility::Hidden,
                SeenBy(layer.alone()),
                ChildOf(camera),
            ));
        }
    }
}

fn show_signs(
    cameras: Query<&CameraRig>,
    players: Query<&Progress, With<Human>>,
    mut signs: Query<(&ChildOf, &mut Visibility, &mut AnimationPlayer), With<WrongWaySign>>,
) {
    for (camera, mut visibility, mut animation) in &mut signs {
        let progress = cameras.get(camera.parent()).ok().and_then(|rig| players.get(rig.car).ok());
        let is_wrong = progress.is_some_and(|progress| progress.wrong_way);
        if visibility.set_if_neq(if is_wrong { Visibility::Inherited } else { Visibility::Hidden })
        {
            animation.rewind_all();
        }
    }
}
