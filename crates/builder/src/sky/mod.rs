//! A track's sky: a built-in one, or a panorama.

mod named;
mod painting;

use image::RgbaImage;
use image::imageops::{self, FilterType};
use podium_formats::Depth;
use podium_formats::scenery::Sky;
use podium_formats::track::TrackFile;
use podium_model::picture::Picture;
use serde::{Deserialize, Serialize};

use crate::pages;
pub use named::SkyName;
pub use painting::{SkyDesign, paint};

/// Of the horizon, in pixels.
const SIZE: [usize; 2] = [1024, 64];
/// The top and the height of the horizon in a picture of the whole sphere, in shares of its height.
const BAND: [f32; 2] = [0.387, 0.119];

/// A sky for a track.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SkyChoice {
    /// With its clouds and its fog.
    Named(SkyName),
    /// The pixels of [`Self::of_image`].
    Panorama(#[serde(with = "crate::bytes_as_text")] Vec<u8>),
}

impl SkyChoice {
    /// From a strip of the horizon, or from a picture of the whole sphere, which is twice as wide as high.
    pub fn of_image(image: &RgbaImage) -> Self {
        let (width, height) = image.dimensions();
        let [top, rows] = if width.abs_diff(2 * height) <= 2 { BAND } else { [0.0, 1.0] }
            .map(|share| (share * height as f32).round() as u32);
        let band = imageops::crop_imm(image, 0, top, width, rows.max(1));
        let strip = imageops::resize(&*band, SIZE[0] as u32, SIZE[1] as u32, FilterType::Triangle);
        Self::Panorama(pages::picture_of(&strip).pixels.into_flattened())
    }

    /// Gives it to a track. The mist stays, and under a panorama the fog does too.
    pub fn apply(&self, file: &mut TrackFile) {
        let own = &file.world.sky;
        let mut sky = match self {
            Self::Named(name) => Sky {
                mist_height: own.mist_height,
                mist_strength: own.mist_strength,
                arcade_word: own.arcade_word,
                ..paint(&name.design())
            },
            Self::Panorama(pixels) => {
                let pixel = |x: usize, y: usize| {
                    let at = y % SIZE[1] * SIZE[0] + y / SIZE[1] * 256 + x;
                    pixels.as_chunks().0.get(at).copied().unwrap_or_default()
                };
                let mut sky = Sky { horizon_on: 1, kind: 0, ..own.clone() };
                sky.horizon.name = "HORIZON".into();
                sky.horizon.block = pages::block_of(&[Picture::from_fn(256, 256, pixel)]);
                sky
            }
        };
        if file.depth == Depth::Indexed {
            to_indexed(&mut sky);
        }
        file.world.sky = sky;
    }
}

/// An indexed horizon is stored column by column, from the bottom.
fn to_indexed(sky: &mut Sky) {
    if let Some(strip) = Picture::horizon(sky) {
        let pixel =
            |x: usize, y: usize| strip.at((y * 256 + x) / SIZE[1], SIZE[1] - 1 - x % SIZE[1]);
        sky.horizon.block = pages::indexed(&pages::block_of(&[Picture::from_fn(256, 256, pixel)]));
    }
    if sky.clouds.block.palette.is_empty() && !sky.clouds.block.pages.is_empty() {
        sky.clouds.block = pages::indexed(&sky.clouds.block);
    }
    sky.flares.clear();
}
