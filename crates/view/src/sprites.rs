//! Everything translucent, gathered anew for each frame into one mesh for each camera.

use bevy::asset::{RenderAssetUsages, embedded_asset};
use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::{Indices, MeshVertexBufferLayoutRef, PrimitiveTopology};
use bevy::pbr::{MaterialPipeline, MaterialPipelineKey};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError,
};
use bevy::shader::ShaderRef;

use crate::layers::{ForOneCamera, OwnLayer};
use crate::roots::Scenery;
use crate::stage::Stage;

const CORNERS: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];

/// How a sprite changes what is behind it. Colours are linear.
#[derive(Debug, Clone, Copy)]
pub enum Blend {
    /// Hides it, by an opacity.
    Cover(Vec3, f32),
    /// Adds to it.
    Glow(Vec3),
}

/// As the shader numbers them.
#[derive(Clone, Copy)]
enum Form {
    Flat,
    Puff,
    Flare,
}

/// What a camera is to see in this frame. Each [`CameraRig`](crate::CameraRig) is given one.
#[derive(Component, Default)]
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

    /// Where the camera is.
    pub fn eye(&self) -> Transform {
        self.eye
    }

    /// A quad of one colour.
    pub fn flat(&mut self, corners: [Vec3; 4], blend: Blend) {
        self.add(corners, blend, Form::Flat, |uv| uv);
    }

    /// A round one that fades towards its edge.
    pub fn puff(&mut self, centre: Vec3, radius: f32, blend: Blend) {
        self.add(self.facing_eye(centre, radius), blend, Form::Puff, |uv| uv);
    }

    pub(crate) fn streak(&mut self, from: Vec3, to: Vec3, width: f32, blend: Blend) {
        let side = (to - from).cross(from - self.eye.translation).normalize_or_zero() * width;
        self.add([from - side, from + side, to + side, to - side], blend, Form::Puff, |uv| uv);
    }

    /// One that fades to its sides and not to its ends, so that several make one line.
    pub(crate) fn tube(&mut self, from: Vec3, to: Vec3, radius: f32, blend: Blend) {
        let side =
            |end: Vec3| (to - from).cross(end - self.eye.translation).normalize_or_zero() * radius;
        let corners = [from - side(from), from + side(from), to + side(to), to - side(to)];
        self.add(corners, blend, Form::Puff, |uv| uv.with_y(0.5));
    }

    /// A black quad, with an opacity at each corner.
    pub(crate) fn shade(&mut self, corners: [Vec3; 4], opacities: [f32; 4]) {
        self.positions.extend(corners);
        self.shapes.extend([Vec3::ZERO; 4]);
        self.colours.extend(opacities.map(|opacity| Vec4::W * opacity));
    }

    /// One of the four pictures on the track's sheet of flares.
    pub(crate) fn flare(&mut self, centre: Vec3, radius: f32, picture: usize, colour: Vec3) {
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
        "embedded://podium_view/sprites.wgsl".into()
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

/// The mesh of a camera's sprites. It is a child of the camera, so as to go with it.
#[derive(Component)]
#[require(ForOneCamera)]
struct Sheet;

pub(crate) fn plugin(app: &mut App) {
    embedded_asset!(app, "sprites.wgsl");
    app.add_plugins(MaterialPlugin::<SpriteMaterial>::default()).add_systems(
        Update,
        (
            (insert_sheets, take_flares, face_eyes).chain().in_set(Stage::Place),
            flush.after(Stage::Lens),
        ),
    );
}

fn insert_sheets(
    cameras: Query<(Entity, &OwnLayer), Added<OwnLayer>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<SpriteMaterial>>,
    mut commands: Commands,
) {
    for (camera, layer) in &cameras {
        let mesh = Mesh3d(meshes.add(mesh(&mut Sprites::default())));
        let material = MeshMaterial3d(materials.add(SpriteMaterial::default()));
        commands.entity(camera).insert(Sprites::default());
        commands.spawn((
            Sheet,
            Name::new("Sprites"),
            mesh,
            material,
            NoFrustumCulling,
            layer.alone(),
            ChildOf(camera),
        ));
    }
}

fn take_flares(
    scenery: Option<Res<Scenery>>,
    sheets: Query<&MeshMaterial3d<SpriteMaterial>>,
    mut materials: ResMut<Assets<SpriteMaterial>>,
) {
    let flares = scenery.and_then(|scenery| scenery.environment.pictures.flares.clone());
    for sheet in &sheets {
        if materials.get(sheet.id()).is_some_and(|material| material.flares != flares)
            && let Some(mut material) = materials.get_mut(sheet.id())
        {
            material.flares = flares.clone();
        }
    }
}

fn face_eyes(mut cameras: Query<(&Transform, &mut Sprites)>) {
    for (eye, mut sprites) in &mut cameras {
        sprites.eye = *eye;
    }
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
    mut cameras: Query<&mut Sprites>,
    sheets: Query<(&Mesh3d, &ChildOf), With<Sheet>>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    for (sheet, camera) in &sheets {
        meshes.insert(sheet.id(), mesh(cameras.get_mut(camera.parent())?.into_inner()))?;
    }
    Ok(())
}
