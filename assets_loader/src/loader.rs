//! What the loaders of tracks, cars and banks have in common.

use std::marker::PhantomData;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AssetPath, LoadContext};
use bevy::prelude::*;
use podium_catalog::{COMPANION, Cause, LapCache};

/// Insert it before the plugin, to have the laps kept that are found for tracks with no trails.
#[derive(Resource, Debug, Clone, Default)]
pub struct LoaderCache(pub LapCache);

/// A file as it was read.
pub(crate) struct Source<'a> {
    pub bytes: Vec<u8>,
    pub companion: Option<Vec<u8>>,
    pub lap_cache: &'a LapCache,
}

pub(crate) trait PodAsset: Asset + Sized {
    /// Bevy compares them letter for letter.
    const EXTENSIONS: &[&str];
    const HAS_COMPANION: bool = false;

    fn load(source: Source, context: &mut LoadContext) -> Result<Self, Cause>;
}

#[derive(TypePath)]
pub(crate) struct Loader<A: Asset>(LapCache, PhantomData<A>);

impl<A: Asset> FromWorld for Loader<A> {
    fn from_world(world: &mut World) -> Self {
        Self(world.resource::<LoaderCache>().0.clone(), PhantomData)
    }
}

impl<A: PodAsset> AssetLoader for Loader<A> {
    type Asset = A;
    type Settings = ();
    type Error = Cause;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<A, Cause> {
        let mut source = Source { bytes: Vec::new(), companion: None, lap_cache: &self.0 };
        reader.read_to_end(&mut source.bytes).await?;
        if A::HAS_COMPANION {
            let path = AssetPath::from(format!("{}{COMPANION}", context.path()));
            source.companion = context.read_asset_bytes(path).await.ok();
        }
        A::load(source, context)
    }

    fn extensions(&self) -> &[&str] {
        A::EXTENSIONS
    }
}
