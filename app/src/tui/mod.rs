//! The terminal game.
//!
//! Input and other threads send [`Event`]s to one loop. [`App`] holds the state and changes it, and
//! [`view`] draws it and says what lies under the mouse. Neither needs a terminal.

mod app;
mod drill;
mod editor;
mod entry;
mod event;
mod game;
mod list;
mod menu;
mod overview;
mod paste;
mod study;
mod terminal;
#[cfg(test)]
mod tests;
mod view;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use crossterm::event::{
    Event as Raw, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use othello_core::Line;
use othello_formats::filter::Filter;
use othello_host::{Host, Result, ensure};
use othello_play::live::import::Imported;
use othello_play::store::Store;
use othello_play::work::{Crew, Farewell};

use self::app::{App, Screen};
use self::event::{Event, Input};
use self::terminal::Terminal;
use self::view::{Targets, Theme};
use crate::args::EngineArgs;
use crate::output;

/// What the command line asks of the TUI.
pub enum Purpose {
    Menu,
    /// To go on with this game.
    Play {
        line: Line,
        is_imposed: bool,
    },
    /// To study one of `games`, with these `archives` and this `filter` for the explorer.
    Study {
        games: Imported,
        archives: Vec<PathBuf>,
        filter: Filter,
    },
}

pub fn run(host: Host, purpose: Purpose, engine: EngineArgs) -> Result<()> {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    ensure!(
        io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb,
        "the board needs a full terminal; `othello play --plain` plays line by line"
    );
    let (sender, events) = mpsc::channel();
    terminal::watch(&sender)?;
    let (crew, farewell) = crew(sender.clone());
    let mut app = App::new(host, purpose, engine, &crew, Store::of_user())?;

    let has_mouse = app.host().config().tui.mouse;
    let result = terminal::with(has_mouse, |terminal| show(&mut app, terminal, sender, &events));
    let (lines, saved) = app.farewell();
    for line in lines {
        output::notice(line);
    }
    drop((app, crew));
    farewell.wait();
    saved.and(result)
}

/// A crew whose news comes to the loop as `events`.
fn crew(events: Sender<Event>) -> (Crew, Farewell) {
    Crew::new(move || drop(events.send(Event::News)))
}

fn show(
    app: &mut App,
    terminal: &mut Terminal,
    sender: Sender<Event>,
    events: &Receiver<Event>,
) -> Result<()> {
    const LONGEST_BATCH: Duration = Duration::from_millis(30);
    let settings = app.host().config().tui.clone();
    let theme =
        Theme::detect(&settings, output::locale().as_deref(), || terminal.has_wide_symbols());
    // The theme has already weighed NO_COLOR against the settings.
    crossterm::style::force_color_output(true);
    terminal::listen(sender);

    let mut targets = Targets::default();
    while !app.wants_to_quit {
        app.tick(Instant::now());
        app.clipboard.take().map_or(Ok(()), |text| terminal.copy(&text))?;
        terminal.draw(|frame| targets = view::draw(frame.buffer_mut(), app, theme))?;

        let first = events.recv_timeout(app.next_tick().unwrap_or(Duration::MAX)).ok();
        let woken = Instant::now();
        for event in first.into_iter().chain(events.try_iter()) {
            app.tick(Instant::now());
            let moves_targets = match &event {
                Event::Terminal(Raw::Mouse(mouse)) => {
                    mouse.kind.is_down() && !matches!(app.screen(), Some(Screen::Play(_)))
                }
                event => matches!(event, Event::Terminal(Raw::Resize(..))),
            };
            dispatch(event, app, terminal, &targets)?;
            // The next click is meant for the new layout.
            if moves_targets || app.wants_to_quit || woken.elapsed() > LONGEST_BATCH {
                break;
            }
        }
    }
    Ok(())
}

/// A process that is stopped in the middle of a change would lock the store for other terminals.
fn suspend(app: &mut App, terminal: &mut Terminal) -> io::Result<()> {
    app.flush();
    terminal.suspend()
}

fn dispatch(event: Event, app: &mut App, terminal: &mut Terminal, targets: &Targets) -> Result<()> {
    match event {
        Event::News => app.hear(),
        Event::Suspend => suspend(app, terminal)?,
        Event::Terminate => app.wants_to_quit = true,
        Event::Terminal(Raw::Key(key)) if key.is_release() => {}
        Event::Terminal(Raw::Key(KeyEvent { code, modifiers: KeyModifiers::CONTROL, .. })) => {
            match code.as_char() {
                Some('c') => app.wants_to_quit = true,
                Some('z') => suspend(app, terminal)?,
                Some('l') => terminal.refresh()?,
                Some('h') => app.handle(Input::Key(KeyCode::Backspace)),
                Some('j') => app.handle(Input::Key(KeyCode::Enter)),
                _ => {}
            }
        }
        // Behind the notice of a small window, a key could do harm unseen.
        Event::Terminal(Raw::Key(key)) if targets.is_too_small && !key.code.is_char('q') => {}
        Event::Terminal(Raw::Paste(_)) if targets.is_too_small => {}
        Event::Terminal(Raw::Key(key)) => app.handle(Input::Key(key.code)),
        Event::Terminal(Raw::Paste(text)) => app.handle(Input::Paste(text)),
        Event::Terminal(Raw::Mouse(MouseEvent { kind, column, row, .. })) => {
            let target = targets.at(column, row);
            match kind {
                MouseEventKind::Down(MouseButton::Left) => app.handle(Input::Click(target)),
                MouseEventKind::Moved => app.handle(Input::Hover(target)),
                MouseEventKind::ScrollUp => app.handle(Input::Key(KeyCode::PageUp)),
                MouseEventKind::ScrollDown => app.handle(Input::Key(KeyCode::PageDown)),
                _ => {}
            }
        }
        // Shrinking and growing back can spoil the screen, although the size ends up the same.
        Event::Terminal(Raw::Resize(..)) => terminal.refresh()?,
        Event::Terminal(_) => {}
    }
    Ok(())
}
