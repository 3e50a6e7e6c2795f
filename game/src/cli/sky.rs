//! The `--sky` of `import` and `edit`.

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::Result;
use podium_builder::sky::{SkyChoice, SkyName};
use strum::VariantNames;

use crate::common::images;

#[derive(Clone)]
pub enum SkyArg {
    Named(SkyName),
    Panorama(PathBuf),
}

impl FromStr for SkyArg {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse() {
            Ok(name) => Ok(Self::Named(name)),
            Err(_) if text.contains('.') => Ok(Self::Panorama(text.into())),
            Err(_) => Err(format!("expected an image, or one of {}", SkyName::VARIANTS.join(", "))),
        }
    }
}

impl SkyArg {
    pub fn read(&self) -> Result<SkyChoice> {
        Ok(match self {
            Self::Named(name) => SkyChoice::Named(*name),
            Self::Panorama(path) => SkyChoice::of_image(&images::read(path)?.into_rgba8()),
        })
    }
}
