//! A track's courses, paths, opponents, pits and sky, as markers with telling names.

use std::ops::Range;

use glam::{Affine3A, Vec2, Vec3};
use podium_formats::Text;
use podium_formats::course::{Course, Event, EventType, Opponents};
use podium_formats::mesh::Face;
use podium_formats::track::World;
use podium_model::axes;
use podium_model::track::{self, Difficulty, Pose, Track, Trail};

use super::document::{Document, Part};
use crate::lap::{self, Mark};
use crate::names::{self, DIRECTIONS, LEVELS, TRAIL_FLAGS, TRAIL_KINDS};

/// An event's instance of this many bytes holds a name.
pub(crate) const TEXT_INSTANCE: usize = 44;

const RIBBON_WIDTH: f32 = 0.6;

/// A point's number is kept in its texture coordinates, which outlast any reordering of vertices.
fn numbered(point: usize, side: f32) -> Vec2 {
    Vec2::new(point as f32 / 64.0, side)
}

fn quad(corners: [Vec3; 4]) -> Part {
    let mut part = Part::default();
    part.add_face(&[0, 1, 2, 3].map(|at| (corners[at], numbered(at, (at / 2) as f32))));
    part
}

fn ribbon(points: &[Vec3]) -> Part {
    let edge = |at: usize, side: f32| {
        let way = points[(at + 1).min(points.len() - 1)] - points[at.saturating_sub(1)];
        (
            points[at] + way.cross(Vec3::Y).normalize_or(Vec3::Z) * RIBBON_WIDTH * (side - 0.5),
            numbered(at, side),
        )
    };
    let mut part = Part::default();
    for at in 1..points.len() {
        part.add_face(&[edge(at - 1, 0.0), edge(at - 1, 1.0), edge(at, 1.0), edge(at, 0.0)]);
    }
    part
}

fn ground_under(track: &Track, mark: Mark) -> Pose {
    let (point, way) = match mark {
        Mark::Beacon(beacon, way) => (beacon.centre(), way),
        Mark::Line(pose) | Mark::Guide(pose) => (pose.position, pose.forward()),
        Mark::Point(point) => (point, Vec3::X),
    };
    // A beacon may reach far past the road, and deep under it.
    let across = way.cross(Vec3::Y).normalize_or_zero();
    let sides =
        (0..60_u8).flat_map(|step| [-5.0, 5.0].map(|stride| across * stride * f32::from(step)));
    let road_at = |point: Vec3| {
        let found =
            [2.5, 30.0].into_iter().find_map(|above| track.ground.floor_at(point, above, 60.0));
        found.filter(|road| !road.is_off_road)
    };
    let road = sides.into_iter().find_map(|side| road_at(point + side));
    Pose::facing(road.map_or(point, |road| road.point), way, Vec3::Y)
}

/// The middle of the finish line.
pub(crate) fn start(track: &Track) -> Pose {
    ground_under(track, lap::marks(&track.file, false, track.forward())[0])
}

/// `sky_pages` are those of the horizon and of the clouds.
pub(super) fn add(document: &mut Document, track: &Track, sky_pages: [Range<usize>; 2]) {
    let mut arrow = Part::default();
    arrow.add_face(
        &[(3.5, 0.0), (-3.5, -1.8), (-3.5, 1.8)].map(|(x, z)| (Vec3::new(x, 0.1, z), Vec2::ZERO)),
    );
    let arrow = document.add_marker_mesh("arrow", arrow);
    let placed = |pose: Pose| Affine3A::from_rotation_translation(pose.rotation, pose.position);
    for (number, mark) in lap::marks(&track.file, false, track.forward()).into_iter().enumerate() {
        let name = if number == 0 { "start".into() } else { format!("checkpoint.{number}") };
        document.add_node(None, &name, arrow, placed(ground_under(track, mark)));
    }

    let (root, world) = (document.add_label(None, names::RACE_DATA), &track.file.world);
    for (reverse, direction) in [false, true].into_iter().zip(DIRECTIONS) {
        let (Ok(course), Ok((stored, _))) = (track.course(reverse), track.file.direction(reverse))
        else {
            continue;
        };
        let node = document.add_label(Some(root), &format!("course {direction}"));
        for (number, &slot) in (1..).zip(&course.grid) {
            document.add_node(Some(node), &format!("slot {number}"), arrow, placed(slot));
        }
        add_beacons(document, node, stored, &world.event_types);
        add_paths(document, node, course);
    }
    for (level, opponents) in track
        .file
        .opponents
        .iter()
        .enumerate()
        .filter(|(_, opponents)| !opponents.drivers.is_empty())
    {
        add_opponents(document, root, LEVELS[level], opponents, &track.supplement.cars[level]);
    }
    add_fittings(document, root, world, sky_pages);
}

fn add_chain(
    document: &mut Document,
    parent: usize,
    kind: &str,
    start: i32,
    events: &[Event],
    types: &[EventType],
) {
    let chain =
        std::iter::successors(events.get(start as usize), |event| events.get(event.next as usize));
    for (number, event) in (1..).zip(chain.take(events.len().min(1000))) {
        let Some(own) = types.get(event.kind as usize) else { continue };
        let instance = own
            .data
            .chunks_exact(own.size.max(1) as usize)
            .nth(event.parameter as usize)
            .unwrap_or_default();
        let argument = match instance.len() {
            0 => String::new(),
            TEXT_INSTANCE => format!(
                " text={}",
                Text(instance.iter().copied().take_while(|&byte| byte > b' ').collect())
            ),
            _ => {
                let words: Vec<_> = instance
                    .as_chunks()
                    .0
                    .iter()
                    .map(|&word| i32::from_le_bytes(word).to_string())
                    .collect();
                format!(" with={}", words.join(","))
            }
        };
        document.add_label(Some(parent), &format!("{kind} {number} {}{argument}", own.name));
    }
}

fn add_beacons(document: &mut Document, parent: usize, course: &Course, types: &[EventType]) {
    let all = &course.beacons;
    for (number, beacon) in all.planes.iter().enumerate() {
        let mut name = format!("beacon {}", number + 1);
        if let Some((order, checkpoint)) = all
            .checkpoints
            .iter()
            .enumerate()
            .find(|(_, checkpoint)| checkpoint.beacon as usize == number)
        {
            name += &format!(
                " checkpoint={order}{}",
                if checkpoint.along == 0 { " backwards" } else { "" }
            );
        }
        let mut corners = beacon.corners.each_ref().map(axes::vector);
        if (corners[2] - corners[0])
            .cross(corners[3] - corners[1])
            .dot(axes::vector(&beacon.normal))
            < 0.0
        {
            corners = [corners[1], corners[0], corners[3], corners[2]];
        }
        let node = document.add_outline(parent, &name, quad(corners));
        add_chain(document, node, "along", beacon.along, &all.events, types);
        add_chain(document, node, "against", beacon.against, &all.events, types);
    }
    for (name, start) in all.phases.iter() {
        let node = document.add_label(Some(parent), &format!("phase {name}"));
        add_chain(document, node, "event", *start, &all.phase_events, types);
    }
}

fn trail_name(number: usize, trail: &Trail, speed: Option<f32>) -> String {
    let next: Vec<_> = trail.next.iter().map(|section| (section + 1).to_string()).collect();
    let mut name = format!("trail {number} skill={} to={}", trail.skill, next.join(","));
    if let Some(kind) = (trail.kind as usize).checked_sub(1) {
        name += &format!(
            " {}{}",
            TRAIL_KINDS[kind],
            speed.map_or(String::new(), |speed| format!("={speed}"))
        );
    }
    for ((word, _), applies) in TRAIL_FLAGS.into_iter().zip([
        trail.preferred,
        trail.ignored,
        trail.shortcut,
        trail.disabled,
    ]) {
        if applies {
            name += &format!(" {word}");
        }
    }
    name
}

/// Difficulties that have the same trails share them.
fn add_paths(document: &mut Document, parent: usize, course: &track::Course) {
    let mut sets: Vec<(Vec<Vec<(String, &[Vec3])>>, String)> = Vec::new();
    for (difficulty, level) in
        [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard].into_iter().zip(LEVELS)
    {
        let Ok(paths) = course.paths(difficulty) else { continue };
        let named = |(number, &at): (usize, &usize)| {
            (
                trail_name(number, &paths.trails[at], course.trail_speed(difficulty, at)),
                &paths.trails[at].points[..],
            )
        };
        let sections: Vec<Vec<_>> =
            paths.sections.iter().map(|trails| (1..).zip(trails).map(named).collect()).collect();
        match sets.iter_mut().find(|(known, _)| *known == sections) {
            Some((_, name)) => *name += &format!(" {level}"),
            None => sets.push((sections, format!("paths {level}"))),
        }
    }
    for (sections, name) in sets {
        let node = document.add_label(Some(parent), &name);
        for (number, trails) in (1..).zip(sections).filter(|(_, trails)| !trails.is_empty()) {
            let section = document.add_label(Some(node), &format!("section {number}"));
            for (name, points) in trails {
                document.add_outline(section, &name, ribbon(points));
            }
        }
    }
}

fn add_opponents(
    document: &mut Document,
    root: usize,
    level: &str,
    opponents: &Opponents,
    cars: &[String],
) {
    let node = document.add_label(Some(root), &format!("opponents {level}"));
    for (number, driver) in (1..).zip(opponents.drivers.iter()) {
        let listed = driver.car.to_string().trim().parse::<u8>().unwrap_or(number as u8);
        let named = cars.get(number - 1).filter(|name| !name.is_empty());
        let car = named.map_or(listed.to_string(), |name| name.replace(' ', "+"));
        let name = format!(
            "driver {number} skill={} temper={} car={car} {}",
            driver.skill, driver.temper, driver.name
        );
        let own = document.add_label(Some(node), &name);
        for (number, tactic) in (1..).zip(driver.moves.iter()) {
            document.add_label(
                Some(own),
                &format!(
                    "move {number} kind={} when={} percent={}",
                    tactic.kind, tactic.when, tactic.percent
                ),
            );
        }
    }
}

fn add_fittings(document: &mut Document, root: usize, world: &World, sky_pages: [Range<usize>; 2]) {
    if !world.pits.zones.is_empty() {
        let node = document.add_label(
            Some(root),
            &format!("pits milliseconds={:.0}", world.pits.repair_seconds.to_f64() * 1000.0),
        );
        for (number, zone) in (1..).zip(world.pits.zones.iter()) {
            let name = format!("pit {number} height={:.0}", zone.height.to_f32());
            document.add_outline(node, &name, quad(zone.corners.each_ref().map(axes::vector)));
        }
    }
    for (number, speaker) in (1..).zip(world.speakers.iter()) {
        let name = format!(
            "speaker {number} sound={}{}",
            speaker.sound,
            if speaker.used == 0 { " unused=1" } else { "" }
        );
        document.add_node(
            Some(root),
            &name,
            None,
            Affine3A::from_translation(axes::vector(&speaker.position)),
        );
    }
    let sky = &world.sky;
    let node = document.add_label(
        Some(root),
        &format!("sky fog={:.0},{}", sky.fog_distance.to_f32(), sky.fog_strength),
    );
    // An indexed horizon is folded in another way than the one that is imported.
    let is_kept = [sky.horizon_on != 0 && sky.horizon.block.palette.is_empty(), sky.kind != 0];
    for ((name, mut pages), _) in ["horizon", "clouds"]
        .into_iter()
        .zip(sky_pages)
        .zip(is_kept)
        .filter(|(_, is_kept)| *is_kept)
    {
        let mut swatch = Part::default();
        swatch.add_face(
            &[Vec2::Y, Vec2::ONE, Vec2::X, Vec2::ZERO].map(|uv| (Vec3::new(uv.x, 0.0, uv.y), uv)),
        );
        let material = document.face_material(Face::VISIBLE, pages.next());
        let mesh = document.add_parts(name, vec![(material, swatch)]);
        document.add_node(Some(node), name, mesh, Affine3A::IDENTITY);
    }
}
