//! How much a review searches.

use std::time::Duration;

use othello_core::{EngineSpec, Limits, PluginKind, Position};
use othello_host::Host;

/// With this many moves left, a search soon turns to solving the game.
const ENDGAME: u32 = 22;

/// So many times the nodes go to those moves, since a solve's nodes are cheap and its answer is exact.
const ENDGAME_NODES: u64 = 24;

/// With this many moves left, a search ends in probable solves. Their nodes are cheap too, and the
/// first of them often err.
pub(super) const PROBABLE: u32 = 28;
const PROBABLE_NODES: u64 = 3;

/// How often a review can be deepened. Each time takes four times the work.
pub const DEEPEST: u32 = 3;

const USUAL_NODES: u64 = 150_000;

/// The limits for a position, if nobody gives any.
pub(super) fn usual(host: &Host, spec: &EngineSpec) -> Limits {
    // A count of nodes repeats exactly, but another engine's node may take any time.
    match has_default_parts(host, spec) {
        true => Limits::nodes(USUAL_NODES),
        false => Limits::time(Duration::from_millis(120)),
    }
}

/// Whether the book's values stand in for searches. Whoever chooses an engine or a limit wants that
/// engine's own opinion.
pub fn trusts_book(host: &Host, spec: &EngineSpec) -> bool {
    has_default_parts(host, spec) && spec.limits == Limits::nodes(USUAL_NODES)
}

pub(crate) fn has_default_parts(host: &Host, spec: &EngineSpec) -> bool {
    let is_default = |kind, name: &str| {
        host.registry().default_for(kind, host.game()).is_some_and(|it| it.name == name)
    };
    is_default(PluginKind::Searcher, &spec.searcher.name)
        && spec.evaluator.as_ref().is_some_and(|it| is_default(PluginKind::Evaluator, &it.name))
}

/// What a review may spend.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    /// For the first look at a position.
    pub limits: Limits,
    pub patience: Option<Patience>,
}

/// How long a server lets a review run. It is no part of the limits, so a review that keeps within
/// it goes as it would anywhere else.
#[derive(Clone, Copy, Debug)]
pub struct Patience {
    pub search: Duration,
    pub review: Duration,
    /// How often a review can be deepened within that time.
    pub deepest: u32,
}

impl Patience {
    /// The most time for a search that starts when a review of so many `plies` has had `elapsed`.
    /// Half of the review's time is free, and the rest is two searches' even share for each ply.
    pub(super) fn allowance(self, elapsed: Duration, plies: usize) -> Duration {
        let share = self.review.div_f64(4.0 * plies as f64);
        (self.review / 2).saturating_sub(elapsed).max(share).min(self.search)
    }

    /// Whether only those even shares are left.
    pub(super) fn is_spent(self, elapsed: Duration) -> bool {
        elapsed >= self.review / 2
    }
}

impl Effort {
    pub fn new(limits: Limits) -> Self {
        Self { limits: limits.or_default(), patience: None }
    }

    #[must_use]
    pub fn deepened(self, level: u32) -> Self {
        Self { limits: widened(self.limits, 4_u32.pow(level.min(DEEPEST)), 2 * level), ..self }
    }

    pub(crate) fn first_look(self, position: &Position) -> Limits {
        let factor = match position.moves_left() {
            Some(left) if left <= ENDGAME => ENDGAME_NODES,
            Some(left) if left <= PROBABLE => PROBABLE_NODES,
            _ => 1,
        };
        let mut limits = self.limits;
        limits.nodes = limits.nodes.map(|nodes| nodes.saturating_mul(factor));
        limits
    }

    /// The limits for one of so many `suspects` among `moves`. They share twice the work of the first
    /// look, so that even a game full of mistakes is soon done.
    pub(super) fn second_look(self, position: &Position, moves: usize, suspects: usize) -> Limits {
        let factor = (2 * moves / suspects).min(12) as u32;
        widened(self.first_look(position), factor, 2)
    }
}

fn widened(mut limits: Limits, factor: u32, moves: u32) -> Limits {
    limits.nodes = limits.nodes.map(|nodes| nodes.saturating_mul(factor.into()));
    limits.time = limits.time.map(|time| time.saturating_mul(factor));
    limits.depth = limits.depth.map(|depth| (depth + moves).min(Limits::MAX_DEPTH));
    limits
}

#[cfg(test)]
mod tests {
    use othello_board::Othello;
    use othello_core::Game;

    use super::*;

    #[test]
    fn probable_solves_get_more_nodes_than_estimates_and_exact_solves_most() {
        let nodes = |empties: usize| {
            let squares = "-".repeat(empties) + &"XO".repeat(32 - empties / 2);
            let position =
                Game::of::<Othello>().parse_position(&format!("{squares} X"), None).unwrap();
            Effort::new(Limits::nodes(1)).first_look(&position).nodes
        };
        assert_eq!([30, 28, 24, 22].map(nodes), [1, 3, 3, 24].map(Some));
    }

    #[test]
    fn many_suspects_take_no_more_nodes_than_a_dozen() {
        let (effort, start) = (Effort::new(Limits::nodes(1)), Game::of::<Othello>().start());
        let nodes = |suspects| effort.second_look(&start, 60, suspects).nodes.unwrap();
        let total = |suspects| nodes(suspects) * suspects as u64;
        assert!((1..=60).all(|suspects| nodes(suspects) > 1 && total(suspects) <= total(12)));
    }

    #[test]
    fn a_review_of_endless_searches_keeps_within_its_patience() {
        let patience = Patience {
            search: Duration::from_secs(10),
            review: Duration::from_secs(60),
            deepest: 1,
        };
        for plies in [1, 60, 2000] {
            let mut elapsed = Duration::ZERO;
            for _ in 0..2 * plies {
                let allowance = patience.allowance(elapsed, plies);
                assert!(!allowance.is_zero() && allowance <= patience.search);
                elapsed += allowance;
            }
            assert!(elapsed <= patience.review, "{plies}");
        }
    }
}
