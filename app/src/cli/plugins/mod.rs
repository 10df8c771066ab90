//! `othello plugins`: what the registry holds, and the commands of a plugin's author.

mod check;
mod new;

use othello_core::text::{path_text, printable};
use othello_core::{Error, EvaluatorUse, Game, Origin, Plugin, PluginKind};
use othello_host::config::toml_text;
use othello_host::{Host, Result, ensure};
use serde_json::{Value, json};

use crate::args::SetupArgs;
use crate::output;

pub const EXAMPLES: &str = "\
Examples:
  othello plugins list --game checkers
  othello plugins show negascout
  othello plugins new my-eval --lang rust --kind evaluator";

const LONGEST_TEXT: usize = 300;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List every plugin, or with --game those for one game
    List,
    /// Describe a plugin and its options
    Show {
        /// The plugin's name
        name: String,
    },
    /// Write a working plugin project to start from
    New(new::Args),
    /// Test a library's plugins, or an outside program, against the rules for their kind
    Check(check::Args),
    #[command(hide = true)]
    Examine,
}

impl Command {
    pub fn run(self, setup: &SetupArgs) -> Result<()> {
        match self {
            Self::List => list(&setup.host()?, setup.game.is_some()),
            Self::Show { name } => show(&setup.host()?, &name),
            Self::New(args) => args.run(),
            Self::Check(args) => args.run(setup),
            Self::Examine => othello_lab::authoring::serve_check(),
        }
    }
}

fn list(host: &Host, is_for_one_game: bool) -> Result<()> {
    let mut plugins: Vec<&Plugin> = host.registry().plugins().iter().collect();
    plugins.retain(|plugin| !is_for_one_game || plugin.supports(host.game().name()));
    if output::is_json() {
        return Ok(plugins.iter().try_for_each(|it| output::line(plugin_json(host, it)))?);
    }
    let rows = plugins.iter().map(|plugin| {
        let mut about = printable(&plugin.about, LONGEST_TEXT);
        if let Some(library) = library(plugin) {
            about += &format!(" (from {library})");
        }
        [kind(plugin), plugin.name.clone(), about]
    });
    let heading = ["KIND", "NAME", "ABOUT"].map(str::to_owned);
    Ok(output::table(&[heading].into_iter().chain(rows).collect::<Vec<_>>())?)
}

fn show(host: &Host, name: &str) -> Result<()> {
    let plugins = host.registry().plugins();
    // Plugins of different kinds may share a name.
    let namesakes: Vec<&Plugin> = plugins.iter().filter(|plugin| plugin.name == name).collect();
    let names: std::collections::BTreeSet<&str> = plugins.iter().map(|it| &*it.name).collect();
    ensure!(!namesakes.is_empty(), "{}", Error::unknown("plugin", name, names));
    for (index, plugin) in namesakes.into_iter().enumerate() {
        if output::is_json() {
            output::line(plugin_json(host, plugin))?;
        } else {
            output::write(if index > 0 { "\n" } else { "" })?;
            describe(host, plugin)?;
        }
    }
    Ok(())
}

fn describe(host: &Host, plugin: &Plugin) -> Result<()> {
    output::line(format_args!("{}: {}\n", plugin.name, printable(&plugin.about, LONGEST_TEXT)))?;
    let facts = [
        ("Kind", kind(plugin)),
        ("Games", games(host, plugin).join(", ")),
        ("Default for", defaults(host, plugin).join(", ")),
        ("Evaluator", evaluator_use(plugin).unwrap_or_default().to_owned()),
        ("Origin", library(plugin).unwrap_or_else(|| "built in".to_owned())),
    ];
    for (name, value) in facts.iter().filter(|fact| !fact.1.is_empty()) {
        output::line(format_args!("{name:<12} {value}"))?;
    }
    output::line(if plugin.options.is_empty() { "\nNo options." } else { "\nOptions:" })?;
    for option in &plugin.options {
        let [default, takes, help] =
            [toml_text(&option.default), option.takes.to_string(), option.help.clone()]
                .map(|text| printable(&text, LONGEST_TEXT));
        output::line(format_args!("  {} = {default}  ({takes})\n      {help}", option.name))?;
    }
    Ok(())
}

fn plugin_json(host: &Host, plugin: &Plugin) -> Value {
    let options = plugin.options.iter().map(|it| {
        let takes = it.takes.to_string();
        json!({ "name": it.name, "takes": takes, "default": it.default, "help": it.help })
    });
    json!({
        "kind": kind(plugin),
        "name": plugin.name,
        "about": plugin.about,
        "games": games(host, plugin),
        "default_for": defaults(host, plugin),
        "evaluator": evaluator_use(plugin),
        "library": library(plugin),
        "options": options.collect::<Value>(),
    })
}

fn kind(plugin: &Plugin) -> String {
    plugin.kind().map(|kind| kind.to_string()).unwrap_or_default()
}

fn library(plugin: &Plugin) -> Option<String> {
    match &plugin.origin {
        Origin::Library(path) => Some(path_text(path)),
        _ => None,
    }
}

fn evaluator_use(plugin: &Plugin) -> Option<&'static str> {
    (plugin.kind() == Some(PluginKind::Searcher)).then_some(match plugin.evaluator_use {
        EvaluatorUse::Required => "required",
        EvaluatorUse::Optional => "optional",
        _ => "none",
    })
}

fn games(host: &Host, plugin: &Plugin) -> Vec<&'static str> {
    host.registry().games().map(Game::name).filter(|game| plugin.supports(game)).collect()
}

/// The games whose engines get `plugin` when they name none of its kind.
fn defaults(host: &Host, plugin: &Plugin) -> Vec<&'static str> {
    let Some(kind @ (PluginKind::Searcher | PluginKind::Evaluator)) = plugin.kind() else {
        return Vec::new();
    };
    let registry = &host.registry();
    let is_default =
        |game: &Game| registry.default_for(kind, *game).is_some_and(|it| it.name == plugin.name);
    registry.games().filter(is_default).map(Game::name).collect()
}
