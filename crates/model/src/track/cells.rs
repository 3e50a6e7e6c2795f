//! The floor's triangles by where they lie, seen from above. A wheel's short ray then meets a
//! handful of them at once, where a tree would be walked from its root.

use glam::{UVec2, Vec2, Vec3, Vec3A, Vec3Swizzles};
use parry3d::query::{Ray, RayIntersection};
use parry3d::shape::FeatureId;

/// The side of a cell, in track units, where a track is small enough for that.
const FINEST: f32 = 12.0;
/// For each triangle, however they lie: cells, and entries in them.
const MAX_CELLS: f32 = 16.0;
const MAX_ENTRIES: usize = 24;
/// A triangle reaches this share past its edges, so that no ray slips between two.
const SEAM: f32 = 1e-6;

struct Listed {
    bounds: [Vec3A; 2],
    corner: Vec3A,
    /// From that corner to the others.
    edges: [Vec3A; 2],
    normal: Vec3A,
    /// Twice its area.
    area: f32,
}

impl Listed {
    fn new(&[a, b, c]: &[Vec3; 3]) -> Self {
        let edges = [b - a, c - a].map(Vec3A::from);
        let (normal, area) = edges[0].cross(edges[1]).normalize_and_length();
        let bounds = [a.min(b).min(c) - 1e-3, a.max(b).max(c) + 1e-3].map(Vec3A::from);
        Self { bounds, corner: a.into(), edges, normal, area }
    }

    /// How far along a ray it lies. Parry's test would work the normal out for each ray.
    fn distance(&self, origin: Vec3A, direction: Vec3A) -> Option<f32> {
        let (apart, inverse) = (origin - self.corner, -direction.dot(self.normal).recip());
        let lever = apart.cross(direction) * (inverse / self.area);
        let (u, v) = (self.edges[1].dot(lever), -self.edges[0].dot(lever));
        let distance = apart.dot(self.normal) * inverse;
        (u >= -SEAM && v >= -SEAM && u + v <= 1.0 + SEAM && distance >= 0.0).then_some(distance)
    }
}

pub(super) struct Cells {
    origin: Vec2,
    per_unit: f32,
    counts: UVec2,
    /// Where each cell's entries begin, and where the last one's end.
    starts: Vec<u32>,
    entries: Vec<u32>,
    triangles: Vec<Listed>,
}

impl Cells {
    pub fn new(corners: &[[Vec3; 3]]) -> Self {
        let triangles: Vec<_> = corners.iter().map(Listed::new).collect();
        let origin = triangles.iter().fold(Vec2::MAX, |low, own| low.min(own.bounds[0].xz()));
        let size =
            triangles.iter().fold(Vec2::ZERO, |size, own| size.max(own.bounds[1].xz() - origin));
        let side = (size.element_product() / (MAX_CELLS * corners.len() as f32))
            .sqrt()
            .max(size.max_element() / 1024.0);
        let mut cells = Self {
            origin,
            per_unit: 2.0 / side.max(FINEST),
            counts: UVec2::ONE,
            starts: Vec::new(),
            entries: Vec::new(),
            triangles,
        };
        loop {
            cells.per_unit /= 2.0;
            cells.counts = (size * cells.per_unit).as_uvec2() + 1;
            let covered = |own: &Listed| cells.span(own.bounds).map(|corner| corner.as_usizevec2());
            let entries: usize = cells
                .triangles
                .iter()
                .map(covered)
                .map(|[from, to]| (to - from + 1).element_product())
                .sum();
            if entries <= MAX_ENTRIES * corners.len() {
                return cells.filled(entries);
            }
        }
    }

    fn filled(self, count: usize) -> Self {
        let (mut starts, mut entries) =
            (vec![0; self.counts.element_product() as usize + 1], vec![0; count]);
        for cell in self.triangles.iter().flat_map(|own| self.within(self.span(own.bounds))) {
            starts[cell] += 1;
        }
        for cell in 1..starts.len() {
            starts[cell] += starts[cell - 1];
        }
        // Each cell's end is counted down to its start.
        for (number, own) in self.triangles.iter().enumerate().rev() {
            for cell in self.within(self.span(own.bounds)) {
                starts[cell] -= 1;
                entries[starts[cell] as usize] = number as u32;
            }
        }
        Self { starts, entries, ..self }
    }

    fn span(&self, bounds: [Vec3A; 2]) -> [UVec2; 2] {
        bounds.map(|corner| {
            ((corner.xz() - self.origin) * self.per_unit).as_uvec2().min(self.counts - 1)
        })
    }

    fn within(&self, [from, to]: [UVec2; 2]) -> impl Iterator<Item = usize> {
        (from.y..to.y + 1).flat_map(move |row| {
            (from.x..to.x + 1).map(move |column| (row * self.counts.x + column) as usize)
        })
    }

    /// Whether a ray stays within a few cells.
    pub fn suits(&self, ray: &Ray, reach: f32) -> bool {
        (ray.dir.xz() * reach * self.per_unit).abs().cmplt(Vec2::ONE).all()
    }

    /// The first triangle along a ray, by its number.
    pub fn cast(&self, ray: &Ray, reach: f32) -> Option<(usize, RayIntersection)> {
        let [start, end] = [ray.origin, ray.point_at(reach)].map(Vec3A::from);
        let (low, high) = (start.min(end), start.max(end));
        let ([from, to], mut first) = (self.span([low, high]), None::<(usize, f32)>);
        for row in (from.y..to.y + 1).map(|row| (row * self.counts.x) as usize) {
            let entries = self.starts[row + from.x as usize] as usize
                ..self.starts[row + to.x as usize + 1] as usize;
            for &number in &self.entries[entries] {
                let own = &self.triangles[number as usize];
                if (own.bounds[0].cmple(high) & own.bounds[1].cmpge(low)).all()
                    && let Some(distance) = own.distance(start, ray.dir.into())
                    && first.map_or(distance <= reach, |(_, first)| distance < first)
                {
                    first = Some((number as usize, distance));
                }
            }
        }
        let (number, distance) = first?;
        let normal = Vec3::from(self.triangles[number].normal);
        let is_back = normal.dot(ray.dir) > 0.0;
        let normal = if is_back { -normal } else { normal };
        Some((number, RayIntersection::new(distance, normal, FeatureId::Face(is_back.into()))))
    }
}

#[cfg(test)]
mod test {
    use parry3d::query::RayCast;
    use parry3d::shape::Triangle;

    use super::*;

    #[test]
    fn it_finds_what_trying_every_triangle_finds() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut point = |size: f32| {
            Vec3::from_array([1.0, 0.1, 1.0].map(|share| (random.f32() - 0.5) * share * size))
        };
        let mut corners: Vec<_> =
            (0..300).map(|_| [point(400.0); 3].map(|middle| middle + point(60.0))).collect();
        corners.push([
            Vec3::new(-3e4, 0.0, -3e4),
            Vec3::new(3e4, 0.0, 0.0),
            Vec3::new(0.0, 0.0, 3e4),
        ]);
        for corners in [&corners[..300], &corners] {
            let (cells, mut hits) = (Cells::new(corners), 0);
            for _ in 0..3000 {
                let ray = Ray::new(point(450.0), (point(1.0) - Vec3::Y).normalize());
                let all = corners.iter().filter_map(|&[a, b, c]| {
                    Triangle::new(a, b, c).cast_local_ray(&ray, 15.0, false)
                });
                let (found, parrys) = (
                    cells.cast(&ray, 15.0).map(|(_, hit)| hit.time_of_impact),
                    all.reduce(f32::min),
                );
                assert!(
                    (found.unwrap_or(-1.0) - parrys.unwrap_or(-1.0)).abs() < 5e-3,
                    "{found:?} {parrys:?}"
                );
                hits += usize::from(found.is_some());
            }
            assert!(hits > 100 && cells.entries.len() <= MAX_ENTRIES * corners.len(), "{hits}");
        }
    }
}
