//! Finds a model's road, a scale for it and a start on it.
//!
//! Sets of faces that may be the road are scored by their shape, names and colours. The best are
//! then tried in turn, until one has a lap that passes nearly all of it.

mod candidates;
mod colours;
mod hints;
mod raster;
pub(super) mod scale;
mod start;
mod surface;
mod surroundings;
mod trial;

use glam::Vec3;
use podium_model::axes;
use podium_model::track::{Ground, Pose};

use super::markers::{Marker, Markers};
use super::role::{Role, Roles};
use super::scene::Scene;
use super::{ImportError, ImportOptions};
use crate::lap::{Finder, LinePoint};
use candidates::Candidate;
use surface::Surface;
use surroundings::Leeway;
pub(super) use trial::Middle;
use trial::{Trial, WHOLE_ROAD};

/// A lap of less of a road that was only guessed is a turn round something beside it.
const MIN_COVERAGE: f32 = 0.3;
/// A later trial must be so much better than an earlier one.
const MIN_GAIN: f32 = 0.08;
/// A start that misses the road by less than this many widths is moved onto it.
const NEAR_ROAD: f32 = 1.5;
/// Another game's checkpoint that is nearer to the one before it is left out, in points of a line.
const MIN_CHECKPOINT_GAP: usize = 8;

const NO_ROAD: &str = "no road was found in it: nothing that is level is a long strip. Name the \
    road's material with --road, or to drive on open ground give --start and --scale";

/// What was found, in track units.
pub(super) struct Road {
    pub roles: Roles,
    pub scale: f32,
    pub width: f32,
    pub start: Pose,
    /// In the order in which they are passed.
    pub checkpoints: Vec<Marker>,
    /// They lead a lap the way of the one that was found in the trial.
    pub guides: Vec<Pose>,
    pub middle: Middle,
    pub materials: Vec<String>,
    /// All that have level faces.
    pub floor_materials: Vec<String>,
}

struct Search<'a> {
    surface: Surface<'a>,
    markers: &'a Markers,
    options: &'a ImportOptions,
}

/// One reading of the model.
struct Attempt<'a> {
    road: &'a Candidate,
    roles: Vec<Role>,
    scale: f32,
    ground: Ground,
    trial: Option<Trial>,
}

impl Attempt<'_> {
    fn coverage(&self) -> f32 {
        self.trial.as_ref().map_or(0.0, |trial| trial.coverage)
    }

    fn has_the_lap_of(&self, other: &Self) -> bool {
        let Some((own, theirs)) = self.trial.as_ref().zip(other.trial.as_ref()) else {
            return false;
        };
        let is_near = |point: &LinePoint| {
            let place = point.point / other.scale * self.scale;
            own.line[own.nearest(place)].point.distance(place) < own.width / 2.0
        };
        let growth =
            (own.line.len() as f32 / self.scale) / (theirs.line.len() as f32 / other.scale);
        growth < 1.03 && theirs.line.iter().step_by(10).all(is_near)
    }

    fn width(&self) -> f32 {
        self.trial.as_ref().map_or(self.road.raster.width * self.scale, |trial| trial.width)
    }
}

/// In a scene that has not been scaled.
pub(super) fn find(
    scene: &Scene,
    markers: &Markers,
    options: &ImportOptions,
) -> Result<Road, ImportError> {
    let search = Search { surface: Surface::of(scene, !markers.is_for_podium), markers, options };
    let (surface, no_road) = (&search.surface, || ImportError::of_model(NO_ROAD));
    let obstacles = surface.obstacles().ok_or_else(no_road)?;
    let mut roads = match options.road.is_empty() {
        true => Candidate::likely(surface, &obstacles, markers.is_for_podium),
        false => vec![Candidate::chosen(surface, &obstacles, &options.road)?],
    };
    if roads.is_empty() && (markers.start.is_some() || options.start.is_some()) {
        roads.push(Candidate::whole(surface, &obstacles));
    }
    let attempt = search.refined(search.best(&roads).ok_or_else(no_road)?);
    let (start, checkpoints) = search.course(&attempt)?;
    let mut roles = Roles {
        is_cropped: options.scale.is_none() && !(markers.is_for_podium && attempt.scale == 1.0),
        ..Roles::default()
    };
    for (triangle, &role) in surface.triangles.iter().zip(&attempt.roles) {
        roles.faces.entry(triangle.object).or_default().push(role);
        roles
            .colliders
            .extend(surface.object_hints[triangle.object].is_collider.then_some(triangle.object));
    }
    // With nothing else to see, the colliders are the model.
    if roles.colliders.len() == roles.faces.len() || markers.is_for_podium {
        roles.colliders.clear();
    }
    Ok(Road {
        roles,
        scale: attempt.scale,
        width: attempt.width(),
        start,
        checkpoints,
        guides: attempt.trial.iter().flat_map(|trial| trial.guides(start)).collect(),
        middle: Middle::of(&attempt.road.raster, attempt.scale),
        materials: candidates::material_names(surface, &attempt.road.triangles),
        floor_materials: candidates::material_names(surface, &candidates::floor(surface, |_| true)),
    })
}

impl Search<'_> {
    fn scale_for(&self, road: &Candidate, width: f32) -> f32 {
        let (low, high) = self.surface.bounds(&road.triangles);
        let reach = (-low).max(high).max_element();
        self.options.scale.unwrap_or_else(|| scale::choose(width, reach, self.markers))
    }

    /// The model's own, if it is meant for Podium and is on the road.
    fn given_start(&self, finder: &Finder, scale: f32) -> Option<Pose> {
        let marker = self.markers.start.as_ref().filter(|_| self.markers.is_for_podium)?;
        let start = Pose { position: marker.place(scale), ..marker.pose };
        finder
            .gate_at(start.position, start.forward())
            .map(|_| start::along_the_road(finder, start))
    }

    fn attempt<'a>(
        &self,
        road: &'a Candidate,
        mut roles: Vec<Role>,
        scale: f32,
    ) -> Option<Attempt<'a>> {
        for (role, triangle) in roles.iter_mut().zip(&self.surface.triangles) {
            if triangle.is_floor && self.surface.scene.materials[triangle.material].is_always_road {
                *role = Role::Road;
            }
        }
        let ground = trial::ground(&self.surface, &roles, scale)?;
        let mut finder = Finder::on(&ground, &[]);
        let starts = match self.given_start(&finder, scale) {
            Some(start) => vec![start],
            None => start::for_trials(&finder, &road.raster, scale),
        };
        let trial = Trial::best(&mut finder, &starts, &Middle::of(&road.raster, scale));
        let trial = trial.filter(|trial| road.is_named || trial.coverage > MIN_COVERAGE);
        Some(Attempt { road, roles, scale, ground, trial })
    }

    /// The first, if none has a lap.
    fn best<'a>(&self, roads: &'a [Candidate]) -> Option<Attempt<'a>> {
        let mut best = None::<Attempt>;
        for road in roads {
            let (scale, mut last) = (self.scale_for(road, road.raster.width), Vec::new());
            for leeway in [Leeway::None, Leeway::MoreRoad, Leeway::NoObstacles] {
                let roles =
                    surroundings::roles(&self.surface, road, leeway, !self.markers.is_for_podium);
                if roles == std::mem::replace(&mut last, roles.clone()) {
                    continue;
                }
                let own = self.attempt(road, roles, scale);
                // With less called road, the same lap passes more of it, and is no better for that.
                if own.as_ref().zip(best.as_ref()).is_some_and(|(own, best)| {
                    !std::ptr::eq(road, best.road) && own.has_the_lap_of(best)
                }) {
                    return best;
                }
                let is_better = |own: &Attempt| {
                    best.as_ref().is_none_or(|best| own.coverage() > best.coverage() + MIN_GAIN)
                };
                best = own.filter(is_better).or(best);
                if best.as_ref().is_some_and(|best| best.coverage() >= WHOLE_ROAD) {
                    return best;
                }
            }
            if best.as_ref().is_some_and(|best| best.road.is_named && best.trial.is_some()) {
                break;
            }
        }
        best
    }

    /// A lap measures the road better than the raster did.
    fn refined<'a>(&self, first: Attempt<'a>) -> Attempt<'a> {
        let scale = self.scale_for(first.road, first.width() / first.scale);
        let is_near = (0.87..1.15).contains(&(scale / first.scale)) && scale != 1.0;
        if is_near || scale == first.scale {
            return first;
        }
        let second = self.attempt(first.road, first.roles.clone(), scale);
        second.filter(|second| second.coverage() > first.coverage() - MIN_GAIN).unwrap_or(first)
    }

    /// The start, and the checkpoints after it.
    fn course(&self, attempt: &Attempt) -> Result<(Pose, Vec<Marker>), ImportError> {
        let finder = Finder::on(&attempt.ground, &[]);
        let (mut start, mut checkpoints) =
            (self.start(attempt, &finder)?, self.markers.checkpoints.clone());
        if let Some(trial) =
            attempt.trial.as_ref().filter(|_| self.given_start(&finder, attempt.scale).is_none())
        {
            checkpoints.retain(|own| finder.narrowest_gate_at(own.place(attempt.scale)).is_some());
            let (first, count) = (trial.nearest(start.position), trial.line.len());
            let along =
                |own: &Marker| (trial.nearest(own.place(attempt.scale)) + count - first) % count;
            let steps = checkpoints
                .windows(2)
                .map(|pair| (along(&pair[1]) + count - along(&pair[0])) % count);
            let votes: i32 = steps.map(|step| if 2 * step < count { 1 } else { -1 }).sum();
            // A jump may work only the way that it was tried.
            let turns =
                !trial.has_jumps && if votes == 0 { !trial.is_clockwise() } else { votes < 0 };
            checkpoints.retain(|own| {
                (MIN_CHECKPOINT_GAP..count - MIN_CHECKPOINT_GAP).contains(&along(own))
            });
            checkpoints.sort_by_cached_key(along);
            checkpoints.dedup_by(|next, last| along(next) - along(last) < MIN_CHECKPOINT_GAP);
            if turns {
                start = start::turned_round(start);
                checkpoints.reverse();
            }
        }
        let is_at_an_end =
            attempt.trial.is_none() && self.markers.start.is_none() && self.options.start.is_none();
        if self.options.flip && !is_at_an_end {
            start = start::turned_round(start);
            checkpoints.reverse();
        }
        Ok((start, checkpoints))
    }

    /// It faces the way that the lap was tried.
    fn start(&self, attempt: &Attempt, finder: &Finder) -> Result<Pose, ImportError> {
        let (scale, raster, trial) = (attempt.scale, &attempt.road.raster, attempt.trial.as_ref());
        let near = |place: Vec3| {
            let Some(trial) = trial else {
                return finder
                    .narrowest_gate_at(place)
                    .map(|gate| Pose::facing(gate.centre, gate.way, Vec3::Y));
            };
            let is_near =
                |own: &Pose| (own.position - place).with_y(0.0).length() < NEAR_ROAD * trial.width;
            trial
                .start_at(finder, place)
                .or_else(|| trial.start_beside(finder, place).filter(is_near))
        };
        if let Some([x, y]) = self.options.start {
            let place = axes::from_file(Vec3::new(x, y, 0.0));
            let apart = |point: &Vec3| (*point - place).with_y(0.0).length().to_bits();
            let height = raster
                .height_at(place, f32::INFINITY)
                .or_else(|| Some(raster.middle().into_iter().min_by_key(apart)?.y));
            let start = height.and_then(|height| near(place.with_y(height) * scale + Vec3::Y));
            return start.ok_or_else(|| {
                ImportError::of_model(format!("there is no road at the start, {x},{y}"))
            });
        }
        let marked = self.markers.start.as_ref();
        let given = self.given_start(finder, scale).or_else(|| near(marked?.place(scale)));
        if let Some(marker) = marked.filter(|_| self.markers.is_for_podium) {
            return given.ok_or_else(|| marker.fault("there is no road under the start"));
        }
        let found = || match trial {
            Some(trial) => trial.start_on_a_straight(finder),
            None => start::at_an_end(finder, raster, scale, self.options.flip),
        };
        given.or_else(found).ok_or_else(|| ImportError::of_model(NO_ROAD))
    }
}
