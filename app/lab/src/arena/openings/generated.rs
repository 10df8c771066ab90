//! Balanced openings for any game: of a few random lines, the one that a search finds most even.

use std::collections::HashSet;

use othello_core::{Engine, Limits, Line, Position, Score, Setup, Side, Turn, random};
use othello_host::{Context as _, Host, Result};

const CANDIDATES: usize = 5;
/// Even, so that neither side has had an extra move.
const DEPTH: u32 = 4;
/// After so many repeats in a row, a small game is taken to have no more openings.
const MOST_REPEATS: usize = 50;

pub struct Generator {
    pub moves: u32,
    start: Position,
    count: u64,
    judge: Box<dyn Engine>,
    random: random::Generator,
    /// The pieces, the kings and the mover of each opening's canonical position.
    seen: HashSet<([u64; 2], u64, Side)>,
}

impl Generator {
    pub fn new(host: &Host, moves: Option<u32>, count: u64, seed: u64) -> Result<Self> {
        let start = host.game().start();
        // The config is ignored, so the same seed gives the same openings everywhere.
        let judge = othello_builtin::fixed_engine(host.registry(), host.game());
        Ok(Self {
            moves: moves.unwrap_or_else(|| super::usual_length(host.game())),
            start,
            count,
            judge: judge.context(
                "cannot generate openings, since the game has no evaluator; give --openings FILE",
            )?,
            random: random::generator(seed),
            seen: HashSet::new(),
        })
    }

    /// An opening whose position is new, mirror images aside.
    pub fn next(&mut self) -> Result<Option<Line>> {
        if self.seen.len() as u64 == self.count {
            return Ok(None);
        }
        for _ in 0..MOST_REPEATS {
            if let Some(line) = self.most_even()?
                && let Setup { pieces, kings, side, .. } = *line.position().canonical().setup()
                && self.seen.insert((pieces, kings, side))
            {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    fn most_even(&mut self) -> Result<Option<Line>> {
        let mut best: Option<(u32, Line)> = None;
        for _ in 0..CANDIDATES {
            let Some(line) = self.random_line() else { continue };
            let turn = Turn::new(&line, Limits::depth(DEPTH), 0);
            let lead = lead(self.judge.think(&turn, &mut |_| {})?.score);
            if best.as_ref().is_none_or(|(least, _)| lead < *least) {
                best = Some((lead, line));
            }
        }
        Ok(best.map(|(_, line)| line))
    }

    /// A line of random moves, unless they end the game.
    fn random_line(&mut self) -> Option<Line> {
        let mut line = Line::new(self.start);
        for _ in 0..self.moves {
            let mv = random::pick(&mut self.random, line.position().moves().into_iter())?;
            line.play(mv).ok()?;
            line.pass_if_forced();
        }
        line.outcome().is_none().then_some(line)
    }
}

/// How far from even a score is, on the search's own scale: an evaluator that counts points still
/// gives a finished game in discs.
fn lead(score: Score) -> u32 {
    match score {
        Score::Points(value) | Score::Discs(value) => value.unsigned_abs(),
        _ => u32::MAX,
    }
}

#[cfg(test)]
mod tests {
    use othello_core::EngineSpec;

    use super::*;

    fn host(game: &str) -> Host {
        let host = Host::built_in().unwrap();
        host.with_game(host.registry().game(game).unwrap())
    }

    fn generator(game: &str, moves: Option<u32>, count: u64) -> Generator {
        Generator::new(&host(game), moves, count, 1).unwrap()
    }

    fn all(generator: &mut Generator) -> Vec<Line> {
        std::iter::from_fn(|| generator.next().unwrap()).collect()
    }

    #[test]
    fn the_best_evaluator_finds_them_more_even_than_random_lines() {
        let mut generator = generator("othello", None, 60);
        let balanced = all(&mut generator);
        let random: Vec<Line> = (0..60).filter_map(|_| generator.random_line()).collect();
        let host = host("othello");
        let mut best = host.registry().engine(host.game(), &EngineSpec::new("alphabeta")).unwrap();
        let [balanced, random] = [balanced, random].map(|lines| {
            assert_eq!(lines.len(), 60);
            let lead = |line| {
                let turn = Turn::new(line, Limits::depth(DEPTH + 2), 0);
                best.think(&turn, &mut |_| {}).unwrap().score.number().abs()
            };
            lines.iter().map(lead).sum::<f64>()
        });
        assert!(balanced < random * 0.6, "{balanced} against {random}");
    }

    #[test]
    fn every_game_has_a_judge() {
        for game in ["othello", "othello6", "othello4", "checkers"] {
            assert_eq!(all(&mut generator(game, None, 2)).len(), 2, "{game}");
        }
    }

    #[test]
    fn each_game_has_its_usual_length() {
        let games = ["othello", "othello6", "othello4", "checkers"];
        assert_eq!(games.map(|game| generator(game, None, 1).moves), [10, 8, 3, 8]);
    }

    #[test]
    fn a_wipe_out_in_one_is_the_least_even() {
        let mut generator = generator("othello", None, 1);
        let mut line = Line::new(generator.start);
        line.play_transcript("d3e3f3e2d1c4f5c3b3b2").unwrap();
        let turn = Turn::new(&line, Limits::depth(DEPTH), 0);
        assert!(lead(generator.judge.think(&turn, &mut |_| {}).unwrap().score) >= 6400);
    }

    #[test]
    fn mirror_images_count_once_and_a_small_supply_ends() {
        assert_eq!(all(&mut generator("othello", Some(1), 10)).len(), 1);
        assert!((2..=3).contains(&all(&mut generator("othello", Some(2), 10)).len()));
        assert!(all(&mut generator("othello4", Some(20), 10)).is_empty());
    }
}
