//! Reading what an engine says while it searches.

use othello_core::{Line, Move, Position, Report, Score, ScoreKind};
use othello_formats::ggf;

/// What an engine has said while searching `position`.
pub struct Thoughts<'a> {
    position: &'a Position,
    /// The latest line for each move.
    lines: Vec<Report<Move>>,
    nodes: u64,
}

impl<'a> Thoughts<'a> {
    /// Nothing yet.
    pub fn new(position: &'a Position) -> Self {
        Self { position, lines: Vec::new(), nodes: 0 }
    }

    /// Takes in a line, and gives nothing unless it is one that scores a move.
    pub fn hear(&mut self, line: &str) -> Option<()> {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["nodestats", nodes, ..] => {
                self.nodes = nodes.parse::<f64>().ok()? as u64;
                None
            }
            [source @ ("search" | "book"), pv, eval, _, depth, ..] => {
                let mut pv = self.variation(pv).into_iter();
                let mut report = Report::new(pv.next()?);
                report.continuation = pv.collect();
                report.score = ggf::parse_eval(eval.split(',').next()?);
                (report.depth, report.kind) = match source {
                    "book" => (0, ScoreKind::Book),
                    _ => parse_depth(depth, self.position.moves_left()?)?,
                };
                self.lines.retain(|earlier| earlier.best != report.best);
                self.lines.push(report);
                Some(())
            }
            _ => None,
        }
    }

    /// The moves of `F5d6` or `F5-D6`, as far as they are legal.
    fn variation(&self, text: &str) -> Vec<Move> {
        let mut line = Line::new(*self.position);
        let letters: Vec<u8> = text.bytes().filter(u8::is_ascii_alphanumeric).collect();
        for pair in letters.chunks(2).map(String::from_utf8_lossy) {
            let is_made_pass = pair.eq_ignore_ascii_case("pa") && !line.moves().is_empty();
            if !is_made_pass && line.play_transcript(&pair).is_err() {
                break;
            }
        }
        line.moves().to_vec()
    }

    /// A search tells of a move when it is the best so far, while a book lists all of its own.
    pub fn best(&self) -> Option<Report<Move>> {
        let searched = self.lines.iter().rfind(|it| it.kind != ScoreKind::Book);
        let by_score =
            |a: &&Report<Move>, b: &&Report<Move>| a.score.number().total_cmp(&b.score.number());
        searched.or_else(|| self.lines.iter().max_by(by_score)).map(|best| self.explain(best))
    }

    /// `chosen`, with all that the engine has said of that move.
    pub fn explain(&self, chosen: &Report<Move>) -> Report<Move> {
        let mut report =
            self.lines.iter().find(|it| it.best == chosen.best).unwrap_or(chosen).clone();
        if report.score == Score::Unknown {
            report.score = chosen.score;
        }
        report.nodes = self.nodes;
        report
    }
}

/// Reads `12`, `100%`, `100%W`, `91%` or Edax's `22@73%`.
fn parse_depth(text: &str, empties: u32) -> Option<(u32, ScoreKind)> {
    let number: u32 = text.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
    let is_selective_midgame = text.contains('@') && number < empties;
    Some(match text {
        "100%" => (empties, ScoreKind::Exact),
        _ if text.contains('%') && !is_selective_midgame => (empties, ScoreKind::Probable),
        _ => (number, ScoreKind::Heuristic),
    })
}
