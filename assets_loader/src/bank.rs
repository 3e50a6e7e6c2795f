//! The loader of sound banks.

use std::sync::Arc;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;
use podium_formats::bank::BankFile;
use podium_model::sound::Bank;

use crate::Cause;

/// What a `.MEG` loads as.
#[derive(Asset, TypePath)]
#[non_exhaustive]
pub struct BankAsset {
    /// Its sounds, and its file.
    pub bank: Arc<Bank>,
}

#[derive(TypePath)]
pub(crate) struct BankLoader;

impl AssetLoader for BankLoader {
    type Asset = BankAsset;
    type Settings = ();
    type Error = Cause;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        _: &mut LoadContext<'_>,
    ) -> Result<BankAsset, Cause> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(BankAsset { bank: Arc::new(Bank::new(BankFile::read(&bytes)?)) })
    }

    fn extensions(&self) -> &[&str] {
        // Bevy compares them letter for letter.
        &["meg", "Meg", "MEG"]
    }
}
