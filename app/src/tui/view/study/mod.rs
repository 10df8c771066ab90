//! The screen of a study.

mod games;
mod graph;
mod notes;
mod repertoire;
mod review;
mod terms;
mod tree;

use othello_play::book::Lesson;
use othello_play::study::{Learning, Study, Tab};
use othello_play::words;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use super::board::{self, Scene};
use super::canvas::{Canvas, take_rows};
use super::layout::Layout;
use super::scores::Scored;
use super::theme::{ACCENT, ALARM, FAINT};
use super::{frame, panel};
use crate::tui::event::{Command, Notice, Target};
use crate::tui::study::StudyScreen;

pub fn draw(
    canvas: &mut Canvas<'_>,
    layout: &Layout,
    screen: &StudyScreen,
    can_go_back: bool,
    notice: Option<&Notice>,
) {
    let study = &screen.study;
    let (position, line) = (study.position(), study.line_so_far());
    let openings = Some(&study.scores.openings);
    let played = study.line.moves().get(study.ply).copied();
    let report = study.scores.report().filter(|_| study.shows_scores);
    let scored =
        report.map(|report| Scored { position, report, openings, chosen: study.chosen, played });
    let scene = Scene {
        is_turned: screen.is_turned,
        labels: scored.as_ref().map(Scored::labels).unwrap_or_default(),
        next: played.map(|mv| position.path(mv)).unwrap_or_default(),
        ..Scene::to_move_in(&line, &screen.entry)
    };
    board::draw(canvas, layout, &scene);
    let title = if study.fork().is_some() { "Study · side line" } else { "Study" };
    frame::header(canvas, layout, position.game(), title);
    if let Some(area) = layout.panel {
        side_panel(canvas, area, study, scored.as_ref());
    }
    let comment = study.verdict().map(|it| words::comment(position, it));
    let comment = comment.or_else(|| words::ending_note(&line));
    match (notice, study.learning.as_ref().map(progress), comment) {
        (None, Some((text, style)), _) => frame::message(canvas, layout, &text, style),
        (None, _, Some(comment)) => frame::message(canvas, layout, &comment, Style::new()),
        _ => frame::notice(canvas, layout, notice),
    }
    match study.ending().filter(|_| screen.entry.is_blank()) {
        Some(ending) => canvas.text(layout.footer[1], Span::styled(ending.text(position), ACCENT)),
        None => {
            let advice = match layout.panel {
                Some(_) => "click or type a move; Left and Right step through the game",
                None => "widen for the panels",
            };
            frame::prompt(canvas, layout, position.side(), &screen.entry, advice);
        }
    }
    let keys = [["Esc", "back"], ["Tab", "panel"]];
    frame::keys(canvas, layout, &keys[usize::from(!can_go_back)..], &screen.offers());
}

fn progress(learning: &Learning) -> (String, Style) {
    let (verb, key) = match learning.lesson {
        Lesson::Moves => ("Deepening", Command::Deepen),
        _ => ("Extending", Command::Extend),
    };
    let searches = |done| words::counted(done, "search");
    match &learning.searches {
        Err(cause) => (format!("Not learned: {cause}"), ALARM),
        Ok(done) if learning.is_running() => (
            format!("{verb} your book: {} so far; {} stops", searches(*done), key.describe().0),
            ACCENT,
        ),
        Ok(0) => ("Your book has nothing new".to_owned(), Style::new()),
        Ok(done) => (format!("Kept in your book: {}", searches(*done)), Style::new()),
    }
}

fn side_panel(canvas: &mut Canvas<'_>, mut area: Rect, study: &Study, scored: Option<&Scored<'_>>) {
    let is_tall = area.height >= 34;
    let names = study.record.players.each_ref().map(|player| player.name.as_str());
    panel::players(canvas, &mut area, study.position(), names);
    panel::opening(canvas, take_rows(&mut area, 1), study.opening().as_deref());
    notes::logged(canvas, &mut area, study);
    take_rows(&mut area, is_tall.into());
    tabs(canvas, take_rows(&mut area, 1), study.tab);

    // A tall window has room for the scores or the review beside what was asked for.
    let second = match study.tab {
        Tab::Scores => study.reviewed().map(|_| Tab::Review),
        Tab::Terms => None,
        _ => Some(Tab::Scores),
    };
    let rows = match study.tab {
        Tab::Terms => area.height,
        _ if is_tall && second.is_some() => area.height * 3 / 8,
        _ if is_tall => area.height / 2,
        Tab::Review if study.annotation().is_some() => area.height.saturating_sub(7),
        Tab::Review => area.height.saturating_sub(5),
        _ => area.height * 2 / 3,
    };
    for tab in [Some(study.tab), second.filter(|_| is_tall)].into_iter().flatten() {
        let mut part = take_rows(&mut area, rows);
        if tab != study.tab {
            canvas.heading(take_rows(&mut part, 1), format!("{tab:?}").bold());
        }
        part.height = part.height.saturating_sub(is_tall.into());
        match tab {
            Tab::Scores => scores(canvas, part, study, scored),
            Tab::Review => review::draw(canvas, part, study),
            Tab::Games => games::draw(canvas, part, study),
            Tab::Repertoire => repertoire::draw(canvas, part, study),
            Tab::Terms => terms::draw(canvas, part, study),
        }
    }
    notes::draw(canvas, &mut area, study);
    tree::draw(canvas, area, study);
}

/// Neighbours share the column between them, in which the shown tab has its bracket.
fn tabs(canvas: &mut Canvas<'_>, area: Rect, shown: Tab) {
    let (mut x, is_wide) = (area.x, area.width >= 44);
    for tab in Tab::ALL {
        let name = if tab == Tab::Repertoire && !is_wide {
            "Lines".to_owned()
        } else {
            format!("{tab:?}")
        };
        let (width, is_shown) = (name.len() as u16, tab == shown);
        let place = Rect { x: x + 1, width, ..area };
        canvas.text(place, Span::styled(name, if is_shown { ACCENT } else { FAINT }));
        canvas.target(place, Target::Tab(tab));
        if is_shown {
            canvas.put(x, area.y, '[', ACCENT);
            canvas.put(place.right(), area.y, ']', ACCENT);
        }
        x = place.right() + u16::from(is_wide);
    }
}

fn scores(canvas: &mut Canvas<'_>, mut area: Rect, study: &Study, scored: Option<&Scored<'_>>) {
    if let Some(fault) = &study.scores.fault {
        return canvas.paragraph(&mut area, fault, ALARM);
    }
    let Some(scored) = scored else {
        let text = match () {
            () if !study.shows_scores => "The scores are hidden. Press s to show them.",
            () if study.scores.is_searching() => "Thinking",
            () if study.line_so_far().outcome().is_some() => "The game is over.",
            () if study.learning.is_some() => "The scores wait for the book.",
            () => "The scores wait for the review.",
        };
        return canvas.paragraph(&mut area, text, FAINT);
    };
    let depth = study.scores.depth().map(|depth| format!("depth {depth}"));
    let depth = match study.scores.is_searching() {
        true => depth.unwrap_or_else(|| "thinking".to_owned()) + "…",
        false => depth.unwrap_or_default(),
    };
    let name = if area.width >= 44 { &*study.kit.analyst.spec.name } else { "" };
    canvas.ends(
        take_rows(&mut area, 1),
        scored.kind(),
        Span::styled(format!("{name} {depth}"), FAINT),
    );
    scored.list(canvas, area);
}
