//! The one material that draws tracks, props and cars.

use bevy::asset::embedded_asset;
use bevy::ecs::system::SystemParamItem;
use bevy::ecs::system::lifetimeless::SRes;
use bevy::mesh::{MeshTag, MeshVertexAttribute, MeshVertexBufferLayoutRef};
use bevy::pbr::{MaterialPipeline, MaterialPipelineKey};
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::extract_resource::{ExtractResource, ExtractResourcePlugin};
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::{
    AsBindGroup, AsBindGroupError, BindGroupLayout, BindGroupLayoutEntry, OwnedBindingResource,
    RenderPipelineDescriptor, ShaderType, SpecializedMeshPipelineError, UnpreparedBindGroup,
    VertexFormat,
};
use bevy::render::renderer::RenderDevice;
use bevy::render::storage::GpuShaderBuffer;
use bevy::render::texture::{FallbackImage, GpuImage};
use bevy::shader::{ShaderDefVal, ShaderRef};
use podium_model::picture::Picture;

use crate::frame::{self, FrameBuffer, FrameLight, Reflection};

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
    /// Faces of a higher detail level lose their texture. Below 2 there are no headlights or reflections either.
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

/// Mist of the fog's colour, which lies below a height.
#[derive(Resource, ExtractResource, Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Mist {
    /// In the world.
    pub top: f32,
    /// From 0 to 1.
    pub strength: f32,
}

/// What shiny faces reflect. Without a picture, that is the sky.
#[derive(Resource, ExtractResource, Debug, Clone, Default)]
pub struct Chrome(Option<Handle<Image>>);

impl Chrome {
    /// With a picture such as [`Catalog::chrome`](crate::Catalog::chrome).
    pub fn new(picture: &Picture, images: &mut Assets<Image>) -> Self {
        Self(Some(images.add(crate::looks::image(picture))))
    }
}

/// How a lit mesh is lit where it is now: the share of daylight that reaches it, and the light of lamps.
pub fn light_tag(daylight: f32, lamplight: f32) -> MeshTag {
    MeshTag(u32::from((daylight * 255.0) as u8) | u32::from((lamplight * 255.0) as u8) << 8)
}

/// The same light on a car that so many of its own model come before, which turns its colours.
pub fn repainted(tag: MeshTag, earlier_twins: usize) -> MeshTag {
    /// How far round the colour wheel each is from the last, in 256ths. No two of eight come close.
    const TURN: u8 = 96;
    MeshTag(tag.0 | u32::from((earlier_twins as u8).wrapping_mul(TURN)) << 16)
}

/// The material of tracks, props and cars.
#[derive(Asset, TypePath, Debug, Clone)]
pub struct PodMaterial {
    /// The same for all of a race's materials.
    pub atmosphere: Atmosphere,
    /// `None` for plain colour.
    pub page: Option<Handle<Image>>,
    /// Whether black pixels are left out.
    pub black_is_clear: bool,
    /// Whether the sun lights it. A sector's light is baked.
    pub is_lit: bool,
    /// Whether any of its faces is chrome or a mirror. Without those its shader is shorter.
    pub is_shiny: bool,
}

/// A material's own values, and those that all share.
#[derive(AsBindGroup)]
struct Bindings {
    #[uniform(0)]
    atmosphere: Atmosphere,
    #[texture(1)]
    #[sampler(2)]
    page: Option<Handle<Image>>,
    /// The mist's top and strength, and whether there is chrome.
    #[uniform(3)]
    shared: Vec4,
    #[texture(4)]
    #[sampler(5)]
    chrome: Option<Handle<Image>>,
    /// Only its layout is used.
    #[uniform(6)]
    frame: FrameLight,
    #[texture(7)]
    #[sampler(8)]
    reflection: Option<Handle<Image>>,
}

impl AsBindGroup for PodMaterial {
    type Data = Variant;
    type Param = (
        (SRes<RenderAssets<GpuImage>>, SRes<FallbackImage>, SRes<RenderAssets<GpuShaderBuffer>>),
        SRes<Mist>,
        SRes<Chrome>,
        SRes<FrameBuffer>,
        SRes<Reflection>,
    );

    fn label() -> &'static str {
        "PodMaterial"
    }

    fn bind_group_data(&self) -> Variant {
        self.into()
    }

    fn unprepared_bind_group(
        &self,
        layout: &BindGroupLayout,
        device: &RenderDevice,
        (assets, mist, chrome, frame, reflection): &mut SystemParamItem<'_, '_, Self::Param>,
        force_no_bindless: bool,
    ) -> Result<UnpreparedBindGroup, AsBindGroupError> {
        let bindings = Bindings {
            atmosphere: self.atmosphere,
            page: self.page.clone(),
            shared: Vec4::new(mist.top, mist.strength, chrome.0.is_some().into(), 0.0),
            chrome: chrome.0.clone(),
            frame: FrameLight::default(),
            reflection: reflection.0.clone(),
        };
        let shared = frame.buffer().ok_or(AsBindGroupError::RetryNextUpdate)?;
        let mut group =
            bindings.unprepared_bind_group(layout, device, assets, force_no_bindless)?;
        for (_, resource) in group.bindings.iter_mut().filter(|(binding, _)| *binding == 6) {
            *resource = OwnedBindingResource::Buffer(shared.clone());
        }
        Ok(group)
    }

    fn bind_group_layout_entries(
        device: &RenderDevice,
        force_no_bindless: bool,
    ) -> Vec<BindGroupLayoutEntry> {
        Bindings::bind_group_layout_entries(device, force_no_bindless)
    }
}

/// What picks a material's shader.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variant {
    is_textured: bool,
    is_lit: bool,
    is_shiny: bool,
    has_extras: bool,
}

impl From<&PodMaterial> for Variant {
    fn from(material: &PodMaterial) -> Self {
        Self {
            is_textured: material.page.is_some(),
            is_lit: material.is_lit,
            is_shiny: material.is_shiny,
            has_extras: material.atmosphere.detail_level > 1.0,
        }
    }
}

impl PodMaterial {
    pub(crate) fn new(page: Option<Handle<Image>>, black_is_clear: bool, is_lit: bool) -> Self {
        Self { atmosphere: Atmosphere::default(), page, black_is_clear, is_lit, is_shiny: true }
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
        let Variant { is_textured, is_lit, is_shiny, has_extras } = key.bind_group_data;
        let switches = [
            ("TEXTURED", is_textured),
            ("LIT", is_lit),
            ("SHINY", is_shiny),
            ("EXTRAS", has_extras),
        ];
        let mut defs = Vec::from_iter(switches.iter().filter(|own| own.1).map(|own| own.0.into()));
        defs.push(ShaderDefVal::UInt("HEADLIGHTS_SEEN".into(), FrameLight::HEADLIGHTS_SEEN));
        descriptor.vertex.shader_defs.extend(defs.clone());
        if let Some(fragment) = &mut descriptor.fragment {
            fragment.shader_defs.extend(defs);
        }
        Ok(())
    }
}

pub(crate) fn plugin(app: &mut App) {
    embedded_asset!(app, "material.wgsl");
    if let Some(render) = app.get_sub_app_mut(RenderApp) {
        render.init_resource::<Mist>().init_resource::<Chrome>();
        app.add_plugins((
            ExtractResourcePlugin::<Mist>::default(),
            ExtractResourcePlugin::<Chrome>::default(),
        ));
    }
    app.init_resource::<Atmosphere>()
        .init_resource::<Mist>()
        .init_resource::<Chrome>()
        .add_plugins((frame::plugin, MaterialPlugin::<PodMaterial>::default()))
        .add_systems(PostUpdate, spread_atmosphere);
}

fn spread_atmosphere(
    atmosphere: Res<Atmosphere>,
    mist: Res<Mist>,
    chrome: Res<Chrome>,
    reflection: Res<Reflection>,
    mut materials: ResMut<Assets<PodMaterial>>,
) {
    let stale: Vec<_> = materials
        .iter()
        .filter(|(_, material)| {
            material.atmosphere != *atmosphere
                || mist.is_changed()
                || chrome.is_changed()
                || reflection.is_changed()
        })
        .map(|(id, _)| id)
        .collect();
    for id in stale {
        if let Some(mut material) = materials.get_mut(id) {
            material.atmosphere = *atmosphere;
        }
    }
}
