//! The loader of sound banks.

use std::sync::Arc;

use bevy::asset::LoadContext;
use bevy::prelude::*;
use podium_formats::bank::BankFile;
use podium_model::sound::Bank;

use crate::Cause;
use crate::loader::{PodAsset, Source};

/// What a `.MEG` loads as.
#[derive(Asset, TypePath)]
#[non_exhaustive]
pub struct BankAsset {
    /// Its sounds, and its file.
    pub bank: Arc<Bank>,
}

impl PodAsset for BankAsset {
    const EXTENSIONS: &[&str] = &["meg", "Meg", "MEG"];

    fn load(source: Source, _: &mut LoadContext) -> Result<Self, Cause> {
        Ok(Self { bank: Arc::new(Bank::new(BankFile::read(&source.bytes)?)) })
    }
}
