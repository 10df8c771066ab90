//! The C functions of each kind of plugin, behind the trait that a built-in one implements.

mod book;
mod exporter;
mod output;
mod searcher;

use std::sync::Arc;

use othello_abi::evaluator::Foreign;
use othello_abi::memory::{Growing, required};
use othello_abi::raw::*;
use othello_abi::values::Coded;
use othello_core::{EvaluatorUse, Game, Options, Playable, Plugin, Result, SearcherContext};

use crate::instance::{Descriptor, Instance};
use crate::refuse;

/// A plugin's functions, of which the required ones are there.
#[derive(Clone, Copy)]
pub enum Kind {
    Evaluator(OthelloEvaluator),
    Searcher(searcher::Functions, EvaluatorUse),
    Book(book::Functions),
    Exporter(exporter::Functions),
}

impl Kind {
    /// # Safety
    /// The plugin's tables are null, or keep the header's rules.
    pub unsafe fn of(plugin: &OthelloPlugin) -> Result<Self> {
        let OthelloPlugin { evaluator, searcher, book, exporter, .. } = *plugin;
        let unset = [evaluator.is_null(), searcher.is_null(), book.is_null(), exporter.is_null()];
        // SAFETY: the caller's promise.
        unsafe {
            match unset.map(|is_null| u8::from(!is_null)) {
                [1, 0, 0, 0] => {
                    let table = OthelloEvaluator::read(evaluator)?;
                    required(table.position, "OthelloEvaluator.position")?;
                    Ok(Self::Evaluator(table))
                }
                [0, 1, 0, 0] => {
                    let table = OthelloSearcher::read(searcher)?;
                    let evaluator_use = EvaluatorUse::from_code(table.evaluator_use)?;
                    Ok(Self::Searcher(table.try_into()?, evaluator_use))
                }
                [0, 0, 1, 0] => OthelloBook::read(book)?.try_into().map(Self::Book),
                [0, 0, 0, 1] => OthelloExporter::read(exporter)?.try_into().map(Self::Exporter),
                _ => refuse("set exactly one of `evaluator`, `searcher`, `book` and `exporter`"),
            }
        }
    }

    /// Gives `plugin` a factory for `B`.
    pub fn equip<B: Playable>(self, plugin: Plugin, descriptor: Arc<Descriptor>) -> Plugin {
        let plain = |options: &Options| SearcherContext::<B>::new(options.clone(), None);
        let game = Game::of::<B>();
        match self {
            Self::Evaluator(table) => plugin.evaluator::<B, _>(move |context| {
                let mut whole = plain(&context.options);
                whole.simd = context.simd;
                // SAFETY: the promise made to `of`.
                unsafe { Foreign::new(table, Instance::new(&descriptor, &whole)?) }
            }),
            Self::Searcher(functions, evaluator_use) => {
                plugin.evaluator_use(evaluator_use).searcher::<B, _>(move |context| {
                    Ok(functions.on(Instance::new(&descriptor, context)?))
                })
            }
            Self::Book(functions) => plugin.book(game, move |options| {
                Ok(functions.on::<B>(Instance::new(&descriptor, &plain(options))?))
            }),
            Self::Exporter(functions) => plugin.exporter(Some(game), move |options| {
                functions.on(Instance::new(&descriptor, &plain(options))?)
            }),
        }
    }
}
