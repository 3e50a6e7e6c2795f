//! Track files, `.BL3` to `.BL9`.

use binrw::BinResult;

use crate::animation::{Animations, SurfaceAnimations};
use crate::container::Cipher;
use crate::course::{Course, Event, EventType, Opponents, Paths};
use crate::described::{Pass, Reading, Writing};
use crate::edition::Extras;
use crate::entries::{EntryReader, write_entry, write_with};
use crate::scenery::{Lighting, Pits, Props, Sector, Sky, Speaker, Visibility};
use crate::texture::NamedTextures;
use crate::{Depth, Edition, Envelope, Error, Layout, List, Section, Text, world};

/// Before a supplement's length, and its text.
const SUPPLEMENT_MARK: &[u8] = b"PODIUM TRACK\0";

/// A track. An entry that cannot be read holds the reason, and its bytes are written back as they were.
#[derive(Debug, Clone, PartialEq)]
pub struct TrackFile {
    /// What lies round the entries.
    pub envelope: Envelope,
    /// Of its pages.
    pub depth: Depth,
    /// The arcade edition has one more word after the sun's colour.
    pub arcade: bool,
    /// Entry 0.
    pub world: World,
    /// Medium and hard. The easy paths are in the course.
    pub forward_paths: [Paths; 2],
    /// Entry 3.
    pub reverse_course: Result<Course, Error>,
    /// Medium and hard.
    pub reverse_paths: [Result<Paths, Error>; 2],
    /// Easy, medium and hard.
    pub opponents: [Opponents; 3],
    /// Text that Podium keeps after the entries, where the game and other readers see only padding.
    pub supplement: Option<Vec<u8>>,
}

/// Entry 0.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct World {
    /// 3 in every known track.
    pub version: i32,
    /// Kept as it is.
    pub unused: i32,
    /// 240 in every real track.
    pub event_total: i32,
    /// What events are made of.
    pub event_types: Vec<EventType>,
    /// The track's own chains.
    pub events: List<Event>,
    /// Macro, reset, enable and disable.
    pub macros: [List<i32>; 4],
    /// Replace and swap.
    pub exchanges: [List<[i32; 2]>; 2],
    /// Its makers' name for it.
    pub project: Text,
    /// A hint to 3dfx cards, only in a `.BL4`.
    pub half_size_pages: [i32; 16],
    /// The sectors' pages.
    pub textures: NamedTextures,
    /// Not 0 if the sectors' faces have names.
    pub faces_named: i32,
    /// Its geometry.
    pub sectors: List<Sector>,
    /// One for each sector.
    pub visibility: List<Visibility>,
    /// What stands on it.
    pub props: Section<Props>,
    /// What falls on cars and props.
    pub lighting: Section<Lighting>,
    /// What moves on it.
    pub animations: Section<Animations>,
    /// What sounds on it.
    pub speakers: Section<List<Speaker>>,
    /// What lies round it.
    pub sky: Sky,
    /// About twice the number of records that follow.
    pub surface_animation_words: i32,
    /// Faces and sectors that change.
    pub surface_animations: Vec<SurfaceAnimations>,
    /// Where cars are repaired.
    pub pits: Section<Pits>,
    /// The forward one.
    pub course: Course,
}

impl TrackFile {
    /// A new `.BL4` with no race data beyond the world's own.
    pub fn new(cipher: Cipher, world: World) -> Self {
        Self {
            envelope: Envelope::new(cipher),
            depth: Depth::HighColour,
            arcade: false,
            world,
            forward_paths: Default::default(),
            reverse_course: Ok(Course::default()),
            reverse_paths: [Ok(Paths::default()), Ok(Paths::default())],
            opponents: Default::default(),
            supplement: None,
        }
    }

    /// From the file's bytes, of whichever edition they fit.
    pub fn read(file: &[u8], depth: Depth) -> Result<Self, Error> {
        Self::read_as(file, depth, Edition::Retail)
    }

    /// The same, for a file whose [name](Edition::of) points to an edition.
    pub fn read_as(file: &[u8], depth: Depth, named: Edition) -> Result<Self, Error> {
        let mut entries = EntryReader::open(file)?;
        let editions: Vec<_> = match entries.count() {
            10 => Edition::candidates(named, entries.cipher())
                .into_iter()
                .filter(|&edition| edition != Edition::FirstOem)
                .collect(),
            4 => vec![Edition::FirstOem],
            1 if [Cipher::CAR, Cipher::EIGHT_NINE_CAR].contains(&entries.cipher()) => {
                return Err(Error::WrongKind { expected: "track", found: "car" });
            }
            count => {
                return Err(Error::record(
                    "header",
                    4,
                    format!("a track has 10 entries or 4, not {count}"),
                ));
            }
        };
        let plain = Layout { depth, add_on: entries.cipher().is_add_on(), ..Layout::default() };
        let mut attempt = |edition: Edition, arcade: bool| {
            let (layout, mut world, mut extras) =
                (Layout { edition, arcade, ..plain }, World::default(), Extras::default());
            entries.read_with(0, "world", |cursor| {
                world::describe(&mut world, &mut extras, layout, &mut Reading(cursor))
            })?;
            Ok::<_, Error>((layout, world, extras))
        };
        let (layout, world, mut extras) = attempt(editions[0], false).or_else(|error| {
            let others = [(editions[0], true)]
                .into_iter()
                .chain(editions[1..].iter().map(|&edition| (edition, false)));
            others.filter_map(|(edition, arcade)| attempt(edition, arcade).ok()).next().ok_or(error)
        })?;

        let mut track = Self { depth, arcade: layout.arcade, ..Self::new(entries.cipher(), world) };
        if layout.is_oem() {
            for (level, name) in ["easy race", "medium race", "hard race"].into_iter().enumerate() {
                entries.read_with(1 + level, name, |cursor| {
                    track.oem_race(level, &mut extras, layout, &mut Reading(cursor))
                })?;
            }
        } else {
            track.forward_paths =
                [entries.read(1, "medium paths", layout)?, entries.read(2, "hard paths", layout)?];
            track.reverse_course = entries.read(3, "reverse course", layout);
            track.reverse_paths = [
                entries.read(4, "reverse medium paths", layout),
                entries.read(5, "reverse hard paths", layout),
            ];
            track.opponents = [
                entries.read(6, "easy opponents", ())?,
                entries.read(7, "medium opponents", ())?,
                entries.read(8, "hard opponents", ())?,
            ];
        }
        track.envelope = entries.finish();
        track.envelope.edition = layout.edition;
        track.envelope.extras = extras;
        track.supplement = track.envelope.take_from_tail(SUPPLEMENT_MARK);
        Ok(track)
    }

    /// In the first OEM edition, each difficulty has one entry for its paths and its opponents.
    fn oem_race(
        &mut self,
        level: usize,
        extras: &mut Extras,
        layout: Layout,
        pass: &mut impl Pass,
    ) -> BinResult<()> {
        let paths = if level == 0 {
            &mut self.world.course.easy_paths
        } else {
            &mut self.forward_paths[level - 1]
        };
        pass.field("difficulty", &mut paths.difficulty)?;
        if pass.opens("trails", &mut paths.trails)? {
            pass.field("passes", &mut extras.passes[level])?;
            pass.field("trails", &mut paths.trails.content)?;
        }
        pass.with("graph", &mut paths.graph, layout)?;
        self.opponents[level].difficulty = paths.difficulty.clone();
        pass.field("drivers", &mut self.opponents[level].drivers)
    }

    /// The file's bytes. What its edition has no place for is left out.
    pub fn write(&self) -> Result<Vec<u8>, Error> {
        let Envelope { cipher, edition, .. } = self.envelope;
        let layout = Layout {
            depth: self.depth,
            edition,
            add_on: cipher.is_add_on(),
            arcade: self.arcade,
            ..Layout::default()
        };
        let supplement = (SUPPLEMENT_MARK, self.supplement.as_deref());
        let (mut copy, mut extras) = (self.clone(), self.envelope.extras.clone());
        let mut entries = vec![Some(write_with(|cursor| {
            world::describe(&mut copy.world, &mut extras, layout, &mut Writing(cursor))
        })?)];
        if layout.is_oem() {
            for level in 0..3 {
                entries.push(Some(write_with(|cursor| {
                    copy.oem_race(level, &mut extras, layout, &mut Writing(cursor))
                })?));
            }
            return self.envelope.seal(&entries, supplement);
        }
        for paths in &self.forward_paths {
            entries.push(Some(write_entry(paths, layout)?));
        }
        entries.push(
            self.reverse_course
                .as_ref()
                .ok()
                .map(|course| write_entry(course, layout))
                .transpose()?,
        );
        for paths in &self.reverse_paths {
            entries.push(paths.as_ref().ok().map(|paths| write_entry(paths, layout)).transpose()?);
        }
        for opponents in &self.opponents {
            entries.push(Some(write_entry(opponents, ())?));
        }
        entries.push(None);
        self.envelope.seal(&entries, supplement)
    }

    /// What its file's name ends in, without the dot.
    pub fn extension(&self) -> String {
        format!("BL{}", self.envelope.edition.digit(self.depth))
    }

    /// Whether its edition stores the flags of its sectors' faces.
    pub fn has_face_flags(&self) -> bool {
        Layout {
            depth: self.depth,
            edition: self.envelope.edition,
            in_sector: true,
            ..Layout::default()
        }
        .has_flags()
    }

    /// The course of one direction with its easy, medium and hard paths.
    pub fn direction(&self, reverse: bool) -> Result<(&Course, [&Paths; 3]), &Error> {
        if !reverse {
            let [medium, hard] = &self.forward_paths;
            return Ok((&self.world.course, [&self.world.course.easy_paths, medium, hard]));
        }
        let course = self.reverse_course.as_ref()?;
        Ok((
            course,
            [&course.easy_paths, self.reverse_paths[0].as_ref()?, self.reverse_paths[1].as_ref()?],
        ))
    }
}
