//! `othello completions`: a script that completes the commands and options in a shell.

use clap::ValueHint;
use clap::builder::PossibleValuesParser;
use clap_complete::Shell;
use othello_host::Result;
use othello_host::config::Config;

use crate::output;

const EXAMPLES: &str = "\
Examples:
  othello completions bash > ~/.othello.bash   # and source it in ~/.bashrc
  othello completions zsh > ~/.zfunc/_othello
  othello completions fish > ~/.config/fish/completions/othello.fish";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Args {
    pub fn run(self, program: clap::Command) -> Result<()> {
        let games: Vec<_> = othello_builtin::registry()?.games().map(|it| it.name()).collect();
        // Clap keeps only static text.
        let engines = Box::leak(Box::<Config>::default()).engine_names();
        let mut program = with_hints(program, &games, &engines);
        // The generator panics if its output fails, as a closed pipe does.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "othello", &mut script);
        Ok(output::write(String::from_utf8(script)?)?)
    }
}

/// Says what a shell should offer for each value. With no hint, it would offer file names.
fn with_hints(
    command: clap::Command,
    games: &[&'static str],
    engines: &[&'static str],
) -> clap::Command {
    let hinted = |arg: clap::Arg| {
        if arg.get_long() == Some("game") {
            arg.value_parser(PossibleValuesParser::new(games))
        } else if arg.get_value_names().is_some_and(|names| names == ["SPEC"]) {
            arg.value_parser(PossibleValuesParser::new(engines))
        } else if arg.get_value_hint() == ValueHint::Unknown && arg.get_action().takes_values() {
            arg.value_hint(ValueHint::Other)
        } else {
            arg
        }
    };
    command.mut_args(hinted).mut_subcommands(|it| with_hints(it, games, engines))
}
