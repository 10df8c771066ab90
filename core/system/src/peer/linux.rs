//! The owner of a connection, from the kernel's tables of sockets.

use std::net::{IpAddr, SocketAddr};

/// The superuser can read our files anyway, and so is no stranger.
pub fn is_strangers(peer: SocketAddr, port: u16) -> bool {
    let own = rustix::process::geteuid().as_raw();
    let tables = ["/proc/net/tcp", "/proc/net/tcp6"].into_iter();
    let mut tables = tables.filter_map(|path| std::fs::read_to_string(path).ok());
    tables.any(|table| owners(&table, peer, port).any(|user| ![0, own].contains(&user)))
}

/// The users that such a `table` of sockets gives for the connection.
fn owners(table: &str, peer: SocketAddr, port: u16) -> impl Iterator<Item = u32> {
    const ESTABLISHED: &str = "01";
    table.lines().filter_map(move |row| {
        let [_, local, remote, state, _, _, _, user, ..] =
            row.split_whitespace().collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let is_it = address(local)? == (peer.ip().to_canonical(), peer.port())
            && address(remote)?.1 == port;
        // A socket that has been closed is listed as the superuser's, whoever sent through it.
        let user = if state == ESTABLISHED { user.parse().ok()? } else { u32::MAX };
        is_it.then_some(user)
    })
}

/// An address is in hexadecimal words of this machine's byte order.
fn address(text: &str) -> Option<(IpAddr, u16)> {
    let (ip, port) = text.split_once(':')?;
    let word = |at| Some(u32::from_str_radix(ip.get(at..at + 8)?, 16).ok()?.to_ne_bytes());
    let bytes = (0..ip.len()).step_by(8).map(word).collect::<Option<Vec<_>>>()?.concat();
    let ip = match <[u8; 4]>::try_from(bytes) {
        Ok(four) => IpAddr::from(four),
        Err(bytes) => IpAddr::from(<[u8; 16]>::try_from(bytes).ok()?),
    };
    Some((ip.to_canonical(), u16::from_str_radix(port, 16).ok()?))
}

#[cfg(all(test, target_endian = "little"))]
mod tests {
    use super::*;

    #[test]
    fn a_connection_s_owner_is_that_of_the_peer_s_end_in_either_family() {
        let table = "sl local_address rem_address st tx_queue rx_queue tr tm->when retrnsmt uid\n\
            0: 0100007F:1F80 0100007F:C000 01 0:0 0:0 0 1000 0 7\n\
            1: 0100007F:C000 0100007F:1F80 01 0:0 0:0 0 1001 0 8\n\
            2: 0000000000000000FFFF00000100007F:C001 0000000000000000FFFF00000100007F:1F80 01 0:0 0:0 0 1002 0 9\n\
            3: 00000000000000000000000001000000:C000 00000000000000000000000001000000:1F80 01 0:0 0:0 0 1003 0 9";
        let found =
            |peer: &str, port| owners(table, peer.parse().unwrap(), port).collect::<Vec<_>>();
        assert_eq!(found("127.0.0.1:49152", 8064), [1001]);
        assert_eq!(found("127.0.0.1:49153", 8064), [1002]);
        assert_eq!(found("[::1]:49152", 8064), [1003]);
        assert_eq!(found("127.0.0.1:49152", 80), [0; 0]);
    }
}
