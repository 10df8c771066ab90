use std::collections::{HashMap, HashSet};

use othello_board::Othello;
use othello_core::{Book, BookEntry, Move, Position, Result};

use super::canonical::Canonical;
use super::lists::Form;
use super::opening::{Opening, Step};

/// Caps the warnings, so that a file which is not a book does not flood the screen.
const MOST_LINES_REPORTED: usize = 100;

#[derive(Default)]
pub(crate) struct OpeningBook {
    /// Each with the number of its line in the file.
    openings: Vec<(usize, Opening)>,
    /// By canonical position, the next square of each line that passes through it. A move that many lines
    /// share is listed many times, and so is chosen more often.
    squares: HashMap<Othello, Vec<u8>>,
    /// By canonical position, the index of the opening that ends there.
    names: HashMap<Othello, usize>,
    warnings: Vec<String>,
}

impl OpeningBook {
    /// Reads some texts, each with what warnings call it. An earlier one's names come first.
    pub fn read(sources: &[(String, String)], max_loss: f64) -> Self {
        let mut book = Self::default();
        sources.iter().for_each(|(source, text)| book.add(source, text));
        book.leave_out_losses_over(max_loss);
        book.index();
        book
    }

    /// A faulty line is skipped whole.
    fn add(&mut self, source: &str, text: &str) {
        let (form, mut skipped) = (Form::of(text), 0);
        for (number, line) in form.lines(text) {
            match form.parse(line) {
                Ok(opening) => self.openings.push((number, opening)),
                Err(cause) => {
                    skipped += 1;
                    if skipped <= MOST_LINES_REPORTED {
                        self.warnings.push(format!("{source}: skipped line {number}: {cause}"));
                    }
                }
            }
        }
        if skipped > MOST_LINES_REPORTED {
            self.warnings.push(format!("{source}: skipped {skipped} lines in all"));
        }
        if let (Form::Zebra(count), found) = (form, form.lines(text).count())
            && found < count
        {
            self.warnings
                .push(format!("{source} is cut short: it has {found} of its {count} openings"));
        }
    }

    /// A move that exceeds `max_loss` in any line is removed from all lines. The replies to it stay, in
    /// case the opponent plays it.
    fn leave_out_losses_over(&mut self, max_loss: f64) {
        let losing = self.openings.iter().flat_map(|(_, opening)| opening.steps_losing(max_loss));
        let losing: HashSet<_> = losing.map(Step::canonical).collect();
        if !losing.is_empty() {
            for (_, opening) in &mut self.openings {
                opening.steps.retain(|step| !losing.contains(&step.canonical()));
            }
        }
    }

    fn index(&mut self) {
        for (index, (_, opening)) in self.openings.iter().enumerate() {
            for (key, square) in opening.steps.iter().map(Step::canonical) {
                self.squares.entry(key).or_default().push(square);
            }
            for &end in opening.ends.iter().filter(|_| !opening.name.is_empty()) {
                self.names.entry(Canonical::of(end).key).or_insert(index);
            }
        }
    }
}

impl Book for OpeningBook {
    fn moves(&self, position: &Position) -> Result<Vec<Move>> {
        let Some(canonical) = position.board().map(Canonical::of) else { return Ok(Vec::new()) };
        let squares = self.squares.get(&canonical.key).into_iter().flatten();
        let moves = squares.flat_map(|&square| canonical.to_board(square));
        Ok(moves.map(Move::of::<Othello>).collect())
    }

    fn name(&self, position: &Position) -> Option<String> {
        let &index = self.names.get(&Canonical::of(position.board()?).key)?;
        Some(self.openings[index].1.name.clone())
    }

    fn entries(&self) -> Vec<BookEntry> {
        let entries = self.openings.iter().flat_map(|(number, opening)| {
            opening.steps.iter().map(|step| {
                BookEntry::new(step.position(), step.mv(), *number, opening.name.clone())
            })
        });
        entries.collect()
    }

    fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }
}
