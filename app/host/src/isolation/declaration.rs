//! What a loaded plugin says of itself, in transit.

use othello_core::{Error, EvaluatorUse, OptionSpec, Origin, Plugin, PluginKind, Result};
use serde::{Deserialize, Serialize};

/// The plugins of one library, as TOML: JSON has no infinity, which may end an option's range.
#[derive(Serialize, Deserialize)]
pub struct Declarations(String);

#[derive(Serialize, Deserialize)]
struct Document {
    plugins: Vec<Declaration>,
}

#[derive(Serialize, Deserialize)]
struct Declaration {
    name: String,
    about: String,
    kind: PluginKind,
    games: Vec<String>,
    evaluator_use: EvaluatorUse,
    options: Vec<OptionSpec>,
}

impl Declarations {
    pub fn of(plugins: &[Plugin]) -> Result<Self> {
        let registry = othello_builtin::registry()?;
        let plugins = plugins.iter().filter_map(|plugin| {
            let games = registry.games().map(|game| game.name().to_owned());
            Some(Declaration {
                name: plugin.name.clone(),
                about: plugin.about.clone(),
                kind: plugin.kind()?,
                games: games.filter(|game| plugin.supports(game)).collect(),
                evaluator_use: plugin.evaluator_use,
                options: plugin.options.clone(),
            })
        });
        let text = toml::to_string(&Document { plugins: plugins.collect() });
        text.map(Self).map_err(|cause| Error::new(cause.to_string()))
    }

    /// Plugins that can be listed and given options, but not built.
    pub fn plugins(&self, origin: &Origin) -> Result<Vec<Plugin>> {
        let built_in = othello_builtin::registry()?;
        let plugin = |it: Declaration| {
            let mut plugin = Plugin::new(&it.name, &it.about).evaluator_use(it.evaluator_use);
            (plugin.options, plugin.origin) = (it.options, origin.clone());
            let mut games = it.games.iter().map(|name| built_in.game(name));
            games.try_fold(plugin, |plugin, game| Ok(plugin.without_code(it.kind, game?)))
        };
        let document = toml::from_str::<Document>(&self.0);
        let document = document.map_err(|cause| Error::new(cause.message()))?;
        document.plugins.into_iter().map(plugin).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_declaration_arrives_whole() {
        let registry = othello_builtin::registry().unwrap();
        let mut sent = registry.find(PluginKind::Searcher, "gtp").unwrap().clone();
        (sent.name, sent.origin) = ("mine".to_owned(), Origin::Library("mine.so".into()));
        sent.options.extend([
            OptionSpec::float("any", f64::NEG_INFINITY..=f64::INFINITY, 0.1 + 0.2, "A \"help\""),
            OptionSpec::int("whole", i64::MIN..=i64::MAX, 1, ""),
            OptionSpec::choice("mood", &["bold", "shy"], "shy", ""),
            OptionSpec::flag("flag", true, ""),
        ]);
        let plugins = Declarations::of(&[sent.clone()]).unwrap().plugins(&sent.origin).unwrap();
        let [got] = &plugins[..] else { panic!("{plugins:?}") };
        assert_eq!((got.to_string(), &got.options), (sent.to_string(), &sent.options));
        assert_eq!(got.evaluator_use, EvaluatorUse::Never);
        assert!(got.supports("othello6") && !got.supports("checkers"));
    }
}
