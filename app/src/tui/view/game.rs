//! The screen of a game.

use othello_core::Side;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::board::{self, Scene};
use super::canvas::Canvas;
use super::layout::Layout;
use super::theme::{ACCENT, ALARM, FAINT};
use super::{frame, panel};
use crate::tui::event::Notice;
use crate::tui::game::Session;

pub fn draw(canvas: &mut Canvas<'_>, layout: &Layout, session: &Session, notice: Option<&Notice>) {
    let position = session.position();
    board::draw(canvas, layout, &scene(session));
    let mut aside = None;
    if let Some(area) = layout.panel {
        frame::header(canvas, layout, position.game(), session.plan.mode.name());
        panel::draw(canvas, area, session);
    } else {
        let score =
            |side| [canvas.chip(side), format!(" {side} {}  ", position.count(side)).bold()];
        canvas.text(layout.header, Line::from(Side::BOTH.map(score).concat()).centered());
        let warning = session.logs.as_ref().and_then(|logs| logs.warnings.first());
        aside = session.fault.as_ref().or(warning).cloned();
    }
    let pass = session.record.plies().last().filter(|ply| ply.position.is_pass(ply.mv));
    let pass =
        pass.map(|ply| Notice::Info(format!("{} has no move and passes", ply.position.side())));
    frame::notice(canvas, layout, notice.or(aside.map(Notice::Refusal).or(pass).as_ref()));
    prompt(canvas, layout, session);
    frame::keys(canvas, layout, &[], &session.commands());
}

fn scene(session: &Session) -> Scene {
    let (position, entry) = (session.position(), &session.entry);
    let last = session.record.plies().filter(|ply| !ply.position.is_pass(ply.mv)).last();
    Scene {
        position: *position,
        is_turned: session.is_turned,
        hints: if session.shows_hints() { entry.choices(position) } else { Vec::new() },
        cursor: entry.focus(position),
        chosen: entry.path.clone(),
        last: last.map(|ply| ply.position.path(ply.mv)).unwrap_or_default(),
        flip: last.map(|ply| *ply.position).zip(session.flip()),
    }
}

fn prompt(canvas: &mut Canvas<'_>, layout: &Layout, session: &Session) {
    let (position, entry) = (session.position(), &session.entry);
    let side = position.side();
    let state = match session.verdict() {
        Some(verdict) => Span::styled(verdict, ACCENT),
        None if session.fault.is_some() => Span::styled(format!("Move for {side}"), ALARM),
        None if session.awaits_person() => format!("{side} to move").bold(),
        None if session.is_paused => "Paused: press p to go on".bold(),
        None => Span::styled(format!("Waiting for {side}"), FAINT),
    };
    let mut line = vec![state];
    if session.awaits_person() || !entry.typed.is_empty() {
        line.extend([Span::styled(" › ", ACCENT), Span::raw(&entry.typed), " ".reversed()]);
    }
    if session.awaits_person() && entry.typed.is_empty() {
        let advice = match session.shows_hints() && position.game().grid().numbered {
            true => entry.moves(position).join("  "),
            false => "click a square, type its name, or use the arrows".to_owned(),
        };
        line.push(Span::styled(format!(" {advice}"), FAINT));
    }
    canvas.text(layout.footer[1], line);
}
