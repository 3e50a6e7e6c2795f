//! Looking for a lap on one reading of a model, at one scale.

use glam::Vec3;
use podium_formats::mesh::Face;
use podium_model::track::{Ground, Pose, SolidTriangle};

use super::raster::Raster;
use super::surface::Surface;
use crate::import::role::Role;
use crate::lap::{self, Extent, Finder, Lap, LinePoint, Mark};

/// Between the points of a line, in track units.
pub(super) const STRIDE: f32 = 10.0;
/// A lap that passes this share of the road has all of it, but for lay-bys.
pub(super) const WHOLE_ROAD: f32 = 0.85;
/// In spots reached. After it, no further start is tried.
const MAX_WORK: usize = 1_500_000;
/// So many points of the road are looked at, to see whether a lap passes them.
const SAMPLES: usize = 600;

/// A lap that was found.
pub(super) struct Trial {
    /// In track units, a [`STRIDE`] apart.
    pub line: Vec<LinePoint>,
    /// Of the road, in track units.
    pub width: f32,
    /// The share of the road that it passes.
    pub coverage: f32,
    pub has_jumps: bool,
    score: f32,
}

pub(super) fn ground(surface: &Surface, roles: &[Role], scale: f32) -> Option<Ground> {
    let solid = surface.triangles.iter().zip(roles).filter_map(|(own, role)| {
        let flags = role.flags(&surface.scene.materials[own.material], own.normal);
        let corners = own.corners.map(|corner| role.place(corner * scale));
        let triangle = SolidTriangle {
            corners,
            is_wall: flags & Face::WALL != 0,
            surface: (flags >> Face::SURFACE_SHIFT) as u8,
            sector: 0,
        };
        let is_solid = flags & (Face::ROAD | Face::WALL) != 0;
        (is_solid && corners.iter().all(|corner| corner.is_finite()))
            .then_some((triangle, flags & Face::ROAD != 0))
    });
    Ground::with_road_flags(solid)
}

/// The middle of a road, in track units, by which a lap is judged.
pub(in crate::import) struct Middle {
    points: Vec<Vec3>,
    width: f32,
    pub length: f32,
}

impl Middle {
    pub(super) fn of(raster: &Raster, scale: f32) -> Self {
        let all = raster.middle();
        Self {
            points: all.iter().step_by(all.len() / SAMPLES + 1).map(|&own| own * scale).collect(),
            width: raster.width * scale,
            length: raster.area() / raster.width.max(f32::MIN_POSITIVE) * scale,
        }
    }

    /// The share of it that a lap does not pass, and the point that is furthest from the lap.
    pub fn unused_by(&self, lap: &Lap) -> Option<(f32, Vec3)> {
        let lines = lap.sections.iter().flatten();
        let passed: Vec<_> = lines.flat_map(|line| line.points.windows(2)).collect();
        let distance = |point: Vec3| {
            let from = |pair: &&[Vec3]| {
                let along = pair[1] - pair[0];
                let share = (point - pair[0]).dot(along) / along.length_squared().max(1e-6);
                // A road overhead is another one.
                ((point - pair[0] - along * share.clamp(0.0, 1.0)) * Vec3::new(1.0, 2.0, 1.0))
                    .length()
            };
            passed.iter().map(from).fold(f32::INFINITY, f32::min)
        };
        let distances = self.points.iter().map(|&point| (distance(point), point));
        let unused: Vec<_> =
            distances.filter(|(distance, _)| *distance > 1.2 * self.width).collect();
        let (_, furthest) = unused.iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((unused.len() as f32 / self.points.len() as f32, *furthest))
    }
}

impl Trial {
    /// The best lap from any of some starts.
    pub fn best(finder: &mut Finder, starts: &[Pose], middle: &Middle) -> Option<Self> {
        let mut best = None::<Self>;
        for &start in starts {
            if finder.work() > MAX_WORK {
                break;
            }
            let Ok(lap) = finder.lap(&[(Mark::Line(start), lap::START.into())], Extent::WholeRoad)
            else {
                continue;
            };
            let trial = Self::of(finder, &lap, middle);
            if best.as_ref().is_none_or(|best| trial.score > 1.02 * best.score) {
                best = Some(trial);
            }
            if best.as_ref().is_some_and(|best| best.coverage > 0.97) {
                break;
            }
        }
        best
    }

    fn of(finder: &Finder, lap: &Lap, middle: &Middle) -> Self {
        let line = evenly(&lap.main_line());
        let pairs = line.windows(2).step_by(line.len() / 60 + 1);
        let gates =
            pairs.filter_map(|pair| finder.gate_at(pair[0].point, pair[1].point - pair[0].point));
        let mut widths: Vec<_> = gates.map(|gate| gate.road_width()).collect();
        widths.sort_by(f32::total_cmp);
        Self {
            // A line crosses the road aslant in a bend, and measures too much there.
            width: widths.get(widths.len() / 3).copied().unwrap_or(middle.width),
            coverage: 1.0 - middle.unused_by(lap).map_or(0.0, |(share, _)| share),
            has_jumps: lap.jumps > 0,
            score: lap.score,
            line,
        }
    }
}

fn evenly(line: &[LinePoint]) -> Vec<LinePoint> {
    let (mut even, mut next) = (Vec::new(), 0.0);
    for (from, to) in line.iter().zip(line.iter().cycle().skip(1)) {
        let (way, length) = (to.point - from.point).normalize_and_length();
        while next < length {
            even.push(LinePoint { point: from.point + way * next, ..*to });
            next += STRIDE;
        }
        next -= length;
    }
    even
}
