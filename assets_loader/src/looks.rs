//! Turns pages and batches into labelled images, materials and meshes.

use std::collections::BTreeMap;

use bevy::asset::{LoadContext, RenderAssetUsages};
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use podium_formats::texture::TextureBlock;
use podium_model::picture::Picture;

use crate::geometry::{Batch, BatchPaint, Geometry};
use crate::material::{ATTRIBUTE_TILE, PodMaterial};
use crate::{Label, light_tag};

/// The meshes of one object, each with its material.
#[derive(Clone, Default)]
pub(crate) struct Look(Vec<(Handle<Mesh>, Handle<PodMaterial>)>);

impl Look {
    /// Spawns `parent` with the meshes as its children.
    pub fn spawn(&self, world: &mut World, parent: impl Bundle) -> Entity {
        let parent = world
            .spawn((Transform::default(), Visibility::default()))
            .insert(parent)
            .insert_if_new(Name::new("Look"))
            .id();
        for (mesh, material) in self.0.iter().cloned() {
            world.spawn((
                Name::new("Faces"),
                Mesh3d(mesh),
                MeshMaterial3d(material),
                light_tag(1.0, 0.0),
                ChildOf(parent),
            ));
        }
        parent
    }
}

/// The pages of one texture block, as a range of all the file's.
#[derive(Clone, Copy)]
pub(crate) struct Pages {
    first: usize,
    pub count: usize,
}

pub(crate) struct Looks<'a, 'context> {
    context: &'a mut LoadContext<'context>,
    images: Vec<Handle<Image>>,
    materials: BTreeMap<(BatchPaint, bool, bool), Handle<PodMaterial>>,
    meshes: usize,
}

impl<'a, 'context> Looks<'a, 'context> {
    pub fn new(context: &'a mut LoadContext<'context>) -> Self {
        Self { context, images: Vec::new(), materials: BTreeMap::new(), meshes: 0 }
    }

    pub fn add<A: Asset>(&mut self, label: Label, asset: A) -> Handle<A> {
        self.context.add_labeled_asset(label.to_string(), asset)
    }

    pub fn pages(&mut self, block: &TextureBlock) -> Pages {
        let first = self.images.len();
        for picture in Picture::pages(block) {
            let handle = self.add(Label::Page(self.images.len()), image(&picture));
            self.images.push(handle);
        }
        Pages { first, count: block.pages.len() }
    }

    /// `is_lit` is for what the sun falls on, as against sectors, whose light is in their vertices.
    pub fn look(&mut self, geometry: Geometry, pages: Pages, is_lit: bool) -> Look {
        let part = |(paint, batch): (BatchPaint, Batch)| {
            let paint = BatchPaint { page: paint.page.map(|page| pages.first + page), ..paint };
            let label = Label::Material(self.materials.len());
            let is_shiny = batch.vertices.iter().any(|vertex| vertex.is_shiny);
            let material = self.materials.entry((paint, is_lit, is_shiny)).or_insert_with(|| {
                self.context.add_labeled_asset(
                    label.to_string(),
                    PodMaterial {
                        is_shiny,
                        ..PodMaterial::new(
                            paint.page.map(|page| self.images[page].clone()),
                            paint.black_is_clear,
                            is_lit,
                        )
                    },
                )
            });
            let material = material.clone();
            self.meshes += 1;
            (self.add(Label::Mesh(self.meshes - 1), mesh(batch)), material)
        };
        Look(geometry.0.into_iter().map(part).collect())
    }
}

fn mesh(Batch { vertices, indices }: Batch) -> Mesh {
    let colours = vertices.iter().map(|vertex| {
        vertex.colour.extend(f32::from(u8::from(vertex.is_shiny) + 2 * vertex.detail_level))
    });
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_POSITION,
            vertices.iter().map(|vertex| vertex.position).collect::<Vec<_>>(),
        )
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_NORMAL,
            vertices.iter().map(|vertex| vertex.normal).collect::<Vec<_>>(),
        )
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_UV_0,
            vertices.iter().map(|vertex| vertex.uv).collect::<Vec<_>>(),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours.collect::<Vec<_>>())
        .with_inserted_attribute(
            ATTRIBUTE_TILE,
            vertices.iter().map(|vertex| vertex.tile).collect::<Vec<_>>(),
        )
        .with_inserted_indices(Indices::U32(indices))
}

/// With mipmaps, and clear where it is black. The colours stay as a screen shows them, because the
/// original lit and blended them so.
pub(crate) fn image(picture: &Picture) -> Image {
    let (mut width, mut height) = (picture.width, picture.height);
    let size = Extent3d { width: width as u32, height: height as u32, depth_or_array_layers: 1 };
    let mut image = Image::new_uninit(
        size,
        TextureDimension::D2,
        TextureFormat::Rgba8Unorm,
        RenderAssetUsages::default(),
    );
    let mut level: Vec<_> = picture
        .pixels
        .iter()
        .map(|&[red, green, blue]| {
            [red, green, blue, if red | green | blue == 0 { 0 } else { 255 }]
        })
        .collect();
    let mut data = level.as_flattened().to_vec();
    while width.min(height) > 1 {
        let mean = |x: usize, y: usize| {
            let four = [0, 1, width, width + 1].map(|step| level[2 * (y * width + x) + step]);
            [0, 1, 2, 3].map(|channel| {
                ((four.iter().map(|pixel| u16::from(pixel[channel])).sum::<u16>() + 2) / 4) as u8
            })
        };
        level = (0..width * height / 4)
            .map(|index| mean(index % (width / 2), index / (width / 2)))
            .collect();
        width /= 2;
        height /= 2;
        data.extend(level.as_flattened());
        image.texture_descriptor.mip_level_count += 1;
    }
    image.data = Some(data);
    let repeat = ImageAddressMode::Repeat;
    image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
        address_mode_u: repeat,
        address_mode_v: repeat,
        ..ImageSamplerDescriptor::linear()
    });
    image
}
