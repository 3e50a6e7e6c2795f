//! What moves: machinery, the wrong-way sign and the advertisements.

use std::f32::consts::TAU;

use glam::{Affine3A, Mat3, Quat, Vec3};
use podium_builder::noise::ramp;
use podium_builder::shape::{Shape, UPRIGHT};
use podium_formats::animation::{
    AnimatedFace, Animation, Animations, Instance, InstanceGroup, Key, MeshPart, Pose,
    SurfaceAnimations, TextureAnimation, TextureAnimationUse, TextureAnimations, TextureFrame,
};
use podium_formats::{Fx, List};
use podium_model::axes;

use super::skins::{ADVERTS, CONCRETE, LETTERS, STEEL, STRIPED};

/// In the order of the library.
#[derive(Clone, Copy)]
pub enum AnimatedObject {
    Rotor,
    Pump,
}

pub struct Placed {
    pub machine: AnimatedObject,
    pub placement: Affine3A,
}

fn animation(
    name: &str,
    textures: &str,
    frames: i32,
    objects: Vec<Shape>,
    pose: impl Fn(usize, f32) -> (Quat, Vec3),
) -> Animation {
    let poses = (0..frames)
        .flat_map(|frame| {
            (0..objects.len()).map(move |object| (object, frame as f32 / frames as f32))
        })
        .map(|(object, share)| {
            let (rotation, position) = pose(object, share);
            Pose {
                shown: 1,
                rotation: axes::stored_matrix(Mat3::from_quat(rotation)),
                position: axes::stored_vector(position),
            }
        });
    let part = MeshPart {
        frames,
        texture_name: textures.into(),
        poses: poses.collect(),
        objects: objects.into_iter().map(|shape| shape.with_normals().object()).collect(),
        ..MeshPart::default()
    };
    Animation { name: name.into(), frames, mesh_parts: vec![part], ..Animation::default() }
}

fn rotor(textures: &str) -> Animation {
    let (mut blade, mut rotor) = (Shape::default(), Shape::default());
    blade.block(Vec3::ZERO, Vec3::new(0.6, 17.0, 3.2), CONCRETE, CONCRETE);
    blade.block(Vec3::Y * 17.0, Vec3::new(0.5, 7.0, 2.4), STRIPED, STRIPED);
    for count in 0..3 {
        rotor.add(&blade, Affine3A::from_rotation_x(count as f32 * TAU / 3.0));
    }
    animation("rotor.ani", textures, 90, vec![rotor], |_, share| {
        (Quat::from_rotation_x(share * TAU), Vec3::ZERO)
    })
}

fn pump(textures: &str) -> Animation {
    let (mut beam, mut rod) = (Shape::default(), Shape::default());
    beam.block(Vec3::NEG_Y, Vec3::new(2.0, 2.4, 28.0), STEEL, STEEL);
    beam.block(Vec3::new(0.0, -5.0, 14.0), Vec3::new(2.6, 9.0, 3.4), STRIPED, STEEL);
    beam.block(Vec3::new(0.0, -3.0, -12.0), Vec3::new(4.0, 5.0, 5.0), STEEL, STEEL);
    rod.pipe(Vec3::NEG_Y * 28.0, Vec3::ZERO, 0.35, 4, STEEL);
    animation("pump.ani", textures, 70, vec![beam, rod], |object, share| {
        let tilt = Quat::from_rotation_x(0.3 * libm::sinf(share * TAU));
        if object == 0 {
            (tilt, Vec3::ZERO)
        } else {
            (Quat::IDENTITY, (tilt * Vec3::Z * 14.0).with_z(13.8))
        }
    })
}

fn wrong_way(textures: &str) -> Animation {
    let letter = |index: usize| {
        let mut shape = Shape::default();
        shape.board(Vec3::NEG_Y * 0.45, 0.9, 0.9, LETTERS.cell(index, 4, index / 4, 2));
        shape
    };
    let sign = animation(
        Animation::WRONG_WAY,
        textures,
        60,
        (0..8).map(letter).collect(),
        |index, share| {
            let place = if index < 5 {
                Vec3::new(0.0, 0.5, index as f32 - 2.0)
            } else {
                Vec3::new(0.0, -0.5, index as f32 - 6.0)
            };
            let away = 1.0 - ramp(0.0, 0.14, share - 0.015 * index as f32);
            (Quat::from_rotation_y(3.0 * away), place + Vec3::Y * 7.0 * away)
        },
    );
    Animation { wrong_way_words: [0, sign.frames - 1], ..sign }
}

pub fn animations(machines: &[Placed], textures: &str, sectors: usize) -> Animations {
    let instance = |animation: i32, placement: Affine3A, speed: i32| Instance {
        animation,
        speed,
        position: axes::stored_vector(placement.translation.into()),
        rotation: axes::stored_matrix(placement.matrix3.into()),
        ..Instance::default()
    };
    let running = (0..)
        .zip(machines)
        .map(|(count, placed)| instance(placed.machine as i32, placed.placement, 16 + count % 9));
    let instances: Vec<_> =
        running.chain([Instance { trigger: 1, ..instance(2, Affine3A::IDENTITY, 20) }]).collect();
    let mut placed = vec![InstanceGroup::default(); sectors + 1];
    let total_instances = instances.len() as i32;
    placed[0].instances = instances;
    Animations {
        library: List(vec![rotor(textures), pump(textures), wrong_way(textures)]),
        total_instances,
        placed,
        ..Animations::default()
    }
}

/// The three advertisements in turn, on every face that is marked as animated.
pub fn adverts(sectors: &[Shape]) -> SurfaceAnimations {
    let frame = |row: usize| TextureFrame {
        page: ADVERTS.tile.page as i32,
        uv: UPRIGHT.map(|corner| ADVERTS.tile.cell(0, 1, row, 3).uv(corner)),
    };
    let faces = |sector: &Shape| -> List<AnimatedFace> {
        let quads = (0..).zip(sector.0.iter().filter(|facet| facet.corners.len() == 4));
        quads
            .filter(|(_, facet)| facet.skin.animated)
            .map(|(index, _)| AnimatedFace { looping: 1, corners: 4, index })
            .collect()
    };
    let used: List<_> =
        (0..).zip(sectors.iter().map(faces)).filter(|(_, faces)| !faces.is_empty()).collect();
    let keys = (0..3).map(|frame| Key { time: Fx::nearest(frame * 2), frame }).collect();
    let textures = TextureAnimations {
        library: List(vec![TextureAnimation {
            name: "ADVERTS".into(),
            frames: (0..3).map(frame).collect(),
            period: Fx::nearest(6),
            keys,
        }]),
        total_faces: used.iter().map(|(_, faces)| faces.len() as i32).sum(),
        uses: List(vec![TextureAnimationUse { animation: 0, sectors: used }]),
    };
    SurfaceAnimations { name: "ADVERTS".into(), textures, ..SurfaceAnimations::default() }
}
