//! What stands along the road: lamps, gantries, arches and pillars.

use glam::{Affine3A, Mat3, Vec3, Vec3Swizzles};
use podium_builder::shape::{Shape, Skin};
use podium_formats::mesh::Face;

use super::design::Design;
use super::layout::Layout;
use super::ring::{Ring, Split};
use super::site::Site;
use super::skins::{ADVERTS, BANNER, CONCRETE, PIT_SIGN, STEEL, STRIPED};
use super::terrain::STREET_LEVEL;
use super::truss::truss;

const LAMP_SPACING: f32 = 70.0;
const GANTRY_SPACING: f32 = 330.0;
pub const GANTRY_HEIGHT: f32 = 17.0;
pub const GIRDER: f32 = 4.0;
/// Road is propped up where its normal has less than this upward share.
const STEEP: f32 = 0.7;
/// Deep enough for a city's streets.
const FOUNDATION: f32 = 70.0;

/// From a frame with x along the road and z to its right.
pub fn beside(ring: &Ring, right: f32) -> Affine3A {
    Affine3A::from_mat3_translation(
        Mat3::from_cols(ring.forward, Vec3::Y, ring.forward.cross(Vec3::Y)),
        ring.at(right, 0.0),
    )
}

pub fn add_roadside(site: &mut Site, design: &Design, layout: &Layout) {
    let every = |spacing: f32| {
        (0..(layout.length / spacing) as usize)
            .map(move |count| (count, layout.ring_near(count as f32 * spacing + 30.0)))
    };
    // Nothing tall stands where another road passes over or under.
    let is_alone = |ring: &Ring| {
        layout.rings.iter().all(|other| {
            (other.centre.y - ring.centre.y).abs() < 14.0
                || other.clearance(ring.centre.xz()) > 36.0
        })
    };
    for (count, ring) in every(LAMP_SPACING)
        .filter(|(_, ring)| !ring.is_on_jump() && ring.up == Vec3::Y && is_alone(ring))
    {
        lamp(site, design, ring, if count % 2 == 0 { -1.0 } else { 1.0 });
        if design.place.is_city() {
            let mut pillar = Shape::default();
            pillar.block(
                Vec3::Y * (STREET_LEVEL - ring.centre.y),
                Vec3::new(5.0, ring.centre.y - STREET_LEVEL - 3.0, 12.0),
                CONCRETE,
                CONCRETE,
            );
            site.shape.add(&pillar, beside(ring, ring.middle()));
        }
    }
    for (count, ring) in every(GANTRY_SPACING).filter(|(_, ring)| ring.is_plain() && is_alone(ring))
    {
        let span = ring.half_width() + 4.0;
        let shape = match count % 3 {
            0 if !design.place.is_open => {
                gantry(span, Skin { animated: true, ..ADVERTS.cell(0, 1, 0, 3) }, 0.0)
            }
            _ => (design.place.arch)(span),
        };
        site.shape.add(&solid_where_open(shape, design), beside(ring, 0.0));
    }
    for ring in layout.rings.iter().filter(|ring| ring.up.y < STEEP).step_by(2) {
        prop_up(&mut site.shape, ring, layout);
    }
    let line = &layout.rings[0];
    site.shape
        .add(&gantry(line.half_width() + 4.0, BANNER, -line.middle()), beside(line, line.middle()));
    for ring in [-95.0, 95.0]
        .map(|distance| layout.ring_near(layout.straights[design.pits].middle + distance))
        .into_iter()
        .filter(|ring| ring.split == Some(Split::Pit))
    {
        let mut sign = Shape::default();
        sign.sign(Vec3::Y * 11.0, 12.0, 5.0, PIT_SIGN);
        sign.pipe(Vec3::new(0.0, 0.0, 11.0), Vec3::new(0.0, 14.0, 11.0), 0.5, 4, STEEL);
        sign.pipe(Vec3::new(0.0, 13.5, 6.0), Vec3::new(0.0, 13.5, 11.0), 0.4, 4, STEEL);
        site.shape.add(&sign, beside(ring, ring.side_line));
    }
}

/// Where a car can get at them, the faces that stand on the ground stop it.
pub fn solid_where_open(mut shape: Shape, design: &Design) -> Shape {
    let low =
        shape.0.iter_mut().filter(|facet| facet.corners.iter().any(|own| own.position.y < 3.0));
    low.filter(|_| design.place.is_open).for_each(|facet| facet.skin = facet.skin.with(Face::WALL));
    shape
}

/// A strut from steep road to the ground, which leans away from the road below.
fn prop_up(shape: &mut Shape, ring: &Ring, layout: &Layout) {
    let (right, reach) = (ring.forward.cross(Vec3::Y), ring.half_width() + 2.0);
    let (top, foot) = if ring.in_loop {
        let entry = layout.ring_near(ring.distance - 1.0);
        let side = if ring.up.dot(ring.forward) < 0.0 { -1.0 } else { 1.0 };
        let aside = reach + 2.0 + side * (2.0 * reach + 12.0);
        let ahead = (ring.centre - entry.centre).dot(ring.forward);
        (ring.at(side * reach, -1.5), entry.centre + right * aside + ring.forward * ahead)
    } else {
        let side = ring.across.y.signum();
        (ring.at(side * reach, -2.0), ring.at(-side * reach, 0.0) + right * side * 2.6 * reach)
    };
    shape.pipe(top, foot, 1.1, 6, STRIPED);
    shape.pipe(foot, foot - Vec3::Y * FOUNDATION, 1.8, 6, CONCRETE);
}

fn lamp(site: &mut Site, design: &Design, ring: &Ring, side: f32) {
    if ring.in_tunnel {
        site.lamps.push(ring.at(0.0, 10.0));
        return;
    }
    let (post, light) = (design.place.lamp_post)(side);
    let placement = beside(ring, ring.middle() + side * (ring.half_width() + 1.6));
    site.shape.add(&post, placement);
    site.lamps.push(placement.transform_point3(light));
}

pub fn frame(span: f32) -> Shape {
    let mut shape = Shape::default();
    for side in [-span, span] {
        truss(
            &mut shape,
            Vec3::new(0.0, GANTRY_HEIGHT - 7.0 * GIRDER, side),
            Vec3::Y * GIRDER,
            8,
            0.0,
        );
    }
    shape
}

fn gantry(span: f32, picture: Skin, picture_at: f32) -> Shape {
    let (mut shape, length) = (frame(span), 2.0 * span - GIRDER);
    let bays = (length / GIRDER).round();
    truss(
        &mut shape,
        Vec3::new(0.0, GANTRY_HEIGHT + GIRDER / 2.0, -length / 2.0),
        Vec3::Z * length / bays,
        bays as usize,
        0.0,
    );
    for side in [-1.0, 1.0] {
        shape.board(
            Vec3::new(side * (GIRDER / 2.0 + 0.4), GANTRY_HEIGHT - 1.5, picture_at),
            -side * 32.0,
            8.0,
            picture,
        );
    }
    shape
}
