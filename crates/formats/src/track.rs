//! Track files, `.BL3` and `.BL4`.

use binrw::{BinWrite, binrw};

use crate::animation::{Animations, SurfaceAnimations};
use crate::container::Cipher;
use crate::course::{Course, Event, EventType, Opponents, Paths};
use crate::entries::{EntryReader, write_entry};
use crate::primitives::counted;
use crate::scenery::{Lighting, Pits, Props, Sector, Sky, Speaker, Visibility};
use crate::texture::NamedTextures;
use crate::{Depth, Envelope, Error, Layout, List, Section, Text};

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
}

/// Entry 0.
#[binrw]
#[brw(import_raw(layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct World {
    /// 3 in every known track.
    pub version: i32,
    /// Kept as it is.
    pub unused: i32,
    #[br(temp)]
    #[bw(calc = event_types.len() as i32)]
    event_type_count: i32,
    /// 240 in every real track.
    pub event_total: i32,
    /// What events are made of.
    #[br(parse_with = counted(event_type_count))]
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
    #[brw(if(layout.high_colour()))]
    pub half_size_pages: [i32; 16],
    /// The sectors' pages.
    #[brw(args_raw = layout)]
    pub textures: NamedTextures,
    /// Not 0 if the sectors' faces have names.
    pub faces_named: i32,
    /// Its geometry.
    #[brw(args_raw = Layout { in_sector: true, ..layout.named(faces_named) })]
    pub sectors: List<Sector>,
    /// One for each sector.
    pub visibility: List<Visibility>,
    /// What stands on it.
    #[brw(args_raw = Layout { sectors: sectors.len(), ..layout })]
    pub props: Section<Props>,
    /// What falls on cars and props.
    pub lighting: Section<Lighting>,
    /// What moves on it.
    #[brw(args_raw = Layout { sectors: sectors.len(), ..layout })]
    pub animations: Section<Animations>,
    /// What sounds on it.
    pub speakers: Section<List<Speaker>>,
    /// What lies round it.
    #[brw(args_raw = layout)]
    pub sky: Sky,
    /// About twice the number of records that follow.
    pub surface_animation_words: i32,
    /// Faces and sectors that change.
    #[br(parse_with = counted((i64::from(surface_animation_words) + 1) / 2))]
    #[brw(args_raw = layout)]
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
        }
    }

    /// From the file's bytes.
    pub fn read(file: &[u8], depth: Depth) -> Result<Self, Error> {
        let mut entries = EntryReader::open(file)?;
        match entries.count() {
            10 => {}
            4 => return Err(Error::OemEdition),
            1 if entries.cipher() == Cipher::CAR => {
                return Err(Error::WrongKind { expected: "track", found: "car" });
            }
            count => {
                return Err(Error::record(
                    "header",
                    4,
                    format!("a track has 10 entries, not {count}"),
                ));
            }
        }
        let retail = Layout { depth, add_on: entries.cipher().is_add_on(), ..Layout::default() };
        let (world, arcade) = match entries.read(0, "world", retail) {
            Ok(world) => (world, false),
            Err(error) => (
                entries.read(0, "world", Layout { arcade: true, ..retail }).map_err(|_| error)?,
                true,
            ),
        };
        Ok(Self {
            depth,
            arcade,
            world,
            forward_paths: [
                entries.read(1, "medium paths", ())?,
                entries.read(2, "hard paths", ())?,
            ],
            reverse_course: entries.read(3, "reverse course", ()),
            reverse_paths: [
                entries.read(4, "reverse medium paths", ()),
                entries.read(5, "reverse hard paths", ()),
            ],
            opponents: [
                entries.read(6, "easy opponents", ())?,
                entries.read(7, "medium opponents", ())?,
                entries.read(8, "hard opponents", ())?,
            ],
            envelope: entries.finish(),
        })
    }

    /// The file's bytes.
    pub fn write(&self) -> Result<Vec<u8>, Error> {
        fn entry<T: for<'a> BinWrite<Args<'a> = ()>>(
            record: Option<&T>,
        ) -> Result<Option<Vec<u8>>, Error> {
            record.map(|record| write_entry(record, ())).transpose()
        }
        let add_on = self.envelope.cipher.is_add_on();
        let layout = Layout { depth: self.depth, add_on, arcade: self.arcade, ..Layout::default() };
        self.envelope.seal(&[
            Some(write_entry(&self.world, layout)?),
            entry(self.forward_paths.first())?,
            entry(self.forward_paths.last())?,
            entry(self.reverse_course.as_ref().ok())?,
            entry(self.reverse_paths[0].as_ref().ok())?,
            entry(self.reverse_paths[1].as_ref().ok())?,
            entry(self.opponents.first())?,
            entry(self.opponents.get(1))?,
            entry(self.opponents.last())?,
            None,
        ])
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
