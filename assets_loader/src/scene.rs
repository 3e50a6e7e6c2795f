//! Spawning the scenes that the loaders make.

use bevy::animation::{AnimatedBy, AnimationTargetId};
use bevy::camera::visibility::VisibilityClass;
use bevy::ecs::entity::EntityHashMap;
use bevy::mesh::MeshTag;
use bevy::prelude::*;
use bevy::world_serialization::WorldAsset;

use crate::{AnimatedObject, BodyPiece, Flipbook, PodMaterial, SectorLook, WheelLook};

/// A scene is copied by reflection, so each of its components must be registered.
pub(crate) fn plugin(app: &mut App) {
    app.register_type::<(Transform, GlobalTransform, TransformTreeChanged, ChildOf, Children)>()
        .register_type::<(Visibility, InheritedVisibility, ViewVisibility, VisibilityClass)>()
        .register_type::<(Mesh3d, MeshMaterial3d<PodMaterial>, MeshTag, Name)>()
        .register_type::<(AnimationPlayer, AnimationGraphHandle, AnimationTargetId, AnimatedBy)>()
        .register_type::<(BodyPiece, WheelLook, SectorLook, AnimatedObject, Flipbook, crate::TrackObject)>(
        );
}

/// Spawns a loaded scene at once, so that a race can start in the same frame. Returns its
/// entities that have no parent.
pub fn spawn(world: &mut World, scene: &Handle<WorldAsset>) -> Vec<Entity> {
    let (registry, mut spawned) =
        (world.resource::<AppTypeRegistry>().clone(), EntityHashMap::default());
    world.resource_scope(|world, scenes: Mut<Assets<WorldAsset>>| {
        let outcome = scenes
            .get(scene)
            .map(|scene| scene.write_to_world_with(world, &mut spawned, &registry));
        outcome.transpose().expect("the loaders use registered components");
    });
    spawned.values().copied().filter(|&entity| world.get::<ChildOf>(entity).is_none()).collect()
}
