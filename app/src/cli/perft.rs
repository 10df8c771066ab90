//! `othello perft`: the leaves of the game tree.

use std::time::Instant;

use clap::builder::RangedI64ValueParser;
use othello_core::Limits;
use othello_core::perft::Perft;
use othello_core::simd::Level;
use othello_host::config::simd_level;
use othello_host::{Host, Result, ensure};
use serde_json::json;

use super::Style;
use super::start::StartArgs;
use crate::output;

const EXAMPLES: &str = "\
Examples:
  othello perft 9
  othello perft 6 --moves f5d6 --divide
  othello perft 10 --game checkers --verify-zobrist --json";

#[derive(clap::Args, Default)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The moves to look ahead. A pass is one
    #[arg(value_name = "N", value_parser = depth())]
    pub depth: u32,
    /// Give the count below each first move too
    #[arg(long)]
    pub divide: bool,
    /// Count a pass as no move
    #[arg(long)]
    pub free_passes: bool,
    /// Compare each incrementally updated hash with a fresh one
    #[arg(long)]
    pub verify_zobrist: bool,
    /// The instruction set: portable, neon, avx2 or avx512
    #[arg(long, value_name = "LEVEL", value_parser = simd_level)]
    pub simd: Option<Level>,
    #[command(flatten)]
    pub start: StartArgs,
}

pub fn depth() -> RangedI64ValueParser<u32> {
    RangedI64ValueParser::new().range(0..=i64::from(Limits::MAX_DEPTH))
}

impl Args {
    pub(super) fn run(self, host: &Host, style: Style) -> Result<()> {
        let (position, depth) = (*self.start.read(host)?.line.position(), self.depth);
        let style = style.unless_json();
        let mut perft = Perft::new(depth);
        (perft.free_passes, perft.verify_keys) = (self.free_passes, self.verify_zobrist);
        perft.simd = self.simd.unwrap_or(perft.simd);

        let started = Instant::now();
        let count = perft.count(&position);
        let (nodes, seconds) = (count.leaves, started.elapsed().as_secs_f64());
        for mv in position.moves().into_iter().filter(|_| self.divide && depth > 0) {
            perft.depth = depth - u32::from(!(self.free_passes && position.is_pass(mv)));
            let nodes = position.play(mv).map_or(0, |child| perft.count(&child).leaves);
            let mv = position.move_text(mv);
            match style {
                Style::Json => output::line(json!({ "move": mv, "nodes": nodes }))?,
                _ => output::line(format_args!("{mv}: {nodes}"))?,
            }
        }

        let is_sound = self.verify_zobrist.then_some(count.wrong_keys == 0);
        output::line(match style {
            Style::Text => format!("{nodes} nodes at depth {depth} in {seconds:.3} s"),
            Style::Script => format!("PERFT depth={depth} nodes={nodes}"),
            Style::Json => {
                json!({ "depth": depth, "nodes": nodes, "seconds": seconds, "zobrist_ok": is_sound })
                    .to_string()
            }
        })?;
        if let Some(is_sound) = is_sound.filter(|_| style != Style::Json) {
            output::line(if is_sound { "ZOBRIST OK" } else { "ZOBRIST MISMATCH" })?;
        }
        ensure!(count.wrong_keys == 0, "{} positions have a wrong hash", count.wrong_keys);
        Ok(())
    }
}
