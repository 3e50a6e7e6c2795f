//! Car files, `.BV3` and `.BV4`.

use binrw::binrw;

use crate::container::Cipher;
use crate::entries::{EntryReader, write_entry};
use crate::mesh::{Body, Light, Object, Prism};
use crate::parameters::Parameters;
use crate::texture::TextureBlock;
use crate::{Depth, Envelope, Error, Fx, Layout, List, Offset, Text};

/// The length of the torque curve in every known car.
pub const TORQUE_POINTS: usize = 64;

/// A `.BV3` or `.BV4`.
#[derive(Debug, Clone, PartialEq)]
pub struct CarFile {
    /// What lies round the entry.
    pub envelope: Envelope,
    /// Of its pages.
    pub depth: Depth,
    /// Its one entry.
    pub car: Car,
}

/// All that a car's file holds.
#[binrw]
#[brw(import_raw(layout: Layout))]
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
    #[brw(if(!texture_name.is("GOURAUD")), args_raw = layout.small_pages())]
    pub textures: TextureBlock,
    /// Not 0 if its faces have names.
    pub faces_named: i32,
    /// Intact, damaged and ruined, each as rear right, rear left, side right, side left, front
    /// right, front left.
    #[brw(args_raw = layout.named(faces_named))]
    pub pieces: [[Part; 6]; 3],
    /// In the order of [`Parameters::wheels`], each around its own centre.
    #[brw(args_raw = layout.named(faces_named))]
    pub wheels: [Part; 4],
    /// Intact rear, intact front, ruined rear, ruined front.
    #[brw(args_raw = layout.named(faces_named))]
    pub shadows: [Object; 4],
    /// They are kept and not used.
    #[brw(args_raw = layout)]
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

/// Enough of a car to tell the first OEM edition, whose parameter block is one word longer.
#[binrw::binread]
struct EditionProbe {
    _name: Text,
    _parameters: Parameters,
    retail_curve_length: i32,
    oem_curve_length: i32,
}

impl CarFile {
    /// A new `.BV4`.
    pub fn new(car: Car) -> Self {
        Self { envelope: Envelope::new(Cipher::CAR), depth: Depth::HighColour, car }
    }

    /// From the file's bytes.
    pub fn read(file: &[u8], depth: Depth) -> Result<Self, Error> {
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
        let layout = Layout { depth, add_on: entries.cipher().is_add_on(), ..Layout::default() };
        match entries.read(0, "car", layout) {
            Ok(car) => Ok(Self { envelope: entries.finish(), depth, car }),
            Err(error) => {
                let curve = TORQUE_POINTS as i32;
                let probe = entries.read::<EditionProbe>(0, "car", ());
                let oem = probe.is_ok_and(|probe| {
                    probe.retail_curve_length != curve && probe.oem_curve_length == curve
                });
                Err(if oem { Error::OemEdition } else { error })
            }
        }
    }

    /// The file's bytes.
    pub fn write(&self) -> Result<Vec<u8>, Error> {
        let layout = Layout {
            depth: self.depth,
            add_on: self.envelope.cipher.is_add_on(),
            ..Layout::default()
        };
        self.envelope.seal(&[Some(write_entry(&self.car, layout)?)])
    }
}
