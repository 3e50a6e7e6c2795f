//! Finding four wheels by their shape and their places. Their names and pivots may be anything.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};

use super::pieces::{Piece, bounds};

/// How many directions of an axle are tried.
const DIRECTIONS: usize = 60;
/// A wheel's furthest point is within this many radii of its axle. A box's is at 1.41.
const ROUND: f32 = 1.2;
/// Only the largest so many round pieces are matched up.
const MAX_DISCS: usize = 48;

/// An upright cylinder.
#[derive(Debug, Clone, Copy)]
pub(super) struct Wheel {
    pub centre: Vec3,
    /// Level, and of length 1.
    pub axle: Vec3,
    pub radius: f32,
    pub width: f32,
}

fn span(values: impl Iterator<Item = f32>) -> [f32; 2] {
    values.fold([f32::MAX, f32::MIN], |[low, high], own| [low.min(own), high.max(own)])
}

impl Wheel {
    /// With how much wider than high it is, or the other way round.
    fn about(piece: &Piece, axle: Vec3) -> (Self, f32) {
        let along = axle.cross(Vec3::Y);
        let [across, lengthwise] =
            [axle, along].map(|way| span(piece.points().map(|own| own.dot(way))));
        let sizes = Vec2::new(lengthwise[1] - lengthwise[0], piece.high.y - piece.low.y);
        let centre = axle * across[0].midpoint(across[1])
            + along * lengthwise[0].midpoint(lengthwise[1])
            + Vec3::Y * piece.low.y.midpoint(piece.high.y);
        let wheel = Self { centre, axle, radius: sizes.y / 2.0, width: across[1] - across[0] };
        (wheel, sizes.max_element() / sizes.min_element())
    }

    fn radial(&self, point: Vec3) -> f32 {
        (point - self.centre).reject_from_normalized(self.axle).length()
    }

    /// `None` for a piece that is not round.
    fn of(piece: &Piece) -> Option<Self> {
        let size = piece.high - piece.low;
        if piece.triangles.len() < 8
            || size.x.max(size.z) > 2.0 * size.y
            || size.x.max(size.z) < 0.55 * size.y
        {
            return None;
        }
        // A front wheel may be modelled turned, and a car may stand at any angle.
        let fits = (0..DIRECTIONS).filter_map(|step| {
            let way = Vec2::from_angle(step as f32 * PI / DIRECTIONS as f32);
            let (wheel, aspect) = Self::about(piece, Vec3::new(way.x, 0.0, way.y));
            let reach =
                piece.points().map(|own| wheel.radial(own)).fold(0.0, f32::max) / wheel.radius;
            let is_wheel = aspect < 1.2 && reach < ROUND && wheel.width < 3.0 * wheel.radius;
            is_wheel.then_some((wheel, reach + wheel.width / wheel.radius))
        });
        fits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(wheel, _)| wheel)
    }

    /// Whether a piece turns with it, as a rim or a nut does.
    pub fn holds(&self, piece: &Piece) -> bool {
        let is_inside = |point: Vec3| {
            self.radial(point) < (ROUND + 0.02) * self.radius
                && (point - self.centre).dot(self.axle).abs() < self.width / 2.0 + 0.6 * self.radius
        };
        let off_axle = self.radial(piece.low.midpoint(piece.high));
        // A mudguard lies round it, and no part of a wheel lies wholly at its rim.
        piece.points().all(is_inside) && off_axle < 0.75 * self.radius
    }

    /// Whether a point is inside it, or hardly outside its tread.
    pub fn covers(&self, point: Vec3) -> bool {
        self.radial(point) < ROUND * self.radius
            && (point - self.centre).dot(self.axle).abs() <= self.width / 2.0
    }

    /// Whether a piece is a plinth or a painted shadow, into which it may have sunk a little.
    pub fn stands_on(&self, piece: &Piece) -> bool {
        let top = if piece.low.y <= self.bottom() { self.radius } else { 0.2 * self.radius };
        piece.high.y < self.bottom() + top && piece.size() > 4.0 * self.radius
    }

    fn bottom(&self) -> f32 {
        self.centre.y - self.radius
    }
}

/// Two wheels, of which the second lies `across` from the first.
#[derive(Clone, Copy)]
struct Axle {
    wheels: [Wheel; 2],
    across: Vec3,
}

impl Axle {
    fn of(a: Wheel, b: Wheel) -> Option<Self> {
        let (across, track) = (b.centre - a.centre).normalize_and_length();
        let is_pair = (a.radius / b.radius - 1.0).abs() < 0.1
            && (a.centre.y - b.centre.y).abs() < 0.2 * a.radius
            && (1.2 * a.radius.max(a.width)..14.0 * a.radius).contains(&track)
            && [a, b].iter().all(|own| own.axle.dot(across).abs() > 0.75);
        is_pair.then_some(Self { wheels: [a, b], across })
    }

    fn middle(&self) -> Vec3 {
        self.wheels[0].centre.midpoint(self.wheels[1].centre)
    }

    /// Greater for larger wheels that are further apart. `None` if the two are not of one car.
    fn with(&self, other: &Self) -> Option<f32> {
        let ([a, _], [b, _]) = (self.wheels, other.wheels);
        let (apart, radius) =
            ((other.middle() - self.middle()).with_y(0.0), a.radius.min(b.radius));
        let tracks = [self, other].map(|own| own.wheels[0].centre.distance(own.wheels[1].centre));
        let is_car = self.across.dot(other.across).abs() > 0.98
            && apart.dot(self.across).abs() < 0.4 * radius
            && apart.length() > a.radius + b.radius
            && (a.bottom() - b.bottom()).abs() < 0.5 * radius
            && a.radius.max(b.radius) < 2.5 * radius;
        is_car.then(|| radius * radius * (apart.length() + 0.5 * (tracks[0] + tracks[1])))
    }
}

/// The round pieces that it stands on.
fn discs(pieces: &[Piece]) -> impl Iterator<Item = Wheel> {
    let (low, high) = bounds(pieces);
    // Wheels are neither specks nor the whole of it.
    let may_be = move |own: &&Piece| {
        let height = own.high.y - own.low.y;
        own.low.y < low.y + 0.6 * height && (0.04..0.5).contains(&(height / low.distance(high)))
    };
    pieces.iter().filter(may_be).filter_map(Wheel::of)
}

/// Whether what lies along X has one under its middle line, as a bike has.
pub(super) fn has_one_in_line(pieces: &[Piece]) -> bool {
    let (low, high) = bounds(pieces);
    discs(pieces).any(|own| {
        let (aside, lift) = (own.centre.z - low.z.midpoint(high.z), own.bottom() - low.y);
        own.axle.z.abs() > 0.9 && aside.abs().max(lift) < 0.2 * own.radius
    })
}

/// Two on one axle, and then two on the other.
pub(super) fn find(pieces: &[Piece]) -> Option<[Wheel; 4]> {
    let mut discs = Vec::from_iter(discs(pieces));
    discs.sort_by(|a, b| b.radius.total_cmp(&a.radius));
    discs.truncate(MAX_DISCS);
    let pairs = discs
        .iter()
        .enumerate()
        .flat_map(|(at, &a)| discs[..at].iter().filter_map(move |&b| Axle::of(a, b)));
    let axles = Vec::from_iter(pairs);
    let cars = axles
        .iter()
        .enumerate()
        .flat_map(|(at, a)| axles[..at].iter().filter_map(move |b| Some((a, b, a.with(b)?))));
    let (a, b, _) = cars.max_by(|a, b| a.2.total_cmp(&b.2))?;
    Some([a.wheels[0], a.wheels[1], b.wheels[0], b.wheels[1]])
}
