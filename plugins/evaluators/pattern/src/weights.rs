//! The stored weights, and the tables that are made from them.
//!
//! A [`WeightsFile`] holds a 16-bit zigzag number for each wave of each class: all the low bytes wave
//! by wave, then the high.

use std::sync::OnceLock;

use othello_board::Othello;
use othello_core::Result;
use othello_core::simd::Portable;
use othello_core::value::DISC;
use othello_learning::{Format, Learned, WeightsFile};
use othello_system::Pages;

use crate::features::{Digits, Features, PLACES, Table};
use crate::model::{self, CLASSES, PHASES, WAVES};

/// The discs that a stored 1 stands for.
const GRAIN: f32 = 1.0 / 32.0;

/// What the evaluator has learned.
pub struct Weights {
    classes: Vec<[i16; WAVES]>,
    /// The tables of an even and an odd phase, which together fill one huge page.
    tables: [OnceLock<Pages<Table>>; PHASES / 2],
}

/// The weights file for these coefficients, which are in discs.
pub(crate) fn pack(classes: &[[f32; WAVES]]) -> WeightsFile {
    let zigzag = |height: f32| {
        let number = (height / GRAIN).round() as i16;
        (number << 1 ^ number >> 15).to_le_bytes()
    };
    let plane = |it: usize| classes.iter().map(move |class| zigzag(class[it % WAVES])[it / WAVES]);
    WeightsFile::pack(&Weights::FORMAT, &(0..2 * WAVES).flat_map(plane).collect::<Vec<_>>())
}

impl Learned for Weights {
    const FORMAT: Format = Format { evaluator: "pattern", magic: *b"OTHPATTN", version: 1 };

    fn built_in() -> WeightsFile {
        static FILE: &[u8] = include_bytes!("../default.weights");
        WeightsFile::trusted(FILE)
    }

    fn unpack(file: &WeightsFile) -> Result<Self> {
        let count = CLASSES.count;
        let planes = file.weights(2 * WAVES * count)?;
        let number = |class: usize, wave: usize| {
            let zigzag =
                u16::from_le_bytes([wave, WAVES + wave].map(|it| planes[it * count + class]));
            (zigzag >> 1) as i16 ^ -((zigzag & 1) as i16)
        };
        let classes = (0..count).map(|class| std::array::from_fn(|wave| number(class, wave)));
        Ok(Self { classes: classes.collect(), tables: Default::default() })
    }

    fn predict(&self, board: &Othello) -> i32 {
        let table = self.table(board.empty().count_ones());
        Features::new(Portable, &Digits::of(&PLACES, board), board).sum(table)
    }
}

impl Weights {
    /// The coefficients that [`pack`] was given, as it rounded them.
    pub(crate) fn coefficients(&self) -> impl Iterator<Item = f32> {
        self.classes.as_flattened().iter().map(|&it| f32::from(it) * GRAIN)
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
        let by_class: Vec<[i16; 2]> =
            self.classes.iter().map(|it| [weight(it, &waves[0]), weight(it, &waves[1])]).collect();
        for (weight, &class) in table.iter_mut().zip(&CLASSES.of_entry) {
            *weight = by_class.as_flattened()[class as usize];
        }
    }
}
