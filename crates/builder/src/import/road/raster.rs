//! How much like a road some faces are, at whatever scale they were modelled.
//!
//! They are sampled on a grid of about as many cells, however large they are. A road is a long
//! strip, and the mean distance from a strip's cells to its edge is a quarter of its width.

use std::collections::{HashMap, VecDeque};

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use podium_model::Powers;
use podium_model::track::Obstacles;

use super::surface::{Surface, Triangle};

const CELLS: f32 = 12_000.0;
/// These bound the work on slivers and on piles of faces.
const MAX_ROWS: f32 = 2e6;
const MAX_LAYERS: usize = 16;
/// In cells: the steepest step to a neighbour, the room that a floor needs over it, and the height
/// at which walls are looked for.
const MAX_RISE: f32 = 1.2;
const HEADROOM: f32 = 0.8;
const BUMPER: f32 = 0.2;
/// In widths: a strip counts from the first length, and counts in full from the second.
const LENGTHS: [f32; 2] = [5.0, 25.0];
/// A strip of fewer cells across is a painted line.
const MIN_CELLS_ACROSS: f32 = 2.6;
/// The middle of the road is this share of its width from its edges.
const MIDDLE: f32 = 0.3;

struct Cell {
    point: Vec3,
    links: Vec<usize>,
    /// Whether it is at an edge only because a wall stands on the floor there.
    is_fenced: bool,
    /// From the edge.
    depth: f32,
}

/// Cells that hang together.
struct Piece {
    cells: Vec<usize>,
    width: f32,
    /// 1 where the width is the same everywhere, and less where it varies.
    evenness: f32,
}

pub(super) struct Raster {
    size: f32,
    cells: Vec<Cell>,
    at: HashMap<IVec2, Vec<usize>>,
    /// The cells of the road, with its largest piece first.
    road: Vec<usize>,
    pub width: f32,
    /// Its area, less for each way in which it is unlike a road.
    pub score: f32,
}

impl Raster {
    pub fn of(surface: &Surface, triangles: &[usize], obstacles: &Obstacles) -> Self {
        let floors =
            || triangles.iter().map(|&at| &surface.triangles[at]).filter(|own| own.is_floor);
        let area: f32 = floors().map(|own| own.area * own.normal.y.abs()).sum();
        let rows: f32 = floors().map(|own| own.edges()[0].1 + own.edges()[1].1).sum();
        let size = (area / CELLS).sqrt().max(rows / MAX_ROWS);
        let mut raster = Self {
            size,
            cells: Vec::new(),
            at: HashMap::new(),
            road: Vec::new(),
            width: 0.0,
            score: 0.0,
        };
        if size.is_normal() {
            floors().for_each(|triangle| raster.fill(triangle, obstacles));
            raster.link(obstacles);
            raster.measure_depths();
            raster.choose_pieces();
        }
        raster
    }

    fn key(&self, point: Vec3) -> IVec2 {
        // Far from the ends of the range, so that a neighbour's key is one too.
        (point.xz() / self.size).floor().clamp(Vec2::splat(-1e9), Vec2::splat(1e9)).as_ivec2()
    }

    fn fill(&mut self, triangle: &Triangle, obstacles: &Obstacles) {
        // Off the round numbers, on which the seams of a model lie.
        const SAMPLE: Vec2 = Vec2::new(0.47, 0.53);
        let [a, b, c] = triangle.corners;
        let (low, high) = (self.key(a.min(b).min(c)), self.key(a.max(b).max(c)));
        for row in low.y..=high.y {
            let z = (row as f32 + SAMPLE.y) * self.size;
            let crossings = [[a, b], [b, c], [c, a]]
                .into_iter()
                .filter(|[from, to]| (from.z < z) != (to.z < z));
            let mut crossings =
                crossings.map(|[from, to]| from.lerp(to, (z - from.z) / (to.z - from.z)));
            let (Some(one), Some(other)) = (crossings.next(), crossings.next()) else { continue };
            let (left, right) = if one.x < other.x { (one, other) } else { (other, one) };
            for column in self.key(left).x..=self.key(right).x {
                let x = (column as f32 + SAMPLE.x) * self.size;
                if !(left.x..right.x).contains(&x) {
                    continue;
                }
                let point = left.lerp(right, (x - left.x) / (right.x - left.x));
                let layers = self.at.entry(IVec2::new(column, row)).or_default();
                let is_near =
                    |&own: &usize| (self.cells[own].point.y - point.y).abs() < HEADROOM * self.size;
                if layers.len() < MAX_LAYERS
                    && !layers.iter().any(is_near)
                    && !obstacles.block(
                        point + Vec3::Y * 0.002 * self.size,
                        Vec3::Y,
                        HEADROOM * self.size,
                    )
                {
                    layers.push(self.cells.len());
                    self.cells.push(Cell {
                        point,
                        links: Vec::new(),
                        is_fenced: false,
                        depth: f32::INFINITY,
                    });
                }
            }
        }
    }

    /// The cell over or under a point, within a height.
    fn cell_at(&self, point: Vec3, reach: f32) -> Option<usize> {
        let apart = |own: usize| (self.cells[own].point.y - point.y).abs();
        let layers = self.at.get(&self.key(point))?.iter().copied();
        layers.filter(|&own| apart(own) <= reach).min_by(|&a, &b| apart(a).total_cmp(&apart(b)))
    }

    fn link(&mut self, obstacles: &Obstacles) {
        for (from, way) in (0..self.cells.len()).flat_map(|from| [(from, Vec3::X), (from, Vec3::Z)])
        {
            let here = self.cells[from].point;
            // A link may skip a cell, which a painted line has taken.
            let next =
                |cells: f32| self.cell_at(here + way * cells * self.size, MAX_RISE * self.size);
            let Some(to) = next(1.0).or_else(|| next(2.0)) else { continue };
            let (way, length) = (self.cells[to].point - here).normalize_and_length();
            let is_fenced = obstacles.block(here + Vec3::Y * BUMPER * self.size, way, length);
            for (own, other) in [(from, to), (to, from)] {
                self.cells[own].is_fenced |= is_fenced && way.y.abs() < BUMPER;
                self.cells[own].links.extend((!is_fenced).then_some(other));
            }
        }
    }

    fn measure_depths(&mut self) {
        let edges = self.cells.iter().enumerate().filter(|(_, cell)| cell.links.len() < 4);
        let mut waiting: VecDeque<_> = edges.map(|(at, cell)| (at, cell.point)).collect();
        while let Some((at, edge)) = waiting.pop_front() {
            let cell = &mut self.cells[at];
            let depth = cell.point.xz().distance(edge.xz()) + self.size / 2.0;
            if depth < cell.depth - self.size / 8.0 {
                cell.depth = depth;
                waiting.extend(cell.links.iter().map(|&next| (next, edge)));
            }
        }
    }

    /// The cells that can be reached from one, nearest first, each with the one that led to it.
    fn spread(&self, first: usize, is_seen: &mut [bool]) -> Vec<(usize, usize)> {
        let (mut found, mut next) = (vec![(first, 0)], 0);
        is_seen[first] = true;
        while let Some(&(from, _)) = found.get(next) {
            for &to in &self.cells[from].links {
                if !std::mem::replace(&mut is_seen[to], true) {
                    found.push((to, next));
                }
            }
            next += 1;
        }
        found
    }

    fn pieces(&self) -> Vec<Piece> {
        let (mut pieces, mut is_seen) = (Vec::new(), vec![false; self.cells.len()]);
        for first in 0..self.cells.len() {
            if is_seen[first] {
                continue;
            }
            let cells: Vec<_> =
                self.spread(first, &mut is_seen).into_iter().map(|(own, _)| own).collect();
            let depths = || cells.iter().map(|&own| self.cells[own].depth / self.size);
            let mean = depths().sum::<f32>() / cells.len() as f32;
            let square = depths().map(|depth| depth * depth).sum::<f32>() / cells.len() as f32;
            // An even strip has 4/3.
            let evenness = libm::expf(-3.0 * (square / (mean * mean) - 1.4).max(0.0));
            if 4.0 * mean >= MIN_CELLS_ACROSS && mean.is_finite() {
                pieces.push(Piece { cells, width: 4.0 * mean * self.size, evenness });
            }
        }
        pieces
    }

    /// The piece that is most like a road, and those of about its width, which gaps have cut off.
    fn choose_pieces(&mut self) {
        let mut pieces = self.pieces();
        let area = |piece: &Piece| piece.cells.len() as f32 * self.size * self.size;
        let length = |piece: &Piece| area(piece) / (piece.width * piece.width);
        let worth = |piece: &Piece| {
            area(piece) * piece.evenness * (length(piece) / LENGTHS[1]).min(1.0).cubed()
        };
        pieces.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        let Some(width) = pieces.first().map(|best| best.width) else { return };
        pieces.retain(|own| {
            (0.65..1.6).contains(&(own.width / width)) && (own.width == width || length(own) > 3.5)
        });
        let total: f32 = pieces.iter().map(area).sum();
        // Pieces that are short say little, however many they are.
        let lengths: f32 = pieces.iter().map(|own| (length(own) - 2.5).max(0.0)).sum();
        let fullness = ((lengths - LENGTHS[0]) / (LENGTHS[1] - LENGTHS[0])).clamp(0.0, 1.0);
        self.score =
            fullness * fullness * pieces.iter().map(|own| area(own) * own.evenness).sum::<f32>();
        self.width = pieces.iter().map(|own| area(own) * own.width).sum::<f32>() / total;
        self.road = pieces.into_iter().flat_map(|own| own.cells).collect();
    }

    pub fn area(&self) -> f32 {
        self.road.len() as f32 * self.size * self.size
    }

    /// Whether walls mark the road out on a wider floor.
    pub fn is_fenced(&self) -> bool {
        let edges =
            || self.road.iter().map(|&at| &self.cells[at]).filter(|own| own.links.len() < 4);
        3 * edges().filter(|own| own.is_fenced).count() > edges().count()
    }

    /// The height of the faces over or under a point, within a reach.
    pub fn height_at(&self, point: Vec3, reach: f32) -> Option<f32> {
        Some(self.cells[self.cell_at(point, reach)?].point.y)
    }

    /// The points along the middle of the road.
    pub fn middle(&self) -> Vec<Vec3> {
        let cells = self.road.iter().map(|&at| &self.cells[at]);
        cells.filter(|own| own.depth >= MIDDLE * self.width).map(|own| own.point).collect()
    }

    /// Points of the middle, from one end of the largest piece to the other.
    pub fn longest_way(&self) -> Vec<Vec3> {
        let from = |first: usize| self.spread(first, &mut vec![false; self.cells.len()]);
        let Some((end, _)) = self.road.first().and_then(|&first| from(first).pop()) else {
            return Vec::new();
        };
        let found = from(end);
        let back =
            std::iter::successors(Some(found.len() - 1), |&at| (at > 0).then(|| found[at].1));
        let deeper = |&at: &usize| {
            let next = self.cells[at].links.iter().copied();
            let deepest =
                next.max_by(|&a, &b| self.cells[a].depth.total_cmp(&self.cells[b].depth))?;
            (self.cells[at].depth < self.cells[deepest].depth.min(self.width / 2.0))
                .then_some(deepest)
        };
        let centred = back.filter_map(|at| std::iter::successors(Some(found[at].0), deeper).last());
        centred.map(|at| self.cells[at].point).collect()
    }
}
