//! The whole state of a race, saved and restored.

use std::sync::Arc;

use bevy::ecs::component::Mutable;
use bevy::prelude::*;

/// Puts one part of the state back.
pub type Restore = Arc<dyn Fn(&mut World) + Send + Sync>;

/// How each part of the state is saved.
#[derive(Resource, Default, Clone)]
struct Parts(Vec<fn(&mut World) -> Restore>);

/// A race between two steps. Restored, it goes on exactly as it would have.
///
/// It fits the world that it was taken from, and any other with the same entities. It adds and
/// removes no car, prop or beacon.
#[derive(Clone)]
pub struct Snapshot(Vec<Restore>);

impl Snapshot {
    /// Of every part that a plugin has named through [`RaceState`].
    pub fn take(world: &mut World) -> Self {
        let parts = world.get_resource::<Parts>().cloned().unwrap_or_default();
        Self(parts.0.iter().map(|save| save(world)).collect())
    }

    /// It can be restored any number of times.
    pub fn restore(&self, world: &mut World) {
        self.0.iter().for_each(|restore| restore(world));
    }
}

/// Names what a step changes, so that a [`Snapshot`] holds it.
pub trait RaceState {
    /// A part that is saved in a way of its own.
    fn save_with(&mut self, save: fn(&mut World) -> Restore) -> &mut Self;

    /// Also which entities have it.
    fn save_component<T: Component<Mutability = Mutable> + Clone>(&mut self) -> &mut Self {
        self.save_with(|world| {
            let saved: Vec<_> = world
                .query::<(Entity, &T)>()
                .iter(world)
                .map(|(entity, own)| (entity, own.clone()))
                .collect();
            Arc::new(move |world| restore_component(world, &saved))
        })
    }

    /// If it is there.
    fn save_resource<T: Resource + Clone>(&mut self) -> &mut Self {
        self.save_with(|world| {
            let saved = world.get_resource::<T>().cloned();
            Arc::new(move |world| {
                saved.clone().into_iter().for_each(|own| world.insert_resource(own))
            })
        })
    }
}

impl RaceState for App {
    fn save_with(&mut self, save: fn(&mut World) -> Restore) -> &mut Self {
        self.world_mut().get_resource_or_init::<Parts>().0.push(save);
        self
    }
}

fn restore_component<T: Component<Mutability = Mutable> + Clone>(
    world: &mut World,
    saved: &[(Entity, T)],
) {
    let holders: Vec<_> = world.query_filtered::<Entity, With<T>>().iter(world).collect();
    for (at, entity) in holders.into_iter().enumerate() {
        let was_saved = |(own, _): &(Entity, T)| *own == entity;
        if !saved.get(at).is_some_and(was_saved) && !saved.iter().any(was_saved) {
            world.entity_mut(entity).remove::<T>();
        }
    }
    for (entity, own) in saved {
        if let Ok(mut entity) = world.get_entity_mut(*entity) {
            entity.insert(own.clone());
        }
    }
}
