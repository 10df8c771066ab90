//! Writing games, and telling what a format has no place for.

use std::collections::BTreeSet;

use anyhow::{Context as _, Result};
use othello_core::{Detail, Exporter, PluginKind, Record};

use crate::context::Context;
use crate::isolation;

/// What a format could not hold of the games that were written in it.
#[derive(Default)]
pub struct LeftOut(BTreeSet<Detail>);

impl LeftOut {
    pub fn of(context: &Context, format: &str, record: &Record) -> Result<Self> {
        let exporter = exporter(&context.with_game(record.line().game()), format)?;
        Ok(Self(exporter.left_out(record).into_iter().collect()))
    }

    pub fn add(&mut self, exporter: &dyn Exporter, record: &Record) {
        self.0.extend(exporter.left_out(record));
    }

    /// The details in a list, unless there are none.
    pub fn names(&self) -> Option<String> {
        self.0.iter().map(Detail::to_string).reduce(|list, name| format!("{list}, {name}"))
    }
}

/// The formats of this game that other programs read. The rest are our own logs.
pub fn exchange_formats(context: &Context) -> impl Iterator<Item = &'static str> {
    let fits =
        |name: &&str| context.registry.find_for(PluginKind::Exporter, name, context.game).is_ok();
    ["ggf", "sgf", "pgn", "pdn", "json", "transcript"].into_iter().filter(fits)
}

/// The exporter called `format`, with its configured options.
pub fn exporter(context: &Context, format: &str) -> Result<Box<dyn Exporter>> {
    let plugin = context.registry.find_for(PluginKind::Exporter, format, context.game)?;
    isolation::exporter(context, plugin, &context.config.choice(plugin)?.options)
}

/// `record` as the exporter called `format` writes it.
pub fn export(context: &Context, format: &str, record: &Record) -> Result<String> {
    let mut bytes = Vec::new();
    exporter(&context.with_game(record.line().game()), format)?.export(record, &mut bytes)?;
    String::from_utf8(bytes).with_context(|| format!("{format} is not text"))
}
