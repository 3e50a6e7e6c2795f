//! All that stands still in a model, as one list of triangles in the model's own units.

use std::collections::{BTreeMap, HashMap};

use glam::{I64Vec3, Vec3};
use petgraph::unionfind::UnionFind;
use podium_formats::mesh::Face;
use podium_model::polygon::bounds;
use podium_model::track::{Obstacles, STEEP_ROAD};

use super::colours::{self, Colours};
use super::hints::{self, Hints};
use crate::import::role::Role;
use crate::import::scene::{Part, Scene};

/// Those of a box.
pub(super) const BOX_TRIANGLES: usize = 12;
/// A box that is lower than this share of its width is a slab.
const SLAB: f32 = 0.15;
/// Corners are one that are nearer than this share of their object's size.
const WELD: f32 = 1e-5;

pub(super) struct Triangle {
    pub corners: [Vec3; 3],
    /// Equal where corners of one object meet.
    pub vertices: [usize; 3],
    pub normal: Vec3,
    pub area: f32,
    pub object: usize,
    pub material: usize,
    /// Equal for triangles that hang together.
    pub island: usize,
    pub colour: Vec3,
    pub colour_group: usize,
    /// Before the road is known.
    pub role: Role,
    /// Whether it is solid, and level enough to drive on.
    pub is_floor: bool,
    /// Whether its name or its colour is that of land or water.
    pub looks_like_ground: bool,
    /// Whether it is a game's own marker, unless it turns out to be the road.
    pub may_be_helper: bool,
}

impl Triangle {
    pub fn centre(&self) -> Vec3 {
        self.corners.iter().sum::<Vec3>() / 3.0
    }

    /// By their vertices, the lower number first, and with their lengths.
    pub fn edges(&self) -> [([usize; 2], f32); 3] {
        [[0, 1], [1, 2], [2, 0]].map(|[from, to]| {
            let (a, b) = (self.vertices[from], self.vertices[to]);
            ([a.min(b), a.max(b)], self.corners[from].distance(self.corners[to]))
        })
    }
}

pub(super) struct Surface<'a> {
    pub scene: &'a Scene,
    /// By object, in the order of [`Scene::drawn`].
    pub triangles: Vec<Triangle>,
    pub object_hints: Vec<Hints>,
    pub material_hints: Vec<Hints>,
    pub material_stems: Vec<String>,
    /// Whether most of it has materials, so that a part with none stands out.
    pub has_materials: bool,
}

impl<'a> Surface<'a> {
    /// With `has_helpers`, names may tell parts that the model's own game hides.
    pub fn of(scene: &'a Scene, has_helpers: bool) -> Self {
        let mut surface = Self {
            scene,
            triangles: Vec::new(),
            object_hints: scene.objects.iter().map(|own| Hints::of(&own.name)).collect(),
            material_hints: scene.materials.iter().map(|own| Hints::of(&own.name)).collect(),
            material_stems: scene.materials.iter().map(|own| hints::stem(&own.name)).collect(),
            has_materials: false,
        };
        let (mut colours, mut vertices) = (Colours::new(scene), 0);
        for object in (0..scene.objects.len()).filter(|&own| scene.part(own) == Part::Still) {
            vertices += surface.add(object, vertices, &mut colours);
        }
        let all = &surface.triangles;
        let bare = all.iter().filter(|own| surface.is_bare(own)).count();
        surface.has_materials = 4 * bare < 3 * all.len();
        let coloured: Vec<_> = all.iter().map(|own| (own.colour, own.area)).collect();
        let mut islands = UnionFind::new(vertices);
        for Triangle { vertices: [a, b, c], .. } in all {
            islands.union(*a, *b);
            islands.union(*a, *c);
        }
        for (triangle, group) in surface.triangles.iter_mut().zip(colours::groups(&coloured)) {
            (triangle.island, triangle.colour_group) =
                (islands.find_mut(triangle.vertices[0]), group);
        }
        surface.find_undersides();
        surface.find_helpers(has_helpers);
        surface
    }

    /// Returns how many vertices it has.
    fn add(&mut self, object: usize, first_vertex: usize, colours: &mut Colours) -> usize {
        let (scene, own) = (self.scene, &self.scene.objects[object]);
        let place = |position: Vec3| own.world.transform_point3(position);
        let corners = scene.drawn(own).flat_map(|triangle| triangle.corners);
        let (low, high) = bounds(corners.map(|corner| place(corner.position))).unwrap_or_default();
        let mut known = HashMap::<I64Vec3, usize>::new();
        for triangle in scene.drawn(own) {
            let mut corners = triangle.corners.map(|corner| place(corner.position));
            if own.world.matrix3.determinant() < 0.0 {
                corners.reverse();
            }
            let vertices = corners.map(|corner| {
                let key = ((corner - low) / (WELD * low.distance(high))).round().as_i64vec3();
                let next = first_vertex + known.len();
                *known.entry(key).or_insert(next)
            });
            let across = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
            let (material, normal) =
                (&scene.materials[triangle.material], across.normalize_or_zero());
            let is_named_road = material.flags & Face::ROAD != 0;
            // Blender shows both sides of a face, so nobody notices one that is upside down.
            let may_turn = is_named_road || material.flags & Face::TWO_SIDED != 0;
            let is_level = normal.y > STEEP_ROAD || (may_turn && -normal.y > STEEP_ROAD);
            let (named, colour) = (self.material_hints[triangle.material], colours.of(triangle));
            let seems_ground = self.object_hints[object].is_ground || hints::is_green(colour);
            self.triangles.push(Triangle {
                corners,
                vertices,
                normal,
                area: across.length() / 2.0,
                object,
                material: triangle.material,
                island: 0,
                colour,
                colour_group: 0,
                role: Role::AsNamed,
                is_floor: is_level && (material.goes_by_slope || is_named_road),
                looks_like_ground: named.is_ground || (seems_ground && !named.is_road),
                may_be_helper: false,
            });
        }
        known.len()
    }

    pub fn is_bare(&self, triangle: &Triangle) -> bool {
        self.scene.materials[triangle.material].is_default
    }

    /// The numbers of the triangles that have a key, by that key.
    pub fn grouped<K: Ord>(&self, key: impl Fn(&Triangle) -> Option<K>) -> Vec<Vec<usize>> {
        let mut groups = BTreeMap::<K, Vec<usize>>::new();
        for (at, triangle) in self.triangles.iter().enumerate() {
            if let Some(key) = key(triangle) {
                groups.entry(key).or_default().push(at);
            }
        }
        groups.into_values().collect()
    }

    pub fn area(&self, triangles: &[usize]) -> f32 {
        triangles.iter().map(|&at| self.triangles[at].area).sum()
    }

    pub fn bounds(&self, triangles: &[usize]) -> (Vec3, Vec3) {
        bounds(triangles.iter().flat_map(|&at| self.triangles[at].corners)).unwrap_or_default()
    }

    /// What a car would meet, whichever part is the road.
    pub fn obstacles(&self) -> Option<Obstacles> {
        let is_solid = |own: &&Triangle| {
            !own.may_be_helper && own.role.is_solid(&self.scene.materials[own.material])
        };
        Obstacles::new(self.triangles.iter().filter(is_solid).map(|own| own.corners).collect())
    }

    /// The bottom of a slab is no road that is upside down.
    fn find_undersides(&mut self) {
        for island in self.grouped(|own| own.is_floor.then_some(own.island)) {
            let (tops, bottoms): (Vec<_>, Vec<_>) =
                island.iter().partition(|&&at| self.triangles[at].normal.y > 0.0);
            let tops = tops.iter().map(|&at: &usize| self.triangles[at].corners);
            let Some(tops) =
                (!bottoms.is_empty()).then(|| Obstacles::new(tops.collect())).flatten()
            else {
                continue;
            };
            let (low, high) = self.bounds(&island);
            let gap = WELD * low.distance(high);
            for at in bottoms {
                let bottom = &mut self.triangles[at];
                if tops.block(bottom.centre() - Vec3::Y * gap, Vec3::Y, high.y - low.y + 2.0 * gap)
                {
                    bottom.is_floor = false;
                    if self.scene.materials[bottom.material].goes_by_slope {
                        bottom.role = Role::Wall;
                    }
                }
            }
        }
    }

    fn find_helpers(&mut self, has_helpers: bool) {
        for object in self.grouped(|own| Some(own.object)) {
            let number = self.triangles[object[0]].object;
            let (own, size) = (self.object_hints[number], self.bounds(&object));
            let lineage = || self.scene.lineage(number).map(|outer| self.object_hints[outer]);
            let size = size.1 - size.0;
            let is_box = object.len() <= BOX_TRIANGLES && size.y > SLAB * size.x.min(size.z);
            let is_bare = object.iter().all(|&at| self.is_bare(&self.triangles[at]));
            let is_plain = is_box || (is_bare && self.has_materials);
            let may_be_helper = is_plain && lineage().take(2).any(|own| own.may_be_helper);
            // An empty that groups them is named for its children. One with faces is not.
            let is_group =
                |&outer: &usize| outer == number || self.scene.objects[outer].mesh.is_none();
            let names =
                || self.scene.lineage(number).filter(is_group).map(|at| self.object_hints[at]);
            let is_helper = own.is_helper || (is_plain && names().any(|own| own.is_helper));
            let is_collider = names().any(|own| own.is_collider);
            for at in object {
                let triangle = &mut self.triangles[at];
                let named = self.material_hints[triangle.material];
                if !self.scene.materials[triangle.material].goes_by_slope {
                    continue;
                } else if is_helper || named.is_helper {
                    (triangle.role, triangle.is_floor) = (Role::Removed, false);
                } else if own.is_sky || named.is_sky {
                    (triangle.role, triangle.is_floor) = (Role::Passable, false);
                }
                triangle.may_be_helper = may_be_helper && has_helpers;
            }
            self.object_hints[number].is_collider = is_collider;
        }
    }
}
