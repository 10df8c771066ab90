//! The web page.
//!
//! Each tab has a WebSocket, and behind it a [`Table`](table::Table) that holds its study. The page
//! sends [`Request`](request::Request)s and draws the [`view`] that comes back. It knows no rule.

pub mod catalog;
mod connection;
pub mod guard;
mod home;
mod opened;
pub mod request;
mod routes;
pub mod saved;
mod table;
mod view;

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::extract::ws::Utf8Bytes;
use clap::value_parser;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use othello_core::Stop;
use othello_formats::database::Database;
use othello_host::config::key;
use othello_host::{Context as _, Host, Result, ensure, machine, warn};
use othello_play::explorer::Archives;
use othello_play::store::Store;
use othello_play::work::Crew;
use serde_json::json;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use self::catalog::Catalog;
use self::guard::Guard;
use self::home::Home;
use crate::{interrupt, output};

/// Enough for one game to keep both its players and its analyst between their turns.
const SPARE_ENGINES: usize = 3;

/// How long a connection may take to send the head of a request.
const REQUEST_TIME: Duration = Duration::from_secs(10);

const EXAMPLES: &str = "\
Examples:
  othello serve                       Play on this machine
  othello serve --game checkers       Open with another game
  othello serve --archive wthor/      Explore these games too
  othello serve --address 0.0.0.0     Let your network play too";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The port to listen on; 0 takes a free one
    #[arg(long, value_name = "N", default_value_t = 8064)]
    port: u16,
    /// The address to listen on. Whoever can reach it can play
    #[arg(long, value_name = "IP", default_value_t = Ipv4Addr::LOCALHOST.into())]
    address: IpAddr,
    /// Also answer to this host name; may be repeated
    #[arg(long, value_name = "NAME", value_parser = guard::host_name)]
    allow_host: Vec<String>,
    /// Explore the games of this file or folder; may be repeated. Only on loopback
    #[arg(long, value_name = "PATH")]
    archive: Vec<PathBuf>,
    /// The most games open at once, one for each tab
    #[arg(long, value_name = "N", default_value_t = 64, value_parser = value_parser!(u16).range(1..=500))]
    max_games: u16,
    /// The most seconds for one search
    #[arg(long, value_name = "SECONDS", default_value_t = 10.0, allow_hyphen_values = true, value_parser = key::<f64>("time"))]
    max_time: f64,
    /// The most searches at once; others wait their turn [default: one for 4 cores, and at least 2]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    max_searches: Option<u16>,
}

/// What all connections share.
struct Site {
    home: Home,
    /// The first message to every tab, which lists the catalog.
    greeting: Utf8Bytes,
    guard: Guard,
    crew: Crew,
    /// A permit for each game that can still be opened.
    vacancies: Semaphore,
    most_games: usize,
}

/// Where a connection comes from, and the server's port.
#[derive(Clone, Copy)]
struct Ends {
    peer: SocketAddr,
    port: u16,
}

impl Args {
    pub fn run(self, host: Host) -> Result<()> {
        let stop = interrupt::stop_on_signal()?;
        let (crew, farewell) = Crew::new(|| ());
        let searches = self.max_searches.map_or((machine::cores() / 4).max(2), usize::from);
        let is_private = self.address.is_loopback() && self.allow_host.is_empty();
        let host = if is_private { host } else { host.public() };
        let most_time = Duration::from_secs_f64(self.max_time);
        let catalog = Catalog::new(&host, most_time)?;
        ensure!(
            is_private || self.archive.is_empty(),
            "--archive is for a server on loopback: visitors see none of your games"
        );
        let (store, configured) = (Store::of_user(), &host.config().tui.archives);
        let archives = match &self.archive[..] {
            _ if !is_private => Archives::default(),
            [] => open(&host, &store, store.archives(configured)),
            more => open(&host, &store, [configured, more].concat()),
        };
        let site = Site {
            greeting: json!({ "catalog": catalog.listing() }).to_string().into(),
            home: Home::new(catalog, is_private, store, archives),
            guard: Guard::new(self.address, self.allow_host),
            crew: crew.sharing(searches, SPARE_ENGINES, most_time),
            vacancies: Semaphore::new(self.max_games.into()),
            most_games: self.max_games.into(),
        };
        let runtime =
            tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
        let address = SocketAddr::new(self.address, self.port);
        let result = runtime.block_on(serve(site, address, stop));
        runtime.shutdown_timeout(Duration::from_secs(1));
        farewell.wait();
        result
    }
}

async fn serve(site: Site, address: SocketAddr, stop: Stop) -> Result<()> {
    let listener = TcpListener::bind(address).await.with_context(|| {
        format!("cannot listen on {address} (--port and --address choose another place)")
    })?;
    let own = listener.local_addr()?;
    announce(own)?;
    let router = routes::router(Arc::new(site));
    while !stop.is_raised() {
        let Ok(accepted) = timeout(Duration::from_millis(100), listener.accept()).await else {
            continue;
        };
        let Ok((stream, peer)) = accepted else {
            // The process may be out of files, until a connection ends.
            sleep(Duration::from_millis(100)).await;
            continue;
        };
        let _ = stream.set_nodelay(true);
        // axum's own loop would wait for the rest of a request for ever.
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(REQUEST_TIME);
        let service = TowerToHyperService::new(
            router.clone().layer(Extension(Ends { peer, port: own.port() })),
        );
        tokio::spawn(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
    }
    Ok(())
}

/// Takes in what version 1 kept, as the terminal does, and begins to read the archives at `paths`.
fn open(host: &Host, store: &Store, paths: Vec<PathBuf>) -> Archives {
    let unread = store.import_v1(host).unwrap_or_else(|cause| vec![cause.to_string()]);
    unread.into_iter().for_each(warn);
    let archives = Archives::new(&paths);
    let explored = host.registry().games().find(|&game| Database::holds(game));
    if let Some(game) = explored.filter(|_| !paths.is_empty()) {
        let (host, archives) = (host.with_game(game), archives.clone());
        std::thread::spawn(move || archives.read(&host).map(drop).map_err(warn));
    }
    archives
}

fn announce(address: SocketAddr) -> Result<()> {
    let url = match address.ip().is_unspecified() {
        true => format!("http://localhost:{}/", address.port()),
        false => format!("http://{address}/"),
    };
    if !address.ip().is_loopback() {
        warn(format_args!("whoever can reach {address} can play: there is no password"));
    }
    let text = format!("Open {url} in a browser. Ctrl-C ends the server.");
    Ok(output::result(json!({ "url": url }), text)?)
}
