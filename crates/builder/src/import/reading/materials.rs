//! A model's materials, as what POD can show: one colour or one picture, solid or cut out.

use std::rc::Rc;

use glam::{Affine2, BVec2, UVec2, Vec2, Vec3, Vec4};
use gltf::material::AlphaMode;
use gltf::texture::{Info, MagFilter, WrappingMode};
use image::{Rgba, RgbaImage};
use podium_formats::mesh::Face;

use super::images::Images;
use crate::export::GAMMA;
use crate::import::scene::{Material, Texture, shown};
use crate::names::{self, Words};

/// Each tint of an image is a copy of it.
const MAX_PIXELS: u64 = 1 << 28;
/// A blended face with less alpha is not drawn.
const MIN_ALPHA: f32 = 0.05;
/// A material glows if it emits this much in any colour.
const MIN_GLOW: f32 = 0.2;

/// All that decides a texture's pixels. Images are given by their numbers.
#[derive(Clone, Copy, PartialEq)]
struct Recipe {
    base: Option<usize>,
    colour: Vec4,
    emissive: Option<usize>,
    emission: Vec3,
    alpha: AlphaMode,
    cutoff: f32,
    is_mirrored: BVec2,
    is_pixelated: bool,
}

struct Reader<'a> {
    images: Images<'a>,
    textures: Vec<(Recipe, Rc<Texture>)>,
    pixels: u64,
}

/// The last is for faces that name none.
pub(super) fn read(document: &gltf::Document, images: Images) -> Result<Vec<Material>, String> {
    let mut reader = Reader { images, textures: Vec::new(), pixels: 0 };
    let materials = document.materials().map(|stored| {
        let name = stored.name().unwrap_or_default();
        reader.material(&stored, name).map_err(|problem| format!("material {name:?}: {problem}"))
    });
    materials.chain([Ok(Material::default())]).collect()
}

impl Reader<'_> {
    fn material(&mut self, stored: &gltf::Material, name: &str) -> Result<Material, String> {
        let (flags, goes_by_slope) = names::flags(name)?;
        let metallic = stored.pbr_metallic_roughness();
        let (colour, base) = match stored.pbr_specular_glossiness() {
            Some(glossy) => (glossy.diffuse_factor(), glossy.diffuse_texture()),
            None => (metallic.base_color_factor(), metallic.base_color_texture()),
        };
        let strength = if stored.unlit() { 0.0 } else { stored.emissive_strength().unwrap_or(1.0) };
        let emission = Vec3::from(stored.emissive_factor()) * strength;
        let emissive = stored.emissive_texture().filter(|_| emission != Vec3::ZERO);
        let source =
            |used: &Option<Info>| used.as_ref().map(|used| used.texture().source().index());
        let mut recipe = Recipe {
            base: source(&base),
            colour: colour.into(),
            emissive: source(&emissive),
            emission,
            alpha: stored.alpha_mode(),
            cutoff: stored.alpha_cutoff().unwrap_or(0.5),
            is_mirrored: BVec2::FALSE,
            is_pixelated: false,
        };
        let mut material = Material {
            name: name.into(),
            flags: flags | if stored.double_sided() { Face::TWO_SIDED } else { 0 },
            goes_by_slope,
            is_default: false,
            is_marker: Words::of(name).are(names::MARKER),
            glows: stored.unlit() || emission.max_element() >= MIN_GLOW,
            tint: recipe.colour.truncate() + emission,
            ..Material::default()
        };
        if recipe.colour.w < recipe.min_alpha(recipe.colour.w) {
            material.flags &= !Face::VISIBLE;
        }
        if let Some(used) = base.or(emissive) {
            map(&mut material, &mut recipe, &used);
            material.texture = Some(self.texture(recipe)?);
            material.flags |=
                if recipe.alpha == AlphaMode::Opaque { 0 } else { Face::BLACK_IS_CLEAR };
        }
        Ok(material)
    }

    fn texture(&mut self, recipe: Recipe) -> Result<Rc<Texture>, String> {
        if let Some((_, known)) = self.textures.iter().find(|(known, _)| *known == recipe) {
            return Ok(known.clone());
        }
        let mut image = |number: Option<usize>| number.map(|own| self.images.get(own)).transpose();
        let (base, emissive) = (image(recipe.base)?, image(recipe.emissive)?);
        let image = recipe.paint(base.as_deref(), emissive.as_deref());
        // Even the smallest takes a page.
        self.pixels += u64::from(image.width().max(256) * image.height().max(256));
        if self.pixels > MAX_PIXELS {
            return Err("it takes the model past the limit of 256 million pixels".into());
        }
        let texture = Rc::new(Texture { image, is_pixelated: recipe.is_pixelated });
        self.textures.push((recipe, texture.clone()));
        Ok(texture)
    }
}

/// Takes over how a texture is laid on.
fn map(material: &mut Material, recipe: &mut Recipe, used: &Info) {
    let sampler = used.texture().sampler();
    let wraps = |mode| BVec2::new(sampler.wrap_s() == mode, sampler.wrap_t() == mode);
    material.is_clamped = wraps(WrappingMode::ClampToEdge);
    recipe.is_mirrored = wraps(WrappingMode::MirroredRepeat);
    recipe.is_pixelated = sampler.mag_filter() == Some(MagFilter::Nearest);
    material.uv_set = used.tex_coord();
    if let Some(moved) = used.texture_transform() {
        material.uv_set = moved.tex_coord().unwrap_or(material.uv_set);
        material.uv_transform = Affine2::from_scale_angle_translation(
            moved.scale().into(),
            -moved.rotation(),
            moved.offset().into(),
        );
    }
    // A mirrored image is kept beside its reflection, and the pair repeats.
    let halved = Vec2::select(recipe.is_mirrored, Vec2::splat(0.5), Vec2::ONE);
    material.uv_transform = Affine2::from_scale(halved) * material.uv_transform;
}

impl Recipe {
    /// What is fainter is clear. POD cannot blend, so glass is drawn where it is most solid.
    fn min_alpha(&self, highest: f32) -> f32 {
        match self.alpha {
            AlphaMode::Opaque => f32::NEG_INFINITY,
            AlphaMode::Mask => self.cutoff,
            AlphaMode::Blend => (highest / 4.0).max(MIN_ALPHA),
        }
    }

    fn paint(&self, base: Option<&RgbaImage>, emissive: Option<&RgbaImage>) -> RgbaImage {
        let size = base.or(emissive).map_or(UVec2::ONE, |image| image.dimensions().into());
        let sample = |image: Option<&RgbaImage>, at: UVec2| {
            image.map_or(Vec4::ONE, |image| {
                let at = at * UVec2::from(image.dimensions()) / size;
                Vec4::from(image.get_pixel(at.x, at.y).0.map(f32::from)) / 255.0
            })
        };
        let highest = base.and_then(|image| image.pixels().map(|pixel| pixel[3]).max());
        let min_alpha = self.min_alpha(self.colour.w * f32::from(highest.unwrap_or(255)) / 255.0);
        let (tint, whole) =
            (shown(self.colour.truncate()), UVec2::select(self.is_mirrored, size * 2, size));
        RgbaImage::from_fn(whole.x, whole.y, |x, y| {
            let at = UVec2::new(x, y).min(size * 2 - 1 - UVec2::new(x, y));
            let own = sample(base, at);
            if own.w * self.colour.w < min_alpha {
                return Rgba([0; 4]);
            }
            let mut colour = own.truncate() * tint;
            if self.emission != Vec3::ZERO {
                let emitted = sample(emissive, at).truncate().powf(GAMMA) * self.emission;
                colour = shown(colour.powf(GAMMA) + emitted);
            }
            Rgba(match (colour * 255.0).round().to_array().map(|channel| channel as u8) {
                // Black is clear on a face that is cut out.
                [0..5, 0..3, 0..5] if self.alpha != AlphaMode::Opaque => [0, 4, 0, 255],
                [red, green, blue] => [red, green, blue, 255],
            })
        })
    }
}
