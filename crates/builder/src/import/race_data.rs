//! What an export keeps under its `race data` object, read back.

use std::collections::BTreeMap;

use glam::Vec3;
use podium_formats::course::{Beacon, Beacons, Course, Driver, Event, EventType, Move, Opponents};
use podium_formats::scenery::{PitZone, Pits, Speaker};
use podium_formats::track::TrackFile;
use podium_formats::{Fx, List, Section};
use podium_model::axes;
use podium_model::track::{Pose, Supplement};

use super::ImportError;
use super::scene::{Object, Scene};
use crate::graph::{DIFFICULTIES, Line};
use crate::names::{self, DIRECTIONS, LEVELS, TRAIL_FLAGS, TRAIL_KINDS, Words};
use crate::sky::SkyChoice;
use crate::{beacons, lap, pages, pits};

/// An object, with its name taken apart.
#[derive(Clone, Copy)]
struct Marker<'a> {
    scene: &'a Scene,
    object: &'a Object,
}

impl<'a> Marker<'a> {
    fn words(self) -> Words<'a> {
        Words::of(&self.object.name)
    }

    /// In the order of their numbers.
    fn children(self, kind: &str) -> Vec<Self> {
        let all = self
            .object
            .children
            .iter()
            .map(|&child| Self { object: &self.scene.objects[child], ..self });
        let mut children: Vec<_> = all.filter(|child| child.words().kind() == kind).collect();
        children.sort_by_key(|child| child.words().number());
        children
    }

    fn values<T: std::str::FromStr>(self, key: &str) -> Result<Vec<T>, ImportError> {
        self.words().values(key).map_err(|problem| self.scene.fault(self.object, problem))
    }

    fn value<T: std::str::FromStr + Default>(self, key: &str) -> Result<T, ImportError> {
        Ok(self.values(key)?.into_iter().next().unwrap_or_default())
    }

    /// Each point is the middle of the vertices that have its number as their first coordinate.
    fn points(self) -> Vec<Vec3> {
        let mut found = BTreeMap::<i32, Vec<Vec3>>::new();
        for corner in
            self.scene.triangles(self.object).iter().flat_map(|triangle| &triangle.corners)
        {
            let position = self.object.world.transform_point3(corner.position);
            found.entry((corner.uv.x * 64.0).round() as i32).or_default().push(position);
        }
        let middle = |vertices| {
            podium_model::polygon::bounds(vertices).map(|(low, high)| low.midpoint(high))
        };
        found.into_values().filter_map(middle).collect()
    }

    fn corners(self) -> Result<[Vec3; 4], ImportError> {
        self.points().try_into().map_err(|_| {
            self.scene
                .fault(self.object, "it must keep its four corners and their texture coordinates")
        })
    }
}

pub(super) fn pose(object: &Object) -> Pose {
    let forward = Vec3::from(object.world.x_axis).with_y(0.0).normalize_or(Vec3::X);
    Pose::facing(object.world.translation.into(), forward, Vec3::Y)
}

fn root(scene: &Scene) -> Option<Marker<'_>> {
    let object =
        scene.objects.iter().find(|object| Words::of(&object.name).are(names::RACE_DATA))?;
    Some(Marker { scene, object })
}

/// Whether the model has a forward course with a grid.
pub(super) fn has_course(scene: &Scene) -> bool {
    let courses = root(scene).map(|root| root.children("course")).unwrap_or_default();
    courses.iter().any(|own| own.words().has(DIRECTIONS[0]) && !own.children("slot").is_empty())
}

/// Puts whatever the model has of it into the file.
pub(super) fn read(scene: &Scene, file: &mut TrackFile) -> Result<(), ImportError> {
    let mut supplement = scene.supplement.clone();
    if let Some(root) = root(scene) {
        read_courses(root, file)?;
        read_fittings(root, file, &mut supplement)?;
    }
    supplement.store(file);
    for object in &scene.objects {
        let words = Words::of(&object.name);
        let name = words.label(1).parse().ok().filter(|_| words.kind() == "sky");
        if let Some(name) = name.filter(|_| scene.drawn(object).next().is_none()) {
            SkyChoice::Named(name).apply(file);
        }
    }
    Ok(())
}

fn read_courses(root: Marker, file: &mut TrackFile) -> Result<(), ImportError> {
    for marker in root.children("course") {
        let reverse = marker.words().has(DIRECTIONS[1]);
        let course = course(marker, &mut file.world.event_types)?;
        if reverse {
            file.reverse_course = Ok(course)
        } else {
            file.world.course = course
        }
        let mut levels = [const { Vec::new() }; 3];
        for paths in marker.children("paths") {
            for (level, _) in
                levels.iter_mut().zip(LEVELS).filter(|(_, name)| paths.words().has(name))
            {
                *level = sections(paths)?;
            }
        }
        if levels.iter().any(|level| !level.is_empty()) {
            lap::set_paths(file, reverse, levels.each_ref());
        }
    }
    Ok(())
}

fn read_fittings(
    root: Marker,
    file: &mut TrackFile,
    supplement: &mut Supplement,
) -> Result<(), ImportError> {
    for marker in root.children("opponents") {
        for level in (0..3).filter(|&level| marker.words().has(LEVELS[level])) {
            let cars = Vec::from_iter(marker.children("driver").into_iter().map(car_name));
            if cars.iter().any(|name| !name.is_empty()) {
                supplement.cars[level] = cars;
            }
            let drivers =
                marker.children("driver").into_iter().map(driver).collect::<Result<_, _>>()?;
            file.opponents[level] = Opponents {
                difficulty: DIFFICULTIES[level].into(),
                drivers: Section::new("DRIVERS", drivers),
            };
        }
    }
    for marker in root.children("pits") {
        let zones = marker.children("pit").into_iter().map(pit).collect::<Result<_, _>>()?;
        let repair_seconds = Fx::nearest(f64::from(marker.value::<i32>("milliseconds")?) / 1000.0);
        file.world.pits = Section::new("PITS", Pits { zones, repair_seconds });
    }
    for marker in root.children("speaker") {
        let position = axes::stored_vector(marker.object.world.translation.into());
        file.world.speakers.name = "SPEAKERS".into();
        file.world.speakers.push(Speaker {
            used: marker.value::<i32>("unused")? ^ 1,
            position,
            sound: marker.value("sound")?,
            ..Speaker::default()
        });
    }
    root.children("sky").into_iter().try_for_each(|marker| sky(marker, file))
}

fn sky(marker: Marker, file: &mut TrackFile) -> Result<(), ImportError> {
    let sky = &mut file.world.sky;
    if let [distance, strength] = marker.values::<i32>("fog")?[..] {
        sky.fog_distance = Fx::nearest(distance);
        sky.fog_strength = strength;
    }
    for (kind, side, textures) in
        [("horizon", 256, &mut sky.horizon), ("clouds", 128, &mut sky.clouds)]
    {
        let faces = marker
            .children(kind)
            .into_iter()
            .flat_map(|child| marker.scene.triangles(child.object));
        if let Some(texture) = faces
            .into_iter()
            .find_map(|face| marker.scene.materials[face.material].texture.as_ref())
        {
            let image = image::imageops::resize(
                &texture.image,
                side,
                side,
                image::imageops::FilterType::Triangle,
            );
            textures.block = pages::block_of(&[pages::picture_of(&image)]);
        }
    }
    Ok(())
}

fn chain(
    owner: Marker,
    kind: &str,
    types: &mut Vec<EventType>,
    list: &mut List<Event>,
) -> Result<i32, ImportError> {
    let mut events = Vec::new();
    for event in owner.children(kind) {
        let mut bytes: Vec<_> =
            event.values::<i32>("with")?.into_iter().flat_map(i32::to_le_bytes).collect();
        if let Some(text) = event.words().text("text") {
            bytes = podium_formats::Text::from(text).0;
            bytes.resize(crate::export::TEXT_INSTANCE, 0);
        }
        events.push((event.words().label(2), bytes));
    }
    let events: Vec<_> = events.iter().map(|(name, bytes)| (name.as_str(), &bytes[..])).collect();
    Ok(beacons::chain(types, list, &events))
}

fn course(marker: Marker, types: &mut Vec<EventType>) -> Result<Course, ImportError> {
    let (mut all, mut checkpoints) = (Beacons::default(), BTreeMap::new());
    for beacon in marker.children("beacon") {
        let corners = beacon.corners()?;
        let normal = (corners[2] - corners[0]).cross(corners[3] - corners[1]).normalize_or(Vec3::X);
        let (along, against) = (
            chain(beacon, "along", types, &mut all.events)?,
            chain(beacon, "against", types, &mut all.events)?,
        );
        for number in beacon.values::<u32>("checkpoint")? {
            checkpoints
                .insert(number, (all.planes.len(), !beacon.words().has("backwards"), corners[0]));
        }
        let (corners, normal) = (corners.map(axes::stored_vector), axes::stored_vector(normal));
        all.planes.push(Beacon { corners, normal, along, against, ..Beacon::default() });
    }
    for (&(beacon, along, place), next) in
        checkpoints.values().zip(checkpoints.values().cycle().skip(1))
    {
        let checkpoint = beacons::checkpoint(&all, beacon, along, place.distance(next.2));
        all.checkpoints.push(checkpoint);
    }
    for phase in marker.children("phase") {
        let start = chain(phase, "event", types, &mut all.phase_events)?;
        all.phases.push((phase.words().label(1).as_str().into(), start));
    }
    Ok(Course {
        beacons: Section::new("BEACONS", all),
        grid: marker
            .children("slot")
            .into_iter()
            .map(|slot| beacons::slot(pose(slot.object)))
            .collect(),
        ..Course::default()
    })
}

fn sections(paths: Marker) -> Result<Vec<Vec<Line>>, ImportError> {
    let sections = paths.children("section");
    let line = |trail: Marker| {
        let words = trail.words();
        let kind = TRAIL_KINDS.iter().position(|kind| words.has(kind));
        let speed = kind.map_or(Ok(0), |kind| trail.value::<u16>(TRAIL_KINDS[kind]))?;
        let flags: u32 =
            TRAIL_FLAGS.iter().filter(|(word, _)| words.has(word)).map(|(_, bit)| bit).sum();
        let place = |number: u32| {
            sections.iter().position(|section| section.words().number() == Some(number))
        };
        Ok(Line {
            points: trail.points(),
            skill: trail.value("skill")?,
            constraint: kind.map_or(0, |kind| kind as u32 + 1) | flags | u32::from(speed) << 16,
            next: trail.values("to")?.into_iter().filter_map(place).collect(),
        })
    };
    sections
        .iter()
        .map(|section| section.children("trail").into_iter().map(line).collect())
        .collect()
}

/// Empty if the car is given by its number.
fn car_name(driver: Marker) -> String {
    let name = driver.words().text("car").filter(|own| own.parse::<u8>().is_err());
    name.unwrap_or_default().replace('+', " ")
}

fn driver(marker: Marker) -> Result<Driver, ImportError> {
    let tactic = |marker: Marker| {
        Ok(Move {
            kind: marker.value("kind")?,
            when: marker.value("when")?,
            percent: marker.value("percent")?,
        })
    };
    Ok(Driver {
        name: marker.words().label(2).as_str().into(),
        skill: marker.value("skill")?,
        temper: marker.value("temper")?,
        car: marker
            .value("car")
            .ok()
            .or(marker.words().number())
            .unwrap_or(0)
            .to_string()
            .as_str()
            .into(),
        moves: marker
            .children("move")
            .into_iter()
            .map(tactic)
            .collect::<Result<_, ImportError>>()?,
    })
}

fn pit(marker: Marker) -> Result<PitZone, ImportError> {
    Ok(pits::zone(marker.corners()?, marker.value::<i32>("height")? as f32))
}
