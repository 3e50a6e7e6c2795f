//! Ghosts, which do not use the container: one recording in a `.seq`, or several in a `.ght`.

use std::io::Cursor;

use binrw::{BinRead, binrw};

use crate::container::MAX_FILE_BYTES;
use crate::entries::write_entry;
use crate::list::Field;
use crate::primitives::{bytes, counted, decode_text};
use crate::{Error, Fx, List};

/// In bytes, by a channel's kind.
const KEY_SIZES: [usize; 8] = [4, 4, 36, 24, 20, 20, 12, 292];
const MAX_CHANNELS: usize = 256;
/// What the garage's settings are stored XORed with: grip, speed, steering, brakes, acceleration.
const GARAGE_MASKS: [u8; 5] = [0x7C, 0xBD, 0x3A, 0xE0, 0x1E];
/// Where each of those is in a car's order.
const GARAGE_ORDER: [usize; 5] = [2, 4, 3, 1, 0];

/// A `.seq` or a `.ght`, as its first words tell.
#[derive(Debug, Clone, PartialEq)]
pub struct GhostFile {
    /// Exactly one in a `.seq`.
    pub recordings: Vec<Recording>,
    /// What only a `.ght` has.
    bundle: Option<Bundled>,
}

#[derive(Debug, Clone, PartialEq)]
struct Bundled {
    track: u32,
    race_times: Vec<Fx>,
    tail: Vec<u8>,
}

#[binrw]
#[brw(magic = b"\x01\0\0\0\x9C\x1E\x6F\x45\xB4\xEF\x48\xFA")]
struct Bundle {
    #[br(temp)]
    #[bw(calc = members.len() as u32)]
    count: u32,
    track: u32,
    #[br(parse_with = counted(count))]
    members: Vec<Member>,
}

#[binrw]
struct Member {
    race_time: Fx,
    #[br(temp)]
    #[bw(calc = recording.len() as u32)]
    length: u32,
    #[br(parse_with = bytes(length))]
    recording: Vec<u8>,
}

#[binrw]
#[brw(magic = b"\x78\x56\x34\x12\x36\x12\x45\x78")]
struct Head {
    version: u32,
    frames_at: u32,
    info_at: u32,
    #[br(temp)]
    #[bw(calc = channels.len() as u32)]
    count: u32,
    frame_count: i32,
    #[br(parse_with = counted(count))]
    channels: Vec<Channel>,
}

/// One race.
#[derive(Debug, Clone, PartialEq)]
pub struct Recording {
    /// Each frame has a key of each.
    pub channels: Vec<Channel>,
    /// Whose race it was.
    pub info: Info,
    /// All the bytes from the first frame on.
    pub frames: Vec<u8>,
    version: u32,
    /// Files hold −1.
    frame_count: i32,
    /// Before the info, and before the frames.
    gaps: [Vec<u8>; 2],
}

/// One thing that each frame tells.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Channel {
    /// See the constants.
    pub kind: u32,
    /// A player's number as a word, or nothing for a channel of all.
    pub owner: List<u8>,
}

impl Channel {
    /// Seconds since the last frame.
    pub const INTERVAL: u32 = 0;
    /// The time.
    pub const TIME: u32 = 1;
    /// A car's position, and its x and y axes.
    pub const POSE: u32 = 2;
    /// The wheels' spin, the steering, and each wheel's height.
    pub const WHEELS: u32 = 3;
}

/// What a recording is of.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Info {
    /// Of what follows, as stored.
    pub length: u32,
    /// 3 in every known file.
    pub version: u32,
    /// An index into the list of tracks, or with bit 31 an id, a version and in bit 30 the direction.
    pub track: u32,
    /// In the game's seconds.
    pub duration: Fx,
    /// Kept as it is.
    pub unknown: i32,
    /// The numbers of the channels of intervals and of times, or −1.
    pub clock_channels: [i32; 2],
    /// Of global channels and of players, as stored.
    pub counts: [u32; 2],
    #[br(temp)]
    #[bw(calc = 4 * times.len() as u32)]
    times_length: u32,
    /// Empty, or a word, the total, the start, three laps, and four splits of each lap.
    #[br(parse_with = counted(times_length / 4), assert(times_length.is_multiple_of(4), "its times are not whole words"))]
    pub times: Vec<Fx>,
    /// Those that are no player's.
    pub global: ChannelList,
    /// One in every known file.
    pub players: List<Player>,
}

/// Some of a recording's channels.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ChannelList {
    /// Their kinds.
    pub kinds: List<u32>,
    /// Their numbers.
    #[br(parse_with = counted(kinds.len()))]
    pub numbers: Vec<u32>,
}

/// Who drove.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Player {
    /// What its channels know it by.
    pub index: i32,
    /// Taken to be the name of its file.
    #[brw(magic = 32_u32)]
    pub car: Field<32>,
    /// The driver's name.
    #[brw(magic = 64_u32)]
    pub name: Field<43>,
    /// Second, minute, hour, day and month.
    pub moment: [u8; 5],
    /// 0 for no date.
    pub year: u16,
    /// Of the stored settings and of the true ones. The first is 0 where there are none.
    pub checks: [u32; 2],
    /// Masked. See [`Self::garage`].
    pub settings: [u8; 6],
    /// Its own.
    pub channels: ChannelList,
}

impl Player {
    /// In a car's order: acceleration, brakes, grip, steering, speed.
    pub fn garage(&self) -> Option<[u8; 5]> {
        let mut garage = [0; 5];
        for (at, place) in GARAGE_ORDER.into_iter().enumerate() {
            garage[place] = self.settings[at] ^ GARAGE_MASKS[at];
        }
        (self.checks[0] != 0).then_some(garage)
    }

    /// Stores the settings, with their checks.
    pub fn set_garage(&mut self, garage: [u8; 5]) {
        for (at, place) in GARAGE_ORDER.into_iter().enumerate() {
            self.settings[at] = garage[place] ^ GARAGE_MASKS[at];
        }
        let sum = |bytes: &[u8]| bytes.iter().map(|&byte| u32::from(byte)).sum::<u32>();
        self.checks =
            [(sum(&self.settings[..5]) + 0x1000_0000) ^ 0x4ADC_6BA8, sum(&garage) ^ 0x1DF4_E5BB];
    }
}

impl Recording {
    /// The usual kind, of one player. A frame is its time, six words of [wheels](Channel::WHEELS)
    /// and nine of [pose](Channel::POSE). `times` are as in [`Info::times`], after the first word.
    pub fn new(track: u32, mut player: Player, times: [Fx; 17], frames: &[[Fx; 16]]) -> Self {
        let own = |kind: u32| Channel { kind, owner: List(player.index.to_le_bytes().into()) };
        let channels = vec![
            Channel { kind: Channel::TIME, ..Channel::default() },
            own(Channel::WHEELS),
            own(Channel::POSE),
        ];
        player.channels =
            ChannelList { kinds: List(vec![Channel::WHEELS, Channel::POSE]), numbers: vec![1, 2] };
        let info = Info {
            length: 252,
            version: 3,
            track,
            duration: frames.last().map_or(Fx(0), |frame| frame[0]),
            unknown: -1,
            clock_channels: [-1, 0],
            counts: [1, 1],
            times: [Fx(3)].into_iter().chain(times).collect(),
            global: ChannelList { kinds: List(vec![Channel::TIME]), numbers: vec![0] },
            players: List(vec![player]),
        };
        let frames = frames.as_flattened().iter().flat_map(|word| word.0.to_le_bytes()).collect();
        Self { channels, info, frames, version: 2, frame_count: -1, gaps: Default::default() }
    }

    fn read(file: &[u8], name: &str) -> Result<Self, Error> {
        let mut cursor = Cursor::new(file);
        let failed = |error| Error::from_parser(name, file.len(), &error);
        let Head { version, frames_at, info_at, frame_count, channels } =
            Head::read_le(&mut cursor).map_err(failed)?;
        if channels.len() > MAX_CHANNELS {
            return Err(Error::record(
                name,
                20,
                format!("it is past the limit of {MAX_CHANNELS} channels"),
            ));
        } else if let Some(channel) =
            channels.iter().find(|channel| channel.kind as usize >= KEY_SIZES.len())
        {
            return Err(Error::record(
                name,
                28,
                format!("a channel is of the unknown kind {}", channel.kind),
            ));
        }
        let gap_to = |cursor: &mut Cursor<&[u8]>, offset: u32, part: &str| {
            let gap = file.get(cursor.position() as usize..offset as usize).map(<[u8]>::to_vec);
            cursor.set_position(offset.into());
            gap.ok_or_else(|| {
                Error::record(
                    name,
                    12,
                    format!("its {part} would lie outside the file or over another part"),
                )
            })
        };
        let before_info = gap_to(&mut cursor, info_at, "info")?;
        let info = Info::read_le(&mut cursor).map_err(failed)?;
        let gaps = [before_info, gap_to(&mut cursor, frames_at, "frames")?];
        Ok(Self {
            channels,
            info,
            frames: file[frames_at as usize..].to_vec(),
            version,
            frame_count,
            gaps,
        })
    }

    fn write(&self) -> Result<Vec<u8>, Error> {
        let mut head = Head {
            version: self.version,
            frames_at: 0,
            info_at: 0,
            frame_count: self.frame_count,
            channels: self.channels.clone(),
        };
        let info = write_entry(&self.info, ())?;
        head.info_at = (write_entry(&head, ())?.len() + self.gaps[0].len()) as u32;
        head.frames_at = head.info_at + (info.len() + self.gaps[1].len()) as u32;
        Ok([&write_entry(&head, ())?[..], &self.gaps[0], &info, &self.gaps[1], &self.frames]
            .concat())
    }

    fn key_sizes(&self) -> impl Iterator<Item = usize> {
        self.channels
            .iter()
            .map(|channel| KEY_SIZES.get(channel.kind as usize).copied().unwrap_or(0))
    }

    /// How many whole frames it has.
    pub fn frame_count(&self) -> usize {
        let whole = self.frames.len().checked_div(self.key_sizes().sum()).unwrap_or(0);
        usize::try_from(self.frame_count).map_or(whole, |stated| stated.min(whole))
    }

    /// The first words of the first channel of a kind, in each frame. There are none without such a channel.
    pub fn keys<const N: usize>(&self, kind: u32) -> impl Iterator<Item = [Fx; N]> {
        let channel = self.channels.iter().position(|channel| channel.kind == kind);
        let start = channel.map(|channel| self.key_sizes().take(channel).sum::<usize>());
        let frames =
            self.frames.chunks(self.key_sizes().sum::<usize>().max(1)).take(self.frame_count());
        frames.map_while(move |frame| {
            Some(
                frame
                    .get(start?..)?
                    .as_chunks()
                    .0
                    .first_chunk::<N>()?
                    .map(|word| Fx(i32::from_le_bytes(word))),
            )
        })
    }
}

impl GhostFile {
    /// A `.seq`.
    pub fn single(recording: Recording) -> Self {
        Self { recordings: vec![recording], bundle: None }
    }

    /// A `.ght`, for the first one's track.
    pub fn bundle(recordings: Vec<Recording>) -> Self {
        let track = recordings.first().map_or(0, |first| first.info.track);
        Self {
            recordings,
            bundle: Some(Bundled { track, race_times: Vec::new(), tail: Vec::new() }),
        }
    }

    /// From the file's bytes.
    pub fn read(file: &[u8]) -> Result<Self, Error> {
        match file {
            [] => return Err(Error::Empty),
            _ if file.len() > MAX_FILE_BYTES => return Err(Error::TooLarge),
            [0x78, 0x56, 0x34, 0x12, ..] => {
                return Recording::read(file, "recording").map(Self::single);
            }
            [1, 0, 0, 0, 0x9C, ..] => {}
            _ => {
                return Err(Error::record(
                    "header",
                    0,
                    format!(
                        "not one of POD's ghosts (it starts with {:?})",
                        decode_text(&file[..file.len().min(16)])
                    ),
                ));
            }
        }
        let mut cursor = Cursor::new(file);
        let Bundle { track, members } = Bundle::read_le(&mut cursor)
            .map_err(|error| Error::from_parser("bundle", file.len(), &error))?;
        let recordings = (1..).zip(&members).map(|(number, member)| {
            Recording::read(&member.recording, &format!("recording {number}"))
        });
        let race_times = members.iter().map(|member| member.race_time).collect();
        Ok(Self {
            recordings: recordings.collect::<Result<_, _>>()?,
            bundle: Some(Bundled {
                track,
                race_times,
                tail: file[cursor.position() as usize..].to_vec(),
            }),
        })
    }

    /// The file's bytes.
    pub fn write(&self) -> Result<Vec<u8>, Error> {
        let Some(bundled) = &self.bundle else {
            return self.recordings.first().ok_or(Error::Empty)?.write();
        };
        let mut bundle = Bundle { track: bundled.track, members: Vec::new() };
        for (number, recording) in self.recordings.iter().enumerate() {
            let race_time =
                bundled.race_times.get(number).copied().unwrap_or(recording.info.duration);
            bundle.members.push(Member { race_time, recording: recording.write()? });
        }
        Ok([write_entry(&bundle, ())?, bundled.tail.clone()].concat())
    }
}
