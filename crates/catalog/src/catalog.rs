//! What an install, a folder of loose files or the built-in content has to offer.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use podium_formats::PlainKind;
use podium_formats::list::{ListFile, Listed, ListedCar, ListedTrack};
use podium_formats::texture::TextureBlock;
use podium_formats::{Depth, Edition, FileKind};
use podium_model::guesses;
use podium_model::picture::Picture;
use podium_model::track::Track;
use walkdir::WalkDir;

use crate::Cause;
use crate::install::{MAX_FILES, find_music, inside, is_installer, named, plain_files};
use crate::{LapCache, Listing, LoadError, Location, built_in};

/// From the folder above the game's down to `DATA/BINARY/CIRCUITS/FILE`.
const DEEPEST: usize = 5;
/// A message lists no more of what is on offer.
const MAX_NAMED: usize = 60;

/// Why a folder offers nothing, or a name is not in it.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum CatalogError {
    #[error("{}: {cause}", folder.display())]
    Unreadable { folder: PathBuf, cause: std::io::Error },
    #[error("{}: it holds more than {MAX_FILES} files; pick the game's own folder", .0.display())]
    TooLarge(PathBuf),
    #[error("{}: no POD tracks (.BL3, .BL4) or cars (.BV3, .BV4) were found in it", .0.display())]
    Empty(PathBuf),
    #[error("{}: this is an installer; unpack it with `innoextract`, and use the folder that it makes", .0.display())]
    Installer(PathBuf),
    #[error("{}: this is a file; give the folder that holds the game", .0.display())]
    NotAFolder(PathBuf),
    #[error("{wanted}: there is no such file, and no {kind} of that name among: {known}")]
    Unknown { kind: &'static str, wanted: String, known: String },
}

/// A track or a car on offer.
#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    /// As the game's list shows it, or else the file's own.
    pub name: String,
    /// Its file.
    pub location: Location,
}

impl Entry {
    fn unlisted(location: Location) -> Self {
        Self { name: location.stem(), location }
    }
}

/// The tracks and cars on offer.
#[derive(Debug, Clone, Default)]
pub struct Catalog {
    /// `None` for the built-in content.
    pub folder: Option<PathBuf>,
    /// Those on the game's lists first, and those that it hides last. Neither is ever empty.
    pub tracks: Vec<Entry>,
    /// In the order of the game's lists, with those that it hides last. Never empty.
    pub cars: Vec<Entry>,
    /// The cars that a roster's numbers stand for.
    pub race_cars: Vec<Entry>,
    /// Every track, car and list that was found, with both colour depths.
    pub files: Vec<Location>,
    /// The file of the music.
    pub music: Option<PathBuf>,
    /// What its list says of each track. It is empty if the list is absent or cannot be read.
    pub listing: Listing,
    /// For [`Self::read_track`].
    pub lap_cache: LapCache,
    /// What was wrong with the lists.
    pub warnings: Vec<String>,
}

impl Catalog {
    /// The content that needs no copy of POD.
    pub fn built_in() -> Self {
        Self::of((0..built_in::files().len()).map(Location::BuiltIn).collect())
    }

    /// The game's folder, any folder on the way to its files, or a folder of loose files. Where it
    /// has no tracks or no cars, the built-in ones stand in.
    pub fn open(folder: &Path) -> Result<Self, CatalogError> {
        if is_installer(folder) {
            return Err(CatalogError::Installer(folder.into()));
        } else if folder.is_file() {
            return Err(CatalogError::NotAFolder(folder.into()));
        }
        folder
            .read_dir()
            .map_err(|cause| CatalogError::Unreadable { folder: folder.into(), cause })?;
        let walk = WalkDir::new(folder)
            .max_depth(DEEPEST)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter()
            .take(MAX_FILES + 1);
        let mut found: Vec<_> = walk.collect();
        if found.len() > MAX_FILES {
            return Err(CatalogError::TooLarge(folder.into()));
        }
        found.sort_by_key(|entry| {
            entry.as_ref().map_or(0, |entry| {
                is_outside_game_folders(entry.path()) as usize * DEEPEST + entry.depth()
            })
        });
        let paths = found
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file())
            .map(|entry| entry.into_path());
        let is_ours = |path: &PathBuf| FileKind::of(path).is_ok() && !named(path).starts_with("._");
        let mut catalog = Self::of(paths.filter(is_ours).map(Location::Disk).collect());
        if catalog.tracks.is_empty() && catalog.cars.is_empty() {
            let mut inside =
                folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
            return Err(inside
                .find(|path| is_installer(path))
                .map_or(CatalogError::Empty(folder.into()), CatalogError::Installer));
        }
        if catalog.tracks.is_empty() {
            catalog.tracks = Self::built_in().tracks;
        }
        if catalog.cars.is_empty() {
            Self { cars: catalog.cars, race_cars: catalog.race_cars, .. } = Self::built_in();
        }
        Ok(Self { music: find_music(folder), folder: Some(folder.into()), ..catalog })
    }

    /// The first of the places where GOG, Wine, Lutris and Heroic install the game.
    pub fn installed() -> Option<Self> {
        let home = directories::BaseDirs::new()
            .map(|folders| folders.home_dir().to_owned())
            .unwrap_or_default();
        let prefixes = [".wine", "Games/pod-gold", "Games/gog/pod-gold", "Games/pod"]
            .map(|prefix| home.join(prefix).join("drive_c"));
        let drives = prefixes.into_iter().chain(
            ["C:/", "D:/"].map(PathBuf::from).into_iter().filter(|drive| drive.is_absolute()),
        );
        let libraries = [
            "GOG Games",
            "Program Files (x86)/GOG Galaxy/Games",
            "Program Files (x86)/GOG.com",
            "Program Files (x86)/UbiSoft",
            "UbiSoft",
        ];
        let libraries = drives
            .flat_map(|drive| libraries.map(|library| drive.join(library)))
            .chain(["GOG Games", "Games/Heroic", "Games"].map(|library| home.join(library)));
        let games = libraries
            .flat_map(|library| library.read_dir().into_iter().flatten().flatten())
            .map(|entry| entry.path());
        games.filter(|game| named(game).starts_with("POD")).find_map(|game| Self::open(&game).ok())
    }

    /// Also offers the built-in content, and then the tracks, glTF models and cars that are now in
    /// some folders, which need not exist. Returns the other files in those.
    pub fn add_loose(&mut self, folders: &[&Path]) -> Vec<PathBuf> {
        let walks = folders.iter().flat_map(|folder| {
            WalkDir::new(folder).max_depth(DEEPEST).follow_links(true).sort_by_file_name()
        });
        let paths = walks
            .take(MAX_FILES)
            .flatten()
            .filter(|entry| entry.file_type().is_file())
            .map(|entry| entry.into_path());
        let (files, others): (Vec<_>, Vec<_>) = paths
            .filter(|path| !named(path).starts_with("._"))
            .partition(|path| Location::from(path).kind().is_ok());
        let (built_in, loose) = (
            Self::built_in(),
            Self { files: files.into_iter().map(Location::Disk).collect(), ..Self::default() },
        );
        let is_loose = |entry: &Entry| {
            entry
                .location
                .on_disk()
                .is_some_and(|path| folders.iter().any(|folder| path.starts_with(folder)))
        };
        let own: HashSet<_> = self.files.iter().cloned().collect();
        let sorts: [(_, _, fn(FileKind) -> bool); 2] = [
            (&mut self.tracks, built_in.tracks, |kind| matches!(kind, FileKind::Track(_))),
            (&mut self.cars, built_in.cars, |kind| matches!(kind, FileKind::Car(_))),
        ];
        for (entries, built_in, is_wanted) in sorts {
            entries.retain(|entry| !is_loose(entry) || own.contains(&entry.location));
            *entries = with_unlisted(
                [std::mem::take(entries), built_in].concat(),
                &loose.best_files(is_wanted),
            );
        }
        self.tell_apart();
        others
    }

    /// Offers these too, under their files' names.
    pub fn add_tracks(&mut self, files: impl IntoIterator<Item = Location>) {
        self.tracks.extend(files.into_iter().map(Entry::unlisted));
        self.tell_apart();
    }

    /// Offers as cars those of its tracks' files that `car_of` gives one for.
    pub fn take_cars_from_tracks(&mut self, car_of: impl Fn(&Location) -> Option<Location>) {
        self.tracks.retain(|track| {
            car_of(&track.location).map(|car| self.cars.push(Entry::unlisted(car))).is_none()
        });
        self.tell_apart();
    }

    /// Through its cache of found laps.
    pub fn read_track(&self, file: &Location) -> Result<Track, LoadError> {
        file.track_with(&self.lap_cache)
    }

    /// By name in any letter case, or by its path. `skidpad` is the built-in one, which no list has.
    pub fn track(&self, wanted: &str) -> Result<Entry, CatalogError> {
        let is_pad = same_name(&wanted.replace([' ', '-', '_'], ""), "skidpad");
        self.find(&self.tracks, "track", wanted).or_else(|error| {
            let location = is_pad.then(crate::built_in::skid_pad).flatten();
            location.map(|location| Entry { name: "Skid pad".into(), location }).ok_or(error)
        })
    }

    /// By its name in any letter case, or by a path.
    pub fn car(&self, wanted: &str) -> Result<Entry, CatalogError> {
        self.find(&self.cars, "car", wanted)
    }

    /// The same track or car in the other colour depth.
    pub fn twin(location: &Location) -> Option<Location> {
        let (path, kind) = (location.on_disk()?, location.kind().ok()?);
        let folder =
            path.parent().filter(|folder| folder != &Path::new("")).unwrap_or(Path::new("."));
        let is_same_sort = |other: FileKind| {
            other != kind && std::mem::discriminant(&other) == std::mem::discriminant(&kind)
        };
        let mut beside =
            folder.read_dir().ok()?.flatten().map(|entry| Location::Disk(entry.path()));
        beside.find(|other| {
            same_name(&other.stem(), &location.stem())
                && other.kind().is_ok_and(is_same_sort)
                && Edition::of(other.path()) == Edition::of(path)
        })
    }

    fn find(
        &self,
        entries: &[Entry],
        kind: &'static str,
        wanted: &str,
    ) -> Result<Entry, CatalogError> {
        let by_path =
            || Path::new(wanted).is_file().then(|| Entry::unlisted(Location::from(&wanted)));
        let by_stem =
            || entries.iter().find(|entry| same_name(&entry.location.stem(), wanted)).cloned();
        let by_name = || entries.iter().find(|entry| same_name(&entry.name, wanted)).cloned();
        let by_file_name = || {
            self.files
                .iter()
                .find(|file| same_name(&named(file.path()), wanted))
                .cloned()
                .map(Entry::unlisted)
        };
        by_stem().or_else(by_name).or_else(by_path).or_else(by_file_name).ok_or_else(|| {
            let mut known: Vec<_> =
                entries.iter().take(MAX_NAMED).map(|entry| entry.location.stem()).collect();
            known.extend(
                (entries.len() > MAX_NAMED)
                    .then(|| format!("and {} more", entries.len() - MAX_NAMED)),
            );
            CatalogError::Unknown { kind, wanted: wanted.into(), known: known.join(", ") }
        })
    }

    fn of(files: Vec<Location>) -> Self {
        let mut catalog = Self { files, ..Self::default() };
        let tracks = catalog.best_files(|kind| matches!(kind, FileKind::Track(_)));
        let cars = catalog.best_files(|kind| matches!(kind, FileKind::Car(_)));
        let listing = catalog.read_listing().unwrap_or_else(|error| {
            catalog.warnings.push(error.to_string());
            Listing::default()
        });
        let listed = listing.0.iter().filter_map(|(record, _)| listed_entry(&tracks, record));
        catalog.tracks = with_unlisted(listed.collect(), &tracks);
        catalog.tracks.sort_by_cached_key(|entry| listing.hides(&entry.location));
        catalog.listing = listing;
        let [race, spare] = ["VOITURES.BIN", "VOITURE2.BIN"].map(|name| -> Vec<_> {
            catalog
                .list::<ListedCar>(name)
                .unwrap_or_else(|error| {
                    catalog.warnings.push(error.to_string());
                    Vec::new()
                })
                .iter()
                .map(|car| entry(&cars, &car.file_name.to_string(), car.shown_name.to_string()))
                .collect()
        });
        catalog.cars = with_unlisted(race.iter().chain(&spare).flatten().cloned().collect(), &cars);
        // A car that is missing from the race list must not shift the numbers of the rest.
        let slots = race.iter().map(Option::as_ref).chain(std::iter::repeat(None)).take(8);
        catalog.race_cars = slots
            .zip(catalog.cars.iter().cycle())
            .map(|(listed, other)| listed.unwrap_or(other).clone())
            .collect();
        catalog.tell_apart();
        catalog
    }

    /// Adds to a name that an earlier entry has, what is different about its file.
    fn tell_apart(&mut self) {
        for entries in [&mut self.tracks, &mut self.cars] {
            let mut taken = HashSet::new();
            for entry in entries {
                let folder =
                    entry.location.on_disk().and_then(Path::parent).and_then(Path::file_name);
                let folder = folder.map_or("built-in".into(), |folder| folder.to_string_lossy());
                let marks =
                    [folder.into_owned()].into_iter().chain((2..).map(|count| count.to_string()));
                let mut names = [entry.name.clone()]
                    .into_iter()
                    .chain(marks.map(|mark| format!("{} ({mark})", entry.name)));
                entry.name =
                    names.find(|name| taken.insert(name.to_uppercase())).unwrap_or_default();
            }
        }
    }

    /// By name, and then as they were found. Of twins in one folder, only the one in high colour.
    fn best_files(&self, is_wanted: fn(FileKind) -> bool) -> Vec<Location> {
        let wanted = self.files.iter().filter(|file| file.kind().is_ok_and(is_wanted));
        let place = |file: &Location| {
            (
                file.path().parent().map(Path::to_owned),
                file.stem().to_uppercase(),
                Edition::of(file.path()).digit(Depth::Indexed),
            )
        };
        let is_indexed = |file: &Location| {
            matches!(
                file.kind(),
                Ok(FileKind::Track(Depth::Indexed) | FileKind::Car(Depth::Indexed))
            )
        };
        let high_colour: HashSet<_> = wanted
            .clone()
            .filter(|file| !is_indexed(file) && !file.is_model())
            .map(place)
            .collect();
        let mut files: Vec<_> = wanted
            .filter(|file| !is_indexed(file) || !high_colour.contains(&place(file)))
            .cloned()
            .collect();
        files.sort_by_cached_key(|file| file.stem().to_uppercase());
        files
    }

    fn list<T: Listed>(&self, name: &str) -> Result<Vec<T>, LoadError> {
        let file = self.files.iter().find(|file| named(file.path()) == name);
        file.map_or(Ok(Vec::new()), |file| {
            file.read_with(|bytes| Ok(ListFile::read(&bytes)?.records))
        })
    }

    fn read_listing(&self) -> Result<Listing, LoadError> {
        let tracks = self.best_files(|kind| matches!(kind, FileKind::Track(_)));
        let with_file = |record| {
            let file = listed_entry(&tracks, &record).map(|entry| entry.location);
            (record, file)
        };
        Ok(Listing(self.list("CIRCUITS.BIN")?.into_iter().map(with_file).collect()))
    }
}

fn listed_entry(files: &[Location], record: &ListedTrack) -> Option<Entry> {
    guesses::track_names(record).into_iter().find_map(|(file, shown)| entry(files, &file, shown))
}

fn same_name(a: &str, b: &str) -> bool {
    a.trim().to_uppercase() == b.trim().to_uppercase()
}

/// A copy in a backup folder must not win over the one that the game uses.
fn is_outside_game_folders(path: &Path) -> bool {
    !path
        .parent()
        .is_some_and(|folder| ["CIRCUITS", "VOITURES", "SCRIPTS"].contains(&named(folder).as_str()))
}

fn entry(files: &[Location], file_name: &str, shown: String) -> Option<Entry> {
    let location = files
        .iter()
        .find(|file| {
            same_name(&file.stem(), file_name) || same_name(&named(file.path()), file_name)
        })?
        .clone();
    let shown = shown.replace(char::is_control, " ").trim().to_owned();
    Some(Entry { name: if shown.is_empty() { location.stem() } else { shown }, location })
}

fn with_unlisted(listed: Vec<Entry>, files: &[Location]) -> Vec<Entry> {
    let mut seen = HashSet::new();
    listed
        .into_iter()
        .chain(files.iter().cloned().map(Entry::unlisted))
        .filter(|entry| seen.insert(entry.location.clone()))
        .collect()
}

impl Catalog {
    /// The sound banks and the ghosts of the whole install, also above a folder inside `DATA`.
    pub fn plain_files(&self) -> Vec<(PlainKind, Location)> {
        let Some(folder) = self.folder.as_deref() else { return Vec::new() };
        let whole = std::path::absolute(folder).unwrap_or(folder.into());
        let data = whole
            .ancestors()
            .take(3)
            .find(|folder| named(folder) == "DATA" && inside(folder, "BINARY").is_some());
        plain_files(data.and_then(Path::parent).unwrap_or(folder))
    }

    /// What chrome faces reflect, if it lies beside the install's cars.
    pub fn chrome(&self) -> Option<Result<Picture, LoadError>> {
        let folder = self.race_cars.first()?.location.on_disk()?.parent()?;
        let names = [("CHROME.CH4", Depth::HighColour), ("CHROME.CH3", Depth::Indexed)];
        let (path, depth) =
            names.into_iter().find_map(|(name, depth)| Some((inside(folder, name)?, depth)))?;
        Some(Location::Disk(path).read_with(|bytes| {
            Picture::pages(&TextureBlock::read_file(&bytes, depth)?)
                .next()
                .ok_or(Cause::NotA("texture with a page"))
        }))
    }
}
