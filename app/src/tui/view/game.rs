//! The screen of a game.

use othello_core::Side;
use othello_play::live::squares;
use othello_play::words;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::board::{self, Scene};
use super::canvas::Canvas;
use super::layout::Layout;
use super::theme::{ACCENT, ALARM, FAINT};
use super::{frame, panel};
use crate::tui::event::Notice;
use crate::tui::game::GameScreen;

pub fn draw(
    canvas: &mut Canvas<'_>,
    layout: &Layout,
    screen: &GameScreen,
    notice: Option<&Notice>,
) {
    let position = screen.game.position();
    board::draw(canvas, layout, &scene(screen));
    let mut aside = None;
    if let Some(area) = layout.panel {
        frame::header(canvas, layout, position.game(), screen.game.plan.mode.name());
        panel::draw(canvas, area, screen);
    } else {
        let score = |side| {
            let name = panel::time_left(screen, side).unwrap_or_else(|| side.to_string());
            [canvas.chip(side), format!(" {name} {}  ", position.count(side)).bold()]
        };
        canvas.text(layout.header, Line::from(Side::BOTH.map(score).concat()).centered());
        let warning = screen.logs.as_ref().and_then(|logs| logs.warnings.first());
        aside = screen.game.fault.as_ref().or(warning).cloned();
    }
    let pass = screen.game.passer().map(words::pass);
    let pass = pass.or_else(|| words::ending_note(screen.game.line())).map(Notice::Info);
    frame::notice(canvas, layout, notice.or(aside.map(Notice::Refusal).or(pass).as_ref()));
    prompt(canvas, layout, screen);
    frame::keys(canvas, layout, &[], &screen.offers());
}

fn scene(screen: &GameScreen) -> Scene {
    let last = screen.game.record().plies().filter(|ply| !ply.is_pass()).last();
    let mut scene = Scene::to_move_in(screen.game.line(), &screen.entry);
    scene.hints.retain(|_| screen.shows_hints());
    let flip = last.map(|ply| *ply.position).zip(screen.flip());
    Scene { is_turned: screen.is_turned, flip, ..scene }
}

fn prompt(canvas: &mut Canvas<'_>, layout: &Layout, screen: &GameScreen) {
    let (position, entry) = (screen.game.position(), &screen.entry);
    let side = position.side();
    let state = match screen.game.verdict() {
        Some(verdict) => Span::styled(verdict, ACCENT),
        None if screen.game.fault.is_some() => Span::styled(format!("Move for {side}"), ALARM),
        None if screen.game.awaits_person() => format!("{side} to move").bold(),
        None if screen.game.is_paused => "Paused: press p to go on".bold(),
        None => Span::styled(format!("Waiting for {side}"), FAINT),
    };
    let mut line = vec![state];
    if screen.game.awaits_person() || !entry.typed.is_empty() {
        let advice = match screen.shows_hints() && position.game().grid().numbered {
            _ if screen.hint.is_some() => "looking for a hint".to_owned(),
            _ if screen.game.is_paused => "paused: press p to go on".to_owned(),
            true => squares::moves(position, &entry.path).join("  "),
            false => "click a square, type its name, or use the arrows".to_owned(),
        };
        line.extend(frame::typing(entry, &advice));
    }
    canvas.text(layout.footer[1], line);
}
