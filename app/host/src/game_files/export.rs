//! Writing games, and telling what a format has no place for.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use othello_core::{Detail, Exporter, PluginKind, Purpose, Record};

use crate::{Context as _, Host, Result};

/// What a format could not hold of the games that were written in it.
#[derive(Default)]
pub struct LeftOut(BTreeSet<Detail>);

impl LeftOut {
    pub fn of(host: &Host, format: &str, record: &Record) -> Result<Self> {
        let exporter = exporter(&host.with_game(record.line().game()), format)?;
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

/// The formats of this game that other programs read.
pub fn exchange_formats(host: &Host) -> impl Iterator<Item = &str> {
    let mut plugins: Vec<_> = host.registry().for_game(PluginKind::Exporter, host.game()).collect();
    plugins.retain(|plugin| plugin.purpose == Purpose::Exchange);
    plugins.sort_by_key(|plugin| Reverse(plugin.rank));
    plugins.into_iter().map(|plugin| plugin.name.as_str())
}

/// The exporter called `format`, with its configured options.
pub fn exporter(host: &Host, format: &str) -> Result<Box<dyn Exporter>> {
    let plugin = host.registry().find_for(PluginKind::Exporter, format, host.game())?;
    host.exporter(plugin, &host.config().choice(plugin)?.options)
}

/// `record` as the exporter called `format` writes it.
pub fn export(host: &Host, format: &str, record: &Record) -> Result<String> {
    let mut bytes = Vec::new();
    exporter(&host.with_game(record.line().game()), format)?.export(record, &mut bytes)?;
    String::from_utf8(bytes).with_context(|| format!("{format} is not text"))
}
