//! What only some of the cameras see. Each has a render layer of its own, beside the shared one.

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;

use crate::mirrors::MirrorCamera;
use crate::rig::CameraRig;
use crate::stage::Stage;

/// Those below are left to the program.
const FIRST_LAYER: usize = 16;

/// On a camera.
#[derive(Component, Clone, Copy)]
pub(crate) struct OwnLayer(pub usize);

impl OwnLayer {
    pub fn alone(self) -> RenderLayers {
        RenderLayers::layer(self.0)
    }
}

/// A child of a camera that only that camera sees.
#[derive(Component, Default)]
pub(crate) struct ForOneCamera;

/// The layers of all meshes under an entity.
#[derive(Component, Clone, Default, PartialEq)]
pub(crate) struct SeenBy(pub RenderLayers);

impl SeenBy {
    /// From each camera's layer, and whether it sees.
    pub fn those(cameras: impl Iterator<Item = (OwnLayer, bool)>) -> Self {
        let (mut seeing, mut all_see) = (RenderLayers::none(), true);
        for (layer, sees) in cameras {
            all_see &= sees;
            if sees {
                seeing = seeing.with(layer.0);
            }
        }
        Self(if all_see { RenderLayers::default() } else { seeing })
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, (insert_layers.in_set(Stage::Spawn), hand_down.after(Stage::Lens)))
        .add_observer(take_layer_back);
}

fn insert_layers(
    new: Query<
        (Entity, Option<&RenderLayers>),
        (Or<(With<CameraRig>, With<MirrorCamera>)>, Without<OwnLayer>),
    >,
    taken: Query<&OwnLayer>,
    mut commands: Commands,
) {
    let free = (FIRST_LAYER..).filter(|&layer| taken.iter().all(|taken| taken.0 != layer));
    for ((camera, layers), layer) in new.iter().zip(free) {
        commands
            .entity(camera)
            .insert((OwnLayer(layer), layers.cloned().unwrap_or_default().with(layer)));
    }
}

/// With the layer goes all that only this camera saw.
fn take_layer_back(
    removed: On<Remove, CameraRig>,
    mut cameras: Query<(&OwnLayer, &mut RenderLayers)>,
    own: Query<(Entity, &ChildOf), With<ForOneCamera>>,
    mut commands: Commands,
) {
    let Ok((layer, mut layers)) = cameras.get_mut(removed.entity) else { return };
    *layers = layers.clone().without(layer.0);
    commands.entity(removed.entity).try_remove::<OwnLayer>();
    for (part, _) in own.iter().filter(|(_, camera)| camera.parent() == removed.entity) {
        commands.entity(part).try_despawn();
    }
}

fn hand_down(
    changed: Query<(Entity, &SeenBy), Changed<SeenBy>>,
    children: Query<&Children>,
    meshes: Query<(), With<Mesh3d>>,
    mut commands: Commands,
) {
    for (root, seen_by) in &changed {
        for mesh in children.iter_descendants(root).filter(|&part| meshes.contains(part)) {
            commands.entity(mesh).try_insert(seen_by.0.clone());
        }
    }
}
