//! `othello completions`: a script that completes the commands and options in a shell.

use clap::ValueHint;
use clap_complete::Shell;
use othello_host::Result;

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
        let mut program = files_only_for_paths(program);
        // The generator panics if its output fails, as a closed pipe does.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "othello", &mut script);
        Ok(output::write(String::from_utf8(script)?)?)
    }
}

/// A shell offers file names for any value that has no hint.
fn files_only_for_paths(command: clap::Command) -> clap::Command {
    let hinted = |arg: clap::Arg| match arg.get_value_hint() {
        ValueHint::Unknown if arg.get_action().takes_values() => arg.value_hint(ValueHint::Other),
        _ => arg,
    };
    command.mut_args(hinted).mut_subcommands(files_only_for_paths)
}
