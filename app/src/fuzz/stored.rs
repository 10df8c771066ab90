//! The files of training, of the arena and of books of values.

use othello_core::{Limits, Line, Turn, Value};
use othello_host::Result;
use othello_lab::arena::merge::merge;

use super::{HOST, file};

/// Weights of either envelope.
pub fn weights(input: &[u8]) -> Result<()> {
    let path = file("weights", input).display().to_string();
    let engine = |name| {
        let mut spec = HOST.spec(name)?;
        HOST.set(&mut spec, "weights", &path)?;
        HOST.engine(&spec).map(drop)
    };
    engine("greedy+pattern").or_else(|_| engine("greedy+convnet"))
}

/// The games that `train` fits weights to.
pub fn training(input: &[u8]) -> Result<()> {
    let samples = othello_learning::read_samples(input)?;
    assert!(samples.iter().all(|it| it.label().is_finite() && it.board().empty() != u64::MAX));
    Ok(())
}

/// An error model, with which a search must then find a legal move.
pub fn error_model(input: &[u8]) -> Result<()> {
    let mut spec = HOST.spec("negascout+classic,hash=1,threads=1")?;
    let path = file("model.toml", input).display().to_string();
    spec.searcher.options.set("error_model", Value::Text(path));
    let line = Line::new(HOST.game().start());
    let report = HOST.engine(&spec)?.think(&Turn::new(&line, Limits::depth(6), 0), &mut |_| {});
    line.position().play(report.unwrap().best).unwrap();
    Ok(())
}

/// A match's manifest on the first line, and its journal below.
pub fn journal(input: &[u8]) -> Result<()> {
    let first_line = input.iter().position(|&byte| byte == b'\n');
    let (manifest, games) = input.split_at(first_line.unwrap_or_default());
    file("manifest.json", manifest);
    let folders = [file("games.jsonl", games).with_file_name("")];
    merge(&HOST, &folders, None, false).map(drop)
}

/// A book of values, in any format. What it says of the start is legal, and it can be written again.
pub fn values(input: &[u8]) -> Result<()> {
    let (path, game) = (file("values.book", input), HOST.game());
    let (book, start) = (othello_lab::book::alone(&path, game)?, game.start());
    if let Some(report) = othello_play::book::report(&*book, &start)? {
        Line::replay(start, &report.pv()).unwrap();
    }
    othello_lab::book::convert(game, &path, &path.with_extension("dat"), true).map(drop)
}
