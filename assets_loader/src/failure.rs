use bevy::asset::io::AssetReaderError;
use bevy::asset::{AssetLoadError, LoadState, UntypedAssetId};
use bevy::prelude::*;

use crate::Cause;

/// Why a track or a car failed to load, if it has: the cause alone, without Bevy's account of it.
pub fn load_failure(server: &AssetServer, asset: impl Into<UntypedAssetId>) -> Option<String> {
    let LoadState::Failed(error) = server.load_state(asset) else { return None };
    let cause = match &*error {
        AssetLoadError::AssetLoaderError(failure) => {
            failure.error().downcast_ref::<Cause>().map(Cause::to_string)
        }
        AssetLoadError::AssetReaderError(AssetReaderError::Io(failure)) => {
            Some(failure.to_string())
        }
        _ => None,
    };
    Some(cause.unwrap_or_else(|| error.to_string()))
}
