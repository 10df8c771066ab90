//! Python classes as plugins. `othello/plugins.py` describes each in a `Declaration`.

mod book;
mod evaluator;
mod scale;
mod searcher;
mod thread_state;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use othello_abi::games::{self, Visitor};
use othello_core::{
    Error, EvaluatorUse, Game, OptionSpec, OptionType, Options, Origin, Playable, Plugin, Result,
    Value,
};
use othello_host::config::engine_keys;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use self::book::Repertoire;
use self::evaluator::Model;
pub use self::searcher::Search;
use self::searcher::Strategy;
use crate::errors::{PluginError, guarded};
use crate::session::{self, BUILT_IN};

#[derive(FromPyObject)]
pub struct Declaration {
    name: String,
    about: String,
    /// Empty for every game.
    games: Vec<String>,
    options: Vec<Declared>,
    /// The base class: `Evaluator`, `Searcher` or `Book`.
    kind: String,
    /// None but in a searcher.
    evaluator_use: Option<String>,
    /// Takes a game and the options, and gives an instance.
    build: Py<PyAny>,
}

/// An option. Its default says what type it has.
#[derive(FromPyObject)]
struct Declared {
    name: String,
    help: String,
    default: Initial,
    low: Option<f64>,
    high: Option<f64>,
    choices: Vec<String>,
    is_path: bool,
}

#[derive(FromPyObject)]
enum Initial {
    #[pyo3(annotation = "bool")]
    Flag(bool),
    #[pyo3(annotation = "int")]
    Int(i64),
    #[pyo3(annotation = "float")]
    Float(f64),
    #[pyo3(annotation = "str")]
    Text(String),
}

impl Declared {
    fn spec(self) -> OptionSpec {
        // Wide enough for any weight or count, and narrow enough to read in a message.
        const BOUND: f64 = 1e9;
        let (low, high) = (self.low.unwrap_or(-BOUND), self.high.unwrap_or(BOUND));
        let (takes, default) = match self.default {
            Initial::Flag(it) => (OptionType::Flag, Value::Flag(it)),
            Initial::Int(it) => {
                (OptionType::Int(low.ceil() as i64..=high.floor() as i64), Value::Int(it))
            }
            Initial::Float(it) => (OptionType::Float(low..=high), Value::Float(it)),
            Initial::Text(it) if self.is_path => (OptionType::Path, Value::Text(it)),
            Initial::Text(it) if self.choices.is_empty() => (OptionType::Text, Value::Text(it)),
            Initial::Text(it) => (OptionType::Choice(self.choices), Value::Text(it)),
        };
        OptionSpec::new(&self.name, takes, default, &line(&self.help))
    }
}

/// Help as menus can show it.
fn line(text: &str) -> String {
    othello_core::text::printable(text, 500)
}

impl Declaration {
    fn plugin(self, origin: Origin) -> Result<Plugin> {
        self.games.iter().try_for_each(|name| BUILT_IN.game(name).map(drop))?;
        // A SPEC would never give these to the plugin.
        if ["none", "auto"].contains(&self.name.as_str()) {
            return Err(Error::new(format!(
                "`{}` means something else in a SPEC: choose another name",
                self.name
            )));
        }
        let is_key = |name: &str| engine_keys().iter().any(|key| key.name == name);
        if let Some(Declared { name, .. }) = self.options.iter().find(|it| is_key(&it.name)) {
            return Err(Error::new(format!(
                "`{name}` is a key of every engine: rename the option"
            )));
        }
        let mut plugin = Plugin::new(&self.name, &line(&self.about));
        (plugin.options, plugin.origin) =
            (self.options.into_iter().map(Declared::spec).collect(), origin);
        plugin.evaluator_use = match self.evaluator_use.as_deref() {
            None | Some("required") => EvaluatorUse::Required,
            Some("optional") => EvaluatorUse::Optional,
            Some("never") => EvaluatorUse::Never,
            Some(word) => {
                return Err(Error::unknown(
                    "evaluator_use",
                    word,
                    ["required", "optional", "never"],
                ));
            }
        };
        let (kind, build) = (self.kind, Arc::new(self.build));
        let mut factories = Factories { plugin, games: self.games, kind, build };
        games::each(&mut factories);
        Ok(factories.plugin)
    }
}

/// Gives a plugin a factory for each of its games.
struct Factories {
    plugin: Plugin,
    games: Vec<String>,
    kind: String,
    build: Arc<Py<PyAny>>,
}

impl Visitor for Factories {
    fn visit<B: Playable>(&mut self) {
        if !self.games.is_empty() && !self.games.iter().any(|game| game == B::NAME) {
            return;
        }
        let (plugin, build) = (self.plugin.clone(), Arc::clone(&self.build));
        let instance = move |options: &Options| {
            guarded(|py| build.call1(py, (B::NAME, dictionary(py, options)?)))
        };
        self.plugin = match self.kind.as_str() {
            "Searcher" => {
                plugin.searcher::<B, _>(move |it| Ok(Strategy::new(instance(&it.options)?, it)))
            }
            "Book" => {
                plugin.book(Game::of::<B>(), move |options| instance(options).map(Repertoire))
            }
            _ => plugin.evaluator::<B, _>(move |it| Model::new::<B>(instance(&it.options)?)),
        };
    }
}

fn dictionary<'py>(py: Python<'py>, options: &Options) -> PyResult<Bound<'py, PyDict>> {
    let dictionary = PyDict::new(py);
    for (name, value) in options.iter() {
        match *value {
            Value::Flag(it) => dictionary.set_item(name, it),
            Value::Int(it) => dictionary.set_item(name, it),
            Value::Float(it) => dictionary.set_item(name, it),
            _ => dictionary.set_item(name, value.to_string()),
        }?;
    }
    Ok(dictionary)
}

/// Adds a plugin of the running script.
#[pyfunction]
pub fn declare(declaration: Declaration) -> PyResult<()> {
    let added = declaration.plugin(Origin::Script).and_then(session::add);
    added.map_err(|cause| PluginError::new_err(cause.to_string()))
}

/// Runs the `source` of the file at `path`, and gives the plugins that it declares.
pub fn load(path: &Path, source: &[u8]) -> Result<Vec<Plugin>> {
    let declarations: Vec<Declaration> = guarded(|py| {
        py.import("othello._files")?.call_method1("run", (path.as_os_str(), source))?.extract()
    })?;
    if declarations.is_empty() {
        return Err(Error::new(
            "it holds no plugins: put `@othello.plugin(\"NAME\")` on a class. In the plugins \
 folder, begin a helper's name with _",
        ));
    }
    declarations.into_iter().map(|it| it.plugin(Origin::Library(path.to_owned()))).collect()
}

/// The modules that have been imported from the folder of the file at `path`.
pub fn imported(path: &Path) -> Result<Vec<PathBuf>> {
    guarded(|py| {
        py.import("othello._files")?.call_method1("imported", (path.as_os_str(),))?.extract()
    })
}
