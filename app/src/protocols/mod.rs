//! Serving an engine to GUIs, match runners and game servers.

pub mod agent;
pub mod gtp;
mod inbox;
mod nboard;

use std::time::Duration;

use othello_core::{Clock, Engine, EngineSpec, Limits, Record};
use othello_formats::ggf::is_othello;
use othello_host::{Host, Result, bail, ensure};
use othello_play::Driver;

use crate::args::EngineArgs;
use crate::output;

const GTP_EXAMPLES: &str = "\
Examples:
  othello gtp
  othello gtp --engine amateur --game othello6";

const NBOARD_EXAMPLES: &str = "\
Examples:
  othello nboard
  othello nboard --engine negascout+pattern --hash 256";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Serve an engine over the Go Text Protocol, to Quarry or a match runner
    #[command(after_help = GTP_EXAMPLES)]
    Gtp(EngineArgs),
    /// Serve an engine over the NBoard protocol
    #[command(after_help = NBOARD_EXAMPLES)]
    Nboard(EngineArgs),
    /// Let an engine play on a WebSocket game server, round after round
    Agent(agent::Args),
}

impl Command {
    pub fn run(self, host: &Host) -> Result<()> {
        ensure!(is_othello(host.game()), "this protocol is for Othello, not {}", host.game());
        match self {
            Self::Agent(args) => args.run(host),
            _ if output::is_json() => {
                bail!("--json does not apply: the protocol has standard output")
            }
            Self::Gtp(args) => gtp::serve(host, &args),
            Self::Nboard(args) => nboard::serve(host, &args),
        }
    }
}

/// The engine being served.
struct Served {
    spec: EngineSpec,
    engine: Box<dyn Engine>,
    seed: u64,
    /// Whether `--time` was given.
    has_time_flag: bool,
}

impl Served {
    fn start(host: &Host, args: &EngineArgs) -> Result<Self> {
        let (spec, has_time_flag) = (args.spec(host)?, args.overrides.time.is_some());
        let engine = host.engine(&spec)?;
        Ok(Self { spec, engine, seed: args.seed(), has_time_flag })
    }

    /// The limits of a move. The controller's replace the engine's usual time and its own clock,
    /// but a level that is defined by its depth or nodes stays that level.
    fn limits(&self, controller: Limits, own_clock: Option<Clock>) -> Limits {
        fn least<T: Ord>(a: Option<T>, b: Option<T>) -> Option<T> {
            a.into_iter().chain(b).min()
        }
        let mut limits = self.spec.limits;
        let keeps_time = self.has_time_flag || controller.is_empty();
        limits.time = least(limits.time.filter(|_| keeps_time), controller.time);
        limits.depth = least(limits.depth, controller.depth);
        limits.clock = controller.clock.or(own_clock);
        limits
    }
}

/// The game of `record`, in which the engine of `spec` has its own clock on either side. It is for
/// the controller to say who loses on time.
fn driver(record: Record, spec: &EngineSpec, seed: u64) -> Driver {
    Driver::new(record, [spec.limits; 2], seed).with_margin(Duration::MAX)
}
