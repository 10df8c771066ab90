//! Measures how soon the study room answers: `study_speed WTHOR_FOLDER`.
//!
//! It times filters on the whole archive through the server, and then keys and clicks in a real
//! terminal while an engine thinks on every core.

#[cfg(unix)]
fn main() {
    let archive = std::env::args().nth(1).expect("the folder of WTHOR's files");
    unix::filters(&std::path::absolute(archive).unwrap());
    unix::terminal();
}

#[cfg(not(unix))]
fn main() {}

#[cfg(unix)]
mod unix {
    use std::path::Path;
    use std::time::{Duration, Instant};

    use othello_tests::Sandbox;
    use othello_tests::pty::Pty;
    use othello_tests::web::Server;
    use serde_json::json;

    const ROUNDS: usize = 20;

    pub fn filters(archive: &Path) {
        let sandbox = Sandbox::default();
        let server = Server::start(&sandbox, &["--archive", archive.to_str().unwrap()]);
        let mut tab = server.tab();
        tab.tell(json!({ "type": "tab", "tab": "games" }));
        tab.until(|view| view["explorer"]["games"].is_string());
        let filters = [
            json!({ "type": "filter", "by": "tastet" }),
            json!({ "type": "filter", "by": "a" }),
            json!({ "type": "filter", "by": "takanashi", "side": "white", "years": "2010-2020" }),
            json!({ "type": "filter", "event": "open", "years": "1990-" }),
            json!({ "type": "filter" }),
        ];
        let filter = |round: usize| {
            tab.tell(filters[round % filters.len()].clone());
            assert!(tab.view["explorer"]["branches"][0].is_object());
        };
        report("a filter, with the explorer's table", ROUNDS * filters.len(), filter);
    }

    pub fn terminal() {
        let sandbox = Sandbox::default();
        let mut pty = Pty::spawn(&sandbox.command(&["--time", "600", "--no-book"]));
        pty.shows("q quit").send("21f5\r").shows("White is thinking");
        let help = pty.find("help");
        report("a key or a click in the terminal", ROUNDS * 10, |round| {
            match round % 4 {
                0 => pty.send("?").shows("this help"),
                2 => pty.click(help).shows("this help"),
                _ => pty.send(" "),
            };
            let is_open = round % 2 == 0;
            pty.until("help", |it| (it.contents().contains("this help") == is_open).then_some(()));
        });
    }

    fn report(what: &str, rounds: usize, mut work: impl FnMut(usize)) {
        let time = |round| {
            let start = Instant::now();
            work(round);
            start.elapsed()
        };
        let mut times: Vec<Duration> = (0..rounds).map(time).collect();
        times.sort();
        println!("{what}: median {:.1?}, longest {:.1?}", times[rounds / 2], times[rounds - 1]);
    }
}
