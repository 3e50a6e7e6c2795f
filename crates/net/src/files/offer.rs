//! What a server says of a file, and whether it may send it.

use std::path::Path;
use std::sync::Arc;

use podium_catalog::{Catalog, Entry, LoadError, Location};

use super::{built_in, hash_of, holds};
use crate::limits::MAX_FILE;
use crate::protocol::{FileRef, Hash, Name, Source, Text};

#[derive(Clone)]
pub(crate) struct Offer {
    pub file: FileRef,
    /// Those of a model are of the track that it imports as.
    pub bytes: Arc<[u8]>,
}

impl Offer {
    pub fn of(entry: &Entry, catalog: &Catalog) -> Result<Self, LoadError> {
        let (file, stem) = (&entry.location, entry.location.stem().to_uppercase());
        let bytes = file.read_with(|bytes| match bytes.len() > MAX_FILE as usize {
            true => Err(podium_catalog::Cause::NotA("file of at most 32 MiB, which can be sent")),
            false => Ok(bytes),
        })?;
        let (hash, size) = (hash_of(&bytes), bytes.len() as u32);
        let source = if built_in(&stem).is_some_and(|own| own.bytes().is_ok_and(|own| own == bytes))
        {
            Source::BuiltIn { stem: Name::new(stem) }
        } else if is_pods(file, &hash, size, catalog) {
            Source::Install { hash, size }
        } else {
            let own = file.path().extension().filter(|_| !file.is_model());
            let extension = own.map_or("BL4".into(), |own| own.to_string_lossy().to_uppercase());
            Source::Mod { hash, size, extension: Text::new(extension) }
        };
        Ok(Self { file: FileRef { name: Name::new(&entry.name), source }, bytes: bytes.into() })
    }

    /// If it may be sent.
    pub fn shared(&self) -> Option<(Hash, Arc<[u8]>)> {
        match self.file.source {
            Source::Mod { hash, .. } => Some((hash, self.bytes.clone())),
            _ => None,
        }
    }
}

/// It lies in any install, or is a copy of a file of the one in use.
fn is_pods(file: &Location, hash: &Hash, size: u32, catalog: &Catalog) -> bool {
    let is_named =
        |folder: &Path, name| folder.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name));
    let is_binary = |folder: &Path| {
        is_named(folder, "BINARY") && folder.parent().is_some_and(|outer| is_named(outer, "DATA"))
    };
    let real = file.on_disk().and_then(|path| path.canonicalize().ok());
    real.is_some_and(|path| path.ancestors().any(is_binary))
        || catalog.files.iter().any(|own| holds(own, hash, size))
}

#[cfg(test)]
mod test {
    use super::*;

    #[test]
    fn only_a_mod_is_sent() {
        let home = tempfile::tempdir().unwrap();
        let put = |name: &str, bytes: &[u8]| {
            let path = home.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(&path, bytes).unwrap();
            Entry { name: "Any".into(), location: Location::Disk(path) }
        };
        let in_use = put("pod/BELTANE.BL4", b"original");
        let catalog = Catalog::open(&home.path().join("pod")).unwrap();
        let is_sent = |entry: &Entry| Offer::of(entry, &catalog).unwrap().shared().is_some();
        assert!(is_sent(&put("mods/HILL.BL4", b"homemade")));
        assert!(!is_sent(&in_use));
        assert!(!is_sent(&put("mods/RENAMED.BL4", b"original")));
        assert!(!is_sent(&put("other/Data/Binary/Circuits/PLANT21.BL4", b"another")));

        let talon = Catalog::built_in().cars[0].location.bytes().unwrap();
        let source = Offer::of(&put("mods/talon.bv4", &talon), &catalog).unwrap().file.source;
        assert_eq!(source, Source::BuiltIn { stem: Name::new("TALON") });
    }
}
