//! Where an evaluator's weights come from: the program itself, or the file that its option names.

use std::sync::{Arc, OnceLock};

use othello_core::{ErrorModel, EvaluatorContext, OptionSpec, Result};

use crate::{Learned, WeightsFile};

const OPTION: &str = "weights";

/// Weights and their file. Built-in ones are unpacked only when a search needs them.
pub struct Source<W> {
    file: WeightsFile,
    weights: OnceLock<W>,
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

    /// The weights in a file that is known to be sound.
    pub fn built_in(bytes: &'static [u8]) -> Arc<Self> {
        Arc::new(Self { file: WeightsFile::trusted(bytes), weights: OnceLock::new() })
    }

    /// The weights that the evaluator's options name, or else these.
    ///
    /// # Errors
    /// Names the file if it does not hold such weights.
    pub fn or_chosen(self: &Arc<Self>, context: &EvaluatorContext) -> Result<Arc<Self>> {
        Ok(match context.options.text(OPTION)? {
            "" => Arc::clone(self),
            path => {
                let (file, weights) = WeightsFile::read::<W>(path.as_ref())?;
                Arc::new(Self { file, weights: weights.into() })
            }
        })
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
