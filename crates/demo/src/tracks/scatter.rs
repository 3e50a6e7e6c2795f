//! Finds places for landmarks beside the road.

use fastrand::Rng;
use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles};
use podium_model::Powers;

use super::design::Design;
use super::landmarks::{FOOT, Landmark};
use super::layout::Layout;
use super::machines::Placed;
use super::roadside::solid_where_open;
use super::site::Site;
use super::terrain;

const TRIES: usize = 520;

pub fn landmarks(site: &mut Site, design: &Design, layout: &Layout, random: &mut Rng) {
    let mut taken: Vec<(Vec2, f32)> = Vec::new();
    for _ in 0..TRIES {
        let Landmark { shape, radius, machine } =
            design.place.landmarks[random.usize(..design.place.landmarks.len())](random);
        let (ring, side) = (
            &layout.rings[random.usize(..layout.rings.len())],
            if random.bool() { 1.0 } else { -1.0 },
        );
        let point = ring
            .at(
                ring.middle()
                    + side * (ring.half_width() + radius + 8.0 + 210.0 * random.f32().squared()),
                0.0,
            )
            .xz();
        let by_tunnel =
            layout.rings.iter().any(|ring| ring.in_tunnel && ring.clearance(point) < radius + 45.0);
        if by_tunnel
            || layout.clearance(point) < radius + 7.0
            || taken.iter().any(|(other, room)| other.distance(point) < radius + room)
        {
            continue;
        }
        let heights = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
            .map(|way| terrain::height(design, layout, point + way * radius).0);
        let (lowest, highest) = (
            heights.into_iter().fold(f32::MAX, f32::min),
            heights.into_iter().fold(f32::MIN, f32::max),
        );
        if highest - lowest > -FOOT {
            continue;
        }
        taken.push((
            point,
            radius + if design.place.is_city() || design.place.is_open { 2.0 } else { 22.0 },
        ));
        let away = ring.forward.cross(Vec3::Y) * side;
        let placement = Affine3A::from_rotation_translation(
            Quat::from_rotation_y(-away.xz().to_angle()),
            Vec3::new(point.x, lowest + 1.0, point.y),
        );
        site.shape.add(&solid_where_open(shape, design), placement);
        site.machines.extend(machine.map(|(machine, at)| Placed {
            machine,
            placement: placement * Affine3A::from_translation(at),
        }));
    }
}
