//! The objects that mark a model's start and its checkpoints.

use std::collections::BTreeMap;

use glam::Vec3;
use podium_formats::mesh::Face;
use podium_model::polygon::bounds;
use podium_model::track::Pose;

use super::scene::{Object, Scene};
use super::{ImportError, race_data};
use crate::lap::MAX_CHECKPOINTS;
use crate::names::{self, Words};

#[derive(Clone)]
pub(super) struct Marker {
    pub name: String,
    /// In the model's own units.
    pub pose: Pose,
}

pub(super) struct Markers {
    pub start: Option<Marker>,
    /// In the order of their numbers.
    pub checkpoints: Vec<Marker>,
    /// Whether the model follows Podium's names, so that they mean what the manual says. In a model
    /// for another game they are only hints.
    pub is_for_podium: bool,
}

impl Marker {
    fn of(scene: &Scene, object: &Object) -> Self {
        let mut pose = race_data::pose(object);
        let corners = scene.drawn(object).flat_map(|triangle| triangle.corners);
        // With its transform applied, a mesh is far from its origin.
        if let Some((low, high)) =
            bounds(corners.map(|own| object.world.transform_point3(own.position)))
            && pose.position.clamp(low, high).distance(pose.position) > 0.25 * low.distance(high)
        {
            pose.position = low.midpoint(high);
        }
        Self { name: object.name.clone(), pose }
    }

    pub fn place(&self, scale: f32) -> Vec3 {
        self.pose.position * scale
    }

    pub fn fault(&self, problem: impl Into<String>) -> ImportError {
        ImportError::of_object(&self.name, self.pose.position, problem)
    }
}

impl Markers {
    /// Of a scene that has not been scaled.
    pub fn of(scene: &Scene) -> Result<Self, ImportError> {
        let mut starts: Vec<_> =
            scene.objects.iter().filter(|own| Words::of(&own.name).are("start")).collect();
        let is_empty = |object: &Object| scene.drawn(object).next().is_none();
        starts.sort_by_key(|own| !is_empty(own));
        let names_road = scene.materials.iter().any(|own| own.flags & Face::ROAD != 0);
        let is_for_podium = starts
            .first()
            .is_some_and(|own| own.children.is_empty() && (is_empty(own) || names_road));
        if let [first, second, ..] = starts[..]
            && is_for_podium
            && is_empty(second)
        {
            return Err(
                scene.fault(second, format!("it is a second start, beside {:?}", first.name))
            );
        }
        let mut checkpoints = BTreeMap::new();
        for object in &scene.objects {
            let Some(numbers) = names::checkpoint_numbers(&object.name) else { continue };
            let twin = checkpoints.insert(numbers, object);
            if let Some(twin) = twin.filter(|_| is_for_podium) {
                return Err(
                    scene.fault(object, format!("it has the same number as {:?}", twin.name))
                );
            } else if is_for_podium && checkpoints.len() >= MAX_CHECKPOINTS {
                let most = MAX_CHECKPOINTS - 1;
                return Err(
                    scene.fault(object, format!("it is past the limit of {most} checkpoints"))
                );
            }
        }
        let stride = checkpoints.len() / MAX_CHECKPOINTS + 1;
        Ok(Self {
            start: starts.first().map(|own| Marker::of(scene, own)),
            checkpoints: checkpoints
                .into_values()
                .step_by(stride)
                .map(|own| Marker::of(scene, own))
                .collect(),
            is_for_podium,
        })
    }
}
