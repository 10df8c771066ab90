//! Drawing the state. Nothing here changes it.

mod board;
mod canvas;
mod digits;
mod disc;
mod drill;
mod editor;
mod frame;
mod game;
mod help;
mod layout;
mod list;
mod menu;
mod overview;
mod panel;
mod scores;
mod study;
mod table;
mod theme;

use othello_core::Line;
use ratatui::buffer::Buffer;
use ratatui::style::Style;

use self::canvas::Canvas;
pub use self::canvas::Targets;
use self::layout::{Layout, Look, SMALLEST};

#[cfg(test)]
pub use self::theme::Colors;
pub use self::theme::Theme;
use super::app::{App, Screen};
use super::menu::label;

/// Draws the whole screen, and says what lies where.
pub fn draw(buffer: &mut Buffer, app: &App, theme: Theme) -> Targets {
    let theme = theme.named(app.menu.settings.theme);
    let mut window = buffer.area;
    let (game, settings) = (app.host().game(), &app.menu.settings);
    let (shows_stable, shows_numbers) = (settings.shows_stable, settings.shows_numbers);
    let targets = Targets::default();
    let mut canvas = Canvas { buffer, theme, game, shows_stable, shows_numbers, targets };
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
            let wide = |line: Option<&Line>| Layout::wide(window, line.map(Line::game), look);
            let layout = &match screen {
                Screen::List(screen) => wide(screen.preview.as_ref()),
                Screen::Overview(screen) => wide(screen.line()),
                _ => Layout::new(window, game, look),
            };
            let canvas = &mut canvas;
            match screen {
                Screen::Play(screen) => game::draw(canvas, layout, screen, notice),
                Screen::Study(screen) => {
                    study::draw(canvas, layout, screen, app.can_go_back(), notice)
                }
                Screen::Drill(screen) => drill::draw(canvas, layout, screen, notice),
                Screen::Editor(screen) => editor::draw(canvas, layout, screen, notice),
                Screen::List(screen) => list::draw(canvas, layout, screen, notice),
                Screen::Overview(screen) => overview::draw(canvas, layout, screen, notice),
            }
            if let Some(editor) = &app.prompt {
                if editor.text.len() + 12 > layout.footer[1].width.into() {
                    frame::long_text(canvas, layout, editor);
                }
                frame::edit(canvas, layout, &label(settings, &editor.field), editor);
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
