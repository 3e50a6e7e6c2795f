//! The loader of tracks.

use std::sync::Arc;

use bevy::asset::LoadContext;
use bevy::prelude::*;
use bevy::world_serialization::WorldAsset;
use podium_catalog::parse_track;
use podium_model::polygon::Polygon;
use podium_model::track::Track;

use crate::animations::{self, Library};
use crate::geometry::Geometry;
use crate::loader::{PodAsset, Source};
use crate::looks::{Look, Looks};
use crate::{Cause, Environment, Label};

/// What a `.BL3` or `.BL4` loads as.
#[derive(Asset, TypePath)]
pub struct TrackAsset {
    /// What a race needs, and the file.
    pub track: Arc<Track>,
    /// Its sky, fog and lights.
    pub environment: Arc<Environment>,
    /// One root, with the sectors and the machines as its children.
    pub scene: Handle<WorldAsset>,
    /// Beacons and props, for the forward and the reverse race.
    pub furniture: [Handle<WorldAsset>; 2],
    /// The track's own wrong-way sign.
    pub wrong_way: Option<Handle<WorldAsset>>,
    /// One for each entry of the library, also those that the track places nowhere.
    pub animations: Vec<Handle<AnimationGraph>>,
}

/// The parent of a sector's meshes, with the sector's number.
#[derive(Component, Reflect, Clone, Copy)]
#[reflect(Component)]
pub struct SectorLook(pub usize);

/// A beacon or a prop, by its number in the course or in the track.
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[reflect(Component)]
#[allow(missing_docs, reason = "the names say it")]
pub enum TrackObject {
    Beacon(usize),
    Prop(usize),
}

impl PodAsset for TrackAsset {
    const EXTENSIONS: &[&str] = &[
        "bl3", "Bl3", "BL3", "bl4", "Bl4", "BL4", "bl6", "Bl6", "BL6", "bl7", "Bl7", "BL7", "bl8",
        "Bl8", "BL8", "bl9", "Bl9", "BL9", "bL3", "bL4",
    ];

    fn load(source: Source, context: &mut LoadContext) -> Result<Self, Cause> {
        let track = parse_track(context.path().path(), &source.bytes, source.lap_cache)?;
        Ok(build(track, &mut Looks::new(context)))
    }
}

fn build(track: Track, looks: &mut Looks) -> TrackAsset {
    let (stored, mut world) = (&track.file.world, World::new());
    let pages = looks.pages(&stored.textures.block);
    let root =
        world.spawn((Name::new("Scenery"), Transform::default(), Visibility::default())).id();
    for (number, sector) in stored.sectors.iter().enumerate() {
        let entity = world
            .spawn((
                SectorLook(number),
                Name::new(format!("Sector {number}")),
                Transform::default(),
                Visibility::default(),
                ChildOf(root),
            ))
            .id();
        let mut still: Vec<_> = Polygon::all(&sector.object, pages.count).collect();
        animations::take_animated_faces(
            stored, number, &mut still, pages, looks, &mut world, entity,
        );
        looks
            .look(Geometry::of_faces(still, &sector.brightness), pages, false)
            .spawn(&mut world, ChildOf(entity));
    }
    let library = Library::new(&stored.animations, pages, looks);
    library.place(&stored.animations, &mut world, root);
    let prop_looks: Vec<_> = (stored.props.types.iter())
        .map(|kind| {
            let pages = looks.pages(&kind.textures.block);
            looks.look(Geometry::of(&kind.body.object, pages.count), pages, true)
        })
        .collect();
    TrackAsset {
        scene: looks.add(Label::Scene, WorldAsset::new(world)),
        furniture: [false, true].map(|reverse| {
            looks.add(Label::Furniture { reverse }, furniture(&track, reverse, &prop_looks))
        }),
        wrong_way: library
            .wrong_way_sign()
            .map(|sign| looks.add(Label::WrongWay, WorldAsset::new(sign))),
        animations: library.graphs(),
        environment: Arc::new(Environment::new(stored, prop_looks, looks)),
        track: Arc::new(track),
    }
}

fn furniture(track: &Track, reverse: bool, looks: &[Look]) -> WorldAsset {
    let mut world = World::new();
    let beacons = track.course(reverse).into_iter().flat_map(|course| &course.beacons);
    for (number, beacon) in beacons.enumerate() {
        world.spawn((TrackObject::Beacon(number), Transform::from_translation(beacon.centre())));
    }
    for (number, prop) in track.props.iter().enumerate() {
        let parts = (
            TrackObject::Prop(number),
            Transform::from_matrix(prop.placement.into()),
            Visibility::default(),
        );
        let entity = world.spawn(parts).id();
        looks[prop.kind].spawn(&mut world, ChildOf(entity));
    }
    WorldAsset::new(world)
}
