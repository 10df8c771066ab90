//! Keeping other sites' pages out.
//!
//! A browser lets any page open a WebSocket to any server, so the `Origin` must be this one. And a
//! site can point its own name at this machine, so the `Host` must be a name that we know.

use std::net::IpAddr;

use axum::http::uri::Authority;
use axum::http::{HeaderMap, header};
use othello_host::{Result, ensure};

pub struct Guard {
    is_loopback: bool,
    names: Vec<String>,
}

impl Guard {
    /// The guard of a server on `address` that also answers to `names`.
    pub fn new(address: IpAddr, names: Vec<String>) -> Self {
        Self { is_loopback: address.is_loopback(), names }
    }

    /// Says why a request with these headers is refused, if it is.
    pub fn check(&self, headers: &HeaderMap) -> Result<(), &'static str> {
        let host = headers.get(header::HOST).and_then(|it| it.to_str().ok()).unwrap_or_default();
        if !host.parse::<Authority>().is_ok_and(|it| !host.contains('@') && self.knows(it.host())) {
            return Err("This server does not answer to that host name. --allow-host adds one.");
        }
        let is_own = |origin: &[u8]| {
            let rest = origin.strip_prefix(b"http://").or(origin.strip_prefix(b"https://"));
            rest.is_some_and(|rest| rest.eq_ignore_ascii_case(host.as_bytes()))
        };
        match headers.get_all(header::ORIGIN).iter().all(|origin| is_own(origin.as_bytes())) {
            true => Ok(()),
            false => Err("This server takes no requests from other sites' pages."),
        }
    }

    /// No site can make a bare address its own, so those need no list.
    fn knows(&self, host: &str) -> bool {
        let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
        address.is_ok_and(|address| address.is_loopback() || !self.is_loopback)
            || host.eq_ignore_ascii_case("localhost")
            || self.names.iter().any(|name| name.eq_ignore_ascii_case(host))
    }
}

/// Reads the value of `--allow-host`.
pub fn host_name(text: &str) -> Result<String> {
    let is_name = text.parse::<Authority>().is_ok_and(|it| it.host() == text);
    ensure!(is_name && !text.contains('*'), "expected one name, with no scheme and no port");
    Ok(text.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admits(address: &str, host: &str, origin: Option<&str>) -> bool {
        let mut headers = HeaderMap::new();
        headers.insert(header::HOST, host.parse().unwrap());
        headers.extend(origin.map(|origin| (header::ORIGIN, origin.parse().unwrap())));
        Guard::new(address.parse().unwrap(), vec!["den.test".to_owned()]).check(&headers).is_ok()
    }

    #[test]
    fn only_known_hosts_are_answered() {
        for host in ["localhost:8064", "LOCALHOST", "127.0.0.1:9", "[::1]:8064", "Den.test:80"] {
            assert!(admits("127.0.0.1", host, None), "{host}");
        }
        for host in ["", "other.test", "localhost.other.test", "a@localhost", "192.0.2.1"] {
            assert!(!admits("127.0.0.1", host, None), "{host}");
        }
        assert!(admits("0.0.0.0", "192.0.2.1:8064", None));
        assert!(!admits("0.0.0.0", "other.test", None));
    }

    #[test]
    fn only_the_pages_own_origin_is_admitted() {
        assert!(admits("127.0.0.1", "localhost:8064", Some("http://localhost:8064")));
        assert!(admits("127.0.0.1", "den.test", Some("https://den.test")));
        for origin in ["null", "", "http://localhost:8065", "http://localhost", "http://den.test"] {
            assert!(!admits("127.0.0.1", "localhost:8064", Some(origin)), "{origin}");
        }
    }

    #[test]
    fn an_allowed_host_is_a_bare_name() {
        assert!(host_name("den.test").is_ok());
        for text in ["", "den.test:80", "http://den.test", "*.test"] {
            assert!(host_name(text).is_err(), "{text}");
        }
    }
}
