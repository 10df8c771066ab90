//! Taking over the terminal, listening to it, and giving it back whatever happens.

use std::io::{self, BufWriter, Stdout};
use std::mem::ManuallyDrop;
use std::panic::{self, AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::{Print, ResetColor};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use othello_core::text::panic_message;
use othello_host::{Result, invalid};
use othello_system::customs::MARKS_PASTES;
use othello_system::signals::{self, Signal};
use ratatui::Frame;
use ratatui::backend::CrosstermBackend;

use super::event::Event;
use super::paste;

/// The terminal in raw mode on its alternate screen, until this is dropped.
pub struct Terminal {
    /// Never dropped: its `Drop` prints, which panics once the terminal is gone.
    screen: ManuallyDrop<ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    has_mouse: bool,
    /// False while the shell has the terminal.
    is_ours: bool,
}

/// Whether a signal has asked the program to end.
static IS_ENDING: AtomicBool = AtomicBool::new(false);

/// Gives `work` the terminal, which is restored by the time this returns. A panic becomes an error.
pub fn with(has_mouse: bool, work: impl FnOnce(&mut Terminal) -> Result<()>) -> Result<()> {
    let result = catch_unwind(AssertUnwindSafe(|| work(&mut Terminal::open(has_mouse)?)));
    drop(panic::take_hook());
    result.unwrap_or_else(|panic| Err(invalid!("panicked: {}", panic_message(&*panic))))
}

impl Terminal {
    fn open(has_mouse: bool) -> io::Result<Self> {
        // One write for each frame, so that none is seen half drawn.
        let out = BufWriter::with_capacity(1 << 18, io::stdout());
        let screen = ManuallyDrop::new(ratatui::Terminal::new(CrosstermBackend::new(out))?);
        // Every panic is caught and then reported where it can be read, so the hook must not print.
        panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
        let mut terminal = Self { screen, has_mouse, is_ours: false };
        terminal.enter()?;
        Ok(terminal)
    }

    pub fn draw(&mut self, paint: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        if self.is_ours { self.screen.draw(paint).map(drop) } else { Ok(()) }
    }

    /// Clears the screen, so that the next frame is drawn whole.
    pub fn refresh(&mut self) -> io::Result<()> {
        let size = self.screen.size()?;
        self.screen.resize(size.into())
    }

    /// Asks the terminal whether it gives discs and lines two columns. It must precede [`listen`].
    pub fn has_wide_symbols(&mut self) -> bool {
        let printed = execute!(io::stdout(), cursor::MoveTo(0, 0), Print("●─▄"));
        let end = printed.and_then(|()| cursor::position());
        let _ = self.refresh();
        !matches!(end, Ok((3, _)))
    }

    /// Asks the terminal to put `text` on its clipboard, which works over ssh too.
    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))
    }

    /// Hands the terminal to the shell until the process is continued.
    pub fn suspend(&mut self) -> io::Result<()> {
        self.leave();
        signals::stop_job();
        // A shell continues a job in order to kill it, and taking the terminal would stop it again.
        // The pause lets that signal arrive.
        thread::sleep(Duration::from_millis(50));
        if IS_ENDING.load(Ordering::Relaxed) { Ok(()) } else { self.enter() }
    }

    fn enter(&mut self) -> io::Result<()> {
        terminal::enable_raw_mode()?;
        self.is_ours = true;
        execute!(io::stdout(), EnterAlternateScreen)?;
        if MARKS_PASTES {
            execute!(io::stdout(), EnableBracketedPaste)?;
        }
        if self.has_mouse {
            execute!(io::stdout(), EnableMouseCapture)?;
        }
        self.refresh()
    }

    /// Tries every step, since the terminal may be half gone.
    fn leave(&mut self) {
        if !std::mem::take(&mut self.is_ours) {
            return;
        }
        let _ = execute!(io::stdout(), DisableMouseCapture);
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(io::stdout(), ResetColor, LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.leave();
    }
}

/// Sends the user's input to `events` from now on.
pub fn listen(events: Sender<Event>) {
    thread::spawn(move || {
        let read = || if MARKS_PASTES { event::read().map(|it| vec![it]) } else { paste::read() };
        while let Ok(heard) = read() {
            let _ = heard.into_iter().try_for_each(|it| events.send(Event::Terminal(it)));
        }
        let _ = events.send(Event::Terminate);
    });
}

/// Sends signals and the loss of the terminal to `events` from now on.
pub fn watch(events: &Sender<Event>) -> io::Result<()> {
    let events = events.clone();
    signals::watch(move |signal| {
        IS_ENDING.fetch_or(matches!(signal, Signal::Terminate), Ordering::Relaxed);
        let _ = events.send(match signal {
            Signal::Suspend => Event::Suspend,
            Signal::Terminate => Event::Terminate,
        });
    })
}
