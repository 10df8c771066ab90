//! The weights file, and the tables that are made from it.
//!
//! In little-endian order, a file holds the 8 bytes `OTHPATTN`, the version in 4, the CRC-32 of the
//! rest in 4, an error model of 8 floats (all zero for none), and a deflate stream. That holds a
//! 16-bit zigzag number for each wave of each class: all the low bytes wave by wave, then the high.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::OnceLock;

use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};
use othello_core::value::DISC;
use othello_core::{Error, ErrorModel, Result, text};
use othello_pages::Pages;

use crate::features::Table;
use crate::model::{self, CLASSES, PHASES, WAVES};

const MAGIC: &[u8; 8] = b"OTHPATTN";
const VERSION: u32 = 1;
const MODEL_START: usize = 16;
const STREAM_START: usize = MODEL_START + 4 * ErrorModel::FEATURES;
const MOST_BYTES: u64 = 16 << 20;

/// The discs that a stored 1 stands for.
const GRAIN: f32 = 1.0 / 32.0;

/// What the evaluator has learned.
pub struct Weights {
    error_model: Option<ErrorModel>,
    /// The deflate stream of the built-in weights, which is read only when a search needs it.
    stream: &'static [u8],
    classes: OnceLock<Vec<[i16; WAVES]>>,
    /// The tables of an even and an odd phase, which together fill one huge page.
    tables: [OnceLock<Pages<Table>>; PHASES / 2],
}

impl Weights {
    fn new(error_model: Option<ErrorModel>, classes: Vec<[i16; WAVES]>) -> Self {
        Self { error_model, stream: &[], classes: classes.into(), tables: Default::default() }
    }

    /// Weights with these heights of waves, in discs.
    pub(crate) fn rounded(classes: impl Iterator<Item = [f32; WAVES]>) -> Self {
        Self::new(None, classes.map(|waves| waves.map(|it| (it / GRAIN).round() as i16)).collect())
    }

    /// The weights in a file that is known to be sound.
    pub(crate) fn trusted(file: &'static [u8]) -> Self {
        let (stream, tables) = (&file[STREAM_START..], Default::default());
        Self { error_model: error_model(file), stream, classes: OnceLock::new(), tables }
    }

    /// Reads the file at `path`.
    ///
    /// # Errors
    /// Names the file if it cannot be read, is of another kind or version, or is damaged.
    pub fn read(path: &Path) -> Result<Self> {
        let mut file = Vec::new();
        let read = File::open(path).and_then(|it| it.take(MOST_BYTES).read_to_end(&mut file));
        read.map_err(|cause| Error::new(format!("cannot read it: {cause}")))
            .and_then(|_| Self::parse(&file))
            .map_err(|cause| cause.within(text::printable(&path.to_string_lossy(), 200)))
    }

    fn parse(file: &[u8]) -> Result<Self> {
        let word = |at: usize| Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?));
        if !file.starts_with(MAGIC) {
            return Err(Error::new("not a weights file of the pattern evaluator"));
        }
        if let Some(version) = word(8).filter(|&version| version != VERSION) {
            return Err(Error::new(format!("it has format version {version}, not {VERSION}")));
        }
        let is_whole = file.len() > STREAM_START && word(12) == Some(checksum(file));
        let classes = is_whole.then(|| inflate(&file[STREAM_START..])).flatten();
        let classes = classes.ok_or_else(|| Error::new("the file is damaged or cut short"))?;
        Ok(Self::new(error_model(file), classes))
    }

    /// The contents of a file that [`read`](Self::read) accepts.
    pub fn to_bytes(&self) -> Vec<u8> {
        let model = self.error_model.map(|model| model.weights).unwrap_or_default();
        let mut file = [&MAGIC[..], &VERSION.to_le_bytes(), &[0; 4]].concat();
        file.extend(model.iter().flat_map(|weight| weight.to_le_bytes()));

        let zigzag = |number: i16| (number << 1 ^ number >> 15).to_le_bytes();
        let plane = |it: usize| {
            self.classes().iter().map(move |class| zigzag(class[it % WAVES])[it / WAVES])
        };
        let planes: Vec<u8> = (0..2 * WAVES).flat_map(plane).collect();
        let mut encoder = DeflateEncoder::new(file, Compression::default());
        let written = encoder.write_all(&planes).and_then(|()| encoder.finish());
        let mut file = written.expect("memory takes every write");
        let checksum = checksum(&file);
        file[12..MODEL_START].copy_from_slice(&checksum.to_le_bytes());
        file
    }

    /// The same weights with an error model.
    #[must_use]
    pub fn with_error_model(self, model: ErrorModel) -> Self {
        Self { error_model: Some(model), ..self }
    }

    pub(crate) fn error_model(&self) -> Option<ErrorModel> {
        self.error_model
    }

    fn classes(&self) -> &[[i16; WAVES]] {
        self.classes.get_or_init(|| inflate(self.stream).expect("the built-in weights are sound"))
    }

    /// The weights of positions with so many `empties`, in hundredths of a disc.
    #[inline(always)]
    pub(crate) fn table(&self, empties: u32) -> &Table {
        let phase = model::phase(empties);
        &self.tables[phase / 2].get_or_init(|| self.pair(phase / 2))[phase % 2]
    }

    #[cold]
    fn pair(&self, index: usize) -> Pages<Table> {
        let mut pair = Pages::zeroed(2).expect("the system has 2 MiB to give");
        for (parity, table) in pair.iter_mut().enumerate() {
            self.expand(2 * index + parity, table);
        }
        pair
    }

    fn expand(&self, phase: usize, table: &mut Table) {
        // Integers give the same weights on every CPU, and add up faster than floats in a row.
        const PRECISION: u32 = 10;
        let scale = GRAIN * (DISC << PRECISION) as f32;
        let waves = model::waves(phase).map(|waves| waves.map(|it| (it * scale).round() as i16));
        let weight = |class: &[i16; WAVES], waves: &[i16; WAVES]| {
            let products = class.iter().zip(waves).map(|(&a, &b)| i32::from(a) * i32::from(b));
            (products.fold(1 << (PRECISION - 1), i32::wrapping_add) >> PRECISION) as i16
        };
        let by_class: Vec<[i16; 2]> = self
            .classes()
            .iter()
            .map(|it| [weight(it, &waves[0]), weight(it, &waves[1])])
            .collect();
        for (weight, &class) in table.iter_mut().zip(&CLASSES.of_entry) {
            *weight = by_class.as_flattened()[class as usize];
        }
    }
}

fn checksum(file: &[u8]) -> u32 {
    let mut crc = Crc::new();
    crc.update(&file[MODEL_START..]);
    crc.sum()
}

fn error_model(file: &[u8]) -> Option<ErrorModel> {
    let floats = file[MODEL_START..STREAM_START].as_chunks().0;
    let weights = std::array::from_fn(|index| f32::from_le_bytes(floats[index]));
    weights.iter().any(|&weight| weight != 0.0).then_some(ErrorModel { weights })
}

fn inflate(stream: &[u8]) -> Option<Vec<[i16; WAVES]>> {
    let count = CLASSES.count;
    let mut planes = vec![0; 2 * WAVES * count];
    DeflateDecoder::new(stream).read_exact(&mut planes).ok()?;
    let number = |class: usize, wave: usize| {
        let zigzag = u16::from_le_bytes([wave, WAVES + wave].map(|it| planes[it * count + class]));
        (zigzag >> 1) as i16 ^ -((zigzag & 1) as i16)
    };
    Some((0..count).map(|class| std::array::from_fn(|wave| number(class, wave))).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    const BUILT_IN: &[u8] = include_bytes!("../default.weights");

    #[test]
    fn the_built_in_weights_are_sound_and_survive_a_round_trip() {
        let weights = Weights::parse(BUILT_IN).unwrap();
        let again = Weights::parse(&weights.to_bytes()).unwrap();
        assert!(again.classes() == Weights::trusted(BUILT_IN).classes());
        assert!(again.error_model().is_some() && again.error_model() == weights.error_model());
    }

    #[test]
    fn damaged_and_foreign_files_are_refused() {
        let changed = |at: usize| {
            let mut file = BUILT_IN.to_vec();
            file[at] ^= 2;
            file
        };
        for (file, cause) in [
            (Vec::new(), "not a weights file"),
            (changed(0), "not a weights file"),
            (changed(8), "format version 3"),
            (changed(20), "damaged"),
            (changed(BUILT_IN.len() / 2), "damaged"),
            (BUILT_IN[..10].to_vec(), "cut short"),
            (BUILT_IN[..BUILT_IN.len() - 1].to_vec(), "cut short"),
        ] {
            let error = Weights::parse(&file).err().unwrap().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
