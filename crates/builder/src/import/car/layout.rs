//! Picking the car out of a model, and standing it in a car's own frame.

use std::collections::HashSet;

use glam::{Affine3A, Quat, Vec3};

use super::options::{CarOptions, Front};
use super::pieces::{self, Piece, bounds};
use super::side_view::{median, undersides};
use super::wheels::{self, Wheel};
use super::{arches, front, moulded, resting};
use crate::import::ImportError;
use crate::import::scene::{Scene, Triangle};

/// In track units: the usual length, and the greatest width that the drivers leave room for.
const LENGTH: f32 = 6.8;
const MAX_WIDTH: f32 = 4.0;
/// In lengths, for a body with no wheels.
const WIDTHS: std::ops::Range<f32> = 0.25..0.75;
const HEIGHTS: std::ops::Range<f32> = 0.12..0.7;
const MAX_CLEARANCE: f32 = 0.15;
/// With something so many times its size beside it, a car is only scenery.
const MAX_SURROUNDINGS: f32 = 6.0;
/// How many of the other cars' names a message gives.
const MAX_NAMED: usize = 5;

/// What a model has for wheels. In all but the first case it gets plain ones.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum WheelSource {
    Pieces,
    /// They are one piece with its body.
    Moulded,
    None,
}

/// A car with its nose at +X, standing on Y = 0 with the middle of its wheels at the origin.
pub(super) struct Layout {
    pub pieces: Vec<Piece>,
    /// Front right, rear right, front left, rear left.
    pub wheels: [Wheel; 4],
    pub source: WheelSource,
    /// From the model's frame.
    pub placement: Affine3A,
    pub scale: f32,
    pub front: Front,
    /// Whether the model holds nothing much larger, as a track with a parked car does.
    pub is_the_subject: bool,
    pub notes: Vec<String>,
}

fn name_of(scene: &Scene, pieces: &[Piece]) -> String {
    let largest = pieces.iter().max_by(|a, b| a.size().total_cmp(&b.size()));
    let holds_all =
        |&outer: &usize| pieces.iter().all(|own| scene.lineage(own.object).any(|own| own == outer));
    let object = largest.map(|own| scene.lineage(own.object).find(holds_all).unwrap_or(own.object));
    object.map(|own| scene.objects[own].name.clone()).unwrap_or_default()
}

fn objects(scene: &Scene, node: Option<&str>) -> Result<Vec<usize>, ImportError> {
    let all = 0..scene.objects.len();
    let Some(node) = node else { return Ok(all.collect()) };
    let root = scene.objects.iter().position(|own| own.name.eq_ignore_ascii_case(node));
    let root = root.ok_or_else(|| {
        let tops =
            scene.objects.iter().filter(|own| own.parent.is_none()).map(|own| own.name.as_str());
        let tops = Vec::from_iter(tops.take(40)).join(", ");
        ImportError::of_model(format!(
            "it has no object named {node:?}. Its outermost ones are: {tops}"
        ))
    })?;
    Ok(all.filter(|&own| scene.lineage(own).any(|outer| outer == root)).collect())
}

/// The pieces are split further if the wheels are welded to the body.
fn with_wheels(pieces: &[Piece]) -> Option<(Vec<Piece>, [Wheel; 4])> {
    let (mut pieces, wheels) =
        wheels::find(pieces).map(|found| (pieces.to_vec(), found)).or_else(|| {
            let finer = Vec::from_iter(pieces.iter().flat_map(|own| own.split(true)));
            wheels::find(&finer).map(|found| (finer, found))
        })?;
    pieces.retain(|own| !wheels[0].stands_on(own));
    Some((pieces, wheels))
}

/// Of a body with no wheels: why it is no car.
fn fault_of_body(pieces: &[Piece]) -> Option<ImportError> {
    let (low, high) = bounds(pieces);
    let size = high - low;
    let (length, width, across) =
        if size.x > size.z { (size.x, size.z, Vec3::Z) } else { (size.z, size.x, Vec3::X) };
    let cell = |point: Vec3| ((point - low.midpoint(high)) * 24.0 / length).round().as_ivec3();
    let cells: HashSet<_> = pieces.iter().flat_map(Piece::points).map(cell).collect();
    let mirrored = cells
        .iter()
        .filter(|own| cells.contains(&own.as_vec3().reflect(across).as_ivec3()))
        .count();
    let has_shape = WIDTHS.contains(&(width / length)) && HEIGHTS.contains(&(size.y / length));
    let why = match (has_shape, 10 * mirrored >= 7 * cells.len()) {
        (false, _) => format!("it is {length:.2} long, {width:.2} wide and {:.2} high", size.y),
        (_, false) => "its two sides are not alike".into(),
        _ => return None,
    };
    Some(no_car(&why))
}

fn no_car(why: &str) -> ImportError {
    ImportError::of_model(format!(
        "this is no car: it has no four wheels, and {why}. A car stands upright, with Y up"
    ))
}

impl Layout {
    pub fn find(scene: &Scene, options: &CarOptions) -> Result<Self, ImportError> {
        let all = Piece::all(scene, objects(scene, options.node.as_deref())?.into_iter());
        let largest = all.iter().map(Piece::size).reduce(f32::max);
        let largest = largest.ok_or_else(|| ImportError::of_model("it has no faces"))?;
        let (things, mut notes) = (pieces::things(all), Vec::new());
        let mut cars = things.iter().filter_map(|own| with_wheels(own));
        let whole = things.concat();
        let mut placement = Affine3A::IDENTITY;
        let settled = || {
            let turn = Affine3A::from_quat(resting::settling(&whole));
            let level = Vec::from_iter(whole.iter().map(|own| own.moved(turn)));
            with_wheels(&level).inspect(|_| placement = turn)
        };
        let (pieces, wheels) = match cars.next().or_else(|| with_wheels(&whole)).or_else(settled) {
            Some((pieces, wheels)) => (pieces, Some(wheels)),
            None => (whole, None),
        };
        let others = Vec::from_iter(cars.map(|own| name_of(scene, &own.0)));
        if !others.is_empty() {
            notes.push(format!(
                "it holds {} cars, and {} was taken. --node picks another, such as {}",
                others.len() + 1,
                name_of(scene, &pieces),
                others[..others.len().min(MAX_NAMED)].join(", ")
            ));
        }
        if let Some(fault) = wheels.is_none().then(|| fault_of_body(&pieces)).flatten() {
            return Err(fault);
        }
        let (low, high) = bounds(&pieces);
        let is_the_subject = largest < MAX_SURROUNDINGS * low.distance(high);
        let (scale, front) = (1.0, Front::PlusX);
        let by_box = if high.x - low.x > high.z - low.z { Vec3::X } else { Vec3::Z };
        let way = wheels.map_or(by_box, |[a, b, c, d]| {
            (a.centre + b.centre - c.centre - d.centre).with_y(0.0).normalize()
        });
        let source = wheels.map_or(WheelSource::None, |_| WheelSource::Pieces);
        let wheels = wheels
            .unwrap_or([Wheel { centre: Vec3::ZERO, axle: Vec3::Z, radius: 0.0, width: 0.0 }; 4]);
        let mut layout =
            Self { pieces, wheels, source, placement, scale, front, is_the_subject, notes };
        layout.turn(scene, way, options.front)?;
        layout.stand(options.scale);
        Ok(layout)
    }

    fn apply(&mut self, rotation: Quat, scale: f32, shift: Vec3) {
        let change = Affine3A::from_scale_rotation_translation(Vec3::splat(scale), rotation, shift);
        self.pieces = self.pieces.iter().map(|own| own.moved(change)).collect();
        self.wheels = self.wheels.map(|own| Wheel {
            centre: change.transform_point3(own.centre),
            axle: rotation * own.axle,
            radius: own.radius * scale,
            width: own.width * scale,
        });
        (self.placement, self.scale) = (change * self.placement, self.scale * scale);
    }

    fn place_plain_wheels(&mut self) -> Result<(), ImportError> {
        if wheels::has_one_in_line(&self.pieces) {
            return Err(no_car("it stands on one in its middle, as a bike does"));
        }
        if let Some(wheels) = moulded::find(&self.pieces) {
            (self.wheels, self.source) = (wheels, WheelSource::Moulded);
            let left = |own: &Triangle| {
                let holds = |wheel: &Wheel| own.corners.iter().all(|at| wheel.covers(at.position));
                (!wheels.iter().any(holds)).then_some(*own)
            };
            self.pieces = Vec::from_iter(self.pieces.iter().filter_map(|own| own.changed(left)));
            let note = "its wheels are one piece with its body, so plain ones take their place";
            self.notes.push(note.into());
            return Ok(());
        }
        let (low, high) = bounds(&self.pieces);
        if median(undersides(&self.pieces)) > MAX_CLEARANCE * (high.x - low.x) {
            return Err(no_car("what it stands on is not round"));
        }
        let has_arches;
        (self.wheels, has_arches) = arches::wheels_for(&self.pieces);
        let place = if has_arches { "in its arches" } else { "at the usual places" };
        self.notes.push(format!("it has no wheels, so plain ones were put {place}"));
        Ok(())
    }

    /// `way` is along the car, towards either end.
    fn turn(
        &mut self,
        scene: &Scene,
        mut way: Vec3,
        wanted: Option<Front>,
    ) -> Result<(), ImportError> {
        self.apply(Quat::from_rotation_y(libm::atan2f(way.z, way.x)), 1.0, Vec3::ZERO);
        if self.source == WheelSource::None {
            self.place_plain_wheels()?;
        }
        let evidence = match wanted.map(|own| (own, own.direction().dot(way))) {
            Some((own, along)) if along.abs() < 0.5 => {
                let axis = Front::nearest(way).to_string().split_off(1);
                return Err(ImportError::of_model(format!(
                    "its front cannot be at {own}, because it lies along {axis}"
                )));
            }
            Some((_, along)) => along,
            None => front::evidence(scene, &self.pieces, &self.wheels),
        };
        if evidence < 0.0 {
            self.apply(Quat::from_xyzw(0.0, 1.0, 0.0, 0.0), 1.0, Vec3::ZERO);
            way = -way;
        }
        self.front = Front::nearest(way);
        if evidence.abs() < front::SURE {
            self.notes.push(format!(
                "its two ends look alike, so {} is a guess at its front. --front names it",
                self.front
            ));
        }
        Ok(())
    }

    /// Seen from above.
    pub fn put_origin_at(&mut self, point: Vec3) {
        self.apply(Quat::IDENTITY, 1.0, -point.with_y(0.0));
    }

    fn stand(&mut self, scale: Option<f32>) {
        let (low, high) = bounds(&self.pieces);
        let scale = scale.unwrap_or((LENGTH / (high.x - low.x)).min(MAX_WIDTH / (high.z - low.z)));
        let middle =
            self.wheels.iter().map(|own| own.centre - Vec3::Y * own.radius).sum::<Vec3>() / 4.0;
        self.apply(Quat::IDENTITY, scale, -middle * scale);
        self.wheels.sort_by_key(|own| (own.centre.z < 0.0, own.centre.x < 0.0));
    }
}
