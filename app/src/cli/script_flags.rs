//! The flags that stand in for a command, such as `--search`. They print upper-case lines for scripts.

use std::path::PathBuf;

use othello_host::config::key;
use othello_host::{Context as _, Host, Result};

use super::start::StartArgs;
use super::{Style, book, perft, search, selfplay};
use crate::args::EngineArgs;

#[derive(clap::Args)]
#[command(next_help_heading = "Flags for scripts")]
pub struct ScriptFlags {
    /// Print the best move, found with no book
    #[arg(long, group = "mode")]
    search: bool,
    /// Play one game and print each move
    #[arg(long, group = "mode")]
    selfplay: bool,
    /// Count the positions N moves ahead, where a pass is no move
    #[arg(long, group = "mode", value_name = "N", value_parser = perft::depth())]
    perft: Option<u32>,
    /// Print the name of the position's opening
    #[arg(long, group = "mode")]
    opening_name: bool,
    /// Print every entry of a book
    #[arg(long, group = "mode", value_name = "FILE")]
    book_dump: Option<PathBuf>,
    /// With --search: look N moves ahead, on one thread
    #[arg(long, requires = "search", conflicts_with_all = NOT_SEARCH, conflicts_with = "depth")]
    #[arg(value_name = "N", value_parser = key::<u32>("depth"))]
    fixed_depth: Option<u32>,
    /// With --search: use no transposition table
    #[arg(long, requires = "search", conflicts_with_all = NOT_SEARCH)]
    no_tt: bool,
    /// With --perft: compare each incrementally updated hash with a fresh one
    #[arg(long, requires = "perft", conflicts_with_all = NOT_PERFT)]
    verify_zobrist: bool,
}

// clap waives `requires` when another flag of the required one's group is given.
const NOT_SEARCH: [&str; 4] = ["selfplay", "perft", "opening_name", "book_dump"];
const NOT_PERFT: [&str; 4] = ["search", "selfplay", "opening_name", "book_dump"];

impl ScriptFlags {
    pub fn has_mode(&self) -> bool {
        let has_value = self.perft.is_some() || self.book_dump.is_some();
        self.search || self.selfplay || self.opening_name || has_value
    }

    pub fn run(self, host: &Host, start: StartArgs, engine: EngineArgs) -> Result<()> {
        if self.search {
            self.search(host, &start, engine)
        } else if self.selfplay {
            selfplay::Args { start, engine, ..Default::default() }.run(host, Style::Script)
        } else if let Some(depth) = self.perft {
            let (verify_zobrist, simd) = (self.verify_zobrist, engine.overrides.simd);
            perft::Args { depth, divide: false, free_passes: true, verify_zobrist, simd, start }
                .run(host, Style::Script)
        } else if self.opening_name {
            book::Command::Name(start).run(host, Style::Script)
        } else {
            book::Command::Dump { file: self.book_dump }.run(host, Style::Script)
        }
    }

    fn search(&self, host: &Host, start: &StartArgs, mut args: EngineArgs) -> Result<()> {
        let flags = &mut args.overrides;
        flags.no_book = true;
        if self.fixed_depth.is_some() {
            (flags.depth, flags.threads, flags.time) = (self.fixed_depth, Some(1), None);
        }
        let start = start.read(host)?;
        let args = start.timed(args);
        let mut spec = args.spec(host)?;
        if self.no_tt {
            host.set(&mut spec, "table", "false").context("--no-tt")?;
        }
        let detail = search::Detail::default();
        search::run(host, &start.line, &spec, args.search_seed(host, &spec), &detail, Style::Script)
    }
}
