//! `othello play`: a person's game.

use othello_core::Side;
use othello_host::{Host, Result};
use othello_play::headless::HeadlessGame;

use super::start::{OpeningArgs, Start, StartArgs};
use crate::args::EngineArgs;
use crate::{diagnostics, interrupt, output, plain, tui};

const EXAMPLES: &str = "\
Examples:
  othello play --plain --engine beginner
  othello play --plain --human white --engine professional
  othello play --plain --words --game checkers";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Play line by line, in any terminal or through a pipe
    #[arg(long)]
    plain: bool,
    /// The side that you play [default: black]
    #[arg(
        long,
        visible_alias = "color",
        requires = "plain",
        value_name = "SIDE",
        ignore_case = true
    )]
    human: Option<Human>,
    /// Give the board as lists of squares, for a screen reader
    #[arg(long, requires = "plain")]
    words: bool,
    #[command(flatten)]
    start: StartArgs,
    #[command(flatten)]
    opening: OpeningArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Human {
    #[value(alias = "b")]
    Black,
    #[value(alias = "w")]
    White,
    Both,
}

impl Args {
    pub fn run(self, host: Host) -> Result<()> {
        let start = self.opening.or(&self.start, &host, self.engine.seed())?;
        if !self.plain {
            return on_full_screen(host, start, self.engine);
        }
        let people: &[Side] = match self.human {
            None | Some(Human::Black) => &[Side::Black],
            Some(Human::White) => &[Side::White],
            Some(Human::Both) => &Side::BOTH,
        };
        let engine = start.timed(self.engine);
        let spec = engine.spec(&host)?;
        let stop = interrupt::stop_on_signal_or_hang_up()?;
        let game = HeadlessGame::new(&host, start.line, [&spec; 2], people, engine.seed(), stop)?;
        plain::play(&host, game, plain::View::new(self.words, host.config().tui.unicode))
    }
}

pub fn on_full_screen(host: Host, start: Start, engine: EngineArgs) -> Result<()> {
    let engine = start.timed(engine);
    let purpose = match start.line {
        line if line.has_standard_start() && line.moves().is_empty() => tui::Purpose::Menu,
        line => tui::Purpose::Play { line, is_imposed: start.is_imposed },
    };
    show(host, purpose, engine)
}

pub fn show(host: Host, purpose: tui::Purpose, engine: EngineArgs) -> Result<()> {
    // A wrong SPEC is best told before the screen is taken.
    engine.spec(&host)?;
    diagnostics::divert_to(&host.config().log_folder);
    tracing::debug!(game = %host.game(), "opening the terminal game");
    output::holding_warnings(|| tui::run(host, purpose, engine))
}
