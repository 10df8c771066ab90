//! `othello completions`: a script that completes the commands and options in a shell.

use anyhow::Result;
use clap_complete::Shell;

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
    pub fn run(self, mut program: clap::Command) -> Result<()> {
        // The generator panics if its output fails, as a closed pipe does.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "othello", &mut script);
        Ok(output::write(String::from_utf8(script)?)?)
    }
}
