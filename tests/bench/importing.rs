//! Importing the largest model, against one a quarter of its size.

use std::path::Path;

use anyhow::{Result, ensure};
use bevy::math::Vec3;

use crate::modelling::{BROWN, GREEN, GREY, Model, cuboid, plane, stadium, strip, walls};
use crate::{print_ratio, time};

/// A small walled road on grass among boxes, with no start.
fn circuit(triangles: usize) -> Model {
    let (mut model, line) = (Model::new(), stadium(triangles / 40));
    let [paving, lawn, wood] = [("a", GREY), ("b", GREEN), ("c", BROWN)]
        .map(|(name, colour)| model.material(name, colour));
    let lane = |at: u8| {
        strip(&line, [f32::from(at) / 10.0 - 0.5, 0.0], [f32::from(at + 1) / 10.0 - 0.5, 0.0])
    };
    model.object("Curve", paving, &(0..10).flat_map(lane).collect::<Vec<_>>());
    model.object("Rails", wood, &walls(&line));
    model.object("Plane", lawn, &plane(40.0, 0.0));
    let place =
        |at: usize| Vec3::new((at % 100) as f32 * 0.6 - 30.0, 0.2, 6.0 + (at / 100) as f32 * 0.5);
    let boxes = (1..triangles / 30).flat_map(|at| cuboid(place(at), Vec3::splat(0.4)));
    model.object("Boxes", wood, &boxes.collect::<Vec<_>>());
    model
}

pub fn compare(scratch: &Path) -> Result<()> {
    let seconds = |triangles: usize| {
        let path = circuit(triangles).write(&scratch.join("circuit.gltf"));
        time(3, || {
            let imported = podium_builder::import(&path, &Default::default(), None)?;
            ensure!(imported.notes.is_empty(), "{:?}", imported.notes);
            Ok(imported.file.write()?)
        })
    };
    print_ratio("importing 200,000 triangles : 50,000", seconds(200_000)?, seconds(50_000)?);
    Ok(())
}
