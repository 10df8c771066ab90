//! One WebSocket connection. It answers the server's pings whenever it is read.

use std::io::ErrorKind;
use std::net::{TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

use othello_core::text::printable;
use othello_core::{Game, Stop};
use othello_host::{Context as _, Error, Result, bail, ensure, invalid};
use tungstenite::http::Uri;
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::protocol::{CloseFrame, WebSocketConfig};
use tungstenite::{Error as SocketError, HandshakeError, Message as Frame, WebSocket};

use super::message::{GREETING, Message};
use crate::output;

const LARGEST_MESSAGE: usize = 1 << 20;
/// The most malformed messages to warn of on one connection.
const MOST_WARNINGS: usize = 20;
/// For connecting, and for each write.
const TIMEOUT: Duration = Duration::from_secs(10);
/// How often a wait looks at its stop flag.
pub const POLL: Duration = Duration::from_millis(10);
/// A server that is silent for this long is pinged, and after as long again given up.
const SILENCE: Duration = Duration::from_secs(20);

/// Reads a `ws://` URL, whose scheme may be left out.
pub fn parse_url(text: &str) -> Result<Uri> {
    const EXPECTED: &str = "expected a URL such as ws://localhost:8765";
    let (scheme, rest) = text.trim().split_once("://").unwrap_or(("ws", text.trim()));
    ensure!(!scheme.eq_ignore_ascii_case("wss"), "TLS is not supported: {EXPECTED}");
    let url = format!("ws://{rest}").parse::<Uri>().ok().filter(|url| {
        let ends_in_host = |it: &_| url.host().is_some_and(|host| str::ends_with(it, host));
        let has_port =
            url.port().is_some() || url.authority().is_some_and(|it| ends_in_host(it.as_str()));
        scheme.eq_ignore_ascii_case("ws") && has_port && url.host() != Some("")
    });
    url.context(EXPECTED)
}

pub struct Link {
    socket: WebSocket<TcpStream>,
    game: Game,
    silence: Duration,
    last_heard: Instant,
    has_pinged: bool,
    warnings: usize,
}

impl Link {
    /// Connects, and asks for a seat.
    pub fn open(url: &Uri, game: Game) -> Result<Self> {
        let stream = connect(url)?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(TIMEOUT))?;
        stream.set_write_timeout(Some(TIMEOUT))?;
        let limit = Some(LARGEST_MESSAGE);
        let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
        let (socket, _) = tungstenite::client::client_with_config(url, stream, Some(config))
            .map_err(|fault| match fault {
                HandshakeError::Interrupted(_) => invalid!("the server does not answer"),
                HandshakeError::Failure(cause) => invalid!("no WebSocket was opened: {cause}"),
            })?;
        socket.get_ref().set_read_timeout(Some(POLL))?;
        let (last_heard, silence) = (Instant::now(), SILENCE);
        let mut link = Self { socket, game, silence, last_heard, has_pinged: false, warnings: 0 };
        link.send(GREETING)?;
        Ok(link)
    }

    pub fn send(&mut self, text: &str) -> Result<()> {
        tracing::trace!(text, "sending");
        self.socket.send(Frame::text(text)).map_err(Error::invalid)
    }

    /// The next sound message, unless `stop` is raised first. It fails if the connection is lost.
    pub fn receive(&mut self, stop: &Stop) -> Result<Option<Message>> {
        while !stop.is_raised() {
            let message = match self.read()? {
                Some(Frame::Text(text)) => Message::parse(self.game, &text),
                Some(Frame::Binary(_)) => Err(invalid!("it is not text")),
                Some(Frame::Close(frame)) => {
                    let reason = frame.filter(|it| !it.reason.is_empty());
                    let reason = reason.map(|it| format!(": {}", it.reason)).unwrap_or_default();
                    bail!("the server closed the connection{reason}")
                }
                _ => continue,
            };
            match message {
                Ok(message) => return Ok(Some(message)),
                Err(cause) => self.warn(&cause),
            }
        }
        Ok(None)
    }

    /// The next frame, if one comes within [`POLL`].
    fn read(&mut self) -> Result<Option<Frame>> {
        use ErrorKind::{Interrupted, TimedOut, WouldBlock};
        match self.socket.read() {
            Ok(frame) => {
                tracing::trace!(?frame, "received");
                (self.last_heard, self.has_pinged) = (Instant::now(), false);
                return Ok(Some(frame));
            }
            Err(SocketError::Io(cause))
                if matches!(cause.kind(), WouldBlock | TimedOut | Interrupted) => {}
            Err(cause) => bail!("{cause}"),
        }
        if self.last_heard.elapsed() > self.silence {
            ensure!(!self.has_pinged, "the server has stopped answering");
            self.socket.send(Frame::Ping(Default::default())).map_err(Error::invalid)?;
            (self.last_heard, self.has_pinged) = (Instant::now(), true);
        }
        Ok(None)
    }

    fn warn(&mut self, cause: &Error) {
        self.warnings += 1;
        if self.warnings <= MOST_WARNINGS {
            let cause = printable(&cause.to_string(), 200);
            output::notice(format_args!("warning: a message was ignored: {cause}"));
        }
    }
}

impl Drop for Link {
    /// Frees the seat at once.
    fn drop(&mut self) {
        let _ = self.socket.close(Some(CloseFrame { code: CloseCode::Normal, reason: "".into() }));
    }
}

/// Tries each address of the host, since `localhost` has two and a server often takes only one.
fn connect(url: &Uri) -> Result<TcpStream> {
    let host = url.host().unwrap_or_default().trim_matches(['[', ']']);
    let mut result = Err(invalid!("{host} has no address"));
    for address in (host, url.port_u16().unwrap_or(80)).to_socket_addrs()? {
        result = result.or_else(|_| Ok(TcpStream::connect_timeout(&address, TIMEOUT)?));
    }
    result
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;

    use othello_board::Othello;

    use super::*;

    #[test]
    fn urls_are_read_as_people_type_them() {
        for text in ["ws://localhost:8765", " WS://localhost:8765/ ", "localhost:8765"] {
            assert_eq!(parse_url(text).unwrap().to_string(), "ws://localhost:8765/");
        }
        assert_eq!(parse_url("ws://[::1]/game?a=1").unwrap().host(), Some("[::1]"));
        for text in ["", "ws://", "ws://:1", "http://a", "wss://a", "a:99999", "a:port", "a b"] {
            assert!(parse_url(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_silent_server_is_pinged_and_then_given_up() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = parse_url(&listener.local_addr().unwrap().to_string()).unwrap();
        let server =
            std::thread::spawn(move || tungstenite::accept(listener.accept().unwrap().0).ok());
        let mut link = Link::open(&url, Game::of::<Othello>()).unwrap();
        let mut server = server.join().unwrap().unwrap();
        link.silence = POLL;
        let error = link.receive(&Stop::default()).unwrap_err();
        assert_eq!(error.to_string(), "the server has stopped answering");
        assert_eq!(server.read().unwrap(), Frame::text(GREETING));
        assert!(server.read().unwrap().is_ping());
    }
}
