//! The command line of `sweep`, `compare` and `optimize`.

use std::path::PathBuf;

use clap::{Args, value_parser};
use podium_sim::trial::Varied;

use super::syntax::EditArgs;

#[derive(Args)]
pub struct TrialArgs {
    /// Where the laps are driven; `skidpad` is a circle [default: the first]
    #[arg(long)]
    pub track: Option<String>,
    /// Drive them the other way round
    #[arg(long)]
    pub reverse: bool,
    #[command(flatten)]
    pub edits: EditArgs,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct SweepArgs {
    /// A name from the data, or a path
    pub car: String,
    /// One that `podium keys` lists
    pub key: String,
    /// Its first value
    pub from: f64,
    /// Its last value
    pub to: f64,
    /// How many values are tried
    #[arg(long, default_value_t = 5, value_parser = value_parser!(u16).range(2..=200))]
    pub steps: u16,
    /// The values multiply the car's own, as they always do for `torque` and `gears`
    #[arg(long)]
    pub factor: bool,
    #[command(flatten)]
    pub trial: TrialArgs,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct CompareArgs {
    /// A name from the data, or a path
    pub car: String,
    /// A tune, or `stock`
    pub a: PathBuf,
    /// The tune that is held against it, or `stock`
    pub b: PathBuf,
    #[command(flatten)]
    pub trial: TrialArgs,
    /// Draw the map, the time gained and both speeds
    #[arg(long, value_name = "OUT.png")]
    pub plot: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct OptimizeArgs {
    /// A name from the data, or a path
    pub car: String,
    #[command(flatten)]
    pub trial: TrialArgs,
    /// A key to search; it may be given several times [default: the garage and the final drive]
    #[arg(long = "vary", value_name = "KEY[=FROM..TO]")]
    pub varied: Vec<Varied>,
    /// The tune to write
    #[arg(short, long, value_name = "OUT.toml")]
    pub out: PathBuf,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}
