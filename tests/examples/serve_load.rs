//! Measures `othello serve` with 50 games open: `serve_load [SECONDS]`.
//!
//! Half the tabs watch two engines, no two of them alike, so that the server is always searching
//! and building engines. In the others, two people play with the scores shown. Every tab makes ten
//! requests a second that need no search, and the page is fetched as often.

use std::process::ExitCode;
use std::thread;
use std::time::{Duration, Instant};

use othello_tests::Sandbox;
use othello_tests::web::{Server, Tab};
use serde_json::{Value, json};

const GAMES: u32 = 50;
const PAUSE: Duration = Duration::from_millis(100);
const LONGEST_ANSWER: Duration = Duration::from_millis(100);

fn main() -> ExitCode {
    let seconds = std::env::args().nth(1).map_or(30, |it| it.parse().expect("whole seconds"));
    let (sandbox, length) = (Sandbox::default(), Duration::from_secs(seconds));
    let server = &Server::start(&sandbox, &[]);
    println!("memory at the start: {}", peak_memory(server));
    // Opening is timed apart, since on loopback it includes asking the system whose tab this is.
    let start = Instant::now();
    let open = |_| {
        let mut tab = server.tab();
        tab.tell(json!({ "type": "blank" }));
        tab
    };
    let tabs: Vec<Tab> = (0..GAMES).map(open).collect();
    let opening = start.elapsed() / GAMES;
    println!("opening a tab: {opening:.1?}");
    let end = Instant::now() + length;
    let mut times = thread::scope(|scope| {
        let tabs: Vec<_> = tabs
            .into_iter()
            .zip(0..)
            .map(|(tab, it)| scope.spawn(move || visit(tab, it, end)))
            .collect();
        let host = format!("Host: {}", server.host);
        let page = scope.spawn(move || repeat(end, |_| drop(server.get("/", &[&host]))));
        for third in 1..=3 {
            thread::sleep(length / 3);
            println!("peak memory after {} s: {}", seconds * third / 3, peak_memory(server));
        }
        tabs.into_iter().chain([page]).flat_map(|it| it.join().unwrap()).collect::<Vec<_>>()
    });
    times.sort();
    let [median, p99, longest] = [50, 99, 100].map(|share| times[(times.len() - 1) * share / 100]);
    println!("{} requests: median {median:.1?}, 99% {p99:.1?}, longest {longest:.1?}", times.len());
    if longest.max(opening) <= LONGEST_ANSWER { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn visit(mut tab: Tab, number: u32, end: Instant) -> Vec<Duration> {
    thread::sleep(PAUSE * number / GAMES);
    let watches = number.is_multiple_of(2);
    let engine = json!({ "engine": "negascout", "time": 0.2 + f64::from(number) / 100.0 });
    let seat = if watches { engine } else { Value::Null };
    repeat(end, |count| {
        let request = match count {
            _ if count == 0 || tab.view["status"]["verdict"].is_string() => {
                json!({ "type": "new", "game": "othello", "seats": [seat, seat] })
            }
            1 => json!({ "type": "scores", "on": !watches }),
            _ if watches || count % 10 == 0 => json!({ "type": "export", "format": "ggf" }),
            _ => json!({ "type": "point", "square": first_choice(&tab) }),
        };
        tab.tell(request);
    })
}

fn first_choice(tab: &Tab) -> &Value {
    &tab.view["board"]["choices"][0]["square"]
}

/// Times `request`, again and again until `end`.
fn repeat(end: Instant, mut request: impl FnMut(usize)) -> Vec<Duration> {
    let mut times = Vec::new();
    while Instant::now() < end {
        let start = Instant::now();
        request(times.len());
        times.push(start.elapsed());
        thread::sleep(PAUSE);
    }
    times
}

fn peak_memory(server: &Server) -> String {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.child.id())).ok();
    let kib = status.and_then(|status| {
        status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<u64>().ok()
    });
    kib.map_or("unknown".to_owned(), |kib| format!("{} MiB", kib >> 10))
}
