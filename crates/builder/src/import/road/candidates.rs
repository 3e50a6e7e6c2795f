//! The sets of faces that may be the road: by name, material, colour, object and shape.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use podium_formats::mesh::Face;
use podium_model::Powers;
use podium_model::track::{OFF_ROAD, Obstacles};

use super::hints::{self, stem};
use super::raster::Raster;
use super::surface::{Surface, Triangle};
use crate::import::ImportError;

/// Of each way to group the floor, so many of the largest groups are measured.
const MAX_GROUPS: usize = 5;
/// One that scores less than this share of the best is not worth a trial.
const MIN_SHARE: f32 = 0.25;
const MAX_CANDIDATES: usize = 3;

pub(super) struct Candidate {
    pub triangles: Vec<usize>,
    pub raster: Raster,
    pub score: f32,
    /// Whether the model's maker or its user has said that this is road.
    pub is_named: bool,
}

impl Candidate {
    fn new(
        surface: &Surface,
        obstacles: &Obstacles,
        triangles: Vec<usize>,
        is_named: bool,
    ) -> Self {
        let raster = Raster::of(surface, &triangles, obstacles);
        Self { score: raster.score * likelihood(surface, &triangles), triangles, raster, is_named }
    }

    /// All of the floor.
    pub fn whole(surface: &Surface, obstacles: &Obstacles) -> Self {
        Self::new(surface, obstacles, floor(surface, |_| true), false)
    }

    /// The faces of the materials that the user names.
    pub fn chosen(
        surface: &Surface,
        obstacles: &Obstacles,
        names: &[String],
    ) -> Result<Self, ImportError> {
        let (materials, mut chosen) = (&surface.scene.materials, HashSet::new());
        for name in names {
            let such = |is_it: &dyn Fn(&str) -> bool| -> Vec<_> {
                (0..materials.len()).filter(|&at| is_it(&materials[at].name)).collect()
            };
            let mut own = such(&|own| own == name);
            if own.is_empty() {
                own = such(&|own| own.eq_ignore_ascii_case(name));
            }
            if own.is_empty() {
                own = such(&|own| !own.is_empty() && stem(own) == stem(name));
            }
            if own.is_empty() {
                let known = material_names(surface, &floor(surface, |_| true));
                return Err(ImportError::of_model(format!(
                    "it has no material named {name:?}; those with level faces are {known:?}"
                )));
            }
            chosen.extend(own);
        }
        Ok(Self::new(
            surface,
            obstacles,
            floor(surface, |own| chosen.contains(&own.material)),
            true,
        ))
    }

    /// The likeliest first. With `trusts_names`, that is the one of the materials named `road`.
    pub fn likely(surface: &Surface, obstacles: &Obstacles, trusts_names: bool) -> Vec<Self> {
        let scene = surface.scene;
        let is_named_road = |own: &Triangle| {
            let flags = scene.materials[own.material].flags;
            flags & Face::ROAD != 0
                && (flags >> Face::SURFACE_SHIFT) as u8 != OFF_ROAD
                && (trusts_names || !own.looks_like_ground)
        };
        let named = floor(surface, is_named_road);
        let is_plain = |own: &Triangle| !own.looks_like_ground && !own.may_be_helper;
        let mut sets = vec![
            named.clone(),
            floor(surface, |own| is_plain(own) && surface.material_hints[own.material].is_road),
            floor(surface, |own| is_plain(own) && surface.object_hints[own.object].is_road),
            floor(surface, is_plain),
            floor(surface, |own| !own.may_be_helper),
        ];
        let objects: Vec<_> = scene.objects.iter().map(|own| stem(&own.name)).collect();
        sets.extend(largest(surface, |own| &surface.material_stems[own.material]));
        sets.extend(largest(surface, |own| own.material));
        sets.extend(largest(surface, |own| own.colour_group));
        sets.extend(largest(surface, |own| &objects[own.object]));
        sets.extend(largest(surface, |own| own.island));
        let mut known = HashSet::new();
        sets.retain(|set| !set.is_empty() && known.insert(set.clone()));
        let measured = |set: Vec<usize>| {
            let is_named = set == named;
            Self::new(surface, obstacles, set, is_named)
        };
        let mut all: Vec<_> = sets.into_iter().map(measured).collect();
        let is_trusted = |own: &Self| own.is_named && trusts_names;
        all.sort_by(|a, b| is_trusted(b).cmp(&is_trusted(a)).then(b.score.total_cmp(&a.score)));
        let best = all.iter().map(|own| own.score).fold(0.0, f32::max);
        all.retain(|own| is_trusted(own) || own.score > MIN_SHARE * best);
        all.truncate(MAX_CANDIDATES);
        all
    }
}

pub(super) fn floor(surface: &Surface, is_in: impl Fn(&Triangle) -> bool) -> Vec<usize> {
    surface.grouped(|own| (own.is_floor && is_in(own)).then_some(())).concat()
}

/// In the order of the alphabet.
pub(super) fn material_names(surface: &Surface, triangles: &[usize]) -> Vec<String> {
    let names =
        triangles.iter().map(|&at| &surface.scene.materials[surface.triangles[at].material].name);
    names.filter(|name| !name.is_empty()).collect::<BTreeSet<_>>().into_iter().cloned().collect()
}

fn largest<K: Ord>(surface: &Surface, key: impl Fn(&Triangle) -> K) -> Vec<Vec<usize>> {
    let mut groups = surface.grouped(|own| own.is_floor.then(|| key(own)));
    // The bits of a number that is not negative are in its order.
    groups.sort_by_cached_key(|group| std::cmp::Reverse(surface.area(group).to_bits()));
    groups.truncate(MAX_GROUPS);
    groups
}

/// What its names and colours add to its shape, as a factor.
fn likelihood(surface: &Surface, triangles: &[usize]) -> f32 {
    let area = surface.area(triangles).max(f32::MIN_POSITIVE);
    let share = |has: &dyn Fn(&Triangle) -> bool| {
        let all = triangles.iter().map(|&at| &surface.triangles[at]);
        all.filter(|own| has(own)).map(|own| own.area).sum::<f32>() / area
    };
    let unlikely = share(&|own| own.looks_like_ground || own.may_be_helper);
    // A road's own material explains it better than one that is mixed with its kerbs or its hills.
    let mut areas = BTreeMap::<_, f32>::new();
    for own in triangles.iter().map(|&at| &surface.triangles[at]) {
        *areas.entry(&surface.material_stems[own.material]).or_default() += own.area;
    }
    libm::powf(areas.into_values().fold(0.0, f32::max) / area, 1.3)
        * (1.0 - unlikely).cubed().max(0.1)
        * libm::powf(3.0, share(&|own| surface.material_hints[own.material].is_road))
        * libm::powf(2.0, share(&|own| surface.object_hints[own.object].is_road))
        * libm::powf(1.3, share(&|own| hints::is_grey(own.colour)))
}
