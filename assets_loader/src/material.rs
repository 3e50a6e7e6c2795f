//! The one material that draws tracks, props and cars.

use bevy::asset::embedded_asset;
use bevy::mesh::{MeshTag, MeshVertexAttribute, MeshVertexBufferLayoutRef};
use bevy::pbr::{MaterialPipeline, MaterialPipelineKey};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, RenderPipelineDescriptor, ShaderType, SpecializedMeshPipelineError, VertexFormat,
};
use bevy::shader::ShaderRef;

pub(crate) const ATTRIBUTE_TILE: MeshVertexAttribute =
    MeshVertexAttribute::new("Tile", 0x0050_4F44, VertexFormat::Float32x4);
const SHADER: &str = "embedded://podium_assets/material.wgsl";

/// What every material needs to know of the track and the settings. Colours are as a screen shows them.
#[derive(Resource, ShaderType, Debug, Clone, Copy, PartialEq)]
pub struct Atmosphere {
    /// What far things fade to.
    pub fog_colour: Vec3,
    /// Where the fog is full.
    pub fog_distance: f32,
    /// Of length 1.
    pub to_sun: Vec3,
    /// From 0 to 1.
    pub fog_strength: f32,
    /// With its strength.
    pub sun_colour: Vec3,
    /// The light in the shade, where 1 is neutral.
    pub ambient: f32,
    /// What shiny faces reflect from overhead.
    pub sky_colour: Vec3,
    /// 1 keeps a page's pixels square when they are large, and 0 blends them.
    pub sharpness: f32,
    /// Faces of a higher detail level are left out.
    pub detail_level: f32,
}

impl Default for Atmosphere {
    fn default() -> Self {
        Self {
            fog_colour: Vec3::splat(0.5),
            fog_distance: 1000.0,
            to_sun: Vec3::new(0.5, 0.75, -0.4).normalize(),
            fog_strength: 0.0,
            sun_colour: Vec3::ONE,
            ambient: 0.55,
            sky_colour: Vec3::new(0.5, 0.6, 0.8),
            sharpness: 0.0,
            detail_level: 3.0,
        }
    }
}

/// How a lit mesh is lit where it is now: the share of daylight that reaches it, and the light of lamps.
pub fn light_tag(daylight: f32, lamplight: f32) -> MeshTag {
    MeshTag(u32::from((daylight * 255.0) as u8) | u32::from((lamplight * 255.0) as u8) << 8)
}

/// The material of tracks, props and cars.
#[derive(Asset, TypePath, AsBindGroup, Debug, Clone)]
#[bind_group_data(Variant)]
pub struct PodMaterial {
    /// The same for all of a race's materials.
    #[uniform(0)]
    pub atmosphere: Atmosphere,
    /// `None` for plain colour.
    #[texture(1)]
    #[sampler(2)]
    pub page: Option<Handle<Image>>,
    /// Whether black pixels are left out.
    pub black_is_clear: bool,
    /// Whether the sun lights it. A sector's light is baked.
    pub is_lit: bool,
}

/// What picks a material's shader.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variant {
    is_textured: bool,
    is_lit: bool,
}

impl From<&PodMaterial> for Variant {
    fn from(material: &PodMaterial) -> Self {
        Self { is_textured: material.page.is_some(), is_lit: material.is_lit }
    }
}

impl PodMaterial {
    pub(crate) fn new(page: Option<Handle<Image>>, black_is_clear: bool, is_lit: bool) -> Self {
        Self { atmosphere: Atmosphere::default(), page, black_is_clear, is_lit }
    }
}

impl Material for PodMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        if self.black_is_clear { AlphaMode::Mask(0.5) } else { AlphaMode::Opaque }
    }

    fn enable_prepass() -> bool {
        false
    }

    fn enable_shadows() -> bool {
        false
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let attributes = [
            Mesh::ATTRIBUTE_POSITION,
            Mesh::ATTRIBUTE_NORMAL,
            Mesh::ATTRIBUTE_UV_0,
            Mesh::ATTRIBUTE_COLOR,
            ATTRIBUTE_TILE,
        ];
        let attributes: Vec<_> = (0..)
            .zip(attributes)
            .map(|(location, attribute)| attribute.at_shader_location(location))
            .collect();
        descriptor.vertex.buffers = vec![layout.0.get_layout(&attributes)?];
        let Variant { is_textured, is_lit } = key.bind_group_data;
        for (name, _) in
            [("TEXTURED", is_textured), ("LIT", is_lit)].into_iter().filter(|(_, on)| *on)
        {
            descriptor.vertex.shader_defs.push(name.into());
            if let Some(fragment) = &mut descriptor.fragment {
                fragment.shader_defs.push(name.into());
            }
        }
        Ok(())
    }
}

pub(crate) fn plugin(app: &mut App) {
    embedded_asset!(app, "material.wgsl");
    app.init_resource::<Atmosphere>()
        .add_plugins(MaterialPlugin::<PodMaterial>::default())
        .add_systems(PostUpdate, spread_atmosphere);
}

fn spread_atmosphere(atmosphere: Res<Atmosphere>, mut materials: ResMut<Assets<PodMaterial>>) {
    let stale: Vec<_> = materials
        .iter()
        .filter(|(_, material)| material.atmosphere != *atmosphere)
        .map(|(id, _)| id)
        .collect();
    for id in stale {
        if let Some(mut material) = materials.get_mut(id) {
            material.atmosphere = *atmosphere;
        }
    }
}
