//! A model's images, each decoded once.

use std::collections::HashMap;
use std::io::Cursor;
use std::rc::Rc;

use image::imageops::{self, FilterType};
use image::{ImageReader, Limits, RgbaImage};

use super::buffers::Buffers;
use super::files::Files;

const MAX_SIDE: u32 = 8192;
const MAX_IMAGES: usize = 256;
/// No image is kept larger than this, in pixels each way.
const KEPT_SIDE: u32 = 1024;

pub(super) struct Images<'a> {
    document: &'a gltf::Document,
    buffers: &'a Buffers,
    files: &'a Files<'a>,
    decoded: HashMap<usize, Rc<RgbaImage>>,
}

impl<'a> Images<'a> {
    pub fn new(document: &'a gltf::Document, buffers: &'a Buffers, files: &'a Files) -> Self {
        Self { document, buffers, files, decoded: HashMap::new() }
    }

    pub fn get(&mut self, number: usize) -> Result<Rc<RgbaImage>, String> {
        if !self.decoded.contains_key(&number) {
            if self.decoded.len() == MAX_IMAGES {
                return Err(format!("it takes the model past the limit of {MAX_IMAGES} images"));
            }
            let image = self.read(number).map_err(|cause| format!("its image: {cause}"))?;
            self.decoded.insert(number, Rc::new(image));
        }
        Ok(self.decoded[&number].clone())
    }

    fn read(&self, number: usize) -> Result<RgbaImage, String> {
        // The glTF reader's own way to the source panics when the type is not given.
        let stored = &self.document.as_json().images[number];
        match stored.buffer_view.and_then(|view| self.document.views().nth(view.value())) {
            Some(view) => decode(self.buffers.view(&view).ok_or("its data is cut short")?),
            None => decode(&self.files.fetch(stored.uri.as_deref().ok_or("it has no data")?)?),
        }
        .map_err(|error| error.to_string())
    }
}

fn decode(bytes: &[u8]) -> image::ImageResult<RgbaImage> {
    let mut limits = Limits::default();
    limits.max_image_width = Some(MAX_SIDE);
    limits.max_image_height = Some(MAX_SIDE);
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    reader.limits(limits);
    let image = reader.decode()?.into_rgba8();
    let (width, height) = (image.width().min(KEPT_SIDE), image.height().min(KEPT_SIDE));
    if image.dimensions() == (width, height) {
        return Ok(image);
    }
    Ok(imageops::resize(&image, width, height, FilterType::Triangle))
}
