//! Who is at the other end of a connection on this machine.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(all(unix, any(test, not(target_os = "linux"))))]
mod lsof;
#[cfg(windows)]
mod windows;

use std::net::SocketAddr;

/// Whether the socket at `peer`, which is connected to our `port`, is another user's. On Linux it
/// must be known to be. Other systems hide other users' processes, so there it must be known not to.
pub fn is_strangers(peer: SocketAddr, port: u16) -> bool {
    cfg_select! {
        target_os = "linux" => linux::is_strangers(peer, port),
        windows => !windows::is_own(peer, port),
        _ => !lsof::is_own(peer, port),
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::net::{TcpListener, TcpStream};

    use super::*;

    /// `is_own` must know each connection that this process makes, and no other.
    fn knows_connections(is_own: impl Fn(SocketAddr, u16) -> bool, fails_closed: bool) {
        // Not every machine has IPv6, and Wine knows the process of no such socket.
        let listeners = [TcpListener::bind("127.0.0.1:0").unwrap()].into_iter();
        for listener in listeners.chain(TcpListener::bind("[::1]:0").ok().filter(|_| cfg!(unix))) {
            let server = listener.local_addr().unwrap();
            let mut client = TcpStream::connect(server).unwrap();
            // Wine knows a socket's process only once that has used it.
            client.write_all(b"GET").unwrap();
            let (_accepted, peer) = listener.accept().unwrap();
            assert!(is_own(peer, server.port()), "{peer}");
            if fails_closed {
                assert!(!is_own(peer, server.port() ^ 1));
                // Our own end of the connection does not vouch for the other.
                drop(client);
                assert!(!is_own(peer, server.port()));
            }
        }
    }

    #[test]
    fn our_own_connection_is_no_stranger_s() {
        knows_connections(|peer, port| !is_strangers(peer, port), !cfg!(target_os = "linux"));
    }

    #[cfg(target_os = "linux")]
    #[test]
    #[ignore = "it needs lsof"]
    fn lsof_finds_our_own_connection() {
        knows_connections(lsof::is_own, true);
    }
}
