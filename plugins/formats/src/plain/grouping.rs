//! Decides which entries make one game. Labels, positions, results and move numbers say so
//! outright. Elsewhere the rules do: a line goes on with a game or begins one, whichever is legal.

use std::collections::VecDeque;

use othello_core::text::span_of;
use othello_core::{Game, Line, Record, Side, Skipped};

use super::assembly::{Assembly, is_set_apart};
use super::entries::Entries;
use super::entry::{Entry, Numbering};
use crate::fault;

const AMBIGUOUS: &str = "this line may begin a game or go on with one: join it to the line above, or give it a label such as `Game 2:`";
const COULD_GO_ON: &str = "this line is read as a new game, but could go on with the one above: to make it do so, join them";
/// More lines than any game has moves.
const MOST_LINES: usize = 5000;

pub struct Groups<'a> {
    game: Game,
    text: &'a str,
    entries: Entries<'a>,
    /// The entries that have been looked at. The first begins the next game.
    ahead: VecDeque<Entry<'a>>,
    assembly: Assembly<'a>,
    /// Whether the last game took one line, as the games of a list do.
    is_list: bool,
}

/// Why the moves of an entry cannot be played, after how many of them.
struct Stuck(usize, Skipped);

impl<'a> Groups<'a> {
    pub fn new(game: Game, text: &'a str) -> Self {
        let (entries, assembly) = (Entries::new(game, text), Assembly::new(game, text));
        Self { game, text, entries, ahead: VecDeque::new(), assembly, is_list: false }
    }

    /// The next game, after the doubts about it.
    pub fn next_game(&mut self) -> Option<Vec<Result<Record, Skipped>>> {
        self.entry(0)?;
        self.entry(2);
        let tail = self.entries.tail();
        let sided = self.assembly.settle_side(self.ahead.make_contiguous(), tail);
        self.attach_solution();
        let (count, line) = match sided.and_then(|()| self.begin(0).map_err(|it| it.1)) {
            Ok(line) => self.extent(line),
            Err(fault) => (self.end_of_faulty(1), Err(fault)),
        };
        let tail = self.entry(count).is_none().then(|| self.entries.tail());
        let entries: Vec<_> = self.ahead.drain(..count).collect();
        self.is_list = count == 1;
        Some(self.assembly.record(&entries, line, tail))
    }

    fn entry(&mut self, index: usize) -> Option<&Entry<'a>> {
        let missing = (index + 1).saturating_sub(self.ahead.len());
        self.ahead.extend(self.entries.by_ref().take(missing));
        self.ahead.get(index)
    }

    /// Moves below a position may go on from it even if they have a label or begin with move 1.
    fn attach_solution(&mut self) {
        let (Some(start), Some(next)) = (self.ahead[0].start, self.ahead.get(1)) else { return };
        let is_open = self.ahead[0].moves.is_empty() && !self.ahead[0].is_closed;
        if !is_open || next.start.is_some() || next.moves.is_empty() || !next.begins_game() {
            return;
        }
        let reach = |played: Result<(), Stuck>| played.map_or_else(|it| it.0, |()| usize::MAX);
        let as_sequel = reach(self.play(1, &mut Line::new(start.position)));
        let as_game = reach(self.begin(1).map(drop));
        if as_sequel > as_game || next.label.is_empty() && as_sequel == as_game {
            let next = &mut self.ahead[1];
            if !next.label.is_empty() {
                let label = span_of(self.text, std::mem::take(&mut next.label));
                next.lead = &self.text[span_of(self.text, next.lead).start..label.end];
            }
            next.numbering = Numbering::None;
        } else if as_sequel == usize::MAX && start.position != self.game.start() {
            self.assembly.doubt(next.whole, COULD_GO_ON);
        }
    }

    /// How many entries the game has whose first one gives `line`, and that game.
    fn extent(&mut self, mut line: Line) -> (usize, Result<Line, Skipped>) {
        let lengths = self.follow(0, &mut line);
        let end = lengths.len();
        // Most games of a list are finished, and then nothing is left to try.
        let is_over = line.outcome().is_some()
            && self.entry(end).is_none_or(|it| it.numbering != Numbering::Later);
        let is_whole = is_over || self.can_begin(end);
        if let Some(split) = (1..end).find(|&index| self.is_other_reading(index)) {
            let has_rival = is_whole || (split + 1..end).any(|index| self.is_other_reading(index));
            let entry = &self.ahead[split];
            let is_apart = is_set_apart(entry.lead) || entry.numbering == Numbering::Item;
            let whole = entry.whole;
            let is_listed = split == 1
                && (self.is_list || self.is_bare(end) && !is_set_apart(self.ahead[end].lead));
            if has_rival && !is_apart && !is_listed {
                let reason = "lines that can be read in two ways";
                return (end, Err(fault::at(reason, AMBIGUOUS, span_of(self.text, whole))));
            }
            if has_rival {
                self.assembly.doubt(whole, COULD_GO_ON);
            }
            line.truncate(lengths[split - 1]);
            return (split, Ok(line));
        }
        match (!is_whole).then(|| self.faulty_sequel(end, &line)).flatten() {
            Some(fault) => (self.end_of_faulty(end + 1), Err(fault)),
            None => (end, Ok(line)),
        }
    }

    /// Plays on from the entry `first` for as long as that is legal, and gives the length of `line`
    /// after each entry.
    fn follow(&mut self, first: usize, line: &mut Line) -> Vec<usize> {
        let mut lengths = vec![line.moves().len()];
        while lengths.len() < MOST_LINES && self.may_go_on(first + lengths.len()) {
            if self.play(first + lengths.len(), line).is_err() {
                line.truncate(lengths[lengths.len() - 1]);
                break;
            }
            lengths.push(line.moves().len());
        }
        lengths
    }

    fn is_bare(&mut self, index: usize) -> bool {
        self.entry(index).is_some_and(|entry| !entry.begins_game())
    }

    fn may_go_on(&mut self, index: usize) -> bool {
        self.is_bare(index) && !self.ahead[index - 1].is_closed
    }

    /// Whether the game before the entry `index` may end there, with no fault after it.
    fn can_begin(&mut self, index: usize) -> bool {
        !self.may_go_on(index) || {
            let entry = &self.ahead[index];
            entry.numbering != Numbering::Later
                && !entry.moves.is_empty()
                && self.begin(index).is_ok()
        }
    }

    /// Whether a new game could as well begin at the entry `index`, which goes on with one.
    fn is_other_reading(&mut self, index: usize) -> bool {
        let follows_start = index == 1
            && self.ahead[0].moves.is_empty()
            && self.ahead[0].start.is_some_and(|it| it.position == self.game.start());
        let Some(mut line) =
            self.begin(index).ok().filter(|_| !follows_start && self.can_begin(index))
        else {
            return false;
        };
        // Where each move has a line of its own, many could be a game's first.
        let fewest = if is_set_apart(self.ahead[index].lead) { 1 } else { 2 };
        let mut ends = self.follow(index, &mut line).into_iter().zip(index + 1..);
        ends.any(|(plies, end)| plies >= fewest && self.can_begin(end))
    }

    /// The fault of the entry `index`, if that is meant to go on from `line`.
    fn faulty_sequel(&mut self, index: usize, line: &Line) -> Option<Skipped> {
        if !self.may_go_on(index) {
            return None;
        }
        let Stuck(as_sequel, fault) = self.play(index, &mut line.clone()).err()?;
        let as_game = self.begin(index).err().map_or(0, |it| it.0);
        let is_listed = index == 1 && (self.is_list || self.is_bare(2) && self.can_begin(2));
        let entry = &self.ahead[index];
        let is_alone = is_set_apart(entry.lead) || is_listed || entry.numbering == Numbering::Item;
        (entry.numbering == Numbering::Later
            || as_sequel > as_game
            || as_sequel == as_game && !is_alone)
            .then_some(fault)
    }

    /// Where a game ends whose entries before `index` have a fault. Its other lines must not pass
    /// for games.
    fn end_of_faulty(&mut self, mut index: usize) -> usize {
        let is_wrapped = index > 1 || !self.is_list;
        while index < MOST_LINES && self.may_go_on(index) {
            let entry = &self.ahead[index];
            let legal_moves =
                || self.begin(index).map_or_else(|it| it.0, |line| line.moves().len());
            let is_rest = entry.numbering == Numbering::Later
                || entry.moves.is_empty() && entry.fault.is_none()
                || is_wrapped && !is_set_apart(entry.lead) && legal_moves() < 2;
            if !is_rest {
                break;
            }
            index += 1;
        }
        index
    }

    /// The entry `index` as the beginning of a game.
    fn begin(&self, index: usize) -> Result<Line, Stuck> {
        let start = self.ahead[index].start.map_or(self.game.start(), |it| it.position);
        let mut line = Line::new(start);
        self.play(index, &mut line).map(|()| line)
    }

    fn play(&self, index: usize, line: &mut Line) -> Result<(), Stuck> {
        let entry = &self.ahead[index];
        for (played, span) in entry.moves.iter().enumerate() {
            let sign = self.text[..span.start].chars().next_back().filter(|_| entry.is_signed);
            let signed = Side::BOTH.into_iter().find(|it| sign == Some(['+', '-'][it.index()]));
            let before = line.moves().len();
            let cause = match (line.play_text(&self.text[span.clone()]), signed) {
                (Err(cause), _) => cause.to_string(),
                (Ok(_), Some(side)) if line.position().side() == side => {
                    format!("it is {}'s turn", !side)
                }
                _ => continue,
            };
            let plies = line.positions().iter().zip(&line.moves()[..before]);
            let number = plies.filter(|(position, mv)| !position.is_pass(**mv)).count() + 1;
            let message = format!("move {number}: {cause}");
            return Err(Stuck(played, fault::at(Skipped::ILLEGAL_MOVE, message, span.clone())));
        }
        match entry.fault.clone() {
            Some((reason, fault)) => Err(Stuck(entry.moves.len(), Skipped::new(reason, fault))),
            None => Ok(()),
        }
    }
}
