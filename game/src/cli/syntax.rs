//! The command line.

use std::path::PathBuf;

use clap::builder::{OsStringValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, value_parser};
use podium_builder::{Front, ImportOptions, MAX_CAR_NAME};
use podium_model::track::Difficulty;
use podium_view::View;
use strum::VariantNames;

use super::join::JoinArgs;
use super::lab_syntax::{CompareArgs, OptimizeArgs, SweepArgs};
use super::serve::ServeArgs;
use super::sky::SkyArg;

const EXAMPLES: &str = "Examples:
  podium                                        open the menu
  podium drive --track Rime --car Sliver --lab  tune a car while you drive it
  podium watch --data \"GOG Games/POD GOLD\"      watch a race from your copy of POD
  podium drive --players 2                      race in split screen
  podium serve --lan                            run a server for the LAN
  podium simulate --laps 2 --json               race without a window
  podium dyno Talon --set 'torque*=1.2'         measure an edit
  podium import hill.glb -o HILL.BL4            make a track from a model
  podium check \"GOG Games/POD GOLD\"             check a whole install";

/// A reimplementation of the runtime of POD, the 1997 racer.
#[derive(Parser)]
#[command(name = "podium", version, after_help = EXAMPLES)]
pub struct Cli {
    /// An installed game or any folder of tracks and cars; `demo` is the built-in content
    #[arg(long, global = true, env = "PODIUM_DATA", value_name = "DIR", value_parser = OsStringValueParser::new().map(PathBuf::from))]
    pub data: Option<PathBuf>,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Start a race at once
    Drive {
        #[command(flatten)]
        race: RaceArgs,
        #[command(flatten)]
        window: WindowArgs,
        #[command(flatten)]
        live: LiveArgs,
        /// Open the tuning panel
        #[arg(long)]
        lab: bool,
        /// Split the screen: pads take the seats in the order they were connected, then the keyboard
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..=4))]
        players: u8,
        /// Race a saved ghost, or a .ght or .seq of POD's; it may be given several times
        #[arg(long = "ghost", value_name = "FILE")]
        ghosts: Vec<PathBuf>,
    },
    /// Watch a race of computer drivers
    Watch {
        #[command(flatten)]
        race: RaceArgs,
        #[command(flatten)]
        window: WindowArgs,
        #[command(flatten)]
        live: LiveArgs,
        /// Show the graph, the trails, the beacons and the drivers' intents
        #[arg(long)]
        overlays: bool,
        /// Open the tuning panel, on the first car
        #[arg(long)]
        lab: bool,
    },
    /// Run a race with no window, as fast as it goes
    Simulate(SimulateArgs),
    /// Run a server for races over a network; the password is in PODIUM_PASSWORD
    Serve(ServeArgs),
    /// Join a game over a network; the password is in PODIUM_PASSWORD
    Join(JoinArgs),
    /// List the games on the LAN
    Servers {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Show a saved race
    Replay {
        file: PathBuf,
        #[command(flatten)]
        window: WindowArgs,
        /// Show the graph, the beacons and where each car went
        #[arg(long)]
        overlays: bool,
        /// Print the race's report, with no window
        #[arg(long)]
        json: bool,
    },
    /// List the stored records
    Records {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Measure a car by driving it on a flat pad
    Dyno {
        /// A name from the data, or a path
        car: String,
        #[command(flatten)]
        edits: EditArgs,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Describe a track, a car, a list, a sound bank or a ghost
    Info {
        /// A name from the data, or a path
        file: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Check files or a whole install
    Check {
        /// Files and folders; the data in use when there are none
        paths: Vec<PathBuf>,
        /// Also write the owner's report, which holds measurements and no game data
        #[arg(long, value_name = "OUT.json")]
        report: Option<PathBuf>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Read a file, change it and write it
    Edit {
        /// A name from the data, or a path
        file: PathBuf,
        /// The file to write
        #[arg(short, long)]
        out: PathBuf,
        #[command(flatten)]
        edits: EditArgs,
        /// The name that the file holds
        #[arg(long, value_parser = name)]
        name: Option<String>,
        /// Write racing lines and opponents into a track that has none
        #[arg(long)]
        find_paths: bool,
        /// day, canyon, city, ice, caldera, swamp, spaceport, dunes or forest, or the image of a panorama
        #[arg(long, value_name = "NAME|IMAGE")]
        sky: Option<SkyArg>,
        /// Replace texture page N, as `export` numbers them, with a PNG, JPEG, BMP or TGA
        #[arg(long = "page", value_name = "N=IMAGE", value_parser = page)]
        pages: Vec<(usize, PathBuf)>,
    },
    /// Write a track or a car as a .glb, and its texture pages as PNG, or a bank's sounds as WAV
    Export {
        /// A name from the data, or a path
        file: PathBuf,
        dir: PathBuf,
        /// Replace files in DIR whose contents differ
        #[arg(long)]
        force: bool,
    },
    /// Make a track or a car from a .glb or .gltf model
    Import(ImportArgs),
    /// Open the track editor
    Editor {
        /// A name from the data, or a path [default: choose one]
        track: Option<String>,
        /// The size of the window, in pixels
        #[arg(long, value_name = "WxH", value_parser = size)]
        size: Option<[u32; 2]>,
    },
    /// Try a range of one parameter on the dyno and over a lap
    Sweep(SweepArgs),
    /// Time two tunes of a car, corner by corner
    Compare(CompareArgs),
    /// Search for a faster tune
    Optimize(OptimizeArgs),
    /// Make a tune with which Podium's car moves as one of POD's ghosts did
    Fit(FitArgs),
    /// Take the container off a file
    Unpack { file: PathBuf, out: PathBuf },
    /// Put the container on a stream
    Pack {
        stream: PathBuf,
        out: PathBuf,
        /// The key, such as 0x5CA8, when it is not the one that OUT's extension stands for
        #[arg(long, value_parser = hexadecimal)]
        key: Option<u32>,
        /// The block size in hexadecimal, when it is not the one that the extension stands for
        #[arg(long, value_parser = hexadecimal)]
        block: Option<u32>,
    },
    /// Write the built-in content as POD files, laid out as an install
    Demo {
        dir: PathBuf,
        /// Also generate a track, named RANDOM and the seed
        #[arg(long, value_name = "SEED")]
        random: Option<u64>,
        /// Also generate one as rough as the real ones, named ROUGH and the seed
        #[arg(long, value_name = "SEED")]
        rough: Option<u64>,
    },
    /// List the keys that --set and tunes take
    Keys,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct EditArgs {
    /// A TOML file of changed parameters
    #[arg(long, value_name = "FILE")]
    pub tune: Option<PathBuf>,
    /// KEY=VALUE or KEY*=FACTOR; `podium keys` lists the keys
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub sets: Vec<String>,
}

#[derive(Args)]
pub struct ImportArgs {
    /// A .glb or a .gltf, or the .toml of a track's design
    pub model: PathBuf,
    /// The .BL4 of a track, or the .BV4 of a car
    #[arg(short, long)]
    pub out: PathBuf,
    /// Track units in one of the model's; a car is about 7 long [default: for that, or a road 50 wide]
    #[arg(long, value_name = "FACTOR", value_parser = scale)]
    pub scale: Option<f32>,
    /// The finish line, in the model's own units and Blender's axes [default: on a long straight]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = place)]
    pub start: Option<[f32; 2]>,
    /// Race the other way round
    #[arg(long)]
    pub flip: bool,
    /// A material that is road; it may be given several times [default: found from the model]
    #[arg(long, value_name = "MATERIAL")]
    pub road: Vec<String>,
    /// day, canyon, city, ice, caldera, swamp, spaceport, dunes or forest, or the image of a panorama
    #[arg(long, value_name = "NAME|IMAGE")]
    pub sky: Option<SkyArg>,
    /// The car whose handling it gets [default: Talon's, or that of the car that was exported]
    #[arg(long, value_name = "CAR")]
    pub like: Option<String>,
    /// The car's name [default: the model's]
    #[arg(long, value_parser = name)]
    pub name: Option<String>,
    /// The object that is the car, in a model of several
    #[arg(long, value_name = "NAME")]
    pub node: Option<String>,
    /// Where the car's nose points, in glTF's axes: +x, -x, +z or -z [default: found from the model]
    #[arg(long, value_name = "AXIS", allow_hyphen_values = true)]
    pub front: Option<Front>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct FitArgs {
    /// A .ght or a .seq
    pub ghost: PathBuf,
    /// The tune to write
    #[arg(short, long)]
    pub out: PathBuf,
    /// Which of a .ght's races, from 1
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..))]
    pub recording: u16,
    /// A name from the data, or a path [default: the one that it was driven on]
    #[arg(long)]
    pub track: Option<String>,
    /// A name from the data, or a path [default: the ghost's]
    #[arg(long)]
    pub car: Option<String>,
}

#[derive(Args)]
pub struct RaceArgs {
    /// A name from the data, or a path [default: the first]
    #[arg(long)]
    pub track: Option<String>,
    /// A name from the data, or a path [default: the first]
    #[arg(long)]
    pub car: Option<String>,
    #[command(flatten)]
    pub edits: EditArgs,
    /// Where the first car starts
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u8).range(1..=8))]
    pub grid: u8,
    /// How many other cars race
    #[arg(long, default_value_t = 7, value_parser = value_parser!(u8).range(0..=7))]
    pub opponents: u8,
    /// How long the race is [default: as POD's list says, or 3]
    #[arg(long, value_parser = value_parser!(u32).range(1..=9999))]
    pub laps: Option<u32>,
    /// How well the computer drives
    #[arg(long, default_value = "medium", ignore_case = true, value_parser = difficulty())]
    pub difficulty: Difficulty,
    /// Race the other way round
    #[arg(long)]
    pub reverse: bool,
    /// How knocks damage the cars
    #[arg(long, default_value = "on", ignore_case = true)]
    pub damage: DamageArg,
    /// The same seed gives the same race
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum DamageArg {
    /// The same as sector
    On,
    /// Not at all
    Off,
    /// The whole car evenly
    Global,
    /// The part that takes them
    Sector,
}

#[derive(Args)]
pub struct LiveArgs {
    /// Write every car's state 20 times a second
    #[arg(long, value_name = "OUT.csv")]
    pub telemetry: Option<PathBuf>,
    /// Save the race as a replay
    #[arg(long, value_name = "OUT.replay")]
    pub record: Option<PathBuf>,
    /// Quit this long after the green light
    #[arg(long = "for", value_name = "SECONDS", value_parser = duration, conflicts_with = "screenshot")]
    pub seconds: Option<f64>,
}

#[derive(Args)]
pub struct WindowArgs {
    /// The size of the window, in pixels
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<[u32; 2]>,
    /// Save one frame as PNG and exit
    #[arg(long, value_name = "OUT.png")]
    pub screenshot: Option<PathBuf>,
    /// When to take it, in seconds after the green light
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0, requires = "screenshot")]
    #[arg(allow_negative_numbers = true, value_parser = seconds)]
    pub at: f64,
    /// chase, bonnet, trackside, overhead or free
    #[arg(long)]
    pub camera: Option<View>,
}

#[derive(Args)]
pub struct SimulateArgs {
    #[command(flatten)]
    pub race: RaceArgs,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// Write every car's state 20 times a second
    #[arg(long, value_name = "OUT.csv")]
    pub telemetry: Option<PathBuf>,
    /// Drive the first car from a file with the columns time, throttle, brake, steer and respawn
    #[arg(long, value_name = "IN.csv")]
    pub controls: Option<PathBuf>,
    /// Save the race as a replay
    #[arg(long, value_name = "OUT.replay")]
    pub record: Option<PathBuf>,
    /// Render what the first car hears
    #[arg(long, value_name = "OUT.wav")]
    pub audio: Option<PathBuf>,
    /// Render Podium's sounds even where POD has its own
    #[arg(long, requires = "audio")]
    pub synthesized: bool,
    /// Save the first car's race as one of POD's ghosts
    #[arg(long, value_name = "OUT.seq")]
    pub seq: Option<PathBuf>,
}

fn difficulty() -> impl TypedValueParser<Value = Difficulty> {
    PossibleValuesParser::new(Difficulty::VARIANTS).try_map(|name| name.to_lowercase().parse())
}

/// POD's files hold only the letters of Windows-1252.
fn name(text: &str) -> Result<String, String> {
    let is_kept =
        podium_formats::Text::from(text).to_string() == text && !text.contains(char::is_control);
    let fits = (1..=MAX_CAR_NAME).contains(&text.trim().chars().count()) && is_kept;
    fits.then(|| text.trim().into())
        .ok_or(format!("expected 1 to {MAX_CAR_NAME} Western European letters"))
}

fn duration(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|seconds| (0.0..=86_400.0).contains(seconds))
        .ok_or("expected seconds from 0 to 86400")
}

fn scale(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|scale| ImportOptions::SCALES.contains(scale))
        .ok_or("expected a factor from 0.0001 to 10000")
}

fn place(text: &str) -> Result<[f32; 2], &'static str> {
    let number = |number: &str| number.trim().parse().ok().filter(|own: &f32| own.is_finite());
    text.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?])).ok_or("expected X,Y")
}

pub fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |side: &str| side.trim().parse().ok().filter(|side| (64..=8192).contains(side));
    text.split_once(['x', 'X'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]))
        .ok_or("expected WIDTHxHEIGHT, each from 64 to 8192")
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|seconds| (-5.5..=3600.0).contains(seconds))
        .ok_or("expected seconds from -5.5 to 3600")
}

fn page(text: &str) -> Result<(usize, PathBuf), &'static str> {
    text.split_once('=')
        .and_then(|(number, image)| Some((number.trim().parse().ok()?, image.into())))
        .ok_or("expected N=IMAGE")
}

fn hexadecimal(text: &str) -> Result<u32, std::num::ParseIntError> {
    u32::from_str_radix(text.to_lowercase().trim_start_matches("0x"), 16)
}
