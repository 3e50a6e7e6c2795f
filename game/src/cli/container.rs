//! `podium unpack` and `podium pack`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use podium_catalog::Location;
use podium_formats::container::{self, Cipher, MAX_FILE_BYTES};
use podium_storage::files;

use super::overwriting::{self, Kind};

pub fn unpack(file: &Location, out: &Path) -> Result<String> {
    overwriting::check(file.on_disk(), [(out, Kind::Bytes)])?;
    let (cipher, stream) = file.read_with(|bytes| Ok(container::unpack(&bytes)?))?;
    if Cipher::for_extension(file.path()) != Some(cipher) {
        crate::common::text::warn(format_args!(
            "{file}: to pack it as it was, add --key {:#X} --block {:#X}",
            cipher.key, cipher.block_size
        ));
    }
    files::write(out, &stream).map(|()| String::new())
}

pub fn pack(stream: &Location, out: &Path, key: Option<u32>, block: Option<u32>) -> Result<String> {
    overwriting::check(stream.on_disk(), [(out, Kind::Pod)])?;
    let usual = Cipher::for_extension(out);
    let key = key.or(usual.map(|cipher| cipher.key)).with_context(|| {
        format!("{}: no key is known for this extension; give one with --key", out.display())
    })?;
    let block_size =
        block.map_or(usual.unwrap_or(Cipher::TRACK).block_size, |block| block as usize);
    ensure!(
        (8..=MAX_FILE_BYTES).contains(&block_size) && block_size.is_multiple_of(4),
        "--block {block_size:#X}: a block is two or more whole words"
    );
    files::write(
        out,
        &stream.read_with(|bytes| Ok(container::pack(Cipher { key, block_size }, bytes)?))?,
    )
    .map(|()| String::new())
}
