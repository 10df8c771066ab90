//! Where an evaluator's weights come from: the program itself, or the file that its option names.

use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

use othello_core::{ErrorModel, EvaluatorContext, OptionSpec, Result};

use crate::{Learned, WeightsFile};

const OPTION: &str = "weights";

/// Weights and their file. Built-in ones are unpacked only when a search needs them.
pub struct Source<W> {
    file: WeightsFile,
    weights: OnceLock<W>,
    /// The files that engines use in place of this one. A run has an engine on every core, and they
    /// share one copy.
    others: Mutex<Vec<Weak<Self>>>,
}

impl<W: Learned> Source<W> {
    /// The option that [`or_chosen`](Self::or_chosen) reads.
    pub fn option() -> OptionSpec {
        let evaluator = W::FORMAT.evaluator;
        OptionSpec::path(
            OPTION,
            &format!("A file from `train {evaluator}`; empty for the built-in one"),
        )
    }

    /// The built-in weights.
    pub fn built_in() -> Arc<Self> {
        Arc::new(Self { file: W::built_in(), weights: OnceLock::new(), others: Mutex::default() })
    }

    /// The weights that the evaluator's options name, or else these.
    ///
    /// # Errors
    /// Names the file if it does not hold such weights.
    pub fn or_chosen(self: &Arc<Self>, context: &EvaluatorContext) -> Result<Arc<Self>> {
        match context.options.text(OPTION)? {
            "" => Ok(Arc::clone(self)),
            path => WeightsFile::read_with(path.as_ref(), &W::FORMAT, |file| self.other(file)),
        }
    }

    fn other(&self, file: WeightsFile) -> Result<Arc<Self>> {
        let mut others = self.others.lock().unwrap_or_else(PoisonError::into_inner);
        others.retain(|it| it.strong_count() > 0);
        let mut in_use = others.iter().filter_map(Weak::upgrade);
        if let Some(same) = in_use.find(|it| it.file.bytes() == file.bytes()) {
            return Ok(same);
        }
        let weights = W::unpack(&file)?.into();
        let new = Arc::new(Self { file, weights, others: Mutex::default() });
        others.push(Arc::downgrade(&new));
        Ok(new)
    }

    /// The weights.
    pub fn get(&self) -> &W {
        self.weights.get_or_init(|| W::unpack(&self.file).expect("the built-in weights are sound"))
    }

    /// How far searches stray with them.
    pub fn error_model(&self) -> Option<ErrorModel> {
        self.file.error_model()
    }
}
