//! A track's moving objects as `AnimationClip`s, and its changing faces as flipbooks.

use std::f32::consts::FRAC_PI_2;

use bevy::animation::{AnimatedBy, AnimationTargetId, animated_field};
use bevy::prelude::*;
use podium_formats::Fx;
use podium_formats::animation::{Animation, Animations, Key, MeshPart};
use podium_formats::track::World as Stored;
use podium_model::axes;
use podium_model::guesses::{self, ANIMATION_FRAMES_PER_SECOND};
use podium_model::polygon::{self, Paint, Polygon};

use crate::Label;
use crate::geometry::Geometry;
use crate::looks::{Look, Looks, Pages};

/// A flipbook with more frames shows only these.
const MAX_FRAMES: usize = 256;

/// An instance of an animation, numbered as beacons' events count them. It has an `AnimationPlayer`.
#[derive(Component, Reflect, Clone, Copy)]
#[reflect(Component)]
pub struct AnimatedObject(pub usize);

/// Shows one of its children at a time.
#[derive(Component, Reflect, Clone)]
#[reflect(Component)]
pub struct Flipbook {
    period: f32,
    /// From which second on which child shows.
    keys: Vec<(f32, usize)>,
}

impl Flipbook {
    /// The number of the child that shows at a time.
    pub fn frame_at(&self, seconds: f32) -> usize {
        let time = seconds % self.period;
        self.keys.iter().rfind(|key| key.0 <= time).or(self.keys.last()).map_or(0, |key| key.1)
    }

    fn spawn(world: &mut World, parent: Entity, period: Fx, keys: &[Key], frames: Vec<Look>) {
        let keys = keys
            .iter()
            .map(|key| (key.time.to_f32(), key.frame as usize % frames.len().max(1)))
            .collect();
        let book = world
            .spawn((
                Self { period: period.to_f32().max(0.01), keys },
                Transform::default(),
                Visibility::default(),
                ChildOf(parent),
            ))
            .id();
        for frame in frames.iter() {
            frame.spawn(world, (Visibility::Hidden, ChildOf(book)));
        }
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, turn_pages);
}

fn turn_pages(
    time: Res<Time>,
    books: Query<(&Flipbook, &Children)>,
    mut frames: Query<&mut Visibility>,
) {
    for (book, children) in &books {
        let shown = book.frame_at(time.elapsed_secs_wrapped());
        for (frame, child) in children.iter().enumerate() {
            if let Ok(mut visibility) = frames.get_mut(child) {
                visibility.set_if_neq(if frame == shown {
                    Visibility::Inherited
                } else {
                    Visibility::Hidden
                });
            }
        }
    }
}

/// Moves the faces of a sector that change out of `still`, into flipbooks under `parent`.
pub(crate) fn take_animated_faces(
    stored: &Stored,
    number: usize,
    still: &mut Vec<Polygon>,
    pages: Pages,
    looks: &mut Looks,
    world: &mut World,
    parent: Entity,
) {
    let sector = &stored.sectors[number];
    for group in &stored.surface_animations {
        for morph in group
            .sectors
            .iter()
            .filter(|morph| morph.sector as usize == number && !morph.objects.is_empty())
        {
            let frames = morph.objects.iter().take(MAX_FRAMES).map(|object| {
                looks.look(
                    Geometry::of_faces(Polygon::all(object, pages.count), &sector.brightness),
                    pages,
                    false,
                )
            });
            Flipbook::spawn(world, parent, morph.period, &morph.keys, frames.collect());
            still.clear();
        }
        for used in group.textures.uses.iter() {
            let Some(animation) = group.textures.library.get(used.animation as usize) else {
                continue;
            };
            if animation.frames.is_empty()
                || animation.frames.iter().any(|frame| frame.page as usize >= pages.count)
            {
                continue;
            }
            let listed = used
                .sectors
                .iter()
                .filter(|(listed, _)| *listed as usize == number)
                .flat_map(|(_, faces)| faces.iter());
            let faces = || sector.object.faces.iter().enumerate();
            let numbers: Vec<_> = listed
                .filter_map(|wanted| {
                    faces()
                        .filter(|(_, face)| face.corners.count == wanted.corners)
                        .nth(wanted.index as usize)
                })
                .map(|(number, _)| number)
                .collect();
            let taken: Vec<_> =
                still.extract_if(.., |polygon| numbers.contains(&polygon.number)).collect();
            if taken.is_empty() {
                continue;
            }
            let frames = animation.frames.iter().take(MAX_FRAMES).map(|frame| {
                let mut geometry = Geometry::default();
                for polygon in taken.iter() {
                    geometry.add(
                        polygon,
                        &sector.brightness,
                        Paint::Page(frame.page as usize),
                        frame.uv,
                    );
                }
                looks.look(geometry, pages, false)
            });
            Flipbook::spawn(world, parent, animation.period, &animation.keys, frames.collect());
        }
    }
}

/// An entry of the library, ready to be spawned.
struct Rig {
    graph: Handle<AnimationGraph>,
    node: AnimationNodeIndex,
    objects: Vec<(AnimationTargetId, Transform, Look)>,
    /// The box around the objects in the last frame, for the wrong-way sign alone.
    sign_bounds: Option<(Vec3, Vec3)>,
}

pub(crate) struct Library(Vec<Rig>);

impl Library {
    pub fn new(animations: &Animations, pages: Pages, looks: &mut Looks) -> Self {
        Self(
            animations
                .library
                .iter()
                .enumerate()
                .map(|(number, animation)| Rig::new(number, animation, pages, looks))
                .collect(),
        )
    }

    pub fn graphs(&self) -> Vec<Handle<AnimationGraph>> {
        self.0.iter().map(|rig| rig.graph.clone()).collect()
    }

    pub fn place(&self, animations: &Animations, world: &mut World, root: Entity) {
        for (number, instance) in
            animations.placed.iter().flat_map(|group| &group.instances).enumerate()
        {
            let Some(rig) =
                self.0.get(instance.animation as usize).filter(|rig| rig.sign_bounds.is_none())
            else {
                continue;
            };
            let placement = Transform::from_matrix(
                axes::placement(&instance.rotation, &instance.position).into(),
            );
            rig.spawn(
                world,
                (
                    AnimatedObject(number),
                    Name::new(format!("Machine {number}")),
                    placement,
                    ChildOf(root),
                ),
                guesses::animation_speed(instance.speed),
                guesses::animation_waits(instance),
            );
        }
    }

    /// Whatever its size in the file, it is a unit wide and two units before the eye.
    pub fn wrong_way_sign(&self) -> Option<World> {
        let (rig, (low, high)) = self.0.iter().find_map(|rig| Some((rig, rig.sign_bounds?)))?;
        let (mut world, size) = (World::new(), high - low);
        let facing = Quat::from_rotation_y(if size.z > size.x { FRAC_PI_2 } else { 0.0 });
        let fitted = Transform::from_rotation(facing)
            .with_scale(Vec3::splat(1.0 / size.max_element().max(0.01)));
        rig.spawn(
            &mut world,
            fitted.with_translation(Vec3::new(0.0, 0.35, -2.0) - fitted * low.midpoint(high)),
            1.0,
            false,
        );
        Some(world)
    }
}

impl Rig {
    fn new(number: usize, animation: &Animation, pages: Pages, looks: &mut Looks) -> Self {
        let (mut clip, mut objects, mut last_points) =
            (AnimationClip::default(), Vec::new(), Vec::new());
        let is_sign = animation.name.is(Animation::WRONG_WAY);
        for (part, index, object) in animation.mesh_parts.iter().flat_map(|part| {
            part.objects.iter().enumerate().map(move |(index, object)| (part, index, object))
        }) {
            let (target, keys) = (
                AnimationTargetId::from_name(&Name::new(objects.len().to_string())),
                keyframes(animation, part, index),
            );
            if let Ok(curve) = AnimatableKeyframeCurve::new(
                keys.iter().map(|(time, pose)| (*time, pose.translation)),
            ) {
                clip.add_curve_to_target(
                    target,
                    AnimatableCurve::new(animated_field!(Transform::translation), curve),
                );
            }
            if let Ok(curve) =
                AnimatableKeyframeCurve::new(keys.iter().map(|(time, pose)| (*time, pose.rotation)))
            {
                clip.add_curve_to_target(
                    target,
                    AnimatableCurve::new(animated_field!(Transform::rotation), curve),
                );
            }
            if let Ok(curve) =
                AnimatableKeyframeCurve::new(keys.iter().map(|(time, pose)| (*time, pose.scale)))
            {
                clip.add_curve_to_target(
                    target,
                    AnimatableCurve::new(animated_field!(Transform::scale), curve),
                );
            }
            let last = keys
                .iter()
                .rev()
                .skip(1)
                .map(|key| key.1)
                .find(|pose| pose.scale != HIDDEN)
                .unwrap_or_default();
            last_points
                .extend(object.positions.iter().map(|position| last * axes::vector(position)));
            objects.push((
                target,
                keys.first().map_or(last, |key| key.1),
                looks.look(Geometry::of(object, pages.count), pages, !is_sign),
            ));
        }
        let (graph, node) = AnimationGraph::from_clip(looks.add(Label::Clip(number), clip));
        Self {
            graph: looks.add(Label::Graph(number), graph),
            node,
            objects,
            sign_bounds: is_sign.then(|| polygon::bounds(last_points).unwrap_or_default()),
        }
    }

    fn spawn(&self, world: &mut World, parts: impl Bundle, speed: f32, is_paused: bool) {
        let mut player = AnimationPlayer::default();
        let playing = player.play(self.node).repeat().set_speed(speed);
        if is_paused {
            playing.pause();
        }
        let root = world
            .spawn((player, AnimationGraphHandle(self.graph.clone()), Visibility::default(), parts))
            .id();
        for (target, pose, look) in &self.objects {
            look.spawn(world, (*target, AnimatedBy(root), *pose, ChildOf(root)));
        }
    }
}

/// The scale of an object in the frames that do not show it.
const HIDDEN: Vec3 = Vec3::splat(1e-4);

/// One object's poses by time. The last one leads back to the first, so that the clip loops smoothly.
fn keyframes(animation: &Animation, part: &MeshPart, object: usize) -> Vec<(f32, Transform)> {
    let stored = part.poses.iter().skip(object).step_by(part.objects.len());
    let shown: Vec<_> = stored
        .map(|pose| {
            (pose.shown != 0).then(|| {
                Transform::from_matrix(axes::placement(&pose.rotation, &pose.position).into())
            })
        })
        .collect();
    let mut nearest = shown.iter().flatten().next().copied().unwrap_or_default();
    let first = part.first_frame.clamp(0, 100_000) as usize;
    let (end, length) = (
        first + shown.len(),
        (animation.frames.clamp(1, 100_000) as usize).max(first + shown.len()),
    );
    let before = first.checked_sub(1).map(|frame| (frame, None));
    let frames =
        before.into_iter().chain((first..).zip(shown)).chain((end < length).then_some((end, None)));
    let mut keys: Vec<_> = frames
        .map(|(frame, pose)| {
            nearest = pose.map_or(nearest.with_scale(HIDDEN), |pose| {
                pose.with_rotation(pose.rotation.normalize())
            });
            (frame as f32 / ANIMATION_FRAMES_PER_SECOND, nearest)
        })
        .collect();
    keys.extend(keys.first().map(|key| {
        (length as f32 / ANIMATION_FRAMES_PER_SECOND, if end < length { nearest } else { key.1 })
    }));
    keys
}
