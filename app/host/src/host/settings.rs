//! Writing a config file, and trying the engines of one.

use othello_core::text::printable;
use othello_core::{EngineSpec, OptionSpec};

use super::Host;
use crate::config::{self, toml_text};
use crate::{Context as _, Result};

#[doc(hidden)]
impl Host {
    /// The built-in file, with every plugin's options as comments.
    pub fn config_template(&self) -> String {
        let mut text = config::DEFAULTS.to_owned();
        for plugin in self.registry().configurable().filter(|plugin| !plugin.options.is_empty()) {
            let header = format!("[options.{}]\n", plugin.name);
            let is_unset = |it: &&OptionSpec| {
                self.config().get(&["options", &plugin.name, &it.name]).is_none()
            };
            let lines: String = plugin.options.iter().filter(is_unset).map(option_line).collect();
            match text.find(&header) {
                Some(at) => text.insert_str(at + header.len(), &lines),
                None => text += &format!("\n# {}\n{header}{lines}", printable(&plugin.about, 200)),
            }
        }
        text
    }

    /// Checks every name in the config files, and builds each engine for a game that it can play.
    pub fn check_engines(&self) -> Result<()> {
        self.check_names()?;
        self.default_spec()?;
        for name in self.config().engine_names() {
            let in_game = |game| {
                let host = self.with_game(game);
                host.spec(name).map(|spec| (host, spec))
            };
            let games = [self.game()].into_iter().chain(self.registry().games());
            let fitting = games.map(in_game).find(Result::is_ok);
            let (host, spec) = fitting.unwrap_or_else(|| in_game(self.game()))?;
            try_engine(&host, spec).with_context(|| format!("engine `{name}`"))?;
        }
        Ok(())
    }
}

fn option_line(option: &OptionSpec) -> String {
    let setting = format!("{} = {}", option.name, toml_text(&option.default));
    let line = format!("# {setting:<22} # {} ({})", option.help, option.takes);
    printable(&line, 500) + "\n"
}

/// Builds the engine, which reads its files, unless that would start another program.
fn try_engine(host: &Host, mut spec: EngineSpec) -> Result<()> {
    let host = &host.of_engine(&spec)?;
    for (kind, choice) in spec.choices() {
        if config::runs_program(host.registry().find(kind, &choice.name)?) {
            return Ok(());
        }
    }
    for book in spec.books() {
        host.open_book(book)?;
    }
    (spec.threads, spec.hash_mib) = (host.threads(&spec), 1);
    host.engine(&spec).map(drop)
}
