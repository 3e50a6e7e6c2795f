//! Car files, `.BV3` to `.BV9`.

use std::io::Cursor;

use binrw::{BinRead, BinResult, BinWrite, binrw};

use crate::container::Cipher;
use crate::described::{Pass, Reading, Writing, described_by};
use crate::edition::Extras;
use crate::entries::{EntryReader, write_with};
use crate::mesh::{Body, Light, Object, Prism};
use crate::parameters::Parameters;
use crate::texture::TextureBlock;
use crate::{Depth, Edition, Envelope, Error, Fx, Layout, List, Offset, Text};

/// The length of the torque curve in every known car.
pub const TORQUE_POINTS: usize = 64;
/// The first OEM edition's parameter block has one more word, somewhere in the running state before this.
const OEM_WORD_AT: usize = 0x508;

/// Before a tune's length, and its text.
const TUNE_MARK: &[u8] = b"PODIUM TUNE\0";

/// A car's file.
#[derive(Debug, Clone, PartialEq)]
pub struct CarFile {
    /// What lies round the entry.
    pub envelope: Envelope,
    /// Of its pages.
    pub depth: Depth,
    /// Its one entry.
    pub car: Car,
    /// A tune that Podium keeps after the entry, where the game and other readers see only padding.
    pub tune: Option<Vec<u8>>,
}

/// All that a car's file holds.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Car {
    /// As it is shown.
    pub name: Text,
    /// Where the block was read.
    pub parameters_at: Offset,
    /// The 0x558-byte block.
    pub parameters: Parameters,
    /// A point for every 256 rpm.
    pub torque_curve: List<Fx>,
    /// Of the block that follows.
    pub texture_name: Text,
    /// Its pages.
    pub textures: TextureBlock,
    /// Not 0 if its faces have names.
    pub faces_named: i32,
    /// Intact, damaged and ruined, each as rear right, rear left, side right, side left, front
    /// right, front left.
    pub pieces: [[Part; 6]; 3],
    /// In the order of [`Parameters::wheels`], each around its own centre.
    pub wheels: [Part; 4],
    /// Intact rear, intact front, ruined rear, ruined front. The first OEM edition has only one.
    pub shadows: [Object; 4],
    /// They are kept and not used.
    pub stand_ins: [StandIn; 2],
    /// Kept as it is.
    pub leftover: i32,
    /// Numbers of sounds, or −1.
    pub sounds: [i16; 15],
    /// Kept as it is.
    pub sound_leftover: i16,
    /// Acceleration, brakes, grip, steering, speed.
    pub garage: [i32; 5],
    /// In the car's frame.
    pub headlight: Light,
}

/// A piece of the body, or a wheel.
#[binrw]
#[brw(import_raw(layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Part {
    /// Its mesh.
    #[brw(args_raw = layout)]
    pub object: Object,
    /// Its box.
    pub prism: Prism,
}

/// A simpler model of the whole car.
#[binrw]
#[brw(import_raw(layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct StandIn {
    /// Its file's name.
    pub name: Text,
    /// Its mesh and its mass.
    #[brw(args_raw = layout)]
    pub body: Body,
}

described_by!(Car, |car, layout, pass| describe(car, &mut Extras::default(), layout, pass));

fn describe(
    car: &mut Car,
    extras: &mut Extras,
    layout: Layout,
    pass: &mut impl Pass,
) -> BinResult<()> {
    let is_named_first = matches!(layout.edition, Edition::Retail | Edition::FirstOem);
    if is_named_first {
        pass.field("name", &mut car.name)?;
    }
    if layout.edition == Edition::EightNine {
        looks(car, layout, pass)?;
        physics(car, extras, layout, pass)?;
    } else {
        physics(car, extras, layout, pass)?;
        looks(car, layout, pass)?;
    }
    pass.field("sounds", &mut car.leftover)?;
    pass.field("sounds", &mut car.sounds)?;
    pass.field("sounds", &mut car.sound_leftover)?;
    let mut order = [0, 1, 2, 3, 4];
    if layout.edition == Edition::EightNine {
        pass.field("garage", &mut extras.other_garage)?;
        order = [1, 3, 4, 2, 0];
    }
    for setting in order {
        pass.field("garage", &mut car.garage[setting])?;
    }
    pass.field("headlight", &mut car.headlight)?;
    if !is_named_first {
        pass.field("name", &mut car.name)?;
    }
    Ok(())
}

fn physics(
    car: &mut Car,
    extras: &mut Extras,
    layout: Layout,
    pass: &mut impl Pass,
) -> BinResult<()> {
    pass.field("parameters", &mut car.parameters_at)?;
    if layout.is_oem() {
        let mut block = Cursor::new(Vec::new());
        car.parameters.write_le(&mut block)?;
        let mut block = block.into_inner();
        block.splice(OEM_WORD_AT..OEM_WORD_AT, extras.car_word.0);
        let length = block.len() as i64;
        pass.bytes("parameters", &mut block, length)?;
        extras.car_word.0.copy_from_slice(block.drain(OEM_WORD_AT..OEM_WORD_AT + 4).as_slice());
        car.parameters = Parameters::read_le(&mut Cursor::new(block))?;
    } else {
        pass.field("parameters", &mut car.parameters)?;
    }
    pass.field("torque curve", &mut car.torque_curve)
}

fn looks(car: &mut Car, layout: Layout, pass: &mut impl Pass) -> BinResult<()> {
    pass.field("textures", &mut car.texture_name)?;
    if !car.texture_name.is("GOURAUD") {
        pass.with("textures", &mut car.textures, layout.small_pages())?;
    }
    pass.field("faces named", &mut car.faces_named)?;
    let named = layout.named(car.faces_named);
    pass.with("pieces", &mut car.pieces, named)?;
    pass.with("wheels", &mut car.wheels, named)?;
    for shadow in &mut car.shadows[..if layout.is_oem() { 1 } else { 4 }] {
        pass.with("shadows", shadow, named)?;
    }
    pass.with("stand ins", &mut car.stand_ins, layout)
}

impl CarFile {
    /// A new `.BV4`.
    pub fn new(car: Car) -> Self {
        Self { envelope: Envelope::new(Cipher::CAR), depth: Depth::HighColour, car, tune: None }
    }

    /// From the file's bytes, of whichever edition they fit.
    pub fn read(file: &[u8], depth: Depth) -> Result<Self, Error> {
        Self::read_as(file, depth, Edition::Retail)
    }

    /// The same, for a file whose [name](Edition::of) points to an edition.
    pub fn read_as(file: &[u8], depth: Depth, named: Edition) -> Result<Self, Error> {
        let mut entries = EntryReader::open(file)?;
        match entries.count() {
            1 => {}
            4 | 10 => return Err(Error::WrongKind { expected: "car", found: "track" }),
            count => {
                return Err(Error::record(
                    "header",
                    4,
                    format!("a car has one entry, not {count}"),
                ));
            }
        }
        let plain = Layout { depth, add_on: entries.cipher().is_add_on(), ..Layout::default() };
        let [likeliest, others @ ..] = Edition::candidates(named, entries.cipher());
        let mut attempt = |edition: Edition| {
            let (mut car, mut extras) = (Car::default(), Extras::default());
            entries.read_with(0, "car", |cursor| {
                describe(&mut car, &mut extras, Layout { edition, ..plain }, &mut Reading(cursor))
            })?;
            Ok::<_, Error>((edition, car, extras))
        };
        let (edition, car, extras) = attempt(likeliest).or_else(|error| {
            others.into_iter().find_map(|other| attempt(other).ok()).ok_or(error)
        })?;
        let mut envelope = entries.finish();
        envelope.edition = edition;
        envelope.extras = extras;
        Ok(Self { tune: envelope.take_from_tail(TUNE_MARK), envelope, depth, car })
    }

    /// The file's bytes. What its edition has no place for is left out.
    pub fn write(&self) -> Result<Vec<u8>, Error> {
        let Envelope { cipher, edition, .. } = self.envelope;
        let layout =
            Layout { depth: self.depth, edition, add_on: cipher.is_add_on(), ..Layout::default() };
        let (mut car, mut extras) = (self.car.clone(), self.envelope.extras.clone());
        let entry =
            write_with(|cursor| describe(&mut car, &mut extras, layout, &mut Writing(cursor)))?;
        self.envelope.seal(&[Some(entry)], (TUNE_MARK, self.tune.as_deref()))
    }

    /// What its file's name ends in, without the dot.
    pub fn extension(&self) -> String {
        format!("BV{}", self.envelope.edition.digit(self.depth))
    }
}
