//! Everything translucent, gathered anew for each frame into one mesh.

use bevy::asset::{RenderAssetUsages, embedded_asset};
use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::{Indices, MeshVertexBufferLayoutRef, PrimitiveTopology};
use bevy::pbr::{MaterialPipeline, MaterialPipelineKey};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError,
};
use bevy::shader::ShaderRef;

use super::{Rig, Stage};
use crate::session::Session;

const CORNERS: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];

/// Colours are linear.
#[derive(Debug, Clone, Copy)]
pub enum Blend {
    /// With its opacity.
    Cover(Vec3, f32),
    Glow(Vec3),
}

/// As the shader numbers them.
#[derive(Clone, Copy)]
enum Form {
    Flat,
    Puff,
    Flare,
}

#[derive(Resource, Default)]
pub struct Sprites {
    eye: Transform,
    positions: Vec<Vec3>,
    /// The coordinates on the sprite, and its form.
    shapes: Vec<Vec3>,
    colours: Vec<Vec4>,
}

impl Sprites {
    fn add(&mut self, corners: [Vec3; 4], blend: Blend, form: Form, uv: impl Fn(Vec2) -> Vec2) {
        self.positions.extend(corners);
        self.shapes.extend(CORNERS.map(|corner| uv(corner).extend(form as u8 as f32)));
        self.colours.extend(
            [match blend {
                Blend::Cover(colour, opacity) => colour.extend(1.0) * opacity,
                Blend::Glow(colour) => colour.extend(0.0),
            }; 4],
        );
    }

    fn facing_eye(&self, centre: Vec3, radius: f32) -> [Vec3; 4] {
        CORNERS
            .map(|corner| centre + self.eye.rotation * ((2.0 * corner - 1.0) * radius).extend(0.0))
    }

    pub fn flat(&mut self, corners: [Vec3; 4], blend: Blend) {
        self.add(corners, blend, Form::Flat, |uv| uv);
    }

    /// A round one that fades towards its edge.
    pub fn puff(&mut self, centre: Vec3, radius: f32, blend: Blend) {
        self.add(self.facing_eye(centre, radius), blend, Form::Puff, |uv| uv);
    }

    pub fn streak(&mut self, from: Vec3, to: Vec3, width: f32, blend: Blend) {
        let side = (to - from).cross(from - self.eye.translation).normalize_or_zero() * width;
        self.add([from - side, from + side, to + side, to - side], blend, Form::Puff, |uv| uv);
    }

    /// One of the four pictures on the track's sheet of flares.
    pub fn flare(&mut self, centre: Vec3, radius: f32, picture: usize, colour: Vec3) {
        self.add(self.facing_eye(centre, radius), Blend::Glow(colour), Form::Flare, |uv| {
            (CORNERS[[0, 1, 3, 2][picture]] + 0.02 + 0.96 * uv) / 2.0
        });
    }
}

#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
struct SpriteMaterial {
    #[texture(0)]
    #[sampler(1)]
    flares: Option<Handle<Image>>,
}

impl Material for SpriteMaterial {
    fn vertex_shader() -> ShaderRef {
        "embedded://podium/view/sprites.wgsl".into()
    }

    fn fragment_shader() -> ShaderRef {
        Self::vertex_shader()
    }

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Premultiplied
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        descriptor.primitive.cull_mode = None;
        Ok(())
    }
}

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "sprites.wgsl");
    app.init_resource::<Sprites>()
        .add_plugins(MaterialPlugin::<SpriteMaterial>::default())
        .add_systems(Startup, spawn)
        .add_systems(
            Update,
            (
                take_flares.in_set(Stage::Spawn).run_if(resource_added::<Session>),
                face_eye.in_set(Stage::Place),
                flush.after(Stage::Lens),
            ),
        );
}

fn spawn(
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<SpriteMaterial>>,
    mut commands: Commands,
) {
    commands.spawn((
        Mesh3d(meshes.add(mesh(&mut Sprites::default()))),
        MeshMaterial3d(materials.add(SpriteMaterial::default())),
        NoFrustumCulling,
    ));
}

fn take_flares(
    session: Res<Session>,
    sheet: Single<&MeshMaterial3d<SpriteMaterial>>,
    mut materials: ResMut<Assets<SpriteMaterial>>,
) {
    if let Some(mut material) = materials.get_mut(sheet.id()) {
        material.flares = session.environment.pictures.flares.clone();
    }
}

fn face_eye(rig: Res<Rig>, mut sprites: ResMut<Sprites>) {
    sprites.eye = rig.eye;
}

fn mesh(sprites: &mut Sprites) -> Mesh {
    // A mesh may not be empty.
    sprites.flat([Vec3::ZERO; 4], Blend::Glow(Vec3::ZERO));
    let Sprites { positions, shapes, colours, .. } = std::mem::take(sprites);
    let indices = (0..positions.len() as u32)
        .step_by(4)
        .flat_map(|first| [0, 1, 2, 0, 2, 3].map(|corner| first + corner))
        .collect();
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, shapes)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
        .with_inserted_indices(Indices::U32(indices))
}

fn flush(
    mut sprites: ResMut<Sprites>,
    sheet: Single<&Mesh3d, With<MeshMaterial3d<SpriteMaterial>>>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    Ok(meshes.insert(sheet.id(), mesh(&mut sprites))?)
}
