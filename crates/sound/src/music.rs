//! Music that loops. kira's own decoder ends at a bad packet, and waits for ever where an mp3 is
//! shorter than its guessed length.

use std::error::Error;
use std::fs::File;
use std::path::Path;

use kira::Frame;
use kira::sound::streaming::{Decoder, StreamingSoundData};
use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;

type Fault = Box<dyn Error + Send + Sync>;

pub(crate) fn looped(file: &Path) -> Result<StreamingSoundData<Fault>, Fault> {
    Ok(StreamingSoundData::from_decoder(Music::open(file)?).loop_region(..))
}

struct Music {
    file: Box<Path>,
    reader: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    rate: u32,
    frames: usize,
}

fn reader_of(file: &Path) -> Result<Box<dyn FormatReader>, Fault> {
    let stream = MediaSourceStream::new(Box::new(File::open(file)?), Default::default());
    Ok(symphonia::default::get_probe().probe(
        &Default::default(),
        stream,
        Default::default(),
        Default::default(),
    )?)
}

impl Music {
    /// Its length is counted from its packets, which needs no decoding.
    fn open(file: &Path) -> Result<Self, Fault> {
        let mut reader = reader_of(file)?;
        let track = reader.default_track(TrackType::Audio);
        let Some(CodecParameters::Audio(codec)) =
            track.and_then(|track| track.codec_params.clone())
        else {
            return Err("it holds no sound".into());
        };
        let packets = std::iter::from_fn(|| reader.next_packet().ok()?);
        let frames = packets.map(|packet| packet.dur.get() as usize).sum();
        if frames == 0 {
            return Err("it is too short to loop".into());
        }
        let decoder =
            symphonia::default::get_codecs().make_audio_decoder(&codec, &Default::default())?;
        let rate = codec.sample_rate.ok_or("it has no sample rate")?;
        Ok(Self { file: file.into(), reader, decoder, rate, frames })
    }
}

impl Decoder for Music {
    type Error = Fault;

    fn sample_rate(&self) -> u32 {
        self.rate
    }

    fn num_frames(&self) -> usize {
        self.frames
    }

    fn decode(&mut self) -> Result<Vec<Frame>, Fault> {
        let Ok(Some(packet)) = self.reader.next_packet() else {
            return Ok(vec![Frame::ZERO; 256]);
        };
        let mut channels = Vec::<Vec<f32>>::new();
        if let Ok(sound) = self.decoder.decode(&packet) {
            sound.copy_to_vecs_planar(&mut channels);
        }
        Ok(match &channels[..] {
            [] => vec![Frame::ZERO; packet.dur.get() as usize],
            [mono] => mono.iter().copied().map(Frame::from_mono).collect(),
            [left, right, ..] => {
                left.iter().zip(right).map(|(&left, &right)| Frame::new(left, right)).collect()
            }
        })
    }

    /// It is only ever asked for the start.
    fn seek(&mut self, _: usize) -> Result<usize, Fault> {
        self.reader = reader_of(&self.file)?;
        self.decoder.reset();
        Ok(0)
    }
}

#[cfg(test)]
mod test {
    use kira::sound::static_sound::StaticSoundData;

    use super::*;

    /// Twenty frames of a mono mp3 at 128 kbit/s, with impossible side information in the fifth.
    fn damaged_mp3() -> Vec<u8> {
        let frame = |number| {
            let mut frame = [0; 417];
            frame[..4].copy_from_slice(&[0xFF, 0xFB, 0x90, 0xC0]);
            frame[7..10].fill(if number == 4 { 0xFF } else { 0 });
            frame
        };
        (0..20).flat_map(frame).collect()
    }

    #[test]
    fn a_bad_packet_is_silence_and_the_music_goes_on_and_loops() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, damaged_mp3()).unwrap();
        assert!(StaticSoundData::from_file(&file).is_err());
        let mut music = Music::open(file.path()).unwrap();
        assert_eq!(music.num_frames(), 20 * 1152);
        for _ in 0..2 {
            assert_eq!(music.seek(0).unwrap(), 0);
            assert!((0..20).all(|_| music.decode().unwrap().len() == 1152));
            assert!(!music.decode().unwrap().is_empty());
        }
    }
}
