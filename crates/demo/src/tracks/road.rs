//! The road with its walls, its tunnel and its jump.

use glam::{FloatExt, Vec2, Vec3};
use podium_builder::noise::hash;
use podium_builder::shape::{Shape, Skin};
use podium_formats::mesh::Face;

use super::design::Design;
use super::features::Feature;
use super::layout::Layout;
use super::ring::{Ring, Split};
use super::skins::{
    BEND_EDGE, BOOST, CHEQUERS, CONCRETE, CORNER_WALL, EDGE, GROUND, LAMP, LINING, MELT, NEON, PIT,
    ROAD, ROCK, SLIPPERY, STEEL, WALL,
};
use super::terrain::OFF_ROAD_FLAGS;

/// The track's supplement says what it stands for.
pub const BOOST_SURFACE: u8 = 253;
pub const WALL_HEIGHT: f32 = 3.2;
const WALL_THICKNESS: f32 = 1.4;
const VERGE: f32 = 34.0;
/// An unseen fence stands on each wall.
const FENCE_HEIGHT: f32 = 16.0;
/// Across the road, so that baked light has vertices to lie on.
const COLUMNS: usize = 4;
/// The right half of a tunnel, from the wall up: shares of the road's half width, and heights.
const VAULT: [(f32, f32); 5] =
    [(1.0, WALL_HEIGHT), (1.0, 9.0), (0.94, 10.2), (0.55, 15.0), (0.0, 16.0)];
const MOUND: [(f32, f32); 5] = [(3.4, -8.0), (2.6, 12.0), (1.9, 25.0), (1.0, 33.0), (0.0, 36.0)];

/// The stretch between two rings.
struct Span<'a> {
    shape: &'a mut Shape,
    design: &'a Design,
    number: usize,
    rings: [&'a Ring; 2],
}

pub fn lay(shape: &mut Shape, design: &Design, layout: &Layout) {
    for (number, from, to) in layout.pairs() {
        let mut span = Span { shape, design, number, rings: [from, to] };
        if from.is_lip() {
            span.chasm();
            continue;
        }
        span.surface();
        if design.place.is_open && from.up == Vec3::Y && !from.in_tunnel {
            span.verges()
        } else {
            span.walls(layout)
        }
        span.island();
        if from.in_tunnel && to.in_tunnel {
            span.tunnel();
        }
        if from.in_tunnel != to.in_tunnel {
            portal(shape, if from.in_tunnel { from } else { to });
        }
    }
    for feature in &design.features {
        if let Feature::Post { at, right, thickness } = *feature {
            let (size, skin) =
                (Vec3::new(thickness, 14.0, thickness), CORNER_WALL.with(Face::WALL));
            shape.block(layout.ring_near(at).at(right, -1.0), size, skin, CONCRETE);
        }
    }
    let line = &layout.rings[0];
    for [left, right] in [line.main, line.side] {
        let corners = [(left, -2.5), (right, -2.5), (right, 2.5), (left, 2.5)];
        shape.quad(
            corners.map(|(right, ahead)| line.at(right, 0.06) + line.forward * ahead),
            CHEQUERS,
        );
    }
}

impl Span<'_> {
    /// A face between two points of each ring. It faces up when they run from left to right, and its
    /// picture runs along the road.
    fn band(&mut self, edge: impl Fn(&Ring) -> [Vec3; 2], skin: Skin) {
        let ([a, b], [d, c]) = (edge(self.rings[0]), edge(self.rings[1]));
        self.shape.quad([a, b, c, d], skin);
    }

    /// An upright face from a low to a high point of each ring, on the left (−1) or the right of
    /// whoever sees it.
    fn side(&mut self, side: f32, edge: impl Fn(&Ring) -> [Vec3; 2], skin: Skin) {
        let [from, to] = if side < 0.0 { self.rings } else { [self.rings[1], self.rings[0]] };
        let ([a, d], [b, c]) = (edge(from), edge(to));
        self.shape.quad([a, b, c, d], skin);
    }

    fn surface(&mut self) {
        let ring = self.rings[0];
        let rows = if self.design.stride < 20.0 { 2 } else { 1 };
        let slippery = SLIPPERY.with(Face::CHROME | 3 << Face::SURFACE_SHIFT);
        let is_level = self
            .rings
            .iter()
            .all(|own| own.across.y.abs() < 0.002 && (own.centre.y - ring.centre.y).abs() < 0.01);
        let main = match ring.slippery {
            true => slippery,
            false if self.design.place.is_city() => {
                Skin { mirrors: is_level, ..ROAD.with(Face::CHROME) }
            }
            false => ROAD.with(u32::from(self.design.place.surface) << Face::SURFACE_SHIFT),
        };
        let second = match ring.split.or(self.rings[1].split) {
            Some(Split::Pit) => PIT,
            Some(Split::Shortcut) if ring.side[0] > ring.main[1] && !self.design.place.is_open => {
                slippery
            }
            _ => main,
        };
        let row = self.number + 1;
        let is_riser =
            !self.rings[1].in_loop && (self.rings[1].distance - ring.distance).abs() < 0.1;
        let main =
            if is_riser { CORNER_WALL.with(ring.riser_flags) } else { main.with(Face::ROAD) };
        let boost = BOOST.with(Face::ROAD | u32::from(BOOST_SURFACE) << Face::SURFACE_SHIFT);
        for column in 0..COLUMNS {
            let part = move |ring: &Ring, [left, right]: [f32; 2]| {
                [column, column + 1]
                    .map(|edge| ring.at(left.lerp(right, edge as f32 / COLUMNS as f32), 0.0))
            };
            let is_boost = self.rings.iter().all(|ring| ring.has_boost) && (1..3).contains(&column);
            let skin = match is_boost {
                true => boost.cell(column - 1, 2, 0, 1),
                false => main.cell(column, COLUMNS, row, rows),
            };
            self.band(|ring| part(ring, ring.main), skin);
            self.band(
                |ring| part(ring, ring.side),
                second.with(Face::ROAD).cell(column, COLUMNS, row, rows),
            );
        }
    }

    fn solid(&self, skin: Skin) -> Skin {
        skin.with(Face::WALL | if self.design.conventions.walls_are_road { Face::ROAD } else { 0 })
    }

    /// They slope down into the land.
    fn verges(&mut self) {
        let ground = GROUND.with(OFF_ROAD_FLAGS).cell(0, 2, self.number, 4);
        for side in [-1.0, 1.0] {
            // On the inside of a tight bend, a wider one would fold over.
            let at = move |ring: &Ring, share: f32| {
                let room = 0.5 / (ring.curvature * side).max(1e-3) - ring.half_width();
                let out = share * room.clamp(8.0, VERGE);
                ring.at(ring.middle() + side * (ring.half_width() + out), -0.22 * out)
            };
            self.side(side, |ring| [at(ring, 0.0), at(ring, 1.0)], ground);
        }
    }

    fn walls(&mut self, layout: &Layout) {
        let is_city = self.design.place.is_city();
        let depth = if is_city || self.rings.iter().any(|ring| ring.up != Vec3::Y) {
            -3.0
        } else if self.rings[0].is_on_jump() {
            -34.0
        } else if self.design.place.lake.is_some() && layout.is_alone(self.rings[0], 30.0) {
            (layout.lake_level - self.rings[0].centre.y - 4.0).min(-12.0)
        } else {
            -12.0
        };
        let is_bare = self.rings.iter().any(|ring| ring.in_tunnel || ring.up != Vec3::Y);
        for side in [-1.0, 1.0] {
            let at = move |ring: &Ring, out: f32, up: f32| {
                ring.at(ring.middle() + side * (ring.half_width() + out), up)
            };
            let is_outside_of_bend = self.rings[0].curvature * side < -0.003;
            let wall = |ring: &Ring| [at(ring, 0.0, 0.0), at(ring, 0.0, WALL_HEIGHT)];
            let solid = self.solid(if is_outside_of_bend { CORNER_WALL } else { WALL });
            self.side(
                side,
                wall,
                Skin { flags: solid.flags & !if is_bare { 0 } else { Face::VISIBLE }, ..solid },
            );
            self.side(
                side,
                |ring| [at(ring, 0.0, WALL_HEIGHT), at(ring, 0.0, FENCE_HEIGHT)],
                Skin { flags: Face::WALL, ..WALL },
            );
            let top = if is_bare { WALL_HEIGHT } else { 0.0 };
            if !is_bare {
                self.side(
                    side,
                    wall,
                    Skin { glows: is_city, ..if is_outside_of_bend { BEND_EDGE } else { EDGE } },
                );
            }
            if is_city {
                self.side(
                    side,
                    |ring| [at(ring, 0.0, WALL_HEIGHT - 0.4), at(ring, 0.1, WALL_HEIGHT)],
                    NEON,
                );
            }
            self.side(
                side,
                |ring| [at(ring, 0.0, top), at(ring, WALL_THICKNESS, top + 0.1)],
                CONCRETE,
            );
            self.side(
                -side,
                |ring| [at(ring, WALL_THICKNESS, depth), at(ring, WALL_THICKNESS, top + 0.1)],
                CONCRETE,
            );
        }
        self.band(
            |ring| {
                [
                    ring.at(ring.side[1] + WALL_THICKNESS, depth),
                    ring.at(ring.main[0] - WALL_THICKNESS, depth),
                ]
            },
            STEEL,
        );
    }

    fn island(&mut self) {
        if self.rings.iter().all(|ring| ring.side[0] == ring.main[1]) {
            return;
        }
        if self.design.place.is_open {
            let ground = GROUND.with(OFF_ROAD_FLAGS).cell(0, 2, self.number, 4);
            return self.band(
                |ring| [ring.main[1], ring.side[0]].map(|right| ring.at(right, 0.0)),
                ground,
            );
        }
        let is_nose = self.rings.iter().any(|ring| ring.side[0] - ring.main[1] < 2.4);
        let wall = self.solid(if is_nose { CORNER_WALL } else { WALL });
        self.side(1.0, |ring| [0.0, WALL_HEIGHT].map(|up| ring.at(ring.main[1], up)), wall);
        self.side(-1.0, |ring| [0.0, WALL_HEIGHT].map(|up| ring.at(ring.side[0], up)), wall);
        let top = if matches!(self.rings[0].split, Some(Split::Fork | Split::Shortcut)) {
            GROUND.cell(0, 2, self.number, 4)
        } else {
            CONCRETE
        };
        self.band(
            |ring| [ring.main[1], ring.side[0]].map(|right| ring.at(right, WALL_HEIGHT)),
            top.with(Face::ROAD),
        );
    }

    fn tunnel(&mut self) {
        for side in [-1.0, 1.0] {
            for tier in 0..VAULT.len() - 1 {
                let lining = if tier == 1 && self.number.is_multiple_of(2) { LAMP } else { LINING };
                self.side(
                    side,
                    |ring| [vault(ring, side, tier), vault(ring, side, tier + 1)],
                    lining.with(Face::WALL),
                );
                let rock = ROCK.cell(self.number, 8, 3 - tier, 8);
                self.side(
                    -side,
                    |ring| [mound(ring, side, tier), mound(ring, side, tier + 1)],
                    rock,
                );
            }
        }
    }

    fn chasm(&mut self) {
        let [from, to] = self.rings;
        for (ring, side) in [(from, 1.0), (to, -1.0)] {
            let corners = |low: f32, high: f32| {
                [(1.0, low), (-1.0, low), (-1.0, high), (1.0, high)].map(|(right, up)| {
                    ring.at(side * right * (ring.half_width() + WALL_THICKNESS), up)
                })
            };
            self.shape.quad(corners(-2.5, 0.0), CORNER_WALL);
            self.shape.quad(
                corners(if self.design.place.is_city() { -3.0 } else { -34.0 }, -2.5),
                CONCRETE,
            );
        }
        for (column, row) in
            (-2..2).flat_map(|column| (-1..1).map(move |row| (column as f32, row as f32)))
        {
            let corner = |step: Vec2| {
                from.at((column + step.x) * 40.0, -17.0)
                    + from.forward * (self.design.leap.half_gap + (row + step.y) * 40.0)
            };
            self.shape.quad([Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(corner), MELT);
        }
    }
}

fn vault(ring: &Ring, side: f32, tier: usize) -> Vec3 {
    ring.at(side * VAULT[tier].0 * ring.half_width(), VAULT[tier].1)
}

fn mound(ring: &Ring, side: f32, tier: usize) -> Vec3 {
    let (out, up) = MOUND[tier];
    ring.at(
        side * out * ring.half_width(),
        up + 5.0 * hash(ring.distance as i32, (side * out * 9.0) as i32, 1),
    )
}

/// Closes the gap between the vault and the mound.
fn portal(shape: &mut Shape, ring: &Ring) {
    for side in [-1.0, 1.0] {
        let inner: Vec<_> = (0..VAULT.len()).map(|tier| vault(ring, side, tier)).collect();
        let frame: Vec<_> =
            inner.iter().map(|point| *point + (*point - ring.centre).normalize() * 2.5).collect();
        shape.strip(&inner, &frame, |_| CORNER_WALL.with(Face::TWO_SIDED));
        for tier in 0..VAULT.len() - 1 {
            let points = [
                frame[tier],
                frame[tier + 1],
                mound(ring, side, tier + 1),
                mound(ring, side, tier),
            ];
            let uv = points.map(|point| {
                Vec2::new(
                    (point - ring.centre).with_y(0.0).length() / 80.0,
                    0.6 - (point.y - ring.centre.y) / 110.0,
                )
            });
            shape.mapped_quad(points, uv, ROCK.with(Face::TWO_SIDED));
        }
        let foot = ring.at(side * ring.half_width(), -8.0);
        shape.quad(
            [foot, mound(ring, side, 0), frame[0], inner[0]],
            ROCK.cell(0, 2, 2, 6).with(Face::TWO_SIDED),
        );
    }
}
