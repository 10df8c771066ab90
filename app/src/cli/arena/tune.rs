//! `tune`.

use othello_host::config::within;
use othello_host::{Host, Result};
use othello_lab::arena::tune::Tune;

use super::console;
use super::options::RunArgs;

const EXAMPLES: &str = "\
Examples:
  othello tune alphabeta+positional,depth=3 --param mobility=0..100";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The engine, with the values to start from
    #[arg(value_name = "SPEC")]
    engine: String,
    /// An option to tune, with its range and how far to probe [default: a twentieth of the range];
    /// may be repeated
    #[arg(long = "param", required = true, value_name = "KEY[=MIN..MAX][:STEP]")]
    parameters: Vec<String>,
    /// Pairs of games between updates. Twice as many workers can play them at once
    #[arg(long, value_name = "N", default_value = "4", value_parser = within(1..=500_u64))]
    pairs: u64,
    /// The share of STEP by which a net win moves a value at the end of the run
    #[arg(long, default_value = "0.01", value_parser = within(0.00001..=1.0))]
    rate: f64,
    #[command(flatten)]
    run: RunArgs,
}

impl Args {
    pub fn run(self, host: &Host) -> Result<()> {
        let Self { engine, parameters, pairs, rate, run } = self;
        let mut options = run.options();
        options.start = run.start(host)?;
        let tune = Tune { engine, parameters, pairs, rate, options };
        console::watch(|stop, on_event| tune.play(host, stop, on_event))
    }
}
