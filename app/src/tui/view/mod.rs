//! Drawing the state. Nothing here changes it.

mod board;
mod canvas;
mod disc;
mod drill;
mod editor;
mod frame;
mod game;
mod help;
mod layout;
mod menu;
mod panel;
mod scores;
mod study;
mod theme;

use ratatui::buffer::Buffer;
use ratatui::style::Style;

use self::canvas::Canvas;
pub use self::canvas::Targets;
use self::layout::{Layout, Look, SMALLEST};

#[cfg(test)]
pub use self::theme::Colors;
pub use self::theme::Theme;
use super::app::{App, Screen};

/// Draws the whole screen, and says what lies where.
pub fn draw(buffer: &mut Buffer, app: &App, theme: Theme) -> Targets {
    let theme = theme.named(app.menu.settings.theme);
    let mut window = buffer.area;
    let mut canvas = Canvas { buffer, theme, targets: Targets::default() };
    if window.width < SMALLEST.width || window.height < SMALLEST.height {
        let text = format!("Too small: the window needs {}x{}", SMALLEST.width, SMALLEST.height);
        canvas.paragraph(&mut window, &text, Style::new());
        canvas.targets.is_too_small = true;
    } else {
        let look = match () {
            () if app.wants_symbols => Look::Symbols,
            () if theme.can_draw() => Look::Drawn,
            () => Look::Typed,
        };
        let notice = app.notice.as_ref();
        if let Some(screen) = app.screen() {
            let (canvas, layout) = (&mut canvas, &Layout::new(window, app.host().game(), look));
            match screen {
                Screen::Play(screen) => game::draw(canvas, layout, screen, notice),
                Screen::Study(study) => study::draw(canvas, layout, study, notice),
                Screen::Drill(drill) => drill::draw(canvas, layout, drill, notice),
                Screen::Editor(editor) => editor::draw(canvas, layout, editor, notice),
            }
        } else {
            let game = app.menu.preview().map_or(app.host().game(), |position| position.game());
            menu::draw(&mut canvas, &Layout::new(window, game, look), &app.menu, notice);
        }
        if app.shows_help {
            help::draw(&mut canvas, app);
        }
    }
    theme.reduce(canvas.buffer, app.menu.settings.theme);
    canvas.targets
}
