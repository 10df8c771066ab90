//! What a book must do.

use std::collections::HashSet;

use crate::{Exam, Samples};
use othello_core::{Book, Line, Result};

/// How much of a large book is tried.
const MOST_POSITIONS: usize = 1000;

pub(crate) fn examine(exam: &mut Exam<'_, '_>, samples: &Samples) -> Option<()> {
    let (plugin, game, options) = (exam.plugin, exam.game(), exam.options.clone());
    let book = exam.build(|| plugin.build_book(game, &options))?;
    let lines = exam.check("legality", |exam| follow(exam, &*book, samples))?;
    exam.check("repeatability", |exam| {
        let other = plugin.build_book(game, &options)?;
        for line in lines.iter().rev() {
            exam.at(line);
            let position = line.position();
            let answer = |book: &dyn Book| book.moves(position).map(|it| (it, book.name(position)));
            let first = answer(&*book)?;
            let is_same = first == answer(&*book)? && first == answer(&*other)?;
            ensure!(is_same, "its moves or its name differ from call to call");
        }
        Ok(())
    });
    exam.check("values", |exam| {
        for line in &lines {
            exam.at(line);
            let (position, mut seen) = (line.position(), HashSet::new());
            let values = book.values(position)?;
            for value in &values {
                line.clone().play(value.mv)?;
                ensure!(seen.insert(value.mv), "{} has two values", position.move_text(value.mv));
            }
            let is_ranked = values.is_sorted_by(|a, b| {
                a.score.unit_name() != b.score.unit_name() || a.score.number() >= b.score.number()
            });
            ensure!(is_ranked, "its values are not in order, best first");
            ensure!(values == book.values(position)?, "its values differ from call to call");
        }
        Ok(())
    });
    exam.check("entries", |exam| {
        let entries = book.entries();
        for entry in entries.iter().step_by(entries.len() / MOST_POSITIONS + 1) {
            exam.at(&Line::new(entry.position));
            let is_played = book.moves(&entry.position)?.contains(&entry.mv);
            ensure!(
                is_played,
                "it lists {} but never plays it",
                entry.position.move_text(entry.mv)
            );
        }
        // A loaded book can tell of a faulty entry only when it is next asked for moves.
        book.moves(&game.start()).map(drop)
    })
}

/// Asks about the samples, and about the positions that the book's own moves lead to.
fn follow(exam: &mut Exam<'_, '_>, book: &dyn Book, samples: &Samples) -> Result<Vec<Line>> {
    let mut lines = samples.all().to_vec();
    let mut seen = HashSet::new();
    let mut next = 0;
    while let Some(line) = lines.get(next).cloned() {
        next += 1;
        exam.at(&line);
        for mv in book.moves(line.position())? {
            let mut longer = line.clone();
            longer.play(mv)?;
            if seen.len() < MOST_POSITIONS && seen.insert(*longer.position().setup()) {
                lines.push(longer);
            }
        }
    }
    Ok(lines)
}
