//! `podium info`. Figures are the file's own, in its axes.

use anyhow::Result;
use podium_catalog::Location;
use podium_formats::bank::BankFile;
use podium_formats::car::CarFile;
use podium_formats::course::Paths;
use podium_formats::ghost::GhostFile;
use podium_formats::list::{ListFile, ListedCar, ListedTrack};
use podium_formats::track::TrackFile;
use podium_formats::{Edition, FileKind, Fx, PlainKind};
use podium_inspect::{bank_summary, ghost_summary};
use podium_model::car::GARAGE;
use podium_model::track::Difficulty;
use serde_json::{Map, Value, json};
use strum::VariantNames;

use crate::common::text::as_json;

pub fn run(file: &Location, json: bool) -> Result<String> {
    let mut summary = file.read_with(|bytes| {
        let edition = Edition::of(file.path());
        match PlainKind::of(file.path()) {
            Some(PlainKind::Ghost) => return Ok(ghost_summary(&GhostFile::read(&bytes)?)),
            Some(_) => return Ok(bank_summary(&BankFile::read(&bytes)?)),
            None => {}
        }
        Ok(match file.kind()? {
            FileKind::Track(depth) => track(&TrackFile::read_as(&bytes, depth, edition)?),
            FileKind::Car(depth) => car(&CarFile::read_as(&bytes, depth, edition)?),
            FileKind::TrackList => {
                let track = |track: &ListedTrack| json!({ "names": [track.short_name.to_string(), track.long_name.to_string()], "flags": track.flags, "laps": track.laps, "length": track.shown_length });
                json!({ "kind": "track list", "tracks": Value::from_iter(ListFile::read(&bytes)?.records.iter().map(track)) })
            }
            FileKind::CarList => {
                let car = |car: &ListedCar| json!({ "file": car.file_name.to_string(), "name": car.shown_name.to_string() });
                json!({ "kind": "car list", "cars": Value::from_iter(ListFile::read(&bytes)?.records.iter().map(car)) })
            }
        })
    })?;
    if let Ok(car) = file.car() {
        summary["parameters"] =
            car.setup.iter().map(|(parameter, value)| (parameter.key.clone(), value)).collect();
    }
    if json {
        return Ok(as_json(&summary)?);
    }
    Ok(lines("", &summary))
}

/// One `key = value` for each figure. A car's parameters come under the keys that `--set` takes.
pub fn lines(key: &str, value: &Value) -> String {
    let under = |name: &dyn std::fmt::Display| {
        if matches!(key, "" | "parameters") { name.to_string() } else { format!("{key}.{name}") }
    };
    match value {
        Value::Object(fields) if fields.get("parameters").is_some_and(Value::is_object) => {
            ["kind", "name", "parameters"].map(|name| lines(name, &fields[name])).concat()
        }
        Value::Object(fields) => {
            fields.iter().map(|(name, value)| lines(&under(name), value)).collect()
        }
        Value::Array(items) if items.iter().any(Value::is_object) => {
            items.iter().enumerate().map(|(index, item)| lines(&under(&index), item)).collect()
        }
        _ => format!("{key} = {value}\n"),
    }
}

fn numbers(values: &[Fx]) -> Value {
    values.iter().map(|value| value.to_f64()).collect()
}

fn by_difficulty(value: impl Fn(usize) -> Value) -> Map<String, Value> {
    Difficulty::VARIANTS
        .iter()
        .enumerate()
        .map(|(index, name)| (name.to_string(), value(index)))
        .collect()
}

fn paths(Paths { trails, graph, .. }: &Paths) -> Value {
    json!({
        "nodes": graph.nodes.len(),
        "links": graph.links.len(),
        "trails": trails.sections.iter().map(|section| section.len()).sum::<usize>(),
        "points": trails.points.len(),
        "length": graph.lap_length.to_f64(),
    })
}

fn course(file: &TrackFile, reverse: bool) -> Value {
    let Ok((course, all_paths)) = file.direction(reverse) else { return Value::Null };
    let mut fields = by_difficulty(|index| paths(all_paths[index]));
    let counts = [
        ("beacons", course.beacons.planes.len()),
        ("checkpoints", course.beacons.checkpoints.len()),
        ("grid_slots", course.grid.len()),
    ];
    fields.extend(counts.map(|(name, count)| (name.into(), count.into())));
    fields.into()
}

fn track(file: &TrackFile) -> Value {
    let world = &file.world;
    let positions = || world.sectors.iter().flat_map(|sector| sector.object.positions.iter());
    let faces = |corners: i32| {
        world
            .sectors
            .iter()
            .flat_map(|sector| &sector.object.faces)
            .filter(|face| face.corners.count == corners)
            .count()
    };
    let bound =
        |pick: fn(i32, i32) -> i32| {
            numbers(&[0, 1, 2].map(|axis| {
                Fx(positions().map(|position| position[axis].0).reduce(pick).unwrap_or(0))
            }))
        };
    json!({
        "kind": "track",
        "project": world.project.to_string(),
        "key": format!("{:#06X}", file.envelope.cipher.key),
        "sectors": world.sectors.len(),
        "vertices": positions().count(),
        "triangles": faces(3),
        "quads": faces(4),
        "bounds": [bound(i32::min), bound(i32::max)],
        "texture_pages": world.textures.block.pages.len(),
        "prop_types": Value::from_iter(world.props.types.iter().map(|kind| kind.file_name.to_string())),
        "props": world.props.placed.iter().map(|list| list.len()).sum::<usize>(),
        "lights": world.lighting.lights.iter().map(|list| list.len()).sum::<usize>(),
        "animations": Value::from_iter(world.animations.library.iter().map(|animation| animation.name.to_string())),
        "texture_animations": world.surface_animations.iter().map(|group| group.textures.library.len()).sum::<usize>(),
        "repair_zones": world.pits.zones.len(),
        "forward": course(file, false),
        "reverse": course(file, true),
        "opponents": by_difficulty(|index| file.opponents[index].drivers.iter().map(|driver| driver.name.to_string()).collect()),
    })
}

fn car(CarFile { car, .. }: &CarFile) -> Value {
    let block = &car.parameters;
    let wheels = block.wheels.iter().map(|wheel| json!({ "position": numbers(&wheel.position), "radius": wheel.radius.to_f64(), "spring": wheel.spring.to_f64(), "damper": wheel.damper.to_f64() }));
    json!({
        "kind": "car",
        "name": car.name.to_string(),
        "body_mass": block.body_mass.to_f64(),
        "gravity_scale": block.gravity_scale.to_f64(),
        "gear_ratios": numbers(&block.gear_ratios),
        "steering_max": block.steering_max.to_f64(),
        "brake_max": block.brake_max.to_f64(),
        "drive": block.drive,
        "wheels": Value::from_iter(wheels),
        "torque_curve": numbers(&car.torque_curve),
        "garage": Value::from_iter(GARAGE.iter().map(|key| key.trim_start_matches("garage.")).zip(car.garage)),
        "texture_pages": car.textures.pages.len(),
    })
}
