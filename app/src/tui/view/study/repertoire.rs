//! What the user's repertoires have in the position on the board, and what they lack.

use othello_play::study::Study;
use othello_play::words;
use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::tui::event::Target;
use crate::tui::view::canvas::{Canvas, take_rows};
use crate::tui::view::scores::{marker, window};
use crate::tui::view::table::Columns;
use crate::tui::view::theme::{ACCENT, ALARM, FAINT};

pub fn draw(canvas: &mut Canvas<'_>, mut area: Rect, study: &Study) {
    let standings = match &study.standings {
        None => return canvas.paragraph(&mut area, "Reading the games", FAINT),
        Some(Err(cause)) => return canvas.paragraph(&mut area, cause, ALARM),
        Some(Ok(standings)) if standings.is_empty() => {
            let text = "Your repertoires do not come here. Play a move of your own and press =, \
                        to add the line for that colour.";
            return canvas.paragraph(&mut area, text, FAINT);
        }
        Some(Ok(standings)) => standings,
    };
    let (height, played) =
        (area.height / standings.len() as u16, study.line.moves().get(study.ply));
    for standing in standings {
        let (mut part, choices) = (take_rows(&mut area, height), &standing.choices);
        let share = if choices.iter().any(|it| it.games.is_some()) { "played" } else { "likely" };
        let mut rows = vec![["", "", "book", share].map(String::from).to_vec()];
        rows.extend(choices.iter().map(|it| {
            let value = it.value.map_or("-".to_owned(), words::score);
            vec![
                study.position().move_text(it.mv),
                it.state.to_owned(),
                value,
                words::percent(it.share),
            ]
        }));
        rows[0][1] = format!("As {}", standing.side);
        let columns = Columns::new(&rows, 2, usize::from(part.width) - 2);
        canvas.text(
            take_rows(&mut part, 1),
            vec!["  ".into(), columns.row(&rows[0], Style::new().bold())],
        );
        let focus = choices.iter().position(|it| Some(it.mv) == study.chosen).unwrap_or(0);
        for index in window(choices.len(), focus, part.height) {
            let (it, row) = (&choices[index], take_rows(&mut part, 1));
            let style = if it.is_marked { ACCENT } else { Style::new() };
            let mark = marker(Some(it.mv) == study.chosen, played == Some(&it.mv));
            canvas.text(row, vec![mark, columns.row(&rows[index + 1], style)]);
            canvas.target(row, Target::Move(it.mv));
        }
    }
}
