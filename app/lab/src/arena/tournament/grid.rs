//! Searchers × evaluators × option values, as a list of SPECs.

use std::str::FromStr;

use othello_core::{EvaluatorUse, PluginKind};
use othello_host::config::{self, runs_program};
use othello_host::{Context as _, Error, ErrorKind, Host, Result, ensure, warn};

use crate::arena::store::Manifest;

#[derive(Default)]
pub struct Grid {
    /// Names or SPECs of searchers, or `all`.
    pub searchers: Vec<String>,
    /// Names of evaluators, or `all`.
    pub evaluators: Vec<String>,
    pub vary: Vec<Axis>,
}

/// A key of a SPEC, and the values to try.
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
    pub fn expand(&self, host: &Host, listed: Vec<String>) -> Result<Vec<String>> {
        let (mut fixed, mut varied) = if self.searchers.is_empty() && self.evaluators.is_empty() {
            (Vec::new(), listed)
        } else {
            (listed, self.combinations(&self.with_libraries(host))?)
        };
        // A library decides which other keys an engine has.
        let (libraries, others) =
            self.vary.iter().partition::<Vec<_>, _>(|it| it.key == config::LIBRARY);
        for axis in libraries.into_iter().chain(others) {
            varied = axis.apply(host, varied)?;
        }
        fixed.append(&mut varied);
        ensure_few(fixed.len())?;
        Ok(fixed)
    }

    /// `host` with the plugins of the libraries to vary, in which the grid's names are looked up.
    pub fn with_libraries(&self, host: &Host) -> Host {
        let libraries = self.vary.iter().filter(|it| it.key == config::LIBRARY);
        libraries
            .flat_map(|axis| &axis.values)
            .fold(host.clone(), |host, text| host.with_library_key(text).unwrap_or(host))
    }

    fn combinations(&self, host: &Host) -> Result<Vec<String>> {
        let mut searchers = names(host, PluginKind::Searcher, &self.searchers);
        if searchers.is_empty() {
            let default = host.default_choice(PluginKind::Searcher)?;
            searchers.extend(default.map(|choice| choice.name));
        }
        let evaluators = names(host, PluginKind::Evaluator, &self.evaluators);
        let mut specs = Vec::new();
        for searcher in searchers {
            let takes = host.evaluator_use(&searcher)?;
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
            specs.retain(|text| starts(host, text));
        }
        Ok(specs)
    }
}

pub const ALL: &str = "all";

/// The `given` names, with `all` spelled out as the plugins that run no outside command.
fn names(host: &Host, kind: PluginKind, given: &[String]) -> Vec<String> {
    let all = || host.registry().for_game(kind, host.game()).filter(|it| !runs_program(it));
    let spell_out = |name: &String| match name.trim() {
        ALL => all().map(|plugin| plugin.name.clone()).collect(),
        name => vec![name.to_owned()],
    };
    given.iter().flat_map(spell_out).collect()
}

/// Whether an engine can play as it is, unlike one that lacks its weights. A mistake in the SPEC
/// is left for the caller to report.
fn starts(host: &Host, text: &str) -> bool {
    let Ok(spec) = host.spec(text) else { return true };
    let failure = host.engine(&spec).err();
    failure.inspect(|cause| warn(format_args!("{text} is left out: {cause}"))).is_none()
}

fn ensure_few(engines: usize) -> Result<()> {
    let most = Manifest::MOST_ENGINES;
    ensure!(engines <= most, "a tournament takes up to {most} engines, and this one has more");
    Ok(())
}

impl Axis {
    fn apply(&self, host: &Host, specs: Vec<String>) -> Result<Vec<String>> {
        let (mut varied, mut is_used, mut refusal) = (Vec::new(), false, None);
        for text in specs {
            let values = self.values.iter().map(|value| value.replace(',', "\\,"));
            let variants: Vec<String> =
                values.map(|value| format!("{text},{}={value}", self.key)).collect();
            match self.refusal(host, &text, &variants)? {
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

    /// Why this key cannot be varied for the engine of `text`, if it cannot. `library` can be varied
    /// only for an engine that takes a plugin from each of the libraries.
    fn refusal(&self, host: &Host, text: &str, variants: &[String]) -> Result<Option<Error>> {
        if self.key == config::LIBRARY {
            let mut faults = variants.iter().filter_map(|text| host.spec(text).err());
            return Ok(faults.find(|it| it.kind() == ErrorKind::UnusedLibrary));
        }
        match host.spec(text) {
            Err(cause) if cause.kind() == ErrorKind::Library => Ok(Some(cause)),
            engine => Ok(host.option(&engine?, &self.key).err()),
        }
    }
}
