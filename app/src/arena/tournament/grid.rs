//! Searchers × evaluators × option values, as a list of SPECs.

use std::str::FromStr;

use anyhow::{Context as _, Error, Result, ensure};
use othello_core::{EvaluatorUse, PluginKind};

use crate::arena::store::Manifest;
use crate::config::runs_program;
use crate::context::Context;
use crate::isolation::Unloadable;
use crate::{output, spec};

#[derive(clap::Args)]
#[command(next_help_heading = "Grid")]
pub struct Grid {
    /// Add an engine for each of these searchers, or for `all`
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    pub searchers: Vec<String>,
    /// Pair each of the searchers with each of these evaluators, or with `all`
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    pub evaluators: Vec<String>,
    /// Try each value on every engine of the grid, or else of the list, that has the key; may be
    /// repeated
    #[arg(long, value_name = "KEY=VALUE,...")]
    pub vary: Vec<Axis>,
}

#[derive(Clone)]
pub struct Axis {
    pub key: String,
    pub values: Vec<String>,
}

impl FromStr for Axis {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (key, values) = text.split_once('=').context("expected KEY=VALUE,VALUE,...")?;
        let values = values.split(',').map(|value| value.trim().to_owned()).collect();
        Ok(Self { key: key.trim().to_owned(), values })
    }
}

impl Grid {
    /// The `listed` engines, then those of the grid.
    pub fn expand(&self, context: &Context, listed: Vec<String>) -> Result<Vec<String>> {
        let (mut fixed, mut varied) = if self.searchers.is_empty() && self.evaluators.is_empty() {
            (Vec::new(), listed)
        } else {
            (listed, self.combinations(&self.scout(context))?)
        };
        // A library decides which other keys an engine has.
        let (libraries, others) =
            self.vary.iter().partition::<Vec<_>, _>(|it| it.key == spec::LIBRARY);
        for axis in libraries.into_iter().chain(others) {
            varied = axis.apply(context, varied)?;
        }
        fixed.append(&mut varied);
        ensure_few(fixed.len())?;
        Ok(fixed)
    }

    /// `context` with the plugins of the libraries to vary, in which the grid's names are looked up.
    pub fn scout(&self, context: &Context) -> Context {
        let libraries = self.vary.iter().filter(|it| it.key == spec::LIBRARY);
        libraries
            .flat_map(|axis| &axis.values)
            .fold(context.clone(), |scout, text| spec::with_library(&scout, text).unwrap_or(scout))
    }

    fn combinations(&self, context: &Context) -> Result<Vec<String>> {
        let mut searchers = names(context, PluginKind::Searcher, &self.searchers);
        if searchers.is_empty() {
            let default = context.default_choice(PluginKind::Searcher)?;
            searchers.extend(default.map(|choice| choice.name));
        }
        let evaluators = names(context, PluginKind::Evaluator, &self.evaluators);
        let mut specs = Vec::new();
        for searcher in searchers {
            let takes = spec::evaluator_use(context, &searcher)?;
            if takes != EvaluatorUse::Required || evaluators.is_empty() {
                specs.push(searcher.clone());
            }
            if takes != EvaluatorUse::Never {
                let (head, keys) = searcher.split_at(searcher.find(',').unwrap_or(searcher.len()));
                specs.extend(evaluators.iter().map(|it| format!("{head}+{it}{keys}")));
            }
            ensure_few(specs.len())?;
        }
        if self.searchers.iter().chain(&self.evaluators).any(|name| name.trim() == ALL) {
            specs.retain(|text| starts(context, text));
        }
        Ok(specs)
    }
}

pub const ALL: &str = "all";

/// The `given` names, with `all` spelled out as the plugins that run no outside command.
fn names(context: &Context, kind: PluginKind, given: &[String]) -> Vec<String> {
    let all = || context.registry.for_game(kind, context.game).filter(|it| !runs_program(it));
    let spell_out = |name: &String| match name.trim() {
        ALL => all().map(|plugin| plugin.name.clone()).collect(),
        name => vec![name.to_owned()],
    };
    given.iter().flat_map(spell_out).collect()
}

/// Whether an engine can play as it is, unlike one that lacks its weights. A mistake in the SPEC
/// is left for the caller to report.
fn starts(context: &Context, text: &str) -> bool {
    let Ok(spec) = context.spec(Some(text)) else { return true };
    let failure = context.engine(&spec).err();
    failure.inspect(|cause| output::warn(format_args!("{text} is left out: {cause:#}"))).is_none()
}

fn ensure_few(engines: usize) -> Result<()> {
    let most = Manifest::MOST_ENGINES;
    ensure!(engines <= most, "a tournament takes up to {most} engines, and this one has more");
    Ok(())
}

impl Axis {
    fn apply(&self, context: &Context, specs: Vec<String>) -> Result<Vec<String>> {
        let (mut varied, mut is_used, mut refusal) = (Vec::new(), false, None);
        for text in specs {
            let values = self.values.iter().map(|value| value.replace(',', "\\,"));
            let variants: Vec<String> =
                values.map(|value| format!("{text},{}={value}", self.key)).collect();
            match self.refusal(context, &text, &variants)? {
                None => {
                    is_used = true;
                    varied.extend(variants);
                }
                Some(cause) => {
                    refusal = Some(cause);
                    varied.push(text);
                }
            }
            ensure_few(varied.len())?;
        }
        match refusal.filter(|_| !is_used) {
            Some(cause) => Err(cause.context("no engine has the key to vary")),
            None => Ok(varied),
        }
    }

    /// Why the engine of `text` lacks this key. It has `library` if it takes a plugin from one.
    fn refusal(&self, context: &Context, text: &str, variants: &[String]) -> Result<Option<Error>> {
        if self.key == spec::LIBRARY {
            let mut faults = variants.iter().filter_map(|text| context.spec(Some(text)).err());
            return Ok(faults.find(Error::is::<spec::UnusedLibrary>));
        }
        match context.spec(Some(text)) {
            Err(cause) if cause.is::<Unloadable>() => Ok(Some(cause)),
            engine => Ok(spec::option(context, &engine?, &self.key).err()),
        }
    }
}
