//! The envelope of a weights file.
//!
//! In little-endian order, a file holds 8 bytes that name its evaluator, the version in 4, the
//! CRC-32 of the rest in 4, an error model of 8 floats (all zero for none), and a deflate stream of
//! the weights.

use std::borrow::Cow;
use std::io::{Read, Write};
use std::path::Path;

use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};
use othello_core::{Error, ErrorModel, Result, text};

use crate::Learned;

const VERSION_START: usize = 8;
const CHECKSUM_START: usize = 12;
const MODEL_START: usize = 16;
const STREAM_START: usize = MODEL_START + 4 * ErrorModel::FEATURES;
const MOST_BYTES: u64 = 32 << 20;

/// The kind of a weights file.
pub struct Format {
    /// The name of its evaluator.
    pub evaluator: &'static str,
    /// Its first bytes.
    pub magic: [u8; 8],
    /// The newest version of its weights' layout. Its evaluator reads the older ones too.
    pub version: u32,
}

/// The bytes of a weights file, whole and of the right kind.
pub struct WeightsFile(Cow<'static, [u8]>);

impl WeightsFile {
    /// A file that is known to be sound.
    pub const fn trusted(bytes: &'static [u8]) -> Self {
        Self(Cow::Borrowed(bytes))
    }

    /// A file of these `weights`, with no error model.
    pub fn pack(format: &Format, weights: &[u8]) -> Self {
        let mut header = [&format.magic[..], &format.version.to_le_bytes()].concat();
        header.resize(STREAM_START, 0);
        let mut encoder = DeflateEncoder::new(header, Compression::default());
        let written = encoder.write_all(weights).and_then(|()| encoder.finish());
        Self::sealed(written.expect("memory takes every write"))
    }

    /// Reads the file at `path`, and the weights in it.
    ///
    /// # Errors
    /// Names the file if it cannot be read, is of another kind, version or shape, or is damaged.
    pub fn read<W: Learned>(path: &Path) -> Result<(Self, W)> {
        Self::read_with(path, &W::FORMAT, |file| W::unpack(&file).map(|weights| (file, weights)))
    }

    /// Reads the file at `path` for `take`, whose errors then name the file too.
    pub(crate) fn read_with<T>(
        path: &Path,
        format: &Format,
        take: impl FnOnce(Self) -> Result<T>,
    ) -> Result<T> {
        let file = Self::checked(format, text::read_bytes(path, MOST_BYTES)?);
        file.and_then(take)
            .map_err(|cause| cause.within(text::printable(&path.to_string_lossy(), 200)))
    }

    fn checked(format: &Format, bytes: Vec<u8>) -> Result<Self> {
        let word = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
        let Format { evaluator, magic, version } = format;
        if !bytes.starts_with(magic) {
            return Err(Error::new(format!("not a weights file of the {evaluator} evaluator")));
        }
        if let Some(found) = word(VERSION_START) {
            othello_core::version::check_up_to(found, *version)?;
        }
        if bytes.len() <= STREAM_START
            || word(CHECKSUM_START) != Some(checksum([&bytes[MODEL_START..]]))
        {
            return Err(Error::new("the file is damaged or cut short"));
        }
        let file = Self(bytes.into());
        if file.error_model().is_some_and(|model| !model.weights.iter().all(|it| it.is_finite())) {
            return Err(Error::new("its error model holds a NaN or an infinity"));
        }
        Ok(file)
    }

    fn sealed(mut bytes: Vec<u8>) -> Self {
        let checksum = checksum([&bytes[MODEL_START..]]);
        bytes[CHECKSUM_START..MODEL_START].copy_from_slice(&checksum.to_le_bytes());
        Self(bytes.into())
    }

    /// What to write to a disk.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// The version of its weights' layout.
    pub fn version(&self) -> u32 {
        u32::from_le_bytes(self.0[VERSION_START..].as_chunks().0[0])
    }

    /// The weights, which must fill `length` bytes.
    ///
    /// # Errors
    /// If there are more or fewer.
    pub fn weights(&self, length: usize) -> Result<Vec<u8>> {
        let (mut stream, mut weights) =
            (DeflateDecoder::new(&self.0[STREAM_START..]), vec![0; length]);
        if stream.read_exact(&mut weights).is_err() || !matches!(stream.read(&mut [0]), Ok(0)) {
            return Err(Error::new(format!(
                "its weights have the wrong shape: they should fill {length} bytes"
            )));
        }
        Ok(weights)
    }

    /// How far the evaluator's searches stray with these weights, if that has been measured.
    pub fn error_model(&self) -> Option<ErrorModel> {
        let floats = self.0[MODEL_START..STREAM_START].as_chunks().0;
        let weights = std::array::from_fn(|index| f32::from_le_bytes(floats[index]));
        weights.iter().any(|&weight| weight != 0.0).then_some(ErrorModel::new(weights))
    }

    /// The same weights with an error model.
    #[must_use]
    pub fn with_error_model(self, model: ErrorModel) -> Self {
        let (mut bytes, floats) = (self.0.into_owned(), model.weights.map(f32::to_le_bytes));
        bytes[MODEL_START..STREAM_START].copy_from_slice(floats.as_flattened());
        Self::sealed(bytes)
    }
}

/// The CRC-32 of the `parts`, one after another.
pub(crate) fn checksum<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> u32 {
    let mut crc = Crc::new();
    parts.into_iter().for_each(|part| crc.update(part));
    crc.sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    const FORMAT: Format = Format { evaluator: "test", magic: *b"OTHTESTS", version: 1 };

    fn file(weight: f32) -> Vec<u8> {
        let model = ErrorModel::new([weight; ErrorModel::FEATURES]);
        WeightsFile::pack(&FORMAT, b"0123456789").with_error_model(model).bytes().to_vec()
    }

    #[test]
    fn weights_of_the_right_length_survive_a_round_trip() {
        let file = WeightsFile::checked(&FORMAT, file(0.5)).unwrap();
        assert_eq!(file.weights(10).unwrap(), b"0123456789");
        assert_eq!(file.error_model().unwrap().weights[7], 0.5);
        for length in [9, 11] {
            assert!(file.weights(length).unwrap_err().to_string().contains("wrong shape"));
        }
    }

    #[test]
    fn damaged_and_foreign_files_are_refused() {
        let sound = file(0.5);
        let changed = |at: usize| {
            let mut file = sound.clone();
            file[at] ^= 2;
            file
        };
        for (bytes, cause) in [
            (Vec::new(), "not a weights file of the test evaluator"),
            (changed(0), "not a weights file"),
            (changed(8), "format version 3"),
            (changed(20), "damaged"),
            (changed(STREAM_START + 2), "damaged"),
            (sound[..10].to_vec(), "cut short"),
            (sound[..sound.len() - 1].to_vec(), "cut short"),
            (file(f32::NAN), "NaN"),
        ] {
            let error = WeightsFile::checked(&FORMAT, bytes).err().unwrap().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
