//! The commands of a plugin's author.

mod check;
mod new;

use crate::args::SetupArgs;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write a working plugin project to start from
    New(new::Args),
    /// Test a library's plugins, or an outside program, against the rules for their kind
    Check(check::Args),
    #[command(hide = true)]
    Examine(check::ExaminerArgs),
}

impl Command {
    pub fn run(self, setup: &SetupArgs) -> othello_host::Result<()> {
        match self {
            Self::New(args) => args.run(setup),
            Self::Check(args) => args.run(setup),
            Self::Examine(args) => args.run(),
        }
    }
}
