use std::sync::Arc;

pub(super) use othello_abi::evaluator::table;
use othello_core::{Board, Evaluator, EvaluatorContext, Result};

use super::{Build, Host};

pub(super) struct Kind<B>(B);

impl<B: Board> Build for Kind<B> {
    type Product = Arc<dyn Evaluator<B>>;

    fn build(host: &Host) -> Result<Self::Product> {
        let mut context = EvaluatorContext::new(host.options()?);
        context.simd = host.simd();
        host.plugin().build_evaluator(&context)
    }
}
