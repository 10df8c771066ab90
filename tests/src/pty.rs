//! A program in a real pseudo-terminal, and the screen that a user would see.

use std::io::{Read, Write};
use std::num::NonZero;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize};
use vt100::{Callbacks, MouseProtocolMode, Parser, Screen};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(90);

/// An 80×24 terminal with Unicode and 256 colours, unless the command's environment says otherwise.
pub struct Pty {
    child: Box<dyn Child + Send + Sync>,
    /// Our end of the terminal, until it is closed.
    line: Option<Line>,
    parser: Arc<Mutex<Parser<Clipboard>>>,
    first_modes: String,
}

/// What the program last copied, in Base64.
#[derive(Default)]
struct Clipboard(Option<String>);

impl Callbacks for Clipboard {
    fn copy_to_clipboard(&mut self, _: &mut Screen, _: &[u8], data: &[u8]) {
        self.0 = Some(String::from_utf8_lossy(data).into_owned());
    }
}

struct Line {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    reader: JoinHandle<()>,
    is_closing: Arc<AtomicBool>,
}

impl Pty {
    /// Starts `command`.
    pub fn spawn(command: &Command) -> Self {
        let mut builder = CommandBuilder::new(command.get_program());
        builder.args(command.get_args());
        builder.cwd(command.get_current_dir().expect("the command has a folder"));
        for name in ["LC_ALL", "LC_CTYPE", "NO_COLOR", "COLORTERM"] {
            builder.env_remove(name);
        }
        builder.env("LANG", "C.UTF-8");
        builder.env("TERM", "xterm-256color");
        for (name, value) in command.get_envs() {
            match value {
                Some(value) => builder.env(name, value),
                None => builder.env_remove(name),
            }
        }
        let pair = portable_pty::native_pty_system().openpty(size(80, 24)).unwrap();
        let (master, parser) = (
            pair.master,
            Arc::new(Mutex::new(Parser::new_with_callbacks(
                cells(24),
                cells(80),
                0,
                Clipboard::default(),
            ))),
        );
        let first_modes = modes(&*master);
        let child = pair.slave.spawn_command(builder).unwrap();

        let is_closing = Arc::new(AtomicBool::new(false));
        let mut output = master.try_clone_reader().unwrap();
        let (screen, closing) = (Arc::clone(&parser), Arc::clone(&is_closing));
        let reader = thread::spawn(move || {
            let mut bytes = vec![0; 1 << 16];
            while !closing.load(Ordering::Relaxed)
                && let Ok(count @ 1..) = output.read(&mut bytes)
            {
                screen.lock().unwrap().process(&bytes[..count]);
            }
        });
        let line = Line { keyboard: master.take_writer().unwrap(), master, reader, is_closing };
        Self { child, line: Some(line), parser, first_modes }
    }

    /// Types `keys`. Enter is `\r`.
    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.line.as_mut().unwrap().keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Pastes `text`, marked as terminals mark it.
    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.send(&format!("\x1b[200~{text}\x1b[201~"))
    }

    /// Presses and releases the left button at a column and row, counted from 0.
    pub fn click(&mut self, (column, row): (u16, u16)) -> &mut Self {
        let place = format!("\x1b[<0;{};{}", column + 1, row + 1);
        self.send(&format!("{place}M{place}m"))
    }

    /// Waits for `text`, and clicks its first character.
    #[track_caller]
    pub fn click_on(&mut self, text: &str) -> &mut Self {
        let place = self.find(text);
        self.click(place)
    }

    /// Changes the window's size.
    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.parser.lock().unwrap().screen_mut().set_size(cells(rows), cells(columns));
        self.line.as_ref().unwrap().master.resize(size(columns, rows)).unwrap();
        self
    }

    /// The screen as it is now.
    pub fn screen(&self) -> Screen {
        self.parser.lock().unwrap().screen().clone()
    }

    /// Waits until `read` finds something on the screen.
    #[track_caller]
    pub fn until<T>(&self, what: &str, read: impl Fn(&Screen) -> Option<T>) -> T {
        let found = eventually(|| read(&self.screen()));
        found.unwrap_or_else(|| panic!("no `{what}` in\n{}", self.screen().contents()))
    }

    /// Waits for `text`, and gives its column and row.
    #[track_caller]
    pub fn find(&self, text: &str) -> (u16, u16) {
        self.until(text, |screen| {
            let mut rows = screen.rows(0, screen.size().1.get()).zip(0..);
            rows.find_map(|(line, row)| {
                Some((line[..line.find(text)?].chars().count() as u16, row))
            })
        })
    }

    /// Waits for `text`.
    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        self.find(text);
        self
    }

    /// Waits until the terminal is as a shell expects it.
    #[track_caller]
    pub fn is_restored(&mut self) -> &mut Self {
        self.until("restored terminal", |screen| {
            let is_taken = screen.alternate_screen()
                || screen.hide_cursor()
                || screen.bracketed_paste()
                || screen.mouse_protocol_mode() != MouseProtocolMode::None
                || modes(&*self.line.as_ref().unwrap().master) != self.first_modes;
            (!is_taken).then_some(())
        });
        self
    }

    /// Waits for the program to copy something, and gives it in Base64.
    pub fn clipboard(&self) -> Option<String> {
        eventually(|| self.parser.lock().unwrap().callbacks().0.clone())
    }

    /// The program's process id.
    pub fn id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    /// Sends the program the signal called `name`, such as `TERM`.
    pub fn signal(&mut self, name: &str) -> &mut Self {
        let kill = format!("kill -{name} {}", self.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self
    }

    /// Closes the terminal under the program.
    pub fn hang_up(&mut self) -> &mut Self {
        let line = self.line.take().unwrap();
        line.is_closing.store(true, Ordering::Relaxed);
        // The reader holds the terminal open until it next hears something, so provoke a redraw.
        line.master.resize(size(79, 24)).unwrap();
        line.reader.join().unwrap();
        self
    }

    /// Waits for the program to end.
    #[track_caller]
    pub fn wait(&mut self) -> ExitStatus {
        let status = eventually(|| self.child.try_wait().unwrap());
        status.unwrap_or_else(|| panic!("still running:\n{}", self.screen().contents()))
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}

/// Asks until there is an answer, or patience runs out.
pub fn eventually<T>(mut ask: impl FnMut() -> Option<T>) -> Option<T> {
    let started = Instant::now();
    loop {
        match ask() {
            None if started.elapsed() < PATIENCE => thread::sleep(Duration::from_millis(10)),
            answer => return answer,
        }
    }
}

fn cells(count: u16) -> NonZero<u16> {
    NonZero::new(count).unwrap()
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

/// Echo, line editing and the like.
fn modes(master: &dyn MasterPty) -> String {
    format!(
        "{:?}",
        master.get_termios().map(|it| (it.input_flags, it.output_flags, it.local_flags))
    )
}
