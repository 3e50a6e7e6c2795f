//! Sound banks, `.MEG`, which do not use the container.

use std::io::Cursor;

use binrw::{BinRead, binrw};

use crate::container::MAX_FILE_BYTES;
use crate::entries::write_entry;
use crate::list::Field;
use crate::primitives::counted;
use crate::{Error, Fx, Leftover};

const PARTS: [&str; 5] = ["resources", "splits", "events", "list to load", "samples"];
const TABLE_SIZE: usize = 8 * PARTS.len();

/// A track's or a car's sounds. Any part may be absent.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct BankFile {
    /// RSV.
    pub resources: Option<Resources>,
    /// SMM.
    pub splits: Option<Splits>,
    /// ESV.
    pub events: Option<Events>,
    /// BNK.
    pub to_load: Option<ToLoad>,
    /// BFL: bare PCM, which the resources point into.
    pub samples: Vec<u8>,
    slots: [Slot; 5],
    tail: Vec<u8>,
}

/// Where a part was, and the bytes round it that are never read.
#[derive(Debug, Clone, Default, PartialEq)]
struct Slot {
    offset: u32,
    before: Vec<u8>,
    after: Vec<u8>,
}

/// Begins the resources and the events.
#[binrw]
#[brw(magic = b"USSB")]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Header {
    /// Created and modified: day, month, year, hour, minute and second.
    pub dates: [[u8; 6]; 2],
    /// Its makers' words.
    pub description: Field<255>,
    /// The name that its makers gave their project.
    pub project: Field<81>,
    /// Minor and major.
    pub version: [u16; 2],
}

/// What can be played.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Resources {
    /// Kept as it is.
    pub header: Header,
    #[br(temp)]
    #[bw(calc = resources.len() as u16)]
    count: u16,
    /// As stored.
    pub highest_id: u16,
    #[br(temp)]
    #[bw(calc = formats.len() as u16)]
    format_count: u16,
    /// Bits and hertz.
    #[br(parse_with = counted(format_count))]
    pub formats: Vec<[u16; 2]>,
    /// They are looked up by their ids.
    #[br(parse_with = counted(count), args_raw = format_count)]
    pub resources: Vec<Resource>,
}

/// One sound, in each of the bank's formats.
#[binrw]
#[br(import_raw(formats: u16))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Resource {
    /// Its makers' words.
    pub description: Field<256>,
    /// What events know it by.
    pub id: u16,
    /// See the constants. 2 is MIDI, and 4 a sequence.
    pub kind: u16,
    /// Whether it may change pitch, volume and pan, be placed in space, take reverb and be loaded.
    pub abilities: [u32; 6],
    /// One for each format.
    #[br(parse_with = counted(formats))]
    pub variants: Vec<Variant>,
}

impl Resource {
    /// Its variants point at samples.
    pub const SAMPLE: u16 = 1;
    /// The disc's music.
    pub const MUSIC: u16 = 3;
    /// It stands for a [`Split`].
    pub const SPLIT: u16 = 5;
}

/// A sound in one format.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Variant {
    /// Of the file that it was made from.
    pub name: Field<21>,
    /// Full is taken to be 127.
    pub volume: u8,
    /// Kept as it is.
    pub padding: Leftover<2>,
    /// Not 0 if it repeats.
    pub loops: u32,
    /// Into the samples, in bytes.
    pub offset: u32,
    /// In bytes.
    pub length: u32,
    /// In hertz.
    pub rate: u32,
    /// In bytes or in samples.
    pub loop_start: u32,
    /// In the unit of `loop_start`.
    pub loop_length: u32,
}

/// What the game asks for by number.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Events {
    /// Kept as it is.
    pub header: Header,
    #[br(temp)]
    #[bw(calc = events.len() as u16)]
    count: u16,
    /// As stored.
    pub highest_id: u16,
    #[br(temp)]
    #[bw(calc = types.len() as u8)]
    type_count: u8,
    /// Kept as it is.
    pub padding: u8,
    /// They say what events' parameters are.
    #[br(parse_with = counted(type_count))]
    pub types: Vec<EventType>,
    /// They are looked up by their ids.
    #[br(parse_with = counted(count))]
    pub events: Vec<Event>,
}

/// A kind of event.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct EventType {
    /// Its makers' words.
    pub description: Field<20>,
    /// Each a name and a kind: 0 a resource, 1 an event, 2 an integer, 3 a computed value.
    pub parameters: [(Field<19>, u8); 3],
}

/// Something to do with a sound.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Event {
    /// What cars and speakers know it by.
    pub id: u16,
    /// Its makers' words.
    pub name: Field<80>,
    /// Who made it.
    pub author: Field<14>,
    /// An index into the types.
    pub kind: u32,
    /// Of the kinds that its type gives.
    pub parameters: [u32; 3],
    /// Whether it loops, is placed in space, has Doppler, is dynamic, takes reverb and can be stopped.
    pub abilities: [u32; 6],
}

/// Sounds that are mixed from several.
#[binrw]
#[brw(magic = b"SMMH")]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Splits {
    #[br(temp)]
    #[bw(calc = splits.len() as u16)]
    count: u16,
    /// As stored.
    pub highest_id: u16,
    /// All of them.
    #[br(parse_with = counted(count))]
    pub splits: Vec<Split>,
}

/// Taken to be an engine's layers.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Split {
    /// Taken to be its resource's.
    pub id: u32,
    /// Below 1 for none.
    pub range_count: i32,
    /// Its makers' words.
    pub description: Field<20>,
    /// Its layers.
    #[br(parse_with = counted(range_count.max(0)))]
    pub ranges: Vec<Range>,
}

/// One layer of a split.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Range {
    /// The id of its sample.
    pub resource: u16,
    /// At its loudest.
    pub volume: u16,
    /// It fades in from the first to the second, and out from the third to the fourth.
    pub inputs: [Fx; 4],
    /// Its pitch at the second input and at the third.
    pub outputs: [Fx; 2],
    /// Not 0 if those count.
    pub changes_pitch: u32,
}

/// Kept and not used.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ToLoad {
    #[br(temp)]
    #[bw(calc = ids.len() as u16)]
    count: u16,
    /// Of resources.
    #[br(parse_with = counted(count))]
    pub ids: Vec<i16>,
}

/// `None` for no bytes. What is left of them goes into the slot.
fn parse<T: for<'a> BinRead<Args<'a> = ()>>(
    part: usize,
    bytes: &[u8],
    slot: &mut Slot,
) -> Result<Option<T>, Error> {
    if bytes.is_empty() {
        return Ok(None);
    }
    let mut cursor = Cursor::new(bytes);
    let record = T::read_le(&mut cursor)
        .map_err(|error| Error::from_parser(PARTS[part], bytes.len(), &error))?;
    slot.after = bytes[cursor.position() as usize..].to_vec();
    Ok(Some(record))
}

impl BankFile {
    /// From the file's bytes.
    pub fn read(file: &[u8]) -> Result<Self, Error> {
        match file.len() {
            0 => return Err(Error::Empty),
            actual @ ..TABLE_SIZE => return Err(Error::Truncated { expected: TABLE_SIZE, actual }),
            length if length > MAX_FILE_BYTES => return Err(Error::TooLarge),
            _ => {}
        }
        let table: Vec<_> = crate::container::words(&file[..TABLE_SIZE]).collect();
        let mut bank = Self::default();
        for (part, slot) in bank.slots.iter_mut().enumerate() {
            slot.offset = table[2 * part];
        }
        let (mut parts, mut end) = ([&file[..0]; 5], TABLE_SIZE);
        for part in bank.order().into_iter().filter(|&part| table[2 * part + 1] > 0) {
            let (start, length) = (table[2 * part] as usize, table[2 * part + 1] as usize);
            let (Some(before), Some(bytes)) =
                (file.get(end..start), file.get(start..start + length))
            else {
                let fault = format!(
                    "its {} lie outside the file or over another part: it is cut short, or no sound bank",
                    PARTS[part]
                );
                return Err(Error::record("table", 8 * part, fault));
            };
            bank.slots[part].before = before.to_vec();
            parts[part] = bytes;
            end = start + length;
        }
        let [resources, splits, events, to_load, _] = &mut bank.slots;
        bank.resources = parse(0, parts[0], resources)?;
        bank.splits = parse(1, parts[1], splits)?;
        bank.events = parse(2, parts[2], events)?;
        bank.to_load = parse(3, parts[3], to_load)?;
        Ok(Self { samples: parts[4].to_vec(), tail: file[end..].to_vec(), ..bank })
    }

    /// The parts' numbers, in the order of the file.
    fn order(&self) -> [usize; 5] {
        let mut order = [0, 1, 2, 3, 4];
        order.sort_by_key(|&part| self.slots[part].offset);
        order
    }

    /// The file's bytes.
    pub fn write(&self) -> Result<Vec<u8>, Error> {
        let parts = [
            self.resources.as_ref().map(|part| write_entry(part, ())).transpose()?,
            self.splits.as_ref().map(|part| write_entry(part, ())).transpose()?,
            self.events.as_ref().map(|part| write_entry(part, ())).transpose()?,
            self.to_load.as_ref().map(|part| write_entry(part, ())).transpose()?,
            Some(self.samples.clone()).filter(|samples| !samples.is_empty()),
        ];
        let mut file = vec![0; TABLE_SIZE];
        for part in self.order() {
            let (slot, mut row) = (&self.slots[part], [self.slots[part].offset, 0]);
            if let Some(bytes) = &parts[part] {
                file.extend(&slot.before);
                row = [file.len(), bytes.len() + slot.after.len()].map(|number| number as u32);
                file.extend(bytes.iter().chain(&slot.after));
            }
            file[8 * part..][..8].copy_from_slice(row.map(u32::to_le_bytes).as_flattened());
        }
        file.extend(&self.tail);
        Ok(file)
    }
}
