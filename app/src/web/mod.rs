//! The web page.
//!
//! Each tab has a WebSocket, and behind it a [`Table`](table::Table) that holds its game. The page
//! sends [`Request`](request::Request)s and draws the [`view`] that comes back. It knows no rule.

pub mod catalog;
mod connection;
pub mod guard;
mod opened;
pub mod request;
mod routes;
pub mod saved;
mod table;
mod view;

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::Utf8Bytes;
use axum::serve::ListenerExt;
use clap::value_parser;
use othello_core::Stop;
use othello_host::config::key;
use othello_host::{Context as _, Host, Result, machine, warn};
use othello_play::work::Crew;
use serde_json::json;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;

use self::catalog::Catalog;
use self::guard::Guard;
use crate::{interrupt, output};

/// Enough for one game to keep both its players and its analyst between their turns.
const SPARE_ENGINES: usize = 3;

const EXAMPLES: &str = "\
Examples:
  othello serve                       Play on this machine
  othello serve --game checkers       Open with another game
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
    catalog: Catalog,
    /// The first message to every tab, which lists the catalog.
    greeting: Utf8Bytes,
    guard: Guard,
    crew: Crew,
    /// A permit for each game that can still be opened.
    vacancies: Semaphore,
    most_games: usize,
}

impl Args {
    pub fn run(self, host: Host) -> Result<()> {
        let stop = interrupt::stop_on_signal()?;
        let (crew, farewell) = Crew::new(|| ());
        let searches = self.max_searches.map_or((machine::cores() / 4).max(2), usize::from);
        let is_private = self.address.is_loopback() && self.allow_host.is_empty();
        let host = if is_private { host } else { host.public() };
        let catalog = Catalog::new(&host, Duration::from_secs_f64(self.max_time))?;
        let site = Site {
            greeting: json!({ "catalog": catalog.listing() }).to_string().into(),
            catalog,
            guard: Guard::new(self.address, self.allow_host),
            crew: crew.sharing(searches, SPARE_ENGINES),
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
    announce(listener.local_addr()?)?;
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    let stopped = async {
        while !stop.is_raised() {
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
    };
    tokio::select! {
        result = axum::serve(listener, routes::router(Arc::new(site))) => Ok(result?),
        () = stopped => Ok(()),
    }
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
