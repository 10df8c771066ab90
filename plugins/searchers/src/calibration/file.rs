//! The file that gives an error model to any evaluator, so that ProbCut can prune with it.

use std::path::Path;

use othello_core::{Board, Choice, Error, ErrorModel, Result, SearcherContext, Setup, text};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
const MOST_BYTES: u64 = 1 << 20;

/// An error model, with proof of which evaluator it is for.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Calibration {
    version: u32,
    model: Model,
    witnesses: Vec<Witness>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Model {
    weights: [f32; ErrorModel::FEATURES],
    /// With all its options. Files of 1.0.0 lack it.
    evaluator: Option<Choice>,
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
    /// The text of a file that gives `model` to the `evaluator` that has these `scores`.
    pub fn text(model: ErrorModel, evaluator: Choice, scores: &[(Setup, i32)]) -> String {
        let witness = |&(setup, score): &(Setup, i32)| Witness {
            masks: [setup.pieces[0], setup.pieces[1], setup.kings].map(|it| format!("{it:x}")),
            side: setup.side,
            score,
        };
        let model = Model { weights: model.weights, evaluator: Some(evaluator) };
        let file =
            Self { version: VERSION, model, witnesses: scores.iter().map(witness).collect() };
        toml::to_string(&file).expect("every field has a TOML form")
    }

    /// The model in the file at `path`, which must have been fitted for the context's evaluator.
    pub(crate) fn read<B: Board>(path: &Path, context: &SearcherContext<B>) -> Result<ErrorModel> {
        let contents = String::from_utf8(text::read_bytes(path, MOST_BYTES)?);
        let name = text::printable(&path.to_string_lossy(), 200);
        let contents = contents.map_err(|_| Error::new("not an error model: it is not UTF-8"));
        contents.and_then(|it| Self::parse(&it, context)).map_err(|cause| cause.within(name))
    }

    fn parse<B: Board>(contents: &str, context: &SearcherContext<B>) -> Result<ErrorModel> {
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
        let evaluator = context.required_evaluator()?;
        let mut worker = evaluator.worker();
        let mut agrees = |witness: &Witness| {
            let [black, white, kings] =
                witness.masks.each_ref().map(|it| u64::from_str_radix(it, 16).ok());
            let setup = Setup::new(black?, white?, witness.side).with_kings(kings?);
            Some(worker.position(&B::from_setup(&setup).ok()?) == witness.score)
        };
        if !context.is_nudged && !file.witnesses.iter().all(|it| agrees(it) == Some(true)) {
            let (fitted, given) =
                (file.model.evaluator.as_ref(), context.evaluator_choice.as_ref());
            // New weights, as a new release has, bring the model that suits them.
            if let Some(own) =
                evaluator.error_model().filter(|_| fitted.is_none() || fitted == given)
            {
                tracing::warn!(
                    "the error model is for other weights, so the evaluator's own is used"
                );
                return Ok(own);
            }
            let cause = text::printable(&mismatch(fitted, given), 600);
            return Err(Error::new(format!("{cause}: run `train probcut` again")));
        }
        Ok(ErrorModel::new(file.model.weights))
    }
}

/// Why the `given` evaluator does not score as the one that a model was `fitted` for.
fn mismatch(fitted: Option<&Choice>, given: Option<&Choice>) -> String {
    let Some((fitted, given)) = fitted.zip(given) else {
        return "the evaluator, one of its options or its weights changed since it was fitted"
            .to_owned();
    };
    let name = &fitted.name;
    if *name != given.name {
        return format!("it was fitted for another evaluator, `{name}`");
    }
    let changes = fitted.options.iter().filter_map(|(key, was)| {
        let is = given.options.get(key).filter(|is| *is != was)?;
        Some(format!("{key}={was}, not {key}={is}"))
    });
    match changes.collect::<Vec<_>>().join(", and ") {
        none if none.is_empty() => {
            format!("`{name}` has the options that it was fitted for, but other code or weights")
        }
        changes => format!("it was fitted for `{name}` with {changes}"),
    }
}
