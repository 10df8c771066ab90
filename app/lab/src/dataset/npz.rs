//! A dataset as NumPy's `.npz`: a ZIP archive with a `.npy` file for each array. The format is
//! described in the manual of `numpy.lib.format`.
//!
//! Rows come one at a time, so each array is compressed into a temporary file of its own, and the
//! files are joined at the end.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use othello_core::text::path_text;
use othello_core::{Encoding, Game};
use othello_host::{Context as _, Result};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::example::{Example, Take};

/// The characters in a cell of text: enough for `heuristic`.
const TEXT: usize = 9;

/// Writes all the examples that `each` goes through to `out`, which will be the file at `path`.
pub fn write<T>(
    out: &mut dyn Write,
    path: &Path,
    game: Game,
    each: impl Fn(&mut Take<'_>) -> Result<T>,
) -> Result<T> {
    // An array's header gives its length.
    let mut rows = 0;
    each(&mut |_| {
        rows += 1;
        Ok(())
    })?;
    let (encoding, whole) = (Encoding::of(game), std::path::absolute(path)?);
    let (shape, actions, text) = (encoding.shape(), [encoding.actions()], format!("<U{TEXT}"));
    let arrays: [(&str, &str, &[usize]); 13] = [
        ("planes", "|i1", &shape),
        ("legal", "|b1", &actions),
        ("scores", "<f4", &actions),
        ("visits", "<u4", &actions),
        ("action", "<i8", &[]),
        ("score", "<f4", &[]),
        ("result", "<f4", &[]),
        ("outcome", "<f4", &[]),
        ("unit", &text, &[]),
        ("kind", &text, &[]),
        ("side", "|i1", &[]),
        ("game_number", "<i8", &[]),
        ("ply", "<i8", &[]),
    ];
    let cannot_write = || format!("cannot write {}", path_text(path));
    let folder = whole.parent().unwrap_or(&whole);
    let begun = arrays.map(|(name, dtype, shape)| begin(folder, name, dtype, rows, shape));
    let mut files = begun.into_iter().collect::<io::Result<Vec<_>>>().with_context(cannot_write)?;
    let written = each(&mut |example| {
        let mut cells = files.iter_mut().zip(cells(&encoding, example));
        cells.try_for_each(|(file, bytes)| file.write_all(&bytes)).with_context(cannot_write)
    })?;
    join(out, files).with_context(cannot_write)?;
    Ok(written)
}

type Array = BufWriter<ZipWriter<File>>;

fn begin(folder: &Path, name: &str, dtype: &str, rows: u64, shape: &[usize]) -> io::Result<Array> {
    const MAGIC_AND_VERSION: &[u8] = b"\x93NUMPY\x01\x00";
    /// With the ten bytes before it, the header fills a multiple of 64.
    const HEADER: usize = 118;
    let mut zip = ZipWriter::new(tempfile::tempfile_in(folder)?);
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
    zip.start_file(format!("{name}.npy"), options.compression_level(Some(1)).large_file(true))?;
    let shape: String = shape.iter().map(|length| format!(" {length},")).collect();
    let header =
        format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({rows},{shape})}}");
    zip.write_all(MAGIC_AND_VERSION)?;
    zip.write_all(&(HEADER as u16).to_le_bytes())?;
    writeln!(zip, "{header:<0$}", HEADER - 1)?;
    Ok(BufWriter::with_capacity(1 << 16, zip))
}

fn join(out: &mut dyn Write, arrays: Vec<Array>) -> io::Result<()> {
    let mut zip = ZipWriter::new_stream(out);
    for array in arrays {
        let file = array.into_inner().map_err(io::IntoInnerError::into_error)?.finish()?;
        zip.merge_archive(ZipArchive::new(file)?)?;
    }
    Ok(zip.finish().map(drop)?)
}

/// The bytes that `example` adds to each array, in the order of the arrays.
fn cells(encoding: &Encoding, example: &Example<'_>) -> [Vec<u8>; 13] {
    let &Example { game_number, position, played, result, outcome, label } = example;
    let (mut planes, mut legal) = (Vec::new(), Vec::new());
    encoding.push_planes(position, &mut planes);
    encoding.push_mask(position, &mut legal);
    let (mut scores, mut visits) = (vec![f32::NAN; legal.len()], vec![0u32; legal.len()]);
    // Where moves share an action, it stands only for the one that it plays.
    let action_of = |mv| {
        encoding.action_of(position, mv).filter(|&it| encoding.move_of(position, it) == Some(mv))
    };
    for &(mv, score, count) in &label.moves {
        let Some(action) = action_of(mv) else { continue };
        scores[action] = score.unwrap_or(f64::NAN) as f32;
        visits[action] = count.unwrap_or(0) as u32;
    }
    let action = played.and_then(action_of);
    let whole = |number: i64| number.to_le_bytes().to_vec();
    let real = |number: Option<f64>| (number.unwrap_or(f64::NAN) as f32).to_le_bytes().to_vec();
    let text = |text: &str| {
        let characters = text.chars().chain(std::iter::repeat('\0')).take(TEXT);
        characters.flat_map(|it| u32::from(it).to_le_bytes()).collect()
    };
    [
        planes,
        legal.into_iter().map(u8::from).collect(),
        scores.into_iter().flat_map(f32::to_le_bytes).collect(),
        visits.into_iter().flat_map(u32::to_le_bytes).collect(),
        whole(action.map_or(-1, |it| it as i64)),
        real(label.score()),
        real(result.map(f64::from)),
        real(outcome.map(f64::from)),
        text(&label.unit),
        text(&label.kind.map(|it| it.to_string()).unwrap_or_default()),
        vec![position.side().index() as u8],
        whole(game_number as i64),
        whole(label.ply as i64),
    ]
}
