//! The screen on which a position is set up.

use ratatui::style::{Style, Stylize};

use super::board::{self, Scene};
use super::canvas::{Canvas, take_rows};
use super::layout::Layout;
use super::theme::FAINT;
use super::{frame, panel};
use crate::tui::editor::EditorScreen;
use crate::tui::event::{Command, Notice};

const ADVICE: &str = "A click or Space steps a square through what it can hold.\n\n\
                      Or type the board square by square: b for Black, w for White, . for empty.";

pub fn draw(
    canvas: &mut Canvas<'_>,
    layout: &Layout,
    screen: &EditorScreen,
    notice: Option<&Notice>,
) {
    let position = &screen.editor.position;
    board::draw(canvas, layout, &Scene { cursor: screen.entry.cursor, ..Scene::of(*position) });
    frame::header(canvas, layout, position.game(), "Set up a position");
    if let Some(mut area) = layout.panel {
        panel::players(canvas, &mut area, position, ["", ""]);
        take_rows(&mut area, 1);
        canvas.paragraph(&mut area, ADVICE, Style::new());
        take_rows(&mut area, 1);
        canvas.paragraph(&mut area, &position.to_string(), FAINT);
    }
    frame::notice(canvas, layout, notice);
    canvas.text(layout.footer[1], format!("{} to move", position.side()).bold());
    let commands = [Command::Accept, Command::Mover, Command::Clear, Command::Undo, Command::Help];
    frame::keys(canvas, layout, &[["Esc", "cancel"]], &commands);
}
