//! `othello train`: a subcommand for each trainer, with its options as flags.

use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, PoisonError};

use clap::builder::{BoolishValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgMatches, FromArgMatches, Subcommand, ValueHint, value_parser};
use othello_core::{
    Job, OptionSpec, OptionType, Options, Plugin, PluginKind, Registry, Role, TrainerOutput, Value,
};
use othello_host::config::within;
use othello_host::{Host, Result, bail};
use othello_lab::shard::Shard;
use othello_lab::train::{self, Event};

use crate::progress::Progress;
use crate::{interrupt, output};

pub const EXAMPLES: &str = "\
Examples:
  othello train pattern --out run --games 100000
  othello match negascout+pattern,weights=run/pattern.weights negascout+pattern --depth 6
  othello train nnue --out big --from built-in --games 1000000 --archive wthor
  othello train resnet --out net --teacher teacher-easy
  othello train probcut --engine negascout+classic --out classic.toml
  othello search --engine negascout+classic,error_model=classic.toml";

/// The flags that a trainer has without declaring them.
const RESERVED: [&str; 10] =
    ["out", "force", "seed", "shard", "config", "plugin", "game", "json", "verbose", "help"];

/// A loaded library has no trainers, so all are known before the arguments are read. If a plugin is
/// faulty this is empty, and the other commands say why.
static LINKED: LazyLock<Registry> =
    LazyLock::new(|| othello_builtin::registry().unwrap_or_default());

pub struct Command {
    trainer: &'static Plugin,
    job: Job,
}

impl Command {
    pub fn run(self, host: &Host) -> Result<()> {
        let Self { trainer, job } = self;
        if let Some(OptionSpec { name, .. }) = trainer.options.iter().find(|it| is_reserved(it)) {
            bail!("{trainer} declares the option `{name}`, but --{name} is the program's own");
        }
        let shown: Mutex<Option<(String, Progress)>> = Mutex::default();
        train::run(host, &trainer.name, &job, &interrupt::stop_on_signal()?, &|event| {
            let mut shown = shown.lock().unwrap_or_else(PoisonError::into_inner);
            match event {
                Event::Progress { done, total, unit } => {
                    shown.take_if(|(old, _)| old != unit);
                    let new = || (unit.to_owned(), Progress::new(done, total));
                    shown.get_or_insert_with(new).1.update(|| (done, unit.to_owned()));
                }
                Event::Report { text, json } => {
                    let print = || output::result(json, text);
                    shown.as_ref().map_or_else(print, |(_, bar)| bar.above(print))?;
                }
                Event::Notice(text) => {
                    *shown = None;
                    output::notice(text);
                }
            }
            Ok(())
        })
    }
}

impl Subcommand for Command {
    fn augment_subcommands(command: clap::Command) -> clap::Command {
        command.subcommands(LINKED.of_kind(PluginKind::Trainer).map(subcommand))
    }

    fn augment_subcommands_for_update(command: clap::Command) -> clap::Command {
        Self::augment_subcommands(command)
    }

    fn has_subcommand(name: &str) -> bool {
        LINKED.find(PluginKind::Trainer, name).is_ok()
    }
}

impl FromArgMatches for Command {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let missing = || clap::Error::new(clap::error::ErrorKind::MissingSubcommand);
        let (name, flags) = matches.subcommand().ok_or_else(missing)?;
        let trainer = LINKED.find(PluginKind::Trainer, name).map_err(|_| missing())?;
        let mut options = Options::default();
        for OptionSpec { name, .. } in trainer.options.iter().filter(|it| !is_reserved(it)) {
            if let Some(value) = flags.get_one::<Value>(name) {
                options.set(name, value.clone());
            }
        }
        let job = Job {
            out: flags.get_one("out").cloned().unwrap_or_default(),
            force: flags.get_flag("force"),
            seed: flags.get_one("seed").copied(),
            shard: flags.try_get_one("shard").ok().flatten().map(|it: &Shard| (it.index, it.count)),
            options,
        };
        Ok(Self { trainer, job })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}

fn is_reserved(option: &OptionSpec) -> bool {
    RESERVED.contains(&option.name.as_str())
}

fn subcommand(plugin: &'static Plugin) -> clap::Command {
    let output = LINKED.games().find_map(|game| Some(plugin.trainer_for(game)?.output()));
    let (place, out, force) = match output {
        Some(TrainerOutput::File) => ("FILE", "The file to write", "Replace FILE if it exists"),
        _ => (
            "DIR",
            "The folder of the run",
            "Replace files in DIR that are in the way and are not the run's",
        ),
    };
    let shard = clap::arg!(--shard <"K/N"> "Only do part K of N of the next round. A run without it then ends the round");
    let out = Arg::new("out").long("out").value_name(place).help(out).required(true);
    let seed = clap::arg!(--seed <N> "The seed of every random choice [default: 0]");
    clap::Command::new(plugin.name.as_str())
        .about(&plugin.about)
        .arg(out.value_parser(value_parser!(PathBuf)))
        .args(plugin.options.iter().filter(|it| !is_reserved(it)).map(flag))
        .arg(seed.value_parser(value_parser!(u64)))
        .args(
            (output == Some(TrainerOutput::SharedFolder))
                .then(|| shard.value_parser(value_parser!(Shard))),
        )
        .arg(clap::arg!(--force).help(force))
}

/// The flag has no default value in clap, since a trainer may ask whether it was given.
fn flag(option: &'static OptionSpec) -> Arg {
    let help = match option.default.to_string().as_str() {
        "" | "false" => option.help.clone(),
        default => format!("{} [default: {default}]", option.help),
    };
    let flag = Arg::new(option.name.as_str()).long(option.name.as_str()).help(help);
    let text = clap::builder::StringValueParser::new().map(Value::Text);
    match &option.takes {
        OptionType::Flag => {
            let flag = flag.value_name("BOOL").num_args(0..=1).default_missing_value("true");
            flag.value_parser(BoolishValueParser::new().map(Value::Flag))
        }
        OptionType::Int(range) => flag
            .value_name("N")
            .value_parser(value_parser!(i64).range(range.clone()).map(Value::Int)),
        OptionType::Float(range) => {
            flag.value_name("X").value_parser(within(range.clone()).map(Value::Float))
        }
        OptionType::Choice(words) => {
            let words = PossibleValuesParser::new(words.iter().map(String::as_str));
            flag.value_name("WORD").value_parser(words.map(Value::Text))
        }
        OptionType::Path => {
            flag.value_name("FILE").value_hint(ValueHint::FilePath).value_parser(text)
        }
        _ if option.role == Some(Role::Engine) => flag.value_name("SPEC").value_parser(text),
        _ => flag.value_name("TEXT").value_parser(text),
    }
}
