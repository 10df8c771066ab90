//! Totals across many reviewed games: where the discs are lost.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use othello_core::{Line, Move, Position, Record, Setup, Side};

use super::{Review, Totals, Verdict};
use crate::lines::prefix;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Opening,
    Midgame,
    Endgame,
}

impl Phase {
    pub const ALL: [Self; 3] = [Self::Opening, Self::Midgame, Self::Endgame];

    /// Each is a third of a full game. Where a game's length has no bound, the first two have 20 moves.
    fn of(position: &Position, number: usize) -> Self {
        let third = match position.game().start().moves_left().zip(position.moves_left()) {
            Some((all, left)) => 3 * all.saturating_sub(left) as usize / all.max(1) as usize,
            None => (number - 1) / 20,
        };
        Self::ALL[third.min(2)]
    }
}

/// The games of one opening.
#[derive(Clone, Debug, Default)]
pub struct OpeningTotals {
    pub games: usize,
    pub loss: f64,
    /// The part of that which was lost in the first phase.
    pub early_loss: f64,
    /// The first game's moves, as far as they have the name.
    pub line: Option<Line>,
}

/// A position in which a mistake was made, with its mirror images.
#[derive(Clone, Debug)]
pub struct Trap {
    /// The moves that first led to a mistake there.
    pub line: Line,
    pub best: Move,
    /// Each wrong move, and how often it was played.
    wrong: Vec<(Move, usize)>,
    pub mistakes: usize,
    /// What all of them lost.
    pub loss: f64,
}

impl Trap {
    /// The wrong move that was played most often.
    pub fn usual(&self) -> Move {
        self.wrong.iter().min_by_key(|it| Reverse(it.1)).map_or(self.best, |it| it.0)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub games: usize,
    pub phases: [Totals; 3],
    /// The games of each player whose moves alone were counted.
    players: BTreeMap<String, usize>,
    openings: BTreeMap<String, OpeningTotals>,
    traps: HashMap<Setup, Trap>,
    /// How often a move was judged in each position.
    visits: HashMap<Setup, usize>,
}

impl Summary {
    /// Counts the moves that `sides` made in `record`, whose openings have been named.
    pub fn add(&mut self, record: &Record, review: &Review, sides: &[Side]) {
        self.add_totals(record, review, sides);
        self.add_positions(record.line(), review.verdicts.iter(), sides);
    }

    pub(crate) fn add_totals(&mut self, record: &Record, review: &Review, sides: &[Side]) {
        if let [side] = sides {
            *self.players.entry(record.players[side.index()].name.clone()).or_default() += 1;
        }
        let name = record.opening().unwrap_or("No name");
        let opening = self.openings.entry(name.to_owned()).or_default();
        let named = record.plies().position(|ply| ply.opening == Some(name));
        opening.line = opening.line.take().or(named.map(|ply| prefix(record.line(), ply + 1)));
        (self.games, opening.games) = (self.games + 1, opening.games + 1);
        for verdict in review.verdicts.iter().filter(|it| sides.contains(&it.side)) {
            let phase = Phase::of(&record.line().positions()[verdict.ply], verdict.number);
            let (totals, loss) =
                (&mut self.phases[phase as usize], verdict.discs_lost().unwrap_or(0.0));
            totals.moves += 1;
            totals.best_moves += usize::from(verdict.best == verdict.played);
            totals.mistakes += usize::from(verdict.is_mistake());
            totals.loss += loss;
            opening.loss += loss;
            opening.early_loss += if phase == Phase::Opening { loss } else { 0.0 };
        }
    }

    pub(crate) fn add_positions<'a>(
        &mut self,
        line: &Line,
        verdicts: impl Iterator<Item = &'a Verdict>,
        sides: &[Side],
    ) {
        for verdict in verdicts.filter(|it| sides.contains(&it.side)) {
            let key = *line.positions()[verdict.ply].canonical().setup();
            *self.visits.entry(key).or_default() += 1;
            if !verdict.is_mistake() {
                continue;
            }
            let trap = self.traps.entry(key).or_insert_with(|| {
                let (line, best) = (prefix(line, verdict.ply), verdict.best);
                Trap { line, best, wrong: Vec::new(), mistakes: 0, loss: 0.0 }
            });
            (trap.mistakes, trap.loss) = (trap.mistakes + 1, trap.loss + verdict.loss);
            // This game may have the position in another mirror image.
            let (here, after) =
                (trap.line.position(), line.positions()[verdict.ply + 1].canonical());
            let leads_there = |&mv: &Move| here.play(mv).is_some_and(|it| it.canonical() == after);
            let mv = here.moves().into_iter().find(leads_there).unwrap_or(verdict.played);
            match trap.wrong.iter_mut().find(|it| it.0 == mv) {
                Some((_, count)) => *count += 1,
                None => trap.wrong.push((mv, 1)),
            }
        }
    }

    /// The players that were summed up, with the most games first.
    pub fn players(&self) -> Vec<(String, usize)> {
        let mut all: Vec<_> = self.players.clone().into_iter().collect();
        all.sort_by_key(|it| Reverse(it.1));
        all
    }

    /// The most played first.
    pub fn openings(&self) -> Vec<(&str, &OpeningTotals)> {
        let mut all: Vec<_> = self.openings.iter().map(|(name, it)| (name.as_str(), it)).collect();
        all.sort_by_key(|it| Reverse(it.1.games));
        all
    }

    /// The positions with the most mistakes, and how often each was reached.
    pub fn traps(&self) -> Vec<(&Trap, usize)> {
        const MOST: usize = 20;
        let mut all: Vec<_> = self.traps.iter().map(|(key, it)| (it, self.visits[key])).collect();
        all.sort_by(|(a, _), (b, _)| {
            let by_count = b.mistakes.cmp(&a.mistakes).then(b.loss.total_cmp(&a.loss));
            by_count.then_with(|| a.line.moves().cmp(b.line.moves()))
        });
        all.truncate(MOST);
        all
    }
}
