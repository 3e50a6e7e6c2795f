//! Props and pits, and the checks on everything in a track that is not race data.

use glam::{Affine3A, Vec3, Vec3Swizzles};
use parry3d::bounding_volume::Aabb;
use parry3d::query::{Ray, RayCast};
use podium_formats::track::{TrackFile, World};

use crate::polygon::{self, Polygon};
use crate::{Findings, axes, guesses};

/// A prop in the world.
#[derive(Debug, Clone)]
pub struct PlacedProp {
    /// An index into the file's prop types.
    pub kind: usize,
    /// From its own frame to the world.
    pub placement: Affine3A,
    /// The box around its mesh, in its own frame.
    pub centre: Vec3,
    /// Of its box.
    pub half_extents: Vec3,
    /// `None` for a prop that stands whatever hits it.
    pub mass: Option<f32>,
    /// False for a loose prop, and for one such as an arch, whose box would close the road.
    pub blocks_cars: bool,
}

impl PlacedProp {
    /// The centre of its box, in the world.
    pub fn middle(&self) -> Vec3 {
        self.placement.transform_point3(self.centre)
    }

    /// The distance to its box along a ray.
    pub fn cast(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<f32> {
        if self.middle().distance(origin) > reach + 2.0 * self.reach() + self.half_extents.y {
            return None;
        }
        let inwards = self.placement.inverse();
        let ray = Ray::new(inwards.transform_point3(origin), inwards.transform_vector3(direction));
        Aabb::from_half_extents(self.centre, self.half_extents).cast_local_ray(&ray, reach, true)
    }

    /// How far it reaches sideways from its middle.
    pub fn reach(&self) -> f32 {
        (self.placement.matrix3.abs() * self.half_extents).xz().max_element()
    }
}

pub(super) fn props(world: &World, findings: &mut Findings) -> Vec<PlacedProp> {
    let boxes: Vec<_> = (world.props.types.iter())
        .map(|kind| {
            let polygons = Polygon::all(&kind.body.object, kind.textures.block.pages.len());
            polygon::bounds(polygons.flat_map(|polygon| {
                (0..polygon.corners()).map(move |corner| polygon.position(corner))
            }))
        })
        .collect();
    let placed = world.props.placed.iter().flat_map(|list| list.iter());
    placed
        .filter_map(|prop| {
            let kind = prop.kind as usize;
            let Some(bounds) = boxes.get(kind) else {
                findings.fault_at(
                    Some(axes::vector(&prop.position)),
                    "world > props",
                    prop.at,
                    format!("a prop is of type {}, but there are {}", prop.kind, boxes.len()),
                );
                return None;
            };
            let (low, high) = (*bounds)?;
            let mass = world.props.types[kind].body.mass;
            let is_loose = (1..=guesses::HEAVIEST_LOOSE_PROP).contains(&mass);
            Some(PlacedProp {
                kind,
                placement: axes::placement(&prop.rotation, &prop.position),
                centre: low.midpoint(high),
                half_extents: (high - low) / 2.0,
                mass: is_loose.then_some(mass as f32),
                blocks_cars: !is_loose
                    && (high - low).xz().max_element() < guesses::WIDEST_SOLID_PROP,
            })
        })
        .collect()
}

/// Where cars are repaired.
#[derive(Debug, Clone)]
pub struct PitZone {
    /// On the road.
    pub corners: [Vec3; 4],
    height: f32,
}

impl PitZone {
    pub(super) fn new(stored: &podium_formats::scenery::PitZone) -> Self {
        let square = [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)].map(|(x, z)| {
            axes::vector(&stored.centre) + Vec3::new(x, 0.0, z) * guesses::OEM_PIT_REACH
        });
        Self {
            corners: if stored.corners == [podium_formats::Vector::default(); 4] {
                square
            } else {
                stored.corners.each_ref().map(axes::vector)
            },
            height: stored.height.to_f32().abs().max(5.0),
        }
    }

    /// Whether a car at this point is in it.
    pub fn contains(&self, point: Vec3) -> bool {
        let (low, high) = polygon::bounds(self.corners).unwrap_or_default();
        // Any three corners, so that their order does not matter.
        let in_triangle = |skipped: usize| {
            let [a, b, c] =
                [1, 2, 3].map(|step| self.corners[(skipped + step) % 4].xz() - point.xz());
            let sides = [a.perp_dot(b), b.perp_dot(c), c.perp_dot(a)];
            sides.iter().all(|&side| side > 0.0) || sides.iter().all(|&side| side < 0.0)
        };
        (low.y - self.height..high.y + self.height).contains(&point.y) && (0..4).any(in_triangle)
    }
}

pub(super) fn check(file: &TrackFile, findings: &mut Findings) {
    let world = &file.world;
    let pages = world.textures.block.pages.len();
    for (number, sector) in world.sectors.iter().enumerate() {
        polygon::check_sector(&sector.object, pages, &format!("world > sector {number}"), findings);
    }
    for kind in world.props.types.iter() {
        let section = format!("world > prop {:?}", kind.file_name);
        polygon::check(&kind.body.object, kind.textures.block.pages.len(), &section, findings);
    }
    let library = &world.animations.library;
    for animation in library.iter() {
        for object in animation.mesh_parts.iter().flat_map(|part| &part.objects) {
            polygon::check(
                object,
                pages,
                &format!("world > animation {:?}", animation.name),
                findings,
            );
        }
    }
    for instance in world.animations.placed.iter().flat_map(|group| &group.instances) {
        if instance.animation as usize >= library.len() {
            let fault = format!(
                "an instance plays animation {}, but there are {}",
                instance.animation,
                library.len()
            );
            findings.fault_at(
                Some(axes::vector(&instance.position)),
                "world > animations",
                instance.at,
                fault,
            );
        }
    }
    warn_of_oddities(file, findings);
}

/// What the original game puts up with.
fn warn_of_oddities(file: &TrackFile, findings: &mut Findings) {
    let world = &file.world;
    let names = [
        &world.props.name,
        &world.lighting.name,
        &world.animations.name,
        &world.speakers.name,
        &world.pits.name,
    ];
    if let Some(name) = names.iter().find(|name| name.is("NEANT") && name.0 != b"NEANT") {
        findings.warn(format!("an absent section is marked {name:?} and not \"NEANT\""));
    }
    if let gap @ 1.. = file.envelope.gap_bytes() {
        findings.warn(format!("{gap} unread bytes lie between the entries"));
    }
    let regions = world.textures.block.regions.iter().flat_map(|page| page.iter());
    if let odd @ 1.. = regions
        .filter(|region| region.corners.iter().any(|corner| !(0..256).contains(corner)))
        .count()
    {
        findings.warn(format!("texture regions that reach outside their page: {odd}"));
    }
    for animations in &world.surface_animations {
        let uses = animations.textures.uses.iter().flat_map(|used| used.sectors.iter());
        let (counted, stated) =
            (uses.map(|(_, faces)| faces.len()).sum::<usize>(), animations.textures.total_faces);
        if counted as i32 != stated {
            findings.warn(format!(
                "texture animations {:?} state {stated} faces, but list {counted}",
                animations.name
            ));
        }
    }
    let miscounted = |sector: &&podium_formats::scenery::Sector| {
        i64::from(sector.object.triangle_count) + i64::from(sector.object.quad_count)
            != sector.object.faces.len() as i64
    };
    if let wrong @ 1.. = world.sectors.iter().filter(miscounted).count() {
        findings.warn(format!(
            "sectors whose triangles and quads do not add up to their faces: {wrong}"
        ));
    }
    let sectors = world.sectors.len();
    let mut listed = world.visibility.iter().flat_map(|list| &list.sectors);
    if world.visibility.len() != sectors || listed.any(|&sector| sector as usize >= sectors) {
        findings.warn("the visibility lists do not match the sectors");
    }
}
