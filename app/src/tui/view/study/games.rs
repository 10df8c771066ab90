//! The opening explorer: what the archives' games played here, how it scored and who played it.

use othello_play::study::Study;
use othello_play::words::{self, percent};
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use crate::tui::event::Target;
use crate::tui::view::canvas::{Canvas, take_rows};
use crate::tui::view::scores::{marker, window};
use crate::tui::view::table::Columns;
use crate::tui::view::theme::{ALARM, FAINT};

pub fn draw(canvas: &mut Canvas<'_>, mut area: Rect, study: &Study) {
    let archives = &study.kit.archives;
    let (selection, branches) = match (archives.ready(), &study.branches) {
        (Some(Ok(selection)), Some(branches)) => (selection, branches),
        (Some(Err(cause)), _) => return canvas.paragraph(&mut area, cause, ALARM),
        _ if archives.paths().is_empty() => {
            let text = "Press w, and name your WTHOR or GGF files under Files.";
            return canvas.paragraph(&mut area, text, FAINT);
        }
        _ => return canvas.paragraph(&mut area, "Reading the games", FAINT),
    };
    let here: usize = branches.iter().map(|branch| branch.games.len()).sum();
    let skipped = Some(selection.skipped).filter(|&it| it > 0).map(|it| format!("{it} skipped"));
    let count = format!("{here} of {}", words::counted(selection.games.len() as u64, "game"));
    canvas.ends(take_rows(&mut area, 1), count, skipped.unwrap_or_default().dim());
    if !archives.filter().is_empty() {
        canvas.text(take_rows(&mut area, 1), format!("Only {}", archives.filter()).italic());
    }
    let focus = branches.iter().position(|it| Some(it.moves[0]) == study.chosen).unwrap_or(0);
    let Some(branch) = branches.get(focus) else { return };

    let text = |mv| study.position().move_text(mv);
    let mut rows = vec![["", "games", "share", "score", "discs"].map(String::from).to_vec()];
    rows.extend(branches.iter().map(|it| {
        let twins =
            if it.moves.len() > 1 { format!(" x{}", it.moves.len()) } else { String::new() };
        vec![
            text(it.moves[0]) + &twins,
            it.games.len().to_string(),
            percent(it.games.len() as f64 / here as f64),
            it.score().map(percent).unwrap_or_default(),
            it.mean_margin().map(|margin| words::signed(margin, 1)).unwrap_or_default(),
        ]
    }));
    // The figures must stay whole, so a narrow panel does without the share.
    if area.width < 38 && rows.iter().any(|row| row[0].len() > 2 || row[1].len() > 5) {
        rows.iter_mut().for_each(|row| drop(row.remove(2)));
    }
    let columns = Columns::new(&rows, 1, usize::from(area.width) - 2);
    canvas.text(take_rows(&mut area, 1), vec!["  ".into(), columns.row(&rows[0], FAINT)]);
    let (played, players) = (study.line.moves().get(study.ply), (area.height / 3).min(4));
    for index in window(branches.len(), focus, (area.height - players).max(1)) {
        let (it, row) = (&branches[index], take_rows(&mut area, 1));
        let mark = marker(
            Some(it.moves[0]) == study.chosen,
            played.is_some_and(|mv| it.moves.contains(mv)),
        );
        canvas.text(row, vec![mark, columns.row(&rows[index + 1], Style::new())]);
        canvas.target(row, Target::Move(it.moves[0]));
    }
    for (index, ((name, count), row)) in branch.players.iter().zip(area.rows()).take(4).enumerate()
    {
        let lead = format!("{} by", text(branch.moves[0]));
        let lead = if index == 0 { lead } else { " ".repeat(lead.len()) };
        canvas.text(
            row,
            vec![Span::styled(format!("  {lead} {count:>4} "), FAINT), name.as_str().italic()],
        );
    }
}
