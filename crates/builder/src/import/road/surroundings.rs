//! What the rest of a model is, once the road is known: more road, ground, or in the way.

use std::collections::HashMap;

use glam::{Quat, Vec3};
use petgraph::unionfind::UnionFind;
use podium_formats::mesh::Face;

use super::candidates::Candidate;
use super::surface::{BOX_TRIANGLES, Surface};
use crate::import::role::Role;

/// All in widths of the road. A narrower patch beside it is a kerb or a line.
const KERB: f32 = 0.2;
/// A narrower patch may be a stretch of it.
const STRETCH: f32 = 1.3;
/// A patch with road this near on both sides is painted on it.
const PAINTED: f32 = 0.6;
/// A box that is this long, in the middle of the road, is a trigger.
const TRIGGER: f32 = 0.6;
/// Anything larger is not on the road, wherever its middle is.
const MAX_OBSTACLE: f32 = 4.0;
/// A flat face that hovers lower than this is a decal.
const HOVER: f32 = 0.12;
/// What is no higher than these over the road is paint, or a step that a wheel takes.
const PAINT: f32 = 0.004;
const STEP: f32 = 0.02;
/// What has road this far to each side stands in its middle.
const MIDDLE: f32 = 0.25;
/// The cosine of the sharpest crease by which road goes on into a steep bank (25°).
const SMOOTH: f32 = 0.9;

/// How much is granted for a lap to be found. Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Leeway {
    None,
    /// Strips of other materials are road too, and so are steep banks.
    MoreRoad,
    /// Whatever stands on the road can be driven through.
    NoObstacles,
}

struct Surroundings<'a> {
    surface: &'a Surface<'a>,
    road: &'a Candidate,
    is_road: Vec<bool>,
    leeway: Leeway,
    roles: Vec<Role>,
}

/// For each of the surface's triangles. With `has_helpers`, a game's markers are looked for.
pub(super) fn roles(
    surface: &Surface,
    road: &Candidate,
    leeway: Leeway,
    has_helpers: bool,
) -> Vec<Role> {
    let mut is_road = vec![false; surface.triangles.len()];
    road.triangles.iter().for_each(|&at| is_road[at] = true);
    let roles = surface.triangles.iter().zip(&is_road).map(|(own, &is_road)| {
        if own.may_be_helper && !is_road { Role::Removed } else { own.role }
    });
    let mut all = Surroundings { surface, road, roles: roles.collect(), is_road, leeway };
    if has_helpers {
        all.clear_the_road();
    }
    for patch in all.patches() {
        if !all.is_more_road(&patch) {
            patch.iter().for_each(|&at| all.roles[at] = Role::OffRoad);
        }
    }
    if leeway >= Leeway::MoreRoad {
        all.follow_banks();
    }
    all.roles
}

impl Surroundings<'_> {
    /// Whether the road lies at a distance from a point on each of eight sides, in widths.
    fn road_round(&self, point: Vec3, distance: f32) -> [bool; 8] {
        let raster = &self.road.raster;
        std::array::from_fn(|side| {
            let way = Quat::from_rotation_y(side as f32 * std::f32::consts::FRAC_PI_4) * Vec3::X;
            let reach = (0.1 + 0.5 * distance) * raster.width;
            raster.height_at(point + way * distance * raster.width, reach).is_some()
        })
    }

    fn is_between_road(&self, point: Vec3) -> bool {
        let rounds = [0.25, 0.5, 1.0].map(|share| self.road_round(point, share * PAINTED));
        let has_road = |side: usize| rounds.iter().any(|round| round[side]);
        (0..4).any(|side| has_road(side) && has_road(side + 4))
    }

    /// The road's height round a point that has road on all sides, or else on two opposite ones.
    fn road_height(&self, point: Vec3, reach: f32, needs_all_sides: bool) -> Option<f32> {
        let raster = &self.road.raster;
        let between = |way: Vec3| {
            let side =
                |sign: f32| raster.height_at(point + way * sign * MIDDLE * raster.width, reach);
            Some(side(-1.0)?.midpoint(side(1.0)?))
        };
        let (x, z) = (between(Vec3::X), between(Vec3::Z));
        match needs_all_sides {
            true => Some(x?.midpoint(z?)),
            false => x
                .or(z)
                .or_else(|| between(Vec3::new(0.7, 0.0, 0.7)))
                .or_else(|| between(Vec3::new(0.7, 0.0, -0.7))),
        }
    }

    /// Takes away triggers and markers that have no telling name, and lets cars through decals.
    fn clear_the_road(&mut self) {
        let is_fenced = self.road.raster.is_fenced();
        for island in self.surface.grouped(|own| Some(own.island)) {
            if let Some(role) = self.role_on_the_road(&island, is_fenced) {
                island.iter().for_each(|&at| self.roles[at] = role);
            }
        }
    }

    /// `None` for what is not on the road, or may stay there.
    fn role_on_the_road(&self, island: &[usize], is_fenced: bool) -> Option<Role> {
        let (surface, width) = (self.surface, self.road.raster.width);
        let all = || island.iter().map(|&at| &surface.triangles[at]);
        let (low, high) = surface.bounds(island);
        let (size, is_flat) = ((high - low) / width, all().all(|own| own.is_floor));
        let length = size.with_y(0.0).length();
        let is_named = all().any(|own| !surface.scene.materials[own.material].goes_by_slope);
        // Where walls mark the road out on a wider floor, they too have that floor all round them.
        if length > MAX_OBSTACLE
            || (is_fenced && !is_flat)
            || is_named
            || self.roles[island[0]] == Role::Removed
        {
            return None;
        }
        let road =
            self.road_height(low.midpoint(high), (size.y / 2.0 + HOVER) * width, !is_flat)?;
        let over = |point: Vec3| (point.y - road) / width;
        let is_road = island
            .iter()
            .any(|&at| self.is_road[at] && over(surface.triangles[at].centre()).abs() < STEP);
        let is_ramp = all().any(|own| {
            own.is_floor
                && own.normal.y.abs() < 0.995
                && own.corners.iter().any(|&corner| over(corner) < STEP)
        });
        let is_upright = all().all(|own| !(0.3..0.97).contains(&own.normal.y.abs()));
        let is_trigger = island.len() <= BOX_TRIANGLES
            && length > TRIGGER
            && is_upright
            && !is_flat
            && over(high) > 2.0 * STEP;
        if over(high) < PAINT || is_road || is_ramp {
            None
        } else if is_trigger || (surface.has_materials && all().all(|own| surface.is_bare(own))) {
            Some(Role::Removed)
        } else {
            (is_flat || self.leeway == Leeway::NoObstacles).then_some(Role::Passable)
        }
    }

    /// The floor that is not the road, in parts of one material and colour that hang together.
    fn patches(&self) -> Vec<Vec<usize>> {
        let (all, materials) = (&self.surface.triangles, &self.surface.scene.materials);
        let is_open = |&at: &usize| {
            let has_surface = (materials[all[at].material].flags >> Face::SURFACE_SHIFT) as u8 != 0;
            all[at].is_floor && !self.is_road[at] && self.roles[at] == Role::AsNamed && !has_surface
        };
        let (mut joined, mut first_at) = (UnionFind::new(all.len()), HashMap::new());
        for at in (0..all.len()).filter(is_open) {
            for vertex in all[at].vertices {
                let key = (vertex, all[at].material, all[at].colour_group);
                joined.union(at, *first_at.entry(key).or_insert(at));
            }
        }
        let mut patches = HashMap::<_, Vec<_>>::new();
        for at in (0..all.len()).filter(is_open) {
            patches.entry(joined.find_mut(at)).or_default().push(at);
        }
        patches.into_values().collect()
    }

    fn is_more_road(&self, patch: &[usize]) -> bool {
        let all = || patch.iter().map(|&at| &self.surface.triangles[at]);
        let mut outline = std::collections::BTreeMap::new();
        for (edge, length) in all().flat_map(|own| own.edges()) {
            if outline.remove(&edge).is_none() {
                outline.insert(edge, length);
            }
        }
        let width =
            2.0 * self.surface.area(patch) / outline.values().sum::<f32>() / self.road.raster.width;
        let samples = || all().step_by(patch.len() / 16 + 1).map(|own| own.centre());
        let is_on_road =
            |point: Vec3| self.road_round(point, 0.15).iter().filter(|&&own| own).count() >= 6;
        if all().any(|own| own.looks_like_ground) {
            return width < KERB && samples().all(is_on_road);
        }
        let is_beside = |point: Vec3| self.road_round(point, KERB).contains(&true);
        (width < KERB && samples().any(is_beside))
            || (width < STRETCH
                && (self.leeway >= Leeway::MoreRoad
                    || samples().all(|point| self.is_between_road(point))))
    }

    fn follow_banks(&mut self) {
        let (all, materials) = (&self.surface.triangles, &self.surface.scene.materials);
        let mut steep = HashMap::<_, Vec<_>>::new();
        for (at, own) in all.iter().enumerate() {
            if !self.is_road[at]
                && materials[own.material].goes_by_slope
                && (!own.is_floor || own.normal.y < 0.0)
            {
                own.edges().iter().for_each(|(edge, _)| steep.entry(*edge).or_default().push(at));
            }
        }
        let mut waiting = self.road.triangles.clone();
        while let Some(from) = waiting.pop() {
            for to in all[from].edges().iter().filter_map(|(edge, _)| steep.remove(edge)).flatten()
            {
                let goes_on = all[to].material == all[from].material
                    && all[to].normal.dot(all[from].normal) > SMOOTH;
                if goes_on && self.roles[to] != Role::Road {
                    self.roles[to] = Role::Road;
                    waiting.push(to);
                }
            }
        }
    }
}
