//! The screen of a drill.

use othello_core::Side;
use othello_play::drill::Stage;
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use super::board::{self, Scene};
use super::canvas::{Canvas, take_rows};
use super::layout::Layout;
use super::scores::Scored;
use super::theme::{ACCENT, ALARM, FAINT};
use super::{frame, panel};
use crate::tui::drill::DrillScreen;
use crate::tui::event::Notice;

pub fn draw(
    canvas: &mut Canvas<'_>,
    layout: &Layout,
    screen: &DrillScreen,
    notice: Option<&Notice>,
) {
    let drill = &screen.drill;
    let position = drill.question.line.position();
    let grade = if let Stage::Graded(grade) = &drill.stage { Some(grade) } else { None };
    let scored = grade.zip(drill.report.as_ref()).map(|(grade, report)| Scored {
        position,
        report,
        openings: None,
        chosen: None,
        played: grade.answer,
    });
    let scene = Scene {
        is_turned: screen.is_turned,
        labels: scored.as_ref().map(Scored::labels).unwrap_or_default(),
        next: grade.and_then(|it| it.answer).map(|mv| position.path(mv)).unwrap_or_default(),
        ..Scene::to_move_in(&drill.question.line, &screen.entry)
    };
    board::draw(canvas, layout, &scene);
    frame::header(canvas, layout, position.game(), "Drill");

    let tally = drill.tally();
    if let Some(mut area) = layout.panel {
        let names = Side::BOTH.map(|side| if side == position.side() { "you" } else { "" });
        panel::players(canvas, &mut area, position, names);
        take_rows(&mut area, 1);
        match &drill.question.title {
            title if title.len() < area.width.into() => {
                canvas.heading(take_rows(&mut area, 1), title.as_str().bold())
            }
            title => canvas.paragraph(&mut take_rows(&mut area, 3), title, Style::new().bold()),
        }
        let waiting =
            Some(drill.queue.len()).filter(|&it| it > 0).map(|it| format!("{it} to come"));
        canvas.ends(take_rows(&mut area, 1), tally.as_str(), waiting.unwrap_or_default().dim());
        take_rows(&mut area, 1);
        if let Some(scored) = &scored {
            canvas.text(take_rows(&mut area, 1), Span::styled(scored.kind(), FAINT));
            scored.list(canvas, area);
        } else if matches!(drill.stage, Stage::Asking) {
            canvas.paragraph(
                &mut area,
                &format!("You are {}: {}.", position.side(), drill.task()),
                Style::new(),
            );
        }
    }
    let state = match &drill.stage {
        Stage::Asking => None,
        Stage::Preparing => Some(Span::styled("Preparing the next position", FAINT)),
        Stage::Answered(_) => Some(Span::styled("Grading", FAINT)),
        Stage::Graded(grade) => Some(Span::styled(
            grade.comment(&drill.question),
            if grade.is_right { ACCENT } else { ALARM },
        )),
        Stage::Finished => Some(Span::styled(format!("Done: {tally}"), ACCENT)),
        Stage::Failed(cause) => {
            frame::message(canvas, layout, cause, ALARM);
            Some(Span::styled("The analyst failed", Style::new().bold()))
        }
    };
    frame::notice(canvas, layout, notice);
    match state {
        Some(state) => canvas.text(layout.footer[1], state),
        None => frame::prompt(canvas, layout, position.side(), &screen.entry, drill.task()),
    }
    frame::keys(canvas, layout, &[["Esc", "back"]], &screen.offers());
}
