//! The opening lines that the user means to play with one colour.
//!
//! A move belongs to it by the positions before and after, so mirror images and other orders of the
//! same moves count too.

use std::collections::{HashMap, HashSet};

use othello_core::{Line, Move, Position, Setup, Side};

use crate::lines::{is_pass, prefix};

#[derive(Clone, Debug)]
pub struct Repertoire {
    pub side: Side,
    /// Each ends with a move of `side`, and none is the beginning of another.
    lines: Vec<Line>,
    /// Under each position's canonical image, the positions that follow it, as the lines have them.
    next: HashMap<Setup, Vec<Position>>,
}

impl Repertoire {
    pub fn new(side: Side, lines: Vec<Line>) -> Self {
        let mut next: HashMap<_, Vec<_>> = HashMap::new();
        for step in lines.iter().flat_map(|line| line.positions().windows(2)) {
            let known = next.entry(key(&step[0])).or_default();
            if !known.iter().any(|it| key(it) == key(&step[1])) {
                known.push(step[1]);
            }
        }
        Self { side, lines, next }
    }

    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// Whether one of its lines comes to `position`.
    pub fn reaches(&self, position: &Position) -> bool {
        let wanted = key(position);
        self.next.contains_key(&wanted) || self.lines.iter().any(|it| key(it.position()) == wanted)
    }

    /// The user's own moves in `position`, or the replies that are prepared for. Of moves that are
    /// mirror images of each other, the one that was marked comes first.
    pub fn moves(&self, position: &Position) -> Vec<Move> {
        let next = self.next.get(&key(position)).map_or(&[][..], Vec::as_slice);
        let mut moves = position.moves();
        moves.retain(|&mv| {
            position.play(mv).is_some_and(|it| next.iter().any(|to| key(to) == key(&it)))
        });
        moves.sort_by_key(|&mv| !position.play(mv).is_some_and(|it| next.contains(&it)));
        moves
    }

    /// Whether it has every move of `line`.
    pub fn holds(&self, line: &Line) -> bool {
        line.positions().iter().zip(line.moves()).all(|(at, mv)| self.moves(at).contains(mv))
    }

    /// Adds `line`, or takes out its last move with all that is reached only through that.
    pub fn mark(&mut self, line: &Line, is_wanted: bool) {
        let line = self.trimmed(line.clone());
        let mut lines = self.lines.clone();
        match line.positions() {
            _ if is_wanted => lines.extend((!self.holds(&line)).then_some(line)),
            [.., from, to] => lines = self.without(from, to),
            _ => {}
        }
        let is_begun_by = |long: &Line, short: &Line| {
            long.moves().len() > short.moves().len() && long.moves().starts_with(short.moves())
        };
        let (all, mut seen) = (lines.clone(), HashSet::new());
        lines.retain(|line| {
            !line.moves().is_empty()
                && !all.iter().any(|other| is_begun_by(other, line))
                && seen.insert(line.moves().to_vec())
        });
        *self = Self::new(self.side, lines);
    }

    /// Every position that its lines come to, once, with the shortest way there first.
    pub fn places(&self) -> Vec<Line> {
        let all =
            self.lines.iter().flat_map(|it| (0..=it.moves().len()).map(|ply| prefix(it, ply)));
        let (mut all, mut seen): (Vec<Line>, _) = (all.collect(), HashSet::new());
        all.sort_by_key(|line| line.moves().len());
        all.retain(|line| seen.insert(key(line.position())));
        all
    }

    /// The lines, each cut before the step `from` one position `to` the next. What another order of
    /// moves still reaches of the rest is joined to that order.
    fn without(&self, from: &Position, to: &Position) -> Vec<Line> {
        let is_step = |step: &[Position]| key(&step[0]) == key(from) && key(&step[1]) == key(to);
        let cut_at = |line: &Line| line.positions().windows(2).position(is_step);
        let kept = |line: &Line| self.trimmed(prefix(line, cut_at(line).unwrap_or(usize::MAX)));
        let mut lines: Vec<Line> = self.lines.iter().map(kept).collect();
        let places = Self::new(self.side, lines.clone()).places();
        for (line, cut) in self.lines.iter().filter_map(|line| Some((line, cut_at(line)?))) {
            let rest = &line.positions()[cut + 1..];
            let joined = (0..rest.len()).find_map(|at| {
                let way = places.iter().find(|it| key(it.position()) == key(&rest[at]))?;
                rest[at + 1..].iter().try_fold(way.clone(), |mut way, next| {
                    let here = *way.position();
                    let leads_on =
                        |&mv: &Move| here.play(mv).is_some_and(|it| key(&it) == key(next));
                    way.play(here.moves().into_iter().find(leads_on)?).ok().map(|()| way)
                })
            });
            lines.extend(joined.map(|line| self.trimmed(line)));
        }
        lines
    }

    /// `line` up to the last move of the user's own.
    fn trimmed(&self, line: Line) -> Line {
        let is_own =
            |&ply: &usize| line.positions()[ply].side() == self.side && !is_pass(&line, ply);
        prefix(&line, (0..line.moves().len()).rfind(is_own).map_or(0, |ply| ply + 1))
    }
}

fn key(position: &Position) -> Setup {
    *position.canonical().setup()
}

#[cfg(test)]
mod tests {
    use othello_board::Othello;
    use othello_core::Game;

    use super::*;

    fn line(moves: &str) -> Line {
        let mut line = Line::new(Game::of::<Othello>().start());
        line.play_transcript(moves).unwrap();
        line
    }

    fn marked(marks: &[(&str, bool)]) -> Repertoire {
        let mut repertoire = Repertoire::new(Side::Black, Vec::new());
        marks.iter().for_each(|&(moves, is_wanted)| repertoire.mark(&line(moves), is_wanted));
        repertoire
    }

    fn texts(repertoire: &Repertoire) -> Vec<String> {
        repertoire.lines().iter().map(Line::transcript).collect()
    }

    #[test]
    fn a_mirror_image_of_a_line_is_that_line() {
        let repertoire =
            marked(&[("f5d6c3", true), ("f5", true), ("e6f4c3", true), ("f5d6c5", true)]);
        assert_eq!(texts(&repertoire), ["f5d6c3", "f5d6c5"]);
        let position = *line("e6f4").position();
        let mut moves: Vec<_> =
            repertoire.moves(&position).into_iter().map(|mv| position.move_text(mv)).collect();
        moves.sort();
        assert_eq!(moves, ["c3", "e3"]);
    }

    #[test]
    fn taking_out_a_move_takes_what_follows_and_leaves_the_rest() {
        let marks = [("f5d6c3d3c4", true), ("f5f6e6", true), ("e6f4c3", false)];
        assert_eq!(texts(&marked(&marks)), ["f5f6e6"]);
        assert_eq!(texts(&marked(&[("f5d6c3d3c4", true), ("f5d6c3", false)])), ["f5"]);
    }

    #[test]
    fn what_another_order_of_moves_reaches_stays() {
        let (one, other) = ("f5d6c3d3c4", "f5d6c4d3c3");
        assert_eq!(line(one).position(), line(other).position());
        let marks = [(&*format!("{one}f4c5"), true), (other, true), ("f5d6c3", false)];
        assert_eq!(texts(&marked(&marks)), [format!("{other}f4c5")]);
    }
}
