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
    let position = session.game.position();
    board::draw(canvas, layout, &scene(session));
    let mut aside = None;
    if let Some(area) = layout.panel {
        frame::header(canvas, layout, position.game(), session.game.plan.mode.name());
        panel::draw(canvas, area, session);
    } else {
        let score = |side| {
            let name = panel::time_left(session, side).unwrap_or_else(|| side.to_string());
            [canvas.chip(side), format!(" {name} {}  ", position.count(side)).bold()]
        };
        canvas.text(layout.header, Line::from(Side::BOTH.map(score).concat()).centered());
        let warning = session.logs.as_ref().and_then(|logs| logs.warnings.first());
        aside = session.game.fault.as_ref().or(warning).cloned();
    }
    let pass = session.game.record.plies().last().filter(|ply| ply.is_pass());
    let pass =
        pass.map(|ply| Notice::Info(format!("{} has no move and passes", ply.position.side())));
    frame::notice(canvas, layout, notice.or(aside.map(Notice::Refusal).or(pass).as_ref()));
    prompt(canvas, layout, session);
    frame::keys(canvas, layout, &[], &session.offers());
}

fn scene(session: &Session) -> Scene {
    let last = session.game.record.plies().filter(|ply| !ply.is_pass()).last();
    let mut scene = Scene::to_move_in(session.game.record.line(), &session.entry);
    scene.hints.retain(|_| session.shows_hints());
    let flip = last.map(|ply| *ply.position).zip(session.flip());
    Scene { is_turned: session.is_turned, flip, ..scene }
}

fn prompt(canvas: &mut Canvas<'_>, layout: &Layout, session: &Session) {
    let (position, entry) = (session.game.position(), &session.entry);
    let side = position.side();
    let state = match session.game.verdict() {
        Some(verdict) => Span::styled(verdict, ACCENT),
        None if session.game.fault.is_some() => Span::styled(format!("Move for {side}"), ALARM),
        None if session.game.awaits_person() => format!("{side} to move").bold(),
        None if session.game.is_paused => "Paused: press p to go on".bold(),
        None => Span::styled(format!("Waiting for {side}"), FAINT),
    };
    let mut line = vec![state];
    if session.game.awaits_person() || !entry.typed.is_empty() {
        let advice = match session.shows_hints() && position.game().grid().numbered {
            _ if session.hint.is_some() => "looking for a hint".to_owned(),
            _ if session.game.is_paused => "paused: press p to go on".to_owned(),
            true => entry.moves(position).join("  "),
            false => "click a square, type its name, or use the arrows".to_owned(),
        };
        line.extend(frame::typing(entry, &advice));
    }
    canvas.text(layout.footer[1], line);
}
