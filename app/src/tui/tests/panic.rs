//! A panic on the UI thread, in a real terminal. The test runs itself there to have it.

use std::process::Command;

use othello_tests::pty::Pty;

use crate::tui::terminal;

const INSIDE: &str = "OTHELLO_TEST_IN_TERMINAL";

#[test]
fn a_panic_is_told_after_the_terminal_is_restored() {
    if std::env::var_os(INSIDE).is_some() {
        let result = terminal::with(true, |terminal| {
            terminal.draw(|frame| frame.render_widget("taken", frame.area()))?;
            crossterm::event::read()?;
            panic!("oops")
        });
        return println!("{}", result.unwrap_err());
    }
    let mut test = Command::new(std::env::current_exe().unwrap());
    test.args(["a_panic_is_told", "--nocapture"]).env(INSIDE, "1").current_dir(".");
    let mut pty = Pty::spawn(&test);
    assert!(pty.shows("taken").screen().alternate_screen());
    assert!(pty.send("x").wait().success());
    pty.is_restored().shows("panicked: oops");
}
