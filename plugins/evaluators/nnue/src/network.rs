//! The network as a search uses it, and as a file holds it.
//!
//! A [`WeightsFile`] holds four rows of 16 signed bytes for each [orbit](crate::orbits), and then each
//! phase's [`Head`] as its fields lie, in little-endian order.

use othello_board::Othello;
use othello_core::simd::{Level, Simd, prefetch};
use othello_core::value::DISC;
use othello_core::{Error, Result, dispatch, vectorize};
use othello_learning::{Format, Learned, WeightsFile};
use othello_system::Pages;

use crate::features::{Discs, Features, PLACES};
use crate::head::{Head, OUTPUT_DISCS, PHASES, WEIGHT_ONE, phase};
use crate::orbits::Orbits;
use crate::shapes::{GROUPS, for_each_group};
use crate::table::{Rows, Table};
use crate::{kernels, version_1};

/// What the evaluator has learned.
pub struct Network {
    pub(crate) table: Pages<Table>,
    pub(crate) heads: Box<[Head; PHASES]>,
}

impl Network {
    pub(crate) fn pack(orbits: &[Rows<i8>], heads: &[Head; PHASES]) -> WeightsFile {
        let weights = [bytemuck::cast_slice(orbits), bytemuck::bytes_of(heads)].concat();
        WeightsFile::pack(&Self::FORMAT, &weights)
    }

    /// Starts to fetch the entries of the `features` from memory.
    #[inline(always)]
    pub(crate) fn prefetch(&self, features: &Features) {
        let (table, indices) = (&self.table[0], &std::hint::black_box(&features.indices).0);
        for_each_group!(|INDEX| {
            prefetch(&table[const { GROUPS[INDEX].offset } + usize::from(indices[INDEX])]);
        });
    }

    /// The final margin for the side to move, in hundredths of a disc.
    #[inline(always)]
    pub(crate) fn margin(&self, simd: impl Simd, features: &Features) -> i32 {
        let head = &self.heads[phase(features.empties)];
        let sums = kernels::sums(simd, &kernels::inputs(simd, &self.table[0], features), head);
        (sums.output * (OUTPUT_DISCS * DISC as f32)) as i32
    }
}

impl Learned for Network {
    const FORMAT: Format = Format { evaluator: "nnue", magic: *b"OTH_NNUE", version: 2 };

    fn built_in() -> WeightsFile {
        static FILE: &[u8] = include_bytes!("../default.weights");
        WeightsFile::trusted(FILE)
    }

    fn unpack(file: &WeightsFile) -> Result<Self> {
        let orbits = Orbits::new();
        let rows_length = orbits.count * size_of::<Rows<i8>>();
        let weights = match file.version() {
            1 => version_1::weights(file, &orbits)?,
            _ => file.weights(rows_length + size_of::<[Head; PHASES]>())?,
        };
        let (rows, heads) = weights.split_at(rows_length);

        let heads: Box<[Head; PHASES]> = Box::new(bytemuck::pod_read_unaligned(heads));
        for Head { first, tail } in heads.iter() {
            if !bytemuck::cast_slice(&[*tail]).iter().all(|it: &f32| it.is_finite()) {
                return Err(Error::new("a weight is a NaN or an infinity"));
            }
            if first
                .as_flattened()
                .as_flattened()
                .iter()
                .any(|&it| f32::from(it).abs() > WEIGHT_ONE)
            {
                return Err(Error::new(format!("a first-layer weight is beyond ±{WEIGHT_ONE}")));
            }
        }

        let rows: &[Rows<i8>] = bytemuck::cast_slice(rows);
        let mut table = Pages::<Table>::zeroed(1)
            .map_err(|cause| Error::new(format!("no memory for the network: {cause}")))?;
        for (entry, member) in table[0].iter_mut().zip(&orbits.members) {
            *entry = member.entry(rows);
        }
        Ok(Self { table, heads })
    }

    fn predict(&self, board: &Othello) -> i32 {
        dispatch!(Level::best(), simd => vectorize!(simd, {
            self.margin(simd, &Features::new(simd, &PLACES, &Discs::of(&PLACES, board), board))
        }))
    }
}
