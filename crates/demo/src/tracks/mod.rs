//! Builds a track file from a [`Design`].

mod boards;
mod built_in;
mod course;
pub mod design;
mod edging;
pub mod features;
mod fixtures;
mod landmarks;
pub mod layout;
mod machines;
mod nature;
mod pages;
mod paths;
mod paving;
pub mod places;
mod profile;
mod props;
mod random;
pub mod ring;
mod road;
mod roadside;
mod rough;
mod scatter;
mod site;
mod skins;
mod terrain;
mod truss;

use glam::Vec3;
use podium_builder::shape::Shape;
use podium_builder::{beacons, light, roster, sectors, sky};
use podium_formats::container::Cipher;
use podium_formats::scenery::Visibility;
use podium_formats::track::{TrackFile, World};
use podium_formats::{List, Section};
use podium_model::track::{Supplement, Surface};

pub use built_in::DESIGNS;
pub use course::SPLITS;
pub use design::Design;
use layout::Layout;
pub use random::random;
pub use rough::rough;
use site::Site;

/// The length of road in one sector.
const SECTOR_LENGTH: f32 = 130.0;

pub fn build(design: &Design) -> TrackFile {
    let layout = Layout::new(design);
    let mut random = fastrand::Rng::with_seed(design.seed);
    let mut site = Site::default();
    road::lay(&mut site.shape, design, &layout);
    roadside::add_roadside(&mut site, design, &layout);
    boards::add_boards(&mut site.shape, design, &layout);
    terrain::raise(&mut site.shape, design, &layout);
    scatter::landmarks(&mut site, design, &layout, &mut random);
    let sectors = into_sectors(
        light::bake(site.shape.with_normals(), &site.lamps, &design.place.daylight()),
        &layout,
    );
    let world = World {
        version: 3,
        event_total: 240,
        event_types: beacons::event_types(),
        project: design.name.as_str().into(),
        textures: pages::paint(design).named(&design.name),
        faces_named: design.conventions.named_faces.into(),
        sectors: sectors.iter().map(Shape::sector).collect(),
        visibility: visibility(&sectors, design.place.sky.design().fog_distance),
        props: Section::new("PROPS", props::scatter(design, &layout, sectors.len(), &mut random)),
        lighting: Section::new(
            "LIGHTS",
            light::for_objects(&site.lamps, &design.place.daylight(), sectors.len()),
        ),
        animations: Section::new(
            "MACHINES",
            machines::animations(&site.machines, &design.name, sectors.len()),
        ),
        sky: sky::paint(&design.place.sky.design()),
        surface_animation_words: 2,
        surface_animations: vec![machines::adverts(&sectors)],
        pits: Section::new("PITS", course::pits(design, &layout)),
        course: course::course(design, &layout, false),
        ..World::default()
    };
    let paths = |reverse| {
        ["MEDIUM", "HARD"].map(|difficulty| paths::paths(design, &layout, reverse, difficulty))
    };
    let mut file = TrackFile {
        forward_paths: paths(false),
        reverse_course: Ok(course::course(design, &layout, true)),
        reverse_paths: paths(true).map(Ok),
        opponents: roster::rosters(),
        ..TrackFile::new(
            if design.conventions.add_on_key { Cipher::ADD_ON_TRACK } else { Cipher::TRACK },
            world,
        )
    };
    if layout.rings.iter().any(|ring| ring.has_boost) {
        let mut supplement = Supplement::default();
        supplement.number_for(Surface::BOOST, |number| number != road::BOOST_SURFACE);
        supplement.store(&mut file);
    }
    file
}

fn into_sectors(shape: Shape, layout: &Layout) -> Vec<Shape> {
    let count = (layout.length / SECTOR_LENGTH) as usize;
    let hubs: Vec<_> =
        (0..count).map(|sector| layout.rings[sector * layout.rings.len() / count].centre).collect();
    sectors::split(shape, &hubs)
}

/// A sector sees those that are not lost in the fog.
fn visibility(sectors: &[Shape], fog_distance: f32) -> List<Visibility> {
    let middle = |sector: &Shape| {
        sector.0.iter().map(|facet| facet.middle()).sum::<Vec3>() / sector.0.len() as f32
    };
    let middles: Vec<_> = sectors.iter().map(middle).collect();
    sectors::visibility(middles.len(), |from, to| {
        middles[to].distance(middles[from]) < fog_distance + 500.0
    })
}
