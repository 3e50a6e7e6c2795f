//! A track's texture pages under one numbering: its own, its props', the horizon and the clouds.

use image::RgbaImage;
use podium_formats::texture::TextureBlock;
use podium_formats::track::World;
use podium_model::picture::Picture;

/// A pixel that is less opaque than this is clear.
const MIN_OPACITY: u8 = 128;

/// In the order of their numbers.
pub fn blocks(world: &World) -> Vec<&TextureBlock> {
    let props = world.props.types.iter().map(|kind| &kind.textures);
    let all =
        [&world.textures].into_iter().chain(props).chain([&world.sky.horizon, &world.sky.clouds]);
    all.map(|named| &named.block).collect()
}

/// The same, to be changed.
pub fn blocks_mut(world: &mut World) -> Vec<&mut TextureBlock> {
    let props = world.props.types.iter_mut().map(|kind| &mut kind.textures);
    let sky = [&mut world.sky.horizon, &mut world.sky.clouds];
    let all = [&mut world.textures].into_iter().chain(props).chain(sky);
    all.map(|named| &mut named.block).collect()
}

/// Black, which may mean clear, where the image is transparent.
pub fn picture_of(image: &RgbaImage) -> Picture {
    Picture::from_fn(image.width() as usize, image.height() as usize, |x, y| {
        let [red, green, blue, alpha] = image.get_pixel(x as u32, y as u32).0;
        if alpha < MIN_OPACITY { [0; 3] } else { [red, green, blue] }
    })
}

/// Transparent where the picture is black.
pub(crate) fn image_of(picture: &Picture) -> RgbaImage {
    RgbaImage::from_fn(picture.width as u32, picture.height as u32, |x, y| {
        let [red, green, blue] = picture.at(x as usize, y as usize);
        [red, green, blue, if red | green | blue == 0 { 0 } else { 255 }].into()
    })
}

/// A block of these pages in 16-bit colour.
pub(crate) fn block_of(pictures: &[Picture]) -> TextureBlock {
    TextureBlock {
        regions: vec![Default::default(); pictures.len()],
        pages: pictures.iter().map(|picture| picture.encode(&[])).collect(),
        ..TextureBlock::default()
    }
}

/// The same pages as a `.BL3` holds them.
pub(crate) fn indexed(block: &TextureBlock) -> TextureBlock {
    let colour = |index: u32| {
        [(index >> 5) * 255 / 7, (index >> 2 & 7) * 255 / 7, (index & 3) * 85]
            .map(|channel| channel as u8)
    };
    let palette: Vec<_> = (0..256).flat_map(colour).collect();
    let page = |picture: Picture| {
        Picture::from_fn(256, 256, |x, y| {
            picture.at(x * picture.width / 256, y * picture.width / 256)
        })
        .encode(&palette)
    };
    TextureBlock {
        pages: Picture::pages(block).map(page).collect(),
        palette: palette.clone(),
        ..block.clone()
    }
}
