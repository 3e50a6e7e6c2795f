//! A model as connected pieces, whatever objects they belong to, and the things that those make up.

use std::collections::HashMap;

use glam::{Affine3A, Vec3};
use petgraph::unionfind::UnionFind;
use podium_model::polygon;

use crate::import::scene::{Scene, Triangle};

/// Pieces that are nearer than this share of the smaller one's size are of one thing.
const TOUCHING: f32 = 0.25;
/// A piece that is lower than this share of its size is flat.
const FLAT: f32 = 0.003;
/// No more pieces are compared with each other. The smaller ones go with the nearest.
const MAX_COMPARED: usize = 1500;

/// Faces that hang together, in the world.
#[derive(Clone)]
pub(super) struct Piece {
    pub object: usize,
    pub triangles: Vec<Triangle>,
    pub low: Vec3,
    pub high: Vec3,
}

/// The low and the high corner of their box.
pub(super) fn bounds<'a>(pieces: impl IntoIterator<Item = &'a Piece>) -> (Vec3, Vec3) {
    polygon::bounds(pieces.into_iter().flat_map(|own| [own.low, own.high])).unwrap_or_default()
}

impl Piece {
    fn new(object: usize, triangles: Vec<Triangle>) -> Self {
        let points = triangles.iter().flat_map(|own| own.corners.map(|corner| corner.position));
        let (low, high) = polygon::bounds(points).unwrap_or_default();
        Self { object, triangles, low, high }
    }

    pub fn points(&self) -> impl Iterator<Item = Vec3> + Clone {
        self.triangles.iter().flat_map(|own| own.corners.map(|corner| corner.position))
    }

    pub fn size(&self) -> f32 {
        self.low.distance(self.high)
    }

    pub fn moved(&self, placement: Affine3A) -> Self {
        Self::new(self.object, self.triangles.iter().map(Triangle::mover(placement)).collect())
    }

    /// `None` if no triangle is left.
    pub fn changed(&self, change: impl Fn(&Triangle) -> Option<Triangle>) -> Option<Self> {
        let left = Vec::from_iter(self.triangles.iter().filter_map(change));
        (!left.is_empty()).then(|| Self::new(self.object, left))
    }

    /// Those of some objects.
    pub fn all(scene: &Scene, objects: impl Iterator<Item = usize>) -> Vec<Self> {
        let whole = |number: usize| {
            let object = &scene.objects[number];
            Self::new(number, scene.drawn(object).map(Triangle::mover(object.world)).collect())
        };
        objects.flat_map(|number| whole(number).split(false)).collect()
    }

    /// With `by_material`, also where one material meets another.
    pub fn split(&self, by_material: bool) -> Vec<Self> {
        let (mut sets, mut known) = (UnionFind::new(self.triangles.len()), HashMap::new());
        let per_unit = 20_000.0 / self.size().max(1e-6);
        for (number, triangle) in self.triangles.iter().enumerate() {
            for corner in triangle.corners {
                let place = ((corner.position - self.low) * per_unit).round().as_ivec3();
                let key = (place, by_material.then_some(triangle.material));
                sets.union(number, *known.entry(key).or_insert(number));
            }
        }
        let parts = grouped(self.triangles.iter().copied(), sets.into_labeling());
        parts.into_iter().map(|own| Self::new(self.object, own)).collect()
    }

    /// Seen from above.
    fn gap_to(&self, other: &Self) -> f32 {
        (self.low - other.high).max(other.low - self.high).max(Vec3::ZERO).with_y(0.0).length()
    }
}

/// In the order in which each label first comes.
fn grouped<T>(items: impl IntoIterator<Item = T>, labels: Vec<usize>) -> Vec<Vec<T>> {
    let (mut groups, mut numbers) = (Vec::<Vec<T>>::new(), HashMap::new());
    for (item, label) in items.into_iter().zip(labels) {
        let number = *numbers.entry(label).or_insert(groups.len());
        groups.resize_with(groups.len().max(number + 1), Vec::new);
        groups[number].push(item);
    }
    groups
}

/// Those that stand apart from each other, without any floor or painted shadow under them.
pub(super) fn things(mut pieces: Vec<Piece>) -> Vec<Vec<Piece>> {
    let is_flat = |own: &Piece| own.high.y - own.low.y < FLAT * own.size();
    let (low, high) = bounds(pieces.iter().filter(|own| !is_flat(own)));
    pieces.retain(|own| !is_flat(own) || own.high.y > low.y + 0.02 * (high.y - low.y));
    let mut order = Vec::from_iter(0..pieces.len());
    order.sort_by(|&a, &b| pieces[b].size().total_cmp(&pieces[a].size()));
    let (large, small) = order.split_at(order.len().min(MAX_COMPARED));
    let mut sets = UnionFind::new(pieces.len());
    for (at, &own) in large.iter().enumerate() {
        let touches = |&&larger: &&usize| {
            pieces[own].gap_to(&pieces[larger]) <= TOUCHING * pieces[own].size()
        };
        large[..at].iter().filter(touches).for_each(|&larger| _ = sets.union(own, larger));
    }
    for &own in small {
        let gap = |other: usize| pieces[own].gap_to(&pieces[other]);
        let nearest = large.iter().take(100).min_by(|&&a, &&b| gap(a).total_cmp(&gap(b)));
        nearest.into_iter().for_each(|&nearest| _ = sets.union(own, nearest));
    }
    // A lamp or a mirror that floats beside a body is no thing of its own.
    let labels = sets.clone().into_labeling();
    for &own in large {
        let is_alone =
            labels[own] == own && labels.iter().filter(|&&label| label == own).count() == 1;
        let is_host = |&&host: &&usize| {
            pieces[own].size() < 0.4 * pieces[host].size()
                && pieces[own].gap_to(&pieces[host]) < 0.1 * pieces[host].size()
        };
        large
            .iter()
            .find(is_host)
            .filter(|_| is_alone)
            .into_iter()
            .for_each(|&host| _ = sets.union(own, host));
    }
    grouped(pieces, sets.into_labeling())
}
