//! Putting a model's scenery into a track's world.

use glam::Vec3;
use podium_formats::animation::{Animations, InstanceGroup};
use podium_formats::mesh::Face;
use podium_formats::scenery::Props;
use podium_formats::texture::NamedTextures;
use podium_formats::track::World;
use podium_formats::{List, Section};

use super::lights::Lights;
use super::scenery::Scenery;
use crate::light;
use crate::shape::Shape;
use crate::sky::{self, SkyName};
use crate::{beacons, sectors};

/// Across a sector, unless there would be more than [`MAX_SECTORS`].
const SECTOR_SIZE: f32 = 150.0;
const MAX_SECTORS: usize = 160;

/// One with a sky and the usual events, and no faces yet.
pub(super) fn empty_world(name: &str) -> World {
    World {
        version: 3,
        event_total: 240,
        event_types: beacons::event_types(),
        project: name.into(),
        sky: sky::paint(&SkyName::Day.design()),
        ..World::default()
    }
}

/// Points of the road that lie about a sector apart.
fn hubs(shape: &Shape) -> Vec<Vec3> {
    let mut size = SECTOR_SIZE;
    loop {
        let mut hubs: Vec<Vec3> = Vec::new();
        for facet in shape.0.iter().filter(|facet| facet.skin.flags & Face::ROAD != 0) {
            let middle = facet.middle();
            if hubs.len() <= MAX_SECTORS
                && hubs.iter().all(|hub| hub.distance_squared(middle) > size * size)
            {
                hubs.push(middle);
            }
        }
        if hubs.len() <= MAX_SECTORS {
            return hubs;
        }
        size *= 1.5;
    }
}

/// `shape` is the scenery's, lit or not.
pub(super) fn fill(world: &mut World, scenery: &Scenery, shape: Shape, lights: &Lights) {
    let hubs = hubs(&shape);
    let sectors = sectors::split(shape, &hubs);
    let boxes: Vec<_> = sectors.iter().map(Shape::bounds).collect();
    let apart = |from: usize, to: usize| {
        (boxes[from].0 - boxes[to].1).max(boxes[to].0 - boxes[from].1).max(Vec3::ZERO).length()
    };
    let fog_distance =
        world.sky.fog_distance.to_f32().max(SkyName::Day.design().fog_distance / 2.0);
    world.visibility =
        sectors::visibility(sectors.len(), |from, to| apart(from, to) < fog_distance);
    world.sectors = sectors.iter().map(Shape::sector).collect();
    world.textures = NamedTextures { name: world.project.clone(), block: scenery.pages.clone() };
    let mut lighting = light::for_objects(&[], &lights.daylight, sectors.len());
    lighting.lights[0] = List(lights.lamps.clone());
    world.lighting = Section::new("LIGHTS", lighting);

    let mut placed = vec![List::default(); sectors.len() + 1];
    placed[0] = List(scenery.props.placed.clone());
    world.props = Section::new(
        "PROPS",
        Props { types: List(scenery.props.kinds.clone()), placed, ..Props::default() },
    );

    let mut machines = Animations {
        placed: vec![InstanceGroup::default(); sectors.len() + 1],
        ..Animations::default()
    };
    for (animation, mut instance) in scenery.machines.iter().cloned() {
        let known = machines.library.iter().position(|known| *known == animation);
        instance.animation = known.unwrap_or(machines.library.len()) as i32;
        machines.library.extend(known.is_none().then_some(animation));
        machines.placed[0].instances.push(instance);
        machines.total_instances += 1;
    }
    world.animations = Section::new("MACHINES", machines);
}
