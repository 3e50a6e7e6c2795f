//! Reading a user's picture.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use image::{DynamicImage, ImageError, ImageReader, Limits};

const MAX_IMAGE: u32 = 8192;

/// A PNG, JPEG, BMP or TGA.
pub fn read(path: &Path) -> Result<DynamicImage> {
    decode(path).with_context(|| path.display().to_string())
}

fn decode(path: &Path) -> Result<DynamicImage> {
    let mut reader = ImageReader::open(path)?.with_guessed_format()?;
    let mut limits = Limits::default();
    limits.max_image_width = Some(MAX_IMAGE);
    limits.max_image_height = Some(MAX_IMAGE);
    reader.limits(limits);
    reader.decode().map_err(|error| match error {
        ImageError::Limits(_) => {
            anyhow!("the image is larger than the limit of {MAX_IMAGE} pixels each way")
        }
        other => other.into(),
    })
}
