//! The user's own connections, as `lsof` lists them. Every macOS has that program.

use std::net::SocketAddr;
use std::process::{Command, Stdio};

pub fn is_own(peer: SocketAddr, port: u16) -> bool {
    let user = rustix::process::geteuid().as_raw();
    let mut lsof = Command::new("lsof");
    lsof.env_clear().env("PATH", "/usr/sbin:/usr/bin:/usr/local/sbin").stdin(Stdio::null());
    // Numbers for names, no warnings, and one field a line, of what meets all the conditions.
    lsof.args(["-nPw", "-Fn", "-a", "-sTCP:ESTABLISHED"]);
    lsof.args([format!("-u{user}"), format!("-iTCP:{}", peer.port())]);
    let is_it = |line: &str| {
        let (local, remote) = line.strip_prefix('n')?.split_once("->")?;
        let [local, remote] = [local, remote].map(|end| end.parse::<SocketAddr>().ok());
        let place = |end: SocketAddr| (end.ip().to_canonical(), end.port());
        Some(place(local?) == place(peer) && remote?.port() == port)
    };
    let listed = lsof.output().map(|output| output.stdout).unwrap_or_default();
    String::from_utf8_lossy(&listed).lines().any(|line| is_it(line) == Some(true))
}
