//! The floor's triangles by where they lie, seen from above. A wheel's short ray then meets a
//! handful of them at once, where a tree would be walked from its root.

use glam::{UVec2, Vec2, Vec3, Vec3A, Vec3Swizzles};
use parry3d::query::{Ray, RayCast, RayIntersection};
use parry3d::shape::Triangle;

/// The side of a cell, in track units, where a track is small enough for that.
const FINEST: f32 = 12.0;
/// For each triangle, however they lie: cells, and entries in them.
const MAX_CELLS: f32 = 16.0;
const MAX_ENTRIES: usize = 24;

struct Listed {
    bounds: [Vec3A; 2],
    triangle: Triangle,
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
        let listed = |&[a, b, c]: &[Vec3; 3]| Listed {
            bounds: [a.min(b).min(c) - 1e-3, a.max(b).max(c) + 1e-3].map(Vec3A::from),
            triangle: Triangle::new(a, b, c),
        };
        let triangles: Vec<_> = corners.iter().map(listed).collect();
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
        let ([from, to], mut first) = (self.span([low, high]), None::<(usize, RayIntersection)>);
        for row in (from.y..to.y + 1).map(|row| (row * self.counts.x) as usize) {
            let entries = self.starts[row + from.x as usize] as usize
                ..self.starts[row + to.x as usize + 1] as usize;
            for &number in &self.entries[entries] {
                let Listed { bounds, triangle } = &self.triangles[number as usize];
                if (bounds[0].cmple(high) & bounds[1].cmpge(low)).all()
                    && let Some(hit) = triangle.cast_local_ray_and_get_normal(ray, reach, false)
                    && first.is_none_or(|(_, first)| hit.time_of_impact < first.time_of_impact)
                {
                    first = Some((number as usize, hit));
                }
            }
        }
        first
    }
}

#[cfg(test)]
mod test {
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
                let all = cells
                    .triangles
                    .iter()
                    .filter_map(|own| own.triangle.cast_local_ray(&ray, 15.0, false));
                let found = cells.cast(&ray, 15.0).map(|(_, hit)| hit.time_of_impact);
                assert_eq!(found, all.reduce(f32::min));
                hits += usize::from(found.is_some());
            }
            assert!(hits > 100 && cells.entries.len() <= MAX_ENTRIES * corners.len(), "{hits}");
        }
    }
}
