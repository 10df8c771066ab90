//! The file that gives an error model to any evaluator, so that ProbCut can prune with it.

mod fit;

use std::path::Path;

use othello_core::{Board, Error, ErrorModel, Evaluator, Result, Setup, text};
use serde::{Deserialize, Serialize};

pub use self::fit::Deviation;

const VERSION: u32 = 1;
const MOST_BYTES: u64 = 1 << 20;

/// An error model, with proof of which evaluator it is for.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Calibration {
    version: u32,
    model: ErrorModel,
    witnesses: Vec<Witness>,
}

/// A position and its score. Another evaluator, or other options, would almost surely differ.
#[derive(Debug, Serialize, Deserialize)]
struct Witness {
    /// Black's pieces, White's and the kings, in hexadecimal since TOML's integers are signed.
    masks: [String; 3],
    side: othello_core::Side,
    score: i32,
}

impl Calibration {
    /// The text of a file that gives `model` to the evaluator that has these `scores`.
    pub fn text(model: ErrorModel, scores: &[(Setup, i32)]) -> String {
        let witness = |&(setup, score): &(Setup, i32)| Witness {
            masks: [setup.pieces[0], setup.pieces[1], setup.kings].map(|it| format!("{it:x}")),
            side: setup.side,
            score,
        };
        let file =
            Self { version: VERSION, model, witnesses: scores.iter().map(witness).collect() };
        toml::to_string(&file).expect("every field has a TOML form")
    }

    /// The model in the file at `path`, which must have been fitted for `evaluator`.
    pub(crate) fn read<B: Board>(path: &Path, evaluator: &dyn Evaluator<B>) -> Result<ErrorModel> {
        let contents = String::from_utf8(text::read_bytes(path, MOST_BYTES)?);
        let name = text::printable(&path.to_string_lossy(), 200);
        let contents = contents.map_err(|_| Error::new("not an error model: it is not UTF-8"));
        contents.and_then(|it| Self::parse(&it, evaluator)).map_err(|cause| cause.within(name))
    }

    fn parse<B: Board>(contents: &str, evaluator: &dyn Evaluator<B>) -> Result<ErrorModel> {
        let foreign = |cause: toml::de::Error| {
            let line = cause.span().map(|span| contents[..span.start].matches('\n').count() + 1);
            let place = line.map(|line| format!("line {line}: ")).unwrap_or_default();
            Error::new(format!(
                "not an error model: {place}{}",
                text::printable(cause.message(), 200)
            ))
        };
        let table: toml::Table = contents.parse().map_err(foreign)?;
        if let Some(found) = table.get("version") {
            othello_core::version::check(found, VERSION)?;
        }
        let file: Self = toml::from_str(contents).map_err(foreign)?;
        if !file.model.weights.iter().all(|weight| weight.is_finite()) {
            return Err(Error::new("a weight is a NaN or an infinity"));
        }
        if file.witnesses.is_empty() {
            return Err(Error::new("it has no witnesses, which tell what evaluator it is for"));
        }
        let mut worker = evaluator.worker();
        let mut agrees = |witness: &Witness| {
            let [black, white, kings] =
                witness.masks.each_ref().map(|it| u64::from_str_radix(it, 16).ok());
            let setup = Setup::new(black?, white?, witness.side).with_kings(kings?);
            Some(worker.position(&B::from_setup(&setup).ok()?) == witness.score)
        };
        if !file.witnesses.iter().all(|witness| agrees(witness) == Some(true)) {
            return Err(Error::new(
                "it was fitted for another evaluator: run `train probcut` again",
            ));
        }
        Ok(file.model)
    }
}
