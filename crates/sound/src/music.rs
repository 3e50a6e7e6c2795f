//! Music that loops.

use std::error::Error;
use std::fs::File;
use std::path::Path;

use kira::sound::streaming::StreamingSoundData;
use kira::sound::{FromFileError, PlaybackPosition};
use symphonia::core::io::MediaSourceStream;

/// The loop ends this many samples early, which covers what a decoder trims.
const SPARE_SAMPLES: usize = 4608;
const TOO_SHORT: &str = "it is too short to loop";

/// An mp3 without a header that tells its length has it guessed, and kira waits for ever for samples
/// that are not there. So its packets are counted, which needs no decoding.
pub(crate) fn looped(
    file: &Path,
) -> Result<StreamingSoundData<FromFileError>, Box<dyn Error + Send + Sync>> {
    let music = StreamingSoundData::from_file(file)?;
    if is_whole_wave(file) {
        if music.num_frames() == 0 {
            return Err(TOO_SHORT.into());
        }
        return Ok(music.loop_region(..));
    }
    let stream = MediaSourceStream::new(Box::new(File::open(file)?), Default::default());
    let probe = symphonia::default::get_probe();
    let mut reader =
        probe.probe(&Default::default(), stream, Default::default(), Default::default())?;
    let mut samples = 0;
    while let Ok(Some(packet)) = reader.next_packet() {
        samples += packet.dur.get() as usize;
    }
    let end = samples.min(music.num_frames()).saturating_sub(SPARE_SAMPLES);
    if end == 0 {
        return Err(TOO_SHORT.into());
    }
    Ok(music.loop_region(PlaybackPosition::Samples(0)..PlaybackPosition::Samples(end)))
}

/// Whether it is a WAV that holds all the samples that its header claims.
fn is_whole_wave(file: &Path) -> bool {
    hound::WavReader::open(file).is_ok_and(|mut wave| {
        wave.seek(wave.duration().saturating_sub(1)).is_ok()
            && wave.samples::<i32>().next().is_some_and(|last| last.is_ok())
    })
}
