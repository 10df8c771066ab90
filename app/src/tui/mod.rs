//! The terminal game.
//!
//! Input and engines send [`Event`]s to one loop. [`App`] holds the state and changes it, and
//! [`view`] draws it and says what lies under the mouse. Neither needs a terminal.

mod app;
mod event;
mod game;
mod menu;
mod paste;
mod plan;
mod shelf;
mod terminal;
#[cfg(test)]
mod tests;
mod view;

use std::io::{self, IsTerminal};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use crossterm::event::{
    Event as Raw, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use othello_core::Line;
use othello_core::text::printable;

use self::app::App;
use self::event::{Event, Input};
use self::game::Crew;
use self::shelf::Shelf;
use self::terminal::Terminal;
use self::view::{Targets, Theme};
use crate::cli::args::EngineArgs;
use crate::context::Context;
use crate::output;

/// What the command line asks of the TUI.
pub struct Launch {
    /// The game to go on from, if one was given.
    pub line: Option<Line>,
    pub engine: EngineArgs,
}

pub fn run(context: Context, launch: Launch) -> Result<()> {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    ensure!(
        io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb,
        "the board needs a full terminal; `othello play --plain` plays line by line"
    );
    let (sender, events) = mpsc::channel();
    terminal::watch(&sender)?;
    let (crew, farewell) = Crew::new(sender.clone());
    let mut app = App::new(context, launch, crew, Shelf::of_user())?;

    let result = catch_unwind(AssertUnwindSafe(|| show(&mut app, sender, &events)));
    for line in app.close() {
        output::notice(printable(&line, usize::MAX));
    }
    farewell.wait();
    result.unwrap_or_else(|panic| Err(anyhow!("panicked: {}", terminal::panic_message(&*panic))))
}

/// Runs the loop. The terminal is restored by the time this returns or unwinds.
fn show(app: &mut App, sender: Sender<Event>, events: &Receiver<Event>) -> Result<()> {
    const LONGEST_BATCH: Duration = Duration::from_millis(30);
    let settings = app.context().config.tui.clone();
    let mut terminal = Terminal::open(settings.mouse)?;
    let variable = |name: &str| std::env::var(name).ok();
    let theme = Theme::detect(&settings, variable, || terminal.has_wide_symbols());
    // The theme has already weighed NO_COLOR against the settings.
    crossterm::style::force_color_output(true);
    terminal::listen(sender);

    let mut targets = Targets::default();
    while !app.wants_to_quit {
        app.tick(Instant::now());
        terminal.draw(|frame| targets = view::draw(frame.buffer_mut(), app, theme))?;

        let first = events.recv_timeout(app.next_tick().unwrap_or(Duration::MAX)).ok();
        let woken = Instant::now();
        for event in first.into_iter().chain(events.try_iter()) {
            app.tick(Instant::now());
            let moves_targets = match &event {
                Event::Terminal(Raw::Mouse(mouse)) => mouse.kind.is_down() && app.session.is_none(),
                event => matches!(event, Event::Terminal(Raw::Resize(..))),
            };
            dispatch(event, app, &mut terminal, &targets)?;
            // The next click is meant for the new layout.
            if moves_targets || app.wants_to_quit || woken.elapsed() > LONGEST_BATCH {
                break;
            }
        }
    }
    Ok(())
}

fn dispatch(event: Event, app: &mut App, terminal: &mut Terminal, targets: &Targets) -> Result<()> {
    match event {
        Event::Engine(thought) => app.hear(thought),
        Event::Suspend => terminal.suspend()?,
        Event::Terminate => app.wants_to_quit = true,
        Event::Terminal(Raw::Key(key)) if key.is_release() => {}
        Event::Terminal(Raw::Key(KeyEvent { code, modifiers: KeyModifiers::CONTROL, .. })) => {
            match code.as_char() {
                Some('c') => app.wants_to_quit = true,
                Some('z') => terminal.suspend()?,
                Some('l') => terminal.refresh()?,
                Some('h') => app.handle(Input::Key(KeyCode::Backspace)),
                Some('j') => app.handle(Input::Key(KeyCode::Enter)),
                _ => {}
            }
        }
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
