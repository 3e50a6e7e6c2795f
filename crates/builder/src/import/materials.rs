//! A model's materials and their images.

use std::collections::HashMap;
use std::io::Cursor;
use std::rc::Rc;

use glam::{Affine2, Vec2, Vec3, Vec4};
use gltf::material::AlphaMode;
use gltf::texture::WrappingMode;
use image::imageops::{self, FilterType};
use image::{ImageReader, Limits, RgbaImage};
use podium_formats::mesh::Face;

use super::ImportError;
use super::scene::Sources;
use crate::names::{self, Words};

const LARGEST_IMAGE: u32 = 8192;
const MOST_IMAGES: usize = 256;
/// No image is kept larger than this, in pixels each way.
pub(super) const SHARPEST: u32 = 1024;

pub(super) struct Material {
    pub flags: u32,
    /// Whether the slope decides between road and wall.
    pub goes_by_slope: bool,
    pub is_marker: bool,
    /// Linear.
    pub tint: Vec3,
    /// With its number, which materials of the same image share.
    pub image: Option<(usize, Rc<RgbaImage>)>,
    pub uv_set: u32,
    pub uv_transform: Affine2,
    /// Whether the image does not repeat.
    pub is_clamped: bool,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            flags: Face::VISIBLE | Face::TWO_SIDED,
            goes_by_slope: true,
            is_marker: false,
            tint: Vec3::splat(0.3),
            image: None,
            uv_set: 0,
            uv_transform: Affine2::IDENTITY,
            is_clamped: false,
        }
    }
}

/// The last is for faces that name none.
pub(super) fn read(
    document: &gltf::Document,
    sources: &Sources,
) -> Result<Vec<Material>, ImportError> {
    let (mut images, mut materials) = (HashMap::new(), Vec::new());
    for stored in document.materials() {
        let name = stored.name().unwrap_or_default();
        let fault =
            |problem: String| ImportError::of_model(format!("material {name:?}: {problem}"));
        let (mut flags, goes_by_slope) = names::flags(name).map_err(fault)?;
        flags |= if stored.double_sided() { Face::TWO_SIDED } else { 0 };
        let paint = stored.pbr_metallic_roughness();
        let mut material = Material {
            flags,
            goes_by_slope,
            is_marker: Words::of(name).are(names::MARKER),
            tint: Vec4::from(paint.base_color_factor()).truncate(),
            ..Material::default()
        };
        if let Some(used) = paint.base_color_texture() {
            let (texture, source) = (used.texture(), used.texture().source());
            if !images.contains_key(&source.index()) {
                if images.len() == MOST_IMAGES {
                    return Err(fault(format!(
                        "it takes the model past the limit of {MOST_IMAGES} images"
                    )));
                }
                let image = decode(document, &source, sources)
                    .map_err(|cause| fault(format!("its image: {cause}")))?;
                images.insert(source.index(), Rc::new(image));
            }
            material.image = Some((source.index(), images[&source.index()].clone()));
            material.flags |=
                if stored.alpha_mode() == AlphaMode::Opaque { 0 } else { Face::BLACK_IS_CLEAR };
            material.is_clamped = [texture.sampler().wrap_s(), texture.sampler().wrap_t()]
                == [WrappingMode::ClampToEdge; 2];
            material.uv_set = used.tex_coord();
            if let Some(moved) = used.texture_transform() {
                material.uv_transform = Affine2::from_scale_angle_translation(
                    moved.scale().into(),
                    -moved.rotation(),
                    Vec2::from(moved.offset()),
                );
            }
        }
        materials.push(material);
    }
    materials.push(Material::default());
    Ok(materials)
}

fn decode(
    document: &gltf::Document,
    image: &gltf::Image,
    sources: &Sources,
) -> Result<RgbaImage, String> {
    // The glTF reader's own way to the source panics when the type is not given.
    let stored = &document.as_json().images[image.index()];
    let view = stored.buffer_view.and_then(|view| document.views().nth(view.value()));
    let bytes = match (view, &stored.uri) {
        (Some(view), _) => {
            let bytes = sources
                .buffer(view.buffer())
                .and_then(|bytes| bytes.get(view.offset()..)?.get(..view.length()));
            bytes.ok_or("its data is cut short")?.to_vec()
        }
        (None, uri) => sources.fetch(uri.as_deref().ok_or("it has no data")?)?.0,
    };
    let mut limits = Limits::default();
    limits.max_image_width = Some(LARGEST_IMAGE);
    limits.max_image_height = Some(LARGEST_IMAGE);
    let mut reader = ImageReader::new(Cursor::new(bytes))
        .with_guessed_format()
        .map_err(|error| error.to_string())?;
    reader.limits(limits);
    let image = reader.decode().map_err(|error| error.to_string())?.into_rgba8();
    if image.width().max(image.height()) <= SHARPEST {
        return Ok(image);
    }
    Ok(imageops::resize(
        &image,
        image.width().min(SHARPEST),
        image.height().min(SHARPEST),
        FilterType::Triangle,
    ))
}

/// From linear light to what a screen shows.
pub(super) fn shown(linear: Vec3) -> Vec3 {
    linear.clamp(Vec3::ZERO, Vec3::ONE).powf(1.0 / crate::export::GAMMA)
}
